"""Hearing as a stream: samples in, and out come the wake word and the utterances that were asked for."""

from collections import deque
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.detect.activity import FRAME, Activity, Onset
from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.hearing.listen.answers import AnswerListener
from roadtrip_voice.hearing.listen.commands import CommandListener, WakeWord
from roadtrip_voice.hearing.listen.follower import Pending
from roadtrip_voice.hearing.listen.story import StoryListener
from roadtrip_voice.hearing.parameters import Parameters
from roadtrip_voice.hearing.recognise.loading import load_recognizer, unknown_words
from roadtrip_voice.hearing.recognise.recognizers import Recognizer
from roadtrip_voice.hearing.seats.microphones import Microphones
from roadtrip_voice.ports import Attention, Channels, Talk, Utterance, Voices
from roadtrip_voice.raw_channels import first
from roadtrip_voice.settings import Settings

HearingEvent: TypeAlias = WakeWord | Pending | Utterance | Talk
_RECENT_S = 30.0
_NEW_STRETCH_S = 0.5
_AMID_TALK_S = (0.8, 0.1)  # a newcomer is amid talk if there was any between these times before


class Ears:
    def __init__(
        self,
        settings: Settings,
        own_voice: OwnVoice | None = None,
        recognizer: Recognizer | None = None,
        voices: Voices | None = None,
        parameters: Parameters | None = None,
    ) -> None:
        """With `voices`, a dictation ends when someone else takes over."""
        if unknown := unknown_words(settings, settings.wake_word):
            raise RefereeError(f"Vosk does not know the word {unknown[0]}. Choose another wake word.")
        recognizer = recognizer or load_recognizer(settings)
        parameters = parameters or Parameters()
        activity = Activity(settings, parameters.detection)
        self._scene = Scene(
            recognizer, activity, own_voice or OwnVoice(), voices, settings.wake_word, parameters
        )
        self._commands = CommandListener(self._scene)
        self._answers = AnswerListener(self._scene)
        self._story = StoryListener(self._scene)
        self._held: Utterance | None = None
        self._waiting: Channels = np.zeros(0, np.float32)
        self._talk: deque[Span] = deque(maxlen=64)  # stretches of conversation, oldest first

    @property
    def now_s(self) -> float:
        return self._scene.now_s

    @property
    def talking_since_s(self) -> float | None:
        """The start of speech that is still going on, or has not been judged yet."""
        starts = [self._commands.following_since_s, self._answers.start_s]
        if self._held:
            starts.append(self._held.start_s)
        if self._talk and self._scene.now_s - self._talk[-1].end_s < _NEW_STRETCH_S:
            starts.append(self._talk[-1].start_s)
        return min((start for start in starts if start is not None), default=None)

    def silence(self, samples: int) -> Channels:
        """From as many microphones as it has been hearing."""
        return np.zeros((samples, *self._waiting.shape[1:]), np.float32)

    def feed(self, sound: Channels, attention: Attention) -> Iterator[HearingEvent]:
        if sound.shape[1:] != self._waiting.shape[1:]:
            self._change_microphones(sound.shape[1:])
        samples = np.concatenate([self._waiting, sound])
        whole = len(samples) - len(samples) % FRAME
        self._waiting = samples[whole:]
        for start in range(0, whole, FRAME):
            yield from self._step(samples[start : start + FRAME], attention)

    def _change_microphones(self, columns: tuple[int, ...]) -> None:
        scene = self._scene
        self._waiting = np.zeros((len(self._waiting), *columns), np.float32)
        limits = scene.parameters.separating
        scene.microphones = Microphones(columns[0], scene.now_s, limits) if columns else None
        self._forget_before(scene.now_s)

    def skip(self, samples: int) -> None:
        """Moves the clock past lost audio. A sentence with a hole in it is not to be trusted."""
        self._scene.tape.skip(samples)
        if self._scene.microphones:
            self._scene.microphones.tape.skip(samples)
        self._held = None
        self._story.forget()
        self._forget_before(self.now_s)

    def recent_talk(self, since_s: float = 0.0) -> str:
        """Transcribes the last half minute of conversation at most, leaving out the Referee's own."""
        scene, since_s = self._scene, max(since_s, self.now_s - _RECENT_S)
        spans = [Span(max(span.start_s, since_s), span.end_s) for span in tuple(self._talk)]
        return " ".join(
            scene.transcribe(each) for each in spans if each.length_s > 0.5 and not scene.is_own(each)
        )

    def _step(self, frame: Channels, attention: Attention) -> Iterator[HearingEvent]:
        scene = self._scene
        mono = first(frame)
        scene.tape.write(mono)
        onset = scene.activity.step(mono, scene.now_s)
        joined_s = scene.microphones.step(frame, scene.activity.speech_end_s) if scene.microphones else None
        if joined_s and scene.talk_s(joined_s - _AMID_TALK_S[0], joined_s - _AMID_TALK_S[1]):
            self._commands.join(joined_s)
        self._note_talk(onset)
        for event in self._commands.step(onset, attention):
            if not isinstance(event, Utterance):
                yield event
            elif (event.text and not event.tentative) or not self._answers.is_amid_free_words(event.start_s):
                self._held = self._held if event.tentative else None
                yield from self._story.before(event)
                yield self._taken(event)
        if not self._held and (answer := self._answers.step(onset, attention)):
            self._held = answer
            self._answers.forget_before(answer.end_s)
        # What sounds like an answer or a dictation waits until it is known not to be a command.
        if self._held and not self._commands.undecided(self._held.start_s):
            answer, self._held = self._held, None
            clear = attention.understand(answer).clarity.is_clear
            yield from self._story.before(answer) if clear else ()
            yield self._taken(answer) if clear else answer
        yield from self._story.step(onset, attention, on_hold=self._commands.following_since_s is not None)

    def _taken(self, utterance: Utterance) -> Utterance:
        if utterance.tentative and self._answers.start_s is not None:
            self._commands.forget_before(utterance.end_s)
            return utterance
        self._forget_before(utterance.end_s)
        if self._talk and self._talk[-1].end_s > utterance.start_s:
            last = self._talk.pop()
            if last.start_s < utterance.start_s:
                self._talk.append(Span(last.start_s, utterance.start_s))
        return utterance

    def _forget_before(self, time_s: float) -> None:
        self._commands.forget_before(time_s)
        self._answers.forget_before(time_s)

    def _note_talk(self, onset: Onset | None) -> None:
        if not self._scene.activity.speaking:
            return
        start_s = onset.at_s if onset else self.now_s
        if self._talk and start_s - self._talk[-1].end_s < _NEW_STRETCH_S:
            start_s = self._talk.pop().start_s
        self._talk.append(Span(start_s, self.now_s))
