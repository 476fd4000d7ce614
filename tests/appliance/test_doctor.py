import json
import os
import shutil

import pytest

from roadtrip_voice import models, settings
from roadtrip_voice.music import starter
from roadtrip_voice.sound.devices.memory import Memory
from roadtrip_voice.sound.devices.meter import Reading
from roadtrip_voice.tools.doctor import audio, disk, wordings
from tests.support.car import Car
from tests.support.program import run
from tests.support.soundcard import SoundCard


def examine(home, card, *flags):
    env = card.env | {"XDG_CONFIG_HOME": str(home / "system")}
    done = run(home, "doctor", "--json", *flags, env=env, check=False)
    findings = [json.loads(line) for line in done.stdout.splitlines()]
    failed = {f["check"]: f for f in findings if f["status"] == "failed" and f["check"] != "speed"}
    assert all(finding["fix"] for finding in failed.values())
    assert done.returncode == any(finding["status"] == "failed" for finding in findings)
    return {finding["check"]: finding for finding in findings}, failed


def test_a_healthy_car_passes_and_its_echo_is_found(tmp_path):
    with SoundCard() as card:
        card.loop_speaker_into_microphone(0.15)
        found, failed = examine(tmp_path, card)
    assert failed.keys() <= {"echo"}  # a busy machine lengthens the loop, as it slows the hearing
    assert [found[check]["status"] for check in ("music", "level", "hearing", "wordings")] == ["ok"] * 4
    assert "hears the speakers after" in found["echo"]["detail"]
    assert f"after {Memory(tmp_path).delay_s('speaker') * 1000:.0f} ms" in found["echo"]["detail"]
    assert "for each second of talk" in found["speed"]["detail"]


def test_each_fault_gets_its_own_fix_and_stops_no_other_check(tmp_path):
    real = settings.load(home=tmp_path)
    copy = shutil.copytree(real.models, tmp_path / "models", copy_function=os.symlink)
    encoder = copy / models.path(real, "moonshine-encoder").relative_to(real.models)
    size = encoder.stat().st_size
    encoder.unlink()
    encoder.write_bytes(bytes(size))
    (tmp_path / "config.toml").write_text('speaker = "Volvo"\nvoice = "pyttsx3"')
    (tmp_path / "music.sqlite").write_bytes(b"rubbish" * 1000)
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/porp.txt").write_text("a fork")
    with SoundCard(hiss=False) as card:
        found, failed = examine(tmp_path, card, "--models", copy)
    assert {check: failed[check]["detail"].split()[-1] for check in failed} == {
        "settings": "deck.",
        "models": "damaged.",
        "music": "damaged.",
        "speaker": '"Volvo".',
        "level": "zeros.",
    }
    assert "Dashboard" in failed["speaker"]["fix"]
    assert "Not measured" in found["speed"]["detail"]


@pytest.mark.parametrize(
    ("volume", "check", "words"),
    [("400%", "level", "Too loud"), ("15%", "level", "Too quiet"), (None, "microphone", "no microphone")],
)
def test_a_badly_set_or_missing_microphone_is_named(tmp_path, monkeypatch, volume, check, words):
    with SoundCard(microphone=bool(volume)) as card:
        card.loop_speaker_into_microphone()
        if volume:
            card.pactl("set-source-volume", "microphone", volume)
        for name, value in (card.env | ({} if volume else {"PULSE_SOURCE": ""})).items():
            monkeypatch.setenv(name, value)
        findings = list(audio.check_devices(settings.load(home=tmp_path, voice="pyttsx3")))
    assert any(f.check == check and f.status == "failed" and words in f.detail for f in findings), findings


@pytest.mark.parametrize(
    ("file", "spoil", "trouble"),
    [
        ("model_quantized.onnx", None, "missing"),
        ("model_quantized.onnx", lambda data: data[:1000], "damaged"),
        ("model_quantized.onnx", lambda data: bytes(len(data)), "damaged"),
        ("tokenizer.json", lambda data: data[::-1], "damaged"),
    ],
)
def test_a_bad_sentence_encoder_is_named_and_the_templates_still_work(tmp_path, file, spoil, trouble):
    copy = shutil.copytree(settings.load().models / "minilm", tmp_path / "models/minilm")
    if spoil:
        (copy / file).write_bytes(spoil((copy / file).read_bytes()))
    else:
        (copy / file).unlink()
    car = Car(tmp_path, models=copy.parent)
    (finding,) = wordings.check_wordings(car.settings)
    assert f"encoder is {trouble}" in finding.detail and "templates still work" in finding.detail
    assert "setup" in finding.fix
    assert any(f"encoder is {trouble}" in each.detail for each in disk.check_models(car.settings))
    car.do("Sam", "start an adventure", "give Maya two points")
    assert car.points == {"Maya": 2}
    car.do("Sam", wordings.EVERYDAY)
    assert car.events[0]["type"] != "heard"
    car.stop()


@pytest.mark.parametrize(("delay_s", "status"), [(0.3, "ok"), (1.5, "note"), (2.5, "failed")])
def test_late_speakers_are_judged_by_what_hearing_can_allow_for(delay_s, status):
    assert audio._echo(Reading(-20, 0, delay_s)).status == status


def test_a_missing_soundtrack_names_its_packages(tmp_path, monkeypatch):
    monkeypatch.setattr(starter, "GAMES", tmp_path)
    (finding,) = audio.check_music(settings.load(home=tmp_path))
    assert finding.status == "failed"
    assert "wesnoth" in finding.fix
