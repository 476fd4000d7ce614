"""Prompts the passengers aloud, and keeps only what they say in answer."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from roadtrip_voice.hearing.detect.activity import FRAME, FRAME_S, Activity
from roadtrip_voice.ports import RATE, Channels
from roadtrip_voice.raw_channels import first
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.live import LiveSound
from roadtrip_voice.tools.measure.corpus import Corpus
from roadtrip_voice.tools.measure.script import Line

RECORDING = (
    "I'm recording now, to measure how well I hear in this car. It is saved here, and sent nowhere. "
    "To skip your turn, say nothing. First, quiet please."
)
STOPPED = "I've stopped recording."

_ECHO_S = 0.5
_NOISE_S = 3.0
_LEAD_IN_S = 0.5
_PAUSE_S = 1.0  # longer than the one after the wake word
_LEAST_SPEECH_S = 0.4
_LONGEST_TAKE_S = 10.0
_LONGEST_PROMPT_S = 60.0
_MOST_SILENCES = 2  # running, after which a player is not asked again


def _joined(frames: Sequence[Channels]) -> Channels:
    """If the microphones changed meanwhile, only what the latest ones heard."""
    return np.concatenate([each for each in frames if each.shape == frames[-1].shape])


class Recorder:
    def __init__(self, settings: Settings, sound: LiveSound, show: Callable[[str], None]) -> None:
        self._settings, self._sound, self._show = settings, sound, show
        self._blocks = sound.microphone()
        self._waiting: Channels = np.zeros(0, np.float32)

    def record(self, lines: Sequence[Line], corpus: Corpus) -> None:
        self.say(RECORDING)
        noise = _joined([self._frame() for _ in range(round((_ECHO_S + _NOISE_S) / FRAME_S))])
        corpus.noise = noise[round(_ECHO_S * RATE) :]
        silences: Counter[str] = Counter()
        for line in lines:
            if silences[line.speaker] == _MOST_SILENCES:
                continue
            self.say(f"{line.speaker}, say: {line.text}")
            take = self._take()
            silences[line.speaker] = silences[line.speaker] + 1 if take is None else 0
            if take is not None:
                corpus.add_take(line, take)

    def say(self, text: str) -> None:
        """Returns once the words have left the speakers, however late those are."""
        for words in (*self._sound.faults(), text):
            self._show(words)
            self._sound.say([words])
        for _ in range(round(_LONGEST_PROMPT_S / FRAME_S)):
            self._frame()
            if not self._sound.speaking:
                return

    def _take(self) -> "Channels | None":
        """From just before someone speaks until they pause. None if nobody does."""
        activity, frames = Activity(self._settings), []
        began, spoken = 0, 0
        for number in itertools.count():
            frames.append(frame := self._frame())
            now_s = (number + 1) * FRAME_S
            activity.step(first(frame), now_s)
            if activity.speaking:
                began, spoken = began if spoken else number, spoken + 1
            ended = now_s - activity.speech_end_s > _PAUSE_S
            if spoken * FRAME_S >= _LEAST_SPEECH_S and (
                ended or (number - began) * FRAME_S > _LONGEST_TAKE_S
            ):
                return _joined(frames[max(0, began - round(_LEAD_IN_S / FRAME_S)) :])
            if ended:
                spoken = 0  # a cough, or the last of our own voice
                if now_s > self._settings.answer_seconds:
                    break
        return None

    def _frame(self) -> Channels:
        while len(self._waiting) < FRAME:
            sound = next(self._blocks).audio
            same_microphones = sound.shape[1:] == self._waiting.shape[1:]
            self._waiting = np.concatenate([self._waiting, sound]) if same_microphones else sound
        frame, self._waiting = self._waiting[:FRAME], self._waiting[FRAME:]
        return frame
