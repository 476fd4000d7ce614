"""Matching a title or an artist as it was heard against the names that tracks really have."""

import functools
import re
from collections.abc import Sequence

from roadtrip_voice.text.words import number, plain

_CLOSE_ENOUGH = 78.0
_PART_OF_A_NAME = 80.0  # "bohemian" for "Bohemian Rhapsody"; any close whole name beats it
_BY_SOUND = 0.86  # what a match of sounds is worth beside a match of letters
_SHORTEST_PART = 5
_ASIDE = re.compile(r"[(\[][^)\]]*[)\]]|\s(feat|ft)\.\s.*|\s-\s.*(remaster|version|live|edit|mix).*", re.I)
_REQUEST = re.compile(
    r"^(me |us )?(the song |the track |(something|anything|a song|songs|music) (by|from) |some )?"
)


@functools.lru_cache(maxsize=1024)
def key(name: str) -> str:
    """A name as someone would ask for it: no "(Remastered)", no leading "the", numbers in words."""
    words = (plain(_ASIDE.sub(" ", name).replace("&", " and ")) or plain(name)).replace("'", "")
    spelled = re.sub(r"\b[0-9]{1,3}\b", lambda digits: plain(number(int(digits[0]))), words)
    return spelled.removeprefix("the ")


def closest(words: str, names: Sequence[tuple[str, str]]) -> list[int]:
    """The positions of the (title, artist) keys that are close to the words: all that tie for the best."""
    said = key(words).removesuffix(" please")
    scores: dict[int, float] = {}
    for request in {said, key(_REQUEST.sub("", said))} - {""}:
        for position, score in _scores(request, names):
            scores[position] = max(score, scores.get(position, 0))
    best = max(scores.values(), default=0)
    return [position for position, score in scores.items() if score == best]


def _scores(request: str, names: Sequence[tuple[str, str]]) -> list[tuple[int, float]]:
    columns = [[title for title, _ in names], [artist for _, artist in names]]
    scores = [pair for column in columns for pair in _column_scores(request, column)]
    title, by, artist = request.rpartition(" by ")
    if by:
        by_artist = dict(_column_scores(key(artist), columns[1]))
        titled = _column_scores(title, columns[0])
        scores += [(n, (score + by_artist[n]) / 2 + 1) for n, score in titled if n in by_artist]
    return scores


def _column_scores(request: str, names: list[str]) -> list[tuple[int, float]]:
    from jellyfish import metaphone
    from rapidfuzz import fuzz, process

    scores = []
    if len(request) >= _SHORTEST_PART:
        scores = [(n, _PART_OF_A_NAME) for n, name in enumerate(names) if f" {request} " in f" {name} "]
    sound = metaphone(request.replace(" ", ""))
    for name, score, n in process.extract(request, names, scorer=fuzz.ratio, score_cutoff=60, limit=None):
        if len(sound) > 2:
            score = max(score, _BY_SOUND * fuzz.ratio(sound, metaphone(name.replace(" ", ""))))
        if score >= _CLOSE_ENOUGH:
            scores.append((n, score))
    return sorted(scores, key=lambda pair: pair[1])
