"""A simulated car cabin: what a microphone hears of the speakers, of a talker and of the road."""

import numpy as np

from roadtrip_voice.ports import RATE

_REACH = 16
_STEPS = 1024
_KEPT = 3 * RATE


def rms(audio):
    return float(np.sqrt(np.mean(np.square(audio, dtype=np.float64))))


def reverberation(rng, decay_s=0.1, direct_db=0.0):
    """A direct sound, then a tail that falls 60 dB in `decay_s` and holds `direct_db` less energy."""
    t = np.arange(round(1.2 * decay_s * RATE)) / RATE
    tail = rng.standard_normal(len(t)) * 10 ** (-3 * t / decay_s) * (t > 0.001)
    tail *= 10 ** (-direct_db / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return (tail / np.linalg.norm(tail)).astype(np.float32)


def road_noise(rng, samples):
    """Unit RMS: a rumble that falls by 6 dB an octave above 120 Hz and faster above 2 kHz, in slow gusts."""
    hz = np.fft.rfftfreq(samples, 1 / RATE)
    shape = hz / (hz + 40) / np.hypot(1, hz / 120) / np.hypot(1, hz / 2000)
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(samples)) * shape, samples)
    noise *= 1 + 0.2 * np.sin(2 * np.pi * np.arange(samples) / RATE / 7.3)
    return (noise / rms(noise)).astype(np.float32)


class Speakers:
    """Turns the mix into its echo, block by block: late, on a clock of its own, a little distorted, ringing.

    `delay_s`, `gain` and `response` may be changed between blocks.
    """

    def __init__(self, rng, delay_s, drift_ppm=100.0, gain=1.0):
        self.delay_s, self.gain, self.response = delay_s, gain, reverberation(rng)
        self._drift = drift_ppm * 1e-6
        self._played = np.zeros(_KEPT, np.float32)
        self._ringing = np.zeros(len(self.response), np.float32)
        offsets = np.arange(-_REACH + 1, _REACH + 1) - np.arange(_STEPS + 1)[:, None] / _STEPS
        self._kernels = (np.sinc(offsets) * np.sinc(offsets / _REACH)).astype(np.float32)

    def echo(self, mix):
        count = len(mix)
        self._played = np.concatenate([self._played[-_KEPT:], np.tanh(mix)])
        at = _KEPT - self.delay_s * RATE + np.arange(count) * (1 - self._drift)
        self.delay_s += self._drift * count / RATE
        whole = at.astype(int)
        around = np.lib.stride_tricks.sliding_window_view(self._played, 2 * _REACH)[whole - _REACH + 1]
        late = np.einsum("ij,ij->i", around, self._kernels[np.rint((at - whole) * _STEPS).astype(int)])
        self._ringing = np.concatenate([self._ringing[-len(self.response) + 1 :], late])
        return self.gain * np.convolve(self._ringing, self.response, "valid")
