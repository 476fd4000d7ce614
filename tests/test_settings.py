import dataclasses
import re

import pytest

from roadtrip_voice import config, settings
from roadtrip_voice.errors import RefereeError
from tests.support.program import refusal


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **flags):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return settings.load(home=tmp_path, **flags)

    return load


def test_the_written_file_shows_every_setting_with_its_real_default(tmp_path, load):
    defaults = settings.load(home=tmp_path)
    config.create(tmp_path)
    switched_on = re.sub(r"^# (\w+ = )", r"\1", (tmp_path / "config.toml").read_text(), flags=re.M)
    assert load(switched_on) == defaults
    assert config.read(tmp_path)[0].keys() == config.CHECKS.keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_however_it_was_saved(load, encoding, newline):
    chosen = load(newline.join(['speaker = "Citroën"', "answer_seconds = 12", ""]), encoding)
    assert (chosen.speaker, chosen.answer_seconds) == ("Citroën", 12)


def test_curly_quotes_and_capitals_are_understood(load):
    assert load("voice = \u201cPiper\u201d").voice == "piper"


def test_a_flag_beats_the_file(load):
    assert load('wake_word = "umpire"').wake_word == "umpire"
    assert load('wake_word = "umpire"', wake_word="Hey, Jarvis!").wake_word == "hey jarvis"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('wake_wrod = "umpire"', "wake_wrod is not a setting. Did you mean wake_word?"),
        ('recogniser = "vosk"', "Did you mean recognizer?"),
        ('voice = "siri"', "voice must be auto, piper or pyttsx3"),
        ("speech_rate = nan", "speech_rate must be a number from 0.5 to 2"),
        ("answer_seconds = true", "answer_seconds must be a number"),
        ('wake_word = "R2D2"', "no digits"),
        ('wake_word = "yes"', "all the time"),
        ("speaker = 3", "in quotes"),
        ("\nvoice = piper", "Line 2"),
        ('voice = "piper"\nvoice = "auto"', "sets voice again"),
        ('[sound]\nvoice = "piper"', "no sections"),
        ("#" * 300_000, "larger than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(RefereeError, match=re.escape(message)):
        load(text)


def test_a_bad_flag_gets_one_line(tmp_path):
    assert "--recognizer must be moonshine, moonshine-base or vosk" in refusal(
        tmp_path, "music", "list", "--recognizer", "x"
    )


def test_the_service_keeps_the_good_lines_and_has_something_to_say(load, monkeypatch):
    expected = load('speaker = "car"')
    monkeypatch.setenv("ROADTRIP_SERVICE", "1")
    chosen = load('wake_wrod = "umpire"\nvoice = piper\nspeaker = "car"')
    assert dataclasses.replace(chosen, complaints=()) == expected
    assert "Did you mean wake word?" in chosen.complaints[0]


@pytest.mark.parametrize("voice", ['"piper"', "\u201cpiper\u201d"])
def test_saving_keeps_the_comments_and_the_other_settings(tmp_path, load, voice):
    load(f'voice = {voice}\r\nspeaker = "old"  # the stereo', "utf-16")
    config.save(tmp_path, "speaker", "new")
    assert config.read(tmp_path) == ({"voice": "piper", "speaker": "new"}, [])
    assert "# the stereo" in (tmp_path / "config.toml").read_text()


def test_saving_changes_one_line_and_any_name_stays_text(tmp_path):
    config.create(tmp_path)
    before = (tmp_path / "config.toml").read_text().splitlines()
    config.save(tmp_path, "speaker", "first")
    config.save(tmp_path, "speaker", 'Dad\'s "car" \\ # 🚗')
    after = (tmp_path / "config.toml").read_text().splitlines()
    assert after[:-1] == before
    assert settings.load(home=tmp_path).speaker == 'Dad\'s "car" \\ # 🚗'
