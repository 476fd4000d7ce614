"""Softens steady noise, such as a road's."""

import math

import numpy as np

from roadtrip_voice.ports import Audio

_SIZE, _HOP = 512, 256
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1]).astype(np.float32)
_QUIET_SHARE = 0.25
_MEMORY = 0.9


def rms(audio: Audio) -> float:
    return float(np.sqrt(np.mean(np.square(audio)) + 1e-14)) if len(audio) else 1e-7


def denoise(audio: Audio, floor: float) -> Audio:
    """A Wiener filter that never turns a band down below `floor`, since deeper cuts damage words.

    Each band's noise is judged from the recording's own quietest moments.
    """
    if len(audio) < 4 * _SIZE:
        return audio
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(audio, _SIZE), _SIZE)[::_HOP]
    spectra = np.fft.rfft(frames * _WINDOW)
    power = spectra.real**2 + spectra.imag**2
    ranked = np.sort(power[2:-2], axis=0)  # the frames at each end hold padding
    quiet = ranked[round(_QUIET_SHARE * (len(ranked) - 1))]
    ratios = power / (quiet / -math.log(1 - _QUIET_SHARE) + 1e-12)
    gains, clean = (1 - _MEMORY) * np.maximum(ratios - 1, 0), np.zeros_like(quiet)
    for gain, remembered in zip(gains, _MEMORY * ratios, strict=True):
        gain += clean  # the expected ratio of speech to noise
        gain /= 1 + gain
        clean = gain * gain * remembered
    pieces = np.fft.irfft(spectra * (floor + (1 - floor) * gains)) * _WINDOW
    joined = np.zeros((len(pieces) + 1, _HOP), np.float32)
    joined[:-1] += pieces[:, :_HOP]
    joined[1:] += pieces[:, _HOP:]
    return joined.ravel()[_SIZE : _SIZE + len(audio)]
