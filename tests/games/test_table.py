"""The things on the table: dice, counters, timers, the scoreboard, names and notes."""

import random
from collections import Counter

import pytest

from roadtrip_voice.games.table import counters, notes, saying, timers
from roadtrip_voice.games.table.dice import Dice
from roadtrip_voice.games.table.reading import counting
from roadtrip_voice.games.table.reading.durations import in_words, seconds_in
from roadtrip_voice.games.table.reading.phrases import figured, phrase
from roadtrip_voice.games.table.reading.throws import dice_in
from roadtrip_voice.text.words import number


def throws(car):
    return [event for event in car.events if event["type"] == "roll"]


class TestDice:
    def test_every_way_of_asking_throws_the_right_dice(self, car):
        asked = {
            "roll a d20": [[20]],
            "throw two d eight plus three": [[8, 8]],
            "3d4": [[4, 4, 4]],
            "roll a twelve sided die": [[12]],
            "roll a d6 and a d10": [[6, 10]],
            "roll the dice": [[6]],
            "with advantage": [[20, 20]],
            "everyone roll a d4": [[4]] * 4,
            "toss a coin": [[2]],
            "flip three coins": [[2, 2, 2]],
            "give me a number from one to ten": [[10]],
        }
        for line, sides in asked.items():
            car.do("Maya", line)
            assert [each["sides"] for each in throws(car)] == sides, line
            for each in throws(car):
                assert all(1 <= face <= most for face, most in zip(each["faces"], each["sides"], strict=True))

    def test_the_total_is_said(self, car):
        for line, total in {
            "roll two d six minus one": lambda faces: sum(faces) - 1,
            "roll a d20 with advantage": max,
            "roll a d20 with disadvantage plus two": lambda faces: min(faces) + 2,
            "roll 4d6 and drop the lowest": lambda faces: sum(faces) - min(faces),
            "pick a number between fifty and sixty": lambda faces: faces[0] + 49,
        }.items():
            said = car.do("Maya", line)
            (thrown,) = throws(car)
            assert thrown["total"] == total(thrown["faces"])
            assert said.lower().endswith(f"{number(thrown['total'])}.")

    def test_undo_and_a_power_cut_roll_the_same_again(self, car):
        first = car.do("Maya", "roll five d twenty")
        car.do("Maya", "undo that")
        car.restart()
        assert car.do("Maya", "roll five d twenty") == first != car.do("Maya", "roll five d twenty")

    def test_a_die_is_fair_and_anyone_awake_may_be_picked(self, car):
        car.do("Sam", "start an adventure", "Oliver is asleep")
        faces = Counter()
        for _ in range(6):
            car.do("Maya", "roll 100 d6")
            faces.update(throws(car)[0]["faces"])
        assert sorted(faces) == [1, 2, 3, 4, 5, 6] and min(faces.values()) > 70
        assert {car.do("Maya", "pick someone") for _ in range(20)} == {"Dad.", "Sam.", "Maya."}

    def test_limits_are_refused_with_the_reason(self, car):
        assert "one hundred dice" in car.refuses("Maya", "roll 101 d6")
        assert "one thousand sides" in car.refuses("Maya", "roll a d5000")
        assert "one million" in car.refuses("Maya", "pick a number from one to a billion")

    def test_any_dice_survive_being_said_and_read(self):
        chance = random.Random(1)
        for _ in range(200):
            dice = Dice(((chance.randint(1, 19), chance.randint(2, 100)),), chance.randint(-9, 9))
            assert dice_in(figured(dice.in_words)) == dice == Dice.of(str(dice)), dice.in_words


COUNTING = {
    "Ben's down to three grit": "Ben has three grit",
    "take two grit away from Ben": "Ben loses two grit",
    "grit minus one for Ben": "Ben loses one grit",
    "Ben nicks two gold off Ann": "Ann gives Ben two gold",
    "I'm spending two grit to kick the door in": "you lose two grit",
    "the ogre sat on Ben so he's down two grit": "Ben loses two grit",
    "that fall costs everyone a life": "everyone loses one life",
    "everybody except Ann gains a luck": "everyone but Ann gains one luck",
    "crank the doom up to six": "doom is six",
    "we've run out of rations": "we have zero rations",
    "Ben loses to sanity": "Ben loses two sanity",
    "should Ben lose a life": None,
    "Ben doesn't lose two grit": None,
    "Ann hits Ben and he loses two grit": None,
    "a ghost shows up": None,
    "one to six": None,
    "take two gold": None,
}


