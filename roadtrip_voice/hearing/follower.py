"""Follows one call to the end of its sentence, through pauses for thought and under other people's talk."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from roadtrip_voice.hearing.activity import FRAME_S, Onset
from roadtrip_voice.hearing.attempt import Attempt
from roadtrip_voice.hearing.recognizers import ONE_WORD_S, Care, Certainty
from roadtrip_voice.hearing.scene import Scene, Span
from roadtrip_voice.hearing.wake import Call, is_talk_about_it
from roadtrip_voice.language.words import plain
from roadtrip_voice.ports import Attention, Evidence, Judgement, Utterance

_RETRACTING = {"no", "nope", "not", "wait", "sorry", "actually", "oops", "don't", "never", "scratch"}
_CONTINUING = _RETRACTING | {
    "and",
    "then",
    "also",
    "plus",
    "or",
    "i",
    "oh",
    "um",
    "uh",
    "er",
    "to",
    "for",
    "from",
}
_SHORTEST_COMMAND_S = 1.0
_SHORTEST_SEQUEL_S = 0.15
_BACKGROUND_S, _BACKGROUND_SHARE = 3.0, 0.3
_SOFT_ENDING_S = 0.12  # a last syllable fades below the level of other talk


@dataclass(frozen=True)
class Pending:
    """What sounds like a whole command, while hearing makes sure that no more follows."""

    utterance: Utterance


class Stage(Enum):
    """LISTENING ─pause─► WAITING ─silence─► OVER
    ▲                      │ more speech
    ├──── it was unclear ──┤
    └── it belongs ── SEQUEL ─someone else's─► OVER
    """

    LISTENING = auto()
    WAITING = auto()  # all that was said has been decoded
    SEQUEL = auto()  # speech has followed a clear command
    OVER = auto()


class Follower:
    def __init__(self, scene: Scene, call: Call) -> None:
        self._scene, self._limits, self.call = scene, scene.parameters.endpointing, call
        self.start_s, self.stage = call.onset.at_s, Stage.LISTENING
        self._doubted = call.certainty == Certainty.MAYBE
        self._attempt: Attempt | None = None
        self._fallback: Attempt | None = None  # a plain command that later words may or may not change
        self._tries, self._announced, self._soft_end_s = 0, False, 0.0
        heard_s = len(scene.activity.speech(self.start_s - _BACKGROUND_S, self.start_s)[0]) * FRAME_S
        self._amid_talk = heard_s > _BACKGROUND_SHARE * _BACKGROUND_S

    @property
    def is_sure(self) -> bool:
        return not self._doubted

    def step(self, onset: Onset | None, attention: Attention) -> Iterator[Pending | Utterance]:
        span = self._scene.until_pause(self.start_s)
        if self.stage is Stage.WAITING and self._attempt and span != self._attempt.span:
            self.stage = Stage.SEQUEL if self._attempt.judgement.is_clear else Stage.LISTENING
        if self.stage is Stage.LISTENING:
            yield from self._listen(span, onset, attention)
        if self.stage in (Stage.WAITING, Stage.SEQUEL):
            assert self._attempt
            yield from (
                self._wait(self._attempt) if self.stage is Stage.WAITING else self._sequel(self._attempt)
            )

    def _listen(self, span: Span, onset: Onset | None, attention: Attention) -> Iterator[Utterance]:
        scene, limits = self._scene, self._limits
        longest_s, most_tries = (
            (limits.longest_doubted_s, limits.most_doubted_tries)
            if self._doubted
            else (limits.longest_s, limits.most_tries)
        )
        if self._fallback:
            longest_s = self._fallback.span.length_s + limits.longest_doubted_s
        if span.length_s > longest_s or self._tries >= most_tries:
            yield from self._finish(self._fallback or self._attempt, cut_short=not self._fallback)
        elif scene.at_a_breath or (self.is_sure and scene.silence_s >= limits.first_try_s):
            self._attempt, self.stage = self._try(span, attention), Stage.WAITING
        elif end_s := self._soft_end(span) or self._dip(onset):
            attempt = self._try(Span(self.start_s, end_s), attention)
            if self._soft_end_s == end_s:
                attempt.refine()
            if attempt.judgement is Judgement.PLAIN or (
                attempt.judgement.settled and self._soft_end_s == end_s
            ):
                self._attempt, self.stage = attempt, Stage.SEQUEL
            self._attempt = self._attempt or attempt

    def _try(self, span: Span, attention: Attention) -> Attempt:
        wake_word = self._scene.wake_word if self.call.certainty else ""
        grammar = self._scene.grammar(attention.commands, attention.answers, wake_word=wake_word)
        care = Care.COMMAND if wake_word or span.length_s >= ONE_WORD_S else Care.BARE
        self._tries += 1
        attempt = Attempt(self._scene, span, grammar, care, attention)
        evidence = attempt.utterance.evidence
        self._doubted &= not (
            evidence and evidence.transcripts and self.call.onset.pause_s and evidence.called
        )
        return attempt

    def _dip(self, onset: Onset | None) -> float | None:
        """Someone may start talking before there is a real pause."""
        return onset.at_s - 0.15 if onset and self.is_sure and onset.at_s - self.start_s > 1.2 else None

    def _soft_end(self, span: Span) -> float | None:
        """Under other talk there is no silence, so the end is where the caller's own level stops."""
        if not self._amid_talk or span.length_s < _SHORTEST_COMMAND_S:
            return None
        times_s, levels_db = self._scene.activity.speech(span.start_s, span.end_s)
        loud_s = float(times_s[levels_db > np.percentile(levels_db, 90) - self._limits.quieter_db][-1])
        end_s = max(loud_s + _SOFT_ENDING_S, self._soft_end_s + self._limits.soft_pause_s)
        if span.end_s < end_s + self._limits.soft_pause_s or not end_s - self.start_s > _SHORTEST_COMMAND_S:
            return None
        if end_s > loud_s + 3 * self._limits.soft_pause_s:
            return None
        self._soft_end_s = end_s
        return end_s

    def _wait(self, attempt: Attempt) -> Iterator[Pending | Utterance]:
        limits, silence_s = self._limits, self._scene.silence_s
        if silence_s >= limits.more_tries_s:
            attempt.refine()
        elif attempt.judgement is not Judgement.PLAIN:
            return
        if silence_s >= limits.chime_s.get(attempt.judgement, np.inf):
            yield from self._announce(attempt)
        if silence_s >= (
            limits.lone_wake_word_s if attempt.is_lone_wake_word else limits.wait_s[attempt.judgement]
        ):
            yield from self._finish(attempt if attempt.judgement.is_clear else self._fallback or attempt)
        elif attempt.is_empty and self._doubted and silence_s >= limits.lone_wake_word_s:
            self.stage = Stage.OVER

    def _announce(self, attempt: Attempt) -> Iterator[Pending]:
        trusted = (
            attempt.judgement is Judgement.PLAIN
            or self.call.onset.pause_s >= self._scene.parameters.detection.breath_s
        )
        if trusted and self.call.certainty and not self._announced:
            self._announced = True
            yield Pending(attempt.utterance)

    def _sequel(self, attempt: Attempt) -> Iterator[Pending | Utterance]:
        """Whether what follows a clear command is more of it."""
        scene, limits, is_plain = self._scene, self._limits, attempt.judgement is Judgement.PLAIN
        if is_plain:
            yield from self._announce(attempt)
        times_s = scene.activity.speech(attempt.span.end_s, scene.now_s)[0]
        sequel = scene.until_pause(float(times_s[0]) if len(times_s) else scene.now_s)
        if sequel.length_s < limits.sequel_s and not scene.at_a_breath:
            return
        quieter = scene.loudness_db(sequel) < scene.loudness_db(attempt.span) - limits.quieter_db - 5 * (
            not self._amid_talk
        )
        if sequel.length_s < _SHORTEST_SEQUEL_S or quieter or scene.different_voices(attempt.span, sequel):
            if attempt.judgement.settled or scene.now_s - attempt.span.end_s > limits.wait_s[Judgement.OPEN]:
                yield from self._finish(attempt)
                return
        elif is_plain:
            first = next(iter(plain(scene.transcribe(sequel)).split()), "")
            if first not in _CONTINUING and not scene.at_a_breath:
                yield from self._finish(attempt)
                return
            self._fallback = None if first in _RETRACTING else attempt
        self.stage = Stage.LISTENING

    def _finish(self, attempt: Attempt | None, cut_short: bool = False) -> Iterator[Utterance]:
        """What is not clear gets a reply, so it is passed on only if the Referee was plainly called."""
        scene, self.stage = self._scene, Stage.OVER
        if attempt is None or cut_short:
            span = scene.until_pause(self.start_s)
            plainly_called = (
                self.is_sure and self.call.certainty and attempt is not None and not attempt.is_empty
            )
            if plainly_called and self.call.onset.pause_s >= scene.parameters.detection.real_pause_s:
                yield Utterance("", True, span.start_s, span.end_s, scene.audio(span), True, Evidence())
            return
        span, utterance = attempt.span, attempt.utterance
        if not self.call.certainty and (scene.is_own(span) or not utterance.text):
            return
        if attempt.judgement is not Judgement.PLAIN and is_talk_about_it(scene, self.call):
            return
        after_a_pause = self.call.onset.pause_s >= scene.parameters.detection.breath_s
        shortest_s, longest_s = scene.parameters.spotting.sentence_s
        called = self.is_sure and (not attempt.is_empty or shortest_s < span.length_s < longest_s)
        if attempt.is_lone_wake_word or attempt.judgement.is_clear or (called and after_a_pause):
            yield utterance
        elif called and not attempt.is_empty:
            yield replace(utterance, tentative=not self._amid_talk)
