"""What "it" means, when points have just been taken."""

import re
from dataclasses import replace

from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import Reading

_THE_STORY = re.compile(r"\b(?:story\w*|gm|game master|turn|go|control|tell|narrat\w+)\b")
_GIVE_IT = re.compile(r"\b(?:and )?(?:give|hand|award|pass) (?:it|them|that|those) to\b")


@resolver
def points_handed_on(step: Step, reading: Reading) -> Reading:
    """In "take two from Felix and give them to Rosa", she gets those two, and not the story."""
    match reading.meanings:
        case (Meaning("Deduct", taken) as first, Meaning(second, {"player": heir})):
            text, handed_on = plain(reading.line.text), (first, Meaning("Award", {**taken, "player": heir}))
            if reading.line.read and (give_it := _GIVE_IT.search(text)):
                alone = reading.line.read(text[: give_it.start()])
                chance = max(reading.chance, alone.chance * (alone.meanings == (first,)))
                return replace(reading, meanings=handed_on, chance=chance)
            if second == "PassStory" and not _THE_STORY.search(text):
                return replace(reading, meanings=handed_on)
    return reading
