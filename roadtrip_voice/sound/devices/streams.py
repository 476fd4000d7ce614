"""The device process: the two streams, the mixer and the echo canceller.

It never tries to save a speaker stream that has failed, since PortAudio can hang in any call. It ends, or
goes quiet and is killed, and its parent starts another.
"""

import functools
import itertools
import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import numpy as np
import soxr

from roadtrip_voice.ports import RATE, Audio, Channels
from roadtrip_voice.raw_channels import Finder, picked
from roadtrip_voice.sound import cues
from roadtrip_voice.sound.children import parent
from roadtrip_voice.sound.devices.channels import ChannelStream
from roadtrip_voice.sound.devices.messages import MIX_RATE, MicrophoneBlock, Played
from roadtrip_voice.sound.devices.resampling import downsampler
from roadtrip_voice.sound.devices.routes import Device, Route
from roadtrip_voice.sound.echo.canceller import Canceller
from roadtrip_voice.sound.mixer import Mixer, Order, PlayCue, Progress

_BLOCK_S = 0.016
_BLOCKS_A_REPORT = 3
_SPEAKER_BUFFER_S = 0.064
_MICROPHONE_BUFFER_S = 0.064
_STALL_S = 2.0
_REOPEN_SILENT_S = 30.0
_RETRY_S = 2.0
_CLIPPED = 0.985
_NICENESS = -10  # ahead of hearing and the voice, where the user may; the pipewire group may


class _Mixed(NamedTuple):
    audio: Audio
    progress: Progress


class _Captured(NamedTuple):
    sound: Channels  # with every column that the device gave
    rate: int
    overflowed: bool


# One queue for both streams, because their order of arrival is what ties their clocks together.
_Events = queue.SimpleQueue[_Mixed | _Captured]


def _open(
    device: Device,
    kind: str,
    buffer_s: float,
    callback_for: Callable[[int], Callable[..., None]],
    counts: tuple[int, ...],
) -> Any:
    """A running stream in the first format that the device accepts, or None."""
    try:
        import sounddevice
    except OSError:
        return None
    names = [each["name"] for each in sounddevice.query_devices()]
    wanted = ["pulse", "pipewire", "default"] if device.served else [device.name]
    index = next((names.index(name) for name in wanted if name in names), None)
    if index is None:
        return None
    offer = sounddevice.query_devices(index)
    stream_type = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
    rates = (MIX_RATE, round(offer["default_samplerate"]), 44_100, RATE)
    for rate, channels in itertools.product(rates, (*counts, offer[f"max_{kind}_channels"])):
        with suppress(sounddevice.PortAudioError):
            stream = stream_type(
                rate,
                round(_BLOCK_S * rate),
                index,
                channels,
                "float32",
                buffer_s,
                callback=callback_for(rate),
            )
            stream.start()
            return stream
    return None


class _Speaker:
    def __init__(self, device: Device | None, events: _Events) -> None:
        self.orders: deque[Order] = deque()
        self._mixer, self._events = Mixer(MIX_RATE), events
        self.stream = device and _open(device, "output", _SPEAKER_BUFFER_S, self._callback_for, (2, 1))
        if self.stream is None:
            threading.Thread(target=self._play_to_nobody, daemon=True).start()

    def _mix(self) -> Audio:
        while self.orders:
            self._mixer.obey(self.orders.popleft())
        audio = self._mixer.render(round(_BLOCK_S * MIX_RATE))
        self._events.put(_Mixed(audio, self._mixer.progress))
        return audio

    def _callback_for(self, rate: int) -> Callable[..., None]:
        resampler = soxr.ResampleStream(MIX_RATE, rate, 1, dtype="float32")
        ready = np.zeros(0, np.float32)

        def fill(out: Audio, frames: int, *_: object) -> None:
            nonlocal ready
            while len(ready) < frames:
                audio = self._mix()
                ready = np.concatenate(
                    [ready, audio if rate == MIX_RATE else resampler.resample_chunk(audio)]
                )
            out[:], ready = ready[:frames, None], ready[frames:]

        return fill

    def _play_to_nobody(self) -> None:
        """Replies must still come to an end, or the game's timers would never start."""
        due = time.monotonic()
        while True:
            self._mix()
            due = max(due + _BLOCK_S, time.monotonic() - _STALL_S)
            time.sleep(max(0, due - time.monotonic()))


