"""The last half minute or so of the microphone. It lives in memory only, and overwrites itself."""

from collections.abc import Iterator

import numpy as np

from roadtrip_voice.ports import RATE, Audio

LENGTH_S = 40


class Tape:
    def __init__(self) -> None:
        self._samples = np.zeros(LENGTH_S * RATE, np.float32)
        self._written = 0

    @property
    def end_s(self) -> float:
        return self._written / RATE

    def write(self, audio: Audio) -> None:
        self._samples[np.arange(self._written, self._written + len(audio)) % len(self._samples)] = audio
        self._written += len(audio)

    def skip(self, samples: int) -> None:
        """Leaves silence where audio was lost."""
        self._written += max(0, samples - len(self._samples))
        self.write(np.zeros(min(samples, len(self._samples)), np.float32))

    def read(self, start_s: float, end_s: float) -> Audio:
        """As much of that span as the tape holds."""
        start = max(0, self._written - len(self._samples), round(start_s * RATE))
        end = min(self._written, round(end_s * RATE))
        return self._samples[np.arange(start, end) % len(self._samples)]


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
