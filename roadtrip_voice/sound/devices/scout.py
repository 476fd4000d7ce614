"""Finds which input has a microphone on it. A USB audio adapter's empty socket is an input too."""

import os
from collections import deque
from collections.abc import Sequence

import numpy as np

from roadtrip_voice.sound.devices import server
from roadtrip_voice.sound.devices.routes import Device

_RATE = 8000  # so that a pipe holds two seconds
_FRAME_BYTES = 4 * _RATE // 20
_FRAMES_JUDGED = 60
_FRAMES_SKIPPED = 6  # an input may pop as it opens
_FAINTEST_DB = -50.0  # below this it is hiss, or the adapter's own output leaking into its input
_LIVELY_DB = 6.0  # hum can be loud, but it does not come and go
_LOYALTY_DB = 15.0  # when both hear something, another must be this much louder to replace the one in use


def loudness_db(levels_db: Sequence[float]) -> float | None:
    """How loud the sounds were, or None if these frames hold only an input's own noise."""
    quiet_db, loud_db = np.percentile(levels_db, [10, 90])
    return float(loud_db) if loud_db > max(_FAINTEST_DB, quiet_db + _LIVELY_DB) else None


class _Gauge:
    """The level of one input. Its sound is not kept."""

    def __init__(self, device: Device) -> None:
        self._process = server.record(device.name, _RATE, "--channels=1", "--latency-msec=100")
        assert self._process.stdout
        self._pipe = self._process.stdout
        os.set_blocking(self._pipe.fileno(), False)
        self._unread, self._frames = b"", 0
        self._levels_db: deque[float] = deque(maxlen=_FRAMES_JUDGED)

    def read(self) -> float | None:
        self._unread += self._pipe.read() or b""
        while len(self._unread) >= _FRAME_BYTES:
            frame, self._unread = self._unread[:_FRAME_BYTES], self._unread[_FRAME_BYTES:]
            self._frames += 1
            if self._frames > _FRAMES_SKIPPED:
                self._levels_db.append(20 * np.log10(np.frombuffer(frame, np.float32).std() + 1e-9))
        return loudness_db(self._levels_db) if len(self._levels_db) >= _FRAMES_JUDGED // 2 else None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._pipe.close()


class Scout:
    """Listens on every input until one hears something, and again whenever the inputs change."""

    def __init__(self) -> None:
        self._inputs: tuple[Device, ...] = ()
        self._gauges: dict[str, _Gauge] = {}

    def verdict(self, inputs: tuple[Device, ...], in_use: Device | None) -> str | None:
        """Call it every second or two. It never waits, and gives each verdict once."""
        if set(inputs) != set(self._inputs):
            self.close()
            self._inputs = inputs
            for device in inputs if len(inputs) > 1 else ():
                self._gauges[device.name] = _Gauge(device)
        heard = {name: db for name, gauge in self._gauges.items() if (db := gauge.read()) is not None}
        if not heard:
            return None
        self.close()
        if in_use and in_use.name in heard:
            heard[in_use.name] += _LOYALTY_DB
        return max(heard, key=heard.__getitem__)

    def close(self) -> None:
        while self._gauges:
            self._gauges.popitem()[1].close()
