"""Favourites and bans. They are on the board, so "undo" takes one back."""

from roadtrip_voice.games.core.events import Heard, Purpose
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.music.playing import choose, current_track, go_on, in_charge
from roadtrip_voice.ports import EVERYTHING, FAVOURITES, Selection, Taste

MOST_OF_EACH = 500


def _with(marks: list[str], mark: str) -> list[str]:
    if mark not in marks and len(marks) >= MOST_OF_EACH:
        raise Refusal(f"That list is full, at {MOST_OF_EACH} tracks")
    return marks if mark in marks else [*marks, mark]


def _without(marks: list[str], mark: str) -> list[str]:
    return [each for each in marks if each != mark]


@command("LikeTrack")
def like(step: Step, heard: Heard) -> None:
    mark, taste = Taste.mark(current_track(step).path), step.board.taste
    if mark in taste.banned:
        in_charge(step, heard)
    step.board.taste = Taste(_with(taste.favourites, mark), _without(taste.banned, mark))
    step.say("It's a favourite already." if mark in taste.favourites else "Added to your favourites.")


@command("UnlikeTrack")
def unlike(step: Step, heard: Heard) -> None:
    mark, taste = Taste.mark(current_track(step).path), step.board.taste
    in_charge(step, heard)
    if mark not in taste.favourites:
        raise Refusal("This isn't one of your favourites")
    step.board.taste = Taste(_without(taste.favourites, mark), taste.banned)
    step.say("It's off your favourites.")


@command("PlayFavourites")
def play_favourites(step: Step, heard: Heard) -> None:
    in_charge(step, heard)
    if not step.board.taste.favourites:
        raise Refusal("You have no favourites yet, so tell me when you love a song")
    choose(step, Selection(FAVOURITES), Purpose.START)


@command("BanTrack")
def ban(step: Step, heard: Heard) -> None:
    mark, taste = Taste.mark(current_track(step).path), step.board.taste
    music = in_charge(step, heard)
    step.board.taste = Taste(_without(taste.favourites, mark), _with(taste.banned, mark))
    music.queue = [track for track in music.queue if Taste.mark(track.path) != mark]
    step.say("It won't come up again.")
    go_on(step, otherwise=Selection(EVERYTHING))


@command("UnbanTrack")
def unban(step: Step, heard: Heard) -> None:
    """The one that is playing, if it was asked for in spite of its ban, and otherwise the latest."""
    music, taste = in_charge(step, heard), step.board.taste
    if not taste.banned:
        raise Refusal("No song is banned")
    known = {Taste.mark(track.path): track.title for track in (*music.earlier, music.track) if track}
    playing = Taste.mark(music.track.path) if music.track else ""
    mark = playing if playing in taste.banned else taste.banned[-1]
    step.board.taste = Taste(taste.favourites, _without(taste.banned, mark))
    step.say(f"{known.get(mark, 'That song')} can play again.")
