"""Grown-ups, nicknames, and undoing a change of either."""

import random

import pytest

from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Utterance
from roadtrip_voice.text.likeness import same_name
from roadtrip_voice.understanding.parser import Parser, Situation
from tests.support.car import FAMILY, seat


def grown_ups(car):
    return [name for name, player in car.state["players"].items() if player["grown_up"]]


def nicknames(car, name):
    return car.state["players"][name]["nicknames"]


@pytest.fixture
def mum(cars):
    """Mum is a grown-up in the back, and Sam, a child, has shotgun."""
    car = cars(("Dad", "Sam", "Mum", "Oliver"))
    car.do("Dad", "Mum is a grown-up")
    return car


class TestGrownUps:
    def test_whoever_enrols_as_the_driver_is_one_wherever_they_sit_later(self, cars):
        car = cars(names=[])
        car("?: referee, new player", "?: Maya", "?: yes", "?: shotgun")
        car("?: referee, new player", "?: Mum", "?: yes", "?: driver")
        car("Maya: referee, I'm driving", "Mum: yes")
        car.restart()
        assert car.order == ["Maya", "Mum"] and grown_ups(car) == ["Mum"]

    def test_only_a_grown_up_names_another(self, car):
        assert "yourself" in car.refuses("Sam", "I'm a grown-up")
        assert "Only a grown-up" in car.refuses("Sam", "Maya is a grown-up")
        car.do("Dad", "Sam is a grown-up")
        assert car.do("Maya", "who are the grown-ups") == "Dad and Sam are the grown-ups."

    def test_a_child_cannot_get_there_by_joining_again_or_by_vouching(self, car):
        car.do("Sam", "Dad got out", "I got out", "new player")
        car("Sam: Sam", "Sam: yes", "Sam: driver", "Dad: referee, I'm back")
        car("?: referee, Sam is a grown-up", "?: yes", "Sam: that was Dad")
        assert car.order[0] == "Sam" and grown_ups(car) == ["Dad"]

    def test_with_none_left_the_driver_can_be_named_by_someone_else(self, car):
        car("Dad: referee, forget me", "Dad: yes", "Sam: referee, I'm driving")
        car.refuses("Sam", "I'm a grown-up")
        car.refuses("Oliver", "Maya is a grown-up")
        car.do("Oliver", "Sam is a grown-up")
        assert grown_ups(car) == ["Sam"]

    def test_a_child_cannot_take_it_away(self, mum):
        mum.refuses("Sam", "undo that")
        mum.refuses("Sam", "Mum is not a grown-up")
        mum("Sam: referee, I'm driving", "Sam: referee, forget Mum", "Sam: yes", "wait 9")
        assert grown_ups(mum) == ["Dad", "Mum"]

    def test_a_grown_up_can_but_not_from_the_last(self, mum):
        mum.do("Mum", "Dad is not a grown-up")
        assert "needs a grown-up" in mum.refuses("Mum", "I'm not a grown-up")
        assert "Dad is a grown-up" in mum.do("Mum", "undo that")

    def test_from_the_back_they_run_the_music_settle_seats_and_undo(self, mum):
        mum.do("Mum", "play something spooky", "next track", "turn it up")
        assert (mum.state["music"]["title"], mum.state["volume"]["music"]) == ("spooky 1", 6)
        mum.do("Mum", "Oliver has shotgun", "Sam is asleep")
        assert mum.order[1] == "Oliver" and not mum.state["players"]["Sam"]["awake"]
        mum("Oliver: referee, point to Dad", "Oliver: referee, end the game", "Mum: referee, cancel")
        mum.do("Mum", "undo that")
        assert mum.points == {} and mum.asking is None

    def test_one_whom_a_child_put_out_can_undo_it(self, mum):
        mum.do("Sam", "Mum got out")
        assert "I'm back" in mum.refuses("Mum", "I have shotgun")
        mum.do("Mum", "undo that")
        assert "Mum" in mum.order

    def test_their_yes_settles_a_childs_claim_to_a_seat(self, mum):
        mum("Oliver: referee, I have shotgun", "Mum: yes")
        assert mum.order[1] == "Oliver"

    def test_who_gives_points_does_not_change(self, mum):
        mum.do("Sam", "start an adventure")
        mum.refuses("Mum", "point to Oliver")
        mum.refuses("Dad", "bad form Oliver")

    def test_anyone_may_ask_for_a_sting(self, car):
        car.do("Oliver", "drum roll")
        assert "drum roll" in car.sound.cues + car.sound.parts


class TestUndoingAName:
    def test_it_is_a_move_that_outlives_a_power_cut(self, car):
        car("Sam: referee, point to Oliver", "Oliver: referee, call me Captain")
        car.restart()
        car.refuses("Maya", "undo that")
        assert car.do("Dad", "undo that") == "Undone. Captain is Oliver again."
        car.restart()
        assert car.points == {"Oliver": 1}

    def test_a_name_from_practice_leaves_no_move_behind(self, cars):
        car = cars(["Dad"])
        car.do("Dad", "let's practise", "call me Captain", "stop practice")
        assert "nothing to undo" in car.refuses("Dad", "undo that") and car.order == ["Dad"]

    def test_a_name_that_a_newcomer_has_taken_stays_theirs(self, car):
        car.do("Oliver", "call me Captain")
        seat(car.home, ["Oliver"])
        car.do("Dad", "undo that")
        assert car.order == ["Dad", "Sam", "Maya", "Captain", "Oliver"]


