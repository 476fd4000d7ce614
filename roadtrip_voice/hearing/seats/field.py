"""Sound measured against the cabin's steady noise, which then has a power of 1 and no direction."""

import functools
from dataclasses import dataclass

import numpy as np

from roadtrip_voice.hearing.seats.spectra import (
    SIZE,
    Matrices,
    Spectra,
    Weights,
    analyse,
    covariance,
    identity,
    normalised,
    power,
    smoothed,
    trace,
)
from roadtrip_voice.ports import Channels

ENOUGH_MICROPHONES = 4  # what grows with their number grows little beyond this
_QUIET_SHARE = 0.3  # of the frames, at each frequency, surely hold only noise
_AS_QUIET = 1.6  # times the power of the loudest of those, which takes in most frames of noise alone
_QUIET_POWER = 0.88  # of the noise's mean, which is what all those frames have
_OWN_NOISE = 1e-3  # of the noise, at least, is each microphone's own
_FAINTEST = 1e-9  # a power that 16-bit samples can just hold
_SPEECH_POWER = 2.0  # over the noise, at which a bin is as likely speech as not
_STRONG_POWER = 5.0
_NOISE_AROUND = 1.05
_MOST_SURPRISE = 3.0  # in nats, so that no few bins decide anything
_USUAL_SURPRISE = 0.02  # of a bin, for each microphone
_SPEECH_SLOPE = 0.6  # for each microphone: with more of them, the noise's power varies less
_BLUR = 0.02  # of a talker's direction, for their echoes and movements


def noise_in(sound: Channels) -> Matrices:
    """The covariance of each frequency's quietest moments, so nobody need stop talking."""
    spectra = analyse(sound, hop=SIZE)
    around = np.pad(power(spectra), ((2, 2), (0, 0)), "edge")
    smooth = np.lib.stride_tricks.sliding_window_view(around, 5, axis=0).sum(axis=-1)
    rank = int(_QUIET_SHARE * smooth.shape[1])
    quiet = (smooth <= _AS_QUIET * np.partition(smooth, rank)[:, rank, None]).astype(np.float32)
    noise: Matrices = covariance(spectra, quiet / (_QUIET_POWER * quiet.sum(axis=1, keepdims=True)))
    return noise


@dataclass(frozen=True)
class Whitening:
    forward: Matrices
    back: Matrices

    @staticmethod
    def of(noise: Matrices) -> "Whitening":
        least = _OWN_NOISE * trace(noise) / noise.shape[-1] + _FAINTEST
        back = np.linalg.cholesky(noise + least[:, None, None] * identity(noise))
        return Whitening(np.linalg.inv(back), back)


class Field:
    """Some frames of sound. Each bin, which is one frequency of one frame, has a power and a direction."""

    def __init__(self, spectra: Spectra, whitening: Whitening, band: slice = slice(None)) -> None:
        self.whitening, self.microphones = whitening, spectra.shape[-1]
        self.spectra: Spectra = spectra[band] @ whitening.forward[band].swapaxes(1, 2)
        self.power: Weights = power(self.spectra) + np.float32(1e-6)
        odds = (self.power - _SPEECH_POWER) * (_SPEECH_SLOPE * self.microphones)
        self.speech: Weights = 0.5 + 0.5 * np.tanh(odds / 2)  # the chance that a bin is more than noise

    @functools.cached_property
    def strong(self) -> Weights:
        """From 0 to 1: how far a bin's direction is a talker's, and not the noise's."""
        return np.clip((self.power - _SPEECH_POWER) / (_STRONG_POWER - _SPEECH_POWER), 0, 1)

    @property
    def beyond_noise(self) -> Weights:
        """The share of the power round each bin that is not noise. It finds speech too faint for `speech`."""
        around = smoothed(smoothed(smoothed(self.power).T)).T
        share: Weights = np.maximum(1 - _NOISE_AROUND / around, 0)
        return share

    def surprise(self, likelihoods: Weights) -> Weights:
        """How badly one source explains each bin. It is 0 where that source has never been heard."""
        surprise: Weights = self.strong * np.clip(-np.log(likelihoods), 0, _MOST_SURPRISE)
        return surprise

    @property
    def usual_surprise(self) -> Weights:
        """For each frame: a talker is never quite where their own last words came from."""
        usual: Weights = self.strong.sum(axis=0) * _USUAL_SURPRISE * min(self.microphones, ENOUGH_MICROPHONES)
        return usual

    @functools.cached_property
    def _directions(self) -> Weights:
        """Each bin's outer product as real numbers, so that both methods below are one multiplication."""
        unit = self.spectra / np.sqrt(self.power * self.microphones)[..., None]
        products: Spectra = unit[..., :, None] * unit[..., None, :].conj()
        return products.reshape(*unit.shape[:2], -1).view(np.float32)

    def sources(self, shares: Weights) -> Matrices:
        """Sums the directions that belong to each source. `shares` is by frequency, source and frame."""
        summed: Weights = shares @ self._directions
        return summed.view(np.complex64).reshape(*shares.shape[:2], self.microphones, self.microphones)

    def likelihoods(self, sources: "Sources") -> Weights:
        """Of each bin's direction, over the noise's: by frequency, source and frame."""
        distances = np.maximum(sources.inverses @ self._directions.swapaxes(1, 2), np.float32(0.01))
        found: Weights = np.exp(-self.microphones * np.log(distances) - sources.log_volumes[..., None])
        return found


class Sources:
    """Complex angular Gaussians: for each frequency and source, the directions that its sound comes from."""

    def __init__(self, directions: Matrices) -> None:
        """Takes sums from `Field.sources`. Where little was heard of a source, it may be anywhere."""
        self.shapes = normalised(directions + identity(directions) / (2 * directions.shape[-1]), _BLUR)
        self.inverses = np.linalg.inv(self.shapes).reshape(*directions.shape[:2], -1).view(np.float32)
        self.log_volumes = np.linalg.slogdet(self.shapes).logabsdet
