"""Scenes as moods, and the soundtrack that follows a story."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from roadtrip_voice.referee.soundtrack import Soundtrack

HAUNTING = (
    "Dad: a ghost drifts out of the crypt and the torches all go out",
    "Maya: I can hear it moaning in the dark and its eyes are glowing",
)
FIGHT = (
    "Dad: the goblins attack us with spears and axes",
    "Maya: I hit the biggest one with my sword and block his blow",
    "Oliver: and I shoot arrows at the rest of the army",
    "Dad: they charge again and we fight them all back",
)


def test_a_scene_gets_a_mood_by_its_meaning_and_it_says_which(car):
    wanted = {
        "play something for a shootout with bandits": "battle",
        "play some mausoleum music": "spooky",
        "play something to send the twins to sleep": "peaceful",
        "play music for a pirate raid": "pirate",
        "play some rock": "rock",
        "put on some music for a haunted house": "spooky",
    }
    for request, mood in wanted.items():
        assert (car.do("Sam", request), car.music["mood"]) == (f"{mood.title()}.", mood), request


def test_a_moods_word_counts_only_where_it_is_what_is_asked_for(car):
    wanted = {
        "I'd love something soothing": "peaceful",
        "music for the old hero's burial": "sad",
        "can we have some pillow fight music": "silly",
        "play something spooky to send the twins to sleep": "spooky",
        "put on a lullaby": "peaceful",
    }
    for request, mood in wanted.items():
        car.do("Sam", request)
        assert car.music["mood"] == mood, request


def test_a_scene_for_which_no_mood_stands_out_is_asked_about_first(car):
    car.do("Sam", "play spooky music")
    car.do("Sam", "put on music for tiptoeing round the palace")
    assert car.music["mood"] == "mysterious"
    reply = car.do("Sam", "put on some flibbertigibbet music")
    assert reply.startswith("Did you mean: play something ") and car.music["mood"] == "mysterious"
    assert car("Sam: yes") == f"{car.music['mood'].title()}."
    assert reply == f"Did you mean: play something {car.music['mood']}?"


def test_calmer_and_more_intense_move_from_what_is_playing(car):
    car.do("Sam", "play spooky music")
    assert [car.do("Sam", "calmer") for _ in range(3)] == [
        "Mysterious.",
        "Peaceful.",
        "That's as calm as it gets.",
    ]
    assert [car.do("Sam", "more intense") for _ in range(3)] == ["Adventure.", "Chase.", "Battle."]


def test_it_names_the_familys_kinds_of_music_briefly(car):
    reply = car.do("Maya", "what kinds of music have you got")
    assert "rock" in reply and "spooky" in reply and len(reply.split()) <= 25


class TestFollowing:
    @pytest.fixture
    def car(self, car):
        assert "listening to the story" in car.do("Sam", "you pick the music from now on")
        return car

    def test_it_changes_with_the_scene_and_without_a_word(self, car):
        assert [car(line) for line in HAUNTING] == ["", ""] and car.music["mood"] == "spooky"
        car(*FIGHT)
        assert (car.music["mood"], car.music["following"]) == ("battle", True)

    def test_neither_one_stray_line_nor_the_real_road_changes_it(self, car):
        car(*HAUNTING, *HAUNTING, "wait 30")
        tracks = list(car.sound.tracks)
        car("Oliver: and then a clown falls in the custard and his trousers come down", *HAUNTING)
        car(
            "Dad: that lorry is right behind us",
            "Sam: hurry or we'll miss the turning",
            "Dad: we need diesel",
        )
        car("Maya: look at the sheep", "Oliver: can we stop for a wee", "wait 60")
        assert car.sound.tracks == tracks

    def test_it_starts_afresh_after_a_choice(self, car):
        car(*HAUNTING, *HAUNTING, "Sam: referee, play sad music", "Sam: referee, follow the story", "wait 60")
        assert car.music["mood"] == "sad"

    def test_a_scene_of_the_familys_own_takes_part(self, car):
        car("Dad: a pirate ship sails into the bay", "Maya: the pirates row ashore to dig for treasure")
        car("Dad: the pirate captain hoists the flag", "Maya: and we set sail for the island")
        assert car.music["mood"] == "pirate"

    def test_it_lasts_through_a_power_cut_and_keeps_no_words(self, car):
        car.restart()
        car(*HAUNTING)
        assert car.music["mood"] == "spooky"
        assert not any(b"crypt" in path.read_bytes() for path in car.home.rglob("*") if path.is_file())

    def test_a_choice_ends_it_and_only_who_runs_the_music_starts_it(self, car):
        for choice in ("play sad music", "play Happy", "calmer", "stop following the story"):
            car.do("Sam", "play epic music", "follow the story", "next track")
            assert car.music["following"]
            car.do("Sam", choice)
            before = car.music
            car(*HAUNTING)
            assert car.music == before and not before["following"]
        assert "Shotgun" in car.refuses("Maya", "follow the story")

    def test_live_nothing_waits_for_the_transcript(self, car):
        state, transcribed = car.keyboard.session._state, threading.Event()
        with ThreadPoolExecutor(1) as worker:
            soundtrack = Soundtrack(
                car.jukebox, lambda since_s: transcribed.wait(10) and " ".join(HAUNTING), worker
            )
            assert not any(soundtrack.advance(state, now_s, 0.0, commanded=False) for now_s in range(15))
            transcribed.set()
        assert soundtrack.advance(state, 15, None, commanded=True).mood == "spooky"
