"""House rules at work: claims, who may award, and the winning score."""

import random

import pytest

from tests.games.test_quiz import RIGHT
from tests.support.car import FAMILY, Car


def adopt(car, *rules, by="Maya"):
    """Returns what was said back of the last."""
    for rule in rules:
        understood = car(f"{by}: referee, new rule", f"{by}: {rule}")
        car("wait 8")
    return understood


@pytest.fixture(scope="module")
def spotters(tmp_path_factory):
    """Everyone has five points, and each test undoes what it does."""
    car = Car(tmp_path_factory.mktemp("spotters"))
    adopt(
        car,
        "if you see a yellow car you get a point",
        "horses are two points and geese are three",
        "a point for every lorry",
        "you lose a point if you swear",
        "whoever kicks the seat loses two points",
        "if you hit someone you lose a point",
        "anyone who says are we there yet loses a point",
        "a burp costs a point",
        "dad jokes cost a point",
        "if you don't say please you lose a point",
        "you get a point for being kind",
    )
    car.do("Sam", "five points to Maya", "five points to Oliver", "five points to Dad")
    car.do("Dad", "five points to Sam")
    yield car
    car.stop()


def changes(car, line):
    car.do("Maya", line)
    changed = {name: car.points.get(name, 0) - 5 for name in FAMILY if car.points.get(name) != 5}
    if changed or car.asking:
        car.do("Maya", "undo that")
    return changed


CLAIMS = {
    "I saw a yellow car": {"Maya": 1},
    "yellow car!": {"Maya": 1},
    "ooh look there's another yellow car over there": {"Maya": 1},
    "I've just spotted three yellow cars behind that barn": {"Maya": 3},
    "I can see a big brown horse": {"Maya": 2},
    "I seed a goose": {"Maya": 3},
    "I saw to horses": {"Maya": 4},
    "horse horse horse": {"Maya": 2},
    "I saw two lorries and a horse": {"Maya": 4},
    "I saw a truck": {"Maya": 1},
    "a yellow car for me please": {"Maya": 1},
    "yellow car, I saw it first": {"Maya": 1},
    "I saw a horse before Oliver": {"Maya": 2},
    "I saw a horse so I get two points": {"Maya": 2},
    "can I have a point for the yellow car": {"Maya": 1},
    "Oliver spotted a couple of horses": {"Oliver": 4},
    "Oliver and I saw a lorry": {"Maya": 1, "Oliver": 1},
    "the driver saw a yellow car": {"Dad": 1},
    "two yellow cars for Sam": {"Sam": 2},
    "I saw a horse, I saw a horse!": {"Maya": 2},
    "I swear I saw a lorry": {"Maya": 1},
    "I saw a horse and Oliver swore": {"Maya": 2, "Oliver": -1},
    "point to Oliver, he saw a yellow car": {"Oliver": 1},
    "take a point off Oliver for swearing": {"Oliver": -1},
    "Oliver won't stop swearing": {"Oliver": -1},
    "Oliver swore": {"Oliver": -1},
    "Oliver just sweared again": {"Oliver": -1},
    "Oliver's swearing": {"Oliver": -1},
    "Dad said a bad word": {"Dad": -1},
    "I heard Sam swear": {"Sam": -1},
    "I saw Oliver kicking the seat": {"Oliver": -2},
    "Oliver swore twice": {"Oliver": -2},
    "Oliver swore at me": {"Oliver": -1},
    "oops I swore": {"Maya": -1},
    "swearing for Oliver": {"Oliver": -1},
    "Oliver swore, take a point off him": {"Oliver": -1},
    "Oliver loses a point for swearing": {"Oliver": -1},
    "Oliver keeps kicking my seat": {"Oliver": -2},
    "Oliver kicked Dad's seat": {"Oliver": -2},
    "Oliver hit me": {"Oliver": -1},
    "Oliver asked are we there yet": {"Oliver": -1},
    "Sam burped": {"Sam": -1},
    "Sam did a big burp": {"Sam": -1},
    "Dad told a dad joke": {"Dad": -1},
    "Oliver didn't say please": {"Oliver": -1},
    "Oliver was kind": {"Oliver": 1},
}
MERE_TALK = [
    "I didn't see a yellow car",
    "I never saw a horse",
    "I nearly saw a horse",
    "I saw a horse yesterday",
    "I wish I saw a lorry",
    "I saw a horse in my dream",
    "there's a lorry in my picture book",
    "did Oliver see a yellow car",
    "who saw the horse",
    "can you see a horse",
    "I swear",
    "what if I see two lorries",
    "that's not a yellow car",
    "no horse for Sam",
    "I saw a red car",
    "Oliver didn't swear",
    "did Oliver swear",
    "Oliver said a bad word?",
    "Oliver is going to swear",
    "Oliver almost kicked the seat",
    "I don't think Sam burped",
    "Oliver said I swore",
    "Oliver said please",
    "Oliver wasn't kind",
    "nobody swore",
    "how many points is a horse worth",
]


