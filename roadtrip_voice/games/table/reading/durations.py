"""Lengths of time, as they are said and as they are said back."""

import re

from roadtrip_voice.games.table.reading.phrases import figured
from roadtrip_voice.text.words import counted, listed

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_UNIT = r"(?:days?|hours?|hrs?|minutes?|mins?|seconds?|secs?)\b"
_COUNT = r"(?:\d+(?:\.\d+)?(?: of)?(?: an?)?|an?|a few|another)"
_PART = rf"{_COUNT} (?:more |extra |whole )?{_UNIT}"
# In figured words: "1.5 hours", "0.5 an hour", "an hour and 0.5", "2 hours 20", "a minute and 30 seconds".
DURATION = rf"\b{_PART}(?: (?:and )?{_PART})*(?: (?:and )?(?:a )?\d+(?:\.\d+)?\b(?! (?:times|points?)))?"
_EXACT_BELOW_S = 600  # of a longer wait, nobody wants the seconds


def seconds_of(duration: str) -> int:
    """Of words that match DURATION. A bare number is a share of the last unit, or else the next unit down."""
    total, unit_s = 0.0, 0
    for count, unit in re.findall(
        r"(\d+(?:\.\d+)?|few|\b(?:an?|another)\b(?! few| \d))(?: of)?(?: an?\b)?(?: more| extra| whole)?"
        rf"(?: ({_UNIT}))?",
        duration,
    ):
        value = float(count) if count[0].isdigit() else 3 if count == "few" else 1
        unit_s = _UNITS[unit[0]] if unit else unit_s if value < 1 else unit_s // 60
        total += value * unit_s
    return round(min(total, 1e12))


def seconds_in(line: str) -> int | None:
    """The last length of time in a line, so that "ten minutes, no, five minutes" is five."""
    found = re.findall(DURATION, figured(line))
    return seconds_of(found[-1]) if found else None


def in_words(seconds: int, *, roughly: bool = False) -> str:
    if roughly and seconds >= _EXACT_BELOW_S:
        seconds = round(seconds / 60) * 60
    parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    return listed(counted(count, unit) for unit, count in parts.items() if count)
