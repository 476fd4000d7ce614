"""Finds names and terms by sound, since a transcript may write "give Anika a point" as "Givanaka point"."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.entities import Kind, Word, as_name, is_usual

_MOST_WORDS = 3
_BEFORE, _AFTER = ("", "give", "to", "for", "from", "off", "form", "and"), ("", "a", "'s")
_RUN_TOGETHER_COST = 0.35
_CLEAR_LEAD = 0.6  # in sounds changed
# The share of a name's sounds that may be changed: with no doubt, and at all.
_SPOKEN, _TYPED = (0.36, 0.55), (0.1, 0.4)
_NAME_MISFIT, _TERM_MISFIT = 0.4, 0.22  # the same, for a respelling that will be asked about
_MOST_WORDS_TO_RESPELL, _MOST_RESPELLINGS = 10, 4


@dataclass(frozen=True)
class _Likeness:
    misfit: float
    start: int
    end: int
    words: list[Word]


def by_sound(
    words: Sequence[Word],
    called: Mapping[str, str],
    known: Container[str],
    usual: frozenset[str],
    spoken: bool,
) -> list[Word]:
    """Puts a name in place of any words that are odd where they stand, and sound like one."""
    taken: list[_Likeness] = []
    for found in sorted(_likenesses(words, called, known, usual, spoken), key=lambda each: each.misfit):
        if all(found.end <= other.start or other.end <= found.start for other in taken):
            taken.append(found)
    result = list(words)
    for found in sorted(taken, key=lambda each: -each.start):
        result[found.start : found.end] = found.words
    return result


def respelt(text: str, vocabulary: Vocabulary) -> list[str]:
    """The line with one name or term in place of words that sound like it, for the likeliest few."""
    words, found = plain(text).split(), list[tuple[float, str]]()
    most = {said: _TERM_MISFIT for _, said, _ in vocabulary.terms}
    if not most or len(words) > _MOST_WORDS_TO_RESPELL:
        return []
    most |= dict.fromkeys(map(plain, vocabulary.called), _NAME_MISFIT)
    known = [each for each in most if phones(each)]
    sizes = np.array([max(len(phones(each)), 3) for each in known])
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _MOST_WORDS) + 1):
            said = " ".join(words[start:end])
            found += [
                (misfit, " ".join([*words[:start], phrase, *words[end:]]))
                for phrase, misfit in zip(known, Transcript(said).distances(known) / sizes, strict=True)
                if misfit <= most[phrase] and f" {phrase} " not in f" {said} "
            ]
    return [line for _, line in sorted(found)[:_MOST_RESPELLINGS]]


def _likenesses(
    words: Sequence[Word],
    called: Mapping[str, str],
    known: Container[str],
    usual: frozenset[str],
    spoken: bool,
) -> Iterator[_Likeness]:
    names = [name for name in called if phones(name)]
    clear, most = _SPOKEN if spoken else _TYPED
    for start in range(len(words) if names else 0):
        for end in range(start + 1, min(len(words), start + _MOST_WORDS) + 1):
            span = words[start:end]
            may_hide_a_name = spoken and [word.text for word in span] == ["my"]  # which fits nearly anywhere
            is_ordinary = is_usual(words, start, end, usual) and not may_hide_a_name
            if is_ordinary or any(word.kind is Kind.NAME for word in span):
                continue
            strange = any(word.text not in known for word in span)
            shapes = [(a, b) for a in (_BEFORE if strange and spoken else _BEFORE[:1]) for b in _AFTER]
            phrases = [f"{a} {name}{' ' * (b == 'a')}{b}" for name in names for a, b in shapes]
            costs = (
                Transcript(" ".join(word.text for word in span)).distances(phrases).reshape(len(names), -1)
            )
            costs += [_RUN_TOGETHER_COST * (bool(a) + bool(b)) for a, b in shapes]
            best, *others = np.argsort(costs.min(axis=1))
            others = [other for other in others if called[names[other]] != called[names[best]]]
            cost, (before, after) = float(costs[best].min()), shapes[int(costs[best].argmin())]
            misfit = cost / (max(len(phones(names[best])), 3) + 0.5 * len(phones(before)))
            misfit += 0.1 * (not strange) + 0.03 * (len(span) - 1)
            if misfit > most:
                continue
            certainty = float(np.interp(misfit, (0, clear, most), (0.999, 0.9, 0.45)))
            name = as_name(span, called[names[best]], after == "'s", certainty)
            if others and costs[others[0]].min() - cost < _CLEAR_LEAD:
                name = replace(name, rival=called[names[others[0]]])
            around = [
                [Word(text, name.start, name.end)] * (text not in ("", "'s")) for text in (before, after)
            ]
            yield _Likeness(misfit, start, end, [*around[0], name, *around[1]])
