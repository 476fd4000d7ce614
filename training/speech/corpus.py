"""Speaks the script, puts each line in several cabins, and keeps hearing's evidence. Done work is kept."""

import dataclasses
import itertools
import json
import random
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from roadtrip_voice import settings
from roadtrip_voice.games.b_movie.ideas import suggestion_in
from roadtrip_voice.games.quiz import choosing
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.recognise.recognizers import LONGEST_S, Care, Recognizer
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.language.options import Options
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.music.moods import MEANINGS
from roadtrip_voice.ports import RATE, Audio, Evidence, Hypothesis
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.understanding.parser import Parser, Situation
from roadtrip_voice.understanding.reading import LIKELY, Line, Reading
from training.cache import FOLDER
from training.speech import script, voices

_SPEECH, _EVIDENCE = FOLDER / "speech", FOLDER / "evidence"
_SNRS_DB = (-3, 0, 0, 2, 4, 6, 8, 10, 10, 14, 20)
_LEAD_IN_S, _TAIL_S = 0.2, 0.16  # as hearing cuts a recording
_FEW_WORDS, _MOST_TRIES, _CLEAR = 3, 5, 0.15  # the last is in sounds changed, for each sound
_TAKES_OF_A_COMMAND, _TAKES_OF_AN_ANSWER = 2, 4  # an answer is quicker to decode


def speak(lines: Iterable[script.Line], first: int = 0) -> None:
    _SPEECH.mkdir(exist_ok=True)
    recognizer = load_recognizer(settings.load())
    for number, line in enumerate(lines, first):
        if not (path := _SPEECH / f"{number}.npz").exists():
            audio = _said(line, random.Random(number), recognizer).astype(np.float16)
            np.savez(path, audio=audio, line=json.dumps(dataclasses.asdict(line)))


def _said(line: script.Line, dice: random.Random, recognizer: Recognizer) -> Audio:
    """Synthetic voices often garble a word or two, so those are said again until they are clear in quiet."""
    text = "Referee, " * (not line.question) + line.words + "." * (line.words[-1] not in ".?!")
    for _ in range(_MOST_TRIES):
        audio = voices.say(text, dice)
        if not is_garbled(line, audio, recognizer):
            break
    return audio


def is_garbled(line: script.Line, audio: Audio, recognizer: Recognizer) -> bool:
    if not line.question or len(line.words.split()) > _FEW_WORDS:
        return False
    transcript = recognizer.transcribe(np.pad(audio, int(_LEAD_IN_S * RATE)))
    return Transcript(transcript).distance([line.words]) > _CLEAR * len(phones(line.words))


def _spoken(number: int) -> tuple[script.Line, Audio]:
    with np.load(_SPEECH / f"{number}.npz") as file:
        return script.Line(**json.loads(str(file["line"]))), file["audio"].astype(np.float32)


def situation(line: script.Line) -> Situation:
    moods = (*MEANINGS.items(), *((mood, mood) for mood in dict.fromkeys(MEANINGS.values())))
    vocabulary = Vocabulary(tuple(line.names), moods, game=line.game)
    options = Options("", tuple(line.options)) if line.options else None
    readers = {"asset": (_idea,), "quiz": (partial(choosing.readings, options),)}.get(line.question, ())
    asked = Situation.of(vocabulary, *script.QUESTIONS.get(line.question, ()), options=options)
    return dataclasses.replace(asked, readers=readers)


def _idea(line: Line) -> list[Reading]:
    return [Reading((meaning,), LIKELY, is_answer=True)] if (meaning := suggestion_in(line.text)) else []


def listen() -> None:
    _EVIDENCE.mkdir(exist_ok=True)
    recognizer, parser, count = load_recognizer(settings.load()), Parser(settings.load()), _count()
    for number in range(count):
        if (path := _EVIDENCE / f"{number}.json").exists():
            continue
        (line, speech), takes = _spoken(number), []
        attention, random_ = parser.attention(situation(line)), np.random.default_rng(number)
        if line.question:
            grammar, care = WordGraph(attention.answers), Care.BARE
        else:
            grammar = WordGraph(attention.commands, wake_word="referee", alone=True, stray="referee")
            care = Care.COMMAND
        for _ in range(_TAKES_OF_AN_ANSWER if line.question else _TAKES_OF_A_COMMAND):
            audio = _in_a_car(speech, _spoken(random_.integers(count))[1], random_)[: int(LONGEST_S * RATE)]
            passes = []
            for evidence in recognizer.recognize(audio, grammar, care, attention.phrasing()):
                passes.append(dataclasses.asdict(evidence))
                if care is Care.COMMAND and any(each.plain for each in evidence.sentences):
                    break
            takes.append(passes)
        path.write_text(json.dumps(takes))


def _count() -> int:
    return next(number for number in itertools.count() if not (_SPEECH / f"{number}.npz").exists())


def _in_a_car(speech: Audio, talk: Audio, random_: np.random.Generator) -> Audio:
    """With a small room's echo, road noise, and now and then another's talk."""
    tail = random_.standard_normal(1200) * np.exp(-np.arange(1200) / random_.uniform(80, 250))
    echo = np.convolve(speech, tail)[: len(speech)]
    speech = speech / rms(speech) + random_.uniform(0, 0.7) * echo / rms(echo)
    audio = np.pad(speech / rms(speech), (int(_LEAD_IN_S * RATE), int(_TAIL_S * RATE)))
    corner_hz, snr_db = random_.choice([150, 400, 800, 800, 1500]), random_.choice(_SNRS_DB)
    audio += road_noise(len(audio), random_, corner_hz) / 10 ** (snr_db / 20)
    if random_.random() < 0.15:
        audio += np.resize(talk[::-1], len(audio)) / rms(talk) / 10 ** (random_.uniform(8, 18) / 20)
    return (0.05 * audio).astype(np.float32)


def heard() -> Iterator[tuple[script.Line, list[list[Evidence]]]]:
    """Each line, with the evidence after each decoding pass of each take."""
    for path in sorted(_EVIDENCE.glob("*.json"), key=lambda each: int(each.stem)):
        takes = json.loads(path.read_text())
        yield _spoken(int(path.stem))[0], [list(map(_evidence, passes)) for passes in takes]


def _evidence(fields: dict) -> Evidence:
    sentences = tuple(Hypothesis(**each) for each in fields["sentences"])
    return Evidence(**fields | {"transcripts": tuple(fields["transcripts"]), "sentences": sentences})
