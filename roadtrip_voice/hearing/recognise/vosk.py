"""Vosk, the second recogniser.

Its grammar mode only knows which word may follow which, and it reports wrong words with full confidence.
So each result is checked against the real grammar, and by sound against a free transcript.
"""

import functools
import json
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import vosk

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.recognise.recognizers import Care, Certainty
from roadtrip_voice.hearing.recognise.word_graph import GraphState, WordGraph
from roadtrip_voice.ports import RATE, Audio, Evidence, Hypothesis, Phrasing
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript

_UNKNOWN = "[unk]"
_STRAY_S = 0.6  # an unknown word no longer than this, at either end, is a breath or a bump in the road
_LEVEL = 0.05
# The share of a sentence's sounds that may differ from the free transcript's.
_SLACK, _STRICT_SLACK = 0.4, 0.2


class _Word(NamedTuple):
    text: str
    start_s: float
    end_s: float


def load_vosk(settings: Settings) -> "Vosk":
    return _load(models.path(settings, "vosk"))


@functools.cache
def _load(folder: Path) -> "Vosk":
    return Vosk(folder)


class Vosk:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # the library raises nothing more specific
            raise RefereeError(
                f"{folder} is not a Vosk model. Run: roadtrip-voice setup --recognizer vosk"
            ) from error
        self._decoders: WeakKeyDictionary[WordGraph, _Decoder] = WeakKeyDictionary()

    def unknown_words(self, text: str) -> list[str]:
        return [word for word in text.split() if not self._knows(word.lower())]

    def transcribe(self, audio: Audio) -> str:
        return " ".join(_texts(self._freely(audio)))

    def score(self, audio: Audio, texts: Sequence[str]) -> list[float]:
        return [0.0] * len(texts)  # it has no way to hear a word that is outside its vocabulary

    def spot(self, audio: Audio, grammar: WordGraph) -> Certainty:
        if not (fixed := _fixed_part(self._in_grammar(audio, grammar), grammar, longest=False)):
            return Certainty.NO
        distance = Transcript(self.transcribe(audio)).distance(fixed, anywhere=True)
        return Certainty.SURE if distance <= _STRICT_SLACK * _sounds(fixed) else Certainty.MAYBE

    def recognize(
        self, audio: Audio, grammar: WordGraph, care: Care, phrasing: Phrasing | None = None
    ) -> Iterator[Evidence]:
        heard, free = self._in_grammar(audio, grammar), self._freely(audio)
        words = list(_texts(free))
        starts = range(len(grammar.wake_words), len(grammar.wake_words) + 2) if grammar.wake_words else [0]
        after = [
            words[at:]
            for at in starts
            if not at or words[at - len(grammar.wake_words) : at] == grammar.wake_words
        ]
        sentence = _closed(heard, free, grammar, care) or _with_wildcard(heard, free, grammar)
        if sentence or after:
            yield Evidence(
                tuple(map(" ".join, after[:1])), (sentence,) if sentence else (), called=bool(after)
            )

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _freely(self, audio: Audio) -> list[_Word]:
        # A decoder of its own, because the loop transcribes recent talk while hearing goes on.
        return _Decoder(self._model).decode(audio)

    def _in_grammar(self, audio: Audio, grammar: WordGraph) -> list[_Word]:
        if grammar not in self._decoders:
            phrases = [*self._phrases(grammar), *[_UNKNOWN] * self._knows(_UNKNOWN)]
            if not phrases:
                return []
            self._decoders[grammar] = _Decoder(self._model, json.dumps(phrases, ensure_ascii=False))
        return self._decoders[grammar].decode(audio)

    def _phrases(self, grammar: WordGraph) -> Iterator[str]:
        """Whole sentences that between them hold every pair of neighbouring words."""

        @functools.cache
        def ending(state: GraphState) -> tuple[str, ...] | None:
            if state.complete or state.open:
                return (_UNKNOWN,) * (not state.complete and self._knows(_UNKNOWN))
            onward = ((word, ending(after)) for word, after in state.words.items() if self._knows(word))
            return min(((word, *rest) for word, rest in onward if rest is not None), key=len, default=None)

        pending: deque[tuple[tuple[str, ...], GraphState]] = deque([((), grammar.start)])
        visited, pairs = set(), set()
        while pending:
            before, state = pending.popleft()
            for word, after in state.words.items():
                if not self._knows(word) or (rest := ending(after)) is None:
                    continue
                words = (*before, word)
                if words[-2:] not in pairs:
                    pairs.add(words[-2:])
                    yield " ".join([*words, *rest])
                if (word, after) not in visited:
                    visited.add((word, after))
                    pending.append((words, after))


