"""Whether two short phrases could be mistaken for each other in a noisy car, judged by their phones."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from rapidfuzz.distance import Levenshtein

from roadtrip_voice.text.phones import Phones, is_vowel, segments
from roadtrip_voice.text.words import plain


def same_name(one: str, other: str) -> bool:
    """However it is split up: Er-Ling and Erling, J.J. and JJ, O'Neil and Oneil."""
    return re.sub("[ ']", "", plain(one)) == re.sub("[ ']", "", plain(other))


def _readings(text: str) -> list[list[Phones]]:
    """A name's vowels are a guess, so its plainest spelling is read too: Sofi for Sophie, Keri for Kerry.

    Another script has no reading, since the English voice would only name its letters.
    """
    words = plain(text)
    plainest = re.sub(r"\B(?:ie|ee|ey)\b|y", "i", words.replace("ph", "f").replace("rr", "r"))
    return [segments(words), segments(plainest)] if words.isascii() and segments(words) else []


def _pairs(one: str, other: str) -> Iterator[tuple[list[Phones], list[Phones]]]:
    return zip(_readings(one), _readings(other), strict=False)


def _consonants(sounds: list[Phones]) -> list[Phones]:
    return [sound for sound in sounds if not is_vowel(sound[0])]


def _rhyme(sounds: list[Phones]) -> list[Phones]:
    return list(dropwhile(lambda sound: not is_vowel(sound[0]), sounds))


def sounds_same(one: str, other: str) -> bool:
    """Two spellings of one sound: Maya and Maia, Sean and Shaun."""
    return same_name(one, other) or any(a == b for a, b in _pairs(one, other))


def sounds_like(one: str, other: str) -> bool:
    """The same, a rhyme (Sam and Pam), or one vowel apart (Tim and Tom)."""
    return sounds_same(one, other) or any(
        Levenshtein.distance(a, b) == 1 and (a[1:] == b[1:] or _consonants(a) == _consonants(b))
        for a, b in _pairs(one, other)
        if max(len(a), len(b)) > 2
    )


def names_alike(one: str, other: str) -> bool:
    """They sound alike, or differ only in the consonants that they begin with: Ella, Bella and Stella."""
    rhymes = (_rhyme(a) == _rhyme(b) for a, b in _pairs(one, other) if len(_rhyme(a)) > 1)
    return sounds_like(one, other) or any(rhymes)
