"""Noise like a car's, for teaching a voiceprint what its owner sounds like on the road."""

import numpy as np

from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.ports import RATE, Audio


def road_noise(samples: int, random: np.random.Generator, corner_hz: float = 200.0) -> Audio:
    """Level up to the corner and falling 6 dB an octave above it, with an RMS of 1."""
    hertz = np.fft.rfftfreq(samples, 1 / RATE)
    spectrum = np.fft.rfft(random.standard_normal(samples)) / np.hypot(1, hertz / corner_hz)
    noise = np.fft.irfft(spectrum, samples).astype(np.float32)
    return noise / rms(noise)


def with_noise(speech: Audio, noise: Audio, snr_db: float) -> Audio:
    return speech + noise * (rms(speech) / rms(noise) / 10 ** (snr_db / 20))
