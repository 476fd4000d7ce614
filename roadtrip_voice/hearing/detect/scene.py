"""What the listeners for commands, answers and dictation all look at."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from hassil import Intents

from roadtrip_voice.hearing.detect.activity import FRAME_S, Activity
from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.detect.tape import Tape, pieces
from roadtrip_voice.hearing.parameters import Parameters
from roadtrip_voice.hearing.recognise.recognizers import LONGEST_S, Care, Recognizer
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.hearing.seats.focus import Focus
from roadtrip_voice.hearing.seats.microphones import Microphones
from roadtrip_voice.ports import RATE, Attention, Audio, Evidence, Phrasing, Source, Voices
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import located_words, plain

_LEAD_IN_S, _TAIL_S = 0.2, 0.16
_ALIKE = 0.25  # of the wake word's sounds may differ in a transcript
_GRAMMARS_KEPT = 12
_LEAST_VOICE_S = 0.5
_LEAST_RIVAL_S = 0.3


@dataclass(frozen=True)
class Span:
    start_s: float
    end_s: float

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s


@dataclass
class Scene:
    recognizer: Recognizer
    activity: Activity
    own_voice: OwnVoice
    voices: Voices | None
    wake_word: str
    parameters: Parameters
    tape: Tape = field(default_factory=Tape)  # of the first microphone
    microphones: Microphones | None = None  # if there are several
    focus: Focus | None = None  # on one caller
    _grammars: dict[tuple[object, ...], WordGraph] = field(default_factory=dict)

    @property
    def now_s(self) -> float:
        return self.tape.end_s

    @property
    def silence_s(self) -> float:
        return self.now_s - self.activity.speech_end_s

    @property
    def at_a_breath(self) -> bool:
        return self.silence_s >= self.parameters.detection.breath_s

    @property
    def has_rival(self) -> bool:
        """Someone else is talking too, and the microphones can tell them from the caller."""
        return self.focus is not None and self.focus.has_rival

    def toward(self, start_s: float) -> "Scene":
        """As it is heard by listening toward whoever began at this time."""
        if self.microphones is None:
            return self
        amid_talk = self.talk_s(start_s - self.parameters.separating.before_s, start_s) > _LEAST_RIVAL_S
        return replace(self, focus=Focus(self.microphones, start_s, amid_talk))

    def talk_s(self, start_s: float, end_s: float) -> float:
        return len(self.activity.speech(start_s, end_s)[0]) * FRAME_S

    def read(self, start_s: float, end_s: float) -> Audio:
        return (self.focus or self.microphones or self.tape).read(start_s, end_s)

    def source(self, span: Span) -> Source:
        array = self.focus or self.microphones
        return Source(array.bearing(span.start_s - FRAME_S, span.end_s) if array else None)

    def until_pause(self, start_s: float) -> Span:
        return Span(start_s, max(start_s, self.activity.speech_end_s))

    def is_own(self, span: Span) -> bool:
        """It was only an echo, or it began and ended while the Referee was speaking."""
        own = self.own_voice
        spoken_over = own.was_speaking(span.start_s) and own.was_speaking(span.end_s)
        return spoken_over or own.was_echo(span.start_s, span.end_s)

    def different_voices(self, earlier: Span, later: Span) -> bool:
        """Only when sure: cutting someone off is worse than keeping a little of the next person."""
        if self.voices is None or min(earlier.length_s, later.length_s) < _LEAST_VOICE_S:
            return False
        newcomer = self.voices.identify([self.audio(later)]).speaker
        return newcomer is not None and self.voices.identify([self.audio(earlier)]).likeliest != newcomer

    def loudness_db(self, span: Span) -> float:
        """Of its stressed syllables."""
        levels_db = self.activity.speech(span.start_s, span.end_s)[1]
        return float(np.percentile(levels_db, 90)) if len(levels_db) else -np.inf

    def audio(self, span: Span) -> Audio:
        return self.read(span.start_s - _LEAD_IN_S, span.end_s + _TAIL_S)

    def without_pauses(self, span: Span) -> Audio:
        """With each pause for thought cut down to a breath."""
        limits, cuts_s = self.parameters.detection, [span.start_s - _LEAD_IN_S]
        for onset in tuple(self.activity.onsets):
            if (
                span.start_s < onset.at_s - onset.pause_s
                and onset.at_s < span.end_s
                and onset.pause_s > limits.longest_pause_s
            ):
                third_s = limits.kept_pause_s / 3
                cuts_s += [onset.at_s - onset.pause_s + third_s, onset.at_s - 2 * third_s]
        whole, first_s = self.audio(span), max(cuts_s[0], 0)
        return np.concatenate(np.split(whole, [round((each - first_s) * RATE) for each in cuts_s[1:]])[::2])

    def grammar(self, *sentences: Intents | None, wake_word: str = "", stray: str = "") -> WordGraph:
        """Kept while in use. A grammar holds its `Intents`, so their ids stay theirs."""
        given = [each for each in sentences if each is not None]
        key = (wake_word, stray, *map(id, given))
        known = self._grammars.pop(key, None)
        self._grammars[key] = known or WordGraph(
            *given, wake_word=wake_word, alone=bool(wake_word), stray=stray
        )
        if len(self._grammars) > _GRAMMARS_KEPT:
            del self._grammars[next(iter(self._grammars))]
        return self._grammars[key]

    def commands(self, attention: Attention, wake_word_first: bool) -> WordGraph:
        """The wake word may also come twice, or last."""
        first = self.wake_word if wake_word_first else ""
        return self.grammar(attention.commands, attention.answers, wake_word=first, stray=self.wake_word)

    def respelt(self, text: str) -> str:
        """With a last word, or an opening before a comma, that sounds like the wake word spelt as it."""
        words = located_words(text)[-len(self.wake_word.split()) :]
        if words and self.is_like_wake_word(text[words[0][1] :]):
            return text[: words[0][1]] + self.wake_word
        opening, comma, rest = text.partition(",")
        like_it = comma and self.wake_word not in plain(opening) and self.is_like_wake_word(opening)
        return f"{self.wake_word},{rest}" if like_it else text

    def is_like_wake_word(self, text: str) -> bool:
        return Transcript(text).distance([self.wake_word]) <= _ALIKE * len(phones(self.wake_word))

    def transcribe(self, span: Span) -> str:
        return " ".join(map(self.recognizer.transcribe, pieces(self.audio(span), LONGEST_S))).strip()

    def recognize(
        self, span: Span, grammar: WordGraph, care: Care, phrasing: Phrasing | None
    ) -> Iterator[Evidence]:
        """Past what a recogniser takes at once, the rest can only be free words."""
        first, *rest = pieces(self.without_pauses(span), LONGEST_S)
        more = ""
        for evidence in self.recognizer.recognize(first, grammar, care, phrasing):
            if rest:
                more = more or " ".join(map(self.recognizer.transcribe, rest))
                open_ended = [each for each in evidence.sentences if each.free_words]
                evidence = Evidence(
                    tuple(f"{each} {more}" for each in evidence.transcripts),
                    tuple(replace(each, text=f"{each.text} {more}") for each in open_ended),
                    evidence.doubt,
                )
            yield evidence
