"""Where speech starts, dips and stops: Silero's judgement, sharpened by the level of the speech band."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice import models
from roadtrip_voice.hearing.parameters import Detection
from roadtrip_voice.models.onnx import open_model
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.settings import Settings

FRAME = 512
FRAME_S = FRAME / RATE
_CONTEXT = 64
_BAND = slice(300 * FRAME // RATE, 4000 * FRAME // RATE)
_WINDOW = np.hanning(FRAME)
_DIP_FRAMES = 4
_RECENT_FRAMES = 48
_KEPT_FRAMES = 640  # 20 s


@dataclass(frozen=True)
class Onset:
    """A place where a sentence could begin."""

    at_s: float
    pause_s: float  # of silence before it; 0 for a mere dip in talk that goes on


class Activity:
    def __init__(self, settings: Settings, detection: Detection | None = None) -> None:
        self._model, self._limits = open_model(models.path(settings, "silero")), detection or Detection()
        self._state = [np.zeros((1, 1, 128), np.float32)] * 2
        self._context: Audio = np.zeros(_CONTEXT, np.float32)
        self._levels_db = deque([0.0] * _RECENT_FRAMES, maxlen=_RECENT_FRAMES)
        self._spoken: deque[tuple[float, float]] = deque(
            maxlen=_KEPT_FRAMES
        )  # each frame's end, and its level
        self._onset_s = -np.inf
        self.onsets: deque[Onset] = deque(maxlen=64)
        self.speaking = False
        self.speech_end_s = -np.inf  # of the last frame that held speech

    def step(self, frame: Audio, end_s: float) -> Onset | None:
        """Takes the `FRAME` samples that end at `end_s`."""
        samples, limits = np.concatenate([self._context, frame]), self._limits
        self._context = frame[-_CONTEXT:]
        chance, *self._state = self._model.run(
            None, {"input": samples[None], "h": self._state[0], "c": self._state[1]}
        )
        band = np.fft.rfft(frame * _WINDOW)[_BAND]
        level_db = 10 * math.log10(np.vdot(band, band).real + 1e-10)
        earlier_db = list(self._levels_db)[:-2]
        self._levels_db.append(level_db)

        was_speaking, pause_s = self.speaking, end_s - FRAME_S - self.speech_end_s
        self.speaking = chance[0] > (limits.speech_goes_on if was_speaking else limits.speech_starts)
        if not self.speaking:
            if pause_s > limits.forgets_after_s:
                self._state[1] = self._state[1] * np.float32(limits.memory)
            return None
        self.speech_end_s = end_s
        self._spoken.append((end_s, level_db))
        rose = level_db - max(earlier_db[-_DIP_FRAMES:]) > limits.rise_db
        louder = level_db - max(earlier_db) > limits.louder_db
        spacing_s = limits.onset_spacing_s / (2 if louder else 1)
        if was_speaking and not ((rose or louder) and end_s - self._onset_s > spacing_s):
            return None
        self._onset_s = end_s
        self.onsets.append(
            Onset(end_s - FRAME_S * (3 if was_speaking else 1), 0.0 if was_speaking else pause_s)
        )
        return self.onsets[-1]

    def speech(self, start_s: float, end_s: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The end and the level, in dB, of each recent frame of speech in a span."""
        frames = [each for each in self._spoken if start_s < each[0] <= end_s]
        times_s, levels_db = np.array(frames).reshape(-1, 2).T
        return times_s, levels_db


def speech_frames(settings: Settings, recording: Audio) -> list[bool]:
    """For each `FRAME` of a whole recording, however quiet, whether it holds speech."""
    activity, spoken = Activity(settings), []
    gain = np.float32(min(30, 0.5 / (np.abs(recording).max(initial=0) + 1e-9)))
    for index, frame in enumerate(np.pad(recording, (0, -len(recording) % FRAME)).reshape(-1, FRAME)):
        activity.step(frame * gain, (index + 1) * FRAME_S)
        spoken.append(activity.speaking)
    return spoken
