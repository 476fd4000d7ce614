"""Who spoke, with the encoder that set-up could fetch on this machine."""

import json
from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.ports import RATE, Match
from tests.support.speech import drive, say

PLAYERS = ("Dad", "Sam", "Maya", "Oliver")
COMMANDS = ("Referee, point to Maya.", "Referee, what's the score?", "Referee, play something spooky.")


def enrolments(names):
    return {number: [say(name, line) for line in LINES] for number, name in enumerate(names, 1)}


def test_players_are_told_apart_in_noise_and_never_confused(settings):
    voices = load_voices(settings)
    voices.know(enrolments(PLAYERS))
    guesses = [
        (voices.identify([drive(say(name, text), snr_db=12)]).speaker, number)
        for number, name in enumerate(PLAYERS, 1)
        for text in COMMANDS
    ]
    assert all(guess in (number, None) for guess, number in guesses)
    assert sum(guess == number for guess, number in guesses) >= 10


def test_a_stranger_silence_and_a_click_are_nobody(settings):
    voices = load_voices(settings)
    assert voices.identify([say("Maya", COMMANDS[0])]) == Match()
    voices.know(enrolments(["Maya", "Oliver"]))
    assert voices.identify([say("Stranger", COMMANDS[0])]).speaker is None
    assert voices.identify([np.zeros(RATE, np.float32)]) == Match()
    assert voices.identify([np.ones(10, np.float32)]) == Match()


def test_the_cache_holds_only_current_voices_and_may_be_damaged(settings):
    settings.home.mkdir()
    cache = settings.home / "voiceprints.json"
    cache.write_text('{"half a')
    voices = load_voices(settings)
    for names in (["Dad", "Maya"], ["Dad"]):
        voices.know(enrolments(names))
        assert voices.identify([say("Dad", LINES[0])]).speaker == 1
        assert len(json.loads(cache.read_text())) == len(names)


def test_a_file_that_is_not_campplus_is_refused(settings, tmp_path):
    (tmp_path / "cut.onnx").write_bytes(b"\x08\x07 cut short")
    for path, cause in [(tmp_path / "cut.onnx", "damaged"), (models.path(settings, "silero"), "not a CAM")]:
        with pytest.raises(RefereeError, match=cause):
            load_voices(replace(settings, speaker_model=path))
