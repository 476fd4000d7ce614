"""Suggesting a mood for some lines of a story, by the telltale words in them."""

import functools
import re
import tomllib
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from roadtrip_voice.text.words import plain

_WHEN_NOTHING_FITS = "adventure"
_WEIGHTS = {"strong": 3.0, "hints": 1.0}
_OWN_MOOD_WEIGHT = 4.0
_HALF_LIFE_WORDS = 40  # the story has moved on, so the newest words count most
_NEGATIONS = {"not", "no", "isn't", "wasn't", "aren't", "don't", "doesn't", "didn't"}
_LONGEST_PHRASE = 4
_LIMIT_WORDS = 300


def suggest(talk: str, own_moods: Collection[str] = ()) -> str:
    """One of the user's own moods is suggested when the story names it."""
    scores = _scores(talk, own_moods)
    return max(scores, key=scores.__getitem__, default=_WHEN_NOTHING_FITS)


def mood_in(request: str) -> str | None:
    """The mood that "some detective music" describes, if it describes just one."""
    strong = [mood for mood, score in _scores(request, ()).items() if score > 2 * _WEIGHTS["hints"]]
    return strong[0] if len(strong) == 1 else None


def _scores(talk: str, own_moods: Collection[str]) -> dict[str, float]:
    words = plain(talk).split()[-_LIMIT_WORDS:]
    stems = [_stem(word) for word in words]
    telltales = _telltales() | {_stems(mood): {mood: _OWN_MOOD_WEIGHT} for mood in own_moods}
    scores: defaultdict[str, float] = defaultdict(float)
    for start in range(len(words)):
        if _NEGATIONS.intersection(words[max(0, start - 2) : start]):
            continue
        freshness = 0.5 ** ((len(words) - start) / _HALF_LIFE_WORDS)
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            for mood, weight in telltales.get(tuple(stems[start:end]), {}).items():
                scores[mood] += weight * freshness
    return scores


@functools.cache
def _telltales() -> dict[tuple[str, ...], dict[str, float]]:
    found: dict[tuple[str, ...], dict[str, float]] = {}
    tables = tomllib.loads(Path(__file__).with_name("telltales.toml").read_text(encoding="utf-8"))
    for mood, table in tables.items():
        for strength, phrases in table.items():
            for phrase in phrases.split():
                found.setdefault(_stems(phrase), {}).setdefault(mood, _WEIGHTS[strength])
    return found


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(_stem(word) for word in plain(phrase).split())


def _stem(word: str) -> str:
    """Crude, but it treats the list and the talk alike: "chases", "chased" and "chasing" all give "chas"."""
    word = re.sub(r"(?<=..)ie[sd]$", "y", word.removesuffix("'s"))
    word = re.sub(r"(?<=..[^s])s$", "", word)
    word = re.sub(r"(?<=...)(?:([bdgmnpt])\1)?(?:ing|ed)$", r"\1", word)
    return re.sub(r"(?<=....)e$", "", word)
