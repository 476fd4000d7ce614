"""Which channels of an array are its microphones."""

import numpy as np
import pytest
import soundfile

from roadtrip_voice import recordings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.recognise.denoise import denoise
from roadtrip_voice.ports import RATE
from roadtrip_voice.raw_channels import Finder, microphones_in
from tests.sound.test_echo import tune, voice
from tests.support.seated import BACK_LEFT, Cabin


def recorded(microphones=4, width_m=0.08, snr_db=10):
    cabin = Cabin(microphones, width_m)
    return cabin.scene(3, (1, voice(cabin.random, 1), BACK_LEFT), snr_db=snr_db)


@pytest.mark.parametrize(
    ("count", "width_m", "snr_db"), [(2, 0.06, 5), (4, 0.04, 30), (8, 0.08, 30), (2, 0.6, 10)]
)
def test_every_raw_microphone_is_kept(count, width_m, snr_db):
    assert microphones_in(recorded(count, width_m, snr_db)) == list(range(count))


def test_processed_speech_and_a_copy_of_the_speakers_are_left_out():
    raw = recorded()
    mix, music = raw.mean(axis=1), tune(np.random.default_rng(0), 3)
    for processed in (mix, 4 * denoise(mix, 0.5), denoise(mix, 0.1), np.roll(mix, 200), raw[:, 0] * 0):
        for speakers in (music, 0 * music):
            assert microphones_in(np.column_stack([processed, raw, speakers])) == [1, 2, 3, 4]


def test_one_microphone_is_no_array_whatever_is_beside_it():
    one = recorded()[:, 0]
    for other in (one, one / 2, -one, 0 * one, tune(np.random.default_rng(0), 3)):
        assert microphones_in(np.column_stack([one, other])) == []
    assert microphones_in(np.random.default_rng(0).standard_normal((3 * RATE, 4), np.float32)) == []
    assert microphones_in(np.zeros((RATE, 4), np.float32)) == []


def test_a_live_array_is_found_in_its_first_second_of_sound():
    finder, raw = Finder(), recorded()
    for block in np.split(np.pad(raw[:RATE], ((RATE, 0), (0, 1))), 125):
        finder.hear(block)
    assert finder.microphones == [0, 1, 2, 3]


def test_a_recording_gives_its_microphones_or_the_channel_that_was_asked_for(tmp_path):
    raw, path = recorded(), tmp_path / "array.wav"
    soundfile.write(path, np.column_stack([raw.mean(axis=1), raw, 0 * raw[:, 0]]), RATE, "FLOAT")
    assert recordings.read(path, 5, "auto") == pytest.approx(raw, abs=1e-6)
    assert recordings.read(path, 5, "3") == pytest.approx(raw[:, 1], abs=1e-6)
    with pytest.raises(RefereeError, match="no channel 7"):
        recordings.read(path, 5, "7")
