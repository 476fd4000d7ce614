"""What a car stereo does, with the real jukebox and a small library."""

import random

import numpy as np
import pytest

from roadtrip_voice.ports import Cue
from roadtrip_voice.sound import cues
from tests.support.car import seat
from tests.support.program import run


def test_hard_names_are_found(car):
    wanted = {
        "play Help": "Help!",
        "play thank you": "Thank You",
        "play the song Happy": "Happy",
        "play nineteen ninety nine": "1999",
        "play you two": "Vertigo",
        "play Mambo No. 5": "Mambo No. 5",
        "play Pink": "So What",
        "play P!nk": "So What",
        "play A C D C": "Thunderstruck",
        "play oxygene part two": "Oxygene, Pt. II",
        "play Oxygene Pt. 1": "Oxygene, Pt. I",
        "play some Bowie": "Under Pressure",
        "Queen songs": "Under Pressure",
        "put on Mikky Ekko": "Stay (feat. Mikky Ekko)",
        "play some R&B": "Stay (feat. Mikky Ekko)",
        "play my funk playlist": "1999",
    }
    for request, title in wanted.items():
        car.do("Sam", "play spooky music", request)
        assert car.title == title, request
    assert car.do("Sam", "Adele's Hello") == "Hello, by Adele."
    assert car.do("Sam", "play Hello by Lionel Richie") == "Hello, by Lionel Richie."
    assert car.do("Maya", "who sings this").startswith(
        "Hello, by Lionel Richie, from the album Can't Slow Down."
    )


def test_what_it_does_not_have_leaves_the_music_alone(car):
    car.do("Sam", "play Happy")
    for request in (
        "Yellow",
        "Hello by Beyonce",
        "Oxygene part three",
        "some polka music",
        "the album Rumours",
    ):
        assert "can't find" in car.refuses("Sam", f"play {request}")


def test_a_song_that_it_lacks_is_not_taken_for_a_scene(car):
    for request in ("put on Ghost Town", "can we hear street fighting man", "play A Hard Day's Night"):
        assert "can't find" in car.refuses("Sam", request), request


def test_a_slip_plays_but_a_name_that_may_be_another_song_is_asked_about(car):
    for request in (
        "play old virginia",
        "play morning train",
        "play the drunken sailors",
        "play under presure",
    ):
        assert ", by " in car.do("Sam", request), request
    assert car.do("Sam", "play Memphis Town").startswith("Did you mean: play morning train")
    assert car.do("Sam", "play Drunken Tailors") == "Did you mean: play drunken sailor?"
    assert car.title == "Under Pressure"
    assert car("Sam: yes") == "Drunken Sailor, by The Crew."


def test_a_name_is_found_whole_wherever_it_stands(car):
    for request, title in {
        "Under Pressure by Queen": "Under Pressure",
        "could you put Vertigo on": "Vertigo",
        "I want the song called Closer": "Closer",
        "the Long Player album please": "Side One",
        "it's Lionel Richie time": "Hello",
    }.items():
        car.do("Sam", request)
        assert car.title == title, request


def test_a_names_own_words_do_not_mislead(car):
    car.do("Sam", "play Happy", "when this one ends I'd like Under Pressure")
    assert (car.title, car.state["stereo"]["queue"]) == ("Happy", ["Under Pressure"])


def test_the_whole_library_is_shuffled_only_when_it_is_asked_for(car):
    for request, source in (
        ("shuffle these", "album"),
        ("stick the entire collection on shuffle", "everything"),
    ):
        car.do("Sam", "play the album Long Player", request)
        assert car.state["stereo"]["from"] == source


def test_an_album_plays_in_order_through_an_interlude_and_a_power_cut(car):
    assert car.do("Sam", "play the album Long Player") == "Long Player, by Beta Band."
    assert car.title == "Side One"
    car.do("Sam", "play Vertigo next")
    assert (car.title, car.state["stereo"]["queue"]) == ("Side One", ["Vertigo"])
    car.restart()
    car.do("Sam", "carry on")
    assert [car.finish_track() for _ in range(4)] == ["Vertigo", "Middle Eight", "Closer", None]
    car.do("Sam", "play it again")
    assert car.title == "Closer"


def test_queueing_a_name_does_not_cut_in(car):
    car.do("Sam", "play Happy", "queue up Vertigo")
    assert (car.title, car.state["stereo"]["queue"]) == ("Happy", ["Vertigo"])


def test_an_artist_keeps_playing(car):
    car.do("Sam", "play the Beatles")
    assert {car.title, car.finish_track()} == {"Help!", "Yellow Submarine"}


def test_previous_and_next_retrace_their_steps(car):
    def title_after(command):
        car.do("Sam", command)
        return car.title

    titles = [title_after(command) for command in ("shuffle everything", "next track", "next track")]
    retraced = [title_after(f"{way} track") for way in ("previous", "previous", "next", "next")]
    assert retraced == [titles[1], titles[0], titles[1], titles[2]]


def test_a_track_restarts_or_repeats_until_it_is_told_to_stop_or_breaks(car):
    car.do("Sam", "play spooky music", "play Happy", "play this one again")
    assert car.sound.tracks[-2:] == ["Happy", "Happy"]
    car.do("Sam", "repeat this song")
    assert [car.finish_track(), car.finish_track()] == ["Happy", "Happy"] == car.sound.tracks[-2:]
    car.do("Maya", "stop repeating")
    assert car.finish_track() != "Happy"
    car.do("Sam", "play Happy", "repeat this song")
    assert car.finish_track(played=False) != "Happy"


