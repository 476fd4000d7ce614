"""Live sound on real PipeWire and WirePlumber, set up by the service's own files."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice.ports import RATE
from roadtrip_voice.settings import SERVICE_VARIABLE
from roadtrip_voice.sound.devices import health, probe
from roadtrip_voice.sound.live import LiveSound
from tests.support.bus import Bus
from tests.support.pipewire import PipeWireCard
from tests.support.rig import Rig
from tests.support.seated import DRIVER, Cabin
from tests.support.soundcard import wait_until
from tests.support.tones import strength, tone


@pytest.fixture
def card(monkeypatch):
    with Bus() as bus, PipeWireCard(bus) as card:
        for name, value in card.env.items():
            monkeypatch.setenv(name, value)
        yield card


@contextmanager
def running(card, settings, **changes):
    with LiveSound(replace(settings, **changes)) as sound:
        yield Rig(card, sound)


def percent(name):
    return next(device.percent for device in probe.list_devices().speakers if device.name == name)


def test_it_starts_follows_devices_that_come_and_go_and_outlives_a_restart(card, plain_voice, monkeypatch):
    monkeypatch.setattr(health, "GONE_S", 1.5)
    card.connect_speaker("bluez_output.car", "Family Car")
    with running(card, plain_voice, speaker="family car") as rig:
        assert rig.hears() and rig.plays("bluez_output.car")

        card.disconnect_speaker("bluez_output.car")
        card.unplug_microphone()
        assert rig.says(health.OTHER_SPEAKER) and rig.says(health.NO_MICROPHONE)
        first = len(rig.blocks)
        assert rig.plays("speaker")
        assert not rig.heard(first).any(), "it must not have slid onto the speaker's monitor"

        card.connect_speaker("bluez_output.car", "Family Car")
        card.plug_microphone()
        assert rig.says(health.SPEAKER_BACK) and rig.says(health.MICROPHONE_BACK)
        assert rig.hears() and rig.plays("bluez_output.car")

        card.kill()
        assert rig.says(health.SERVER_DOWN)
        card.start()
        card.connect_speaker("bluez_output.car", "Family Car")
        assert rig.says(health.SERVER_BACK) and rig.hears() and rig.plays("bluez_output.car")


def test_the_service_levels_a_new_output_once_and_moves_to_the_input_that_hears(
    card, plain_voice, monkeypatch
):
    monkeypatch.setenv(SERVICE_VARIABLE, "1")
    monkeypatch.delenv("PULSE_SOURCE")
    card.connect_speaker("jack", "Jack")
    card.record("jack")  # PipeWire 1.4 reports no change of volume for a virtual output that has never run
    card.plug_input("adapter")
    card.hiss("adapter.air")
    card.pactl("set-default-source", "adapter")
    wait_until(lambda: probe.current_route(plain_voice).microphone.name == "adapter")
    wait_until(lambda: card.pactl("set-sink-volume", "jack", "40%") or percent("jack") == 40)
    with running(card, plain_voice, speaker="jack") as rig:
        wait_until(lambda: percent("jack") == 100, what="the level")
        card.pactl("set-sink-volume", "jack", "40%")
        assert rig.hears()
    assert percent("jack") == 40, "the owner's choice"
    assert probe.current_route(plain_voice).microphone.name == "microphone", "for the next start"
    assert probe.current_route(replace(plain_voice, microphone="adapter")).microphone.name == "adapter"


@pytest.mark.parametrize(
    ("positions", "setting", "channel"),
    [
        ("aux0,aux1,aux2,aux3,aux4,aux5", "auto", 0),
        ("front-left,front-right,front-center,lfe,rear-left,rear-right", "3", 2),
    ],
)
def test_only_one_channel_of_an_array_is_heard(card, plain_voice, positions, setting, channel):
    card.plug_input("array", positions)
    card.speak_into_channels("array", positions, [tone(400 + 200 * n, 40, 0.1) for n in range(6)])
    with running(card, plain_voice, microphone="array", microphone_channel=setting) as rig:
        wait_until(lambda: np.count_nonzero(rig.heard()) > RATE, what="the array")
        tenths = rig.heard()[-RATE // 2 :].reshape(5, -1)
    strengths = [np.median([strength(tenth, 400 + 200 * n) for tenth in tenths]) for n in range(6)]
    assert strengths == pytest.approx(0.1 * np.eye(6)[channel], abs=0.01)


def test_an_arrays_raw_microphones_are_heard_side_by_side(card, plain_voice):
    positions, raw = "aux0,aux1,aux2,aux3,aux4,aux5", Cabin().scene(40, (1, tone(500, 1), DRIVER))
    card.plug_input("array", positions)
    card.speak_into_channels("array", positions, [5 * raw.mean(axis=1), *raw.T, tone(900, 40, 0.1)])
    with running(card, plain_voice, microphone="array") as rig:
        wait_until(lambda: rig.blocks and rig.blocks[-1].shape[1:] == (4,), what="four microphones")
        wait_until(lambda: rig.blocks[-1].any(axis=0).all(), what="sound from each")