class TestNicknames:
    def test_one_works_wherever_the_name_does(self, car):
        assert car.do("Sam", "Oliver also answers to Ollie") == "Oliver also answers to Ollie."
        car.restart()
        car.do("Sam", "point to Ollie", "I reckon Ollie deserves a point for that", "two points to")
        assert car("Sam: Ollie") == "Oliver, four."
        assert car.do("Maya", "what's Ollie's score") == "Oliver, four. That's four ahead of the others."
        assert "You're Oliver" in car.do("Ollie", "who am I")

    def test_a_misspelt_one_is_found_by_sound_and_is_no_rival_to_its_owner(self, car):
        words = Vocabulary(("Mum", "Sam"), nicknames=(("Beatrice", "Mum"), ("Beatrix", "Mum")))
        found = Parser(car.settings).understand(Utterance("give Beatris a point", True), Situation.of(words))
        assert found.reading.meanings[0].slots == {"player": "Mum"} and not found.reading.missing

    def test_mum_mom_and_a_first_name_are_one_person(self, mum):
        mum.do("Mum", "I also answer to Mom and Helen too")
        mum.do("Sam", "point to Mum", "point to Mom", "point to Helen")
        assert mum.points == {"Mum": 3}

    @pytest.mark.parametrize("name", ["Maya", "Pam", "Bear", "Referee", "Everyone", "Rocket and Maia"])
    def test_it_clashes_with_nobody(self, car, name):
        car.do("Dad", "I also answer to Bear")
        car.refuses("Sam", f"Oliver also answers to {name}")

    def test_it_is_nothing_that_a_house_rule_scores(self, car):
        car("Maya: referee, new rule, a tractor is worth two points", "wait 9")
        assert "house rule one" in car.refuses("Oliver", "I also answer to Tractor")

    def test_a_name_that_a_house_rule_uses_is_not_lost(self, car):
        car("Maya: referee, new rule, Oliver can give points too", "wait 9")
        assert "still answer" in car.do("Oliver", "call me Captain")
        assert "House rule one" in car.refuses("Captain", "drop the nickname Oliver")
        car.do("Captain", "point to Maya", "call me Ziggy")
        assert car.points == {"Maya": 1} and nicknames(car, "Ziggy") == ["Oliver"]

    def test_a_new_name_does_not_make_a_fifth(self, car):
        car("Maya: referee, new rule, Oliver can give points too", "wait 9")
        car.do("Oliver", "I also answer to Ollie, Rocket, Bear and Ziggy")
        assert "drop a nickname" in car.refuses("Oliver", "call me Captain")

    def test_undoing_the_only_one_says_that_it_is_gone(self, car):
        car.do("Sam", "Oliver also answers to Ollie")
        assert car.do("Sam", "undo that") == "Undone. Oliver no longer answers to Ollie."

    def test_nobody_takes_one_as_their_name_but_its_owner(self, car):
        car.do("Sam", "Oliver also answers to Ollie")
        assert "Oliver already answers to Ollie" in car.refuses("Maya", "call me Ollie")
        car.do("Oliver", "call me Ollie")
        assert nicknames(car, "Ollie") == []

    def test_a_child_in_the_back_needs_a_yes_to_name_another(self, car):
        car("Maya: referee, Oliver also answers to Stinky", "Maya: yes", "Oliver: no")
        assert nicknames(car, "Oliver") == []

    def test_there_is_a_limit_and_one_can_be_dropped_or_undone(self, car):
        car.do("Oliver", "I also answer to Ollie, Rocket, Bear and Ziggy")
        assert "Four" in car.refuses("Oliver", "I also answer to Waffles")
        car.do("Oliver", "drop the nickname Rocket")
        assert nicknames(car, "Oliver") == ["Ollie", "Bear", "Ziggy"]
        car.do("Dad", "undo that", "undo that")
        assert nicknames(car, "Oliver") == []


@pytest.mark.parametrize("seed", range(2))
def test_children_never_become_grown_ups_and_names_stay_distinct(car, seed):
    chance, pool = random.Random(seed), ("Rocket", "Ziggy", "Waffles", "Sam", "Oliver")
    lines = [
        *("call me {new}", "{who} also answers to {new}", "drop the nickname {new}", "undo that"),
        *("{who} is a grown-up", "{who} is not a grown-up", "{who} is driving", "{who} has shotgun"),
    ]
    for _ in range(40):
        child = chance.choice([name for name in car.order if name != "Dad"])
        car.do(child, chance.choice(lines).format(who=chance.choice(car.order), new=chance.choice(pool)))
        car(f"{chance.choice([name for name in car.order if name != 'Dad'])}: yes")
        names = [each for name in car.order for each in (name, *nicknames(car, name))]
        assert grown_ups(car) == ["Dad"] and len(car.order) == len(FAMILY)
        assert all(sum(same_name(one, other) for other in names) == 1 for one in names)
