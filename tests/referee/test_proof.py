"""Proof in proportion to the stake. A hum of 1.4 s is a probable voice, and a shorter one is unclear."""

import pytest

from roadtrip_voice.games.car.relearning import LINES
from tests.support.car import FAMILY
from tests.support.spoken_car import Cabin

PROBABLE, UNCLEAR = {"seconds": 1.4}, {"seconds": 0.5}
RADIO = "Wei"  # who is not aboard


@pytest.fixture
def cabin(tmp_path):
    cabin = Cabin(tmp_path)
    cabin.start(FAMILY)
    cabin.say("Sam", "referee, two points to Maya")
    yield cabin
    cabin.stop()


def points(cabin):
    return {name: each["points"] for name, each in cabin.state["players"].items() if each["points"]}


def test_a_probable_voice_is_enough_where_nobody_loses(cabin):
    assert "Oliver, one" in cabin.say("Sam", "referee, point to Oliver", **PROBABLE)
    cabin.say("Sam", "referee, play something spooky", **PROBABLE)
    assert cabin.sound.tracks[-1].startswith("spooky")
    assert "was that you" not in cabin.say("Sam", "referee, pass the story to Maya", **PROBABLE)


@pytest.mark.parametrize(
    ("speaker", "command"),
    [
        ("Sam", "take a point from Maya"),
        ("Sam", "bad form Maya"),
        ("Maya", "I seize control"),
        ("Sam", "Oliver is asleep"),
        ("Maya", "call me Pickle"),
        ("Oliver", "point to Maya"),  # not his to give, so it may well have been Sam
    ],
)
def test_it_is_not_enough_for_anything_else(cabin, speaker, command):
    before = cabin.state["players"]
    assert "was that you" in cabin.say(speaker, f"referee, {command}", **PROBABLE)
    assert cabin.state["players"] == before


@pytest.mark.parametrize(
    ("asking", "answer"),
    [
        (["end the game"], "yes"),
        (["new trip"], "yes"),
        (["start an adventure"], "start again"),
    ],
)
def test_the_radio_confirms_nothing_costly_and_the_one_asked_still_can(cabin, asking, answer):
    cabin.say("Sam", *(f"referee, {each}" for each in asking))
    before = cabin.state
    assert f"say: referee, {answer}" in cabin.say(RADIO, answer)
    assert cabin.events[0]["type"] == "heard"
    assert cabin.say(RADIO, answer) == ""
    cabin.say(RADIO, f"referee, {answer}")
    cabin.say("Sam", answer, **UNCLEAR)
    assert cabin.state == before
    cabin.say("Sam", f"referee, {answer}", **UNCLEAR)
    assert cabin.state != before


def test_a_probable_yes_counts_only_from_someone_who_may_decide(cabin):
    cabin.say("Oliver", "referee, end the game", "yes", "referee, yes", **PROBABLE)
    assert cabin.state["game"] == "adventure"
    assert "Maya wins" in cabin.say("Sam", "yes", **PROBABLE)


def test_a_talking_radio_does_not_hold_a_question_open(cabin):
    cabin.say("Sam", "referee, end the game")
    for _ in range(5):
        cabin.say(RADIO, "yes")
        cabin.wait(3)
    assert (cabin.state["game"], cabin.state["asking"]) == ("adventure", None)


def test_a_stranger_does_not_vote_but_an_unclear_voice_does(cabin):
    cabin.say("Sam", "referee, bad form Maya")
    cabin.say("Maya", "referee, that was bad form")
    cabin.wait(1)
    cabin.say(RADIO, "yes")
    assert cabin.state["asking"] == {"player": "Dad", "for": "vote"}
    cabin.wait(1)
    cabin.say("Dad", "yes", **UNCLEAR)
    assert cabin.state["asking"]["player"] == "Oliver"


def test_a_strangers_yes_does_not_own_up_to_a_command(cabin):
    cabin.say("Sam", "referee, take a point from Maya", **PROBABLE)
    cabin.say(RADIO, "yes", **UNCLEAR)
    assert points(cabin) == {"Maya": 2}


def test_only_named_and_confirmed_commands_are_offered_for_learning(cabin):
    sam = cabin.session.players()["Sam"]
    assert cabin.voices.lessons == [(sam, False)]
    cabin.say("Sam", "referee, point to Oliver", **PROBABLE)
    cabin.say("Sam", "referee, bad form Maya", "no", **PROBABLE)
    assert len(cabin.voices.lessons) == 1
    cabin.say("Sam", "referee, bad form Maya", "yes", **PROBABLE)
    assert cabin.voices.lessons[1:] == [(sam, True)]


class TestLivelyLines:
    @pytest.fixture
    def cabin(self, cabin):
        assert "shout" in cabin.say("Wei", "referee, new player", "Wei", "yes", "passenger", *LINES[:2])
        return cabin

    def test_one_is_shouted_and_one_laughed(self, cabin):
        assert "laughing" in cabin.say("Wei", LINES[2])
        assert "Welcome, Wei" in cabin.say("Wei", "Ha, a monkey, ha ha, drove the tractor")

    def test_a_fit_of_giggles_loses_nothing(self, cabin):
        assert "Welcome, Wei" in cabin.say("Wei", *["ha ha ha"] * 4)
        assert "You're Wei" in cabin.say("Wei", "referee, who am I")

    def test_nor_does_shyness(self, cabin):
        cabin.wait(17)
        assert "You're Wei" in cabin.say("Wei", "referee, who am I")
