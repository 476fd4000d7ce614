"""Each rule through typed sentences. Sam is the Die Rector, so "we" are Dad, Maya and Oliver."""

import pytest

from roadtrip_voice.games.bedfellows.explanations import EXPLANATIONS
from roadtrip_voice.games.core.step import Step


@pytest.fixture
def car(car):
    car.do("Sam", "start Strange Bedfellows")
    return car


@pytest.fixture
def dice(monkeypatch):
    """Loads the dice with (sides, face) pairs, all of which must be rolled. A coin's heads is 2."""
    loaded = []

    def pick(step, faces):
        sides, face = loaded.pop(0)
        assert len(faces) == sides
        return faces[face - 1]

    def load(sides, *faces):
        monkeypatch.setattr(Step, "pick", pick)
        loaded.extend((sides, face) for face in faces)

    yield load
    assert loaded == []


def sheet(car, field, name="Maya"):
    return car.state["sheets"][name][field]


def column(car, field):
    return [sheet(car, field, name) for name in ("Dad", "Maya", "Oliver")]


def test_its_sentences_are_heard_only_while_it_is_in_play(car):
    car.do("Sam", "start an adventure")
    assert "Sorry" in car.do("Maya", "danger check") and car.state["sheets"] == {}


def test_the_starter_is_die_rector_until_the_story_passes_and_nobody_wins(car):
    assert car.do("Sam", "pass the story") == "Maya is the Die Rector."
    car.do("Sam", "end the game", "yes")
    assert (car.state["game"], car.state["winners"]) == (None, [])


@pytest.mark.parametrize(
    "command",
    ["Maya takes damage", "Maya gets richer", "raise Maya's reputation", "token for Maya", "Maya retires"],
)
def test_nobody_but_the_die_rector_changes_anothers_sheet(car, command):
    car.refuses("Oliver", command)


def test_dice_roll_the_same_again_after_undo_and_a_power_cut(car):
    commands = ["thievery", "we sleep in a queen", "any rumours", "we travel by night", "we go underground"]
    first = [car.do("Maya", command) for command in commands]
    car.restart()
    car.do("Maya", *["undo that"] * len(commands))
    assert [car.do("Maya", command) for command in commands] == first


