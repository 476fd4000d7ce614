"""What "it" means, when points have just been taken."""

import re
from dataclasses import replace

from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import Reading

_GIVE_IT = re.compile(r"\b(?:and )?(?:give|hand|award|pass) (?:it|them|that|those) to\b")


@resolver
def points_handed_on(step: Step, reading: Reading) -> Reading:
    """In "take two from Felix and give them to Rosa", she gets those two, and not the story."""
    match reading.meanings:
        case (Meaning("Deduct", taken) as first, Meaning(_, {"player": heir})):
            if reading.line.read and (give_it := _GIVE_IT.search(text := plain(reading.line.text))):
                given, alone = (
                    Meaning("Award", {**taken, "player": heir}),
                    reading.line.read(text[: give_it.start()]),
                )
                chance = max(reading.chance, alone.chance * (alone.meanings == (first,)))
                return replace(reading, meanings=(first, given), chance=chance)
    return reading
