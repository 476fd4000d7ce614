"""The echo cancellers that ours is measured against, behind the same two calls."""

import ctypes

import numpy as np

from roadtrip_voice.ports import RATE

_FRAME = RATE // 100
_SPEEX_SET_SAMPLING_RATE = 24


class Nothing:
    removed = 0.0

    def played(self, audio):
        pass

    def cancel(self, microphone):
        return microphone


class _InFrames(Nothing):
    """Both libraries take 10 ms of each signal at a time."""

    def __init__(self, delay=0):
        self._played, self._heard = np.zeros(delay, np.float32), np.zeros(0, np.float32)

    def played(self, audio):
        self._played = np.concatenate([self._played, audio])

    def cancel(self, microphone):
        self._heard = np.concatenate([self._heard, microphone])
        whole = len(self._heard) // _FRAME * _FRAME
        frames = zip(
            self._heard[:whole].reshape(-1, _FRAME), self._played[:whole].reshape(-1, _FRAME), strict=True
        )
        self._heard, self._played = self._heard[whole:], self._played[whole:]
        return np.concatenate([self._frame(heard, played) for heard, played in frames])


class Speex(_InFrames):
    """Debian's libspeexdsp1. It cannot find the delay, so it is told it."""

    def __init__(self, delay_s):
        super().__init__(round((delay_s - 0.01) * RATE))
        self._library = ctypes.CDLL("libspeexdsp.so.1")
        self._library.speex_echo_state_init.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(self._library.speex_echo_state_init(_FRAME, 16 * _FRAME))
        self._library.speex_echo_ctl(self._state, _SPEEX_SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(RATE)))

    def _frame(self, heard, played):
        frames = [(audio.clip(-1, 1) * 32767).astype(np.int16) for audio in (heard, played, heard)]
        self._library.speex_echo_cancellation(self._state, *(frame.ctypes for frame in frames))
        return frames[-1].astype(np.float32) / 32768


class WebRtc(_InFrames):
    """AEC3, from the pywebrtc-audio package."""

    def __init__(self):
        from pywebrtc_audio import EchoCanceller

        super().__init__()
        self._frame = EchoCanceller(RATE).process
