"""How a written text is said: its years, money, fractions, numerals and signs, in words."""

import itertools
import re
import unicodedata
from collections.abc import Callable

from roadtrip_voice.text.numbers import digits, fraction, number, ordinal
from roadtrip_voice.text.words import plain, tidy

MOST_WAYS = 64

_Ways = list[str]  # the most usual comes first
_YEARS = range(1001, 2100)
_LONGEST_NUMBER = 12  # figures; a longer run is a code
_AMOUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_MONEY = {"$": ("dollar", "cent", "cents"), "£": ("pound", "penny", "pence"), "€": ("euro", "cent", "cents")}
_BIG = {"k": "thousand", "m": "million", "bn": "billion"}
_UNITS = {
    "mm": "millimetre", "cm": "centimetre", "m": "metre", "km": "kilometre", "g": "gram", "kg": "kilogram",
    "ml": "millilitre", "lb": "pound", "lbs": "pound", "oz": "ounce", "mph": "mile an hour",
    "km/h": "kilometre an hour", "°C": "degree Celsius", "°F": "degree Fahrenheit", "°": "degree",
}  # fmt: skip
_SIGNS = {
    **{"&": ["and"], "%": ["percent", "per cent"], "+": ["plus"], "=": ["equals"], "÷": ["divided by"]},
    **{"\N{MULTIPLICATION SIGN}": ["times"], "\N{MINUS SIGN}": ["minus"], "π": ["pi"], "°": ["degrees"]},
    **{"²": ["squared"], "³": ["cubed"], "Mt": ["Mount"], "Mr": ["Mister"], "vs": ["versus"]},
}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_RULERS = re.compile(
    r"(?:(?:King|Queen|Pope|Emperor|Empress|Tsar|Pharaoh) \w+|Alexander|Benedict|Catherine|Charles|Cleopatra"
    r"|Darius|Edward|Elizabeth|Ferdinand|Francis|Frederick|George|Gregory|Harold|Henry|Isabella|Ivan|James|John"
    r"|Leo|Louis|Mary|Napoleon|Nicholas|Paul|Peter|Philip|Pius|Rames+es|Richard|Thutmose|Wilhelm|William) $"
)
_SERIES = re.compile(r"\b(?:War|Part|Act|Book|Chapter|Episode|Volume|Vol\.?|Saturn) $", re.IGNORECASE)
_NOT_AFTER_THE_PRONOUN = re.compile(r"$|[^\w' ]|'s| (?:of|and|or|is|in|was|died|ruled|reigned|became)\b")


def as_said(text: str) -> str:
    """For a voice to read. It keeps the punctuation, and leaves out emoji and other scripts."""
    said = unicodedata.normalize("NFKC", "".join(ways[0] for ways in _parts(text)))
    return " ".join("".join(c if _can_be_read(c) else " " for c in said).split())


def ways_to_say(text: str) -> list[str]:
    """In plain words with no figures, the most usual first. Two texts that share a way say the same."""
    ways = itertools.islice(itertools.product(*_parts(text)), MOST_WAYS)
    return list(dict.fromkeys(plain("".join(way)) for way in ways))


def _can_be_read(character: str) -> bool:
    is_latin = unicodedata.name(character, "").startswith("LATIN")
    return character.isascii() or is_latin or character in _MONEY


def _whole(value: int) -> _Ways:
    """With "and" and without, and with "a hundred" for "one hundred"."""
    said = number(value)
    starts = [said, *(re.sub(r"^one (?=\w)", start, said) for start in ("a ", ""))]
    return list(dict.fromkeys([*starts, *(each.replace(" and ", " ") for each in starts)]))


def _amount(figures: str) -> _Ways:
    whole, _, decimals = figures.replace(",", "").partition(".")
    if len(whole) > _LONGEST_NUMBER or (len(whole) > 1 and whole.startswith("0")):
        ways = [digits(whole).replace("zero", "oh"), digits(whole)]
    else:
        ways = _whole(int(whole)) + ["nought"] * (whole == "0")
    if not decimals:
        return ways
    ends = [digits(decimals), digits(decimals).replace("zero", "oh")]
    ends += [number(int(decimals))] if len(decimals) == 2 and decimals[0] != "0" else []
    said = [f"{start} point {end}" for start in ways + [""] * (whole == "0") for end in ends]
    parts = {"5": _fraction(1, 2), "25": _fraction(1, 4), "75": _fraction(3, 4)}.get(decimals, [])
    return said + (parts if whole == "0" else [f"{ways[0]} and {part}" for part in parts[:1]])


