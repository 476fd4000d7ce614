"""Learns the path from the speakers to the microphone: a partitioned-block frequency-domain Kalman filter.

Whatever the filter cannot explain counts as noise and slows its learning in that band, so people talking
over the music need no detector of their own. The method is Enzner and Vary's, as partitioned by Kuech,
Mabande and Enzner.
"""

from typing import NamedTuple

import numpy as np

from roadtrip_voice.ports import Audio

BLOCK = 256
PARTITIONS = 8
SPAN = BLOCK * PARTITIONS

_BINS = BLOCK + 1
_RADIANS = np.linspace(0, np.pi, _BINS, dtype=np.float32)
_TILT = 0.95
_RING_DOWN = 0.25  # the power expected in a partition, against the one before it
_WANDER = 2e-4  # the share of the path's power that may change in a block
_NOISE_MEMORY = 0.8
_PROOF_MEMORY = 0.96
_CHANCE_COHERENCE = 0.7
_TREND_MEMORY = 0.97
_TREND_WEIGHT = 16.0


class Mismatch(NamedTuple):
    """How the real echo differed from the predicted one, and the variance of each figure."""

    early: float  # samples
    early_variance: float
    louder: float  # 0.1 is a tenth
    louder_variance: float


class Room:
    def __init__(self, echo_gain: float) -> None:
        """`echo_gain` is a generous guess at the echo's power over the reference's."""
        shape = (PARTITIONS, _BINS)
        self._path = np.zeros(shape, np.complex64)
        self._trend = np.zeros(shape, np.complex64)
        self._ring_down = (_RING_DOWN ** np.arange(PARTITIONS)).astype(np.float32)[:, None]
        self._expected = echo_gain * self._ring_down
        self._cross, self._powers = np.zeros(_BINS, np.complex64), np.zeros((2, _BINS), np.float32)
        self._doubt = np.ones(shape, np.float32) * self._expected
        self._noise = np.zeros(_BINS, np.float32)
        # Row 0 is the signal itself. Row 1 is tilted up, because in a car the bass would drown the learning.
        self._references = np.zeros((2, *shape), np.complex64)
        self._window = np.zeros(2 * BLOCK + 1, np.float32)
        self._last = np.zeros((2, 1), np.float32)

    def response(self) -> Audio:
        response: Audio = _samples(self._path)[:, :BLOCK].ravel()
        return response

    def amplify(self, factor: float) -> None:
        self._path *= factor

    def doubt(self, share: float) -> None:
        """Allows that this share of the path's power may be wrong, so that it is learnt again quickly."""
        np.maximum(self._doubt, share * self._expected, out=self._doubt)

    def predict(self, reference: Audio) -> Audio:
        """The echo during the next block."""
        self._window = np.concatenate([self._window[BLOCK:], reference])
        self._references[:, 1:] = self._references[:, :-1]
        self._references[:, 0] = np.fft.rfft([self._window[1:], tilted(self._window)])
        echo: Audio = _samples((self._references[0] * self._path).sum(axis=0))[BLOCK:]
        return echo

    def learn(self, echo: Audio, residue: Audio) -> Mismatch:
        """Corrects the path by what was left after subtracting the last prediction."""
        signals = np.concatenate([self._last, [echo, residue]], axis=1)
        self._last = signals[:, -1:]
        padded = np.zeros((2, 2 * BLOCK), np.float32)
        padded[:, BLOCK:] = tilted(signals)
        predicted, error = np.fft.rfft(padded)
        references = self._references[1]
        self._noise += (1 - _NOISE_MEMORY) * (_power(error) - self._noise)
        explained = self._doubt * _power(references)
        variance = explained.sum(axis=0) + 2 * self._noise + 1e-10

        taps = np.fft.irfft(self._doubt * references.conj() * (error / variance))
        taps[:, BLOCK:] = 0
        step = np.fft.rfft(taps)
        self._path += step
        # Steps that keep pointing one way mean that the path has moved, as when someone leans forward.
        self._trend += (1 - _TREND_MEMORY) * (step - self._trend)
        self._doubt *= 1 - 0.5 * explained / variance
        self._doubt += _WANDER * _power(self._path) + _TREND_WEIGHT * _power(self._trend)
        np.maximum(self._doubt, self._proven_error(references[0], error) * self._ring_down, out=self._doubt)
        np.clip(self._doubt, 1e-6 * self._expected, 4 * self._expected[0], out=self._doubt)

        agreement, weight = error * predicted.conj() / variance, _power(predicted) / variance
        sure_of_time, sure_of_gain = float(weight @ _RADIANS**2) + 1e-9, float(weight.sum()) + 1e-9
        early, louder = float(agreement.imag @ _RADIANS), float(agreement.real.sum())
        return Mismatch(early / sure_of_time, 1 / sure_of_time, louder / sure_of_gain, 1 / sure_of_gain)

    def _proven_error(self, reference: np.ndarray, error: np.ndarray) -> Audio:
        """How wrong the path must be in each band, where the residue keeps in step with the reference.

        A held note makes the filter sure of a whole band, though it has shown it only one pitch. The next
        note would then be taken for noise.
        """
        self._cross += (1 - _PROOF_MEMORY) * (error * reference.conj() - self._cross)
        self._powers += (1 - _PROOF_MEMORY) * (_power(np.array([reference, error])) - self._powers)
        played, left = self._powers + 1e-10
        beyond_chance: Audio = (_power(self._cross) / played - _CHANCE_COHERENCE * left) / played
        return beyond_chance


def tilted(audio: Audio) -> Audio:
    """With the bass turned down, and one sample shorter."""
    return audio[..., 1:] - np.float32(_TILT) * audio[..., :-1]


def energy(audio: Audio) -> float:
    """Of what matters to a listener, and not of the road's rumble."""
    bright = tilted(audio)
    return float(bright @ bright)


def _samples(spectrum: np.ndarray) -> Audio:
    return np.fft.irfft(spectrum).astype(np.float32, copy=False)


def _power(spectrum: np.ndarray) -> Audio:
    power: Audio = spectrum.real**2 + spectrum.imag**2
    return power
