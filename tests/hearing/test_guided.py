"""The transcript that leans towards the way players talk."""

import itertools

import pytest
from rapidfuzz.distance import Levenshtein

from roadtrip_voice.hearing.recognise.recognizers import Care
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.settings import load
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.parser import Parser, Situation
from tests.support.speech import drive, say

SITUATION = Situation.of(Vocabulary(("Dad", "Ines", "Tariq"), game="adventure"))
PHRASING = Parser(load()).attention(SITUATION).phrasing()
GRAMMAR = WordGraph(SITUATION.commands, wake_word="referee")


def transcript(moonshine, voice, words, snr_db, phrasing):
    audio = drive(0.2, say(voice, f"Referee, {words}."), 0.2, snr_db=snr_db)
    first = next(moonshine.recognize(audio, GRAMMAR, Care.COMMAND, phrasing), None)
    return plain(first.transcripts[0]) if first and first.transcripts else ""


def test_it_gets_fewer_words_wrong_in_noise(moonshine):
    lines = (
        "I reckon Tariq deserves a bonus point",
        "knock a point off Ines for sulking",
        "this tune is getting on my nerves",
        "remind us who is in the lead",
    )
    errors = [
        sum(
            Levenshtein.distance(transcript(moonshine, voice, line, 6, each).split(), plain(line).split())
            for voice, line in itertools.product(("Dad", "Sam", "Maya"), lines)
        )
        for each in (PHRASING, None)
    ]
    assert errors[0] < errors[1]


@pytest.mark.parametrize("words", ["please don't stop the music", "the giraffe has eaten my umbrella"])
def test_it_does_not_bend_clear_speech_into_a_command(moonshine, words):
    assert transcript(moonshine, "Maya", words, 20, PHRASING) == words


def test_a_word_is_odder_out_of_place_and_oddest_when_it_is_never_said():
    assert PHRASING.oddness("the", "music", whole=True) == PHRASING.oddness("the", "mus", whole=False) == 0
    assert PHRASING.oddness("to", "tariq", whole=True) == PHRASING.oddness("tariq", "gets", whole=True) == 0
    assert 0 < PHRASING.oddness("qwzx", "music", whole=True) < PHRASING.oddness("the", "qwzx", whole=True)
