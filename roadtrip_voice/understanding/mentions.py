"""A line as the classifier sees it: plain words, with every name reduced to one, and slips mended."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from roadtrip_voice.language.vocabulary import Vocabulary, ways_to_write
from roadtrip_voice.text.likeness import one_or_many
from roadtrip_voice.text.words import located_words, number, plain

ANYONE = "alex"  # stands for every name
_LONGEST_PHRASE = 5
_NUMBERS: Mapping[str, int] = {
    **{plain(number(value)): value for value in range(100)},
    **{"couple": 2, "couple of": 2, "dozen": 12, "hundred": 100, "thousand": 1000},
    **dict.fromkeys(("million", "billion", "trillion", "zillion", "gazillion", "infinity"), 10**6),
}
_SOUND_LIKE_NUMBERS = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "ate": 8}
_PET_NAMES = (  # for one person, unless two people aboard have them
    {"mum", "mom", "mummy", "mommy", "mam", "mammy", "mama"},
    {"dad", "daddy", "dada"},
    {"grandad", "granddad"},
)
# Only these names may be passed over as ordinary words.
_ALSO_WORDS = re.compile(
    "will|may|mark|bill|pat|rob|sue|max|hope|chase|skip|miles|art|drew|guy|frank|grant|win|chuck|nick|joy"
)
_SIGNS = {"+": "plus", "-": "minus", "&": "and"}
_SIGN = re.compile(r"(?<![\w-])[+-](?=\d)|(?<=[a-z])\+(?=\d)|&")
_MENDING = "no|nope|sorry|wait|oops|actually|rather|i meant?|make that|make it|scratch that"
_SLIP = re.compile(
    rf"(?:(?:oh|hang on) )*(?:{_MENDING})(?: (?:{_MENDING}|hang on))*"
    r"(?: (?:to|too|do|for|from|off|on|something|just|just the|only))?"
)
_AFTER_A_MEND = {
    "point",
    "points",
    "music",
    "please",
    "sorry",
    "instead",
    "thanks",
    "actually",
    "i",
    "mean",
} | {"does", "is", "has"}
_AS_WELL = re.compile(r"\b(?:and|too|also|as well)\b")
_HESITATION = re.compile(r"u+[mh]+s?|e+r+m*|h+m+|a[hr]ms?")  # the last is how "erm" gets transcribed
_DANGLING = re.compile(r"\b(?:to|from|an?|the|and|or|some|something|points? (?:two|too|for))$")


class Kind(IntEnum):
    OTHER = 0
    NAME = 1
    NUMBER = 2
    MOOD = 3
    THING = 4


@dataclass(frozen=True)
class Word:
    text: str
    start: int  # in the line
    end: int
    kind: Kind = Kind.OTHER
    values: tuple[str | int, ...] = ()  # more than one for "Maya and Oliver"
    certainty: float = 1.0  # below 1 for a name that is only like what was said
    rival: str | None = None  # another name that it is nearly as like


def words_in(line: str) -> list[Word]:
    """The line must be tidy."""
    signs = [(_SIGNS[sign[0]], *sign.span()) for sign in _SIGN.finditer(line)]
    located = sorted([*located_words(line), *signs], key=lambda each: each[1])
    return [Word(*each) for each in located if not _HESITATION.fullmatch(each[0])]


def breaks_off(line: str) -> bool:
    """It ends in a hesitation, or in a word that no sentence ends in."""
    text = plain(line)
    return bool(_DANGLING.search(text) or _HESITATION.fullmatch(text.rpartition(" ")[2]))


def with_nobody(words: list[Word]) -> list[Word]:
    """Gives "two points to" a name that is nobody's, so that it can be read and the name asked for."""
    kept = words[:-1] if words[-1].text == "the" else words
    if len(kept) < 2 or kept[-1].text not in ("to", "from", "for"):
        return words
    return [*kept, Word(ANYONE, kept[-1].end, kept[-1].end, Kind.NAME)]


def as_name(words: Sequence[Word], name: str, possessive: bool, certainty: float = 1.0) -> Word:
    return Word(ANYONE + "'s" * possessive, words[0].start, words[-1].end, Kind.NAME, (name,), certainty)


