"""The options that a question reads out, and every way of naming one: whole, in part, or by its place."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from unicode_rbnf import FormatPurpose, RbnfEngine

from roadtrip_voice.text.likeness import one_or_many
from roadtrip_voice.text.words import number, plain

CHOOSE, CHOICE = "Choose", "choice"  # the intent, and its slot: the option's place, counted from one
ARTICLES = ("a", "an", "the")
LETTERS = ("a", "b", "c", "d")
_ORDINALS = ("first", "second", "third", "fourth")
_SLIGHT = {
    *("a", "an", "the", "of", "in", "on", "at", "to", "and", "or", "for", "with", "by", "from", "as", "up"),
    *("it", "its", "it's", "is", "are", "was", "they", "their", "them", "you", "your", "my", "our", "his"),
    *("her", "he", "she", "i", "one", "out", "off", "that", "this", "not", "no"),
}
_SPELT_OUT = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "mt": "mount", "st": "saint"}
_NUMBERS = frozenset(word for value in range(101) for word in plain(number(value)).split()) - {"and"}
_YEARS = range(1100, 2100)


@dataclass(frozen=True)
class Options:
    """Up to four. The words of the `question` may come back in an answer, and so name no part of one."""

    question: str
    texts: tuple[str, ...]

    @functools.cached_property
    def wholes(self) -> dict[str, int]:
        """Each with its article and without, in the singular and the plural."""
        said = [(spoken(text), place) for place, text in enumerate(self.texts, 1)]
        loose = [(form, place) for text, place in said for form in one_or_many(without_article(text))]
        return _unshared(loose) | dict(said)

    @functools.cached_property
    def parts(self) -> dict[str, int]:
        """Runs of words that only one option has: "Pacific", "da Vinci"."""
        idle = _SLIGHT | set(spoken(self.question).split())
        words = [spoken(text).split() for text in self.texts]
        owners = Counter(word for each in words for word in set(each))
        return _unshared(
            [
                (" ".join(run), place)
                for place, each in enumerate(words, 1)
                for run in _runs(each)
                if not {run[0], run[-1]} & _SLIGHT
                and not _NUMBERS.issuperset(run)
                and any(owners[word] == 1 and word not in idle for word in run)
            ]
        )

    @functools.cached_property
    def places(self) -> dict[str, int]:
        """Among numbers, "two" is no place. Nor is "C" beside "vitamin C"."""
        found, count = dict[str, int](), len(self.texts)
        words = {word for text in self.texts for word in re.sub(r"\ba ", "", spoken(text)).split()}
        for place, letter, ordinal in zip(range(1, count + 1), LETTERS, _ORDINALS, strict=False):
            ordinals = [ordinal, *["last"] * (place == count), *["middle"] * (2 * place == count + 1)]
            said = [
                f"{noun} {each}"
                for noun in ("option", "answer", "choice")
                for each in (letter, number(place))
            ]
            said += [f"{each} {noun}" for each in ordinals for noun in ("one", "option", "answer", "choice")]
            said += [f"letter {letter}", *(each for each in (letter, *ordinals) if each not in words)]
            said += [] if words & _NUMBERS else [number(place), f"number {number(place)}"]
            found |= dict.fromkeys(said, place)
        return found

    def names(self) -> tuple[tuple[str, int], ...]:
        return tuple((self.parts | self.places | self.wholes).items())


def spoken(text: str) -> str:
    """Plain words with the numbers spelt out, so that "1,000" is "one thousand"."""
    words = plain(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).replace("&", " and ").replace("%", " percent"))
    return " ".join(_SPELT_OUT.get(word) or _in_words(word) for word in words.split())


def _in_words(word: str) -> str:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        return word
    if int(word) < 1000:
        return plain(number(int(word)))
    purpose = FormatPurpose.YEAR if int(word) in _YEARS else FormatPurpose.CARDINAL
    return plain(_english().format_number(int(word), purpose).text)


@functools.cache
def _english() -> RbnfEngine:
    return RbnfEngine.for_language("en")


def without_article(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if rest and first in ARTICLES else words


def _runs(words: Sequence[str]) -> Iterator[Sequence[str]]:
    return (words[start:end] for end in range(1, len(words) + 1) for start in range(end))


def _unshared(named: Sequence[tuple[str, int]]) -> dict[str, int]:
    owners = Counter(name for name, _ in set(named))
    return {name: place for name, place in named if owners[name] == 1}
