"""Tells a person from a scrap of echo that the canceller left, by what it took out at the same moment."""

from collections import deque

import numpy as np

from roadtrip_voice.ports import RATE, Channels
from roadtrip_voice.raw_channels import first
from roadtrip_voice.sound.echo.room import energy

_MOST_LEFT = 10 ** (-12 / 10)  # of what was removed; distortion and a moving cabin stay below this
_BLOCKS_KEPT = 2000
_BLOCKS_A_SYLLABLE = 5


class Residue:
    def __init__(self) -> None:
        self._blocks: deque[tuple[float, float, float]] = deque(maxlen=_BLOCKS_KEPT)

    def add(self, clean: Channels, removed: float, clock: int) -> None:
        """`clock` is the count of samples up to the end of `clean`."""
        if len(clean):
            self._blocks.append((clock / RATE, energy(first(clean)), removed))

    def explains(self, start_s: float, end_s: float) -> bool:
        """Whether the loudest syllable of this span was faint beside the echo that was cancelled under it."""
        span = np.array([block for block in self._blocks.copy() if start_s < block[0] <= end_s])
        if not len(span):
            return False
        left, removed = (np.convolve(span[:, column], np.ones(_BLOCKS_A_SYLLABLE)) for column in (1, 2))
        loudest = np.argmax(left)
        return bool(left[loudest] < _MOST_LEFT * removed[loudest])