def test_claims_in_ordinary_wordings(spotters):
    assert {line: changes(spotters, line) for line in CLAIMS} == CLAIMS


def test_talk_about_a_claim_scores_nothing(spotters):
    assert [line for line in MERE_TALK if changes(spotters, line)] == []


def test_it_says_what_a_thing_is_worth_and_asks_who_did_it(spotters):
    assert spotters.do("Dad", "what do you get for a horse") == "Horses score two points."
    assert "twelve" in spotters.refuses("Maya", "I saw fifty horses").lower()
    spotters("Maya: referee, somebody swore", "Maya: Oliver")
    assert spotters("Maya: referee, I saw loads of lorries", "Maya: four") == "Maya, nine."
    assert spotters.points["Oliver"] == 4
    spotters.do("Maya", "undo that", "undo that")


@pytest.mark.parametrize(
    ("rule", "reply"),
    [
        ("if you spot an owl you get two points", "an owl scores two points"),
        ("Dad loses a point if he sings", "singing costs one point, for Dad only"),
        ("the driver can give points too", "the driver can give points too"),
        ("whoever gets to ten first wins", "the first to ten points wins"),
        ("hold your breath in tunnels", "this one is up to the car"),
    ],
)
def test_it_says_back_what_it_understood(car, rule, reply):
    assert reply in adopt(car, rule) and len(car.state["house_rules"]) == 1


def test_a_rule_for_one_player_comes_before_the_rule_for_all(car):
    adopt(car, "if I see a cat I get three points")
    assert "only for Maya" in car.refuses("Oliver", "I saw a cat")
    adopt(car, "a cat is worth one point")
    car("Oliver: referee, I saw a cat", "Maya: referee, I saw a cat")
    assert car.points == {"Maya": 3, "Oliver": 1}


def test_only_the_first_sees_the_sea(car):
    adopt(car, "first to see the sea gets five points")
    car.do("Oliver", "I can see the sea")
    assert "first" in car.refuses("Maya", "I saw the sea")
    car("Oliver: referee, undo that", "Maya: referee, I saw the sea")
    assert car.points == {"Maya": 5}


def test_who_may_award_changes_until_the_rule_is_repealed(car):
    car.refuses("Dad", "point to Maya")
    adopt(car, "I can give points too", by="Dad")
    car.restart()
    car.do("Dad", "point to Maya")
    car.refuses("Dad", "point to me")
    car.refuses("Dad", "take a point from Maya")
    assert "Sam or Dad" in car.refuses("Oliver", "point to Maya")
    car("Sam: referee, repeal house rule one", "wait 8")
    car.refuses("Dad", "point to Maya")
    car.do("Sam", "undo that")
    car.do("Dad", "point to Maya")
    assert car.points == {"Maya": 2}


def test_a_sole_awarder_is_scored_by_the_others_and_is_not_missed(car):
    adopt(car, "only Maya can give points")
    car.refuses("Sam", "point to Oliver")
    car.refuses("Dad", "point to Sam")
    car("Maya: referee, point to Sam", "Oliver: referee, point to Maya", "Dad: referee, Maya got out")
    car.do("Sam", "point to Oliver")
    assert car.points == {"Sam": 1, "Oliver": 1}


def test_the_shotgun_awards_while_a_sole_awarder_sleeps(car):
    adopt(car, "only Maya can give points")
    car.do("Sam", "Maya is asleep", "point to Oliver", "Maya is awake")
    car.refuses("Sam", "point to Oliver")
    assert car.points == {"Oliver": 1}


