"""What the Referee does when it is unsure, and with what was said just before."""

import pytest

from roadtrip_voice.ports import Evidence, Hypothesis, Match, Utterance


@pytest.fixture
def game(car):
    car.do("Sam", "start an adventure")
    return car


def intents(car, kind="heard"):
    return [each["intent"] for each in car.events if each["type"] == kind]


def test_a_pronoun_is_the_last_player_named_until_that_is_stale(game):
    game.do("Sam", "point to Maya", "give her another one")
    assert game.points == {"Maya": 2}
    game("wait 120")
    game.do("Sam", "give her another one")
    assert (game.points, game.asking) == ({"Maya": 2}, "meaning")


def test_a_name_in_the_same_line_outranks_an_earlier_one(game):
    game.do("Sam", "point to Maya", "Oliver was brilliant, give him a point")
    assert game.points == {"Maya": 1, "Oliver": 1}


def test_a_mend_moves_the_award(game):
    game.do("Sam", "two points to Maya", "no, I meant Oliver")
    assert game.points == {"Oliver": 2}


@pytest.mark.parametrize(
    ("unclear", "mend", "gained"),
    [
        ("give a point to", "no, I meant Maya", {"Maya": 1}),
        ("give two points to", "I meant Maya", {"Maya": 2}),
        ("give Maya some points", "I meant three points", {"Maya": 3}),
        ("give two points to", "I meant three points", {}),
    ],
)
def test_a_mend_of_what_is_being_asked_about_leaves_the_earlier_award(game, unclear, mend, gained):
    game.do("Sam", "point to Oliver", unclear)
    assert game.asking == "meaning"
    assert game.do("Sam", mend)
    assert game.points == {"Oliver": 1} | gained


def test_a_question_to_someone_else_does_not_catch_a_mend(game):
    game.do("Sam", "point to Oliver")
    game.do("Dad", "give two points to")
    assert game.asking == "meaning"
    game.do("Sam", "no, I meant Maya")
    assert game.points == {"Maya": 1}


def test_two_things_in_one_breath_are_one_move(game):
    game.do("Sam", "give Maya a point and play something spooky")
    assert intents(game) == ["Award", "PlayMood"] and game.state["music"]
    game.do("Sam", "undo that")
    assert (game.points, game.state["music"]) == ({}, None)


@pytest.mark.parametrize(
    ("words", "answer", "points"),
    [("give two points to", "Oliver", {"Oliver": 2}), ("give Maya some points", "three", {"Maya": 3})],
)
def test_only_what_is_missing_is_asked_for(game, words, answer, points):
    game.do("Sam", words)
    assert (game.asking, game.points) == ("meaning", {})
    game(f"Sam: {answer}")
    assert game.points == points


def test_a_name_that_is_nobodys_gives_nobody_a_point(game):
    assert game.do("Sam", "give Bartholomew a point") and game.points == {}


def test_every_miss_gets_a_reply_and_they_vary(game):
    replies = [game.do("Sam", "the walrus polished his boots on Thursday") for _ in range(4)]
    assert all(replies) and len(set(replies)) > 2


@pytest.mark.parametrize("line", ["point to Dad, referee", "okay referee, referee, point to Dad"])
def test_the_wake_word_may_come_last_or_twice(game, line):
    game(f"Sam: {line}")
    assert game.points == {"Dad": 1}


def test_talk_about_a_referee_is_ignored(game):
    assert game("Sam: ask the referee to give Dad a point") == "" and game.points == {}


def test_stop_with_nothing_being_said_stops_the_music(game):
    game.do("Sam", "play something spooky", "stop")
    assert game.state["music"] is None


def test_an_unclear_answer_is_asked_for_once_more_and_a_natural_one_is_taken(game):
    game.do("Sam", "point to Maya", "point to Dad")
    game.do("Maya", "I seize control")
    gm = game.state["gm"]
    assert "counter" in game(f"{gm}: aubergine lamppost").lower() and game.asking == "counter"
    game(f"{gm}: no way, the story stays with me")
    assert intents(game) == ["Counter"]


def test_a_bare_no_to_a_seizure_is_asked_about(game):
    game.do("Sam", "point to Maya", "point to Dad")
    game.do("Maya", "I seize control")
    gm = game.state["gm"]
    game(f"{gm}: no")
    assert (game.state["gm"], game.asking) == (gm, "counter")


@pytest.mark.parametrize("answer", ["yes", "I don't agree"])
def test_any_objections_takes_these_as_objections(game, answer):
    game.do("Sam", "new rule everyone must whisper in tunnels")
    assert game.asking == "objection"
    game(f"Maya: {answer}")
    assert (game.asking, game.state["house_rules"]) == ("vote", [])


@pytest.mark.parametrize(("answer", "points"), [("yeah, go on", {"Maya": 1}), ("nah", {})])
def test_a_likely_meaning_is_done_only_after_a_yes(game, answer, points):
    doubtful = Evidence(
        ("pine tomorrow", "pine tomorrow"), (Hypothesis("point to maya", -0.5, gap=5),), doubt=6
    )
    game.events.clear()
    session = game.keyboard.session
    session.hear(Utterance("", True, evidence=doubtful), Match(session.players()["Sam"]))
    assert (intents(game, "guess"), game.asking, game.points) == (["Award"], "meaning", {})
    game(f"Sam: {answer}")
    assert (game.points, game.asking) == (points, None)


@pytest.mark.parametrize("answered", [False, True])
def test_spoken_talk_that_is_no_answer_is_asked_about_only_after_a_lull(game, answered):
    game.do("Sam", "end the game")
    game.events.clear()
    talk = Utterance("purple lamppost", False, evidence=Evidence(("purple lamppost",)))
    game.keyboard.session.hear(talk, Match(game.keyboard.session.players()["Sam"]))
    assert game.said == game("wait 2") == ""
    if answered:
        game("Sam: no")
    assert bool(game("wait 1")) is not answered


def test_a_claim_that_was_nearly_heard_is_a_guess(game):
    for rule in ("a yellow car is worth one point", "horses are worth two points"):
        game(f"Sam: referee, new rule, {rule}", "wait 9")
    session = game.keyboard.session
    for transcript, guesses in {
        "Yellow Carp.": ["ClaimThing"],
        "I just saw two yellow cards.": ["ClaimThing"],
        "I saw a red car.": [],
        "I didn't see a yellow carp.": [],
        "I saw a horse box.": ["ClaimThing"],
    }.items():
        game.events.clear()
        heard = Utterance(transcript, True, evidence=Evidence((transcript,) * 3, doubt=2))
        session.hear(heard, Match(session.players()["Sam"]))
        assert (intents(game, "guess"), game.points) == (guesses, {}), transcript
        game("wait 20")


def test_a_new_award_that_is_amended_in_one_breath_leaves_the_last_one_alone(game):
    game.do("Sam", "point to Oliver", "one point for Maya, actually make that three")
    assert game.points["Oliver"] == 1 and game.points.get("Maya") in (None, 3)


def test_a_reason_is_not_parted_into_a_second_command(game):
    game.do("Sam", "would you give two points to Maya for the drum roll")
    assert intents(game) == ["Award"] and game.points == {"Maya": 2}
