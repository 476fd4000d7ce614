import os
import signal
import socket
from pathlib import Path

import numpy as np
import pytest
import soundfile

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Cue, Recording, Track
from roadtrip_voice.sound import deck
from roadtrip_voice.sound.offline import OfflineSound
from roadtrip_voice.sound.voices import synthesise
from tests.support.cabin import rms
from tests.support.processes import PLAYER, children
from tests.support.tones import strength, tone, tone_track

STORY = (
    "Once upon a time there was a car. It drove over seven hills and under seven bridges. Then it sneezed."
)


class Stage:
    def __init__(self, settings):
        self._mix = []
        self.sound = OfflineSound(settings, speakers=self._mix.append)

    def run(self, seconds):
        self._mix.clear()
        self.sound.advance(round(seconds * RATE))
        return np.concatenate(self._mix)


@pytest.fixture
def stage(plain_voice):
    stage = Stage(plain_voice)
    with stage.sound:
        yield stage


def test_speech_takes_its_real_length_even_when_nobody_listens(plain_voice, tmp_path):
    with OfflineSound(plain_voice) as sound:
        sound.play(tone_track(tmp_path / "tune.wav", 300, 10))
        sound.say([STORY])
        tenths = 0
        while sound.speaking:
            sound.advance(RATE // 10)
            tenths += 1
        assert not children(PLAYER)
    assert tenths / 10 == pytest.approx(len(synthesise(plain_voice, STORY)) / RATE, abs=0.3)


@pytest.mark.parametrize("name", ["trip.wav", "trip.FLAC"])
def test_the_file_holds_both_sides(plain_voice, tmp_path, name):
    with OfflineSound(plain_voice, tmp_path / name) as sound:
        sound.say([Recording(tone(700, 2, amplitude=0.01), "a whisper")])
        sound.advance(2 * RATE, tone(300, 2))
        sound.advance(RATE)
    audio, rate = soundfile.read(tmp_path / name)
    assert (len(audio), rate) == (3 * RATE, RATE)
    assert strength(audio[: 2 * RATE], 300) == pytest.approx(0.2, rel=0.02)
    assert strength(audio[: 2 * RATE], 700) > 0.15, "a quiet recording should be brought up"


@pytest.mark.parametrize("name", ["missing/trip.wav", "trip.txt"])
def test_an_impossible_file_is_refused(plain_voice, tmp_path, name):
    with pytest.raises(RefereeError, match="trip"):
        OfflineSound(plain_voice, tmp_path / name)


def test_it_knows_which_words_were_in_the_air_when(stage):
    stage.run(5)
    stage.sound.say([Cue.TICK, STORY, Recording(tone(700, 1), "referee, point to Maya")])
    stage.run(15)
    assert stage.sound.spoken_between(0, 4.9) == ""
    assert stage.sound.spoken_between(5, 5.5).startswith("Once upon")
    assert "hills" not in stage.sound.spoken_between(5, 5.5)
    assert stage.sound.spoken_between(0, 20) == f"{STORY} referee, point to Maya"
    assert stage.sound.spoken_between(19, 20) == ""


def test_hushed_words_were_never_said(stage):
    stage.sound.say([STORY])
    stage.sound.say(["And another thing."])
    assert rms(stage.run(0.6)) > 0.05
    stage.sound.hush()
    assert not stage.sound.speaking
    assert not stage.run(3)[RATE // 20 :].any()
    assert "car" not in stage.sound.spoken_between(0, 9)


def test_loud_and_quiet_tracks_play_equally_loud(stage, tmp_path):
    levels = []
    for amplitude in (0.02, 0.9):
        stage.sound.play(tone_track(tmp_path / f"{amplitude}.wav", 300, 20, amplitude))
        levels.append(rms(stage.run(4)[2 * RATE :]))
    assert levels == pytest.approx([0.1, 0.1], rel=0.2)


def test_a_track_ends_once_and_in_time_to_be_crossfaded(stage, tmp_path):
    track = tone_track(tmp_path / os.fsdecode(b"caf\xe9 - 100% [live], ${x}.wav"), 300, 8)
    stage.sound.play(track)
    stage.run(6)
    assert stage.sound.finished_track() is None
    stage.run(1)
    assert stage.sound.finished_track() == (track, True)
    assert stage.sound.finished_track() is None
    assert strength(stage.run(0.9), 300) > 0.1


@pytest.mark.parametrize("content", [None, b"", b"not music" * 999])
def test_a_broken_track_is_reported(stage, tmp_path, content):
    track = Track(str(tmp_path / "broken.mp3"), "broken")
    if content is not None:
        Path(track.path).write_bytes(content)
    stage.sound.play(track)
    assert not stage.run(0.2).any()
    assert stage.sound.finished_track() == (track, False)


def test_a_playlist_posing_as_a_track_is_not_followed(stage, tmp_path):
    real = tone_track(tmp_path / "real.wav", 300, 5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/radio.mp3"
        (tmp_path / "song.mp3").write_text(f"#EXTM3U\n{url}\n{real.path}\n")
        for track in (Track(str(tmp_path / "song.mp3"), "song"), Track(url, "radio")):
            stage.sound.play(track)
            assert not stage.run(1).any()
            assert stage.sound.finished_track() == (track, False)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_music_carries_on_from_its_place_when_mpv_dies_or_hangs(stage, tmp_path, blow, monkeypatch):
    monkeypatch.setattr(deck, "STALL_TIMEOUT_S", 2)
    soundfile.write(tmp_path / "two.wav", np.concatenate([tone(300, 12), tone(500, 12)]), RATE)
    stage.sound.play(Track(str(tmp_path / "two.wav"), "two"))
    stage.run(2)
    (player,) = children(PLAYER)
    os.kill(player, blow)
    assert min(map(rms, stage.run(9.5).reshape(-1, RATE // 2))) > 0.05
    assert strength(stage.run(2)[RATE:], 500) > 0.1
    assert player not in children(PLAYER)
