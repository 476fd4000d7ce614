"""Live sound and its faults, with the real PortAudio, mpv and voice on a virtual sound card."""

import os
import signal
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE
from roadtrip_voice.sound.devices import health, probe
from roadtrip_voice.sound.live import LiveSound
from roadtrip_voice.sound.voices import synthesise
from tests.support.processes import DEVICES, PLAYER, children
from tests.support.rig import Rig, has_tone
from tests.support.soundcard import SoundCard, wait_until
from tests.support.tones import tone, tone_track

TALK = "The driver goes first, with a strange event. Everyone else says yes, and adds something of their own."


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_card(stack, monkeypatch):
    def make(**options):
        card = stack.enter_context(SoundCard(**options))
        for name, value in card.env.items():
            monkeypatch.setenv(name, value)
        return card

    return make


@pytest.fixture
def start(stack, new_card, plain_voice):
    def make(card=None, reading=True, **settings):
        return Rig(
            card or new_card(), stack.enter_context(LiveSound(replace(plain_voice, **settings))), reading
        )

    return make


def test_it_hears_and_speaks_and_leaves_no_process_behind(start):
    others = children("roadtrip_voice")
    rig = start()
    assert rig.hears()
    recorder = rig.card.record()
    rig.sound.say(["Maya, four."])
    assert rig.sound.speaking
    wait_until(lambda: not rig.sound.speaking)
    assert np.abs(recorder.audio()).max() > 0.3
    assert rig.sound.spoken_between(0, 999) == "Maya, four."
    assert rig.sound.faults() == []
    rig.sound.close()
    assert children("roadtrip_voice") <= others


def test_a_microphone_that_is_absent_then_plugged_in_then_unplugged(start, new_card):
    rig = start(new_card(microphone=False))
    assert rig.says(health.NO_MICROPHONE) and rig.clock_runs() and rig.plays()
    rig.card.plug_microphone()
    assert rig.hears() and rig.says(health.MICROPHONE_BACK)
    rig.faults.clear()
    rig.card.unplug_microphone()
    assert rig.says(health.NO_MICROPHONE)
    first = len(rig.blocks)
    assert rig.plays() and rig.clock_runs()
    assert not rig.heard(first).any(), "it must not have slid onto the speaker's monitor"
    rig.card.plug_microphone()
    assert rig.hears()


def test_a_microphone_that_gives_only_zeros(start, new_card, monkeypatch):
    monkeypatch.setattr(health, "SILENT_S", 2)
    rig = start(new_card(hiss=False))
    assert rig.says(health.SILENT_MICROPHONE) and rig.hears()


def test_a_stream_moved_onto_a_monitor_is_put_back(start):
    rig = start()
    assert rig.hears()
    (process,) = children(DEVICES)
    sources = dict(line.split()[1::-1] for line in rig.card.pactl("list", "short", "sources").splitlines())
    streams = [line.split() for line in rig.card.pactl("list", "short", "source-outputs").splitlines()]
    (ours,) = [stream[0] for stream in streams if stream[1] == sources["microphone"]]
    rig.card.pactl("move-source-output", ours, "speaker.monitor")
    wait_until(lambda: process not in children(DEVICES))
    assert rig.hears()


@pytest.mark.parametrize(("fail", "mend"), [("kill", "start"), ("freeze", "thaw")])
def test_the_sound_server_restarts_or_freezes(start, fail, mend, tmp_path):
    rig = start()
    rig.sound.play(tone_track(tmp_path / "tune.wav", 300, 120))
    assert rig.hears()
    getattr(rig.card, fail)()
    assert rig.says(health.SERVER_DOWN) and rig.clock_runs()
    rig.sound.say(["Nobody hears this."])
    wait_until(lambda: not rig.sound.speaking)
    getattr(rig.card, mend)()
    assert rig.says(health.SERVER_BACK) and rig.hears() and rig.plays()
    recorder = rig.card.record()
    wait_until(lambda: has_tone(recorder.audio(), 300), what="the music")
    assert rig.faults + rig.sound.faults() == [health.SERVER_DOWN, health.SERVER_BACK], (
        "no device is to blame"
    )


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_a_reply_and_the_levels_outlive_the_device_process(start, blow, tmp_path):
    rig = start()
    assert rig.hears()
    rig.sound.set_levels(voice=1, music=0)
    rig.sound.play(tone_track(tmp_path / "tune.wav", 300, 120))
    wait_until(lambda: children(PLAYER))
    os.kill(*children(DEVICES), blow)
    assert rig.plays() and rig.hears()
    assert not rig.card.record().listen(0.5).any()


def test_it_moves_to_the_named_speaker_whenever_that_appears(start):
    rig = start(speaker="family car")
    assert rig.says(health.OTHER_SPEAKER) and rig.plays("speaker")
    for _ in range(2):
        rig.faults.clear()
        rig.card.connect_speaker("bluez_output.car", "Family Car")
        assert rig.says(health.SPEAKER_BACK) and rig.plays("bluez_output.car")
        rig.card.disconnect_speaker("bluez_output.car")
        assert rig.says(health.OTHER_SPEAKER) and rig.plays("speaker")


def test_a_reader_that_falls_behind_is_told_and_gets_fresh_audio(start):
    rig = start(reading=False)
    microphone = rig.sound.microphone()
    next(microphone)
    assert rig.says(health.BEHIND)
    assert next(microphone).dropped > 2 * RATE


def test_the_probe_measures_level_clipping_and_echo(new_card, plain_voice):
    card = new_card()
    route = probe.current_route(plain_voice)
    assert (route.microphone.name, route.speaker.description) == ("microphone", "Dashboard")
    reading = probe.play(plain_voice, tone(500, 0.2))
    assert reading.too_quiet and reading.echo_delay_s is None
    card.loop_speaker_into_microphone(0.25)
    reading = probe.play(plain_voice, synthesise(plain_voice, TALK), "dashboard")
    assert not reading.too_quiet and not reading.clipping
    assert 0.1 < reading.echo_delay_s < 1
    card.pactl("set-source-volume", "microphone", "300%")
    assert "overloaded" in probe.play(plain_voice, tone(500, 1)).in_words()
    with pytest.raises(RefereeError, match="Cannot find Volvo"):
        probe.play(plain_voice, tone(500, 0.2), "Volvo")


def test_with_no_sound_server_it_opens_an_alsa_device_by_name(new_card, start, tmp_path, monkeypatch):
    card = new_card()
    (tmp_path / ".asoundrc").write_text(
        f'pcm.usbcard {{ type pulse; server "{card.env["PULSE_SERVER"]}"; hint.show on }}'
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    card.pactl("set-default-source", "microphone")
    card.pactl("set-default-sink", "speaker")
    rig = start(card, microphone="usbcard", speaker="usbcard")
    assert rig.hears() and rig.plays()
    assert rig.sound.faults() == []
