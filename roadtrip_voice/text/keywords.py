"""Listening to a story for the words of an idea, however they are inflected or a transcript spells them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TypeVar

from rapidfuzz import fuzz

from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL
from roadtrip_voice.text.likeness import sounds_same
from roadtrip_voice.text.words import plain

Key = TypeVar("Key")
_SHORTEST_MISSPELT, _ALIKE = 7, 84


_COMMON_STEMS = frozenset(map(stem, COMMON))


def _keywords(idea: str) -> set[str]:
    words = plain(idea).split()
    return {stem(word) for word in [word for word in words if word not in GRAMMATICAL] or words}


def _is_among(keyword: str, stems: set[str]) -> bool:
    """A long word may be made up, and then no two transcripts spell it alike."""
    if keyword in stems or len(keyword) < _SHORTEST_MISSPELT:
        return keyword in stems
    return any(
        sounds_same(keyword, each) or (keyword[:2] == each[:2] and fuzz.ratio(keyword, each) >= _ALIKE)
        for each in stems
    )


def ideas_in(talk: str, ideas: Mapping[Key, str]) -> list[Key]:
    """One telling word of an idea is enough. It takes two that are common, or that a shorter idea has too."""
    words = plain(talk).split()
    joined = [one + other for one, other in pairwise(words) if not {one, other} & GRAMMATICAL]
    stems = {*words, *joined, *map(stem, (*words, *joined))}
    keywords = {key: _keywords(idea) for key, idea in ideas.items()}
    found = []
    for key, own in keywords.items():
        borrowed = {word for other in keywords.values() if len(other) < len(own) for word in other}
        heard = {word for word in own if _is_among(word, stems)}
        telling = own - _COMMON_STEMS - borrowed
        if heard & telling or len(heard) >= max(1, min(2, len(own))):
            found.append(key)
    return found
