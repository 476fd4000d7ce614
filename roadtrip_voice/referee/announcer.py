"""Turns the rules' replies into sound and `said` events."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

from roadtrip_voice.games.core.events import Quote, Rolled, Speech
from roadtrip_voice.ports import RATE, Cue, Part, Recording, Sound
from roadtrip_voice.store.store import Store

Emit: TypeAlias = Callable[[dict[str, Any]], None]
MOST_QUEUED_AUDIO_S = 60  # the whole rulebook can be over an hour of clips


@runtime_checkable
class Measured(Protocol):
    """Sound with a microphone, which can report on what it has just heard of itself."""

    def sound_check(self) -> str: ...


class Announcer:
    def __init__(self, sound: Sound, store: Store, emit: Emit) -> None:
        self._sound, self._store, self._emit = sound, store, emit
        self._waiting: deque[Speech] = deque()
        self._checking = False
        self.respellings: Mapping[str, str] = {}  # of names, for the voice alone

    @property
    def speaking(self) -> bool:
        return bool(self._waiting) or self._sound.speaking

    def say(self, parts: Sequence[Speech], now_s: float) -> None:
        text = " ".join(self._words(part) for part in parts if not isinstance(part, Cue))
        self._emit({"type": "said", "t": round(now_s, 2), "text": text})
        backlog = bool(self._waiting)
        self._waiting += [self.as_spoken(part) if type(part) is str else part for part in parts]
        if not backlog:
            self._hand_over()

    def as_spoken(self, text: str) -> str:
        if not self.respellings:
            return text
        names = "|".join(map(re.escape, sorted(self.respellings, key=len, reverse=True)))
        return re.sub(rf"(?<![\w-])(?:{names})(?![\w-])", lambda name: self.respellings[name[0]], text)

    def sting(self, cue: Cue, now_s: float) -> None:
        if cue is not Cue.TICK:
            self._emit({"type": "said", "t": round(now_s, 2), "text": f"({cue})"})
        self._sound.cue(cue)

    def show(self, thrown: Rolled, now_s: float) -> None:
        dice = {"sides": thrown.sides, "faces": thrown.faces, "total": thrown.total}
        self._emit({"type": "roll", "t": round(now_s, 2), **dice})

    def check_sound(self, now_s: float, microphones: str) -> None:
        if isinstance(self._sound, Measured):
            self.say([microphones], now_s)
            self.say([Cue.FANFARE, "This is my voice. Please keep quiet while I listen to myself."], now_s)
            self._checking = True
        else:
            self.say(["There's no microphone to check."], now_s)

    def hush(self) -> None:
        self._waiting.clear()
        self._checking = False
        self._sound.hush()

    def advance(self, now_s: float) -> None:
        if not (self._waiting or self._checking) or self._sound.speaking:
            return
        if self._waiting:
            self._hand_over()
        elif isinstance(self._sound, Measured):
            self._checking = False
            self.say([self._sound.sound_check()], now_s)

    def _hand_over(self) -> None:
        parts: list[Part] = []
        samples = 0
        while self._waiting and samples < MOST_QUEUED_AUDIO_S * RATE:
            part = self._waiting.popleft()
            if not isinstance(part, Quote):
                parts.append(part)
            elif (audio := self._store.clip(part.note)) is None:
                parts.append(self._words(part))
            else:
                parts.append(Recording(audio, self._words(part)))
                samples += len(audio)
        self._sound.say(parts)

    def _words(self, part: str | Quote) -> str:
        if isinstance(part, str):
            return part
        text = self._store.text(part.note)
        return text if text.endswith((".", "!", "?")) else f"{text}."
