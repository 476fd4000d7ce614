"""What the listeners for commands, answers and dictation all look at."""

from dataclasses import dataclass, field

from hassil import Intents

from roadtrip_voice.hearing.activity import Activity
from roadtrip_voice.hearing.grammar import Grammar
from roadtrip_voice.hearing.own_voice import OwnVoice
from roadtrip_voice.hearing.recognizers import LONGEST_S, Care, Recognizer, Sentence
from roadtrip_voice.hearing.tape import Tape, pieces
from roadtrip_voice.ports import Audio, Utterance, Voices

BREATH_S = 0.16  # a silence this long is worth decoding at
_LEAD_IN_S, _TAIL_S = 0.2, 0.16
_GRAMMARS_KEPT = 12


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
    tape: Tape = field(default_factory=Tape)
    _grammars: dict[tuple[object, ...], Grammar] = field(default_factory=dict)

    @property
    def now_s(self) -> float:
        return self.tape.end_s

    @property
    def silence_s(self) -> float:
        return self.now_s - self.activity.speech_end_s

    def until_pause(self, start_s: float) -> Span:
        return Span(start_s, max(start_s, self.activity.speech_end_s))

    def is_own(self, span: Span) -> bool:
        """It was only an echo, or it began and ended while the Referee was speaking."""
        own = self.own_voice
        spoken_over = own.was_speaking(span.start_s) and own.was_speaking(span.end_s)
        return spoken_over or own.was_echo(span.start_s, span.end_s)

    def audio(self, span: Span) -> Audio:
        return self.tape.read(span.start_s - _LEAD_IN_S, span.end_s + _TAIL_S)

    def grammar(self, *sentences: Intents | None, wake_word: str = "") -> Grammar:
        """Kept while in use. A grammar holds its `Intents`, so their ids stay theirs."""
        given = [each for each in sentences if each is not None]
        key = (wake_word, *map(id, given))
        known = self._grammars.pop(key, None)
        self._grammars[key] = known or Grammar(*given, wake_word=wake_word, alone=bool(wake_word))
        if len(self._grammars) > _GRAMMARS_KEPT:
            del self._grammars[next(iter(self._grammars))]
        return self._grammars[key]

    def transcribe(self, span: Span) -> str:
        return " ".join(map(self.recognizer.transcribe, pieces(self.audio(span), LONGEST_S))).strip()

    def recognize(self, span: Span, grammar: Grammar, care: Care) -> Sentence | None:
        """Only free words can make a sentence longer than a recogniser takes at once."""
        first, *rest = pieces(self.audio(span), LONGEST_S)
        sentence = self.recognizer.recognize(first, grammar, care)
        if not (sentence and rest):
            return sentence
        if not sentence.free_words:
            return None
        return Sentence(
            sentence.words, " ".join([sentence.free_words, *map(self.recognizer.transcribe, rest)])
        )

    def utterance(
        self, span: Span, sentence: Sentence, grammar: Grammar, cut_short: bool = False
    ) -> Utterance:
        text = " ".join([*grammar.after_wake_word(sentence.words), sentence.free_words]).strip()
        return Utterance(
            text, bool(grammar.wake_words), span.start_s, span.end_s, self.audio(span), cut_short
        )
