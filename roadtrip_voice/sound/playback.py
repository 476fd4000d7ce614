"""What live and offline sound have in common: `ports.Sound`, expressed as orders to a mixer."""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import Self

from roadtrip_voice.ports import Cue, Part, Track
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.deck import Deck
from roadtrip_voice.sound.echo.delay import Delay
from roadtrip_voice.sound.mixer import Controls, Order, PlayCue
from roadtrip_voice.sound.replies import Replies
from roadtrip_voice.sound.voices import Voice


class Playback(ABC):
    def __init__(self, settings: Settings, rate: int) -> None:
        self.delay = Delay()
        self._faults: deque[str] = deque(maxlen=20)
        self._lasting_faults: set[str] = set()
        self._controls, self._controls_lock = Controls(), threading.Lock()
        self._voice = Voice(settings, rate, self._report_once)
        self._replies = Replies(self._voice, rate, self._send)
        self._deck = Deck(rate, self._send, self._report_once)

    @abstractmethod
    def _send(self, order: Order) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def speaking(self) -> bool:
        """Late speakers are still speaking after the mixer has finished."""
        return self._replies.speaking or self._replies.silent_s < (self.delay.seconds or 0.0)

    def say(self, parts: Sequence[Part]) -> None:
        self._replies.say(parts)

    def cue(self, cue: Cue) -> None:
        self._send(PlayCue(cue))

    def hush(self) -> None:
        self._replies.hush()

    def set_levels(self, voice: float, music: float) -> None:
        self._set(self._controls._replace(voice=voice, music=music))

    def dip(self, down: bool) -> None:
        self._set(self._controls._replace(dipped=down))

    def play(self, track: Track | None) -> None:
        self._deck.play(track)
        self.pause(False)

    def pause(self, paused: bool) -> None:
        self._set(self._controls._replace(paused=paused))

    def finished_track(self) -> tuple[Track, bool] | None:
        return self._deck.finished_track()

    def spoken_between(self, start_s: float, end_s: float) -> str:
        """Our own words that may have reached the microphone in this span of its clock."""
        return self._replies.spoken_between(*self.delay.played_between(start_s, end_s, self._replies.now_s))

    def faults(self) -> list[str]:
        """Sentences to say aloud. Each is handed out once."""
        return [self._faults.popleft() for _ in range(len(self._faults))]

    def _report_once(self, fault: str) -> None:
        if fault not in self._lasting_faults:
            self._lasting_faults.add(fault)
            self._faults.append(fault)

    def _set(self, controls: Controls) -> None:
        with self._controls_lock:
            if controls != self._controls:
                self._controls = controls
                self._send(controls)
