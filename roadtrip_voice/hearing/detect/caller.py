"""How far one caller has got. Under quieter talk there is no silence, so they end where their level does."""

import functools

import numpy as np

from roadtrip_voice.hearing.detect.activity import FRAME_S
from roadtrip_voice.hearing.detect.scene import Scene, Span


class Caller:
    def __init__(self, scene: Scene, start_s: float) -> None:
        self._scene, self._limits, self._start_s = scene, scene.parameters.overtalk, start_s
        before = Span(start_s - self._limits.background_s, start_s - FRAME_S)
        talk_s = len(scene.activity.speech(before.start_s, before.end_s)[0]) * FRAME_S
        self.amid_talk = talk_s > self._limits.least_background_s
        self._background_db = scene.loudness_db(before) if self.amid_talk else np.inf
        self._loudness_db = functools.lru_cache(maxsize=1)(scene.loudness_db)

    @property
    def _level_db(self) -> float:
        opening = Span(self._start_s, min(self._scene.now_s, self._start_s + self._limits.opening_s))
        return self._loudness_db(opening)

    @property
    def stands_out(self) -> bool:
        """From talk that was going on already."""
        return self.amid_talk and self._level_db - self._background_db > self._limits.least_lead_db

    @property
    def span(self) -> Span:
        heard, limits = self._scene.until_pause(self._start_s), self._limits
        if not self.stands_out:
            return heard
        times_s, levels_db = self._scene.activity.speech(heard.start_s, heard.end_s)
        quietest_db = max(self._background_db + limits.above_background_db, self._level_db - limits.range_db)
        resuming_db = self._level_db - limits.quieter_db
        held_db, end_s = np.minimum(levels_db[1:], levels_db[:-1]), None  # for two frames running
        for time_s, level_db in zip(times_s[1:].tolist(), held_db.tolist(), strict=True):
            resumes = end_s is not None and time_s - end_s > limits.gap_s
            if level_db > (resuming_db if resumes else quietest_db):
                end_s = time_s
        return heard if end_s is None else Span(heard.start_s, min(heard.end_s, end_s + limits.fade_s))

    @property
    def silence_s(self) -> float:
        return self._scene.now_s - self.span.end_s if self.stands_out else self._scene.silence_s
