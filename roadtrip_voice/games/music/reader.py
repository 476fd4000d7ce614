"""What a request for music means, beyond what the classifier can know."""

from dataclasses import replace

from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.music.suggestion import mood_in
from roadtrip_voice.understanding.reading import Reading


@resolver
def described_mood(step: Step, reading: Reading) -> Reading:
    """As in "some detective music"."""
    if reading.missing != "mood" or not (mood := mood_in(reading.line.text)):
        return reading
    meanings = tuple(replace(each, slots={**each.slots, "mood": mood}) for each in reading.meanings)
    return replace(reading, meanings=meanings, missing="")