def _fraction(above: int, below: int) -> _Ways:
    said = fraction(above, below)
    ways = [said, *(re.sub("^an? ", start, said) for start in ("one ", "")[: 2 if below in (2, 4) else 1])]
    ways += [way.replace("quarter", "fourth") for way in ways if not way.startswith("quarter")]
    return [*ways, *(f"{number(above)} {word} {number(below)}" for word in ("over", "out of"))]


def _in_pairs(first: int, second: int, round_: str) -> str:
    """As years and times are said: "nineteen oh five"."""
    return f"{number(first)} {'oh ' * (second < 10) + number(second) if second else round_}"


def _say_number(found: re.Match[str]) -> _Ways:
    ways = _amount(found[0])
    if not re.fullmatch("[1-9][0-9]{3}", found[0]):
        return ways
    value = int(found[0])
    hundreds, rest = divmod(value, 100)
    if value % 1000 == 0:
        return ways
    paired = [_in_pairs(hundreds, rest, "hundred")]
    if rest and hundreds % 10:
        paired.append(f"{number(hundreds)} hundred and {number(rest)}")
    counts = re.match(r" (?!was|is|has|as)[a-z]+s\b", found.string[found.end() :])  # "1250 points"
    return paired + ways if value in _YEARS and value % 1000 >= 10 and not counts else ways + paired


def _say_decade(found: re.Match[str]) -> _Ways:
    value = int(found["decade"])
    said = _in_pairs(*divmod(value, 100), "hundred") if value > 100 and value % 1000 else number(value)
    ways = [said, number(value % 100)] if value % 100 >= 20 else [said]
    return [re.sub("y$", "ie", way) + "s" for way in ways]


def _say_time(found: re.Match[str]) -> _Ways:
    hour, minute = int(found["hour"]), int(found["minute"])
    past = {0: "", 15: "quarter past ", 30: "half past "}.get(minute, f"{number(minute)} past ")
    return [_in_pairs(hour, minute, "o'clock"), past + number(hour)]


def _say_money(found: re.Match[str]) -> _Ways:
    unit, coin, coins = _MONEY[found["currency"]]
    if big := found["big"]:
        big = _BIG.get(big.lower(), big.strip())
        return [f"{way} {big}{end}" for end in (f" {unit}s", "") for way in _amount(found["sum"])]
    whole, _, change = found["sum"].partition(".")
    if len(change) not in (0, 2):
        whole, change = found["sum"], ""
    units, cents = f"{unit}{'s' * (whole != '1')}", int(change or 0)
    amounts = _amount(whole) + ["a"] * (whole == "1")
    if not cents:
        return [f"{way} {units}" for way in amounts] + _amount(whole)
    small = f"{number(cents)} {coin if cents == 1 else coins}"
    if whole == "0":
        return [small, f"{number(cents)} p", number(cents)]
    ends = (f"{units} {number(cents)}", f"{units} and {small}", f"{units} {small}", number(cents))
    return [f"{way} {end}" for end in ends for way in amounts]


def _say_measure(found: re.Match[str]) -> _Ways:
    unit = _UNITS[found["unit"]]
    if found["size"] != "1":
        unit = re.sub(r"^\w+", r"\g<0>s", unit)
    names = [unit, unit.replace("metre", "meter").replace("litre", "liter").replace(" an ", " per ")]
    names += [unit.split()[0], found["unit"], ""]
    return [f"{way} {name}".strip() for name in names for way in _amount(found["size"])]


def _say_fraction(found: re.Match[str]) -> _Ways:
    written = unicodedata.normalize("NFKC", found["fraction"]).replace("\N{FRACTION SLASH}", "/")
    above, below = map(int, written.split("/"))
    if not 0 < above < below:
        return [f"{number(above)}{word}{number(below)}" for word in (" ", " out of ", " over ")]
    start = f"{number(int(found['units']))} and " if found["units"] else ""
    return [start + way for way in _fraction(above, below)]


