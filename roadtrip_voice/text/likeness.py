"""Whether two short phrases could be mistaken for each other in a noisy car.

Soundex and Metaphone throw the vowels away, and would call Dad and Ted the same name.
"""

import re

from rapidfuzz.distance import Levenshtein

from roadtrip_voice.text.words import plain

_SPELLINGS = (
    (r"[ ']", ""),
    (r"ph", "f"),
    (r"ch(?=[rl])|ck|c(?![eiyh])|q", "k"),
    (r"c(?=[eiy])|z", "s"),
    (r"x", "ks"),
    (r"mb$", "m"),
    (r"(?<=[aeiou])h(?![aeiou])", ""),
    (r"(?<=.)(ie|ee|ey)$|y", "i"),
    (r"(?<=nn|ll|tt|ss)e$", ""),
    (r"([a-z])\1", r"\1"),
)
_PLURALS = {
    **{"goose": "geese", "mouse": "mice", "person": "people", "child": "children", "ox": "oxen"},
    **{"wolf": "wolves", "calf": "calves", "leaf": "leaves", "cactus": "cacti", "volcano": "volcanoes"},
    **{f"{kind}man": f"{kind}men" for kind in ("", "wo", "police", "fire", "post", "snow", "fisher")},
}
_IRREGULAR = _PLURALS | {many: one for one, many in _PLURALS.items()}


def _sound(text: str) -> str:
    sound = plain(text)
    for spelling, replacement in _SPELLINGS:
        sound = re.sub(spelling, replacement, sound)
    return sound


def same_name(one: str, other: str) -> bool:
    """However it is split up: Er-Ling and Erling, J.J. and JJ, O'Neil and Oneil."""
    return re.sub("[ ']", "", plain(one)) == re.sub("[ ']", "", plain(other))


def names_alike(one: str, other: str) -> bool:
    """They sound alike, or differ only in the consonants that they begin with: Ella, Bella and Stella."""
    a, b = (re.sub("^[^aeiou]+", "", _sound(name)) for name in (one, other))
    return sounds_like(one, other) or (len(a) > 1 and a == b)


def sounds_same(one: str, other: str) -> bool:
    """Two spellings of one sound: Maya and Maia."""
    return _sound(one) == _sound(other)


def sounds_like(one: str, other: str) -> bool:
    """The same, a rhyme (Sam and Pam), or one vowel apart (Tim and Tom)."""
    a, b = _sound(one), _sound(other)
    if a == b:
        return True
    if Levenshtein.distance(a, b) > 1:
        return False
    return (len(a) > 2 and a[1:] == b[1:]) or re.sub("[aeiou]", "", a) == re.sub("[aeiou]", "", b)


def one_or_many(thing: str) -> tuple[str, ...]:
    """A plain phrase, and its likely singular or plural."""
    start, space, last = thing.rpartition(" ")
    if last in _IRREGULAR:
        return thing, start + space + _IRREGULAR[last]
    if thing.endswith("ies"):
        return thing, thing[:-3] + "y", thing[:-1]
    if re.search(r"(x|ch|sh|ss|us|to)es$", thing):
        return thing, thing[:-2], thing[:-1]
    if re.search(r"(x|ch|sh|ss|us|to)$", thing):
        return thing, thing + "es"
    if re.search(r"[^aeiou]y$", thing):
        return thing, thing[:-1] + "ies"
    return thing, thing[:-1] if thing.endswith("s") else thing + "s"


def same_thing(one: str, other: str) -> bool:
    return plain(one) in one_or_many(plain(other)) or plain(other) in one_or_many(plain(one))
