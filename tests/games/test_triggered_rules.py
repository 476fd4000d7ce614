"""House rules made of a trigger and its effects, at work in a car."""

import random
from dataclasses import replace

import pytest

from roadtrip_voice.games import engine
from roadtrip_voice.games.core.events import Heard, Say
from roadtrip_voice.games.core.state import Rulebook
from roadtrip_voice.games.house_rules import enforcing
from roadtrip_voice.referee.saved_game import SavedGame
from tests.games.test_live_rules import adopt
from tests.games.test_table import throws
from tests.support.car import FAMILY

MOODS = ("wet", "creepy", "steamy", "brooding", "old", "haunting")


def test_the_die_of_moods_is_built_over_a_few_turns(car):
    car.do("Sam", "start an adventure")
    assert "results" in car(
        "Maya: referee, new rule", "Maya: whenever we go underground roll on the mood table"
    )
    assert car("Maya: wet", "Maya: two is creepy") == "What's result three?"
    car.restart()
    assert "six results" in car("Maya: referee, carry on", "Maya: steamy, brooding, old and haunting")
    car("wait 8")
    for report in ("we go underground", "we're heading down underground", "Oliver climbs underground"):
        assert MOODS[throws_after(car, report)[0]["total"] - 1] in car.said.lower()
    assert not any(throws_after(car, talk) for talk in ("we don't go underground", "are we underground"))


def throws_after(car, line):
    car.do("Oliver", line)
    return throws(car)


def test_reputation_and_the_token_for_a_stranger(car):
    car.do("Sam", "start an adventure")
    adopt(
        car,
        "everyone has a reputation from one to twelve, starting at four",
        "when you tell a lie, roll a d8, and if it's higher than your reputation you lose one reputation",
        "if you say I don't know you you get a token",
    )
    reputation = 4
    for _ in range(30):
        total = throws_after(car, "I tell a lie")[0]["total"]
        reputation = max(1, reputation - (total > reputation))
        assert car.state["counters"]["reputation"]["Oliver"] == reputation
    car("Maya: referee, I don't know you", "Maya: referee, Dad doesn't know him")
    assert car.state["counters"]["tokens"] == {"Dad": 1, "Maya": 1} and reputation < 4


def test_any_trigger_goes_with_any_effect(cars):
    triggers = {
        "if you see a heron": "Maya: referee, I saw a heron",
        "when a dragon appears": "Maya: referee, suddenly a dragon shows up",
        "when the game starts": "Sam: referee, just keep score",
        "every two minutes": "wait 120",
        "when doom reaches two": "Maya: referee, doom goes up by two",
    }
    effects = {
        "Dad gets two points": lambda car: car.points == {"Dad": 2},
        "everyone gains a token": lambda car: car.state["counters"]["tokens"] == dict.fromkeys(FAMILY, 1),
        "roll a d4: north, south, east or west": lambda car: throws(car)[0]["sides"] == [4],
        "announce that the end is nigh": lambda car: "The end is nigh" in car.said,
        "play spooky music": lambda car: car.state["music"]["mood"] == "spooky",
    }
    car = cars()
    car.do("Sam", "start an adventure")
    for trigger, line in triggers.items():
        for effect, has_happened in effects.items():
            adopt(car, f"{trigger}, {effect}")
            car(line)
            assert has_happened(car), (trigger, effect, car.said)
            while car.state["house_rules"]:
                car.do("Sam", "undo that")


def test_the_story_passes_on_time_through_a_power_cut_until_the_rule_is_repealed(car):
    car.do("Sam", "start an adventure")
    adopt(car, "every two minutes the story passes")
    car("wait 100")
    car.restart()
    assert "Sam is the GM" in car("wait 21") and "Maya is the GM" in car("wait 120")
    car("Sam: referee, repeal house rule one", "wait 8", "wait 170")
    assert car.state["gm"] == "Maya"


def test_a_counter_or_a_throw_can_win_the_game(car):
    car.do("Sam", "start an adventure", "point to Dad")
    adopt(car, "first to three stars wins", "if you flip heads you get a star")
    while car.state["game"]:
        car.do("Oliver", "flip a coin")
    assert (car.state["winners"], car.state["counters"]) == (["Oliver"], {"stars": {"Oliver": 3}})
    car.do("Oliver", "undo that")
    assert (car.state["game"], car.state["counters"]) == ("adventure", {"stars": {"Oliver": 2}})


