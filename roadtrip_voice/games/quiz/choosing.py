"""Which of a question's options a line picks. They change with each question, so no classifier can know them.

A line is read as a row of terms. It is an answer when it names one option, and all else in it is the sort of
thing that people say around an answer.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from pathlib import Path

import yaml

from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language import templates
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.options import (
    CHOICE,
    CHOOSE,
    LETTERS,
    NUMBER_WORDS,
    Options,
    spoken,
    without_article,
)
from roadtrip_voice.text.lexicon import is_hesitation
from roadtrip_voice.text.numbers import numbers_in
from roadtrip_voice.understanding.reading import Line, Reading

_SURE, _WORTH_CHECKING, _CHATTER = 0.95, 0.5, 0.15
_SAME_SOUND, _NEAR_SOUND, _SOUND_LEAD = 0.14, 0.3, 0.12  # changes a sound
_LONGEST_TERM, _MOST_WORDS, _MOST_STRAY_WORDS, _MOST_LEAD_IN_WORDS = 12, 40, 2, 5
_CHECKING = ("Yes", "No")  # which answer "is that your answer?", whatever the options are
_LETTER_SPELLINGS = {"ay": "a", "aye": "a", "be": "b", "bee": "b", "see": "c", "sea": "c", "si": "c"}


class Kind(StrEnum):
    """The first eight are listed in choosing.yaml."""

    HESITATION = auto()
    FRAME = auto()
    REPLY = auto()
    NEGATION = auto()
    REJECTION = auto()
    CORRECTION = auto()
    REASON = auto()
    QUERY = auto()
    OR = auto()
    NAME = auto()
    PLACE = auto()
    STRAY = auto()


_PADDING = (Kind.HESITATION, Kind.FRAME, Kind.REPLY, Kind.CORRECTION)


@dataclass(frozen=True)
class _Term:
    kind: Kind
    text: str
    choice: int = 0
    sure: bool = True


@reader
def options_named(step: Step, line: Line) -> Iterator[Reading]:
    return readings(step.question.options if step.question else None, line)


@resolver
def option_first(step: Step, reading: Reading) -> Reading:
    """Where "Pass" or "Again" is one of the options, saying it picks it."""
    options = step.question.options if step.question else None
    if not (options and reading.is_answer) or any(each.intent in _CHECKING for each in reading.meanings):
        return reading
    said = " ".join(word for word in spoken(reading.line.text).split() if not is_hesitation(word))
    place = options.wholes.get(said)
    return replace(reading, meanings=(Meaning(CHOOSE, {CHOICE: place}),), missing="") if place else reading


def readings(options: Options | None, line: Line) -> Iterator[Reading]:
    if options and (chosen := choose(line.text, options)):
        yield replace(chosen, is_answer=True)
    elif options and is_chatter(line.text, options):
        yield Reading(chance=_CHATTER, only_talk=True)


def choose(line: str, options: Options) -> Reading | None:
    """None for a line that has nothing to do with the options."""
    words = spoken(line).split()[:_MOST_WORDS]
    terms = _by_sound(_terms(words, options), options)
    if not any(term.choice for term in terms):
        kinds = {term.kind for term in terms}
        return (
            _sure("HoldOn") if Kind.HESITATION in kinds and kinds <= {Kind.HESITATION, Kind.FRAME} else None
        )
    terms = _without_reason(terms)
    strays = _stray_words(terms)
    gist = [term for term in terms if term.kind not in _PADDING]
    if gist[0].kind is Kind.QUERY:
        return _sure("Repeat") if strays <= _MOST_STRAY_WORDS else None
    if strays and _only_mentions(gist):
        return None
    picked, ruled_out = _picks(terms)
    choices, left = {term.choice for term in picked}, set(range(1, len(options.texts) + 1)) - ruled_out
    if len(choices) > 1:
        return Reading((Meaning(CHOOSE),), _WORTH_CHECKING, missing=CHOICE)
    if not choices and len(left) != 1:
        return None if strays else _sure("HoldOn")
    sure = any(term.sure for term in picked) and not strays and all(t.kind is not Kind.OR for t in terms[-1:])
    return Reading((Meaning(CHOOSE, {CHOICE: min(choices or left)}),), _SURE if sure else _WORTH_CHECKING)


def is_chatter(line: str, options: Options) -> bool:
    """Too long to be a try at an answer, as "Madrid" or "I think it's Madrid" would be."""
    return _stray_words(_terms(spoken(line).split()[:_MOST_WORDS], options)) > _MOST_STRAY_WORDS


def _stray_words(terms: Sequence[_Term]) -> int:
    return sum(len(term.text.split()) for term in terms if term.kind is Kind.STRAY)


def _only_mentions(gist: Sequence[_Term]) -> bool:
    """Amid other talk, an answer comes first or last, and is more than "me first" or "two more hours"."""
    strays, last = _stray_words(gist), gist[-1]
    ends_with_it = last.kind is Kind.NAME or (
        last.kind is Kind.PLACE and (" " in last.text or last.text in LETTERS)
    )
    if gist[0].kind is Kind.NAME or (ends_with_it and strays <= _MOST_LEAD_IN_WORDS):
        return False
    return strays > _MOST_STRAY_WORDS or all(term.kind is not Kind.NAME for term in gist)


def _sure(intent: str) -> Reading:
    return Reading((Meaning(intent),), _SURE)


@functools.cache
def _phrases() -> dict[str, _Term]:
    listed = yaml.load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"), templates.YAML_LOADER)
    phrases = {phrase.strip(): Kind(kind) for kind, text in listed.items() for phrase in text.split(",")}
    return {text: _Term(kind, text) for text, kind in (phrases | {"or": Kind.OR, "nor": Kind.OR}).items()}


@functools.lru_cache(maxsize=4)
def _known(options: Options) -> dict[str, _Term]:
    """Where two kinds share a phrase, the later wins."""
    known = {
        word: _Term(Kind.FRAME, word) for word in spoken(" ".join([options.question, *options.texts])).split()
    }
    known |= _phrases()
    for kind, names in (
        (Kind.NAME, options.parts),
        (Kind.PLACE, options.places),
        (Kind.NAME, options.wholes),
    ):
        known |= {text: _Term(kind, text, choice) for text, choice in names.items()}
    return known


def _terms(words: Sequence[str], options: Options) -> list[_Term]:
    """The longest phrase first. Stray words that stand together make one term."""
    known, terms, at = _known(options), list[_Term](), 0
    while at < len(words):
        phrases = (" ".join(words[at : at + size]) for size in range(_LONGEST_TERM, 0, -1))
        unknown = _Term(Kind.HESITATION if is_hesitation(words[at]) else Kind.STRAY, words[at])
        term = next((known[each] for each in phrases if each in known), unknown)
        at += len(term.text.split())
        if terms and term.kind is terms[-1].kind is Kind.STRAY:
            term = _Term(Kind.STRAY, f"{terms.pop().text} {term.text}")
        terms.append(term)
    return [_in_context(terms, at, known) for at in range(len(terms))]


def _in_context(terms: list[_Term], at: int, known: dict[str, _Term]) -> _Term:
    """Neither "a calf" nor "the red one" names a place, and a last "see" or "bee" is a letter."""
    term, is_last = terms[at], at == len(terms) - 1
    is_article = term.text == "a" and not is_last and terms[at + 1].text not in _phrases()
    is_article = is_article and terms[at + 1].kind is not Kind.HESITATION
    is_pronoun = term.text == "one" and at > 0 and terms[at - 1].kind is Kind.NAME
    if term.choice and _is_part_of_a_number(terms, at):
        return _Term(Kind.STRAY, term.text)
    if term.kind is Kind.PLACE and (is_article or is_pronoun):
        return _Term(Kind.FRAME, term.text)
    letter = known.get(_LETTER_SPELLINGS.get(term.text, ""))
    return letter if letter and letter.kind is Kind.PLACE and term.kind is Kind.STRAY and is_last else term


def _is_part_of_a_number(terms: list[_Term], at: int) -> bool:
    """Neither "minus forty" nor "forty one" is forty, though "the forty one" may be."""
    words = terms[at].text.split()
    before = " ".join("|" if term.kind is Kind.NAME else term.text for term in terms[:at]).split()[-1:]
    after = " ".join("|" if term.kind is Kind.NAME else term.text for term in terms[at + 1 :]).split()
    if (before, after) == (["the"], ["one"]):
        return False
    if words[-1] in ("hundred", "thousand") and after[:1] == ["and"]:
        del after[0]
    joins = ([*before, words[0]], [words[-1], *after[:1]])
    return any(len(pair) == 2 and NUMBER_WORDS.issuperset(pair) for pair in joins)


def _is_another_number(said: Sequence[_Term], option: str) -> bool:
    """Twenty eighteen is no slip for twenty nineteen, however alike they sound."""
    strays = " ".join(term.text for term in said if term.kind is Kind.STRAY)
    return all(numbers_in(text, ordinals=True) for text in (strays, option))


def _by_sound(terms: list[_Term], options: Options) -> list[_Term]:
    """A transcript may spell an option in its own way, or make several words of it."""
    from roadtrip_voice.text.phones import phones
    from roadtrip_voice.text.sounds import Transcript

    names = {without_article(text): choice for text, choice in (options.parts | options.wholes).items()}
    names = {text: choice for text, choice in names.items() if len(phones(text)) > 2}
    strays = [at for at, term in enumerate(terms) if term.kind is Kind.STRAY]
    if not (names and strays):
        return terms
    spans = [(start, end) for end in range(1, len(terms) + 1) for start in range(max(0, end - 3), end)]
    found = []
    for start, end in spans:
        if any(start <= at < end for at in strays) and all(
            t.kind is not Kind.NEGATION for t in terms[start:end]
        ):
            text = " ".join(term.text for term in terms[start:end])
            costs = Transcript(text).distances(list(names)) / [len(phones(name)) for name in names]
            ranked = sorted(zip(costs, names.values(), strict=True))
            cost, choice = ranked[0]
            rival = next((each for each, other in ranked if other != choice), 1.0)
            is_near = cost <= _NEAR_SOUND and rival - cost >= _SOUND_LEAD
            if is_near and not _is_another_number(terms[start:end], options.ways[choice - 1][0]):
                found.append((cost, start, end, _Term(Kind.NAME, text, choice, cost <= _SAME_SOUND)))
    if not found:
        return terms
    _, start, end, name = min(found, key=lambda each: each[0])
    return _by_sound([*terms[:start], name, *terms[end:]], options)


def _without_reason(terms: list[_Term]) -> list[_Term]:
    """ "Paris, because Rome is in Italy"."""
    first = next(at for at, term in enumerate(terms) if term.choice)
    return terms[: next((at for at in range(first, len(terms)) if terms[at].kind is Kind.REASON), None)]


def _picks(terms: Sequence[_Term]) -> tuple[list[_Term], set[int]]:
    """The options that stand at the end of the line, and those that it rules out."""
    picked: list[_Term] = []
    ruled_out: set[int] = set()
    negated, last = False, 0
    for at, term in enumerate(terms):
        if term.kind is Kind.NEGATION:
            negated = True
        elif term.kind is Kind.OR:
            negated |= last in ruled_out
        elif term.kind is Kind.CORRECTION and any(each.choice for each in terms[at:]):
            picked, negated, last = [], False, 0
        elif term.kind is Kind.REJECTION or (term.text in ("no", "nope") and not term.choice):
            ruled_out |= {picked.pop().choice} if picked else set()
        elif term.choice:
            last = term.choice
            ruled_out = ruled_out | {last} if negated else ruled_out - {last}
            picked = [each for each in [*picked, term] if each.choice not in ruled_out]
            negated = False
    if negated and picked:  # "Paris, or not"
        ruled_out.add(picked.pop().choice)
    return picked, ruled_out
