"""Short-time spectra of several microphones, and the small matrices that are made of them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.ports import RATE, Audio, Channels

Spectra: TypeAlias = NDArray[Any]  # complex; by frequency, frame and microphone
Matrices: TypeAlias = NDArray[Any]  # complex; by frequency, and last of all by microphone twice
Weights: TypeAlias = NDArray[Any]  # real; by frequency, and last of all by frame

SIZE, HOP = 512, 256
BINS = SIZE // 2 + 1
HOP_S = HOP / RATE
VOICE_BAND = slice(200 * SIZE // RATE, 5000 * SIZE // RATE)
_WINDOW = np.sqrt(np.hanning(SIZE + 1)[:-1]).astype(np.float32)


def analyse(sound: Channels, hop: int = HOP) -> Spectra:
    """Frame `n` begins at sample `n * hop`. There must be at least `SIZE` samples."""
    frames = np.lib.stride_tricks.sliding_window_view(sound.T, SIZE, axis=1)[:, ::hop]
    return np.ascontiguousarray(np.fft.rfft(frames * _WINDOW, norm="ortho").T)


def padded(sound: Channels) -> Channels:
    """So that every sample is in two frames."""
    return np.pad(sound, ((HOP, SIZE), (0, 0)))


def through(beam: Matrices, spectra: Spectra, samples: int) -> Audio:
    """What a beam, which has a weight for each frequency and microphone, hears of a `padded` sound."""
    pieces = np.fft.irfft((spectra @ beam[..., None])[..., 0].T, norm="ortho") * _WINDOW
    joined: Audio = (pieces[1:, :HOP] + pieces[:-1, HOP:]).ravel()[:samples].astype(np.float32)
    return joined


def power(spectra: Spectra) -> Weights:
    """The mean over the microphones."""
    parts = spectra.view(np.float32)
    mean: Weights = np.einsum("...i,...i->...", parts, parts) / spectra.shape[-1]
    return mean


def covariance(spectra: Spectra, weights: Weights) -> Matrices:
    """A weighted sum over the frames."""
    summed: Matrices = (spectra * weights[..., None]).swapaxes(1, 2) @ spectra.conj()
    return summed


def smoothed(values: Weights) -> Weights:
    """Each row with its neighbours, which count half as much."""
    sums = values[1:] + values[:-1]
    around = np.concatenate([2 * values[:1], sums, 2 * values[-1:]])
    mean: Weights = (around[1:] + around[:-1]) * np.float32(0.25)
    return mean


def adjoint(matrices: Matrices) -> Matrices:
    return matrices.conj().swapaxes(-1, -2)


def trace(matrices: Matrices) -> Weights:
    summed: Weights = np.einsum("...ii->...", matrices).real
    return summed


def identity(matrices: Matrices) -> Matrices:
    return np.eye(matrices.shape[-1], dtype=np.float32)


def normalised(matrices: Matrices, loading: float = 0.0) -> Matrices:
    """Scaled to a mean diagonal of 1, and then blurred by adding `loading` to that diagonal."""
    scale = matrices.shape[-1] / (trace(matrices) + np.float32(1e-20))
    scaled: Matrices = matrices * scale[..., None, None] + loading * identity(matrices)
    return scaled