class TestCounters:
    def test_the_parts_may_stand_in_any_order(self):
        def said_back(line):
            found = counting.within(phrase(line, (("ben", "Ben"), ("ann", "Ann"))), ("grit",))
            return found and saying.in_words(found.meanings[0].intent, found.meanings[0].slots)

        assert {line: said_back(line) for line in COUNTING} == COUNTING

    def test_other_talk_of_one_more_changes_no_counter(self, car):
        car.do("Sam", "everyone has six sanity")
        for line in ("give us another one", "knock it off", "power down", "Maya made two good points"):
            car.do("Sam", line)
        assert car.state["counters"] == {"sanity": dict.fromkeys(car.order, 6)}

    def test_a_loss_beside_another_command_is_still_a_loss(self, car):
        car.do("Sam", "everyone has seven sanity", "shave one off everybody's sanity")
        car.do("Sam", "Maya loses two sanity and play spooky music")
        assert (car.state["counters"]["sanity"]["Maya"], car.state["music"]["mood"]) == (4, "spooky")

    def test_they_are_set_changed_and_read(self, car):
        car.do("Sam", "start an adventure", "everyone has three sanity", "Oliver loses one")
        car.do("Maya", "doom goes up by two", "I find ten gold", "I give Sam four gold")
        car.do("Dad", "Sam and Maya lose five sanity and doom goes down")
        car.restart()
        assert car.state["counters"] == {
            "sanity": {"Dad": 3, "Sam": 0, "Maya": 0, "Oliver": 2},
            "doom": {"car": 1},
            "gold": {"Sam": 4, "Maya": 6},
        }
        assert car.do("Maya", "how much gold have I got") == "Maya, six gold."
        assert car.refuses("Sam", "I spend nine gold") == "Sam has only four gold."
        car.do("Sam", "stop counting doom")
        assert "doom" not in car.state["counters"] and car.points == {}

    def test_a_bare_number_is_about_what_was_last_counted(self, car):
        car.do("Sam", "everyone starts with five lives", "two points to Maya", "Maya loses one")
        assert (car.points, car.state["counters"]["lives"]["Maya"]) == ({"Maya": 1}, 5)
        assert car.do("Sam", "Oliver loses four lives") == "Oliver, one life."
        car.do("Sam", "Maya loses one")
        assert (car.points, car.state["counters"]["lives"]["Maya"]) == ({"Maya": 1}, 4)

    def test_bounds_damage_and_undo(self, car):
        car.do("Sam", "health goes from zero to ten and starts at eight", "Maya heals five")
        car.do("Sam", "Oliver takes three damage", "Dad takes one damage", "undo that")
        assert car.state["counters"] == {"health": {"Dad": 8, "Sam": 8, "Maya": 10, "Oliver": 5}}

    def test_bedfellows_keeps_its_own_tokens(self, car):
        car.do("Sam", "start Strange Bedfellows", "give Maya a token", "everyone has four sanity")
        car.do("Maya", "I lose two sanity")
        assert list(car.state["counters"]) == ["sanity"] and car.state["counters"]["sanity"]["Maya"] == 2
        assert car.state["sheets"]["Maya"]["tokens"] == 1
        car.do("Sam", "give Maya three tokens", "Maya's reputation goes down by two")
        assert [car.state["sheets"]["Maya"][each] for each in ("tokens", "reputation")] == [4, 2]

    def test_limits_are_refused_with_the_reason(self, car, monkeypatch):
        monkeypatch.setattr(counters, "MOST_COUNTERS", 1)
        car.do("Sam", "everyone has one gold")
        assert "is the most" in car.refuses("Sam", "everyone has one luck")
        assert "one million" in car.refuses("Sam", "Maya gains a million gold")


