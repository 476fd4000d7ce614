"""The last half minute or so of the microphone. It lives in memory only, and overwrites itself."""

from collections.abc import Iterator

import numpy as np

from roadtrip_voice.ports import RATE, Audio

LENGTH_S = 40


class Tape:
    def __init__(self, *microphones: int) -> None:
        """Given a count of microphones, it keeps a column for each."""
        self._samples = np.zeros((LENGTH_S * RATE, *microphones), np.float32)
        self._written = 0

    @property
    def end_s(self) -> float:
        return self._written / RATE

    def write(self, audio: Audio) -> None:
        at = self._written % len(self._samples)
        fits = min(len(audio), len(self._samples) - at)
        self._samples[at : at + fits], self._samples[: len(audio) - fits] = audio[:fits], audio[fits:]
        self._written += len(audio)

    def skip(self, samples: int) -> None:
        """Leaves silence where audio was lost."""
        self._written += max(0, samples - len(self._samples))
        self.write(np.zeros_like(self._samples[:samples]))

    def read(self, start_s: float, end_s: float) -> Audio:
        """As much of that span as the tape holds."""
        start = max(0, self._written - len(self._samples), round(start_s * RATE))
        end = min(self._written, round(end_s * RATE))
        at, size = start % len(self._samples), max(0, end - start)
        first = self._samples[at : at + size]
        return np.concatenate([first, self._samples[: size - len(first)]])


def pieces(audio: Audio, longest_s: float) -> Iterator[Audio]:
    """Cuts a long recording at its quietest moments."""
    longest, window = int(longest_s * RATE), RATE // 8
    while len(audio) > longest:
        latest = min(longest, len(audio) - RATE)
        energy = np.cumsum(np.square(np.diff(audio[longest // 2 : latest])), dtype=np.float64)
        cut = longest // 2 + int(np.argmin(energy[window:] - energy[:-window])) + window // 2
        yield audio[:cut]
        audio = audio[cut:]
    yield audio
