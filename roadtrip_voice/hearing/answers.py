"""Listens for what needs no wake word: answers, dictation, and a command just after the chime."""

from dataclasses import dataclass

from roadtrip_voice.hearing.activity import Onset
from roadtrip_voice.hearing.grammar import Grammar
from roadtrip_voice.hearing.recognizers import LONGEST_S, Certainty, Sentence
from roadtrip_voice.hearing.scene import BREATH_S, Scene, Span
from roadtrip_voice.ports import Attention, Utterance

_PAUSE_S = 0.3  # the least silence on each side of a whole utterance
_SHORTEST_S = 0.12
_LONGEST_ANSWER_S = 3.0
_SPOT_AFTER_S = 1.8
_EAGER_S = 0.4  # how long before it was asked for an answer may begin


@dataclass
class _Turn:
    """Talk that began after a pause."""

    start_s: float
    open_ended: bool | None = None  # it began like a sentence with free words; None until looked at
    span: Span | None = None  # of the last try
    sentence: Sentence | None = None  # from the last try


class AnswerListener:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._turn: _Turn | None = None
        self._dictation_s: float | None = None
        self._wanted: tuple[int, bool, bool] | None = None
        self._asked_s = 0.0

    @property
    def start_s(self) -> float | None:
        """Of the talk that may prove to be wanted."""
        return self._dictation_s if self._dictation_s is not None else self._turn and self._turn.start_s

    @property
    def taking_words(self) -> bool:
        return self._dictation_s is not None or bool(self._turn and self._turn.open_ended)

    def forget_before(self, time_s: float) -> None:
        if self._turn and self._turn.start_s < time_s:
            self._turn = None
        if self._dictation_s is not None and self._dictation_s < time_s:
            self._dictation_s = None

    def step(self, onset: Onset | None, attention: Attention) -> Utterance | None:
        wanted = (id(attention.answers), attention.dictation, attention.woken)
        if wanted != self._wanted:
            self._wanted, self._asked_s = wanted, self._scene.now_s
        if onset and onset.pause_s >= _PAUSE_S and not (self._turn and self._turn.open_ended):
            self._turn = _Turn(onset.at_s)
        return self._answer(attention) or self._dictation(attention)

    def _answer(self, attention: Attention) -> Utterance | None:
        scene, turn = self._scene, self._turn
        if not turn:
            return None
        if not (attention.answers or attention.woken):
            if scene.silence_s >= _PAUSE_S:
                self._turn = None
            return None
        grammar = scene.grammar(attention.answers, attention.commands if attention.woken else None)
        span = scene.until_pause(turn.start_s)
        if turn.open_ended is None and (span.length_s > _SPOT_AFTER_S or scene.silence_s >= BREATH_S):
            turn.open_ended = self._begins_free_words(span, attention)
        limit_s = (
            attention.limit_s if turn.open_ended else LONGEST_S if attention.woken else _LONGEST_ANSWER_S
        )
        too_long = span.length_s >= limit_s
        long_wait_s = max(_PAUSE_S, attention.pause_s)
        ready = scene.silence_s >= (long_wait_s if turn.open_ended else BREATH_S) or (
            too_long and turn.open_ended
        )
        if ready and span != turn.span and span.length_s >= _SHORTEST_S:
            turn.span = span
            turn.sentence = scene.recognize(span, grammar, strict=not attention.woken or span.length_s < 0.8)
        sentence = turn.sentence if span == turn.span else None
        if scene.silence_s < self._wait_s(sentence, grammar, attention) and not too_long:
            return None
        if not sentence and turn.open_ended and not ready:
            return None
        self._turn = None
        if not sentence or scene.own_voice.said(sentence.words, span.start_s, span.end_s):
            return None
        if self._dictation_s is not None and self._dictation_s < span.start_s:
            return None
        return scene.utterance(span, sentence, grammar, cut_short=too_long)

    def _begins_free_words(self, span: Span, attention: Attention) -> bool:
        scene = self._scene
        grammar = scene.grammar(attention.answers)
        if not grammar.has_wildcards or span.length_s < 0.5:
            return False
        return scene.recognizer.spot(scene.audio(span), grammar.openings) == Certainty.SURE

    def _wait_s(self, sentence: Sentence | None, grammar: Grammar, attention: Attention) -> float:
        """Where there are free words, the long pause is for them, and other answers need not wait it out."""
        if sentence and attention.woken and not sentence.free_words and not grammar.may_go_on(sentence.words):
            return 0.0
        if sentence and (sentence.free_words or attention.dictation or not grammar.has_wildcards):
            return max(_PAUSE_S, attention.pause_s)
        return _PAUSE_S

    def _dictation(self, attention: Attention) -> Utterance | None:
        scene = self._scene
        if not attention.dictation:
            self._dictation_s = None
        elif self._dictation_s is None and self._turn and self._turn.start_s >= self._asked_s - _EAGER_S:
            self._dictation_s = self._turn.start_s
        if self._dictation_s is None:
            return None
        span = scene.until_pause(self._dictation_s)
        if scene.silence_s >= BREATH_S and (
            span.length_s < _SHORTEST_S
            or (scene.own_voice.was_speaking(span.start_s) and scene.own_voice.was_speaking(span.end_s))
        ):
            self.forget_before(scene.now_s)
            return None
        too_long = span.length_s >= attention.limit_s
        if scene.silence_s < max(_PAUSE_S, attention.pause_s) and not too_long:
            return None
        return Utterance(scene.transcribe(span), False, span.start_s, span.end_s, scene.audio(span), too_long)
