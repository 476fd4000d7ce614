"""Sound on the real devices. Every part that can fail is in another process; threads here keep them fed."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from roadtrip_voice.ports import RATE, Part, Track
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound import heap
from roadtrip_voice.sound.devices.capture import Block, Capture
from roadtrip_voice.sound.devices.health import Health
from roadtrip_voice.sound.devices.link import Link
from roadtrip_voice.sound.devices.messages import MIX_RATE, MicrophoneBlock, Played
from roadtrip_voice.sound.devices.meter import Meter
from roadtrip_voice.sound.echo.delay import Delay
from roadtrip_voice.sound.echo.residue import Residue
from roadtrip_voice.sound.mixer import Order
from roadtrip_voice.sound.playback import Playback

_POLL_S = 0.1
_REROUTE_S = 5.0


class LiveSound(Playback):
    """Returns at once. The devices open and the voice loads in the background."""

    def __init__(self, settings: Settings) -> None:
        heap.share()
        super().__init__(settings, MIX_RATE)
        self._capture, self._meter, self._residue = Capture(), Meter(), Residue()
        self._health = Health(settings, self._faults.append, time.monotonic())
        self._speaker = ""
        self._overruns = 0
        self._closing = False
        self._link = Link(settings, self._deliver, self._restore_mixer)
        self._voice.start()
        self._link.start()
        self._more_to_say, self._new_track = threading.Event(), threading.Event()
        self._threads = [
            self._repeat("voice", self._replies.feed, self._more_to_say),
            self._repeat("music", self._deck.feed, self._new_track),
            self._repeat("health", self._review, threading.Event()),
        ]

    def say(self, parts: Sequence[Part]) -> None:
        super().say(parts)
        self._more_to_say.set()

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders likely replies while nothing is being said, likeliest first. Replaces the last list."""
        self._replies.prepare(texts)

    def play(self, track: Track | None) -> None:
        super().play(track)
        self._new_track.set()

    @property
    def speaker(self) -> str:
        """The name of the output in use, if there is one."""
        return self._speaker

    def use_speaker(self, name: str) -> None:
        """In place of the `speaker` setting, from now on. Waits, so that the next words are heard there."""
        self._health.settings = replace(self._link.settings, speaker=name)
        self._link.reroute(self._health.settings)
        until_s = time.monotonic() + _REROUTE_S
        while name not in self._speaker and time.monotonic() < until_s:
            time.sleep(_POLL_S)

    def microphone(self) -> Iterator[Block]:
        """Until `close`. With no microphone it gives silence, at the pace of the wall clock."""
        return iter(self._capture.read, None)

    def was_echo(self, start_s: float, end_s: float) -> bool:
        """Whether this span of the microphone's clock held only the remains of our own sound."""
        return self._residue.explains(start_s, end_s)

    def sound_check(self) -> str:
        """A few words on what the microphone has made of the last seconds."""
        return self._meter.reading().in_words()

    def close(self) -> None:
        self._closing = True
        self._capture.close()
        self._voice.close()
        self._link.close()
        for thread in self._threads:
            thread.join()
        self._deck.close()

    def _send(self, order: Order) -> None:
        self._link.send(order)

    def _repeat(self, name: str, work: Callable[[], bool], wake: threading.Event) -> threading.Thread:
        def run() -> None:
            while not self._closing:
                wake.clear()
                if not work():
                    wake.wait(_POLL_S)

        thread = threading.Thread(target=run, name=name, daemon=True)
        thread.start()
        return thread

    def _deliver(self, message: Played | MicrophoneBlock) -> None:
        if isinstance(message, MicrophoneBlock):
            self._residue.add(message.audio, message.removed, self._capture.clock + len(message.audio))
            self._capture.put(message.audio)
            self._meter.add(message)
            self.delay.measured(message.echo_delay_s)
            self._health.heard(time.monotonic(), signal=message.rms > 0)
            if message.overflowed:
                self._health.overflowed(time.monotonic())
        else:
            self._replies.follow(message.progress, self._capture.clock / RATE)
            self._deck.follow(message.progress)
            if message.progress.into_piece:
                self.delay.speaking(self._capture.clock / RATE)
            if message.audible:
                self._health.played(time.monotonic())

    def _restore_mixer(self) -> None:
        self._meter.reset()
        route = self._link.route
        speaker = route.speaker.name if route and route.speaker else ""
        self.delay, self._speaker = Delay(self._link.memory.delay_s(speaker)), speaker
        with self._controls_lock:
            self._send(self._controls)
        self._replies.resend()
        self._deck.resend()

    def _review(self) -> bool:
        self._capture.fill_gap()
        if self._capture.overruns > self._overruns:
            self._overruns = self._capture.overruns
            self._health.fell_behind(time.monotonic())
        speaker, delay_s = self._speaker, self.delay.steady_s
        if speaker and delay_s is not None:
            self._link.memory.keep_delay(speaker, delay_s)
        if route := self._link.route:
            self._health.review(time.monotonic(), route, self._link.server_down)
        return False
