"""How far one caller has got. Under other talk there is no silence.

So they end where sound from their direction does, or with one microphone, where their level does.
"""

import functools
from dataclasses import replace

import numpy as np

from roadtrip_voice.hearing.detect.activity import FRAME_S, Onset
from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.ports import Source

_NEARBY_S = 1.0  # talk this close to a command may have gone on underneath it
_LEAST_NEARBY_S = 0.15
_RIVALS_VOICE_S = 2.0
_WAKE_WORD_S = 0.5


class Caller:
    def __init__(self, scene: Scene, onset: Onset) -> None:
        self._scene, self._limits, self._onset = scene, scene.parameters.overtalk, onset
        self._start_s = start_s = onset.at_s
        before = Span(start_s - self._limits.background_s, start_s - FRAME_S)
        self.amid_talk = scene.talk_s(before.start_s, before.end_s) > self._limits.least_background_s
        self._background_db = scene.loudness_db(before) if self.amid_talk else np.inf
        self._loudness_db = functools.lru_cache(maxsize=1)(scene.loudness_db)

    @property
    def _level_db(self) -> float:
        opening = Span(self._start_s, min(self._scene.now_s, self._start_s + self._limits.opening_s))
        return self._loudness_db(opening)

    @property
    def stands_out(self) -> bool:
        """From other talk."""
        return self._scene.has_rival or (
            self.amid_talk and self._level_db - self._background_db > self._limits.least_lead_db
        )

    @property
    def span(self) -> Span:
        scene, limits = self._scene, self._limits
        heard = scene.until_pause(self._start_s)
        if scene.focus and scene.has_rival:
            return Span(self._start_s, scene.focus.last_spoke_s + limits.fade_s)
        if not self.stands_out:
            return heard
        times_s, levels_db = scene.activity.speech(heard.start_s, heard.end_s)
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

    def source(self, span: Span) -> Source:
        """Of their sentence, with what it takes to tell a rival's voice from theirs."""
        scene = self._scene
        source, breath_s = scene.source(span), scene.parameters.detection.breath_s
        before = scene.talk_s(span.start_s - _NEARBY_S, span.start_s - FRAME_S) > _LEAST_NEARBY_S
        after = scene.talk_s(span.end_s + FRAME_S, span.end_s + _NEARBY_S) > _LEAST_NEARBY_S
        if not (before or after):
            return source
        rival = (span.start_s - _RIVALS_VOICE_S, span.start_s) if before else (span.end_s, scene.now_s)
        clear = not before or (self._onset.pause_s >= breath_s and not after) or self.stands_out
        opening = scene.audio(Span(span.start_s, span.start_s + _WAKE_WORD_S)) if clear else None
        return replace(source, rival=scene.tape.read(*rival), opening=opening)
