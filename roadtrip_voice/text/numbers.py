"""The one reader and the one writer of numbers, in words or in figures."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_TOO_BIG_TO_NAME = 10**15
_ODD_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_ODD_ORDINALS |= {"nine": "ninth", "twelve": "twelfth"}
_DECIMAL_PLACES = 6


def number(value: int | Fraction) -> str:
    """As it is said: "minus forty", "one hundred and twenty", "two and a half", "three point one four"."""
    if value < 0:
        return f"minus {number(-value)}"
    whole, part = divmod(value, 1)
    if part.denominator > 4 and 10**_DECIMAL_PLACES % part.denominator == 0:
        return f"{number(whole)} point {digits(f'{float(part):f}'[2:].rstrip('0'))}"
    if part:
        said = fraction(part.numerator, part.denominator)
        return f"{number(whole)} and {said}" if whole else said
    if whole < 20:
        return _SMALL[whole]
    if whole < 100:
        return _TENS[whole // 10 - 2] + (f"-{_SMALL[whole % 10]}" if whole % 10 else "")
    if whole >= _TOO_BIG_TO_NAME:
        return digits(str(whole))
    name, size = next(scale for scale in _SCALES.items() if whole >= scale[1])
    count, rest = divmod(whole, size)
    return f"{number(count)} {name}" + (f" {'and ' * (rest < 100)}{number(rest)}" if rest else "")


def ordinal(value: int) -> str:
    def last_word(found: re.Match[str]) -> str:
        return _ODD_ORDINALS.get(found[0]) or re.sub("y$", "ie", found[0]) + "th"

    return re.sub(r"\w+$", last_word, number(value))


def fraction(above: int, below: int) -> str:
    """Not reduced: "two quarters"."""
    name = {2: "half", 4: "quarter"}.get(below) or ordinal(below).removeprefix("one ")
    if above == 1:
        return f"an {name}" if name.startswith("e") else f"a {name}"
    return f"{number(above)} {'halves' if below == 2 else name + 's'}"


def digits(figures: str) -> str:
    """One by one, as a code is read."""
    return " ".join(_SMALL[int(figure)] for figure in figures)


@dataclass(frozen=True)
class Number:
    value: Fraction
    start: int  # in characters of the line
    end: int
    is_ordinal: bool = False

    @property
    def whole(self) -> int | None:
        """None for a half, or for 2.5."""
        return int(self.value) if self.value.denominator == 1 else None


def numbers_in(line: str, *, ordinals: bool = False) -> list[Number]:
    """Give it the line as written, since plain words have lost the marks of "-2" and "1/2".

    A bare "a" is no number. Punctuation parts two numbers, and so does "nineteen ninety", which is 19 and 90.
    """
    found = []
    for run in _RUN.finditer(line):
        tokens = list(_TOKEN.finditer(line, *run.span()))
        reader = _Reader([token[0].lower() for token in tokens])
        while (start := reader.at) < len(tokens):
            value = reader.signed()
            if value is None:
                reader.at = start + 1
            elif ordinals or not reader.is_ordinal:
                found.append(
                    Number(value, tokens[start].start(), tokens[reader.at - 1].end(), reader.is_ordinal)
                )
    return found


def value_of(text: str) -> Fraction | None:
    """The value of a text that is one number and nothing else. Here "a" is one, as in "a point"."""
    text = text.strip()
    if text.lower() in ("a", "an"):
        return Fraction(1)
    return next((each.value for each in numbers_in(text) if text[each.start : each.end] == text), None)


def in_figures(line: str) -> str:
    """With each number as one word, for a pattern to match: "first to 120", "-2 points", "2.5 points"."""
    for each in reversed(numbers_in(line)):
        figures = f"{float(each.value):g}" if each.whole is None else each.whole
        line = f"{line[: each.start]}{figures}{line[each.end :]}"
    return line


_CARDINALS = {number(value): value for value in (*range(20), *range(20, 100, 10))} | {"nought": 0}
_ORDINALS = {ordinal(value): value for value in _CARDINALS.values() if value}
_DIGITS = {word: value for word, value in _CARDINALS.items() if value < 10} | {"oh": 0}
_MULTIPLES = (
    _SCALES | {"dozen": 12} | dict.fromkeys(("zillion", "gazillion", "bajillion", "infinity"), 10**12)
)
_PARTS = {word: value for word, value in _ORDINALS.items() if value > 2} | {"quarter": 4}
_PARTS |= {f"{word}s": value for word, value in _PARTS.items()} | {"half": 2, "halves": 2}
_MINUS = "\N{MINUS SIGN}\N{EN DASH}-"
_VULGAR = "¼-¾⅐-⅞"
_FIGURES = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+|/0*[1-9][0-9]*)?|(?<![\w.])\.[0-9]+"
_LONGEST_FIGURES = 100  # anything longer is read only as a very big number
_TOKEN = re.compile(
    rf"(?:(?<![\w{_MINUS}])[+{_MINUS}])?(?:(?:{_FIGURES})(?![^\W{_VULGAR}])|[{_VULGAR}])|\w+(?:['\u2019]\w+)*"
)
_RUN = re.compile(rf"(?:{_TOKEN.pattern})(?:(?:\s*|-)(?:{_TOKEN.pattern}))*")


class _Reader:
    """Each method reads one part of a number and moves past it, or gives None."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self.at = 0
        self.is_ordinal = False

    def signed(self) -> Fraction | None:
        self.is_ordinal = False
        is_negative = self._take("minus", "negative") or self._word().startswith(tuple(_MINUS))
        value = self._amount()
        return -value if value and is_negative else value

    def _word(self, ahead: int = 0) -> str:
        return self._words[self.at + ahead] if self.at + ahead < len(self._words) else ""

    def _take(self, *words: str) -> bool:
        is_next = self._word() in words
        self.at += is_next
        return is_next

    def _amount(self) -> Fraction | None:
        if self._word() == "point" and (self.at == 0 or self._word(2) in ("points", "of")):
            return self._decimals()
        value = self._fraction()
        if value is None:
            value = self._whole()
            if value is None or self.is_ordinal:
                return value
            value += self._decimals() or self._and_a_fraction() or 0
        elif self._word() == "a" and self._word(1) in _MULTIPLES:  # "half a dozen"
            self.at += 1
        if self._word() in _MULTIPLES and value.denominator > 1:  # "two and a half million"
            value *= _MULTIPLES[self._word()]
            self.at += 1
        return value

    def _whole(self, below: int = _TOO_BIG_TO_NAME) -> Fraction | None:
        """A count, and then ever larger multiples of it, each with a remainder that is less than itself."""
        if self._word() in ("a", "an") and self._word(1) in (*_MULTIPLES, "couple"):
            self.at += 1
        if self._take("couple"):
            self._take("of")
            value: Fraction | None = Fraction(2)
        else:
            value = Fraction(1) if self._word() in _MULTIPLES else self._count()
        last = 1
        while value and not self.is_ordinal and last < (size := _MULTIPLES.get(self._word(), 0)) < below:
            self.at += 1
            value, last = value * size, size
            value += self._remainder(size) if size in _SCALES.values() else 0
        return value

    def _remainder(self, size: int) -> Fraction:
        start = self.at
        self._take("and")
        is_a_count = self._word() not in (*_MULTIPLES, "couple") and not self._word().startswith(
            tuple(_MINUS)
        )
        rest = self._whole(below=size) if is_a_count and not self._fraction() else None
        is_another = _MULTIPLES.get(self._word()) == size  # "between one hundred and two hundred"
        if not rest or rest.denominator > 1 or rest >= size or is_another:
            self.at, self.is_ordinal = start, False
            return Fraction(0)
        return rest

    def _count(self) -> Fraction | None:
        """Below a hundred in words, or anything in figures."""
        word = self._word().lstrip(f"+{_MINUS}")
        if re.fullmatch(_FIGURES, word):
            self.at += 1
            return Fraction(word.replace(",", "") if len(word) <= _LONGEST_FIGURES else _TOO_BIG_TO_NAME)
        if place := re.fullmatch(r"([0-9]{1,9})(?:st|nd|rd|th)", word):
            self.at, self.is_ordinal = self.at + 1, True
            return Fraction(place[1])
        value = _CARDINALS.get(word, _ORDINALS.get(word))
        if value is None:
            return None
        self.at, self.is_ordinal = self.at + 1, word in _ORDINALS
        unit = self._word()
        is_time = unit == "second" and self._word(1) != ""  # "a thirty second timer"
        if word in _TENS and not is_time and 0 < (units := _CARDINALS.get(unit, _ORDINALS.get(unit, 0))) < 10:
            self.at, self.is_ordinal = self.at + 1, unit in _ORDINALS
            value += units
        return Fraction(value)

    def _decimals(self) -> Fraction | None:
        if self._word() != "point" or self._word(1) not in _DIGITS:
            return None
        self.at += 1
        value, place = Fraction(0), Fraction(1, 10)
        while self._word() in _DIGITS:
            value, place = value + _DIGITS[self._word()] * place, place / 10
            self.at += 1
        return value

    def _fraction(self) -> Fraction | None:
        word, name = self._word().lstrip(f"+{_MINUS}"), self._word(1)
        above = 1 if word in ("a", "an") else _CARDINALS.get(word)
        if above and name in _PARTS and (above == 1 or name.endswith("s")):
            self.at += 2
            return Fraction(above, _PARTS[name])
        if word in ("half", "quarter"):
            self.at += 1
            return Fraction(1, _PARTS[word])
        if re.fullmatch(f"[{_VULGAR}]", word):
            self.at += 1
            return Fraction(unicodedata.numeric(word)).limit_denominator(10)
        return None

    def _and_a_fraction(self) -> Fraction | None:
        start = self.at
        if re.fullmatch(r"[0-9]/[1-9][0-9]?", self._word()) and Fraction(self._word()) < 1:
            return self._count()
        if (self._take("and") or not self._word().isalpha()) and (part := self._fraction()):
            return part
        self.at = start
        return None
