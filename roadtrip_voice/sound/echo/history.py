"""The recent past of a stream of samples, addressed by position in the stream."""

import math

import numpy as np

from roadtrip_voice.ports import Audio

_TAPS = np.arange(-15, 17)


class History:
    """Positions that are too old, or have not arrived yet, read as silence."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._samples = np.zeros(2 * size, np.float32)
        self._start = 0
        self.end = 0

    def append(self, audio: Audio) -> None:
        for at in range(0, len(audio), self._size):
            part = audio[at : at + self._size]
            if self.end - self._start + len(part) > len(self._samples):
                self._samples[: self._size] = self.latest(self._size)
                self._start = self.end - self._size
            self._samples[self.end - self._start :][: len(part)] = part
            self.end += len(part)

    def read(self, position: int, count: int) -> Audio:
        audio = np.zeros(count, np.float32)
        first, last = max(position, self._start), min(position + count, self.end)
        if first < last:
            audio[first - position : last - position] = self._samples[
                first - self._start : last - self._start
            ]
        return audio

    def latest(self, count: int) -> Audio:
        return self.read(self.end - count, count)

    def read_between(self, position: float, count: int) -> Audio:
        """Reads from a position that falls between two samples."""
        whole = math.floor(position)
        offsets = _TAPS - (position - whole)
        kernel = np.sinc(offsets) * np.cos(offsets * (np.pi / len(_TAPS))) ** 2
        around = self.read(whole + int(_TAPS[0]), count + len(_TAPS) - 1)
        return np.correlate(around, kernel.astype(np.float32))
