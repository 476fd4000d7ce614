"""Whole games as audio, through the real command line."""

import json
import shutil

import numpy as np
import pytest
import soundfile
import soxr

from roadtrip_voice.ports import RATE
from tests.support import program
from tests.support.speech import drive, say


def events(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def replay(home, *parts, flags=()):
    soundfile.write(home.parent / "trip.flac", drive(1, *parts), RATE)
    return events(program.run(home, "replay", home.parent / "trip.flac", "--json", *flags))


def typed(home, *lines):
    return events(program.run(home, "type", "--json", "--seed", 1, input="\n".join(lines)))[-1]


def status(home):
    return events(program.run(home, "status", "--json"))[0]


def heard(transcript):
    return [(each["speaker"], each["intent"]) for each in transcript if each["type"] == "heard"]


def test_the_voice_decides_who_may_award_a_point(home):
    words = "Referee, give Oliver two points."
    transcript = replay(
        home, say("Oliver", words), 4, say("Dad", "Give Oliver two points."), 2, say("Sam", words)
    )
    assert heard(transcript) == [("Oliver", "Award"), ("Sam", "Award")]
    assert status(home)["players"]["Oliver"]["points"] == 2


def test_a_scoring_rule_is_proposed_and_then_used_by_voice(home):
    typed(home, "Sam: referee, start an adventure")
    rule = [say("Maya", "Referee, new rule."), 3, say("Maya", "A tractor is worth two points."), 28]
    replay(home, *rule, say("Sam", "Referee, tractor for Oliver."))
    state = status(home)
    assert "tractor" in state["house_rules"][0]["text"]
    assert state["players"]["Oliver"]["points"] == 2


def test_a_whole_round_of_b_movie(home, tmp_path):
    ideas = {
        "character": "a very old wizard",
        "prop": "a rubber chicken",
        "setting": "the far side of the moon",
        "plot twist": "that the horse did it",
        "finale": "a dancing competition",
        "special effect": "a flying saucer",
        "genre": "a musical western",
    }
    # The same seed throws the same numbers, so a typed rehearsal shows who is asked when.
    rehearsal = shutil.copytree(home, tmp_path / "rehearsal")
    lines = ["Maya: referee, start B Movie"]
    parts = [say("Maya", "Referee, let's play B Movie."), 15]
    name = typed(rehearsal, *lines)["asking"]["player"]
    for asset, idea in ideas.items():
        if asset == "setting":
            parts += [say(name, "The setting."), 4, say(name, f"{idea}."), 8]
        else:
            parts += [say(name, f"The {asset} is {idea}."), 8]
        name = typed(rehearsal, f"{name}: the {asset} is {idea}")["asking"]["player"]
    parts += [45, say("Maya", "And at the end of the street, two chickens said no."), 1]
    parts += [say("Maya", "The end."), 8, say("Dad", "I give it three stars."), 4]
    parts += [say("Sam", "I give it one star."), 4, say("Oliver", "Two stars.")]

    transcript = replay(home, *parts, flags=("--seed", 1, "--out", tmp_path / "both.flac"))
    state = status(home)
    assert state["players"]["Maya"]["points"] == 2, transcript
    assert state["movie"]["assets"].keys() == ideas.keys()
    assert "moon" in state["movie"]["assets"]["setting"]
    assert any("wizard" in each["text"] and "western" in each["text"] for each in transcript)
    assert soundfile.info(tmp_path / "both.flac").frames > len(drive(*parts))


@pytest.mark.parametrize(
    ("name", "rate", "channels"), [("a.mp3", 44_100, 2), ("ü b.ogg", 48_000, 1), ("c.WAV", 11_025, 2)]
)
def test_any_ordinary_recording_works(home, name, rate, channels):
    audio = soxr.resample(drive(0.5, say("Maya", "Referee, what's the score?"), 0.1), RATE, rate)
    soundfile.write(home.parent / name, np.tile(audio[:, None], channels), rate)
    assert heard(events(program.run(home, "replay", home.parent / name, "--json"))) == [("Maya", "Score")]


def test_a_bad_recording_or_a_missing_model_is_named_and_changes_nothing(home, tmp_path):
    good = tmp_path / "good.flac"
    soundfile.write(good, drive(1, say("Sam", "Referee, give Oliver two points."), 20), RATE)
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.wav").write_text("not a recording")
    (tmp_path / "cut.flac").write_bytes(good.read_bytes()[:-50_000])
    before, recording = status(home), good.read_bytes()
    causes = {
        "absent.wav": "no recording",
        "empty.wav": "empty",
        "text.wav": "not a recording",
        "cut.flac": "damaged",
    }
    for name, cause in causes.items():
        line = program.refusal(home, "replay", tmp_path / name)
        assert name in line
        assert cause in line
    assert "setup" in program.refusal(home, "replay", good, "--models", tmp_path / "none")
    assert "overwrite" in program.refusal(home, "replay", good, "--out", good)
    assert (status(home), good.read_bytes()) == (before, recording)
