"""Who spoke, with the encoder that set-up could fetch on this machine."""

import json
from dataclasses import replace

import numpy as np
import pytest
import soxr

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.games.core.events import PlayerForgotten, Taken
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.hearing.speakers.clipping import clip, declip, is_clipped
from roadtrip_voice.hearing.speakers.enrolment import speech_in
from roadtrip_voice.hearing.speakers.lineup import MOST_LEARNT
from roadtrip_voice.ports import RATE, Match
from roadtrip_voice.referee.identity import Identity
from roadtrip_voice.referee.saved_game import SavedGame
from tests.support.car import seat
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


def test_clipping_is_noticed_and_mended():
    for name in PLAYERS:
        whole = drive(say(name, COMMANDS[0]))
        loud = whole * (4 / np.abs(whole).max())
        clipped = np.clip(loud, -1, 1)
        resampled = soxr.resample(clip(soxr.resample(whole, RATE, 48_000), 4), 48_000, RATE)
        assert is_clipped(clipped) and is_clipped(resampled) and not is_clipped(whole)
        assert rms(declip(clipped) - loud) < 0.9 * rms(clipped - loud)


def test_a_shout_that_clips_is_still_its_owners(settings):
    voices = load_voices(settings)
    voices.know(enrolments(PLAYERS))
    for number, name in enumerate(PLAYERS, 1):
        assert voices.identify([clip(drive(say(name, COMMANDS[1])), 5)]).speaker == number


def test_what_is_learnt_is_bounded_survives_a_restart_and_is_erased_by_forget(settings):
    seat(settings.home, ["Dad", "Maya"], lambda name: [say(name, line) for line in LINES[:2]])
    command = drive(say("Maya", COMMANDS[1]), snr_db=15)

    def on_disk(learnt):
        return any(learnt[-64:] in path.read_bytes() for path in settings.home.rglob("*") if path.is_file())

    def drive_with(commands):
        with SavedGame(settings) as saved:
            identity, maya = Identity(load_voices(settings), saved.store), max(saved.state.people)
            identity.follow(saved.state)
            for _ in range(commands):
                assert identity.of_command(command).speaker == maya
                identity.follow(saved.state, [Taken()])
            return saved.store.learnt_voice(maya)

    once, twice = drive_with(1), drive_with(1)
    assert once and twice.startswith(once) and len(twice) > len(once)
    full = drive_with(MOST_LEARNT)
    assert len(full) == len(once) + (MOST_LEARNT - 1) * (len(twice) - len(once)) and on_disk(full)
    with SavedGame(settings) as saved:
        saved.apply(PlayerForgotten("Maya"))
        assert not on_disk(full)


def test_what_was_learnt_is_dropped_if_it_is_damaged_or_for_another_enrolment(settings):
    voices = load_voices(settings)
    known = enrolments(["Dad", "Maya"])
    voices.know(known)
    match = voices.identify([say("Maya", COMMANDS[1])])
    assert voices.learn(1, match, confirmed=True) is None
    once = voices.learn(2, match, confirmed=True)
    for enrolled, saved in [(known, once[:-1]), (known, once[::-1]), (known | {2: known[2][:2]}, once)]:
        voices.know(enrolled, {2: saved})
        assert len(voices.learn(2, match, confirmed=True)) == len(once)


def test_a_high_voice_is_kept_for_enrolment(settings):
    squeal = soxr.resample(say("Maya", LINES[2]), 2.2 * RATE, RATE)
    assert len(speech_in(settings, drive(1, squeal, 1, snr_db=30))[0]) > 0.8 * len(squeal)
