"""Follows one call to the end of its sentence, through pauses for thought and under other people's talk."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from roadtrip_voice.hearing.detect.activity import FRAME_S, Onset
from roadtrip_voice.hearing.detect.caller import Caller
from roadtrip_voice.hearing.detect.scene import Span
from roadtrip_voice.hearing.detect.wake import Call, is_a_longer_word, is_talk_about_it
from roadtrip_voice.hearing.listen.attempt import Attempt
from roadtrip_voice.hearing.recognise.recognizers import ONE_WORD_S, Care, Certainty
from roadtrip_voice.ports import Attention, Clarity, Evidence, Utterance
from roadtrip_voice.text.lexicon import is_hesitation
from roadtrip_voice.text.words import plain

_RETRACTING = {
    "no",
    "nope",
    "wait",
    "sorry",
    "actually",
    "oops",
    "don't",
    "never",
    "scratch",
    "mean",
    "meant",
}
_JOINING = {
    *("and", "then", "so", "also", "plus", "or", "i", "oh"),
    *("to", "from", "each", "for", "of", "about", "but", "if", "when"),
}
_SHORTEST_SEQUEL_S = 0.15
_SEQUEL_WORDS = 4


@dataclass(frozen=True)
class Pending:
    """What sounds like a whole command, while hearing makes sure that no more follows."""

    utterance: Utterance


class Stage(Enum):
    LISTENING = auto()
    WAITING = auto()  # all that was said has been decoded
    SEQUEL = auto()  # speech has followed a clear command
    OVER = auto()


class _Change(Enum):
    PAUSED = auto()
    PLAIN_BEFORE_A_DIP = auto()
    MORE_AFTER_CLEAR = auto()
    MORE_AFTER_UNCLEAR = auto()
    MAY_BELONG = auto()
    ENDED = auto()


_TRANSITIONS = {
    (Stage.LISTENING, _Change.PAUSED): Stage.WAITING,
    (Stage.LISTENING, _Change.PLAIN_BEFORE_A_DIP): Stage.SEQUEL,
    (Stage.LISTENING, _Change.ENDED): Stage.OVER,  # it went on too long
    (Stage.WAITING, _Change.MORE_AFTER_CLEAR): Stage.SEQUEL,
    (Stage.WAITING, _Change.MORE_AFTER_UNCLEAR): Stage.LISTENING,
    (Stage.WAITING, _Change.ENDED): Stage.OVER,  # the silence lasted, or there was no wake word
    (Stage.SEQUEL, _Change.MAY_BELONG): Stage.LISTENING,
    (Stage.SEQUEL, _Change.ENDED): Stage.OVER,  # it was someone else's, or no part of the command
}


class Follower:
    def __init__(self, call: Call) -> None:
        scene = call.scene
        self._scene, self._limits, self.call = scene, scene.parameters.endpointing, call
        self.start_s, self.stage = call.onset.at_s, Stage.LISTENING
        self._doubted = call.certainty == Certainty.MAYBE
        self._attempt: Attempt | None = None
        self._fallback: Attempt | None = None  # a plain command that later words may or may not change
        self._tries, self._tried_s, self._announced = 0, self.start_s, False
        self._caller = Caller(scene, call.onset)
        self._extensions_s: tuple[float, ...] = ()  # of the last try, that are still to be tried
        self._decoded: Span | None = None  # the caller's span at the last try

    @property
    def is_sure(self) -> bool:
        return not self._doubted

    def step(self, onset: Onset | None, attention: Attention) -> Iterator[Pending | Utterance]:
        if self._scene.focus:
            self._scene.focus.step()
        span = self._caller.span
        if self.stage is Stage.WAITING and self._attempt and span != self._decoded:
            clear = self._attempt.clarity.is_clear
            self._on(_Change.MORE_AFTER_CLEAR if clear else _Change.MORE_AFTER_UNCLEAR)
        if self.stage is Stage.LISTENING:
            yield from self._listen(span, onset, attention)
        if self.stage in (Stage.WAITING, Stage.SEQUEL):
            assert self._attempt
            yield from (
                self._wait(self._attempt, attention)
                if self.stage is Stage.WAITING
                else self._sequel(self._attempt)
            )

    def _on(self, change: _Change) -> None:
        self.stage = _TRANSITIONS[self.stage, change]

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
        elif self._at_a_breath or (self.is_sure and self._lull_s >= limits.first_try_s):
            self._attempt, self._decoded = self._try(span, attention), span
            self._on(_Change.PAUSED)
            self._extensions_s = scene.parameters.overtalk.soft_words_s if self.is_sure else ()
        elif scene.has_rival and span.end_s - self._tried_s > (
            limits.sequel_s if self._fallback else limits.unbroken_s
        ):
            yield from self._end_by_the_words(self._try(span, attention))
        elif end_s := self._dip(onset):
            attempt = self._try(Span(self.start_s, end_s), attention)
            if attempt.clarity is Clarity.PLAIN:
                self._attempt = attempt
                self._on(_Change.PLAIN_BEFORE_A_DIP)
            self._attempt = self._attempt or attempt

    def _end_by_the_words(self, attempt: Attempt) -> Iterator[Utterance]:
        """Sound from a caller's direction that adds nothing to their command is not theirs."""
        if self._fallback and _meanings(attempt) == _meanings(self._fallback):
            yield from self._finish(self._fallback)
        elif attempt.clarity is Clarity.PLAIN:
            self._fallback = attempt

    @property
    def _lull_s(self) -> float:
        """With a rival, the speech detector may have lost a caller who is still going."""
        return self._caller.silence_s if self._scene.has_rival else self._scene.silence_s

    @property
    def _at_a_breath(self) -> bool:
        return self._caller.silence_s >= self._scene.parameters.detection.breath_s

    @property
    def _began_clearly(self) -> bool:
        """The wake word was not in the midst of a sentence."""
        return self.call.onset.pause_s >= self._scene.parameters.detection.breath_s or self._caller.stands_out

    def _try(self, span: Span, attention: Attention) -> Attempt:
        grammar = self._scene.commands(attention, wake_word_first=bool(self.call.certainty))
        care = Care.COMMAND if self.call.certainty or span.length_s >= ONE_WORD_S else Care.BARE
        self._tries, self._tried_s = self._tries + 1, span.end_s
        attempt = Attempt(self._scene, span, grammar, care, attention)
        evidence = attempt.utterance.evidence
        self._doubted &= not (
            evidence
            and evidence.transcripts
            and (self.call.onset.pause_s or self._caller.stands_out)
            and evidence.called
        )
        return attempt

    def _dip(self, onset: Onset | None) -> float | None:
        """Someone may start talking before there is a real pause."""
        worth_a_try = (
            onset and self.is_sure and onset.at_s - self.start_s > 1.2 and not self._caller.stands_out
        )
        return onset.at_s - 0.15 if onset and worth_a_try else None

    def _wait(self, attempt: Attempt, attention: Attention) -> Iterator[Pending | Utterance]:
        limits, silence_s = self._limits, self._caller.silence_s
        if attempt.is_empty and self._doubted and attempt.span.length_s > limits.enough_doubted_s:
            self._on(_Change.ENDED)
            return
        if attempt.clarity is Clarity.PLAIN:
            yield from self._announce(attempt)
        if not self._take_in_soft_words(attempt, attention):
            return
        attempt, fallback = self._attempt or attempt, self._fallback
        if self._scene.has_rival and fallback and fallback.utterance.text == attempt.utterance.text:
            silence_s = self._scene.now_s - fallback.span.end_s  # what came from their way was no words
        if silence_s >= limits.more_tries_s:
            attempt.refine()
        elif attempt.clarity is not Clarity.PLAIN:
            return
        if silence_s >= limits.chime_s.get(attempt.clarity, np.inf):
            yield from self._announce(attempt)
        if silence_s >= (
            limits.lone_wake_word_s if attempt.is_lone_wake_word else limits.wait_s[attempt.clarity]
        ):
            yield from self._finish(self._or_fallback(attempt))
        elif attempt.is_empty and self._doubted and silence_s >= limits.lone_wake_word_s:
            self._on(_Change.ENDED)

    def _or_fallback(self, attempt: Attempt) -> Attempt:
        """What is not understood leaves a plain command standing, unless it may have taken that back."""
        fallback, evidence = self._fallback, attempt.utterance.evidence
        if attempt.clarity.is_clear or not (fallback and evidence):
            return attempt
        return (
            attempt
            if any(_words_after(fallback, each) & _RETRACTING for each in evidence.transcripts)
            else fallback
        )

    def _take_in_soft_words(self, attempt: Attempt, attention: Attention) -> bool:
        """Under other talk a last word may be no louder than that talk, so longer spans are tried too.

        False while one of them is still to come.
        """
        scene = self._scene
        while self._extensions_s and self._decoded:
            end_s = self._decoded.end_s + self._extensions_s[0]
            if scene.activity.speech_end_s <= attempt.span.end_s + FRAME_S:
                return True
            if scene.now_s < end_s + scene.parameters.detection.breath_s and not scene.at_a_breath:
                return False
            longer = self._try(Span(self.start_s, min(end_s, scene.activity.speech_end_s)), attention)
            longer.refine()
            before = attempt
            if (
                longer.clarity.settled
                or attempt.is_empty
                or (longer.clarity.is_clear and not attempt.clarity.settled)
            ):
                if _meanings(longer) == _meanings(attempt):  # so what it took in was someone else's
                    own = attempt.utterance
                    longer.utterance = replace(longer.utterance, end_s=own.end_s, audio=own.audio)
                attempt = self._attempt = longer
            tried_s, *rest_s = self._extensions_s
            if attempt.clarity.is_clear and _meanings(attempt) != _meanings(before):
                rest_s = [tried_s + scene.parameters.overtalk.confirming_s]
            elif attempt.clarity.settled:
                rest_s = []
            goes_on = end_s < scene.activity.speech_end_s and self._tries < self._limits.most_tries
            self._extensions_s = tuple(rest_s) if goes_on else ()
        return True

    def _announce(self, attempt: Attempt) -> Iterator[Pending]:
        trusted = attempt.clarity is Clarity.PLAIN or self._began_clearly
        if trusted and self.call.certainty and not self._announced:
            self._announced = True
            yield Pending(attempt.utterance)

    def _sequel(self, attempt: Attempt) -> Iterator[Pending | Utterance]:
        """Whether what follows a clear command is more of it."""
        scene, limits, is_plain = self._scene, self._limits, attempt.clarity is Clarity.PLAIN
        if is_plain:
            yield from self._announce(attempt)
        if scene.has_rival:
            more_s = self._caller.span.end_s - attempt.span.end_s
            if more_s < _SHORTEST_SEQUEL_S and not self._at_a_breath:
                return
            self._fallback = attempt  # it came from their direction, so only decoding it will tell
            self._on(_Change.MAY_BELONG)
            return
        times_s = scene.activity.speech(attempt.span.end_s, scene.now_s)[0]
        sequel = scene.until_pause(float(times_s[0]) if len(times_s) else scene.now_s)
        if sequel.length_s < limits.sequel_s and not scene.at_a_breath:
            return
        drop_db = (scene.parameters.overtalk if self._caller.amid_talk else limits).quieter_db
        quieter = scene.loudness_db(sequel) < scene.loudness_db(attempt.span) - drop_db
        if sequel.length_s < _SHORTEST_SEQUEL_S or quieter or scene.different_voices(attempt.span, sequel):
            if attempt.clarity.settled or scene.now_s - attempt.span.end_s > limits.wait_s[Clarity.OPEN]:
                yield from self._finish(attempt)
                return
        elif is_plain:
            more = _words_after(attempt, scene.transcribe(Span(self.start_s, sequel.end_s)))
            goes_on = more & (_RETRACTING | _JOINING) or any(map(is_hesitation, more))
            if not goes_on and not scene.at_a_breath:
                yield from self._finish(attempt)
                return
            self._fallback = None if more & _RETRACTING else attempt
        if not is_plain and (self._caller.stands_out or (self._caller.amid_talk and attempt.clarity.settled)):
            self._fallback = attempt
        self._on(_Change.MAY_BELONG)

    def _finish(self, attempt: Attempt | None, cut_short: bool = False) -> Iterator[Utterance]:
        """What is not clear gets a reply, so it is passed on only if the Referee was plainly called."""
        scene = self._scene
        self._on(_Change.ENDED)
        if attempt is None or cut_short:
            span = scene.until_pause(self.start_s)
            plainly_called = (
                self.is_sure and self.call.certainty and attempt is not None and not attempt.is_empty
            )
            if plainly_called and self._began_clearly and not is_a_longer_word(self.call):
                lost = Utterance("", True, span.start_s, span.end_s, scene.audio(span), True, Evidence())
                yield replace(lost, source=self._caller.source(span))
            return
        span, utterance = attempt.span, attempt.utterance
        if not self.call.certainty and (scene.is_own(span) or not utterance.text):
            return
        shortest_s, longest_s = scene.parameters.spotting.sentence_s
        called = self.is_sure and (not attempt.is_empty or shortest_s < span.length_s < longest_s)
        beyond_doubt = (
            attempt.is_lone_wake_word or attempt.clarity.is_clear or (called and self._began_clearly)
        )
        if (beyond_doubt or (called and not attempt.is_empty)) and not self._is_mere_talk(attempt):
            tentative = not (beyond_doubt or self._caller.amid_talk)
            yield replace(utterance, tentative=tentative, source=self._caller.source(span))

    def _is_mere_talk(self, attempt: Attempt) -> bool:
        """Each test costs a transcript."""
        evidence = attempt.utterance.evidence
        mid_sentence = attempt.clarity is not Clarity.PLAIN and not self._began_clearly
        doubtful = evidence is not None and not (evidence.called or attempt.clarity.is_clear)
        return (mid_sentence and is_talk_about_it(self.call)) or (doubtful and is_a_longer_word(self.call))


def _meanings(attempt: Attempt) -> object:
    parse = attempt.utterance.parse
    return parse and attempt.clarity.is_clear and parse.reading.meanings


def _words_after(command: Attempt, longer: str) -> set[str]:
    """The first few that a longer transcript adds. Its start may be worded differently, so this is rough."""
    own = plain(command.utterance.text).split()
    return set(plain(longer).split()[max(len(own) - 1, 0) : len(own) + _SEQUEL_WORDS]) - set(own[-2:])
