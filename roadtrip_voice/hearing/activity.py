"""Where speech starts, dips and stops: Silero's judgement, sharpened by the level of the speech band."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from roadtrip_voice import models
from roadtrip_voice.hearing.onnx import open_model
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.settings import Settings

FRAME = 512
FRAME_S = FRAME / RATE
_CONTEXT = 64
_SPEECH_STARTS, _SPEECH_GOES_ON = 0.4, 0.3
_BAND = slice(300 * FRAME // RATE, 4000 * FRAME // RATE)
_WINDOW = np.hanning(FRAME)
_RISE_DB = 7.0
_DIP_FRAMES = 4
_ONSET_SPACING_S = 0.3


@dataclass(frozen=True)
class Onset:
    """A place where a sentence could begin."""

    at_s: float
    pause_s: float  # of silence before it; 0 for a mere dip in talk that goes on


class Activity:
    def __init__(self, settings: Settings) -> None:
        self._model = open_model(models.path(settings, "silero"))
        self._state = [np.zeros((1, 1, 128), np.float32)] * 2
        self._context: Audio = np.zeros(_CONTEXT, np.float32)
        self._levels_db = deque([0.0] * (_DIP_FRAMES + 2), maxlen=_DIP_FRAMES + 2)
        self._onset_s = -np.inf
        self.speaking = False
        self.speech_end_s = -np.inf  # of the last frame that held speech

    def step(self, frame: Audio, end_s: float) -> Onset | None:
        """Takes the `FRAME` samples that end at `end_s`."""
        samples = np.concatenate([self._context, frame])
        self._context = frame[-_CONTEXT:]
        chance, *self._state = self._model.run(
            None, {"input": samples[None], "h": self._state[0], "c": self._state[1]}
        )
        level_db = 10 * np.log10(np.sum(np.abs(np.fft.rfft(frame * _WINDOW)[_BAND]) ** 2) + 1e-10)
        rose = level_db - max(list(self._levels_db)[:_DIP_FRAMES]) > _RISE_DB
        self._levels_db.append(level_db)

        was_speaking, pause_s = self.speaking, end_s - FRAME_S - self.speech_end_s
        self.speaking = chance[0] > (_SPEECH_GOES_ON if was_speaking else _SPEECH_STARTS)
        if not self.speaking:
            return None
        self.speech_end_s = end_s
        if was_speaking and not (rose and end_s - self._onset_s > _ONSET_SPACING_S):
            return None
        self._onset_s = end_s
        return Onset(end_s - FRAME_S * (3 if was_speaking else 1), 0.0 if was_speaking else pause_s)


def speech_frames(settings: Settings, recording: Audio) -> list[bool]:
    """For each `FRAME` of a whole recording, however quiet, whether it holds speech."""
    activity, spoken = Activity(settings), []
    gain = np.float32(min(30, 0.5 / (np.abs(recording).max(initial=0) + 1e-9)))
    for index, frame in enumerate(np.pad(recording, (0, -len(recording) % FRAME)).reshape(-1, FRAME)):
        activity.step(frame * gain, (index + 1) * FRAME_S)
        spoken.append(activity.speaking)
    return spoken