def test_the_seed_decides_the_dice(cars):
    rolls = [cars(seed=seed).do("Sam", "start Bedfellows", "we sleep in a queen") for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_1_pacts(car):
    car.refuses("Maya", "I broke my pact")
    assert "Tree, make me tall" in car("Maya: referee, I make a pact", "Maya: Tree, make me tall")
    assert "make me tall" in car.do("Dad", "read Maya's pact")
    car.do("Sam", "Maya broke her pact")
    assert "someone else" in car.refuses("Maya", "lift my curse") and "Cursed" in car.do(
        "Maya", "read my sheet"
    )
    car.do("Oliver", "lift Maya's curse")
    assert (sheet(car, "cursed"), sheet(car, "pacts")) == (False, [])


def test_2_wealth(car, dice):
    dice(6, 3, 2)
    dice(4, 1)
    assert [car.do("Maya", "big purchase") and sheet(car, "wealth") for _ in range(3)] == [6, 4, 0]
    assert "broke" in car.refuses("Maya", "big purchase")
    assert [car.do("Sam", "Maya gets richer") and sheet(car, "wealth") for _ in range(6)] == [
        4,
        6,
        8,
        10,
        12,
        12,
    ]


def test_3_lies(car, dice):
    dice(8, 4, 5, 8)
    assert "believes you" in car.do("Maya", "I tell a lie")
    assert "sceptical" in car.do("Maya", "I tell a lie")
    assert "doesn't believe" in car.do("Dad", "I tell a lie")
    dice(12, 5, 6)
    assert "believes you" in car.do("Maya", "new stranger with a d12", "raise my reputation", "I tell a lie")
    assert "sceptical" in car.do("Maya", "I tell a lie")


def test_3_5_reputation_runs_from_one_to_twelve(car):
    car.do("Sam", *["lower Maya's reputation"] * 5, *["raise Dad's reputation"] * 9)
    assert column(car, "reputation") == [12, 1, 4]


def test_4_there_is_none(car):
    assert "no rule four" in car.refuses("Maya", "explain rule four")


def test_5_underground(car, dice):
    dice(6, 1, 2, 3, 4, 5, 6)
    moods = [car.do("Maya", "we go underground").split()[-1] for _ in range(6)]
    assert moods == ["wet.", "creepy.", "steamy.", "brooding.", "old.", "haunting."]


def test_6_rumours(car, dice):
    car.refuses("Maya", "was that true")
    dice(2, 2, 1)
    assert "true" not in car.do("Maya", "any rumours").lower()
    assert car.do("Dad", "was that true") == "True, every word."
    assert car.do("Maya", "any rumors", "was that true") == "Only partly true."


def test_7_and_8_travel_and_time(car):
    assert "outside the window" in car.do("Maya", "we travel by day")
    assert len({car.do("Maya", f"we travel by {time}") for time in ["day", "night"] * 30}) == 60
    assert "loose" in car.do("Maya", "explain time")


def test_9_and_10_tokens_and_danger(car, dice):
    dice(2, 2, 2, 2, 1)
    assert "succeed" in car.do("Maya", "danger check")
    car.refuses("Maya", "spend a token")
    car.do("Maya", "I don't know you", "spend a token")
    assert (sheet(car, "danger"), sheet(car, "tokens")) == (3, 0)
    assert car.do("Maya", "danger check") == "Heads, heads... tails. You fail."
    car.do("Sam", "token for Maya")
    assert (sheet(car, "danger"), sheet(car, "tokens")) == (1, 1)


def test_11_and_12_and_every_other_rule_can_be_explained(car):
    assert "invited" in car.do("?", "explain rule eleven") and "Pokemon" in car.do(
        "?", "explain the Die Rector"
    )
    assert car.do("?", "explain danger coins") == car.do("?", "explain rule ten")
    for rule, explanation in EXPLANATIONS.items():
        assert explanation in car.do("?", f"explain rule {rule}")


@pytest.mark.parametrize(
    ("faces", "result"),
    [((1, 3, 2), "You fail"), ((4, 1, 5), "mixed"), ((6, 1, 5), "You succeed"), ((6, 1, 6), "critical")],
)
def test_13_thievery(car, dice, faces, result):
    car.refuses("Maya", "thievery with two tokens")
    dice(6, *faces)
    assert result in car.do("Maya", "I don't know you", "I don't know you", "thievery with two tokens")
    assert sheet(car, "tokens") == 0


def test_13_a_die_bought_afterwards_rules_out_a_critical(car, dice):
    car.do("Maya", "I don't know you")
    car.refuses("Maya", "one more die")
    dice(6, 6, 6)
    assert car.do("Maya", "thievery", "one more die") == "Six... six. You succeed!"
    car.refuses("Maya", "one more die")


def test_14_damage_is_flipped_too_and_kept_on_failure(car, dice):
    dice(2, 2, 2, 1)
    assert "fail" in car.do("Maya", "I take damage", "Maya takes damage", "danger check")
    assert sheet(car, "damage") == 2
    car.do("Sam", "Maya sat this one out")
    assert sheet(car, "damage") == 0


@pytest.mark.parametrize(("height", "fate"), [("five", "retires"), ("four", "dies")])
def test_14_5_retiring(car, height, fate):
    car.do("Maya", f"I am {height} feet tall", "I don't know you", *["I take damage"] * 5, "I retire")
    car("Sam: yes")
    assert fate in car("Maya: yes")
    assert (column(car, "tokens"), sheet(car, "tokens", "Sam")) == ([2, 0, 3], 0)
    assert car.state["sheets"]["Maya"] == car.state["sheets"]["Sam"]


def test_14_75_foes(car):
    blows = [*["wound the enemy"] * 4, "fatal wound", *["wound the enemy"] * 2]
    assert ["dead" in car.do("Maya", blow) for blow in blows] == [
        False,
        False,
        True,
        False,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("bed", "sides", "faces", "danger", "damage"),
    [
        ("a queen", 20, (1, 2, 3), [1, 1, 1], [0, 0, 0]),
        ("a rickety twin", 6, (5, 2, 5), [2, 1, 2], [1, 0, 1]),
        ("a sleeping bag", 4, (3, 3, 3), [2, 2, 2], [1, 1, 1]),
    ],
)
def test_15_beds(car, dice, bed, sides, faces, danger, damage):
    car.do("Sam", "Dad takes damage", "Maya takes damage", "Oliver takes damage")
    dice(sides, *faces)
    car.do("Maya", f"we sleep in {bed}")
    assert (column(car, "danger"), column(car, "damage")) == (danger, damage)


def test_15_the_ground_costs_everyone_awake_but_the_die_rector(car):
    car.do("Sam", "Oliver is asleep", "we sleep on the ground")
    assert (column(car, "danger"), sheet(car, "danger", "Sam")) == ([2, 2, 1], 1)


@pytest.mark.parametrize(("faces", "squished"), [((1, 2), False), ((2, 2), True)])
def test_15_a_pocket_sleeper_does_not_roll_and_shares_the_hosts_fate(car, dice, faces, squished):
    car.refuses("Maya", "I sleep in Sam's pocket")
    dice(6, *faces)
    night = car.do("Maya", "I don't know you", "I sleep in Dad's pocket", "we sleep in a rickety twin")
    assert ("squished" in night, sheet(car, "tokens")) == (squished, int(not squished))


@pytest.mark.parametrize(
    ("coins", "crafted", "flop"),
    [
        ((1, 1, 1), "It breaks.", "No flop."),
        ((2, 1, 2), "It half works.", "A flop."),
        ((2, 2, 2), "It works!", "spectacular"),
    ],
)
def test_16_crafting(car, dice, coins, crafted, flop):
    dice(2, *coins, *coins)
    assert crafted in car.do("Maya", "we craft something") and flop in car.do("Maya", "coffin flop")
    car.do("Sam", "Maya is asleep", "Oliver is asleep")
    assert "several" in car.refuses("Dad", "coffin flop")


def test_17_a_drink_cancels_a_damage_coin_and_a_thievery_die_until_the_next_bed(car, dice):
    dice(2, 2)
    assert "succeed" in car.do("Maya", "I take damage", "I drink a potion", "danger check")
    assert "no dice. You fail." in car.do("Maya", "we sleep on the ground", "thievery")
    dice(20, 1, 2, 3)
    dice(6, 6)
    assert "succeed" in car.do("Maya", "we sleep in a queen", "thievery")


def test_18_a_changed_count_moves_the_group(car):
    car.do(
        "Maya",
        "I pick up three eggs",
        "I pick up a tent peg",
        "I use one of the eggs",
        "I pick up 4 more eggs",
    )
    assert car.do("Maya", "what am I carrying") == "Maya carries six eggs and one tent peg."
    car.refuses("Maya", "I pick up a dozen eggs")
    car.refuses("Maya", "I use one of the boots")


@pytest.mark.parametrize(
    ("answers", "carried"),
    [
        (["drop the boots"], {"eggs": 2}),
        (["drop the eggs"], {"boots": 2}),
        (["discard extras"], {"egg": 1, "boots": 2}),
        (["regroup", "oval things"], {"oval things": 4}),
        (["cancel"], {"boots": 2, "eggs": 3}),
    ],
)
def test_18_a_clash(car, answers, carried):
    car.do("Maya", "I pick up three eggs", "I pick up two boots", "I use one of the eggs")
    car(*(f"Maya: {answer}" for answer in answers))
    assert (sheet(car, "inventory"), car.asking) == (carried, None)


def test_a_rule_can_be_repealed_and_restored_by_vote(car):
    car("Maya: referee, repeal Bedfellows rule ten", "Sam: I object", "Dad: yes", "Oliver: yes")
    assert "repealed" in car.refuses("Maya", "danger check")
    car("Maya: referee, restore Bedfellows rule ten", "wait 8")
    assert "You" in car.do("Maya", "danger check")


def test_drinks_damage_and_wounds_may_come_several_at_once(car):
    car.do("Maya", "I drink three potions", "I take two damage")
    assert (sheet(car, "drinks"), sheet(car, "damage")) == (3, 2)
    assert "dead" not in car.do("Sam", "the monster takes two wounds")
    assert "dead" in car.do("Sam", "the monster takes two wounds")


def test_a_pact_may_come_with_its_terms_and_asks_for_them_otherwise(car):
    car.do("Maya", "I make a pact with the pond: it hides me, and I feed its ducks")
    assert (sheet(car, "pacts"), car.asking) == (["with the pond: it hides me, and I feed its ducks"], None)
    car.do("Oliver", "I make a pact with the old oak tree")
    assert (car.asked, car.asking) == ("Oliver", "pact")


def test_dice_that_fall_together_are_one_roll_event(car, dice):
    dice(20, 3, 17, 8)
    car.do("Sam", "we sleep in a queen")
    rolls = [(each["sides"], each["faces"]) for each in car.events if each["type"] == "roll"]
    assert rolls == [([20, 20, 20], [3, 17, 8])]


def test_its_players_own_words_are_its_commands(car):
    car.do("Sam", "Oliver takes a wound")
    car.do(
        "Oliver",
        "I sink three ales",
        "I strike a deal with the moth: it lights my way and I give it my jumper",
    )
    assert (sheet(car, "damage", "Oliver"), sheet(car, "drinks", "Oliver")) == (1, 3)
    assert sheet(car, "pacts", "Oliver") == ["with the moth: it lights my way and I give it my jumper"]
