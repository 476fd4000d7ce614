"""A simulated cabin with seats, a door speaker and a microphone array. Sound is samples by microphones.

It is an empty box in pyroomacoustics, with no upholstery and no wind. Everyone speaks with the same effort,
so the back is fainter, and heads are somewhere else for each line.
"""

import functools

import numpy as np
import pyroomacoustics

from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.ports import RATE
from tests.support.cabin import rms

SIZE_M = (2.9, 1.5, 1.2)  # from the windscreen back, from the left, and from the floor
DRIVER, SHOTGUN, BACK_LEFT, BACK_RIGHT, DOOR_SPEAKER = range(5)
PLACES_M = ((1.05, 0.38, 0.92), (1.05, 1.12, 0.9), (2.0, 0.35, 0.82), (2.0, 1.15, 0.78), (0.7, 1.44, 0.3))
LEVEL = 0.03  # of a front seat's speech at the first microphone
_ARRAY_M = (0.7, 0.76, 1.05)  # by the mirror
_HEAD_M = 0.08  # the furthest from the middle of its seat, along each axis
_HEADS = 8
_RING_S = 0.08
_SOUND_M_S = 343
_CORNER_HZ = 1200  # above which the noise falls away
_UNSHARED = 0.01  # of the noise's power, which is each microphone's own


class Cabin:
    def __init__(self, microphones=4, width_m=0.08, turned=0.0, seed=0):
        """The microphones are on a level circle. `turned` is in radians, for one that has been knocked."""
        angles = np.pi / 2 + turned + 2 * np.pi * np.arange(microphones) / microphones
        circle = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
        self._microphones = _ARRAY_M + circle * width_m / 2
        self.random = np.random.default_rng(seed)
        self._response = functools.cache(self._simulate)

    def _simulate(self, place, head):
        absorption, _ = pyroomacoustics.inverse_sabine(_RING_S, SIZE_M)
        room = pyroomacoustics.ShoeBox(
            SIZE_M, RATE, materials=pyroomacoustics.Material(absorption), max_order=12
        )
        moved = np.random.default_rng([place, head]).uniform(-_HEAD_M, _HEAD_M, 3)
        room.add_source(PLACES_M[place] + moved * (place != DOOR_SPEAKER))
        room.add_microphone_array(self._microphones.T)
        room.compute_rir()
        size = round(1.5 * _RING_S * RATE)
        return np.array([np.pad(each[0], (0, size))[:size] for each in room.rir])

    def said(self, speech, place, enrolling=False):
        """Nobody's head is ever again just where it was when they enrolled."""
        response = self._response(place, self.random.integers(_HEADS) + _HEADS * enrolling)
        length = len(speech) + response.shape[1]
        size = 1 << length.bit_length()
        spectrum = np.fft.rfft(speech, size)
        heard = np.fft.irfft(spectrum * np.fft.rfft(response, size))[:, :length]
        from_the_front = np.fft.irfft(spectrum * np.fft.rfft(self._response(DRIVER, 0)[0], size))[:length]
        return (heard.T * LEVEL / rms(from_the_front)).astype(np.float32)

    def noise(self, samples, snr_db):
        """Road noise from all sides, this far below a front seat's speech. It repeats after 16 seconds."""
        count, size = len(self._microphones), min(1 << 18, 1 << samples.bit_length())
        apart_m = np.linalg.norm(self._microphones[:, None] - self._microphones, axis=2)
        hertz = np.fft.rfftfreq(size, 1 / RATE)
        coherence = np.sinc(2 * hertz[:, None, None] * apart_m / _SOUND_M_S)
        mixing = np.linalg.cholesky((1 - _UNSHARED) * coherence + _UNSHARED * np.eye(count))
        sources = np.fft.rfft([road_noise(size, self.random, _CORNER_HZ) for _ in range(count)]).T
        noise = np.fft.irfft(np.einsum("fij,fj->fi", mixing, sources), axis=0)
        noise *= LEVEL / rms(noise) / 10 ** (snr_db / 20)
        return np.resize(noise.astype(np.float32), (samples, count))

    def scene(self, seconds, *lines, snr_db=10):
        """Each line is when it starts, its speech and its place."""
        sound = self.noise(round(seconds * RATE), snr_db)
        for start_s, speech, place in lines:
            rest = sound[round(start_s * RATE) :]
            heard = self.said(speech, place)[: len(rest)]
            rest[: len(heard)] += heard
        return sound
