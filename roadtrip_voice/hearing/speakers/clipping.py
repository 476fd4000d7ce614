"""A shout that overloads the microphone loses its peaks. This draws them back in."""

import numpy as np

from roadtrip_voice.ports import Audio

_SIZE, _HOP = 512, 256
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1]).astype(np.float32)
_LEAST_SHARE = 0.045  # of samples near the ceiling; unclipped speech has about 0.02 there
_SHRINKAGE = np.geomspace(0.5, 0.01, 20, dtype=np.float32)


def _ceiling(audio: Audio) -> float:
    """A little under the flat tops, which resampling leaves rippled."""
    return 0.85 * float(np.quantile(np.abs(audio), 0.99))


def is_clipped(audio: Audio) -> bool:
    return bool(np.mean(np.abs(audio) > _ceiling(audio)) > _LEAST_SHARE)


def clip(audio: Audio, overload: float) -> Audio:
    """As if its peak were `overload` times what the microphone can take."""
    clipped: Audio = np.clip(audio * (overload / (float(np.abs(audio).max()) + 1e-9)), -1, 1)
    return clipped


def declip(audio: Audio) -> Audio:
    """Keeps only the strongest frequencies, puts back the samples that were whole, and repeats with more."""
    ceiling, mended = _ceiling(audio), audio
    high, low = audio > ceiling, audio < -ceiling
    for shrinkage in _SHRINKAGE:
        frames = np.lib.stride_tricks.sliding_window_view(np.pad(mended, _SIZE), _SIZE)[::_HOP]
        spectra = np.fft.rfft(frames * _WINDOW)
        sizes = np.abs(spectra) + 1e-9
        spectra *= np.maximum(0, 1 - (shrinkage * sizes.max(axis=1, keepdims=True) / sizes) ** 2)
        pieces = np.fft.irfft(spectra) * _WINDOW
        joined = np.zeros((len(pieces) + 1, _HOP), np.float32)
        joined[:-1] += pieces[:, :_HOP]
        joined[1:] += pieces[:, _HOP:]
        guess = joined.ravel()[_SIZE : _SIZE + len(audio)]
        mended = np.where(high, np.maximum(guess, audio), np.where(low, np.minimum(guess, audio), audio))
    return mended
