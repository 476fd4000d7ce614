"""`hear`, `player identify` and `player add`, which each take short recordings."""

import json

import pytest
import soundfile

from roadtrip_voice.ports import RATE
from tests.support import program
from tests.support.speech import drive, say

SENTENCES = """
intents:
  Heat:
    data:
      - sentences: ["set the {room} to {15..25:degrees} degrees"]
  Agree:
    data:
      - sentences: [yes]
lists:
  room:
    values: [kitchen, {in: living room, out: lounge}]
"""


@pytest.fixture
def record(tmp_path):
    def record(name, *parts):
        soundfile.write(tmp_path / name, drive(0.5, *parts, 0.5), RATE)
        return tmp_path / name

    return record


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_hear_tries_any_sentences(tmp_path, record, encoding):
    (tmp_path / "home.yaml").write_text(SENTENCES, encoding, newline="\r\n")
    files = [
        record("order.wav", say("Maya", "Set the living room to twenty two degrees.")),
        record("yes.wav", say("Maya", "Yes.")),
        record("talk.wav", say("Maya", "The dragon sat down on the bridge.")),
        record("noise.wav", 1),
    ]
    results = lines(program.run(tmp_path, "hear", "--sentences", tmp_path / "home.yaml", *files, "--json"))
    assert [each["file"] for each in results] == list(map(str, files))
    assert [(each["intent"], each["slots"]) for each in results] == [
        ("Heat", {"room": "lounge", "degrees": 22}),
        ("Agree", {}),
        (None, {}),
        (None, {}),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a hassil"),
        ("intents: [", "not a hassil"),
        (SENTENCES.replace("  room:", "  place:"), "{room}"),
    ],
)
def test_hear_names_what_is_wrong_with_the_sentences(tmp_path, record, text, cause):
    (tmp_path / "bad.yaml").write_text(text)
    assert cause in program.refusal(
        tmp_path, "hear", "--sentences", tmp_path / "bad.yaml", record("a.wav", 1)
    )


def test_identify_names_a_player_or_nobody(home, record):
    files = [record("maya.wav", say("Maya", "Can we stop for ice cream soon?")), record("road.wav", 2)]
    results = lines(program.run(home, "player", "identify", *files, "--json"))
    assert results == [{"file": str(files[0]), "speaker": "Maya"}, {"file": str(files[1]), "speaker": None}]


def test_a_silent_enrolment_adds_nobody(tmp_path, record):
    assert "no speech" in program.refusal(tmp_path, "player", "add", "Ghost", record("road.wav", 5))
    assert program.run(tmp_path, "player", "list", "--json").stdout == ""
