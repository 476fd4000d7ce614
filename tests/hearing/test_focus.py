"""Listening toward one caller in the simulated cabin. Bursts of noise stand in for the talkers."""

import numpy as np
import pytest

from roadtrip_voice.hearing.parameters import Separating
from roadtrip_voice.hearing.seats.focus import Focus
from roadtrip_voice.hearing.seats.microphones import Microphones
from roadtrip_voice.loop.turn import frames
from roadtrip_voice.ports import RATE
from tests.support.seated import BACK_LEFT, SHOTGUN, Cabin


def test_a_caller_ends_when_they_stop_though_the_rival_goes_on_and_the_road_grows_louder():
    cabin = Cabin()

    def syllables(seconds, each_s):
        times_s = np.arange(round(seconds * RATE)) / RATE
        return cabin.random.standard_normal(len(times_s)) * (times_s % each_s < 0.6 * each_s)

    sound = cabin.scene(7, (2.5, syllables(3, 0.31), SHOTGUN), (4, syllables(1.1, 0.23), BACK_LEFT))
    sound[5 * RATE :] += cabin.noise(2 * RATE, snr_db=6)
    microphones, focus = Microphones(4, 0, Separating()), None
    for frame in frames(sound):
        microphones.step(frame, speech_end_s=microphones.tape.end_s)
        if microphones.tape.end_s > 4.6:
            focus = focus or Focus(microphones, 4, amid_talk=True)
            focus.step()
    assert focus.has_rival
    assert focus.last_spoke_s == pytest.approx(5.1, abs=0.2)
