import pytest

from roadtrip_voice.games.house_rules import adoption
from tests.support.car import DOZEN


def propose(car, text, by="Maya", command="new rule"):
    return car(f"{by}: referee, {command}", f"{by}: {text}")


def adopt(car, text, **options):
    propose(car, text, **options)
    return car("wait 8")


def book(car):
    return {rule["number"]: rule["text"] for rule in car.state["house_rules"]}


def test_a_rule_is_played_back_and_silence_adopts_it(car):
    assert "No singing before noon." in propose(car, "No singing before noon.")
    assert (car.asked, car.asking, book(car)) == (None, "objection", {})
    car("wait 8")
    car.restart()
    assert "No singing" in car.do("?", "read house rule one") and "one" in car.do("?", "read the house rules")


def test_silence_cancels_the_recording_and_other_voices_are_not_recorded(car):
    car("Maya: referee, new rule", "Oliver: Maya smells", "wait 8", "Maya: too late", "wait 8")
    assert book(car) == {}


@pytest.mark.parametrize(
    ("answers", "adopted"),
    [
        (["Dad: yes", "Oliver: yes"], True),
        (["Dad: no", "Oliver: yes"], False),
        (["wait 8", "Oliver: yes"], True),  # two of three, since a silent Driver is not counted
        (["Dad: yes", "wait 8"], False),
    ],
)
def test_an_objection_needs_more_than_half(car, answers, adopted):
    propose(car, "we stop at every sweet shop")
    car("Sam: I object")
    for name, answer in zip(["Dad", "Oliver"], answers, strict=True):
        assert (car.asked, car.asking) == (name, "vote")
        car(answer)
    assert (bool(book(car)), car.asking) == (adopted, None)


def test_sleepers_are_not_counted(cars):
    car = cars(DOZEN[:6])
    car.do("Sam", "Oliver is asleep", "Priya is asleep", "Wei got out")
    propose(car, "windows stay shut")
    car("Sam: I object", "Dad: yes")
    assert book(car) == {1: "windows stay shut"}


def test_changing_and_repealing_pass_the_same_way_and_numbers_are_never_reused(car):
    adopt(car, "first")
    adopt(car, "second")
    adopt(car, "first, amended", by="Dad", command="change house rule one")
    car("Oliver: referee, repeal house rule 2", "Maya: I object", "Dad: no", "Sam: yes")
    assert 2 in book(car)
    car("Oliver: referee, repeal house rule two", "wait 8")
    adopt(car, "third")
    assert book(car) == {1: "first, amended", 3: "third"}
    assert "repealed" in car.refuses("Sam", "read house rule two")
    assert "no house rule nine" in car.refuses("Sam", "change house rule nine")


def test_a_scoring_rule_becomes_a_command_under_the_adventures_rule(car):
    assert "cow scores two points" in propose(car, "A cow is worth 2 points.")
    car("wait 8")
    adopt(car, "burping costs one point")
    car.do("Sam", "cow for Maya", "burping for Maya", "burping for Oliver")
    assert "Maya can claim it" in car.refuses("Oliver", "cow for Maya")
    assert car.points == {"Maya": 1}
    car.do("Oliver", "start B Movie", "a cow for Sam")
    assert car.points == {"Sam": 2}
    car.do("Oliver", "start Strange Bedfellows")
    car.refuses("Sam", "cow for Maya")


def test_the_command_follows_its_rule(car):
    adopt(car, "cows are worth two points")
    assert "already" in propose(car, "a cow is worth five points")
    adopt(car, "a cow is worth three points", command="change house rule one")
    car("Sam: referee, cow for Maya", "Sam: referee, repeal house rule one", "wait 8")
    assert "Sorry" in car.do("Sam", "cow for Maya") and car.points == {"Maya": 3}


def test_more_than_five_points_is_kept_but_not_scored(car):
    assert "up to five" in propose(car, "a whale is worth ten points")
    car("wait 8")
    assert len(book(car)) == 1 and "up to the car" in car.do("Sam", "whale for Maya") and not car.points


@pytest.mark.parametrize(
    ("thing", "reason"),
    [
        ("Maya", "Maya"),
        ("ham", "Sam"),
        ("pint", "commands"),
        ("token", "commands"),
        ("drum roll", "commands"),
    ],
)
def test_a_thing_that_sounds_like_a_name_or_a_command_is_turned_down(car, thing, reason):
    assert reason in propose(car, f"a {thing} is worth two points")
    assert (car.asking, book(car)) == (None, {})


def test_limits(car, monkeypatch):
    assert "too long" in propose(car, "and so on " * 100)
    monkeypatch.setattr(adoption, "MOST_RULES", 1)
    adopt(car, "only one")
    assert "full" in car.refuses("Sam", "new rule")
