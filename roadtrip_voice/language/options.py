"""The options that a question reads out, and every way of naming one: whole, in part, or by its place."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roadtrip_voice.text.inflection import one_or_many
from roadtrip_voice.text.lexicon import ARTICLES
from roadtrip_voice.text.saying import ways_to_say
from roadtrip_voice.text.words import number, plain

CHOOSE, CHOICE = "Choose", "choice"  # the intent, and its slot: the option's place, counted from one
LETTERS = ("a", "b", "c", "d")
ORDINALS = ("first", "second", "third", "fourth")
_SLIGHT = {
    *("a", "an", "the", "of", "in", "on", "at", "to", "and", "or", "for", "with", "by", "from", "as", "up"),
    *("it", "its", "it's", "is", "are", "was", "they", "their", "them", "you", "your", "my", "our", "his"),
    *("her", "he", "she", "i", "one", "out", "off", "that", "this", "not", "no"),
}
NUMBER_WORDS = frozenset(word for value in range(101) for word in plain(number(value)).split()) - {"and"} | {
    *("thousand", "million", "billion", "minus", "negative", "point", "nought"),
    *("half", "halves", "quarter", "quarters", "thirds", "fourths", "fifths"),
}
_LINKS = {"a", "and", "oh", "over", "out", "of"}  # that join the words of a number
_AGREEING = {"true": ("yes", "yeah", "yep"), "false": ("no", "nope"), "yes": ("yeah", "yep"), "no": ("nope",)}
_MOST_WAYS = 12  # of saying one option, since each joins the recogniser's grammar


@dataclass(frozen=True)
class Options:
    """The words of the `question` may come back in an answer, and so name no part of one."""

    question: str
    texts: tuple[str, ...]

    @functools.cached_property
    def ways(self) -> list[list[str]]:
        """To say each, the most usual first: "twenty nineteen", "two thousand and nineteen"."""
        return [ways_to_say(text)[:_MOST_WAYS] for text in self.texts]

    @property
    def is_yes_or_no(self) -> bool:
        return all(ways[0] in _AGREEING for ways in self.ways)

    @functools.cached_property
    def wholes(self) -> dict[str, int]:
        """Each with its article and without, in the singular and the plural."""
        said = [(way, place) for place, ways in enumerate(self.ways, 1) for way in ways]
        loose = [(form, place) for way, place in said for form in one_or_many(without_article(way))]
        loose += [(word, place) for way, place in said if self.is_yes_or_no for word in _AGREEING[way]]
        return (
            _unshared(loose) | _unshared(said) | {ways[0]: place for place, ways in enumerate(self.ways, 1)}
        )

    @functools.cached_property
    def parts(self) -> dict[str, int]:
        """Runs of words that only one option has: "Pacific", "da Vinci". A number has none."""
        idle = _SLIGHT | set(spoken(self.question).split())
        owners = Counter(word for ways in self.ways for word in set(" ".join(ways).split()))
        return _unshared(
            [
                (" ".join(run), place)
                for place, ways in enumerate(self.ways, 1)
                for way in ways
                for run in _runs(way.split())
                if not {run[0], run[-1]} & _SLIGHT
                and not (NUMBER_WORDS | _LINKS).issuperset(run)
                and any(owners[word] == 1 and word not in idle for word in run)
            ]
        )

    @functools.cached_property
    def places(self) -> dict[str, int]:
        """Of the first four. Among numbers, "two" is no place. Nor is "C" beside "vitamin C"."""
        found, count = dict[str, int](), len(self.texts)
        words = {word for ways in self.ways for way in ways for word in re.sub(r"\ba ", "", way).split()}
        for place, letter, ordinal in zip(range(1, count + 1), LETTERS, ORDINALS, strict=False):
            ordinals = [ordinal, *["last"] * (place == count), *["middle"] * (2 * place == count + 1)]
            said = [
                f"{noun} {each}"
                for noun in ("option", "answer", "choice")
                for each in (letter, number(place))
            ]
            said += [f"{each} {noun}" for each in ordinals for noun in ("one", "option", "answer", "choice")]
            said += [f"letter {letter}", *(each for each in (letter, *ordinals) if each not in words)]
            said += [] if words & NUMBER_WORDS else [number(place), f"number {number(place)}"]
            found |= dict.fromkeys(said, place)
        return found

    def names(self) -> tuple[tuple[str, int], ...]:
        return tuple((self.parts | self.places | self.wholes).items())


def spoken(text: str) -> str:
    """Plain words with the numbers spelt out, so that "1,000" is "one thousand"."""
    return ways_to_say(text)[0]


def without_article(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if rest and first in ARTICLES else words


def _runs(words: Sequence[str]) -> Iterator[Sequence[str]]:
    return (words[start:end] for end in range(1, len(words) + 1) for start in range(end))


def _unshared(named: Sequence[tuple[str, int]]) -> dict[str, int]:
    owners = Counter(name for name, _ in set(named))
    return {name: place for name, place in named if owners[name] == 1}
