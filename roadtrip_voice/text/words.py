"""Plain text handling: the one form in which words are compared, and counts and lists as they are said."""

import functools
import re
import unicodedata
from collections.abc import Iterable

from roadtrip_voice.text.numbers import number as number

_WORD = re.compile(r"\d+\.\d+|[^\W_]+(?:\.?'[^\W_]+)*")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_JOINERS = "\u200c\u200d"  # invisible, but part of some scripts and emoji
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_CONTRACTIONS = {
    word.replace("'", ""): word
    for word in (
        *("what's", "who's", "that's", "let's", "i'm", "i've", "you're", "he's", "she's", "there's"),
        *("don't", "doesn't", "didn't", "isn't", "wasn't", "can't", "shouldn't", "wouldn't", "haven't"),
    )
}


def tidy(text: str) -> str:
    """One line with no control characters, otherwise as it was written."""
    text = _COLOUR_CODE.sub("", unicodedata.normalize("NFC", text))
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)
    return " ".join(text.translate(_APOSTROPHES).split())


def plain(text: str) -> str:
    """Lower-case words with no accents, hyphens or punctuation; one for each word of the text."""
    return " ".join(map(_plain_word, _WORD.findall(tidy(text))))


def located_words(tidied: str) -> list[tuple[str, int, int]]:
    """Each plain word, with its start and end in the text."""
    return [(_plain_word(found[0]), *found.span()) for found in _WORD.finditer(tidied)]


@functools.lru_cache(maxsize=4096)
def _plain_word(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold().translate(_UNACCENTED).replace(".'", "'"))
    word = unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))
    return _CONTRACTIONS.get(word, word)


def after_words(text: str, count: int) -> str:
    """What follows the first `count` words, as it was written, less the punctuation around it."""
    text = tidy(text)
    words = list(_WORD.finditer(text))
    start = words[count - 1].end() if count else 0
    return text[start:].lstrip(" ,.:;!?-\u2013\u2014\u2026").rstrip(" ,.;:")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count) if count else 'no'} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    """With a capital to start and a stop to end."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")
