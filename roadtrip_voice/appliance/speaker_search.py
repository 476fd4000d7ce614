"""Finding the car's speakers, by asking on each output. The answer may be spoken or typed."""

import asyncio
import os
import select
import time
from collections.abc import Callable
from dataclasses import replace

from roadtrip_voice.appliance.bluetooth.caller import Caller
from roadtrip_voice.hearing.ears import Ears
from roadtrip_voice.hearing.loading import load_recognizer
from roadtrip_voice.hearing.own_voice import OwnVoice
from roadtrip_voice.language.grammar import Grammar, parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Utterance
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.devices import probe
from roadtrip_voice.sound.devices.memory import Memory
from roadtrip_voice.sound.devices.routes import Device
from roadtrip_voice.sound.devices.volume import level_once
from roadtrip_voice.sound.live import LiveSound
from roadtrip_voice.understanding.parser import Parser, Situation

_QUESTION = "Hello. Can you hear me?"
_POLL_S = 2.0
_ASK_AGAIN_S = 30.0  # the stereo may only have been on another input
_LONGEST_QUESTION_S = 60.0  # an output that takes no sound never finishes it
_WAITING = (
    "Waiting for another output. Switch the stereo to aux or Bluetooth, or pair it with bluetoothctl "
    "in a second terminal. Ctrl-C leaves the speaker as it was."
)


class SpeakerSearch:
    def __init__(self, settings: Settings, tell: Callable[[str], None]) -> None:
        self._settings, self._tell = settings, tell
        self._recognizer = load_recognizer(settings)
        self._answers = Grammar().answers(Vocabulary(), ("Yes", "No"))
        self._attention = Parser(settings).attention(Situation.of(Vocabulary(), "Yes", "No"))

    def find(self) -> Device:
        """Keeps trying, since the car's Bluetooth may take a while to appear."""
        due_s: dict[str, float] = {}
        waiting, caller = False, Caller(None)
        while True:
            asyncio.run(caller.call())
            outputs = [d for d in probe.list_devices().speakers if time.monotonic() >= due_s.get(d.name, 0)]
            if outputs:
                device = min(outputs, key=lambda d: (due_s.get(d.name, 0), "hdmi" in d.name.lower()))
                level_once(device, Memory(self._settings.home))
                if self._heard_on(device):
                    return device
                due_s[device.name] = time.monotonic() + _ASK_AGAIN_S
            elif waiting:
                time.sleep(_POLL_S)
            else:
                self._tell(_WAITING)
            waiting = not outputs

    def _heard_on(self, device: Device) -> bool:
        """Silence is a no. An answer from before the question ended was meant for the last output."""
        self._tell(f"Speaking on {device.description}.")
        with LiveSound(replace(self._settings, speaker=device.name)) as sound:
            ears = Ears(self._settings, OwnVoice(sound.spoken_between), self._recognizer)
            sound.say([_QUESTION])
            asked, until_s = False, _LONGEST_QUESTION_S
            for block in sound.microphone():
                if block.dropped:
                    ears.skip(block.dropped)
                heard = [e.text for e in ears.feed(block.audio, self._attention) if isinstance(e, Utterance)]
                answers = [
                    answer for text in (*heard, _typed()) if (answer := self._meaning(text)) is not None
                ]
                if asked and answers:
                    return answers[0]
                if not (asked or sound.speaking):
                    self._tell("Can you hear me? Say yes or no, or type y or n and Enter.")
                    asked, until_s = True, ears.now_s + self._settings.answer_seconds
                if ears.now_s > until_s:
                    break
        return False

    def _meaning(self, text: str) -> bool | None:
        meaning = parse({"y": "yes", "n": "no"}.get(text.lower(), text), self._answers)
        return meaning.intent == "Yes" if meaning else None


def _typed() -> str:
    """Whatever has been entered since the last call, without waiting."""
    return os.read(0, 1024).decode(errors="replace").strip() if select.select([0], [], [], 0)[0] else ""
