"""Measuring an owner's car: the script, the marks, and the real command on a virtual sound card."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.hearing.corpus import Corpus as Benchmark
from roadtrip_voice import config
from roadtrip_voice.appliance import service, units
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.tools import demo
from roadtrip_voice.tools.measure.corpus import Corpus
from roadtrip_voice.tools.measure.marks import Marks
from roadtrip_voice.tools.measure.script import Line, script
from tests.support.car import FAMILY, Car, seat
from tests.support.program import refusal
from tests.support.soundcard import SoundCard
from tests.support.system import System


def test_each_line_of_the_script_means_what_it_is_marked_against(tmp_path):
    car, marks = Car(tmp_path, wake_word="umpire"), Marks()
    for line in script(FAMILY, "umpire", 3):
        car(f"{line.speaker}: {line.text}")
        marks.add(line, car.events)
        assert line.slots.get("player") != line.speaker and not car.asking
    car.stop()
    assert marks == Marks(commands=12, commands_right=12, speakers_right=12, talk=4)


def test_a_miss_a_wrong_command_a_wrong_speaker_and_obeyed_talk_are_told_apart():
    def heard(speaker, player, kind="heard"):
        return [
            {"type": kind, "text": "", "speaker": speaker, "intent": "Award", "slots": {"player": player}}
        ]

    line, marks = Line("Sam", "Point to Maya.", "Award", {"player": "Maya"}), Marks()
    for events in (
        [],
        heard("Sam", "Dad"),
        heard("Dad", "Maya"),
        heard(None, "Maya"),
        heard("Sam", "Maya", "guess"),
    ):
        marks.add(line, events)
    marks.add(Line("Sam", "Good point."), heard("Sam", "Maya"))
    marks.add(Line("Sam", "Good point."), [])
    assert marks.in_words() == (
        "I got 2 of 5 commands right, and 1 wrong. I named the right speaker for 2, and the wrong one for 1. "
        "I obeyed 1 of 2 lines of talk."
    )
    assert len(marks.mistakes) == 6


def test_it_says_that_it_records_and_stopping_early_leaves_a_marked_benchmark(settings, tmp_path):
    enrolment = "Is that a castle on the hill? Wake me when we can see the sea. Who packed the goat?"
    seat(settings.home, ["Dad", "Sam"], lambda name: [demo.speak(settings, name, enrolment)])
    config.save(settings.home, "speech_rate", "2")
    # Sam says another command than the one he is asked for.
    said = {"Dad": "Referee, give Sam two points.", "Sam": "Referee, play something spooky."}
    takes = {name: demo.speak(settings, name, text) for name, text in said.items()}
    folder, events = tmp_path / "our car", []
    command = [sys.executable, "-m", "roadtrip_voice", "measure", folder, "--json", "--voice", "pyttsx3"]
    with SoundCard() as card:
        speaker, env = card.record(), os.environ | card.env | {"ROADTRIP_HOME": str(settings.home)}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            for event in map(json.loads, process.stdout):
                events.append(event)
                name, asked, _ = event["text"].partition(", say: ")
                if asked and name in takes:
                    speaker.until_silent(0.6)
                    card.speak(takes.pop(name))
                elif asked:
                    process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert "I'm recording now" in events[0]["text"] and "stopped recording" in events[-3]["text"]
    result = json.loads((folder / "results.json").read_text())
    assert result.items() <= events[-1].items()
    assert (result["commands"], result["speakers_wrong"]) == (2, 0)
    assert result["commands_right"] + result["commands_wrong"] > 0, result
    assert result["commands_right"] < 2 and result["mistakes"][-1].startswith("Sam said")
    players, lines = Benchmark(settings, folder, 1).car
    assert list(players) == [line.speaker for line in lines] == ["Dad", "Sam"]
    assert all(np.abs(line.audio).max() > 0.1 for line in lines)
    assert not any(path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*")))


def test_it_overwrites_nothing_and_needs_a_microphone_and_voices(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for folder, words in ((tmp_path, "is not empty"), (tmp_path / "notes", "Cannot use")):
        with pytest.raises(RefereeError, match=words):
            Corpus(folder)
    with SoundCard(microphone=False, hiss=False) as card:
        assert "no microphone" in refusal(tmp_path / "home", "measure", tmp_path / "new", env=card.env)
        card.plug_microphone()
        assert "has a voice" in refusal(tmp_path / "home", "measure", tmp_path / "new", env=card.env)
    assert list(tmp_path.glob("new/*")) == []


def test_the_service_is_started_again_even_after_a_failure(settings, tmp_path, monkeypatch):
    system = System(tmp_path)
    for name, value in system.env.items():
        monkeypatch.setenv(name, value)
    unit = next(iter(units.files(settings)))
    unit.parent.mkdir(parents=True)
    unit.touch()
    with pytest.raises(RefereeError), service.paused(settings):
        raise RefereeError("Nobody was heard.")
    assert [line.split()[2] for line in system.asked().splitlines()] == ["is-active", "stop", "start"]
