"""Finding the car's speakers, by asking on each output, or by pairing. Words may be spoken or typed."""

import asyncio
import os
import select
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from threading import Thread

from roadtrip_voice.appliance.bluetooth.caller import Caller
from roadtrip_voice.appliance.bluetooth.pairing import Pairing
from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Utterance
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.devices import probe
from roadtrip_voice.sound.devices.memory import Memory
from roadtrip_voice.sound.devices.routes import Device
from roadtrip_voice.sound.devices.volume import level_once
from roadtrip_voice.sound.live import LiveSound
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation

_QUESTION = "Hello. Can you hear me?"
_POLL_S = 2.0
_ASK_AGAIN_S = 30.0  # the stereo may only have been on another input
_LONGEST_QUESTION_S = 60.0  # an output that takes no sound never finishes it
_HOW_TO_PAIR = 'For Bluetooth, say "{wake}, pair with the car", or type p and Enter.'
_WAITING = (
    "Waiting for another output. Switch the stereo to aux, or pair it. Ctrl-C leaves the speaker as it was."
)
_KEYS = {"y": "yes", "n": "no", "p": "pair with the car"}


def find(settings: Settings, tell: Callable[[str], None]) -> str:
    """The `speaker` setting for the car. It keeps trying, since the stereo may take a while to appear."""
    paired: list[str] = []
    with LiveSound(settings) as sound, closing(Pairing(str, paired.append)) as pairing:
        tell(_HOW_TO_PAIR.format(wake=settings.wake_word.capitalize()))
        search = _Search(settings, sound, pairing, tell)
        while not paired:
            if (device := search.next_output()) and search.heard_on(device):
                return device.name
            search.see_pairing_out()
    return paired[0]


class _Search:
    def __init__(
        self, settings: Settings, sound: LiveSound, pairing: Pairing, tell: Callable[[str], None]
    ) -> None:
        self._settings, self._sound, self._pairing, self._tell = settings, sound, pairing, tell
        self._ears = Ears(settings, OwnVoice(sound.spoken_between))
        self._parser, self._situation = Parser(settings), Situation.of(Vocabulary(), "Yes", "No")
        self._caller = Caller(None)
        self._due_s: dict[str, float] = {}
        self._waiting = False

    def next_output(self) -> Device | None:
        """The one that has waited longest to be asked on. None after a pause, if it is too soon for any."""
        survey: Future[tuple[Device, ...]] = Future()
        Thread(target=self._survey, args=(survey,), daemon=True).start()
        self._listen_until(lambda: survey.done() or self._pairing.open)
        if self._pairing.open:
            return None
        due = [each for each in survey.result() if self._ears.now_s >= self._due_s.get(each.name, 0)]
        if not (due or self._waiting):
            self._tell(_WAITING)
        self._waiting = not due
        if not due:
            until_s = self._ears.now_s + _POLL_S
            self._listen_until(lambda: self._ears.now_s > until_s)
        return min(due, key=lambda d: (self._due_s.get(d.name, 0), "hdmi" in d.name.lower()), default=None)

    def heard_on(self, device: Device) -> bool:
        """Silence is a no. An answer from before the question ended was meant for the last output."""
        self._tell(f"Speaking on {device.description}.")
        level_once(device, Memory(self._settings.home))
        self._sound.hush()
        self._sound.use_speaker(device.name)
        self._sound.say([_QUESTION])
        asked, until_s, intents = False, self._ears.now_s + _LONGEST_QUESTION_S, []
        for intents in self._listen():
            if (asked and {"Yes", "No"} & {*intents}) or self._pairing.open or self._ears.now_s > until_s:
                break
            if not (asked or self._sound.speaking):
                self._tell("Can you hear me? Say yes or no, or type y or n and Enter.")
                asked, until_s = True, self._ears.now_s + self._settings.answer_seconds
        self._due_s[device.name] = self._ears.now_s + _ASK_AGAIN_S
        return asked and "Yes" in intents

    def see_pairing_out(self) -> None:
        self._listen_until(lambda: not self._pairing.open)
        self._pass_on_news()

    def _survey(self, result: Future[tuple[Device, ...]]) -> None:
        """On a thread, because calling a stereo that is off takes many seconds."""
        try:
            asyncio.run(self._caller.call())
            result.set_result(probe.list_devices().speakers)
        except Exception as error:
            result.set_exception(error)

    def _listen_until(self, done: Callable[[], bool]) -> None:
        for _ in self._listen():
            if done():
                return

    def _listen(self) -> Iterator[list[str]]:
        """The intents in each block of the microphone. It acts on those about pairing."""
        attention = self._parser.attention(self._situation)
        for block in self._sound.microphone():
            if block.dropped:
                self._ears.skip(block.dropped)
            heard = [each for each in self._ears.feed(block.audio, attention) if isinstance(each, Utterance)]
            understood = [self._parser.understand(each, self._situation) for each in (*heard, *_typed())]
            intents = [each.reading.meanings[0].intent for each in understood if each.outcome is Outcome.OBEY]
            if "Pair" in intents:
                self._pairing.start()
            elif self._pairing.open and {"StopPairing", "Stop", "Cancel"} & {*intents}:
                self._pairing.stop()
            self._pass_on_news()
            yield intents

    def _pass_on_news(self) -> None:
        for news in self._pairing.news():
            self._tell(news)
            self._sound.say([news])


def _typed() -> list[Utterance]:
    """Whatever has been entered since the last call, without waiting."""
    text = os.read(0, 1024).decode(errors="replace") if select.select([0], [], [], 0)[0] else ""
    return [
        Utterance(_KEYS.get(line.strip().lower(), line), addressed=True)
        for line in text.splitlines()
        if line.strip()
    ]
