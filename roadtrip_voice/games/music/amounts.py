"""How loud, when, for how long and how much of the music: read from the line, not from marked slots."""

import re
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.music.volume import HIGHEST_DIAL
from roadtrip_voice.games.table.reading.durations import DURATION, seconds_in, seconds_of
from roadtrip_voice.games.table.reading.phrases import figured
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import Reading

_TIMED = ("StopMusic", "PauseMusic", "Mute", "Quiet")
_TIME = re.compile(rf"\b(in|after|for|of)? ?(?:(?:the next|about|around|like|roughly) )*({DURATION})")
_NEXT_HOUR = re.compile(r"(?<=the next )(?=hour)")
_A_MOMENT = re.compile(r"an? (?:min|sec)\w*|a few .*|[12] sec\w*")  # which nobody means to the letter
_TO_A_LEVEL = re.compile(r"\b(?:to|at) (?:level |about )?(\d{1,3}(?:\.\d+)?)\b(?! (?:more|of|notch|mile))")
_DIRECTION = re.compile(r"\b(?:(?P<up>up|raise|increase)|down|lower|decrease|reduce)\b")
_PERCENT = re.compile(r"%|\bper ?cent\b", re.IGNORECASE)
_THE_MUSIC = re.compile(r"\b(?:music|songs?|tracks?|tunes?)\b", re.IGNORECASE)
_EVERYTHING = re.compile(
    r"\b(?:everything|library|collection|(?:the|whole) lot|all(?! (?:of )?(?:these|this|their|them))"
    r"|(?:my|our) (?:music|songs))\b"
)


@resolver
def volume_level(step: Step, reading: Reading) -> Reading:
    """Down to a number is a level, and down by one is a step, whichever the classifier took it for."""
    if len(reading.meanings) != 1 or reading.meanings[0].intent not in ("SetVolume", "MusicUp", "MusicDown"):
        return reading
    (meaning,), said = reading.meanings, figured(reading.line.text)
    target, direction = _TO_A_LEVEL.search(said), _DIRECTION.search(said)
    level = target[1] if target else meaning.slots.get("level")
    if direction and not target and meaning.intent == "SetVolume":
        return replace(
            reading, meanings=(Meaning("MusicUp" if direction["up"] else "MusicDown"),), missing=""
        )
    if level is None or str(level).endswith("%"):
        return reading
    amount = float(level)
    if amount < 1 or amount > HIGHEST_DIAL or _PERCENT.search(reading.line.text):
        level = f"{round(100 * amount if amount < 1 else amount)}%"
    else:
        level = round(amount)
    return replace(reading, meanings=(Meaning("SetVolume", {"level": level}),), missing="")


@resolver
def timing(step: Step, reading: Reading) -> Reading:
    """When the music stops, or for how long."""
    return replace(reading, meanings=tuple(_timed(each, reading) for each in reading.meanings))


def _timed(meaning: Meaning, reading: Reading) -> Meaning:
    text = reading.line.text
    if meaning.intent == "StopAfterTrack" and (seconds := seconds_in(text)):
        return Meaning("StopMusic", {"after": seconds})
    if meaning.intent not in _TIMED:
        return meaning
    said = _NEXT_HOUR.sub("1 ", figured(text))
    times = [
        found
        for found in _TIME.findall(said)
        if found[0] in ("in", "after") or not _A_MOMENT.fullmatch(found[1])
    ]
    shares_the_line = any(each.intent not in _TIMED for each in reading.meanings) and "timer" in said
    if not times or shares_the_line:
        return replace(meaning, slots={})
    joint, duration = times[-1]
    is_a_countdown = meaning.intent == "StopMusic" and (
        joint != "for" or re.search(r"\b(?:timer|then)\b", said)
    )
    slot = "after" if joint in ("in", "after") or is_a_countdown else "lasting"
    return replace(meaning, slots={slot: seconds_of(duration)})


@partial(resolver, order=1)
def what_is_silenced(step: Step, reading: Reading) -> Reading:
    """A mute is of the Referee too, unless it names the music. A sleep timer must not wake the sleeper."""
    music = step.cabin.music
    match reading.meanings:
        case [Meaning("Mute", slots)] if _THE_MUSIC.search(reading.line.text):
            meaning = Meaning("Mute", {**slots, "what": "music"})
        case [Meaning("Unmute" | "ResumeMusic" as intent)] if step.cabin.quiet:
            meaning = Meaning("CarryOn" if intent == "Unmute" or (music.on and music.muted) else intent)
        case [Meaning("SetTimer", {"label": "sleep" | "music", "seconds": seconds})] if music.on:
            meaning = Meaning("StopMusic", {"after": seconds})
        case _:
            return reading
    return replace(reading, meanings=(meaning,))


@resolver
def what_is_shuffled(step: Step, reading: Reading) -> Reading:
    if [each.intent for each in reading.meanings] == ["Shuffle"] and _EVERYTHING.search(
        plain(reading.line.text)
    ):
        return replace(reading, meanings=(Meaning("Shuffle", {"what": "everything"}),), missing="")
    return reading