def test_a_rule_changes_a_games_own_numbers(car):
    adopt(car, "thievery uses d8s", "we all start with two danger coins", "bad form costs two points")
    car.do("Sam", "three points to Maya", "bad form Maya")
    assert car.points == {"Maya": 1}
    car.do("Sam", "start Strange Bedfellows")
    assert throws_after(car, "thievery")[0]["sides"] == [8]
    assert throws_after(car, "danger check")[0]["sides"] == [2, 2]
    while "fail" not in car.said:
        car.do("Oliver", "danger check")
    assert car.state["sheets"]["Oliver"]["danger"] == 2
    adopt(car, "the twin bed gets a d10")
    assert set(throws_after(car, "we sleep in a rickety twin")[0]["sides"]) == {10}


def test_a_result_can_roll_again_and_a_rule_can_borrow_a_table(car):
    adopt(
        car,
        "the loot table is a d4: a ring, roll again, roll again, a rope",
        "when we kill a monster, roll on the loot table",
        "the echo table is a d4: roll again, roll again, roll again, roll again",
    )
    rolls = []
    for line in ("we slay the monster", "roll for loot") * 3:
        rolls.append([each["total"] for each in throws_after(car, line)])
        assert set(rolls[-1][:-1]) <= {2, 3} and car.said.endswith(("A ring.", "A rope.", "stopped them."))
    assert max(map(len, rolls)) > 1
    assert "stopped" in car.do("Maya", "roll on the echo table")


def test_a_report_needs_the_rules_telling_words_and_no_doubt(car):
    adopt(
        car, "when we enter a tavern doom goes up", "if you make somebody laugh you get a star", "no humming"
    )
    for talk in ("we leave the tavern", "we walk past the tavern", "is there a tavern", "Dad laughed"):
        car.do("Maya", talk, "cancel")
    assert car.state["counters"] == {}
    car.do("Maya", "the party heads into an inn", "Oliver made me giggle")
    assert car.state["counters"] == {"doom": {"car": 1}, "stars": {"Oliver": 1}}
    assert "up to the car" in car.do("Maya", "Dad is humming")
    assert "doom goes up" in car.do("Maya", "what happens when we go in a tavern")


def test_a_claim_of_nothing_by_nobody_is_refused(car):
    adopt(car, "a cow is worth a point")
    with_no_thing = Heard("ClaimThing", {"player": "Maya"}, None)
    car.stop()
    with SavedGame(car.settings) as saved:
        _, effects = engine.apply(saved.state, with_no_thing, saved.context)
    car.start()
    assert any("No house rule" in str(each.parts) for each in effects if isinstance(each, Say))


def test_it_asks_for_the_part_that_is_lacking(car):
    for rule, question, answer, meaning in [
        ("when you burp you lose sanity", "How much sanity?", "two", "you lose two sanity"),
        ("whenever we cross a river", "What happens when we cross a river?", "flip a coin", "I flip"),
        ("doom goes up by one", "When does that happen?", "night falls", "when night falls"),
    ]:
        assert car("Maya: referee, new rule", f"Maya: {rule}") == question
        assert meaning in car(f"Maya: {answer}")
        car("wait 8")
    assert "up to the car" in car("Maya: referee, new rule", "Maya: whenever it snows", "wait 8")
    car("wait 8")
    assert car.do("Dad", "what rules can you enforce").startswith(
        "I enforce rules one, two and three. Rule four is up to the car."
    )
    assert "cross a river" in car.do("Dad", "what's the rule about rivers")


@pytest.mark.parametrize(
    ("rule", "understood"),
    [
        ("yawn and that's two points lost", "costs two points"),
        ("every ten minutes we burn through three fuel", "lose three fuel"),
        ("when thunder reaches six, the game is over", "thunder reaches six"),
        ("the winner is whoever gets their gold to twelve", "gold reaches twelve"),
        ("reaching nine gold earns you two points", "gold reaches nine"),
        ("whoever sees a windmill takes over telling the story", "story to you"),
        ("change the thievery d6 to a d10", "d ten"),
        ("Bartholomew loses a point if he sings", "can't enforce"),
    ],
)
def test_it_says_back_the_right_way_round(car, rule, understood):
    assert understood in car.do("Sam", f"new rule, {rule}")


def test_a_thing_that_is_only_hoped_for_is_not_claimed(car):
    adopt(car, "a tractor is worth two points")
    car.do("Maya", "I'm watching out for a tractor", "I am looking for a tractor")
    assert car.points == {}


