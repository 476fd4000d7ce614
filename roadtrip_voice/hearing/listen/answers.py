"""Listens for what needs no wake word: answers, and dictation."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from roadtrip_voice.hearing.detect.activity import Onset
from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.hearing.listen.attempt import Attempt
from roadtrip_voice.hearing.listen.monologue import Monologue
from roadtrip_voice.hearing.recognise.recognizers import Care, Certainty
from roadtrip_voice.ports import Attention, Clarity, Utterance


class _Stage(Enum):
    """BEGUN leads to one of the others, as soon as there is enough of the talk to tell."""

    BEGUN = auto()
    SHORT = auto()  # it must be a whole answer, between pauses
    OPEN_ENDED = auto()  # it began like a sentence with free words, and may pause for thought


@dataclass
class _Turn:
    """Talk that began after a pause."""

    talk: Monologue
    stage: _Stage = _Stage.BEGUN
    attempt: Attempt | None = None


class AnswerListener:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._limits = scene, scene.parameters.answering
        self._turn: _Turn | None = None
        self._dictation: Monologue | None = None
        self._wanted: tuple[int, bool] | None = None
        self._asked_s = 0.0

    @property
    def start_s(self) -> float | None:
        """Of the talk that may prove to be wanted."""
        talk = self._dictation or (self._turn.talk if self._turn else None)
        return talk.start_s if talk else None

    def is_amid_free_words(self, time_s: float) -> bool:
        talk = self._dictation or (
            self._turn.talk if self._turn and self._turn.stage is _Stage.OPEN_ENDED else None
        )
        return talk is not None and talk.start_s < time_s

    def forget_before(self, time_s: float) -> None:
        if self._turn and self._turn.talk.start_s < time_s:
            self._turn = None
        if self._dictation and self._dictation.start_s < time_s:
            self._dictation = None

    def step(self, onset: Onset | None, attention: Attention) -> Utterance | None:
        wanted = (id(attention.answers), attention.dictation)
        if wanted != self._wanted:
            self._wanted, self._asked_s = wanted, self._scene.now_s
        if self._turn and self._turn.stage is _Stage.OPEN_ENDED:
            self._turn.talk.follow(onset)
        elif onset and onset.pause_s >= self._limits.pause_s:
            self._begin_turn(onset)
        answer = self._answer(self._turn, attention) if self._turn else None
        return answer or self._dictated(onset, attention)

    def _begin_turn(self, onset: Onset | None) -> None:
        self._turn = _Turn(Monologue(self._scene, onset.at_s)) if onset else None

    def _answer(self, turn: _Turn, attention: Attention) -> Utterance | None:
        scene, limits, span, silence_s = self._scene, self._limits, turn.talk.span, turn.talk.silence_s
        if not attention.answers:
            self._turn = turn if silence_s < limits.pause_s else None
            return None
        grammar = scene.grammar(attention.answers)
        if turn.stage is _Stage.BEGUN and span.length_s >= limits.spot_s[not scene.at_a_breath]:
            turn.stage = _Stage.OPEN_ENDED if self._begins_free_words(span, attention) else _Stage.SHORT
        if turn.stage is _Stage.OPEN_ENDED:
            cut_short = span.length_s >= attention.limit_s
            if silence_s < max(limits.pause_s, attention.pause_s) and not cut_short:
                return None
            self._begin_turn(turn.talk.taken_over)
            return self._utterance(Attempt(scene, span, grammar, Care.BARE, attention), attention, cut_short)
        if span.length_s > limits.longest_s:
            self._turn = None
            return None
        if (
            scene.at_a_breath
            and span.length_s >= limits.shortest_s
            and not (turn.attempt and turn.attempt.span == span)
        ):
            turn.attempt = Attempt(scene, span, grammar, Care.BARE, attention)
        attempt = turn.attempt if turn.attempt and turn.attempt.span == span else None
        if attempt and silence_s >= limits.pause_s:
            attempt.refine()
            if attempt.clarity is Clarity.FREE_WORDS and attention.pause_s:
                turn.stage = _Stage.OPEN_ENDED
                return None
        if silence_s < self._wait_s(attempt, attention, grammar.has_wildcards):
            return None
        self._turn = None
        return self._utterance(attempt, attention) if attempt else None

    def _wait_s(self, attempt: Attempt | None, attention: Attention, has_wildcards: bool) -> float:
        """How much silence must follow. A long pause, meant for free words, holds no other answer up."""
        limits, clarity = self._limits, attempt.clarity if attempt else Clarity.PLAIN
        waits_s = {Clarity.PLAIN: limits.pause_s, Clarity.CLEAR: limits.loose_pause_s}
        pause_s = waits_s.get(clarity, limits.doubtful_pause_s)
        if attempt and not (has_wildcards and clarity.settled and not attention.dictation):
            return max(pause_s, attention.pause_s)
        return pause_s

    def _utterance(self, attempt: Attempt, attention: Attention, cut_short: bool = False) -> Utterance | None:
        """One that is not understood goes to the session too, which asks again."""
        attempt.refine()
        scene, span, utterance = self._scene, attempt.span, attempt.utterance
        own, times_s, evidence = scene.own_voice, (span.start_s, span.end_s), utterance.evidence
        if not utterance.text or own.was_echo(*times_s) or own.said(utterance.text.split(), *times_s):
            return None
        templated = evidence is not None and any(each.confidence > 0 for each in evidence.sentences[:1])
        if not templated and (attention.dictation or scene.is_own(span)):
            return None
        if self._dictation and self._dictation.start_s < span.start_s:
            return None  # the last words of a dictation are a part of it, whatever they are
        return replace(utterance, audio=scene.audio(span), cut_short=cut_short, source=scene.source(span))

    def _begins_free_words(self, span: Span, attention: Attention) -> bool:
        scene = self._scene
        grammar = scene.grammar(attention.answers)
        if not grammar.has_wildcards:
            return False
        return scene.recognizer.spot(scene.audio(span), grammar.openings) == Certainty.SURE

    def _dictated(self, onset: Onset | None, attention: Attention) -> Utterance | None:
        scene, turn = self._scene, self._turn
        if not attention.dictation:
            self._dictation = None
        elif not self._dictation and turn and turn.talk.start_s >= self._asked_s - self._limits.eager_s:
            self._dictation = Monologue(scene, turn.talk.start_s)
        if not (talk := self._dictation):
            return None
        talk.follow(onset)
        span = talk.span
        if talk.silence_s >= scene.parameters.detection.breath_s and (
            span.length_s < self._limits.shortest_s or scene.is_own(span)
        ):
            self.forget_before(span.end_s + self._limits.shortest_s)
            return None
        cut_short = span.length_s >= attention.limit_s
        if talk.silence_s < max(self._limits.pause_s, attention.pause_s) and not cut_short:
            return None
        text, audio = scene.transcribe(span), scene.audio(span)
        return Utterance(text, False, span.start_s, span.end_s, audio, cut_short, source=scene.source(span))
