"""Topics, ages, levels and clues."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roadtrip_voice.games.quiz import levels, topics
from roadtrip_voice.games.quiz.cards import Level
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.store.store import Store
from tests.games.test_quiz import CARDS, LEVEL, answer, question, right, wrong
from tests.store.test_formats import old_home


def topic(car):
    assert CARDS[question(car)].topics == (car.state["quiz"]["topic"],)
    return car.state["quiz"]["topic"]


def test_a_topic_holds_for_everyone_and_can_change_without_losing_points(car):
    assert car.do("Dad", "start a quiz about Movies").startswith("Quiz time, on films!")
    assert car.do("Dad", "start a quiz about animal").startswith("Quiz time, on animals!")
    for _ in range(4):
        assert topic(car) == "animals"
        answer(car)
    before = car.state
    car.do("Sam", "change the topic to maths")
    assert (topic(car), car.asked, len(car.points)) == ("numbers", "Dad", 4)
    car.do("Sam", "undo that")
    assert car.state == before
    car.do("Sam", "change the topic to anything")
    assert car.state["quiz"]["topic"] is None


def test_an_unknown_topic_is_said_to_be_and_others_are_offered(car):
    said = car.do("Maya", "start a quiz about beekeeping")
    assert said == "Beekeeping isn't one of my topics. Animals, space, science or anything?"
    assert car.state["game"] is None
    car("Maya: history")
    assert (topic(car), car.asked) == ("history", "Maya")
    assert car.do("Maya", "change the topic to Spanish football").endswith("Will sport do?")
    assert "sport" not in car("Maya: no")
    assert question(car) in car("Maya: never mind") and topic(car) == "history"
    car.do("Maya", "change the topic to the Romans", "change the topic to dogs")
    car("Maya: yes")
    assert topic(car) == "animals"
    assert all(name in car.do("Sam", "what topics are there") for name in topics.OURS)
    assert car("Sam: um, transport").startswith("After this question, transport.")
    answer(car)
    assert topic(car) == "transport"


@pytest.mark.parametrize("then", ["start a quiz about food", "start a quiz"])
def test_an_offer_of_topics_ends_when_a_quiz_is_started(car, then):
    assert car.do("Maya", "what topics are there") and car.asking == "topic"
    assert car.do("Maya", then).count(question(car)) == 1 and car.asking == "quiz"
    assert all(question(car) in car("Maya: say that again") for _ in range(4))


def test_a_topic_that_runs_out_says_so_once_for_each_player_and_then_for_all(cars):
    car = cars(["Dad", "Maya"])
    (car.home / "decks").mkdir()
    rows = [f"Who is number {n} in the tent? | Jo | Al" for n in range(3)]
    (car.home / "decks/tents-adults.txt").write_text("\n".join(rows))
    (car.home / "decks/tents-small.txt").write_text("What is a tent for? | sleeping | baking")
    car.restart()
    car.do("Dad", "Maya is four", "start a quiz about tents")
    said = [answer(car, "A") for _ in range(8)]
    assert [at for at, each in enumerate(said) if "no more on tents for Maya" in each] == [2]
    assert [at for at, each in enumerate(said) if "That's all I have on tents" in each] == [4]
    assert car.state["quiz"]["topic"] is None


def test_an_age_sets_the_level_outlasts_the_trip_and_is_forgotten_with_the_player(car):
    assert car.state["players"]["Oliver"]["age"] is None
    car.refuses("Maya", "Oliver is two")
    assert "small children's" in car.do("Dad", "Oliver is six")
    car.do("Maya", "I'm nine and a half", "new trip")
    car("Dad: yes", "wait 60")
    car.restart()
    assert [car.state["players"][name]["age"] for name in ("Maya", "Oliver")] == [9, 6]
    assert car.do("Sam", "how old is Oliver") == "Oliver is six."
    car.do("Maya", "start a quiz")
    assert LEVEL[question(car)] == "children"
    answer(car)
    assert LEVEL[question(car)] == car.state["quiz"]["level"] == "small"
    car.do("Dad", "Oliver is ten")
    assert LEVEL[question(car)] == "children"
    car.do("Dad", "undo that")
    assert (car.state["players"]["Oliver"]["age"], LEVEL[question(car)]) == (6, "small")
    car.do("Dad", "forget Oliver")
    car("Dad: yes")
    car.stop()
    with SavedGame(car.settings) as saved:
        assert list(saved.state.board.ages.values()) == [9]
    car.start()


def test_the_level_follows_answers_but_not_silence_or_an_answer_undone(cars):
    car, seen = cars(["Dad", "Maya"]), []
    car.do("Dad", "I'm busy")
    car.do("Maya", "start a quiz with ten questions")
    for words in (right, right, right, wrong, wrong, wrong, "pass"):
        seen.append(LEVEL[question(car)])
        answer(car, words)
    assert seen == [*["children"] * 3, "adults", *["children"] * 3]
    assert LEVEL[question(car)] == "small"
    car.do("Maya", "undo that")
    assert "older children's" in car.do("Maya", "what level am I on")
    car("wait 13")
    car.do("Dad", "I'm back")
    assert "The answer is" in car("wait 30")
    assert "older children's" in car.do("Maya", "what level am I on")


def test_undo_after_a_change_of_level_takes_back_only_that(car):
    car.do("Dad", "Oliver is five")
    car.do("Oliver", "start a quiz")
    for speaker, command in (("Oliver", "easier questions"), ("Dad", "give Maya the hardest questions")):
        before = car.state
        car.do(speaker, command, "undo that")
        assert car.state == before
    assert "older children's" in car.do("Sam", "what level is Maya on")


def test_nobody_is_invited_to_a_level_that_does_not_exist(cars):
    car = cars(["Dad"])
    car.do("Dad", "the hardest questions")
    assert "harder" not in car.do("Dad", "start a quiz")
    assert "already gets the hardest" in car.do("Dad", "harder questions")
    for level, there, not_there in (("hardest", "easier", "harder"), ("easiest", "harder", "easier")):
        tips = car.do("Dad", f"the {level} questions", "help")
        tips += "".join(car.do("Dad", "more help") for _ in range(5))
        assert there in tips and not_there not in tips


def test_a_clue_takes_away_one_wrong_choice(car):
    car.do("Maya", "start a quiz")
    before = car.state["quiz"]
    assert car("Oliver: a clue") == ""
    said = car("Maya: a clue")
    left = car.state["quiz"]["choices"]
    (gone,) = set(before["choices"]) - set(left)
    assert said.startswith(f"It isn't {gone}.") and right(car) in left and before["question"] not in said
    assert "No more clues" in car.do("Maya", "give me a clue") and car.state["quiz"]["choices"] == left
    car.restart()
    car.do("Maya", "undo that")
    assert car.state["quiz"] == before
    car.refuses("Oliver", "give Maya a clue")
    car.do("Dad", "give Maya a clue")
    assert len(car.state["quiz"]["choices"]) == 2
    answer(car, ("the first one", "the second one")[car.state["quiz"]["choices"].index(right(car))])
    assert car.points == {"Maya": 1}


def test_a_lone_player_is_told_how_many_were_right_whatever_else_scored(cars):
    car = cars(["Dad"])
    car.do("Dad", "new rule, a cow is worth three points")
    car("wait 9")
    assert "Ten questions, the most I do" in car.do("Dad", "start a quiz with twenty questions")
    car.do("Dad", "I saw a cow")
    said = [answer(car, right if turn < 2 else "pass") for turn in range(10)]
    assert "Two out of ten" in said[-1] and car.points == {"Dad": 5}


def test_a_quiz_saved_in_format_2_counts_its_points_as_right_answers(tmp_path):
    with Store(old_home(tmp_path, "quiz")) as store:
        quiz = store.load().board.plays["quiz"]
    assert +Counter(quiz.right) == quiz.points != {}


@given(st.lists(st.booleans()), st.integers(0, len(Level) * levels.RUNGS_A_LEVEL - 1))
def test_the_ladder_has_ends_and_one_answer_moves_one_level_at_most(answers, rung):
    for was_right in answers:
        was, rung = rung, levels.moved(rung, was_right)
        assert Level(rung // levels.RUNGS_A_LEVEL) - was // levels.RUNGS_A_LEVEL in (
            0,
            1 if was_right else -1,
        )


@pytest.mark.parametrize("chances", [(0.8, 0.4, 0.34, 0.33), (1, 0.9, 0.5, 0.35), (1, 1, 0.95, 0.45)])
def test_whoever_has_a_level_too_easy_and_one_too_hard_gets_about_two_in_three(chances):
    dice, rung, rights = random.Random(1), 9, 0
    for _ in range(3000):
        was_right = dice.random() < chances[rung // levels.RUNGS_A_LEVEL]
        rung, rights = levels.moved(rung, was_right), rights + was_right
    assert rights / 3000 == pytest.approx(2 / 3, abs=0.04)
