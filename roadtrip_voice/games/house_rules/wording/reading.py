"""Reads a rule about points as it was spoken. Every word must be accounted for."""

import functools
import re

from roadtrip_voice.games.house_rules.wording.clauses import ScoringClause
from roadtrip_voice.games.house_rules.wording.grants import grants_in
from roadtrip_voice.games.house_rules.wording.phrases import Names, unpadded
from roadtrip_voice.games.house_rules.wording.scoring import scorings_in
from roadtrip_voice.games.house_rules.wording.winning import winning_score_in

MOST_WORDS = 40
_REASON = re.compile(r" (?:because|cos|cause|since) (?!.*\b(?:points?|if|does)\b).+")


@functools.lru_cache(maxsize=512)
def read_rule(rule: str, names: tuple[tuple[str, str], ...] = ()) -> tuple[ScoringClause, ...]:
    """`names` pairs the plain words that call a player with their name."""
    words = _REASON.sub("", unpadded(rule)).split()
    if len(words) > MOST_WORDS:
        return ()
    of_points, known = "point" in words or "points" in words, dict(names)

    @functools.cache
    def from_word(start: int) -> tuple[ScoringClause, ...]:
        """The longest clause that leaves the rest readable too."""
        for end in range(len(words), start + 1, -1):
            first = _clause(" ".join(words[start:end]), known, of_points)
            if first and end == len(words):
                return first
            if first and (rest := from_word(end + (words[end] in ("and", "but")))):
                return first + rest
        return ()

    return from_word(0)


def _clause(text: str, names: Names, of_points: bool) -> tuple[ScoringClause, ...]:
    return tuple(winning_score_in(text) or grants_in(text, names) or scorings_in(text, names, of_points))
