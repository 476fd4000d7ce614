from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice.ports import RATE
from roadtrip_voice.sound.devices import health
from roadtrip_voice.sound.devices.capture import Capture
from roadtrip_voice.sound.devices.resampling import downsampler
from roadtrip_voice.sound.devices.routes import Device, Devices, Route, choose
from roadtrip_voice.sound.devices.scout import loudness_db
from tests.support.tones import strength, tone

USB, JACK = Device("alsa_input.usb", "USB Microphone", 1), Device("alsa_output.jack", "Headphones", 2)
CAR, CAR_PHONE = Device("bluez_output.00", "Škoda BT", 3), Device("bluez_input.00", "Škoda BT", 4)


class Watch:
    def __init__(self, settings):
        self._said, self._now_s = [], 0.0
        self._health = health.Health(settings, self._said.append, 0.0)

    def during(self, seconds, microphone=USB, speaker=JACK, signal=True, server_down=False, stalled=False):
        self._said.clear()
        for _ in range(seconds * 10):
            self._now_s += 0.1
            if microphone and not stalled:
                self._health.heard(self._now_s, signal)
            if speaker:
                self._health.played(self._now_s)
            self._health.review(self._now_s, Route(microphone, speaker), server_down)
        return self._said

    def after(self, seconds, event):
        self._said.clear()
        self._now_s += seconds
        getattr(self._health, event)(self._now_s)
        return self._said


def test_a_fault_is_said_once_an_episode_and_a_blip_not_at_all(plain_voice):
    watch = Watch(plain_voice)
    assert watch.during(2, microphone=None) + watch.during(60) == []
    for _ in range(2):
        assert watch.during(600, microphone=None) == [health.NO_MICROPHONE]
        assert watch.during(5) == [health.MICROPHONE_BACK]


def test_a_fault_that_nobody_could_hear_is_said_again(plain_voice):
    watch = Watch(plain_voice)
    assert health.NO_MICROPHONE in watch.during(30, microphone=None, speaker=None)
    assert watch.during(30, microphone=None) == [health.SPEAKER_BACK, health.NO_MICROPHONE]
    watch.during(30, microphone=None, speaker=None)
    assert watch.during(30) == [health.SPEAKER_BACK, health.MICROPHONE_BACK]


def test_a_stopped_server_is_named_and_neither_the_devices_nor_its_backlog_are_blamed(plain_voice):
    watch = Watch(plain_voice)
    assert watch.during(20, server_down=True) == [], "it is slow to answer, but still plays"
    assert watch.during(30, None, None, server_down=True) == [health.SERVER_DOWN]
    assert watch.during(2, None, None) == [], "its devices take a moment to come back"
    assert watch.during(1) == [health.SERVER_BACK]
    assert watch.after(0, "fell_behind") == []


def test_a_microphone_that_is_there_but_sends_nothing_is_not_called_missing(plain_voice):
    watch = Watch(plain_voice)
    assert watch.during(30, stalled=True) == [health.STALLED_MICROPHONE]
    assert watch.during(5) == [health.MICROPHONE_BACK]


def test_when_we_were_held_up_no_device_is_blamed(plain_voice):
    watch = Watch(plain_voice)
    watch.during(5)
    assert watch.after(30, "fell_behind") == [health.BEHIND]
    assert watch.during(1, stalled=True) == []
    assert watch.during(5) == []


def test_an_input_that_keeps_overflowing_is_named_once_and_a_rare_one_never(plain_voice):
    watch = Watch(plain_voice)
    assert [fault for _ in range(9) for fault in watch.after(100, "overflowed")] == []
    assert [fault for _ in range(99) for fault in watch.after(10, "overflowed")] == [health.OVERFLOW]


def test_a_microphone_with_a_noise_gate_is_not_nagged_about(plain_voice):
    watch, said = Watch(plain_voice), []
    for _ in range(20):
        said += watch.during(40, signal=False)
        said += watch.during(2)
    assert said == [health.SILENT_MICROPHONE]


def test_the_cars_own_microphone_is_used_only_by_name(plain_voice):
    devices = Devices((CAR_PHONE, USB), (JACK, CAR))
    assert choose(devices, plain_voice) == Route(USB, JACK)
    assert choose(devices, replace(plain_voice, microphone="škoda", speaker="ŠKODA")) == Route(CAR_PHONE, CAR)
    assert choose(Devices((CAR_PHONE,), ()), plain_voice) == Route()


@pytest.mark.parametrize(
    ("name", "channels", "setting", "channel"),
    [
        ("Conference", 1, "auto", None),
        ("Conference", 2, "auto", None),
        ("Conference", 6, "auto", 0),
        ("ReSpeaker Lite", 2, "auto", 0),
        ("Conference", 6, "mix", None),
        ("Conference", 2, "2", 1),
        ("Conference", 4, "5", 0),
    ],
)
def test_an_array_is_heard_on_its_first_channel_unless_told_otherwise(
    plain_voice, name, channels, setting, channel
):
    devices = Devices((Device("usb", name, 1, channels=channels),))
    assert choose(devices, replace(plain_voice, microphone_channel=setting)).channel == channel


def test_hiss_hum_and_leakage_are_not_hearing_something():
    talk = np.resize([0, 25, 20, 3], 60)
    assert loudness_db(talk - 55) == -30
    assert [loudness_db(levels) for levels in (talk / 10 - 70, talk / 10 - 35, talk - 80)] == [None] * 3


def test_a_slow_reader_loses_the_oldest_audio_but_no_time():
    capture = Capture()
    for second in range(60):
        capture.put(np.full(RATE, second, np.float32))
    clock = 0
    while clock < 60 * RATE:
        block = capture.read()
        clock += block.dropped
        assert block.audio[0] == clock / RATE >= 55
        clock += len(block.audio)


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_any_rate_becomes_16_khz_without_aliasing(rate):
    audio = tone(1000, 1, rate=rate) + (rate > RATE) * tone(13_000, 1, rate=rate)
    heard = np.concatenate([*map(downsampler(rate), np.array_split(audio, 77))])
    assert len(heard) == pytest.approx(RATE, rel=0.05)
    assert strength(heard, 1000) == pytest.approx(0.2, rel=0.02)
    assert strength(heard, 3000) < 0.001
