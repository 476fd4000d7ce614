"""A stream of all of a served microphone's channels, in their own order.

PortAudio cannot give that. Asked for one channel, the server mixes them all, even an array's copy of the
speakers. Asked for all, it reorders them, or gives silence for those with no place in a room.
"""

import os
import threading
from collections.abc import Callable

import numpy as np

from roadtrip_voice.ports import Audio
from roadtrip_voice.sound.devices import server
from roadtrip_voice.sound.devices.routes import Device


class ChannelStream:
    def __init__(self, device: Device, rate: int, block_s: float, take: Callable[[Audio], None]) -> None:
        self._process = server.record(
            device.name,
            rate,
            f"--channels={device.channels}",
            f"--channel-map={device.positions}",
            "--no-remix",
            f"--latency-msec={round(2000 * block_s)}",
            f"--property=application.process.id={os.getpid()}",  # by which a slide onto a monitor is noticed
        )
        shape = (round(block_s * rate), device.channels)
        threading.Thread(target=self._read, args=(shape, take), daemon=True).start()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _read(self, shape: tuple[int, int], take: Callable[[Audio], None]) -> None:
        assert self._process.stdout
        size = 4 * shape[0] * shape[1]
        with self._process.stdout as pipe:
            while len(data := pipe.read(size)) == size:
                take(np.frombuffer(data, np.float32).reshape(shape))