def test_an_amendment_changes_the_number_and_is_open_to_objections(car):
    car("Maya: referee, new rule, if I see a cow I get a point", "Oliver: make it five")
    assert "a cow scores five points, for Maya only" in car.said
    car("Maya: I object")
    assert car.asking == "vote"
    car.do("Sam", "cancel")
    car("Maya: referee, new rule, every ten minutes everyone gains two gold", "Dad: make it three")
    assert "every twenty minutes, everyone gains three gold" in car("Sam: make it twenty minutes")
    assert "four gold" in car("Dad: referee, three? I'd have thought at least four")
    assert "two gold" not in car("Dad: referee, it should be four gold, not two")
    assert "four silver" in car("Oliver: silver instead of gold")
    assert "I take it" not in car("Dad: we should be there in two hours")


def test_a_broken_rule_has_its_penalty(car):
    car.do("Sam", "five points to Oliver")
    adopt(car, "if you shout you lose two points", "no whistling")
    car.do("Maya", "Oliver broke rule one")
    assert "Take a point" in car.do("Maya", "Oliver broke rule two")
    car("Sam: yes")
    adopt(car, "if you break a rule you get a strike")
    car.do("Maya", "Oliver broke rule two")
    assert (car.points, car.state["counters"]) == ({"Oliver": 2}, {"strikes": {"Oliver": 1}})


def test_a_claim_is_challenged(car):
    adopt(car, "if you see a yellow car you get a point and a token")
    assert "no claim" in car.refuses("Oliver", "challenge that claim")
    car.do("Maya", "yellow car", "yellow car", "yellow car")
    assert "struck out" in car("Oliver: referee, I challenge that", "Dad: no", "Sam: no")
    car.do("Sam", "point to Dad")
    assert "stands" in car("Oliver: referee, I object", "Dad: yes", "Sam: no")
    assert "struck out" in car("Oliver: referee, I object", "wait 8", "Sam: no")
    assert (car.points, car.state["counters"]) == ({"Maya": 1, "Dad": 1}, {"tokens": {"Maya": 1}})


def test_a_rule_from_an_older_release_means_what_it_meant(car):
    adopt(car, "if you roll a six you get a point", "when doom reaches one, Dad gets a point")
    car.stop()
    with SavedGame(car.settings) as saved:
        book = replace(saved.state.board.rulebook, triggers_since=None)
        saved.store.save(replace(saved.state, board=replace(saved.state.board, rulebook=book)), [])
    car.start()
    adopt(car, "when doom reaches one, Sam gets a point")
    car.do("Maya", "I rolled a six", "doom goes up")
    assert car.points == {"Maya": 1, "Sam": 1}


def test_setting_a_counter_up_or_back_sets_nothing_off(car):
    adopt(car, "when sanity reaches two, say careful", "when doom reaches two, say beware")
    said = [
        car.do("Sam", line)
        for line in (
            "everyone has five sanity",
            "doom goes up by three",
            "set doom to zero",
            "Maya loses four sanity",
        )
    ]
    assert ["House rule" in each for each in said] == [False, True, False, True]


def test_rules_that_set_each_other_off_always_stop_and_say_so(car):
    """A chain either ends by itself, or is taken back whole and leaves the move that began it."""
    chance, names = random.Random(1), ("doom", "gold")
    car.do("Sam", "start an adventure", "doom starts at zero", "everyone has no gold")
    car.stop()
    texts, stopped, fired = {}, 0, 0

    def effect():
        name, amount = chance.choice(names), chance.randint(0, 2)
        return chance.choice(
            [f"set {name} to {amount}", f"{name} goes up by 2", f"{name} goes down by 2", "roll a d4"]
        )

    def trigger():
        return chance.choice(
            [*(f"when {name} reaches {chance.randint(0, 2)}" for name in names), "if you roll a 2"]
        )

    with SavedGame(car.settings) as saved:
        context, maya = replace(saved.context, note_text=texts.__getitem__), saved.state.board.seats.aboard[2]
        for _ in range(8):
            texts |= {note: f"{trigger()}, {effect()} and {effect()}" for note in range(1, 9)}
            book = Rulebook({note: note for note in texts}, len(texts), triggers_since=1)
            state = replace(saved.state, board=replace(saved.state.board, rulebook=book))
            move = Heard("ChangeCounter", {"counter": chance.choice(names), "amount": 2}, maya)
            after, effects = engine.apply(state, move, context)
            said = " ".join(str(part) for each in effects if isinstance(each, Say) for part in each.parts)
            assert said.count("House rule ") <= enforcing.LONGEST_CHAIN
            if "stopped" in said:
                assert after.board.counters == engine.apply(saved.state, move, context)[0].board.counters
            stopped, fired = stopped + ("stopped" in said), fired + ("House rule " in said)
    car.start()
    assert stopped and fired
