"""The music's volume. Anyone may turn it down."""

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.music.playing import in_charge
from roadtrip_voice.text.words import number

MUSIC_LEVELS = (0.2, 0.3, 0.42, 0.55, 0.7, 0.85, 1.0)
_LOUDEST = len(MUSIC_LEVELS) - 1
HIGHEST_DIAL = 11  # a larger number is a percentage


def _unmute(step: Step) -> bool:
    music = step.cabin.music
    was_muted = music.on and music.muted
    if was_muted:
        music.paused = music.muted = False
    return was_muted


@command("MusicUp")
def turn_up(step: Step, heard: Heard) -> None:
    music = in_charge(step, heard)
    if not _unmute(step) and music.volume == _LOUDEST:
        raise Refusal("That's as loud as it goes")
    music.volume = _LOUDEST if "by" in heard.slots else min(music.volume + 1, _LOUDEST)
    step.aside("Louder.")


@command("MusicDown")
def turn_down(step: Step, heard: Heard) -> None:
    music = step.cabin.music
    if music.volume == 0:
        raise Refusal("That's as soft as it goes")
    music.volume = 0 if "by" in heard.slots else music.volume - 1
    step.aside("Softer.")


@command("SetVolume")
def set_volume(step: Step, heard: Heard) -> None:
    """The level is a step, or a percentage such as "40%". Zero mutes."""
    music, level = step.cabin.music, heard.slots["level"]
    amount = int(str(level).removesuffix("%"))
    steps = round(amount * len(MUSIC_LEVELS) / 100) if isinstance(level, str) else amount
    volume = min(max(steps - 1, 0), _LOUDEST)
    if volume > music.volume:
        in_charge(step, heard)
    music.volume = volume
    if amount > 0:
        _unmute(step)
        step.aside(f"Volume {number(volume + 1)}, out of {number(len(MUSIC_LEVELS))}.")
    elif music.on:
        music.paused = music.muted = True
