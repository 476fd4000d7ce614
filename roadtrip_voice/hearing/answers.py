"""Listens for what needs no wake word: answers, dictation, and a command just after the chime."""

from dataclasses import dataclass

from roadtrip_voice.hearing.activity import Onset
from roadtrip_voice.hearing.grammar import Grammar
from roadtrip_voice.hearing.monologue import Monologue
from roadtrip_voice.hearing.recognizers import LONGEST_S, ONE_WORD_S, Care, Certainty, Sentence
from roadtrip_voice.hearing.scene import BREATH_S, Scene, Span
from roadtrip_voice.ports import Attention, Utterance

_PAUSE_S = 0.3  # the least silence on each side of a whole utterance
_DOUBTFUL_PAUSE_S = 0.8  # after what only resembles an answer, and may be the first word of some talk
_SHORTEST_S = 0.12
_LONGEST_ANSWER_S = 3.0
_SPOT_FROM_S, _SPOT_BY_S = 0.5, 1.8
_EAGER_S = 0.4  # how long before it was asked for a dictation may begin


@dataclass
class _Turn:
    """Talk that began after a pause."""

    talk: Monologue
    open_ended: bool | None = None  # it began like a sentence with free words; None until looked at
    span: Span | None = None  # of the last try
    sentence: Sentence | None = None  # from the last try


class AnswerListener:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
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
        talk = self._dictation or (self._turn.talk if self._turn and self._turn.open_ended else None)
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
        if self._turn and self._turn.open_ended:
            self._turn.talk.follow(onset)
        elif onset and onset.pause_s >= _PAUSE_S:
            self._begin_turn(onset)
        answer = self._answer(self._turn, attention) if self._turn else None
        return answer or self._dictated(onset, attention)

    def _begin_turn(self, onset: Onset | None) -> None:
        self._turn = _Turn(Monologue(self._scene, onset.at_s)) if onset else None

    def _answer(self, turn: _Turn, attention: Attention) -> Utterance | None:
        scene, span, silence_s = self._scene, turn.talk.span, turn.talk.silence_s
        if not (attention.answers or attention.woken):
            self._turn = turn if silence_s < _PAUSE_S else None
            return None
        grammar = scene.grammar(attention.answers, attention.commands if attention.woken else None)
        if turn.open_ended is None and span.length_s >= (
            _SPOT_FROM_S if silence_s >= BREATH_S else _SPOT_BY_S
        ):
            turn.open_ended = self._begins_free_words(span, attention)
        if turn.open_ended:
            cut_short = span.length_s >= attention.limit_s
            if silence_s < max(_PAUSE_S, attention.pause_s) and not cut_short:
                return None
            self._begin_turn(turn.talk.taken_over)
            return self._utterance(span, scene.recognize(span, grammar, Care.BARE), grammar, cut_short)
        if span.length_s > (LONGEST_S if attention.woken else _LONGEST_ANSWER_S):
            self._turn = None
            return None
        if silence_s >= BREATH_S and span != turn.span and span.length_s >= _SHORTEST_S:
            care = Care.COMMAND if attention.woken and span.length_s >= ONE_WORD_S else Care.BARE
            turn.span, turn.sentence = span, scene.recognize(span, grammar, care)
        sentence = turn.sentence if span == turn.span else None
        if silence_s < _wait_s(sentence, grammar, attention):
            return None
        self._turn = None
        return self._utterance(span, sentence, grammar)

    def _utterance(
        self, span: Span, sentence: Sentence | None, grammar: Grammar, cut_short: bool = False
    ) -> Utterance | None:
        own, times_s = self._scene.own_voice, (span.start_s, span.end_s)
        if not sentence or own.was_echo(*times_s) or own.said(sentence.words, *times_s):
            return None
        if self._dictation and self._dictation.start_s < span.start_s:
            return None  # the last words of a dictation are a part of it, whatever they are
        return self._scene.utterance(span, sentence, grammar, cut_short)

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
        elif not self._dictation and turn and turn.talk.start_s >= self._asked_s - _EAGER_S:
            self._dictation = Monologue(scene, turn.talk.start_s)
        if not (talk := self._dictation):
            return None
        talk.follow(onset)
        span = talk.span
        if talk.silence_s >= BREATH_S and (span.length_s < _SHORTEST_S or scene.is_own(span)):
            self.forget_before(span.end_s + _SHORTEST_S)
            return None
        cut_short = span.length_s >= attention.limit_s
        if talk.silence_s < max(_PAUSE_S, attention.pause_s) and not cut_short:
            return None
        return Utterance(
            scene.transcribe(span), False, span.start_s, span.end_s, scene.audio(span), cut_short
        )


def _wait_s(sentence: Sentence | None, grammar: Grammar, attention: Attention) -> float:
    """How much silence must follow. A long pause that is meant for free words holds no other answer up."""
    if not sentence:
        return _PAUSE_S
    if attention.woken and not sentence.free_words:
        return 2 * _PAUSE_S if grammar.may_go_on(sentence.words) else 0.0
    pause_s = _PAUSE_S if sentence.plain or sentence.free_words else _DOUBTFUL_PAUSE_S
    if sentence.free_words or attention.dictation or not grammar.has_wildcards:
        return max(pause_s, attention.pause_s)
    return pause_s
