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
from roadtrip_voice.hearing.detect.activity import FRAME, FRAME_S, speech_frames
from roadtrip_voice.hearing.detect.tape import pieces
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.hearing.recognise.audition import Audition
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.recognise.moonshine.model import Decoding, Model
from roadtrip_voice.hearing.recognise.moonshine.search import Search
from roadtrip_voice.hearing.recognise.moonshine.sizes import TINY
from roadtrip_voice.hearing.recognise.moonshine.tokens import Tokens
from roadtrip_voice.hearing.recognise.recognizers import LONGEST_S
from roadtrip_voice.hearing.recognise.soundalike import nearest
from roadtrip_voice.hearing.recognise.word_graph import GraphState, WordGraph
from roadtrip_voice.language.grammar import Meaning, parse
from roadtrip_voice.loop.turn import frames
from roadtrip_voice.ports import RATE, Audio, Utterance, Voices
from roadtrip_voice.referee.turns import WOKEN_S
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation

_ARPABET = "IY IH EY EH AE AA AA AH AH AO OW UH UW P B T D K G F V TH DH S Z SH ZH HH M N NG W L R Y"


@dataclass(frozen=True)
class Response:
    """Anything that the car would hear from the Referee."""

    at_s: float
    meanings: tuple[Meaning, ...] = ()  # that it acts on
    speaker: int | None = None
    woken: bool = False  # by the wake word alone
    guessed: tuple[Meaning, ...] = ()  # that it asks about


class System(Protocol):
    name: str
    cpu_s: float  # so far

    def sentence(self, recording: Audio, intents: Intents) -> str | None: ...

    def stream(
        self, audio: Audio, situation: Situation, wake_word: str, voices: Voices | None, go_on: bool = False
    ) -> list[Response]:
        """With `go_on`, the audio continues that of the last call."""


class Ours:
    def __init__(self, settings: Settings) -> None:
        self.name, self.cpu_s = f"Ours ({settings.recognizer})", 0.0
        self._settings, self._recognizer, self._parser = settings, load_recognizer(settings), Parser(settings)
        self._auditions: dict[int, Audition] = {}
        self._parser.warm_up()

    def sentence(self, recording: Audio, intents: Intents) -> str | None:
        if id(intents) not in self._auditions:
            self._auditions[id(intents)] = Audition(self._settings, intents, self._recognizer)
        return self._auditions[id(intents)].hear(recording).text

    def stream(
        self, audio: Audio, situation: Situation, wake_word: str, voices: Voices | None, go_on: bool = False
    ) -> list[Response]:
        if not go_on:
            self._ears = Ears(replace(self._settings, wake_word=wake_word), recognizer=self._recognizer)
        ears, responses = self._ears, []
        attention = {woken: self._parser.attention(situation, woken) for woken in (False, True)}
        started = time.process_time()
        for frame in frames(audio):
            woken = any(each.woken and ears.now_s - each.at_s < WOKEN_S for each in responses[-1:])
            for event in ears.feed(frame, attention[woken]):
                if isinstance(event, Utterance) and (response := self._respond(event, situation, woken)):
                    speaker = voices.identify([event.audio]).speaker if voices else None
                    responses.append(replace(response, at_s=ears.now_s, speaker=speaker))
        self.cpu_s += time.process_time() - started
        return responses

    def _respond(self, utterance: Utterance, situation: Situation, woken: bool) -> Response | None:
        if utterance.addressed and not (utterance.text or utterance.evidence):
            return Response(0, woken=True)
        return respond(self._parser, utterance, situation, woken)


def respond(
    parser: Parser, utterance: Utterance, situation: Situation, woken: bool = False
) -> Response | None:
    understood = parser.understand(utterance, situation, woken)
    if understood.outcome is Outcome.OBEY:
        return Response(0, understood.reading.meanings)
    if utterance.tentative or not (utterance.addressed or woken):
        return None
    return Response(0, guessed=understood.reading.meanings if understood.outcome is Outcome.ASK else ())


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
        self, audio: Audio, situation: Situation, wake_word: str, voices: Voices | None, go_on: bool = False
    ) -> list[Response]:
        intents = situation.answers or situation.commands
        grammar = (
            WordGraph(intents) if situation.answers else WordGraph(intents, wake_word=wake_word, alone=True)
        )
        self.decode(audio[:RATE], grammar)  # compiles it
        responses = []
        for end_s, stretch in self._stretches(audio):
            started = time.process_time()
            words = self.decode(stretch, grammar)
            self.cpu_s += time.process_time() - started
            if words:
                meaning = parse(grammar.text(words), intents)
                responses.append(Response(end_s, (meaning,)) if meaning else Response(end_s, woken=True))
        return responses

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
        self._model = Model.load(settings, TINY)
        self._tokens = Tokens(models.path(settings, "moonshine-tokenizer"))

    def decode(self, audio: Audio, grammar: WordGraph) -> tuple[str, ...] | None:
        search = Search(self._tokens, None, 0).run(Decoding(self._model, audio), 6 + 7 * len(audio) // RATE)
        text = plain(self._tokens.text(search.transcript.tokens))
        near = [
            (fuzz.ratio(text, " ".join(words)), words)
            for words in nearest(Transcript(text), grammar.start, 10)
        ]
        return max(near)[1] if near and max(near)[0] >= 80 else None
