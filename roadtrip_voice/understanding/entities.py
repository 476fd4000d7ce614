"""The one matcher: finds the names, numbers and terms in a line, and mends the speaker's slips."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from roadtrip_voice.language.templates import phrases
from roadtrip_voice.language.vocabulary import GROUP, THEM, Vocabulary, ways_to_write
from roadtrip_voice.text.lexicon import PRONOUNS, is_hesitation
from roadtrip_voice.text.numbers import number, numbers_in
from roadtrip_voice.text.words import located_words, plain

ANYONE = "alex"  # stands for every name
_LONGEST_PHRASE = 6
_A_LOT = 100  # any number from here on is one word to the classifier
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
_APOLOGY = re.compile(rf"(?:(?:oh|hang on) )*(?:{_MENDING})(?: (?:{_MENDING}|hang on))*")
_CORRECTION = re.compile(
    r"(?:(?:oh|wait|hang on|sorry|actually) )*(?:no|nope|oops|i meant?|scratch that)\b(?! one)"
)
_SLIP = re.compile(_APOLOGY.pattern + r"(?: (?:to|too|do|for|from|off|on|something|just|just the|only))?")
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
_AS_WELL = re.compile(r"\b(?:and|too|also|as well|another|more)\b")
_DANGLING = re.compile(r"\b(?:to|from|an?|the|and|or|some|something|points? (?:two|too|for))$")


class Kind(IntEnum):
    OTHER = 0
    NAME = 1
    NUMBER = 2
    MOOD = 3
    TERM = 4


@dataclass(frozen=True)
class Word:
    text: str
    start: int  # in the line
    end: int
    kind: Kind = Kind.OTHER
    values: tuple[Any, ...] = ()  # more than one for "Maya and Oliver", and none for a fraction
    certainty: float = 1.0  # below 1 for a name that is only like what was said
    rival: str | None = None  # another name that it is nearly as like
    lists: tuple[str, ...] = ()  # that a term is in, with one of its `values` for each


def words_in(line: str) -> list[Word]:
    """The line must be tidy. A number is one word, and its sign another."""
    signs = [(_SIGNS[sign[0]], *sign.span()) for sign in _SIGN.finditer(line)]
    located = sorted([*located_words(line), *signs], key=lambda each: each[1])
    words = [Word(*each) for each in located if not is_hesitation(each[0])]
    for found in numbers_in(line):
        inside = [at for at, word in enumerate(words) if found.start <= word.start < found.end]
        if inside and words[inside[0]].text == "negative":
            words[inside[0]] = replace(words[inside[0]], text="minus")
        inside = [at for at in inside if words[at].text not in ("minus", "plus")]
        if inside and words[inside[0]].text != "point":
            whole = None if found.whole is None else abs(found.whole)
            words[inside[0] : inside[-1] + 1] = [as_number(words[inside[0]].start, found.end, whole)]
    return words


def as_number(start: int, end: int, value: int | None) -> Word:
    if value is None:
        return Word("half", start, end, Kind.NUMBER)
    return Word(plain(number(value)) if value < _A_LOT else "hundred", start, end, Kind.NUMBER, (value,))


def breaks_off(line: str) -> bool:
    """It ends in a hesitation, or in a word that no sentence ends in."""
    text = plain(line)
    return bool(_DANGLING.search(text) or is_hesitation(text.rpartition(" ")[2]))


def with_nobody(words: list[Word]) -> list[Word]:
    """Gives "two points to" a name that is nobody's, so that it can be read and the name asked for."""
    kept = words[:-1] if words[-1].text == "the" else words
    if len(kept) < 2 or kept[-1].text not in ("to", "from", "for"):
        return words
    return [*kept, Word(ANYONE, kept[-1].end, kept[-1].end, Kind.NAME)]


def is_a_pronoun(words: Sequence[Word], at: int) -> bool:
    """For a person, unlike "three of them"."""
    is_counted = at > 1 and words[at - 1].text == "of" and words[at - 2].kind is Kind.NUMBER
    return words[at].text.partition("'")[0] in PRONOUNS and not is_counted


def corrects(words: Sequence[Word]) -> bool:
    """It opens by taking back what came before, and adds nothing to it."""
    text = " ".join(word.text for word in words)
    return bool(_CORRECTION.match(text)) and not _AS_WELL.search(text)


def antecedent(before: Sequence[Word]) -> tuple[str | int, ...]:
    """A name in the same line comes before anyone mentioned earlier. With two, it must be asked for."""
    named = {word.values for word in before if word.kind is Kind.NAME}
    if named:
        return named.pop() if len(named) == 1 else ()
    return (THEM,)


def as_if_named(words: Sequence[Word]) -> Iterator[list[Word]]:
    """With a name in place of the first pronoun or group, since training meets far more names."""
    for at, word in enumerate(words):
        bare = word.text.partition("'")[0]
        if is_a_pronoun(words, at) or GROUP in word.lists:
            owns = bare in ("his", "their") or word.text.endswith(("'s", "'re"))
            whom = word.values or antecedent(words[:at])
            for end in ("", "'s") if bare == "her" else ("'s" * owns,):
                yield [
                    *words[:at],
                    Word(ANYONE + end, word.start, word.end, Kind.NAME, whom),
                    *words[at + 1 :],
                ]
            return