def test_other_powers_and_other_games(car):
    adopt(car, "anyone except Oliver can give points", "the driver can take points away")
    car.do("Sam", "start B Movie")
    car("Maya: referee, three points to Oliver", "Dad: referee, take a point from Oliver")
    car.refuses("Oliver", "point to Maya")
    assert car.points == {"Oliver": 2}
    adopt(car, "anyone can call bad form")
    car("Sam: referee, start an adventure", "Sam: referee, point to Maya", "Oliver: referee, bad form Maya")
    assert car.points == {}


def test_the_winning_score_ends_the_game_and_undo_brings_it_back(car):
    adopt(car, "first to three wins")
    car.do("Sam", "two points to Maya")
    assert "Maya wins, with four" in car.do("Sam", "two points to Maya")
    assert (car.state["game"], car.state["winners"]) == (None, ["Maya"])
    car.do("Sam", "undo that")
    assert (car.state["game"], car.points) == ("adventure", {"Maya": 2})
    assert "overrules house rule one" in adopt(car, "first to ten wins")
    car.do("Sam", "two points to Maya")
    car("Sam: referee, repeal house rule two", "wait 8")
    assert car.state["game"] == "adventure"
    assert "end this game" in car("Dad: referee, change house rule one", "Dad: we play to four")
    car("wait 8")
    assert car.state["winners"] == ["Maya"]


@pytest.mark.parametrize("way_back", [["back to the adventure"], ["start an adventure", "carry on"]])
def test_a_shelved_game_is_judged_as_it_comes_off_the_shelf(car, way_back):
    car.do("Sam", "four points to Oliver", "start B Movie")
    adopt(car, "first to two wins")
    assert "Oliver wins, with four" in car.do("Sam", *way_back)
    car.do("Sam", "undo that")
    assert (car.state["game"], car.state["shelved"]) == ("b-movie", ["adventure"])


def test_b_movie_is_won_in_the_middle_of_a_lap(car):
    adopt(car, "first to three wins")
    car.do("Sam", "start B Movie")
    car.play_round()
    assert (car.state["game"], car.state["winners"]) == (None, ["Sam"])


def test_claims_count_in_the_quiz_and_can_win_it(car):
    adopt(car, "a cow is worth two points", "first to three wins")
    car.do("Maya", "start a quiz")
    asked = car.state["quiz"]
    car.do("Maya", "I just spotted a big cow")
    assert (car.points, car.asked, car.state["quiz"]) == ({"Maya": 2}, "Maya", asked)
    car(f"Maya: {RIGHT[asked['question']]}")
    assert (car.state["winners"], car.asking) == (["Maya"], None)


@pytest.mark.parametrize("seed", range(3))
def test_nobody_awards_themselves_or_plays_on_past_the_winning_score(car, seed):
    dice = random.Random(seed)
    rules = ["anyone can give points", "only the driver can give points", "Sam can't give points"]
    adopt(car, "first to six wins", "a cow is worth two points", *dice.sample(rules, 2))
    for _ in range(40):
        speaker, player = dice.choices(FAMILY, k=2)
        line = dice.choice([f"two points to {player}", f"{player} saw two cows", "undo that"])
        had = car.points.get(speaker, 0) if car.state["game"] else 0
        car.do(speaker, line)
        if car.state["game"]:
            assert max(car.points.values(), default=0) < 6
            assert line != f"two points to {speaker}" or car.points.get(speaker, 0) == had


@pytest.mark.parametrize(
    "noise", ["Ha ha ha!", "Ahem.", "Thank you.", "um, er, hang on", "no no no", "[cough]"]
)
def test_laughter_is_not_a_rule(car, noise):
    assert "what's the rule" in car("Maya: referee, new rule", f"Maya: {noise}")
    car("Maya: hahaha", "Maya: say thank you to the driver", "wait 8")
    assert [rule["text"] for rule in car.state["house_rules"]] == ["say thank you to the driver"]


def test_a_rule_against_laughter_is_a_rule(car):
    adopt(car, "no laughing", "no giggles")
    assert len(car.state["house_rules"]) == 2
