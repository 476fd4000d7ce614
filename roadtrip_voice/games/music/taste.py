"""Favourites and bans. They are on the board, so "undo" takes one back."""

from roadtrip_voice.games.core.events import Heard, Purpose
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.music.playing import choose, current_track, go_on, in_charge
from roadtrip_voice.ports import EVERYTHING, FAVOURITES, Selection, Taste

MOST_OF_EACH = 500


def _with(paths: list[str], path: str) -> list[str]:
    if path not in paths and len(paths) >= MOST_OF_EACH:
        raise Refusal(f"That list is full, at {MOST_OF_EACH} tracks")
    return paths if path in paths else [*paths, path]


def _without(paths: list[str], path: str) -> list[str]:
    return [each for each in paths if each != path]


@command("LikeTrack")
def like(step: Step, heard: Heard) -> None:
    path, taste = current_track(step).path, step.board.taste
    if path in taste.banned:
        in_charge(step, heard)
    step.board.taste = Taste(_with(taste.favourites, path), _without(taste.banned, path))
    step.say("It's a favourite already." if path in taste.favourites else "Added to your favourites.")


@command("UnlikeTrack")
def unlike(step: Step, heard: Heard) -> None:
    path, taste = current_track(step).path, step.board.taste
    in_charge(step, heard)
    if path not in taste.favourites:
        raise Refusal("This isn't one of your favourites")
    step.board.taste = Taste(_without(taste.favourites, path), taste.banned)
    step.say("It's off your favourites.")


@command("PlayFavourites")
def play_favourites(step: Step, heard: Heard) -> None:
    in_charge(step, heard)
    if not step.board.taste.favourites:
        raise Refusal("You have no favourites yet, so tell me when you love a song")
    choose(step, Selection(FAVOURITES), Purpose.START)


@command("BanTrack")
def ban(step: Step, heard: Heard) -> None:
    path, taste = current_track(step).path, step.board.taste
    music = in_charge(step, heard)
    step.board.taste = Taste(_without(taste.favourites, path), _with(taste.banned, path))
    music.queue = [track for track in music.queue if track.path != path]
    step.say("It won't come up again.")
    go_on(step, otherwise=Selection(EVERYTHING))


@command("UnbanTrack")
def unban(step: Step, heard: Heard) -> None:
    """The one that is playing, if it was asked for in spite of its ban, and otherwise the latest."""
    music, taste = in_charge(step, heard), step.board.taste
    if not taste.banned:
        raise Refusal("No song is banned")
    path = music.track.path if music.track and music.track.path in taste.banned else taste.banned[-1]
    step.board.taste = Taste(taste.favourites, _without(taste.banned, path))
    known = (track.title for track in (music.track, *music.earlier) if track and track.path == path)
    step.say(f"{next(known, 'That song')} can play again.")