class _Microphone:
    """Reopens a stream that stops or gives only zeros, without disturbing the speakers."""

    def __init__(self, device: Device, route: Route, events: _Events) -> None:
        self._device, self._route, self._events = device, route, events
        self._delivered_at = self._signal_at = 0.0
        threading.Thread(target=self._tend, daemon=True).start()

    def _callback_for(self, rate: int) -> Callable[..., None]:
        def take(samples: Audio, _frames: int = 0, _time: object = None, status: Any = None) -> None:
            self._delivered_at = time.monotonic()
            sound = np.nan_to_num(samples).clip(-1, 1)
            if sound.any():
                self._signal_at = self._delivered_at
            self._events.put(_Captured(sound, rate, bool(status and status.input_overflow)))

        return take

    def _start(self) -> Any:
        device = self._device
        if device.served and self._route.channel is not None:
            return ChannelStream(device, MIX_RATE, _BLOCK_S, self._callback_for(MIX_RATE))
        mixed = device.channels == 1 or (device.served and not self._route.seeks_array)
        counts = (1, 2) if mixed else (device.channels,)
        return _open(device, "input", _MICROPHONE_BUFFER_S, self._callback_for, counts)

    def _tend(self) -> None:
        while True:
            stream = self._start()
            if stream is None:
                time.sleep(_RETRY_S)
                continue
            self._delivered_at = self._signal_at = time.monotonic()
            while self._healthy():
                time.sleep(0.25)
            stream.close()

    def _healthy(self) -> bool:
        now = time.monotonic()
        return now - self._delivered_at < _STALL_S and now - self._signal_at < _REOPEN_SILENT_S


def _take_orders(line: Connection, speaker: _Speaker) -> None:
    with suppress(EOFError, OSError):
        while True:
            order = line.recv()
            if isinstance(order, PlayCue):
                cues.render(order.cue, MIX_RATE)  # here, since it is too slow for the audio callback
            speaker.orders.append(order)
    os._exit(0)


def _report(line: Connection, events: _Events, route: Route, audible: bool) -> None:
    canceller, finder, blocks = Canceller(), Finder(), itertools.count()
    reference, microphone = downsampler(MIX_RATE), functools.cache(downsampler)
    while True:
        match events.get():
            case _Mixed(audio, progress):
                if audible:
                    canceller.played(reference(audio))
                if next(blocks) % _BLOCKS_A_REPORT == 0:
                    line.send(Played(progress, audible))
            case _Captured(captured, rate, overflowed):
                sound = microphone(rate, captured.shape[1])(captured)
                if route.seeks_array:
                    finder.hear(sound)
                clean = canceller.cancel(picked(sound, finder.microphones, route.channel))
                audio = picked(captured, finder.microphones, route.channel)
                rms, clipped = float(audio.std()), float(np.mean(np.abs(audio) > _CLIPPED))
                line.send(
                    MicrophoneBlock(clean, canceller.removed, rms, clipped, canceller.delay_s, overflowed)
                )


def main() -> None:
    line = parent()
    sys.setswitchinterval(0.001)  # the audio callbacks must not wait long for the interpreter
    with suppress(PermissionError):
        os.nice(_NICENESS)
    route: Route = line.recv()
    for variable, device in (("PULSE_SOURCE", route.microphone), ("PULSE_SINK", route.speaker)):
        os.environ.pop(variable, None)
        if device and device.served:
            os.environ[variable] = device.name
    events = _Events()
    try:
        speaker = _Speaker(route.speaker, events)
        threading.Thread(target=_take_orders, args=(line, speaker), daemon=True).start()
        if route.microphone:
            _Microphone(route.microphone, route, events)
        _report(line, events, route, audible=speaker.stream is not None)
    finally:
        os._exit(1)  # PortAudio's own clean-up can hang


if __name__ == "__main__":
    main()
