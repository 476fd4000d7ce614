"""Learns the path from the speakers to the microphone: a partitioned-block frequency-domain Kalman filter.

Whatever the filter cannot explain counts as noise and slows its learning in that band, so people talking
over the music need no detector of their own. The method is Enzner and Vary's, as partitioned by Kuech,
Mabande and Enzner. It takes a batch of blocks at a time, since most of its cost is in calling numpy at all.

Each microphone of an array has its own path. They hear much the same, so they share the first one's doubts.
"""

import functools
from typing import NamedTuple

import numpy as np

from roadtrip_voice.ports import Audio
from roadtrip_voice.sound.echo.fourier import power, quick_size, samples, spectrum

BLOCK = 256
PARTITIONS = 8
SPAN = BLOCK * PARTITIONS
LONGEST_BATCH = 8

_BINS = BLOCK + 1
_RADIANS = np.linspace(0, np.pi, _BINS, dtype=np.float32)
_FLOOR = 2e-13
_TILT = np.float32(0.95)
_RING_DOWN = 0.25  # the power expected in a partition, against the one before it
_WANDER = 6e-5  # the share of the path's power that may change in a block
_NOISE_MEMORY = 0.8
_PROOF_MEMORY = 0.96
_CHANCE_COHERENCE = 0.75
_TREND_MEMORY = 0.97
_TREND_WEIGHT = 50.0
_MOMENTUM = 0.1  # the share of the trend that is expected to go on
_DISTORTION = 0.02  # of the echo's power, spread over all bands, which no path explains
_MOST_GAIN = 2.2  # of a batch's corrections together, which overshoot when its blocks are alike
_CONFIDENCE = 0.6  # how far a correction lessens the doubt
_NEIGHBOURS = np.array([0.3, 0.4, 0.3], np.float32)
_UNSURE = 0.5  # the share of the residue put down to the path, at which every block is learnt from alone
_UNSURE_MEMORY = 0.85
_FIRST_BLOCKS = 192  # are learnt from singly, so that an echo that has only just begun can prove itself


class Mismatch(NamedTuple):
    """How the real echo differed from the predicted one, and the variance of each figure."""

    early: float  # samples
    early_variance: float
    louder: float  # 0.1 is a tenth
    louder_variance: float


