"""Our hearing and the two baselines, behind one interface."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import pocketsphinx
from hassil import Intents
from rapidfuzz import fuzz

from roadtrip_voice import models
from roadtrip_voice.hearing.activity import FRAME, FRAME_S, speech_frames
from roadtrip_voice.hearing.audition import Audition
from roadtrip_voice.hearing.ears import Ears
from roadtrip_voice.hearing.moonshine.model import Decoding, Model
from roadtrip_voice.hearing.moonshine.search import Search
from roadtrip_voice.hearing.moonshine.tokens import Tokens
from roadtrip_voice.hearing.phones import phones
from roadtrip_voice.hearing.recognizers import LONGEST_S, load_recognizer
from roadtrip_voice.hearing.soundalike import Transcript
from roadtrip_voice.hearing.tape import pieces
from roadtrip_voice.hearing.word_graph import GraphState, WordGraph
from roadtrip_voice.language.words import plain
from roadtrip_voice.ports import RATE, Attention, Audio, Utterance, Voices
from roadtrip_voice.settings import Settings

_ARPABET = "IY IH EY EH AE AA AA AH AH AO OW UH UW P B T D K G F V TH DH S Z SH ZH HH M N NG W L R Y"


@dataclass(frozen=True)
class Heard:
    at_s: float
    text: str  # without the wake word; empty for the wake word alone
    speaker: int | None = None


class System(Protocol):
    name: str
    cpu_s: float  # so far

    def sentence(self, recording: Audio, intents: Intents) -> str | None: ...

    def stream(
        self, audio: Audio, attention: Attention, wake_word: str, voices: Voices | None
    ) -> list[Heard]: ...


class Ours:
    def __init__(self, settings: Settings) -> None:
        self.name, self.cpu_s = f"Ours ({settings.recognizer})", 0.0
        self._settings, self._recognizer = settings, load_recognizer(settings)
        self._auditions: dict[int, Audition] = {}

    def sentence(self, recording: Audio, intents: Intents) -> str | None:
        if id(intents) not in self._auditions:
            self._auditions[id(intents)] = Audition(self._settings, intents, self._recognizer)
        return self._auditions[id(intents)].hear(recording).text

    def stream(
        self, audio: Audio, attention: Attention, wake_word: str, voices: Voices | None
    ) -> list[Heard]:
        ears, heard = Ears(replace(self._settings, wake_word=wake_word), recognizer=self._recognizer), []
        started = time.process_time()
        for event in ears.feed(audio, attention):
            if isinstance(event, Utterance) and not event.garbled:
                speaker = voices.identify([event.audio]).speaker if voices else None
                heard.append(Heard(ears.now_s, event.text, speaker))
        self.cpu_s += time.process_time() - started
        return heard


class _Baseline:
    """Given stretches of speech by our detector, whose CPU it is not charged for."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self.cpu_s = settings, 0.0
        self._grammars: dict[int, WordGraph] = {}

    def decode(self, audio: Audio, grammar: WordGraph) -> tuple[str, ...] | None:
        raise NotImplementedError

    def sentence(self, recording: Audio, intents: Intents) -> str | None:
        if id(intents) not in self._grammars:
            self._grammars[id(intents)] = WordGraph(intents)
        words = self.decode(recording, self._grammars[id(intents)])
        return words and " ".join(words)

    def stream(
        self, audio: Audio, attention: Attention, wake_word: str, voices: Voices | None
    ) -> list[Heard]:
        grammar = WordGraph(attention.commands, wake_word=wake_word, alone=True)
        if attention.answers:
            grammar = WordGraph(attention.answers)
        self.decode(audio[:RATE], grammar)  # compiles it
        heard = []
        for end_s, stretch in self._stretches(audio):
            started = time.process_time()
            if words := self.decode(stretch, grammar):
                heard.append(Heard(end_s, " ".join(grammar.after_wake_word(words))))
            self.cpu_s += time.process_time() - started
        return heard

    def _stretches(self, audio: Audio) -> Iterator[tuple[float, Audio]]:
        near_speech = np.convolve(speech_frames(self._settings, audio), np.ones(11), "same") > 0
        for start, end in np.flatnonzero(np.diff(near_speech, prepend=False, append=False)).reshape(-1, 2):
            for piece in pieces(audio[start * FRAME : end * FRAME], LONGEST_S):
                yield end * FRAME_S, piece


class PocketSphinx(_Baseline):
    """Its default English model and beams, on the smallest automaton for the same closed sentences."""

    name = "PocketSphinx"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._decoder = pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL")
        self._active: WordGraph | None = None

    def decode(self, audio: Audio, grammar: WordGraph) -> tuple[str, ...] | None:
        if grammar is not self._active:
            self._compile(grammar)
        self._decoder.start_utt()
        self._decoder.process_raw((audio * 32767).astype(np.int16).tobytes(), full_utt=True)
        self._decoder.end_utt()
        words = tuple(hypothesis.hypstr.split()) if (hypothesis := self._decoder.hyp()) else ()
        return words if (state := grammar.follow(words)) and state.complete else None

    def _compile(self, grammar: WordGraph) -> None:
        numbers: dict[object, int] = {}
        seen: dict[GraphState, int] = {}

        def number(state: GraphState) -> int:
            if state not in seen:
                edges = tuple(
                    (word, number(after)) for word, after in state.words.items() if not word.isdigit()
                )
                seen[state] = numbers.setdefault((state.complete, edges), len(numbers))
            return seen[state]

        start, end, lines = number(grammar.start), len(numbers), []
        for (complete, edges), source in numbers.items():
            lines += [f"TRANSITION {source} {end} 1"] * complete
            for word, target in edges:
                if self._decoder.lookup_word(word) is None:
                    sounds = (_ARPABET.split()[phone] for phone in phones(word))
                    self._decoder.add_word(word, " ".join(sounds), update=False)
                lines.append(f"TRANSITION {source} {target} 1 {word}")
        head = f"FSG_BEGIN g\nNUM_STATES {end + 1}\nSTART_STATE {start}\nFINAL_STATE {end}"
        with tempfile.NamedTemporaryFile("w") as file:
            print(head, *lines, "FSG_END", sep="\n", file=file, flush=True)
            self._decoder.add_fsg("g", self._decoder.read_fsg(file.name))
        self._decoder.activate_search("g")
        self._active = grammar


class TranscribeThenMatch(_Baseline):
    """Moonshine's plain transcript, then the nearest sentence if four fifths of its letters agree."""

    name = "Moonshine + fuzzy"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._model = Model(
            models.path(settings, "moonshine-encoder"), models.path(settings, "moonshine-decoder")
        )
        self._tokens = Tokens(models.path(settings, "moonshine-tokenizer"))

    def decode(self, audio: Audio, grammar: WordGraph) -> tuple[str, ...] | None:
        search = Search(self._tokens, None, 0).run(Decoding(self._model, audio), 6 + 7 * len(audio) // RATE)
        text = plain(self._tokens.text(search.transcript.tokens))
        near = [
            (fuzz.ratio(text, " ".join(words)), words)
            for words in Transcript(text).nearest(grammar.start, 10)
        ]
        return max(near)[1] if near and max(near)[0] >= 80 else None
