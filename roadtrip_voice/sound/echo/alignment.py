"""Where in what we played the microphone now is: found by search, then followed as the two clocks drift."""

from typing import NamedTuple

import numpy as np

from roadtrip_voice.ports import Audio
from roadtrip_voice.sound.echo.fourier import quick_size, samples, spectrum

_DRIFT_DOUBT = 2e-4**2
_DRIFT_WANDER = 1e-6**2
_OFFSET_WANDER = 1e-5
_MOST_DRIFT = 1e-3
_FINE_STEPS = 16


class Peak(NamedTuple):
    offset: float
    clarity: float  # its height in standard deviations of the correlation


def locate(heard: Audio, played: Audio) -> Peak:
    """Where `heard` lies within the longer `played`, by cross-correlation of phases alone."""
    size = quick_size(len(played))
    cross = spectrum(_faded(played, 100), size) * spectrum(_faded(heard, 400), size).conj()
    cross *= 1 / (np.abs(cross) + 1e-16)
    correlation = samples(cross)[: len(played) - len(heard) + 1]
    best = int(np.argmax(np.abs(correlation)))
    near = np.arange(max(0, best - 12), min(len(correlation), best + 13))
    between = best + np.linspace(-0.5, 0.5, _FINE_STEPS + 1)
    heights = np.abs(np.sinc(between[:, None] - near) @ correlation[near])
    return Peak(float(between[np.argmax(heights)]), float(heights.max() / (correlation.std() + 1e-12)))


def _faded(audio: Audio, edge: int) -> Audio:
    faded, ramp = audio.copy(), np.arange(edge, dtype=np.float32) / edge
    faded[:edge] *= ramp
    faded[-edge:] *= ramp[::-1]
    return faded


class Cursor:
    """A position in the reference that moves at the speakers' pace: a Kalman filter of offset and drift."""

    def __init__(self, position: float, drift: float = 0.0) -> None:
        self.position = position
        self.drift = drift
        self._offset_doubt, self._shared_doubt, self._drift_doubt = 0.0, 0.0, _DRIFT_DOUBT

    def advance(self, count: int) -> None:
        self.position += count * (1 + self.drift)
        self._offset_doubt += count * (2 * self._shared_doubt + count * self._drift_doubt) + _OFFSET_WANDER
        self._shared_doubt += count * self._drift_doubt
        self._drift_doubt += _DRIFT_WANDER

    def correct(self, early: float, variance: float) -> None:
        total = self._offset_doubt + variance
        offset_gain, drift_gain = self._offset_doubt / total, self._shared_doubt / total
        self.position += offset_gain * early
        self.drift = min(max(self.drift + drift_gain * early, -_MOST_DRIFT), _MOST_DRIFT)
        self._drift_doubt -= drift_gain * self._shared_doubt
        self._shared_doubt *= 1 - offset_gain
        self._offset_doubt *= 1 - offset_gain
