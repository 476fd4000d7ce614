"""Late speakers: the canceller measures how late, and the guard against our own voice goes by that."""

import numpy as np
import pytest

from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.ports import RATE
from roadtrip_voice.sound.devices.memory import FILE_NAME, Memory
from roadtrip_voice.sound.devices.meter import Reading
from roadtrip_voice.sound.echo.canceller import Canceller
from roadtrip_voice.sound.echo.delay import Delay
from roadtrip_voice.sound.offline import OfflineSound
from tests.support.cabin import Speakers, rms, road_noise

STEP = RATE // 25


@pytest.mark.parametrize("late_s", [0.1, 1.44, 2.2])
def test_a_question_is_our_own_for_just_as_long_as_it_is_in_the_air(plain_voice, late_s):
    rng = np.random.default_rng(0)
    speakers, canceller, echoes, speaking = Speakers(rng, late_s), Canceller(), [], []

    def cabin(mix):
        echoes.append(speakers.echo(mix))
        canceller.played(mix)
        canceller.cancel(echoes[-1] + 0.005 * road_noise(rng, len(mix)))
        sound.delay.measured(canceller.delay_s)
        speaking.append(sound.speaking)

    with OfflineSound(plain_voice, speakers=cabin) as sound:
        sound.say(["Sam, what's the rule? Say it, or say cancel."])
        for _ in range(8 * RATE // STEP):
            sound.advance(STEP)
        own = OwnVoice(sound.spoken_between)
        audible_s = np.flatnonzero([rms(echo) > 0.01 for echo in echoes]) * STEP / RATE
        assert all(map(own.was_speaking, audible_s))
        assert own.said(["cancel"], audible_s[-1] - 0.4, audible_s[-1])
        assert not own.said(["cancel"], audible_s[-1] + 0.7, audible_s[-1] + 1.1), "an eager answer counts"
        assert not own.was_speaking(audible_s[0] - 0.8)
        assert 0 <= sum(speaking) * STEP / RATE - audible_s[-1] < 0.5, "the time to answer starts only then"


def test_until_it_is_measured_the_echo_may_be_as_late_as_any_and_then_there_is_none():
    delay = Delay()
    delay.speaking(10)
    assert delay.played_between(12, 12, now_s=12.5)[0] < 10
    assert delay.played_between(15, 15, now_s=15.5)[0] > 14.5


def test_a_stored_delay_serves_until_another_is_measured_and_a_stray_figure_is_not_kept():
    delay = Delay(1.4)
    delay.measured(None)
    assert delay.played_between(5, 6, now_s=6) == pytest.approx((3.4, 4.6))
    delay.measured(0.3)
    assert (delay.seconds, delay.steady_s) == (0.3, None)
    for jitter_s in np.resize([-0.03, 0.03], 200):
        delay.measured(0.3 + jitter_s)
    assert delay.steady_s == pytest.approx(0.3, abs=0.01)


def test_speakers_two_seconds_late_pass_and_later_ones_do_not():
    assert "allow for it" in Reading(-20, 0, 2.2).in_words()
    assert "too late" in Reading(-20, 0, 2.6).in_words()


@pytest.mark.parametrize("damage", [b"", b"[1]", b"\xff\x00{", b'{"delay of car": NaN, "microphone": 3}'])
def test_what_is_remembered_outlasts_a_restart_and_damage_only_empties_it(tmp_path, damage):
    (tmp_path / FILE_NAME).write_bytes(damage)
    referee, doctor = Memory(tmp_path), Memory(tmp_path)
    assert (referee.delay_s("car"), referee.microphone) == (None, "")
    doctor.keep_delay("car", 1.44)
    referee.keep_microphone("usb")
    again = Memory(tmp_path)
    assert (again.delay_s("car"), again.delay_s("aux"), again.microphone) == (1.44, None, "usb")
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0]
