import pytest

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import Cue
from tests.support.car import track


@pytest.fixture
def car(car):
    car.do("Sam", "play something scary")
    return car


def test_the_shotgun_cues_a_mood_and_it_does_not_score(car):
    assert (car.state["music"]["mood"], car.sound.tracks, car.points) == ("spooky", ["spooky 0"], {})
    assert car.do("Maya", "what's playing").startswith("Spooky 0, by The Band.")


@pytest.mark.parametrize(
    "command",
    [
        "play chase music",
        "next track",
        "turn it up",
        "resume the music",
        "this one is silly",
        "play Moon River",
    ],
)
def test_others_do_not_run_it(car, command):
    assert "Shotgun" in car.refuses("Maya", command)


def test_anyone_turns_it_down_or_stops_it(car):
    usual = car.sound.levels[1]
    car.do("?", "turn it down", "stop the music")
    assert (car.state["music"], car.sound.tracks[-1]) == (None, None)
    car.restart()
    assert car.sound.levels[1] < usual


def test_pause_resume_and_next(car):
    car.do("Sam", "pause the music")
    assert car.sound.paused
    car.do("Sam", "resume the music")
    assert not car.sound.paused
    car.do("Sam", "next track")
    assert car.sound.tracks == ["spooky 0", "spooky 1"]


def test_a_mood_keeps_going_and_skips_broken_tracks_until_none_is_left(car):
    car.sound.finished.append((track("spooky 0"), True))
    assert car("wait 1") == "" and car.sound.tracks[-1] == "spooky 1"
    for _ in range(3):
        car.sound.finished.append((track(car.sound.tracks[-1]), False))
        car("wait 1")
    assert (car.said, len(car.jukebox.broken), car.sound.tracks[-1]) == ("I have no spooky music.", 3, None)


def test_a_mood_with_no_track_is_still_set(car):
    assert "no silly music" in car.do("Sam", "play silly music")
    assert (car.state["music"]["mood"], car.state["music"]["track"]) == ("silly", None)


def test_a_title_plays_and_then_the_mood_returns(car):
    assert "can't find" in car.refuses("Sam", "play Stairway to Devon")
    car.do("Sam", "play Moon River", "this one is scary")
    car.sound.finished.append((track("Moon River"), True))
    car("wait 1")
    assert car.sound.tracks[1:] == ["Moon River", "spooky 1"]
    assert car.jukebox.filed == [("Moon River", "spooky")]


def test_a_new_mood_is_speakable_at_once(car):
    car.jukebox.words["disco"] = "disco"
    car("wait 1", "Sam: referee, play disco music")
    assert car.state["music"]["mood"] == "disco"


def test_a_track_is_only_called_filed_once_it_is(car, monkeypatch):
    def refuse(track, mood):
        raise RefereeError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(car.jukebox, "file_under", refuse)
        reply = car.do("Sam", "file this under chase")
        assert "can't save" in reply and "Filed" not in reply + car("wait 30")
    assert car("wait 30") == "Filed under chase." and car.jukebox.filed == [("spooky 0", "chase")]


def test_it_suggests_from_the_last_half_minute_or_the_genre(car):
    car("Sam: referee, stop the music", "Dad: a picnic", "wait 31", "Dad: a ghost")
    assert "spooky" in car.do("Sam", "what should I play") and car.jukebox.talk == "a ghost"
    car("Sam: yes")
    assert car.state["music"]["mood"] == "spooky"
    car.do("Sam", "start B Movie")
    car(f"{car.asked}: the genre is a western", "Sam: referee, what should I play")
    assert car.jukebox.talk == "a western"


@pytest.mark.parametrize("sting", ["drum roll", "fanfare", "sad trombone"])
def test_stings(car, sting):
    car.do("Sam", sting)
    assert (car.sound.cues[-1], car.sound.tracks) == (Cue(sting), ["spooky 0"])


@pytest.mark.parametrize("line", ["Sam: referee", "Sam: referee, new rule"])
def test_it_dips_while_listening_and_always_comes_back(car, line):
    car(line)
    assert car.sound.dipped
    car("wait 8")
    assert not car.sound.dipped


def test_quiet_stops_it(car):
    car.do("Maya", "quiet")
    assert (car.state["music"], car.sound.tracks[-1]) == (None, None)


def test_after_a_power_cut_it_waits_to_be_addressed(car):
    car.restart()
    car("wait 60")
    assert car.sound.tracks == []
    car.do("Maya", "carry on")
    assert car.sound.tracks == ["spooky 0"]
