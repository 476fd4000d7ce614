"""Listens for commands: each call of the wake word gets a follower, and the first to finish wins."""

from collections.abc import Iterator
from dataclasses import dataclass

from roadtrip_voice.hearing.detect.activity import Onset
from roadtrip_voice.hearing.detect.late_wake import LateWakeListener
from roadtrip_voice.hearing.detect.scene import Scene
from roadtrip_voice.hearing.detect.wake import Call, WakeListener
from roadtrip_voice.hearing.listen.follower import Follower, Pending, Stage
from roadtrip_voice.hearing.recognise.recognizers import Certainty
from roadtrip_voice.ports import Attention, Utterance


@dataclass(frozen=True)
class WakeWord:
    """The wake word was just said, and its sentence may still be going on."""

    at_s: float


class CommandListener:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._wake, self._late = scene, WakeListener(scene), LateWakeListener(scene)
        self._followers: list[Follower] = []

    @property
    def following_since_s(self) -> float | None:
        return min((each.start_s for each in self._followers), default=None)

    def undecided(self, start_s: float) -> bool:
        """What began at this time may yet prove to be a command, or a part of one."""
        return self._wake.undecided(start_s) or any(each < start_s + 0.1 for each in self._sure_starts_s)

    @property
    def _sure_starts_s(self) -> list[float]:
        return [each.start_s for each in self._followers if each.is_sure]

    def forget_before(self, time_s: float) -> None:
        self._followers = [each for each in self._followers if each.start_s >= time_s]
        self._wake.forget_before(time_s)
        self._late.forget_before(time_s)

    def join(self, at_s: float) -> None:
        self._wake.join(at_s)

    def step(self, onset: Onset | None, attention: Attention) -> Iterator[WakeWord | Pending | Utterance]:
        for call in self._wake.step(onset, self._sure_starts_s, attention.woken):
            yield from self._follow(call, attention)
        late = self._late.step(
            onset, [each.call.onset for each in self._followers if each.is_sure], attention
        )
        if isinstance(late, Utterance):
            yield late
            return
        if late:
            yield from self._follow(late, attention)
        for follower in list(self._followers):
            events = list(follower.step(onset, attention))
            if follower.stage is Stage.OVER:
                self._followers.remove(follower)
            yield from events
            if any(isinstance(event, Utterance) for event in events):
                return

    def _follow(self, call: Call, attention: Attention) -> Iterator[WakeWord]:
        self._followers.append(Follower(call))
        if call.certainty == Certainty.SURE:
            yield WakeWord(self._scene.now_s)
            self._scene.commands(attention, wake_word_first=True)  # compiled while they are still talking
