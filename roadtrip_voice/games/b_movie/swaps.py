"""Reading "my dinosaur a shark" against the ideas that a film has."""

import re
from collections.abc import Mapping
from itertools import dropwhile

from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import ARTICLES, GRAMMATICAL
from roadtrip_voice.text.words import plain

_LINKS = {"to", "into", "for", "with", "be", "is", "as", "should"}
_INSTEAD_OF = re.compile(
    r"^(?:.*?\b(?:want|like|have|use|be|it|about) )?(.+?),? "
    r"(?:instead of|rather than|not)(?: (?:an?|the|my))?$"
)
_DETERMINERS = {*ARTICLES, "my", "some"}


def swap_in(change: str, ideas: Mapping[str, str]) -> tuple[str, str] | None:
    """The asset whose idea is named first, and what it becomes, which is empty if that was not said.

    Of ideas that fit equally, the first is taken.
    """
    said = change.strip(" .!?").removesuffix(" instead").split()
    words = list(dropwhile(lambda word: plain(word) in GRAMMATICAL, said))
    named = {asset: _words_naming(words, f"{idea} {asset}") for asset, idea in ideas.items()}
    asset = max(named, key=named.__getitem__, default=None)
    if asset is None or not named[asset]:
        return None
    old, rest = words[: named[asset]], words[named[asset] :]
    new = list(dropwhile(lambda word: plain(word) in _LINKS, rest))
    describes = new == rest and len(new) == 1 and new[0].islower() and not new[0].endswith("s")
    if describes and _key(old[-1]) not in map(_key, asset.split()):
        return asset, f"{ideas[asset]}, but {new[0]}"
    return asset, _replaced(ideas[asset].split(), old, new) if new else ""


def change_in(line: str, ideas: Mapping[str, str]) -> str | None:
    """From a whole line, the part that `swap_in` reads. "A yeti instead of the walrus" is turned round."""
    words = line.strip(" .!?").removesuffix(" please").rstrip(",").split()
    for at, word in enumerate(words):
        if plain(word) not in GRAMMATICAL and swap_in(" ".join(words[at:]), ideas):
            turned = _INSTEAD_OF.search(" ".join(words[:at]))
            return " ".join([*words[at:], "to", turned[1]] if turned else words[at:])
    return None


def _key(word: str) -> str:
    return stem(plain(word))


def _words_naming(words: list[str], idea: str) -> int:
    """How many of the opening words are the idea's own, up to where the new one must begin."""
    own, count = set(map(_key, idea.split())), 0
    for at, word in enumerate(words):
        if _key(word) not in own or plain(word) in ("a", "an", "to", "into"):
            break
        count = count if plain(word) in GRAMMATICAL else at + 1
    return count


def _replaced(idea: list[str], old: list[str], new: list[str]) -> str:
    """Only the thing that was named goes: "a dinosaur who can fly" becomes "a shark who can fly"."""
    named = {_key(word) for word in old if plain(word) not in GRAMMATICAL}
    places = [at for at, word in enumerate(idea) if _key(word) in named]
    is_a_whole_idea = any(plain(word) in GRAMMATICAL for word in new[1:])
    if not places or is_a_whole_idea:
        return " ".join(new)
    start = places[0]
    while start and plain(idea[start - 1]) not in GRAMMATICAL:
        start -= 1
    if start and plain(idea[start - 1]) in _DETERMINERS:
        start -= 1
    return " ".join([*idea[:start], *new, *idea[places[-1] + 1 :]])
