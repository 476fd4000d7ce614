"""Listens for the wake word at every onset, and follows it to the end of its sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from roadtrip_voice.hearing.activity import Onset
from roadtrip_voice.hearing.denoise import rms
from roadtrip_voice.hearing.grammar import Grammar
from roadtrip_voice.hearing.recognizers import LONGEST_S, Care, Certainty, Sentence
from roadtrip_voice.hearing.scene import BREATH_S, Scene, Span
from roadtrip_voice.ports import Attention, Utterance

_SHORTEST_S = 0.25
_LEAD_IN_S = 0.12
_SLOWER_S = 0.45
_REAL_PAUSE_S = 0.25
_UNFINISHED_WAIT_S = 0.55  # after "pass the story", in case "to Maya" follows
_DOUBTFUL_WAIT_S = 0.3  # it may be the first half of another sentence
_FREE_WORDS_WAIT_S = 0.9
_GIVE_UP_S = 0.8
_BREATH_S = {Certainty.MAYBE: BREATH_S, Certainty.SURE: 0.09}
_TRIES = {Certainty.MAYBE: 2, Certainty.SURE: 10}
_LONGEST_S = {Certainty.MAYBE: 4.0, Certainty.SURE: LONGEST_S - 0.5}
_SHORTEST_COMMAND_S, _LONGEST_COMMAND_S = 1.0, 3.5  # of ordinary ones
_DROWNED = 1.9  # speech and noise together, over the noise alone: speech about 4 dB above it


@dataclass(frozen=True)
class WakeWord:
    """The wake word was just said, and its sentence may still be going on."""

    at_s: float


@dataclass
class _Lead:
    """An onset that may prove to be the start of a command."""

    onset: Onset
    certainty: Certainty | None = None  # None until the wake word has been looked for
    doubted: bool = False  # at the first look
    tries: int = 0
    span: Span | None = None  # of the last try
    sentence: Sentence | None = None  # from the last try


class CommandListener:
    def __init__(self, scene: Scene, wake_word: str) -> None:
        self._scene, self._wake_word = scene, wake_word
        self._spot_after_s = 0.25 + 0.045 * len(wake_word)
        self._leads: list[_Lead] = []
        self._passed_over: Onset | None = None  # the latest after a real pause

    @property
    def following_since_s(self) -> float | None:
        return min((lead.onset.at_s for lead in self._leads if lead.certainty), default=None)

    def undecided(self, start_s: float) -> bool:
        """What began at this time may yet prove to be a command."""
        return any(
            abs(lead.onset.at_s - start_s) < 0.1 and lead.certainty != Certainty.MAYBE for lead in self._leads
        )

    def forget_before(self, time_s: float) -> None:
        self._leads = [lead for lead in self._leads if lead.onset.at_s >= time_s]
        self._passed_over = None

    def step(self, onset: Onset | None, attention: Attention) -> Iterator[WakeWord | Utterance]:
        self._reconsider()
        for lead in list(self._leads):
            if lead.certainty is None:
                yield from self._spot(lead)
            if lead.certainty and (utterance := self._follow(lead, onset, attention)):
                yield utterance
                break
        if onset:
            self._leads.append(_Lead(onset))

    def _spot(self, lead: _Lead) -> Iterator[WakeWord]:
        """Looks once when a brisk wake word would be over, and if in doubt again, for a slow one."""
        scene, start_s = self._scene, lead.onset.at_s
        span = scene.until_pause(start_s)
        paused = scene.silence_s >= BREATH_S and span.length_s >= _SHORTEST_S
        if scene.now_s - start_s < self._spot_after_s + _SLOWER_S * lead.doubted and not paused:
            return
        certainty = Certainty.NO
        if span.length_s >= _SHORTEST_S and not self._accounted_for(start_s):
            audio = scene.tape.read(start_s - _LEAD_IN_S, scene.now_s)
            certainty = scene.recognizer.spot(audio, scene.grammar(wake_word=self._wake_word))
        if certainty == Certainty.MAYBE and not (lead.doubted or paused):
            lead.doubted = True
            return
        lead.certainty = certainty
        if not lead.certainty:
            self._leads.remove(lead)
            if lead.onset.pause_s >= _REAL_PAUSE_S:
                self._passed_over = lead.onset
        elif lead.certainty == Certainty.SURE:
            yield WakeWord(scene.now_s)

    def _reconsider(self) -> None:
        """In loud noise a wake word can be unrecognisable until the rest of its sentence is heard."""
        scene, onset = self._scene, self._passed_over
        if not onset or scene.silence_s < BREATH_S:
            return
        span = scene.until_pause(onset.at_s)
        if span.length_s < _SHORTEST_COMMAND_S:
            return
        self._passed_over = None
        if span.length_s > _LONGEST_COMMAND_S or self._accounted_for(span.start_s):
            return
        audio, noise = scene.audio(span), scene.tape.read(span.start_s - _REAL_PAUSE_S, span.start_s)
        drowned = rms(audio) < _DROWNED * rms(noise)
        if drowned or scene.recognizer.spot(audio, scene.grammar(wake_word=self._wake_word)):
            self._leads.append(_Lead(onset, Certainty.MAYBE))

    def _accounted_for(self, start_s: float) -> bool:
        """The wake word at this time is our own, or is being followed from an earlier onset."""
        followed = (lead.onset.at_s for lead in self._leads if lead.certainty == Certainty.SURE)
        own = self._scene.own_voice.said(self._wake_word.split(), start_s, start_s)
        return own or any(start_s - each < _SLOWER_S for each in followed)

    def _follow(self, lead: _Lead, onset: Onset | None, attention: Attention) -> Utterance | None:
        assert lead.certainty
        scene, start_s = self._scene, lead.onset.at_s
        grammar = scene.grammar(attention.commands, attention.answers, wake_word=self._wake_word)
        span = scene.until_pause(start_s)
        paused = scene.silence_s >= _BREATH_S[lead.certainty]
        # Someone may start talking before there is a real pause, so a mere dip is tried as an end too.
        dipped = onset and not paused and lead.certainty == Certainty.SURE and onset.at_s - start_s > 1.2
        if dipped and onset:
            span = Span(start_s, onset.at_s - 0.15)
        if span.length_s > _LONGEST_S[lead.certainty]:
            return self._drop(lead)
        if (paused or dipped) and span != lead.span:
            if lead.tries == _TRIES[lead.certainty]:
                return self._drop(lead)
            lead.tries += 1
            care = Care.COMMAND if paused else Care.GLANCE
            lead.span, lead.sentence = span, scene.recognize(span, grammar, care)
        if span != lead.span:
            return None
        if lead.sentence and scene.silence_s >= _wait_s(lead.sentence, grammar):
            return scene.utterance(span, lead.sentence, grammar)
        if not lead.sentence and scene.silence_s >= _GIVE_UP_S:
            self._leads.remove(lead)
            if (
                lead.certainty == Certainty.SURE
                and lead.onset.pause_s >= _REAL_PAUSE_S
                and _SHORTEST_COMMAND_S < span.length_s < _LONGEST_COMMAND_S
            ):
                return Utterance("", True, span.start_s, span.end_s, scene.audio(span), garbled=True)
        return None

    def _drop(self, lead: _Lead) -> Utterance | None:
        self._leads.remove(lead)
        return None


def _wait_s(sentence: Sentence, grammar: Grammar) -> float:
    if sentence.free_words:
        return _FREE_WORDS_WAIT_S
    if grammar.may_go_on(sentence.words):
        return _UNFINISHED_WAIT_S
    return 0.0 if sentence.plain else _DOUBTFUL_WAIT_S