def marked(words: Sequence[Word], vocabulary: Vocabulary, usual: frozenset[str]) -> list[Word]:
    """Finds what is spelt out. `usual` holds pairs of words, which show that "will you" is not Will."""
    names, others = _lexicon(vocabulary)
    found: list[Word] = []
    at = 0
    while at < len(words):
        for end in range(min(len(words), at + _LONGEST_PHRASE), at, -1):
            span, said = words[at:end], " ".join(word.text for word in words[at:end])
            letters = said.replace(" ", "")
            bare = letters if letters in names else re.sub("'?s$", "", letters)
            doubtful = (
                len(span) > 1 or _ALSO_WORDS.fullmatch(bare) or (bare != letters and "'" not in letters)
            )
            monster = bare == "mummy" and at > 0 and words[at - 1].text in ("the", "a")
            if bare in names and not (monster or (doubtful and is_usual(words, at, end, usual))):
                found.append(as_name(span, names[bare], bare != letters))
            elif said in others:
                kind, value = others[said]
                found.append(Word(said, span[0].start, span[-1].end, kind, (value,)))
            elif len(span) == 1:
                found.append(_as_number(words, at))
            else:
                continue
            at = end
            break
    return found


@functools.lru_cache(maxsize=8)
def _lexicon(vocabulary: Vocabulary) -> tuple[dict[str, str], dict[str, tuple[Kind, str | int]]]:
    """Names by their letters alone, and everything else by its words."""
    called = vocabulary.called.items()
    names = {said.replace(" ", ""): name for each, name in called for said in ways_to_write(each)}
    for alike in _PET_NAMES:
        if len(owners := {names[each] for each in alike & names.keys()}) == 1:
            names |= dict.fromkeys(alike, owners.pop())
    return names, {
        **{plain(word): (Kind.MOOD, mood) for word, mood in vocabulary.moods},
        **{said: (Kind.THING, deed) for said, deed in vocabulary.deeds.items()},
        **{said: (Kind.THING, thing) for thing in vocabulary.things for said in one_or_many(plain(thing))},
        **{said: (Kind.NUMBER, value) for said, value in _NUMBERS.items()},
    }


def is_usual(words: Sequence[Word], at: int, end: int, usual: frozenset[str]) -> bool:
    """Whether these words fit their neighbours on both sides as ordinary English."""
    texts = ["", *(ANYONE if word.kind is Kind.NAME else word.text for word in words), ""]
    return all(f"{texts[i]} {texts[i + 1]}" in usual for i in range(at, end + 1))


def _as_number(words: Sequence[Word], at: int) -> Word:
    """ "Give Ines for points" has a number, and "how is Ines doing for points" has none."""
    word, before = words[at], "".join(each.text for each in words[:at][-1:])
    after = "".join(each.text for each in words[at + 1 : at + 2])
    counts = after == "points" and not before.endswith(("ing", "up"))
    if word.text.isascii() and word.text.isdigit():
        value = int(word.text[:7])
    elif counts and word.text in _SOUND_LIKE_NUMBERS:
        value = _SOUND_LIKE_NUMBERS[word.text]
    else:
        return word
    return replace(word, text=plain(number(value)), kind=Kind.NUMBER, values=(value,))


def mended(words: Sequence[Word]) -> list[Word]:
    """In "a point to Lucy, no, Anika" the last name counts, and so does the last number or mood."""
    kept = list(words)
    for at, word in enumerate(kept):
        slip = next((i for i in range(at - 1, -1, -1) if word.kind and kept[i].kind is word.kind), None)
        if slip is None:
            continue
        between = [each.text for each in kept[slip + 1 : at]]
        start = next((i for i in range(len(between)) if _SLIP.fullmatch(" ".join(between[i:]))), None)
        if start == 0 and not any(each.text == "point" for each in kept[:slip]):
            return mended([*kept[:slip], *kept[at:]])
        if start is not None and all(each.text in _AFTER_A_MEND for each in kept[at + 1 :]):
            return [*kept[:slip], word, *kept[slip + 1 : slip + 1 + start]]
    return kept


def starts_again(words: Sequence[Word], at: int) -> bool:
    """What follows this place is instead of what came before, and not as well."""
    around, rest = (" ".join(word.text for word in part) for part in (words[at - 1 : at + 2], words[at:]))
    return bool(re.search(rf"\b(?:{_MENDING})\b", around)) and not _AS_WELL.search(rest)


def grouped(words: Sequence[Word]) -> list[Word]:
    """Makes one word of "Maya, Sam and Oliver", unless the last name begins a sentence of its own."""
    texts = "".join("N" if word.kind is Kind.NAME else "&" if word.text == "and" else "." for word in words)
    kept = list(words)
    for found in reversed(list(re.finditer(r"N(?:&?N)*&N", texts))):
        start, end = found.span()
        after = [word.text for word in words[end : end + 1]]
        own_sentence = words[end - 1].text != ANYONE or (after and after[0].endswith("s"))
        if start > 0 and own_sentence:
            continue
        names = [word for word in words[start:end] if word.kind is Kind.NAME]
        values = tuple(dict.fromkeys(value for word in names for value in word.values))
        certainty = min(word.certainty for word in names)
        kept[start:end] = [replace(names[-1], start=names[0].start, values=values, certainty=certainty)]
    return kept
