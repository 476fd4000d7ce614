"""The microphone's samples on their way to the reader, and the clock that they make."""

import threading
import time
from collections import deque
from typing import NamedTuple

import numpy as np

from roadtrip_voice.ports import RATE, Channels

_MOST_WAITING = 5 * RATE
_KEPT_AFTER_DROP = 2 * RATE
_LONGEST_BLOCK = RATE // 2
_LATE_S = 0.5


class Block(NamedTuple):
    audio: Channels
    dropped: int  # samples lost just before these, because the reader fell behind; they count on the clock


class Capture:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: deque[Channels] = deque()
        self._size = self._dropped = 0
        self._closed = False
        self._columns: tuple[int, ...] = ()  # of the latest samples, if they are from several microphones
        self._filled_until = time.monotonic()
        self._reading = False
        self.clock = 0
        self.overruns = 0  # the time before the first read, while models load, is not held against the reader

    def put(self, audio: Channels) -> None:
        with self._changed:
            self._filled_until, self._columns = time.monotonic(), audio.shape[1:]
            self._append(audio)

    def fill_gap(self) -> None:
        """Keeps the clock going with silence while the microphone gives nothing."""
        with self._changed:
            gap_s = time.monotonic() - self._filled_until - _LATE_S
            if gap_s > 0:
                self._filled_until += gap_s
                samples = round(min(gap_s * RATE, _KEPT_AFTER_DROP))
                self._append(np.zeros((samples, *self._columns), np.float32))

    def read(self) -> Block | None:
        """Waits for samples. None once closed."""
        with self._changed:
            self._reading = True
            self._changed.wait_for(lambda: self._size or self._closed)
            if self._closed:
                return None
            parts, size, columns = [], 0, self._waiting[0].shape[1:]
            while self._waiting and size < _LONGEST_BLOCK and self._waiting[0].shape[1:] == columns:
                parts.append(self._waiting.popleft())
                size += len(parts[-1])
            self._size -= size
            dropped, self._dropped = self._dropped, 0
        return Block(np.concatenate(parts), dropped)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _append(self, audio: Channels) -> None:
        self._waiting.append(audio)
        self._size += len(audio)
        self.clock += len(audio)
        if self._size > _MOST_WAITING:
            self.overruns += self._reading
            while self._size > _KEPT_AFTER_DROP:
                lost = len(self._waiting.popleft())
                self._size -= lost
                self._dropped += lost
        self._changed.notify()
