"""A free transcript that leans towards the way players talk, wherever the recording leaves a doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.parameters import Guiding
from roadtrip_voice.hearing.recognise.moonshine.model import END, START, Decoding
from roadtrip_voice.hearing.recognise.moonshine.tokens import Tokens
from roadtrip_voice.ports import Phrasing


@dataclass(frozen=True, slots=True)
class _Path:
    tokens: tuple[int, ...]
    score: float = 0.0
    before: str = ""  # the last whole word
    word: str = ""  # in progress
    row: int = 0  # of the decoder's last step


class Guide:
    def __init__(self, tokens: Tokens, phrasing: Phrasing, limits: Guiding) -> None:
        self._tokens, self._phrasing, self._limits = tokens, phrasing, limits

    def transcribe(self, decoding: Decoding, steps: int, lead: Sequence[int]) -> str | None:
        """What follows the tokens of `lead`. None if it comes to no end."""
        decoding.rewind()
        *known, last = START, *lead
        for token in known:
            decoding.step([0], [token])
        beam, best = [_Path((last,))], _Path((), -np.inf)
        for _ in range(steps - len(lead)):
            scores = decoding.step([path.row for path in beam], [path.tokens[-1] for path in beam])
            children = [each for row, path in enumerate(beam) for each in self._after(path, row, scores[row])]
            children = sorted(children, key=lambda path: -path.score)[: self._limits.beam]
            best = max([best, *(path for path in children if path.tokens[-1] == END)], key=lambda p: p.score)
            floor = max(best.score - self._limits.catch_up, children[0].score - self._limits.width)
            if not (beam := [path for path in children if path.tokens[-1] != END and path.score > floor]):
                break
        return self._tokens.text(best.tokens[1:]) if best.tokens else None

    def _after(self, path: _Path, row: int, scores: NDArray[np.float32]) -> Iterator[_Path]:
        limits, oddness = self._limits, self._phrasing.oddness
        likely = np.flatnonzero(scores > scores.max() - limits.width)
        for token in likely[np.argsort(-scores[likely])][: limits.choices].tolist():
            before, word, odd = path.before, path.word, 0.0
            if word and (token == END or self._tokens.boundaries[token]):
                before, word, odd = word, "", oddness(before, word, whole=True)
            word += "".join(c for c in self._tokens.text([token]).lower() if c.isalnum() or c == "'")
            if word or token == END:
                odd = max(odd, oddness(before, word, whole=token == END))
            gain = float(scores[token]) + limits.token_credit * bool(word) - limits.weight * odd
            yield _Path((*path.tokens, token), path.score + gain, before, word, row)
