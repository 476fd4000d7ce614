"""Fourier transforms that stay in single precision.

numpy's unscaled forward transform works in double precision whatever it is given, and takes twice as long.
"""

import numpy as np

from roadtrip_voice.ports import Audio


def spectrum(audio: Audio, size: int | None = None) -> np.ndarray:
    return np.fft.rfft(audio, size, norm="ortho")


def samples(spectrum: np.ndarray) -> Audio:
    return np.fft.irfft(spectrum, norm="ortho").astype(np.float32, copy=False)


def power(spectrum: np.ndarray) -> Audio:
    squared: Audio = np.square(np.abs(spectrum))
    return squared


def quick_size(least: int) -> int:
    """A size with small factors only, which wastes less than the next power of two."""
    return min(odd << ((least - 1) // odd).bit_length() for odd in (1, 3, 5, 9, 15))
