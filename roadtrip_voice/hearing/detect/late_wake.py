"""Finds a wake word that did not begin its sentence, once that sentence has ended."""

import re
from collections import deque
from dataclasses import replace

from roadtrip_voice.hearing.detect.activity import Onset
from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.hearing.detect.wake import Call, spot
from roadtrip_voice.hearing.listen.attempt import Attempt
from roadtrip_voice.hearing.recognise.recognizers import Care, Certainty
from roadtrip_voice.language.wake_word import Address, address_in
from roadtrip_voice.ports import Attention, Utterance
from roadtrip_voice.text.lexicon import CALL
from roadtrip_voice.text.words import plain

_OPENING = re.compile(rf"(?:(?:{CALL}) )+")
_FIRST_SOUND_S = 0.1  # of the wake word, which the margin of the words before it would take in


class LateWakeListener:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._limits = scene, scene.parameters.late_spotting
        self._starts: deque[Onset] = deque(maxlen=2)  # of the latest sentences
        self._looked = True  # at the last of them

    def forget_before(self, time_s: float) -> None:
        self._starts = deque((each for each in self._starts if each.at_s >= time_s), maxlen=2)

    def step(
        self, onset: Onset | None, followed: list[Onset], attention: Attention
    ) -> Call | Utterance | None:
        """`followed` holds the sure calls that are being followed already."""
        scene, limits = self._scene, self._limits
        if onset and onset.pause_s >= limits.sentence_pause_s:
            self._starts.append(onset)
            self._looked = False
        if self._looked or not self._starts or scene.silence_s < limits.wait_s:
            return None
        self._looked, span = True, scene.until_pause(self._starts[-1].at_s)
        if scene.is_own(span) or any(span.end_s - each.at_s > limits.one_word_s for each in followed):
            return None  # or a command is under way
        if followed:
            return self._before(followed[0], span, attention)
        if not limits.shortest_s < span.length_s < limits.longest_s:
            return None
        text = scene.respelt(scene.transcribe(span))
        heard = self._command(span, span, address_in(text, scene.wake_word), attention)
        settled = heard is not None and heard.parse is not None and heard.parse.clarity.settled
        # A follower can wait for the rest of a sentence, and has the whole grammar to go by.
        return (self._search(span) if not settled and self._opens_with_it(text) else None) or heard

    def _opens_with_it(self, text: str) -> bool:
        """After "so" or the like. The spelling may be rough, since the sound is searched next."""
        words = plain(text)
        if not (opening := _OPENING.match(words)):
            return False
        rest = words[opening.end() :].split()
        counts = range(1, min(len(rest), len(self._scene.wake_word.split()) + 3))
        return any(self._scene.is_like_wake_word(" ".join(rest[:count])) for count in counts)

    def _search(self, span: Span) -> Call | None:
        """The latest time at which it seems to begin, since earlier ones take in some of the "so" too."""
        scene, limits, found = self._scene, self._limits, None
        for steps in range(1, round(min(span.length_s, limits.opening_s) / limits.step_s)):
            at_s = span.start_s + steps * limits.step_s
            if spot(scene, at_s, at_s + limits.one_word_s) == Certainty.SURE:
                found = Onset(at_s, scene.parameters.detection.real_pause_s)
            elif found:
                break
        return Call(found, Certainty.SURE, scene.toward(found.at_s)) if found else None

    def _before(self, wake: Onset, span: Span, attention: Attention) -> Utterance | None:
        """The wake word was heard by itself, at the end. A transcript would often leave it out."""
        scene, limits = self._scene, self._limits
        start = next((each for each in reversed(self._starts) if each.at_s < wake.at_s - limits.step_s), None)
        if start is None or wake.pause_s > limits.thought_s:
            return None
        words = Span(start.at_s, wake.at_s - max(wake.pause_s, _FIRST_SOUND_S))
        if not _FIRST_SOUND_S < words.length_s < 2 * limits.longest_s or scene.is_own(words):
            return None
        if wake.pause_s and scene.different_voices(Span(wake.at_s, span.end_s), words):
            return None
        address = address_in(f"{plain(scene.transcribe(words))} {scene.wake_word}", scene.wake_word)
        # Cut short, "point to Maya" may be written "point to my", and "my referee" calls nobody.
        address = address or address_in(scene.transcribe(Span(words.start_s, span.end_s)), scene.wake_word)
        return self._command(words, span, address, attention)

    def _command(
        self, words: Span, span: Span, address: Address | None, attention: Attention
    ) -> Utterance | None:
        """What is not clear gets a reply, so it is passed on only if the Referee was plainly called."""
        scene = self._scene
        if not (address and address.text) or scene.own_voice.said(
            address.text.split(), words.start_s, words.end_s
        ):
            return None
        attempt = self._attempt(words, attention)
        earlier, latest = self._starts[0], self._starts[-1]
        may_go_back = earlier.at_s < words.start_s and latest.pause_s < self._limits.thought_s
        longer = Span(earlier.at_s, words.end_s)
        if may_go_back and not attempt.clarity.settled and longer.length_s < 2 * self._limits.longest_s:
            first_part = Span(earlier.at_s, latest.at_s - latest.pause_s)
            if not (scene.is_own(first_part) or scene.different_voices(first_part, words)):
                whole = self._attempt(longer, attention)
                attempt = whole if whole.clarity.is_clear else attempt
        if not (attempt.utterance.text and (attempt.clarity.is_clear or address.certain)):
            return None
        source = scene.source(attempt.span)
        return replace(attempt.utterance, end_s=span.end_s, tentative=not address.certain, source=source)

    def _attempt(self, span: Span, attention: Attention) -> Attempt:
        grammar = self._scene.commands(attention, wake_word_first=False)
        attempt = Attempt(self._scene, span, grammar, Care.COMMAND, attention, called=True)
        attempt.refine()
        return attempt