def test_favourites_are_kept_and_can_be_taken_back(car):
    assert "no favourites" in car.refuses("Sam", "play our favourites")
    for title in ("Happy", "Vertigo", "1999"):
        car.do("Sam", f"play {title}")
        car.do("Maya", "I love this one")
    car.do("Maya", "undo that")
    car.restart()
    car.do("Sam", "play our favourites")
    assert {car.title, car.finish_track(), car.finish_track()} == {"Happy", "Vertigo"}
    dropped = car.title
    car.do("Sam", "take this off our favourites")
    assert dropped not in {car.finish_track(), car.finish_track()}


def test_a_banned_track_never_comes_up_until_it_is_allowed(car):
    car.do("Sam", "play the album Long Player")
    assert "Shotgun" in car.refuses("Maya", "never play this again")
    car.do("Sam", "never play this again")
    car.restart()
    car.do("Sam", "play the album Long Player")
    assert car.title == "Middle Eight"
    assert car.do("Sam", "allow that song again") == "Side One can play again."
    car.do("Sam", "play this album")
    assert car.title == "Side One"


def test_the_volume_takes_a_step_or_a_share_and_anyone_may_lower_it(car):
    car.do("Sam", "play Happy")
    levels = {"volume 3": 3, "set the volume to ninety percent": 6, "volume ten": 7, "volume half": 4}
    for command, level in (levels | {"turn it all the way down": 1, "full volume": 7}).items():
        car.do("Sam", command)
        assert car.state["volume"]["music"] == level, command
    assert car.do("Sam", "turn the volume down to thirty percent") == "Volume two, out of seven."
    car.do("Maya", "volume two")
    assert "Shotgun" in car.refuses("Maya", "volume three") and car.state["volume"]["music"] == 2


def test_anyone_mutes_everything_or_just_the_music_and_it_keeps_its_place(car):
    car.do("?", "mute")
    assert car.state["quiet"]
    car.do("?", "unmute")
    car.do("Sam", "play Happy")
    assert car.do("?", "mute") == "" and car.sound.paused and car.state["quiet"]
    car.do("Maya", "unmute", "mute the music")
    assert car.sound.paused and not car.state["quiet"]
    car.do("Maya", "unmute")
    assert not car.sound.paused and car.sound.tracks == ["Happy"]


def test_it_stops_later_and_a_power_cut_only_pauses_the_count(car):
    car.do("Sam", "play spooky music")
    assert car.do("Maya", "stop the music in twenty minutes") == "The music stops in twenty minutes."
    car("wait 600")
    car.restart()
    car("Sam: referee, carry on", "wait 590")
    assert not car.music["paused"]
    assert car("wait 20") == "" and car.music is None
    car.do("Sam", "play spooky music", "stop the music in five minutes", "cancel the sleep timer")
    car("wait 400", "Sam: referee, stop after this song")
    assert car.music and car.finish_track() is None


def test_a_quiet_or_a_pause_can_have_an_end(car):
    car("Sam: referee, play Happy", "Dad: referee, pause the music for two minutes", "wait 110")
    assert car.sound.paused
    car("wait 20")
    assert not car.sound.paused
    car("Dad: referee, be quiet for ten minutes", "wait 590")
    assert car.state["quiet"]
    assert car("wait 20") == "" and not car.state["quiet"]
    car.do("Dad", "be quiet for five minutes", "carry on", "be quiet")
    car("wait 400")
    assert car.state["quiet"]


def test_whatever_is_asked_the_speakers_match_the_state_and_nothing_banned_comes_up(car):
    commands = [
        "next track",
        "previous track",
        "play it again",
        "repeat this song",
        "shuffle",
        "mute the music",
        "unmute",
    ]
    commands += [
        "play the album Long Player",
        "play sad music",
        "stop the music",
        "resume the music",
        "pause it",
    ]
    commands += ["play them in order", "stop after this song", "follow the story", "play our favourites"]
    dice = random.Random(0)
    car.do("Sam", "play Closer", "never play this again")
    for _ in range(120):
        if car.title and dice.random() < 0.2:
            car.finish_track()
        else:
            car.do("Sam", dice.choice(commands))
        assert car.title != "Closer"
        assert car.sound.tracks[-1] == car.title or car.music["paused"]


@pytest.mark.parametrize("cue", Cue)
def test_every_sting_is_short_and_starts_and_ends_without_a_click(cue):
    audio = cues.render(cue, 16_000)
    assert len(audio) < 4 * 16_000 and np.abs(audio[[0, -1]]).max() < 0.02 < np.abs(audio).max() <= 0.7


def test_forgetting_a_player_erases_paths_that_hold_their_name_and_keeps_the_favourites(car):
    car.do("Sam", "play Happy", "I love this one", "play sad music")
    car.stop()
    seat(car.home, ["Music"])
    run(car.home, "player", "forget", "Music")
    saved = list(car.home.rglob("referee.*"))
    assert saved and not any(b"/Music/" in path.read_bytes() for path in saved)
    car.start()
    car.do("Sam", "play our favourites")
    assert car.title == "Happy"