def _say_numeral(found: re.Match[str]) -> _Ways:
    """A ruler's is an ordinal, and a sequel's a cardinal. Any other is spelt: a quiz may ask for it."""
    letters, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    values = [_ROMAN[letter] for letter in letters]
    value = sum(-one if one < next_ else one for one, next_ in itertools.pairwise([*values, 0]))
    spelt = " ".join(letters)
    if letters == "I" and not _NOT_AFTER_THE_PRONOUN.match(after):
        return [letters]
    if _RULERS.search(before):
        return [f"the {ordinal(value)}", ordinal(value), number(value), letters]
    if _SERIES.search(before) or (len(letters) > 1 and re.search(r"\b(?!Is |Does )[A-Z]\w+ $", before)):
        return [number(value), f"the {ordinal(value)}", letters]
    return [spelt, letters]


def _say_world_war(found: re.Match[str]) -> _Ways:
    which = 1 if found["war"] in ("I", "1") else 2
    return [f"World War {number(which)}", *(f"{the}{ordinal(which)} World War" for the in ("the ", ""))]


_KINDS: tuple[tuple[str, Callable[[re.Match[str]], _Ways]], ...] = (
    (r"\b(?:World War |WW)(?P<war>II?|[12])\b", _say_world_war),
    (rf"(?P<currency>[$£€])(?P<sum>{_AMOUNT})(?P<big>(?i:k|m|bn| thousand| [mb]illion)\b)?", _say_money),
    (
        r"\b(?P<pence>[0-9]{1,2})p\b",
        lambda found: [f"{number(int(found['pence']))} {p}" for p in ("pence", "p")],
    ),
    (r"\b(?P<hour>[012]?[0-9]):(?P<minute>[0-5][0-9])\b", _say_time),
    (r"'?\b(?P<decade>(?:1[0-9]|20)[0-9]0|[2-9]0)'?s\b", _say_decade),
    (r"\b(?P<place>[0-9]{1,9})(?:st|nd|rd|th)\b", lambda found: [ordinal(int(found["place"]))]),
    (
        r"(?:\b(?P<units>[0-9]{1,3})(?: |(?=[¼-¾⅐-⅞])))?"
        r"(?P<fraction>[¼-¾⅐-⅞]|(?<![\w/])[0-9]{1,3}/[0-9]{1,3}(?![\w/]))",
        _say_fraction,
    ),
    (rf"\b(?P<size>{_AMOUNT}) ?(?P<unit>{'|'.join(_UNITS)})(?![\w/'])", _say_measure),
    (_AMOUNT, _say_number),
    (r"(?<![\w.])\.[0-9]+", lambda found: _amount(f"0{found[0]}")),
    (r"(?<![\w-])[-\u2013](?=[$£€]?\.?[0-9])|(?<=[0-9] )-(?= [0-9])", lambda _: ["minus", "negative"]),
    (r"(?<=[0-9])[-\u2013](?=[0-9])", lambda _: ["to", ""]),
    (r"(?<=[0-9] )x(?= [0-9])", lambda _: ["times"]),
    (r"#(?=[0-9])|\bNo\. ?(?=[0-9])", lambda _: ["number"]),
    (r"\b(?=[IVX])(?:XL|X{0,3})(?:IX|IV|V?I{0,3})\b(?<=[IVX])(?!-|'[^s])", _say_numeral),
    (r"\bSt\b\.?(?= [A-Z])", lambda _: ["Saint", "St"]),
    (r"\bDr\b\.?(?= [A-Z])", lambda found: [found[0], "Doctor"]),
    (r"[&%+=÷\u00d7\u2212π°²³]|\b(?:Mt|Mr|vs)\b\.?", lambda found: _SIGNS[found[0].rstrip(".")]),
)
_WRITTEN = re.compile("|".join(f"(?P<kind{at}>{pattern})" for at, (pattern, _) in enumerate(_KINDS)))


def _parts(text: str) -> list[_Ways]:
    """The text in pieces, each with the ways to say it."""
    text = tidy(text)
    parts, at = list[_Ways](), 0
    for found in _WRITTEN.finditer(text):
        _, say = _KINDS[int(str(found.lastgroup).removeprefix("kind"))]
        before = " " * bool(re.fullmatch(r"[^\s(\"'-]", text[found.start() - 1 : found.start()]))
        after = " " * bool(re.match(r"[\w$£€]|\.[0-9]", text[found.end() : found.end() + 2]))
        parts += [[text[at : found.start()]], [f"{before}{way}{after}" for way in dict.fromkeys(say(found))]]
        at = found.end()
    return [*parts, [text[at:]]]
