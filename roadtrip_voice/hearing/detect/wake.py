"""Looks for the wake word: at every onset, and again in each short sentence once it has ended."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from roadtrip_voice.hearing.detect.activity import Onset
from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.recognise.recognizers import Certainty
from roadtrip_voice.language.wake_word import address_in
from roadtrip_voice.text.words import located_words, plain

_SAME_ONSET_S = 0.15


@dataclass(frozen=True)
class Call:
    """An onset at which a command may begin."""

    onset: Onset
    certainty: Certainty  # NO when it needs no wake word, just after the chime
    scene: Scene  # as it is heard toward the caller


class _Stage(Enum):
    """NEW leads to DOUBTED, and either leads to a call or to being passed over."""

    NEW = auto()  # until a brisk wake word would be over
    DOUBTED = auto()  # until a slow one would be


class WakeListener:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._limits = scene, scene.parameters.spotting
        self._brisk_s = self._limits.brisk_s + self._limits.letter_s * len(scene.wake_word)
        self._onsets: dict[Onset, _Stage] = {}
        self._joined: dict[Onset, Scene | None] = {}  # from a new direction, and how it sounds that way
        self._passed_over: list[Onset] = []  # after a real pause, in talk that is not yet a sentence long

    def undecided(self, start_s: float) -> bool:
        return any(abs(onset.at_s - start_s) < 0.1 for onset in self._onsets)

    def forget_before(self, time_s: float) -> None:
        self._onsets = {onset: stage for onset, stage in self._onsets.items() if onset.at_s >= time_s}
        self._joined = {onset: scene for onset, scene in self._joined.items() if onset in self._onsets}
        self._passed_over = []

    def join(self, at_s: float) -> None:
        """Someone has begun from a new direction, amid other talk."""
        onset = next((each for each in self._onsets if abs(each.at_s - at_s) < _SAME_ONSET_S), Onset(at_s, 0))
        self._onsets.setdefault(onset, _Stage.NEW)
        self._joined[onset] = None

    def step(self, onset: Onset | None, followed_s: list[float], woken: bool) -> Iterator[Call]:
        """`followed_s` holds the starts of the sure calls that are being followed already."""
        yield from self._reconsider(followed_s)
        for each in list(self._onsets):
            if (certainty := self._spot(each, followed_s)) is None:
                continue
            del self._onsets[each]
            real_pause_s = self._scene.parameters.detection.real_pause_s
            if (scene := self._joined.pop(each, None)) and scene.has_rival:
                each = replace(each, pause_s=max(each.pause_s, real_pause_s))  # the caller's own
            after_a_pause = each.pause_s >= real_pause_s
            if certainty:
                yield self._call(each, certainty, scene)
            if certainty == Certainty.SURE:
                followed_s = [*followed_s, each.at_s]
            elif after_a_pause and woken and not followed_s:
                yield self._call(each, Certainty.NO, scene)
            elif after_a_pause and not certainty:
                self._passed_over.append(each)
        if onset:
            self._onsets[onset] = _Stage.NEW

    def _call(self, onset: Onset, certainty: Certainty, scene: Scene | None = None) -> Call:
        return Call(onset, certainty, scene or self._scene.toward(onset.at_s))

    def _spot(self, onset: Onset, followed_s: list[float]) -> Certainty | None:
        """None while it is too soon to say."""
        scene, limits, stage = self._scene, self._limits, self._onsets[onset]
        span = scene.until_pause(onset.at_s)
        paused = scene.at_a_breath and span.length_s >= limits.shortest_s
        if (
            scene.now_s - onset.at_s < self._brisk_s + limits.slower_s * (stage is _Stage.DOUBTED)
            and not paused
        ):
            return None
        if span.length_s < limits.shortest_s or self._accounted_for(onset.at_s, followed_s):
            return Certainty.NO
        if onset in self._joined:
            scene = self._joined[onset] = self._joined[onset] or scene.toward(onset.at_s)
        certainty = spot(scene, onset.at_s, scene.now_s)
        if certainty == Certainty.MAYBE and stage is _Stage.NEW and not paused:
            self._onsets[onset] = _Stage.DOUBTED
            return None
        return certainty

    def _reconsider(self, followed_s: list[float]) -> Iterator[Call]:
        """In loud noise a wake word can be unrecognisable until the rest of its sentence is heard."""
        scene, (shortest_s, longest_s) = self._scene, self._limits.sentence_s
        if scene.silence_s > self._limits.comma_s:
            self._passed_over = []
        for onset in list(self._passed_over) if scene.at_a_breath else ():
            if (span := scene.until_pause(onset.at_s)).length_s < shortest_s:
                continue
            self._passed_over.remove(onset)
            if span.length_s > longest_s or self._accounted_for(span.start_s, followed_s):
                continue
            before_s = span.start_s - scene.parameters.detection.real_pause_s
            noise = scene.tape.read(before_s, span.start_s)
            drowned = rms(scene.tape.read(span.start_s, span.end_s)) < self._limits.drowned * rms(noise)
            if drowned or scene.recognizer.spot(scene.audio(span), scene.grammar(wake_word=scene.wake_word)):
                yield self._call(onset, Certainty.MAYBE)

    def _accounted_for(self, start_s: float, followed_s: list[float]) -> bool:
        """The wake word at this time is our own, or is being followed from an earlier onset."""
        own = self._scene.own_voice.said(self._scene.wake_word.split(), start_s, start_s)
        return own or any(abs(start_s - each) < self._limits.slower_s for each in followed_s)


def spot(scene: Scene, start_s: float, end_s: float) -> Certainty:
    """Whether the wake word begins at this time."""
    audio = scene.read(start_s - scene.parameters.spotting.lead_in_s, end_s)
    return scene.recognizer.spot(audio, scene.grammar(wake_word=scene.wake_word))


def is_a_longer_word(call: Call) -> bool:
    """ "Referees are always wrong" begins with the sound of the wake word."""
    scene = call.scene
    heard = plain(scene.transcribe(Span(call.onset.at_s, call.onset.at_s + 1.2))).split()
    last = scene.wake_word.split()[-1]
    return any(word != last and word.startswith(last) for word in heard)


def is_talk_about_it(call: Call) -> bool:
    """ "Tell the referee to stop" has the wake word, and calls nobody."""
    scene = call.scene
    heard = scene.transcribe(Span(call.onset.at_s - 1.0, call.onset.at_s + 0.5))
    words = [word for word, _, _ in located_words(heard)]
    return (
        scene.wake_word.split()[0] in words and address_in(heard.rpartition(". ")[2], scene.wake_word) is None
    )
