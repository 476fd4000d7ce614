import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE
from roadtrip_voice.sound import voices
from roadtrip_voice.sound.voices import PLAINER_VOICE, REFEREE, Voice, synthesise
from tests.support.cabin import rms
from tests.support.processes import VOICE, children, is_running
from tests.support.soundcard import wait_until

LINE = "The driver goes first, with a strange event."


def is_speech(audio):
    return 1 < len(audio) / RATE < 6 and 0.05 < rms(audio) < 0.2


@pytest.fixture
def piper(plain_voice):
    if not models.available(plain_voice, REFEREE):
        pytest.skip("the Piper voice could not be downloaded")
    return replace(plain_voice, voice="piper")


@pytest.mark.parametrize("chosen", ["plain_voice", "piper"])
def test_each_voice_speaks_at_the_set_rate(chosen, request):
    lengths, faults = [], []
    for speech_rate in (0.8, 1.4):
        settings = replace(request.getfixturevalue(chosen), speech_rate=speech_rate)
        with closing(Voice(settings, RATE, faults.append)) as voice:
            audio = voice.render(LINE)
            assert is_speech(audio)
            lengths.append(len(audio))
    assert lengths[0] > 1.2 * lengths[1]
    assert not faults


def test_espeak_variants_differ(plain_voice):
    man, woman = (synthesise(plain_voice, LINE, name) for name in ("espeak:m3", "espeak:f3"))
    assert is_speech(man) and is_speech(woman)
    assert rms(man[:RATE] - woman[:RATE]) > 0.05


def test_a_control_code_in_a_name_does_not_change_the_voice(plain_voice):
    usual = len(synthesise(plain_voice, f"80 S {LINE}"))
    assert len(synthesise(plain_voice, f"\x0180S {LINE}")) == pytest.approx(usual, rel=0.15)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_hung_speech_process_is_replaced(plain_voice, blow, monkeypatch):
    monkeypatch.setattr(voices, "CLAUSE_TIMEOUT_S", 3)
    others, faults = children(VOICE), []
    with closing(Voice(plain_voice, RATE, faults.append)) as voice:
        first = voice.render("Hello.")
        (process,) = children(VOICE) - others
        os.kill(process, blow)
        assert (voice.render("Hello.") == first).all()
        assert children(VOICE) - others <= {process}, "a repeated clause should come from the cache"
        assert is_speech(voice.render(LINE))
        assert not is_running(process)
    assert not faults
    assert children(VOICE) == others


def test_a_missing_piper_model_is_refused_only_when_piper_was_asked_for(plain_voice, tmp_path):
    faults = []
    with closing(Voice(replace(plain_voice, voice="auto", models=tmp_path), RATE, faults.append)) as voice:
        assert is_speech(voice.render(LINE))
    assert faults == [PLAINER_VOICE]
    with pytest.raises(RefereeError, match="setup"):
        Voice(replace(plain_voice, voice="piper", models=tmp_path), RATE, faults.append)


def test_a_damaged_piper_model_gives_way_to_the_plain_voice(piper, tmp_path):
    good = models.path(piper, REFEREE)
    bad = tmp_path / good.relative_to(piper.models)
    bad.parent.mkdir()
    with bad.open("wb") as file:
        file.truncate(good.stat().st_size)
    bad.with_suffix(".onnx.json").write_bytes(good.with_suffix(".onnx.json").read_bytes())
    faults = []
    with closing(Voice(replace(piper, voice="auto", models=tmp_path), RATE, faults.append)) as voice:
        assert is_speech(voice.render(LINE))
    assert faults == [PLAINER_VOICE]


def test_even_a_hung_child_dies_with_its_parent():
    program = (
        "from roadtrip_voice.sound.voices import Engine\n"
        "engine = Engine('', 1); engine.render('Hello.'); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        parent.stdout.readline()
        (child,) = children(VOICE, parent.pid)
        os.kill(child, signal.SIGSTOP)
        parent.kill()
    wait_until(lambda: not is_running(child))


def test_espeak_speaks_at_the_set_rate_from_its_first_clause():
    with closing(voices.Engine("", 0.6)) as engine:
        audio, rate = engine.render(LINE)
    assert len(audio) / rate > 3.5  # 2.3 s at espeak's own rate


@pytest.fixture
def busy_cores():
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    yield
    for hog in hogs:
        hog.kill()
        hog.wait()


def test_espeak_says_every_clause_alike_on_a_busy_machine(busy_cores):
    def lengths(_):
        with closing(voices.Engine("", 1.0)) as engine:
            return tuple(len(engine.render(clause)[0]) for clause in ("Rosa, six.", "Felix, two."))

    with ThreadPoolExecutor(3) as pool:
        outcomes = set(pool.map(lengths, range(60)))
    assert len(outcomes) == 1
    assert min(outcomes.pop()) > 20_000
