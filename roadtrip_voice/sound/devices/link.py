"""Keeps a device process running on the best devices there are, whatever happens to them or to it."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from roadtrip_voice.settings import SERVICE_VARIABLE, Settings
from roadtrip_voice.sound.children import Child, ChildError
from roadtrip_voice.sound.devices.memory import Memory
from roadtrip_voice.sound.devices.messages import MicrophoneBlock, Played
from roadtrip_voice.sound.devices.routes import Devices, Route, Surveyor, choose
from roadtrip_voice.sound.devices.scout import Scout
from roadtrip_voice.sound.devices.volume import level_once
from roadtrip_voice.sound.mixer import Order

SURVEY_EVERY_S = 1.5
_OPEN_TIMEOUT_S = 10.0
_STALL_S = 2.5
_FIRST_RETRY_S = 8.0  # for a device that is listed but gives nothing; it doubles
_LONGEST_RETRY_S = 120.0


class _Run:
    """One device process, with a thread for each direction so that nobody else ever waits on it."""

    def __init__(
        self, route: Route, deliver: Callable[[Played | MicrophoneBlock], None], ended: threading.Event
    ) -> None:
        self.route = route
        self.child = Child("roadtrip_voice.sound.devices.streams")
        self.outbox: queue.SimpleQueue[Route | Order | None] = queue.SimpleQueue()
        self.outbox.put(route)
        self.alive, self.audible = True, False
        self.began_at = self.heard_at = time.monotonic()
        self._deliver, self._ended = deliver, ended
        self._reader = threading.Thread(target=self._read, name="device reader", daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, name="device writer", daemon=True).start()

    def idle_device_s(self) -> float:
        """How long a device of the route has given or taken nothing."""
        now = time.monotonic()
        deaf_s = now - self.heard_at if self.route.microphone else 0
        return max(deaf_s, now - self.began_at if self.route.speaker and not self.audible else 0)

    def stop(self) -> None:
        self.alive = False
        self.outbox.put(None)
        self.child.kill()
        self._reader.join()

    def _write(self) -> None:
        with suppress(ChildError):
            while (message := self.outbox.get()) is not None:
                self.child.send(message)

    def _read(self) -> None:
        deadline = time.monotonic() + _OPEN_TIMEOUT_S
        with suppress(ChildError):
            while self.alive and (time.monotonic() < deadline or self.child.ready(0)):
                message = self.child.receive(max(_STALL_S, deadline - time.monotonic()))
                if isinstance(message, Played):
                    self.audible, deadline = message.audible, time.monotonic() + _STALL_S
                else:
                    self.heard_at = time.monotonic()
                self._deliver(message)
        if self.alive:
            self.alive = False
            self._ended.set()


class Link:
    """`restarted` is called for each new device process, whose mixer starts out empty."""

    def __init__(
        self,
        settings: Settings,
        deliver: Callable[[Played | MicrophoneBlock], None],
        restarted: Callable[[], None],
    ) -> None:
        self.settings, self.memory = settings, Memory(settings.home)
        self.server_down = False
        self._deliver, self._restarted = deliver, restarted
        self._surveyor, self._scout = Surveyor(), Scout()
        self._run: _Run | None = None
        self._retry_s = _FIRST_RETRY_S
        self._wake, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="devices", daemon=True)

    @property
    def route(self) -> Route | None:
        """None until the first survey is done."""
        run = self._run
        return run.route if run else None

    def start(self) -> None:
        self._thread.start()

    def send(self, order: Order) -> None:
        if run := self._run:
            run.outbox.put(order)

    def reroute(self, settings: Settings) -> None:
        self.settings = settings
        self._wake.set()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join()

    def _supervise(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            with suppress(OSError):  # out of memory or processes, perhaps only for now
                self._tend()
            self._closing.wait(0.3)  # a process that dies at once must not be restarted in a tight loop
            self._wake.wait(SURVEY_EVERY_S - 0.3)
        self._scout.close()
        if self._run:
            self._run.stop()

    def _tend(self) -> None:
        run = self._run
        if run and (not run.alive or self._surveyor.cards_changed() or self._worth_retrying(run)):
            run.stop()
            self._surveyor.forget_cards()
        devices = self._surveyor.survey()
        self.server_down = devices is None
        route = self._choose(devices or Devices())
        if run:
            # A server that is only slow to answer may still be playing well.
            in_order = devices is None or (
                route == run.route and run.child.process.pid not in devices.on_monitors
            )
            if run.alive and in_order:
                return
            run.stop()
        self._run = _Run(route, self._deliver, self._wake)
        self._restarted()

    def _choose(self, devices: Devices) -> Route:
        settings, memory = self.settings, self.memory
        named = os.environ.get("PULSE_SOURCE") or (
            settings.microphone
            and any(device.is_called(settings.microphone) for device in devices.microphones)
        )
        inputs = () if named else tuple(device for device in devices.wired_microphones if device.served)
        if proven := self._scout.verdict(inputs, self._run.route.microphone if self._run else None):
            memory.keep_microphone(proven)
        route = choose(devices, settings, memory.microphone)
        if route.speaker and os.environ.get(SERVICE_VARIABLE):  # a desktop's volume is its user's business
            level_once(route.speaker, memory)
        return route

    def _worth_retrying(self, run: _Run) -> bool:
        idle_s = run.idle_device_s()
        if idle_s < 1 and time.monotonic() - run.began_at > _FIRST_RETRY_S:
            self._retry_s = _FIRST_RETRY_S
        if idle_s < self._retry_s:
            return False
        self._retry_s = min(2 * self._retry_s, _LONGEST_RETRY_S)
        return True
