"""Fills the templates in for the car as it is now, and parses text against them."""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import hassil
from hassil import Intents

from roadtrip_voice.language import templates
from roadtrip_voice.language.templates import Block
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.text.numbers import numbers_in
from roadtrip_voice.text.words import after_words, plain

LONGEST_SENTENCE_WORDS = 120
_PLEASE = re.compile(r",? please\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Meaning:
    intent: str
    slots: Mapping[str, Any] = field(default_factory=dict)
    free: bool = field(default=False, compare=False)  # a slot holds free words


class Grammar:
    """Gives the same `Intents` object for the same sentences, since recognisers cache by identity."""

    def __init__(self, extra: Iterable[Block] = ()) -> None:
        self.blocks = (*templates.built_in().blocks, *extra)
        self._cached_commands = functools.lru_cache(maxsize=8)(self._commands)
        self.answers = functools.lru_cache(maxsize=64)(self._answers)

    def commands(self, vocabulary: Vocabulary) -> Intents:
        game = vocabulary.game if any(block.game == vocabulary.game for block in self.blocks) else None
        return self._cached_commands(
            replace(vocabulary, game=game, last_rule=vocabulary.last_rule // 10 * 10)
        )

    def _commands(self, vocabulary: Vocabulary) -> Intents:
        return _filled(
            (b for b in self.blocks if not b.is_answer and b.game in (None, vocabulary.game)), vocabulary
        )

    def _answers(self, vocabulary: Vocabulary, intents: tuple[str, ...]) -> Intents:
        return _filled((b for b in self.blocks if b.is_answer and b.intent in intents), vocabulary)


OURS = Grammar()  # without a family's own sentences


def _filled(blocks: Iterable[Block], vocabulary: Vocabulary) -> Intents:
    shared, lists = templates.built_in().shared, vocabulary.lists()
    empty = ["{" + name + end for name, values in lists.items() if not values.values for end in "}:"]
    intents: dict[str, hassil.intents.Intent] = {}
    for block in blocks:
        if not any(name in text for name in empty for text in block.data.sentence_texts):
            intents.setdefault(block.intent, hassil.intents.Intent(block.intent)).data.append(block.as_heard)
    return replace(shared, intents=intents, slot_lists=shared.slot_lists | lists)


def _loses_marks(text: str) -> bool:
    """In plain words, "-2" and "1/2" would be taken for other numbers."""
    marked = (
        text[each.start : each.end] for each in numbers_in(text) if each.value < 0 or each.whole is None
    )
    return any(not written[0].isalpha() and plain(written) != written for written in marked)


def parse(text: str, intents: Intents) -> Meaning | None:
    """A closed sentence wins over one with free words, and fewer free words win over more."""
    words = plain(text).split()[:LONGEST_SENTENCE_WORDS]
    readings = []
    for result in hassil.recognize_all(" ".join(words), intents) if words else ():
        slots = {name: entity.value for name, entity in sorted(result.entities.items())}
        free = next((entity for entity in result.entities.values() if entity.is_wildcard), None)
        if free is None:
            return None if _loses_marks(text) else Meaning(result.intent.name, slots)
        # hassil lets a wildcard begin inside a word, and would read "tent pegs" as ten of "t pegs".
        tail = free.text.split()
        if tail and words[-len(tail) :] == tail:
            slots[free.name] = _PLEASE.sub("", after_words(text, len(words) - len(tail)))
            readings.append((len(tail), Meaning(result.intent.name, slots, free=True)))
    return min(readings, key=lambda reading: reading[0])[1] if readings else None
