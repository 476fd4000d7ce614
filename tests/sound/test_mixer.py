import numpy as np
import pytest

from roadtrip_voice.ports import RATE, Cue
from roadtrip_voice.sound import cues
from roadtrip_voice.sound.levels import CEILING
from roadtrip_voice.sound.mixer import ChangeTrack, Controls, Hush, Mixer, Music, PlayCue, Speak
from tests.support.cabin import rms
from tests.support.tones import strength, tone

MUSIC_HZ, SPEECH_HZ = 300, 2000


def run(mixer, seconds):
    return np.concatenate([mixer.render(160) for _ in range(round(seconds * 100))])


@pytest.fixture
def mixer():
    mixer = Mixer(RATE)
    mixer.obey(ChangeTrack(1, crossfade=True))
    mixer.obey(Music(tone(MUSIC_HZ, 30)))
    run(mixer, 2)
    return mixer


def test_music_ducks_under_speech_and_comes_back(mixer):
    mixer.obey(Speak(1, tone(SPEECH_HZ, 1)))
    during = run(mixer, 1)
    assert strength(during, SPEECH_HZ) == pytest.approx(0.2, rel=0.02)
    assert 0.02 < strength(during, MUSIC_HZ) < 0.05
    assert mixer.progress.spoken == 1
    assert strength(run(mixer, 2)[-4000:], MUSIC_HZ) == pytest.approx(0.2, rel=0.02)


def test_a_dip_holds_until_it_is_lifted(mixer):
    mixer.obey(Controls(dipped=True))
    assert np.abs(run(mixer, 5)[RATE // 10 :]).max() < 0.025
    mixer.obey(Controls())
    assert strength(run(mixer, 1)[-4000:], MUSIC_HZ) == pytest.approx(0.2, rel=0.02)


def test_tracks_crossfade_at_even_loudness(mixer):
    mixer.obey(ChangeTrack(2, crossfade=True))
    mixer.obey(Music(tone(500, 5)))
    tenths = run(mixer, 2).reshape(20, -1)
    assert all(rms(tenth) == pytest.approx(0.2 / 2**0.5, rel=0.05) for tenth in tenths)
    assert min(strength(tenths[7], MUSIC_HZ), strength(tenths[7], 500)) > 0.1
    assert strength(tenths[-1], MUSIC_HZ) < 0.001


def test_stopping_is_prompt(mixer):
    mixer.obey(ChangeTrack(2, crossfade=False))
    assert not run(mixer, 1)[RATE // 2 :].any()


def test_a_pause_keeps_the_place_and_a_paused_track_never_sounds_again_when_replaced(mixer):
    mixer.obey(Controls(paused=True))
    run(mixer, 0.2)
    place = mixer.progress.into_track
    assert not run(mixer, 3).any()
    assert mixer.progress.into_track == place
    mixer.obey(ChangeTrack(2, crossfade=True))
    mixer.obey(Controls())
    assert not run(mixer, 1).any()


def test_hush_drops_speech_and_stings_without_a_click():
    mixer = Mixer(RATE)
    for order in (Speak(1, tone(100, 5)), Speak(2, tone(100, 5))):
        mixer.obey(order)
    before = mixer.render(RATE + 40)
    mixer.obey(PlayCue(Cue.FANFARE))
    mixer.obey(Hush())
    after = run(mixer, 1)
    assert np.abs(np.diff(np.concatenate([before, after]))).max() < 0.02
    assert not after[RATE // 50 :].any()
    assert mixer.progress.spoken == 2


def test_a_reply_waits_for_the_chime():
    mixer = Mixer(RATE)
    mixer.obey(PlayCue(Cue.CHIME))
    mixer.obey(Speak(1, tone(SPEECH_HZ, 1)))
    chime = cues.render(Cue.CHIME, RATE)
    mix = run(mixer, 1)
    assert np.array_equal(mix[: len(chime)], chime)
    assert strength(mix[len(chime) :], SPEECH_HZ) > 0.19


def test_nothing_passes_the_ceiling_and_it_is_not_reached_by_clipping(mixer):
    mixer.obey(Controls(voice=9, music=9))
    mixer.obey(Speak(1, tone(SPEECH_HZ, 2, amplitude=3)))
    mix = run(mixer, 2)
    assert np.abs(mix).max() <= CEILING + 1e-6
    assert strength(mix, 3 * SPEECH_HZ) < 0.001


def test_voice_and_music_have_their_own_levels(mixer):
    mixer.obey(Controls(voice=0, music=0.5))
    mixer.obey(PlayCue(Cue.TICK))
    assert 0.05 < strength(run(mixer, 1), MUSIC_HZ) < 0.1
    mixer.obey(Controls(voice=0.5, music=0))
    run(mixer, 0.2)
    mixer.obey(Speak(1, tone(SPEECH_HZ, 1)))
    mix = run(mixer, 1)
    assert 0.05 < strength(mix, SPEECH_HZ) < 0.1
    assert strength(mix, MUSIC_HZ) < 1e-4


@pytest.mark.parametrize("cue", Cue)
@pytest.mark.parametrize("rate", [16_000, 48_000])
def test_every_cue_is_short_audible_and_ends_cleanly(cue, rate):
    audio = cues.render(cue, rate)
    assert len(audio) < 3 * rate
    assert 0.02 < rms(audio) < 0.25
    assert max(abs(audio[0]), abs(audio[-1])) < 0.01
