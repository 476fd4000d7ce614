"""A quiz card, and what makes one fit to be asked aloud."""

import functools
import itertools
import zlib
from dataclasses import dataclass
from enum import IntEnum

from roadtrip_voice.language.decks import LONGEST_CARD
from roadtrip_voice.language.options import spoken, without_article
from roadtrip_voice.text.likeness import sounds_same
from roadtrip_voice.text.saying import as_said
from roadtrip_voice.text.words import number

DECK = "quiz"
FEWEST_CHOICES, MOST_CHOICES = 2, 4
MOST_CHOICE_WORDS = 8
OPPOSITES = (("true", "false"), ("yes", "no"))  # each is read in this order


class Level(IntEnum):
    SMALL = 0  # children of up to seven
    CHILDREN = 1
    ADULTS = 2
    HARD = 3


EVERY_LEVEL = tuple(Level)


@dataclass(frozen=True)
class Card:
    question: str
    right: str
    wrong: tuple[str, ...]
    topics: tuple[str, ...] = ()  # the narrowest first
    levels: tuple[Level, ...] = EVERY_LEVEL
    is_ours: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        return self.right, *self.wrong

    @functools.cached_property
    def fingerprint(self) -> int:
        """It outlasts the reordering of a file. A family may ask "which is the odd one out?" many times."""
        return zlib.crc32(spoken(self.question if self.is_ours else f"{self.question} {self.right}").encode())


def check(card: Card) -> None:
    """Raises ValueError, with what to do about it."""
    if len(card.choices) < FEWEST_CHOICES:
        raise ValueError(
            "it has no wrong answer. Write: question | right answer | wrong answer | wrong answer"
        )
    if len(card.choices) > MOST_CHOICES:
        raise ValueError(f"it has {len(card.choices)} choices. Keep {number(MOST_CHOICES)} at most.")
    if sum(map(len, (card.question, *card.choices))) > LONGEST_CARD:
        raise ValueError(f"it is longer than {LONGEST_CARD} characters. Shorten it.")
    for text in (card.question, *card.choices):
        if not spoken(as_said(text)):
            raise ValueError(f'"{text}" cannot be said aloud. Write it in English words.')
    if any(len(choice.split()) > MOST_CHOICE_WORDS for choice in card.choices):
        raise ValueError(f"an answer has more than {MOST_CHOICE_WORDS} words. Shorten it.")
    for pair in itertools.combinations(card.choices, 2):
        if sounds_same(*(without_article(spoken(choice)) for choice in pair)):
            raise ValueError(f'"{pair[0]}" and "{pair[1]}" sound the same. Change one of them.')
