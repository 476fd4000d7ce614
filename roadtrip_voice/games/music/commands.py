"""Choosing music and moving about in it. That is for the Shotgun and the grown-ups, and it never scores."""

from dataclasses import replace

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Heard, Purpose
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.music.playing import (
    MOST_QUEUED,
    choose,
    credit,
    cue,
    current_track,
    go_on,
    in_charge,
    playing,
    put_on,
)
from roadtrip_voice.music import names
from roadtrip_voice.music.names import ALBUM, ARTIST, MOOD, TITLE
from roadtrip_voice.ports import EVERYTHING, Cue, Selection, Taste

_MOST_WORDS_SAID_BACK = 8


def _found(step: Step, words: str) -> Selection:
    best = next(iter(step.context.jukebox.likeliest(words)), None)
    if best is None or not best.is_close:
        is_short = len(words.split()) <= _MOST_WORDS_SAID_BACK
        raise Refusal(f"I can't find {words.strip('.?!') if is_short else 'that one'}")
    return best.selection


@command("PlayTitle")
def play_title(step: Step, heard: Heard) -> None:
    in_charge(step, heard)
    selection = _found(step, heard.slots["title"])
    if selection.kind == MOOD:
        cue(step, selection.name)
    else:
        choose(step, selection, Purpose.INTERLUDE if selection.kind == TITLE else Purpose.START)


@command("QueueTitle")
def queue_title(step: Step, heard: Heard) -> None:
    """Of an artist or an album, one track is queued."""
    music = in_charge(step, heard)
    if not (music.on and music.track):
        play_title(step, heard)
    elif len(music.queue) >= MOST_QUEUED:
        raise Refusal("The queue is full")
    else:
        music.repeating = music.last_track = False
        choose(step, _found(step, heard.slots["title"]), Purpose.QUEUE)


@command("PlayMore")
def play_more(step: Step, heard: Heard) -> None:
    track, kind = current_track(step), heard.slots["of"]
    in_charge(step, heard)
    album, artist = names.key(track.album), names.key(track.artist.partition(";")[0])
    selection = Selection(ALBUM, album, artist, in_order=True) if kind == ALBUM else Selection(ARTIST, artist)
    if not selection.name:
        raise Refusal(f"I don't know this one's {kind}")
    choose(step, selection, Purpose.START)


@command("Shuffle")
def shuffle(step: Step, heard: Heard) -> None:
    """What is playing, unless everything is asked for."""
    music = in_charge(step, heard)
    step.aside("Shuffling.")
    if "what" in heard.slots or not (music.on and (music.mood or music.selection)):
        choose(step, Selection(EVERYTHING), Purpose.START)
        return
    music.selection = music.selection and replace(music.selection, in_order=False)
    music.paused = music.muted = False
    go_on(step)


@command("PlayInOrder")
def play_in_order(step: Step, heard: Heard) -> None:
    playing(step)
    music = in_charge(step, heard)
    if music.selection is None:
        raise Refusal("A mood is always shuffled, so ask for an album")
    music.selection = replace(music.selection, in_order=True)
    step.aside("In order.")


@command("NextTrack")
def next_track(step: Step, heard: Heard) -> None:
    playing(step)
    music = in_charge(step, heard)
    music.paused = music.muted = False
    go_on(step, otherwise=Selection(EVERYTHING))


@command("PreviousTrack")
def previous_track(step: Step, heard: Heard) -> None:
    """The track that it leaves is next again."""
    music = in_charge(step, heard)
    earlier = [track for track in music.earlier if Taste.mark(track.path) not in step.board.taste.banned]
    if not earlier:
        raise Refusal("Nothing played before this")
    left, music.track, music.repeating = music.track, None, False
    music.earlier, music.queue = earlier[:-1], [*filter(None, [left]), *music.queue]
    put_on(step, earlier[-1])


@command("RestartTrack", "RepeatTrack")
def again(step: Step, heard: Heard) -> None:
    music = in_charge(step, heard)
    track = music.track or (music.earlier.pop() if music.earlier else None)
    if track is None:
        raise Refusal("No music is playing")
    if heard.intent == "RestartTrack" or music.paused or not (music.on and music.track):
        put_on(step, track)
    if heard.intent == "RepeatTrack":
        music.repeating, music.following, music.last_track = True, False, False
        step.aside("On repeat.")


@command("StopRepeating")
def stop_repeating(step: Step, heard: Heard) -> None:
    """Anyone may, since anyone may stop the music altogether."""
    music = playing(step)
    step.say("Repeat is off." if music.repeating else "It isn't on repeat.")
    music.repeating = False


@command("NowPlaying")
def now_playing(step: Step, heard: Heard) -> None:
    step.say(credit(current_track(step), with_album=True))
    if mood := step.cabin.music.mood:
        step.aside(f"The mood is {mood}.")


@command("Sting")
def sting(step: Step, heard: Heard) -> None:
    step.effects.append(events.Sting(Cue(heard.slots["sting"])))
