import numpy as np
import pytest

from roadtrip_voice.ports import RATE
from roadtrip_voice.sound.echo.canceller import Canceller
from roadtrip_voice.sound.echo.history import History
from roadtrip_voice.sound.echo.residue import Residue
from tests.support.cabin import Speakers, reverberation, rms, road_noise
from tests.support.tones import tone

LEVEL = 0.07


def tune(rng, seconds):
    """Plucked notes over a soft cymbal."""
    decay = np.exp(-np.arange(RATE // 4) / 2000)
    notes = [
        decay * (sum(tone(hz * k, 0.25, 1 / k) for k in range(1, 7)) + 0.1 * rng.standard_normal(RATE // 4))
        for hz in 220 * 2 ** (rng.integers(0, 24, 4 * seconds) / 12)
    ]
    audio = np.concatenate(notes)
    return (audio * LEVEL / rms(audio)).astype(np.float32)


def voice(rng, seconds):
    """Syllables of buzz at a gliding pitch."""
    t = np.arange(seconds * RATE) / RATE
    phase = 2 * np.pi * np.cumsum(180 + 50 * np.sin(5 * t + rng.uniform(0, 6))) / RATE
    audio = np.sin(11 * t) ** 2 * sum(np.sin(k * phase) / k for k in range(1, 20))
    return (audio * LEVEL / rms(audio)).astype(np.float32)


class Car:
    def __init__(self, delay_s=0.25, **speakers):
        self.rng = np.random.default_rng(1)
        self.residue, self.clock = Residue(), 0
        self.speakers, self.canceller = Speakers(self.rng, delay_s, **speakers), Canceller()

    def drive(self, seconds=2, talking=False, playing=True):
        """What is left of the echo and any harm to the rest, in dB against the music's level."""
        mix = tune(self.rng, 2 * seconds)[: seconds * RATE] * playing
        near = road_noise(self.rng, len(mix)) * LEVEL / 10 ** (15 / 20) + talking * voice(self.rng, seconds)
        heard = []
        for start in range(0, len(mix), 640):
            block = mix[start : start + 640]
            self.canceller.played(block)
            heard.append(self.canceller.cancel(self.speakers.echo(block) + near[start : start + 640]))
            self.clock += len(heard[-1])
            self.residue.add(heard[-1], self.canceller.removed, self.clock)
        return 20 * np.log10(rms(np.concatenate(heard) - near) / LEVEL + 1e-9)


@pytest.mark.parametrize(("delay_s", "drift_ppm"), [(0.02, 100), (0.25, -100), (0.45, 100), (2.2, -100)])
def test_it_finds_the_delay_and_follows_the_drift(delay_s, drift_ppm):
    car = Car(delay_s, drift_ppm=drift_ppm)
    car.drive(4 + 2 * int(delay_s / 2))
    assert car.drive(8) < -18
    assert car.canceller.delay_s == pytest.approx(car.speakers.delay_s, abs=0.002)


@pytest.fixture
def car():
    car = Car()
    car.drive(6)
    return car


def test_a_talker_comes_through_unharmed(car):
    assert car.drive(4, talking=True) < -16


def test_what_is_left_of_the_echo_is_told_from_a_talker_and_from_the_road(car):
    car.drive()
    car.drive(talking=True)
    car.drive(4, playing=False)
    assert [car.residue.explains(at_s, at_s + 0.4) for at_s in (7, 9, 13, 99)] == [True, False, False, False]


def test_it_keeps_its_place_through_a_long_silence(car):
    car.drive(20, playing=False)
    assert car.drive() < -15


@pytest.mark.parametrize("jump_s", [0.0371, -0.12])
def test_it_recovers_from_a_dropout(car, jump_s):
    car.speakers.delay_s += jump_s
    car.drive()
    assert car.drive() < -18


def test_it_follows_the_volume_knob(car):
    car.speakers.gain = 2
    car.drive()
    assert car.drive() < -12


def test_it_learns_a_different_speaker(car):
    car.speakers.response, car.speakers.delay_s = reverberation(car.rng), 0.06
    car.drive(4)
    assert car.drive() < -15


def test_it_stops_subtracting_when_the_speakers_are_switched_off(car):
    car.speakers.gain = 0
    car.drive()
    assert car.drive() < -30


def test_it_recovers_from_a_dropout_while_people_talk(car):
    car.drive(talking=True)
    car.speakers.delay_s += 0.09
    car.drive(talking=True)
    assert car.drive(talking=True) < -14


def test_speakers_switched_on_after_a_long_search_are_still_found():
    car = Car(gain=0)
    car.drive(16)
    car.speakers.gain = 1
    car.drive()
    assert car.canceller.delay_s == pytest.approx(car.speakers.delay_s, abs=0.002)


def test_no_block_waits_for_its_batch_however_the_microphone_is_cut_up(car):
    mix, heard, given = tune(car.rng, 2), [], 0
    for piece in np.split(mix, np.sort(car.rng.choice(np.arange(1, len(mix)), 100, replace=False))):
        car.canceller.played(piece)
        heard.append(car.canceller.cancel(car.speakers.echo(piece)))
        given += len(piece)
        assert 0 <= given - sum(map(len, heard)) < 256
    assert rms(np.concatenate(heard)) < LEVEL / 5


def test_history_holds_the_latest_samples_whatever_sizes_they_came_in():
    rng, history, stream = np.random.default_rng(0), History(50), np.zeros(50, np.float32)
    for size in rng.integers(0, 130, 200):
        audio = rng.standard_normal(size).astype(np.float32)
        history.append(audio)
        stream = np.concatenate([stream, audio])
        assert np.array_equal(history.read(history.end - 50, 55), np.pad(stream[-50:], (0, 5)))


def test_with_no_echo_the_microphone_is_untouched():
    car = Car(gain=0)
    assert car.drive(8, talking=True) < -170
    assert car.canceller.delay_s is None


def test_zeros_from_a_muted_microphone_stay_zeros(car):
    car.canceller.played(tune(car.rng, 2))
    assert not car.canceller.cancel(np.zeros(2 * RATE, np.float32)).any()


def test_each_microphone_of_an_array_loses_its_own_echo_and_keeps_its_talker():
    rng, canceller = np.random.default_rng(2), Canceller()
    cabin = [Speakers(rng, 0.25) for _ in range(4)]
    mix, talk = tune(rng, 9), np.pad(voice(rng, 2), (7 * RATE, 0))
    near = np.stack([np.roll(talk, n) + road_noise(rng, len(mix)) * LEVEL / 6 for n in range(4)], axis=1)
    heard = []
    for start in range(0, len(mix), 640):
        canceller.played(block := mix[start : start + 640])
        echo = np.stack([each.echo(block) for each in cabin], axis=1)
        heard.append(canceller.cancel(echo + near[start : start + 640]))
    left = np.concatenate(heard)[7 * RATE :] - near[7 * RATE : sum(map(len, heard))]
    assert max(20 * np.log10(rms(each) / LEVEL) for each in left.T) < -15