class _Decoder:
    def __init__(self, model: vosk.Model, *grammar: str) -> None:
        self._kaldi = vosk.KaldiRecognizer(model, RATE, *grammar)
        self._kaldi.SetWords(True)
        self._clock_s = 0.0  # Vosk's runs on from one recording to the next

    def decode(self, audio: Audio) -> list[_Word]:
        """Times count from the start of the recording."""
        samples = (audio * (_LEVEL / rms(audio))).clip(-1, 1) * 32767
        results = []
        if self._kaldi.AcceptWaveform(samples.astype(np.int16).tobytes()):
            results.append(self._kaldi.Result())
        results.append(self._kaldi.FinalResult())
        words = [
            _Word(word["word"], word["start"] - self._clock_s, word["end"] - self._clock_s)
            for result in results
            for word in json.loads(result).get("result", ())
        ]
        self._clock_s += len(audio) / RATE
        return _without_strays(words)


def _without_strays(words: list[_Word]) -> list[_Word]:
    solid = [
        place
        for place, word in enumerate(words)
        if word.text != _UNKNOWN or word.end_s - word.start_s > _STRAY_S
    ]
    return words[solid[0] : solid[-1] + 1] if solid else []


def _texts(words: list[_Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _sounds(words: tuple[str, ...]) -> int:
    return len(phones(" ".join(words)))


def _fixed_part(heard: list[_Word], grammar: WordGraph, longest: bool) -> tuple[str, ...]:
    """The first words, if they are a whole sentence or all that comes before its wildcard."""
    words = _texts(heard)
    starts = (words[:count] for count in range(1, len(words) + 1))
    whole = [each for each in starts if (state := grammar.follow(each)) and (state.complete or state.open)]
    return whole[-1 if longest else 0] if whole else ()


def _closed(heard: list[_Word], free: list[_Word], grammar: WordGraph, care: Care) -> Hypothesis | None:
    fixed = _fixed_part(heard, grammar, longest=True)
    state = grammar.follow(fixed)
    if not (fixed and state and state.complete and len(fixed) == len(heard)):
        return None
    allowed = (_STRICT_SLACK if care == Care.BARE or not grammar.text(fixed) else _SLACK) * _sounds(fixed)
    distance = Transcript(" ".join(_texts(free))).distance(fixed)
    if distance > allowed:
        return None
    # Vosk gives no scores, so the distance in sounds stands in for them.
    confidence, plain = 0.5 + 3 * (1 - distance / max(allowed, 1e-9)), distance <= min(allowed / 2, 1.5)
    return Hypothesis(grammar.text(fixed), confidence, 3 * distance, plain, grammar.may_go_on(fixed))


def _with_wildcard(heard: list[_Word], free: list[_Word], grammar: WordGraph) -> Hypothesis | None:
    """The grammar's decoder gives the fixed words, and the free one whatever comes later."""
    for count in range(len(heard), 0, -1):
        fixed = _texts(heard[:count])
        if (state := grammar.follow(fixed)) and state.open:
            early = [word.text for word in free if word.end_s <= heard[count - 1].end_s + 0.1]
            rest = " ".join(_texts(free[len(early) :]))
            if rest and Transcript(" ".join(early)).distance(fixed) <= _SLACK * _sounds(fixed):
                return Hypothesis(f"{grammar.text(fixed)} {rest}", 2.0, free_words=True)
    return None