class TestTimers:
    def test_one_keeps_its_time_through_a_power_cut_and_rings_once(self, car):
        car("Maya: referee, set a timer for ten minutes", "Sam: referee, set a snack timer for two minutes")
        car("wait 100")
        car.restart()
        assert car.state["timers"] == [
            {"label": "snack", "seconds": 20},
            {"label": "ten minutes", "seconds": 500},
        ]
        assert car("wait 19") == "" and car("wait 1") == "Time's up: snack."
        assert car.do("Maya", "how long is left") == "Eight minutes left."
        car.do("Maya", "roll a d6")
        assert car("wait 480") == "Time's up: ten minutes."
        car.do("Maya", "undo that")
        assert car("wait 1000") == "" and car.state["timers"] == []

    def test_it_is_asked_for_changed_paused_and_cancelled(self, car):
        assert car.do("Maya", "set a timer") == "How long?"
        car("Maya: a minute and a half", "Maya: referee, add two minutes to the timer")
        car("Maya: referee, pause the timer", "wait 900", "Maya: referee, resume the timer", "wait 10")
        assert [each["seconds"] for each in car.state["timers"]] == [200]
        car.do("Maya", "cancel the timer")
        assert car("wait 900") == "" and "No timer" in car.refuses("Maya", "cancel the timer")

    def test_it_waits_out_quiet_and_talk(self, car):
        car.do("Sam", "set a timer for one minute", "quiet")
        assert car("wait 300") == ""
        assert "Time's up" in car("Sam: referee, carry on", "wait 1")
        car("Sam: referee, set a timer for one minute", "wait 59", "Maya: and then the dragon sneezed")
        assert car("wait 1.5") == "" and "Time's up" in car("wait 1")

    def test_it_waits_for_the_end_of_a_story(self, car):
        car.do("Sam", "start B Movie", "set a timer for two minutes")
        car.suggest_all()
        assert car.asking == "story" and "Time's up" not in car("wait 170")
        assert "Time's up" in car(f"{car.asked}: the end", "wait 3")

    def test_the_time_of_arrival_is_no_timer(self, car):
        car("Dad: referee, we'll be there in two hours", "wait 1800")
        car.restart()
        assert car.do("Maya", "are we nearly there yet") == "About one hour and thirty minutes to go."
        assert car.state["timers"] == [] and car("wait 5500") == ""
        assert "Any minute" in car.do("Maya", "are we there yet")

    def test_limits_are_refused_with_the_reason(self, car, monkeypatch):
        monkeypatch.setattr(timers, "MOST_TIMERS", 1)
        assert "twenty-four hours" in car.refuses("Sam", "set a timer for three days")
        car.do("Sam", "set a timer for one minute")
        assert "is the most" in car.refuses("Sam", "set a timer for two minutes")

    @pytest.mark.parametrize(
        ("words", "seconds"),
        [
            ("half an hour", 1800),
            ("an hour and a quarter", 4500),
            ("three quarters of an hour", 2700),
            ("two and a half minutes", 150),
            ("a thirty second timer", 30),
            ("two hours twenty", 8400),
            ("a couple of minutes", 120),
            ("ten minutes, no, five minutes", 300),
            ("the second one", None),
        ],
    )
    def test_lengths_of_time(self, words, seconds):
        assert seconds_in(words) == seconds

    def test_any_length_survives_being_said_and_read(self):
        for seconds in random.Random(1).sample(range(1, timers.LONGEST_S), 200):
            assert seconds_in(in_words(seconds)) == seconds


def test_on_the_scoreboard_anyone_scores_anyone_else_and_house_rules_hold(car):
    car("Maya: referee, just keep score", "Maya: referee, new rule, a cow is worth two points", "wait 8")
    car(
        "Oliver: referee, ten points to Maya",
        "Maya: referee, take a point from Maya",
        "Dad: referee, I saw a cow",
    )
    assert "yourself" in car.refuses("Oliver", "point to Oliver")
    assert (car.state["game"], car.state["gm"], car.points) == ("scoreboard", None, {"Maya": 9, "Dad": 2})
    car("Sam: referee, end the game", "Sam: yes")
    assert (car.state["game"], car.state["winners"]) == (None, ["Maya"])


def test_a_characters_name_works_as_a_name(car):
    car("Maya: referee, my character is called Chullteigh", "Dad: referee, I'm playing a bard named Old Tom")
    car.do("Sam", "point to Chullteigh", "Old Tom gains two gold")
    assert (car.points, car.state["counters"]) == ({"Maya": 1}, {"gold": {"Dad": 2}})
    assert car.do("Sam", "who's playing Old Tom") == "Dad is Old Tom."


def test_notes_are_kept_whole_and_read_back(car, monkeypatch):
    car.do("Maya", "note that the goose is called Gerald", "write down that we owe the troll five coins")
    car("Sam: referee, make a note", "Sam: the key is under the bridge")
    car.restart()
    assert car.do("Dad", "what's the goose's name") == "The goose is called Gerald."
    assert car.do("Dad", "read the note about trolls") == "We owe the troll five coins."
    car.do("Dad", "delete the note about the goose")
    assert car.do("Dad", "read the notes") == "We owe the troll five coins. The key is under the bridge."
    assert "too long" in car.refuses("Dad", "make a note that " + "geese honk and " * 30 + "hiss")
    monkeypatch.setattr(notes, "MOST_NOTES", 2)
    assert "is the most" in car.refuses("Dad", "make a note that the moon is cheese")
