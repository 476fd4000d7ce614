"""`type`, `status`, `player` and `rules list` on the real command line."""

import json
import subprocess
import sys

import pytest

from tests.support.car import DOZEN, FAMILY, seat
from tests.support.program import refusal, run


@pytest.fixture
def home(tmp_path):
    seat(tmp_path, FAMILY)
    return tmp_path


def events(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_type_prints_a_state_after_every_line_and_status_agrees(home):
    lines = "Sam: Referee, point to Maya.\n\nnonsense\nwait soon\n?: hello\nwait 1e6\n"
    done = run(home, "type", "--json", input=lines, check=False)
    _greeting, heard, said, *states = events(done)
    assert "twist" in states.pop(-2)["text"]  # for the long silence
    expected = {"speaker": "Sam", "text": "point to Maya", "intent": "Award", "slots": {"player": "Maya"}}
    assert heard == {"type": "heard", "t": 0, **expected} and said["text"].endswith("Maya, one.")
    assert states == events(run(home, "status", "--json")) * 6
    assert done.returncode == 1 and [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        "line 3",
        "line 4",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_works_however_it_was_saved(home, encoding):
    script = "Maya: referee, call me Zoë\r\nZoë: referee, I\u2019m asleep\r\nSam: yes".encode(encoding)
    command = [sys.executable, "-m", "roadtrip_voice", "type", "--json", "--home", home]
    done = subprocess.run(command, input=script, capture_output=True, check=True)
    assert events(done)[-1]["players"]["Zoë"]["awake"] is False


def test_type_loads_no_model_and_no_audio_library(home):
    done = run(home, "type", input="Sam: referee, play something sad\n", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "hassil" in imported and not imported & {"numpy", "onnxruntime", "sounddevice", "mpv"}


def test_what_players_write_stays_text(home):
    rule = "[bold red]x[/]'); DROP TABLE notes; -- \x1b[2J"
    transcript = run(home, "type", input=f"Sam: referee, new rule\nSam: {rule}\nwait 9\n").stdout
    assert "Sam proposes: [bold red]x[/]'); DROP TABLE" in transcript and "\x1b" not in transcript
    assert events(run(home, "rules", "list", "--json")) == [
        {"number": 1, "text": rule.replace("\x1b", ""), "proposer": "Sam", "recorded": False, "scoring": None}
    ]
    assert "House rule 1: [bold red]" in run(home, "status").stdout


def test_players_are_added_listed_and_forgotten(tmp_path):
    home = tmp_path / "new" / "home"
    assert "No players" in run(home, "player", "list").stdout and not home.exists()
    run(home, "player", "add", "Zoë", "--seat", "passenger")
    run(home, "player", "add", "Dad")
    assert run(home, "player", "list").stdout.split("\n")[0].split()[:2] == ["Dad", "driver"]
    run(home, "player", "forget", "dad")
    assert events(run(home, "player", "list", "--json")) == [
        {"name": "Zoë", "role": "passenger", "voice": False}
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "MAYA"], "already a player"),
        (["add", "Maia"], "sounds too like Maya"),
        (["add", " "], "letters"),
        (["add", "Wei", "--seat", "driver"], "Dad has the driver's seat"),
        (["add", "Wei", "missing.wav"], "missing.wav"),
        (["forget", "Wei"], "no player called Wei"),
    ],
)
def test_a_bad_player_command_gets_one_line_and_changes_nothing(home, arguments, cause):
    before = (home / "referee.db").read_bytes()
    assert cause in refusal(home, "player", *arguments)
    assert (home / "referee.db").read_bytes() == before


def test_a_thirteenth_player_is_refused(tmp_path):
    seat(tmp_path, DOZEN)
    assert "12" in refusal(tmp_path, "player", "add", "Zed")
