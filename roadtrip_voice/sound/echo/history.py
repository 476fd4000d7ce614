"""The recent past of a stream of samples, addressed by position in the stream."""

import numpy as np

from roadtrip_voice.ports import Audio

REACH = 16  # samples on either side that go into one read from between them

_STEPS = 256
_OFFSETS = np.arange(1 - REACH, REACH + 1) - np.arange(_STEPS)[:, None] / _STEPS
_KERNELS = (np.sinc(_OFFSETS) * np.cos(_OFFSETS * np.pi / (2 * REACH)) ** 2).astype(np.float32)


class History:
    """Positions that are too old, or have not arrived yet, read as silence."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._samples = np.zeros(2 * size, np.float32)
        self._start = 0
        self.end = 0

    def append(self, audio: Audio) -> None:
        at = self.end - self._start
        if at + len(audio) <= len(self._samples):
            self._samples[at : at + len(audio)] = audio
        else:
            self._samples[: self._size] = np.concatenate([self._samples[:at], audio])[-self._size :]
            self._start = self.end + len(audio) - self._size
        self.end += len(audio)

    def read(self, position: int, count: int) -> Audio:
        if self._start <= position <= self.end - count:
            return self._samples[position - self._start : position - self._start + count].copy()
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
        whole, step = divmod(round(position * _STEPS), _STEPS)
        return np.correlate(self.read(whole + 1 - REACH, count + 2 * REACH - 1), _KERNELS[step])