def as_name(words: Sequence[Word], name: str, possessive: bool, certainty: float = 1.0) -> Word:
    return Word(ANYONE + "'s" * possessive, words[0].start, words[-1].end, Kind.NAME, (name,), certainty)


def marked(words: Sequence[Word], vocabulary: Vocabulary, usual: frozenset[str] = frozenset()) -> list[Word]:
    """Finds what is spelt out. `usual` holds pairs of words, which show that "will you" is not Will."""
    names, others, starts = _lexicon(vocabulary)
    found: list[Word] = []
    at = 0
    while at < len(words):
        longest = _LONGEST_PHRASE if words[at].text.replace(" ", "") in starts else 1
        for end in range(min(len(words), at + longest), at, -1):
            span, said = words[at:end], " ".join(word.text for word in words[at:end])
            letters = said.replace(" ", "")
            bare = letters if letters in names else re.sub("'?s$", "", letters)
            doubtful = (
                len(span) > 1 or _ALSO_WORDS.fullmatch(bare) or (bare != letters and "'" not in letters)
            )
            monster = bare == "mummy" and at > 0 and words[at - 1].text in ("the", "a")
            if bare in names and not (monster or (doubtful and is_usual(words, at, end, usual))):
                found.append(as_name(span, names[bare], bare != letters))
            elif said in others and not (len(span) == 1 and span[0].kind is Kind.NUMBER):
                found.append(replace(others[said], start=span[0].start, end=span[-1].end))
            elif len(span) == 1:
                found.append(span[0])
            else:
                continue
            at = end
            break
    return found


@functools.lru_cache(maxsize=8)
def _lexicon(vocabulary: Vocabulary) -> tuple[dict[str, str], dict[str, Word], set[str]]:
    """Names by their letters alone, everything else by its words, and all that either can start with."""
    called = vocabulary.called.items()
    names = {said.replace(" ", ""): name for each, name in called for said in ways_to_write(each)}
    for alike in _PET_NAMES:
        if len(owners := {names[each] for each in alike & names.keys()}) == 1:
            names |= dict.fromkeys(alike, owners.pop())
    others = {
        plain(said): Word(plain(said), 0, 0, Kind.MOOD, (mood,), lists=("mood",))
        for said, mood in vocabulary.moods
    }
    for name, said, value in vocabulary.terms:
        known = others.get(said, Word(said, 0, 0))
        others[said] = replace(
            known, kind=Kind.TERM, values=(*known.values, value), lists=(*known.lists, name)
        )
    others |= _groups()
    starts = {name[:size] for name in names for size in range(1, len(name) + 1)}
    return names, others, starts | {said.partition(" ")[0] for said in others}


@functools.cache
def _groups() -> dict[str, Word]:
    """The classifier sees only the plainest name of each."""
    return {
        said + end: Word(plain(value) + end, 0, 0, Kind.TERM, (value,), lists=(GROUP,))
        for said, value in {**phrases("described"), **phrases(GROUP)}.items()
        for end in ("", "'s")
    }


def is_usual(words: Sequence[Word], at: int, end: int, usual: frozenset[str]) -> bool:
    """Whether these words fit their neighbours on both sides as ordinary English."""
    texts = ["", *(ANYONE if word.kind is Kind.NAME else word.text for word in words), ""]
    return all(f"{texts[i]} {texts[i + 1]}" in usual for i in range(at, end + 1))


def mended(words: Sequence[Word]) -> list[Word]:
    """In "a point to Lucy, no, Anika" the last name counts, and so does the last number or mood."""
    kept = _said_afresh(words)
    for at, word in reversed(list(enumerate(kept))):
        slip = next((i for i in range(at - 1, -1, -1) if word.kind and kept[i].kind is word.kind), None)
        if slip is None:
            continue
        between = [each.text for each in kept[slip + 1 : at]]
        start = next((i for i in range(len(between)) if _SLIP.fullmatch(" ".join(between[i:]))), None)
        if start == 0 and not any(each.text == "point" for each in kept[:slip]):
            return mended([*kept[:slip], *kept[at:]])
        if start is not None and all(each.text in _AFTER_A_MEND for each in kept[at + 1 :]):
            return mended([*kept[:slip], word, *kept[slip + 1 : slip + 1 + start]])
    return kept


def _said_afresh(words: Sequence[Word]) -> list[Word]:
    """In "four for Lucy, sorry, four for Anika" a whole phrase is said again, with something changed."""
    shapes = [word.kind.name if word.kind else word.text for word in words]
    for start, end in itertools.combinations(range(2, len(words)), 2):
        if _APOLOGY.fullmatch(" ".join(shapes[start:end])):
            for size in range(min(start, len(words) - end), 1, -1):
                phrase = shapes[end : end + size]
                if phrase == shapes[start - size : start] and any(
                    word.kind for word in words[end : end + size]
                ):
                    return [*words[: start - size], *words[end:]]
    return list(words)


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
