"""A horse box is no horse, though the classifier finds one in it."""

from dataclasses import replace
from itertools import pairwise

from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading

_AFTER_A_THING = GRAMMATICAL | {"first", "spotted", "ahead", "outside", "please", "thanks", "look", "twice"}


@resolver
def part_of_another_thing(step: Step, reading: Reading) -> Reading:
    if not any(each.intent == "ClaimThing" for each in reading.meanings):
        return reading
    for word, after in pairwise(reading.line.words):
        is_joined = not reading.line.text[word.end : after.start].strip()
        is_a_noun = not (after.kind or after.text in _AFTER_A_THING or after.text.endswith("ing"))
        if "thing" in word.lists and is_joined and is_a_noun and after == reading.line.words[-1]:
            return replace(reading, chance=min(reading.chance, WORTH_ASKING))
    return reading