class Room:
    def __init__(self, echo_gain: float, microphones: int) -> None:
        """`echo_gain` is a generous guess at the echo's power over the reference's."""
        self.microphones, shape = microphones, (PARTITIONS, _BINS)
        self._path = np.zeros((microphones, *shape), np.complex64)
        self._trend = np.zeros_like(self._path)
        self._ring_down = (_RING_DOWN ** np.arange(PARTITIONS)).astype(np.float32)[:, None]
        self._expected = echo_gain * self._ring_down
        self._cross, self._powers = np.zeros(_BINS, np.complex64), np.zeros((2, _BINS), np.float32)
        self._doubt = np.ones(shape, np.float32) * self._expected
        self._doubt_limits = 1e-6 * self._expected, 4 * self._expected[0]
        self._noise = np.zeros((1, _BINS), np.float32)
        # Row 0 is the signal itself. Row 1 is tilted up, because in a car the bass would drown the learning.
        self._spectra = np.zeros(
            (2, PARTITIONS + LONGEST_BATCH, _BINS), np.complex64
        )  # of the reference, oldest first
        self._reference = np.zeros(BLOCK + 1, np.float32)
        self._last = np.zeros((2, microphones, 1), np.float32)
        self._unsure, self._blocks_learnt = 1.0, 0

    @property
    def batch_size(self) -> int:
        """How many blocks to learn from at once: the less there is to learn, the more."""
        if self._blocks_learnt < _FIRST_BLOCKS:
            return 1
        return max(1, min(int((_UNSURE / (self._unsure + 1e-6)) ** 2), LONGEST_BATCH))

    def echo_of(self, reference: Audio) -> Audio:
        """At the first microphone. All but the first `SPAN` samples, which depend on what came before."""
        size = quick_size(len(reference))
        response = np.fft.irfft(self._path[0])[:, :BLOCK].ravel()
        echo = samples(spectrum(reference, size) * spectrum(response * size**0.5, size))
        return echo[SPAN : len(reference)]

    def amplify(self, factor: float) -> None:
        self._path *= factor

    def doubt(self, share: float) -> None:
        """Allows that this share of the path's power may be wrong, so that it is learnt again quickly."""
        np.maximum(self._doubt, share * self._expected, out=self._doubt)

    def predict(self, reference: Audio) -> Audio:
        """The echo during the next few blocks: by block, microphone and sample."""
        blocks = len(reference) // BLOCK
        self._reference = np.concatenate([self._reference[-BLOCK - 1 :], reference])
        halves = np.array([self._reference[1:], tilted(self._reference)]).reshape(2, -1, BLOCK)
        windows = np.concatenate([halves[:, :-1], halves[:, 1:]], axis=2)
        self._spectra = np.concatenate([self._spectra[:, blocks:], spectrum(windows)], axis=1)
        return samples((self._spectra[0][_lags(blocks)][:, None] * self._path).sum(axis=2))[..., BLOCK:]

    def learn(self, echo: Audio, residue: Audio) -> Mismatch:
        """Corrects the path by what was left after subtracting the latest predictions."""
        blocks = len(echo)
        self._blocks_learnt += blocks
        spectra = self._tilted_spectra(echo, residue)
        predicted, error = spectra[:, 0]
        predicted_power, error_power = power(spectra[:, 0])
        explained = self._doubt * power(self._spectra[1])[_lags(blocks)]
        weight = self._weigh(explained.sum(axis=1), predicted_power, error_power)
        surprises = spectra[1] * weight

        gradient = (self._spectra[1].conj()[_lags(blocks)] * surprises[:, :, None]).sum(axis=1)
        taps = samples(self._doubt * gradient)
        taps[..., BLOCK:] = 0
        step = spectrum(taps)
        # Steps that keep pointing one way mean that the path is moving, as when someone leans forward.
        self._trend += (1 - _TREND_MEMORY**blocks) * (step * (1 / blocks) - self._trend)
        self._path += step + _MOMENTUM * blocks * self._trend
        self._doubt *= np.exp(-_CONFIDENCE * np.einsum("bpf,bf->pf", explained, weight))
        wander = _WANDER * power(self._path) + _TREND_WEIGHT * power(self._trend)
        self._doubt += blocks / len(wander) * wander.sum(axis=0)
        np.maximum(self._doubt, self._proven_error(error, error_power) * self._ring_down, out=self._doubt)
        self._doubt.clip(*self._doubt_limits, out=self._doubt)

        agreement = (surprises[0] * predicted.conj()).sum(axis=0)
        sureness = (predicted_power * weight).sum(axis=0)
        sure_of_time, sure_of_gain = float(sureness @ _RADIANS**2) + 1e-9, float(sureness.sum()) + 1e-9
        early, louder = float(agreement.imag @ _RADIANS), float(agreement.real.sum())
        return Mismatch(early / sure_of_time, 1 / sure_of_time, louder / sure_of_gain, 1 / sure_of_gain)

    def _tilted_spectra(self, echo: Audio, residue: Audio) -> np.ndarray:
        """Of each of the two: by microphone, block and band."""
        blocks, microphones, _ = echo.shape
        joined = np.array([echo, residue]).swapaxes(1, 2).reshape(2, microphones, -1)
        signals = np.concatenate([self._last, joined], axis=2)
        self._last = signals[..., -1:]
        padded = np.zeros((2, microphones, blocks, 2 * BLOCK), np.float32)
        padded[..., BLOCK:] = tilted(signals).reshape(2, microphones, blocks, BLOCK)
        return spectrum(padded)

    def _weigh(self, explained: Audio, predicted: Audio, error: Audio) -> Audio:
        """One over the residue's variance in each block and band. All three arguments are powers."""
        blocks = len(error)
        noise = _smoothing(_NOISE_MEMORY, blocks) @ np.concatenate([self._noise, error])
        self._noise = noise[-1:]
        noise = np.correlate(noise.ravel(), _NEIGHBOURS, "same").reshape(noise.shape)
        noise += _DISTORTION / _BINS * predicted.sum(axis=1, keepdims=True) + _FLOOR
        weight: Audio = 1 / (explained + 2 * noise)
        gain = explained * weight
        unsure = float(np.vdot(gain, error)) / (float(error.sum()) + _FLOOR)
        self._unsure += (1 - _UNSURE_MEMORY**blocks) * (unsure - self._unsure)
        weight /= np.maximum(1, gain.sum(axis=0) / _MOST_GAIN)
        return weight

    def _proven_error(self, error: np.ndarray, error_power: Audio) -> Audio:
        """How wrong the path must be in each band, where the residue keeps in step with the reference.

        A held note makes the filter sure of a whole band, though it has shown it only one pitch. The next
        note would then be taken for noise.
        """
        reference = self._spectra[1, -len(error) :]
        rate = 1 - _PROOF_MEMORY ** len(error)
        latest = np.array([power(reference), error_power]).sum(axis=1)
        self._cross += rate * ((error * reference.conj()).sum(axis=0) * (1 / len(error)) - self._cross)
        self._powers += rate * (latest / len(error) - self._powers)
        played, left = self._powers + _FLOOR
        beyond_chance: Audio = (power(self._cross) / played - _CHANCE_COHERENCE * left) / played
        return beyond_chance


def tilted(audio: Audio) -> Audio:
    """With the bass turned down, and one sample shorter."""
    return audio[..., 1:] - _TILT * audio[..., :-1]


def energy(audio: Audio) -> float:
    """Of what matters to a listener, and not of the road's rumble."""
    bright = tilted(audio)
    return float(bright.dot(bright))


@functools.cache
def _lags(blocks: int) -> np.ndarray:
    """Which of the reference's spectra each block of a batch meets in each partition."""
    return np.arange(-blocks, 0)[:, None] - np.arange(PARTITIONS)


@functools.cache
def _smoothing(memory: float, blocks: int) -> Audio:
    """Takes a running mean and a batch of new values to the running mean after each of them."""
    ages = np.arange(1, blocks + 1)[:, None] - np.arange(blocks + 1)
    weights = np.tril(memory**ages, 1)
    weights[:, 1:] *= 1 - memory
    return weights.astype(np.float32)
