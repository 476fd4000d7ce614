import random
from collections import Counter
from dataclasses import replace

import pytest

from roadtrip_voice.games.quiz.cards import DECK, Level
from roadtrip_voice.games.registry import DECK_READERS
from roadtrip_voice.language import decks
from roadtrip_voice.store import chronicle
from roadtrip_voice.tools.recap.page import render
from tests.support.car import DOZEN, Car
from tests.support.spoken_car import Cabin

CARDS = {card.question: card for card in decks.built_in(DECK_READERS)[DECK]}
RIGHT = {question: card.right for question, card in CARDS.items()}
LEVEL = {question: card.levels[0].name.lower() for question, card in CARDS.items()}


def question(car):
    return car.state["quiz"]["question"]


def right(car):
    return RIGHT[question(car)]


def wrong(car):
    return next(choice for choice in car.state["quiz"]["choices"] if choice != right(car))


def answer(car, words=right):
    return car(f"{car.asked}: {words if isinstance(words, str) else words(car)}")


@pytest.fixture
def quiz(car):
    """It is Maya's turn."""
    car.do("Maya", "start a quiz")
    return car


@pytest.fixture
def small_decks(monkeypatch):
    """Twelve questions, which serve for every level."""
    ours = decks.built_in(DECK_READERS)
    few = [replace(card, levels=tuple(Level)) for card in ours[DECK][:12]]
    monkeypatch.setattr(decks, "built_in", lambda readers: {**ours, DECK: list(few)})


@pytest.mark.parametrize(("size", "each"), [(1, 10), (2, 5), (12, 5)])
def test_everyone_takes_turns_and_the_best_wins(cars, size, each):
    names = DOZEN[:size]
    car, turns = cars(names), []
    assert car.state["quiz"] is None
    car.do("Dad", "start a quiz")
    while car.asked:
        state = car.state
        assert (state["game"], car.asking, state["practice"]) == ("quiz", "quiz", False)
        assert question(car) in car.said and all(
            c.lower() in car.said.lower() for c in state["quiz"]["choices"]
        )
        turns.append(car.asked)
        answer(car, right if car.asked == names[-1] else wrong)
    assert turns == list(names) * each
    assert (car.state["winners"], car.points) == ([names[-1]], {names[-1]: each})
    assert car.state["game"] is car.state["quiz"] is None


@pytest.mark.parametrize(("asked_for", "length"), [("seven", "Seven"), ("three", "Five")])
def test_a_quiz_can_be_longer_but_not_shorter(car, asked_for, length):
    assert f"{length} questions each" in car.do("Sam", f"start a quiz with {asked_for} questions")


def test_words_letters_and_places_all_answer(quiz):
    for ways in (
        "ABC",
        ["the first one", "the second one", "the last one"],
        ["one", "number two", "third"],
        None,
    ):
        choices = quiz.state["quiz"]["choices"]
        answer(quiz, f"um, I think it's {(ways or choices)[choices.index(right(quiz))]}")
    assert quiz.points == dict.fromkeys(quiz.order, 1)


def test_a_wrong_answer_or_a_pass_costs_nothing_and_gives_the_answer(quiz):
    guess, truth = wrong(quiz), right(quiz)
    assert f"Not {guess}. The answer is {truth}." in answer(quiz, guess)
    truth = right(quiz)
    assert f"The answer is {truth}." in answer(quiz, "pass")
    assert (quiz.asked, quiz.points) == ("Dad", {})


def test_only_the_player_asked_answers_but_anyone_may_hear_it_again(quiz):
    before = quiz.state
    assert quiz(f"Oliver: {right(quiz)}") == quiz("Oliver: pass") == ""
    assert quiz.do("Oliver", right(quiz)) == "I'm asking Maya."
    assert question(quiz) in quiz("Oliver: say that again")
    quiz.do("Sam", "what's the score")
    assert question(quiz) in quiz("Maya: say that again")
    assert "Maya, zero" not in quiz.said and "Maya, zero" in quiz.do(
        "Sam", "what's the score", "say that again"
    )
    assert quiz.state == before
    quiz(f"?: {right(quiz)}")
    assert quiz.points == {"Maya": 1}


def test_the_shotgun_may_pass_for_anyone_but_the_driver(quiz):
    quiz.do("Sam", "next question", "next question", "next question")
    assert quiz.asked == "Dad"


def test_what_is_unclear_is_asked_again_and_never_marked(quiz):
    before, choices = quiz.state, quiz.state["quiz"]["choices"]
    assert answer(quiz, "my foot has gone to sleep") == answer(quiz, "um") == ""
    assert "Which one?" in answer(quiz, "a zeppelin")
    assert "Try first, second or third" in answer(quiz, "I think it's a zeppelin")
    assert answer(quiz, "zeppelin") == ""
    assert "Which one?" in answer(quiz, f"{choices[0]} or {choices[1]}")
    assert "Have a guess" in answer(quiz, "I don't know")
    assert quiz.state == before
    assert "The answer is" in answer(quiz, "I don't know")


@pytest.mark.parametrize(
    ("reply", "points"), [("Maya: yes", 1), ("Maya: no", 0), ("Oliver: yes", 0), ("wait 13", 0)]
)
def test_a_choice_amid_other_talk_is_checked(quiz, reply, points):
    assert answer(quiz, f"{right(quiz)}, we did that at school") == f"Maya, is {right(quiz)} your answer?"
    quiz.restart()
    quiz.do("Sam", "carry on")
    quiz(reply)
    assert quiz.points.get("Maya", 0) == points
    if not points:
        answer(quiz)
    assert (quiz.points, quiz.asked, quiz.asking) == ({"Maya": 1}, "Oliver", "quiz")


def test_an_unclear_voice_that_is_more_like_a_heckler_is_checked(tmp_path):
    cabin = Cabin(tmp_path)
    cabin.start(["Dad", "Sam", "Maya"])
    cabin.say("Maya", "referee, start a quiz")
    cabin.wait(4)
    assert "your answer?" in cabin.say("Sam", wrong(cabin), seconds=0.5)
    cabin.say("Maya", right(cabin), seconds=0.5)
    assert cabin.state["players"]["Maya"]["points"] == 1
    cabin.stop()


def test_an_answer_said_twice_does_not_answer_the_next_question(tmp_path):
    cabin = Cabin(tmp_path)
    cabin.start(["Dad"])
    cabin.say("Dad", "referee, start a quiz")
    cabin.wait(4)
    cabin.say("Dad", "B")
    second = question(cabin)
    cabin.wait(1)
    assert cabin.say("Dad", "B") == "" and question(cabin) == second
    cabin.wait(4)
    assert cabin.say("Dad", "B") and question(cabin) != second
    cabin.stop()


def test_silence_is_reminded_and_then_passes_but_a_silent_car_keeps_its_quiz(quiz):
    assert "Have a guess, Maya" in quiz("wait 13")
    assert "The answer is" in quiz("wait 13") and quiz.asked == "Oliver"
    assert "I'll keep the question" in quiz("wait 3600") and not quiz.sound.dipped
    kept = question(quiz)
    assert kept in quiz.do("Sam", "carry on") and quiz.asked == "Sam"


def test_a_lone_driver_may_take_for_ever(cars):
    car = cars(["Dad"])
    car.do("Dad", "start a quiz")
    answer(car)
    before = car.state
    assert car("wait 3600") == car("Dad: get out of my lane") == ""
    assert car.state == before and not car.sound.dipped
    answer(car)
    assert car.points == {"Dad": 2}


def test_a_silent_driver_loses_no_turn(cars):
    car = cars(["Dad", "Sam"])
    car.do("Dad", "start a quiz")
    answer(car)
    for _ in range(4):
        answer(car)
        assert car("wait 30") == "" and "We'll come back to Dad" in car("wait 3")
    answer(car, "pass")
    assert car("wait 3600").count("No hurry") == 1
    for _ in range(4):
        answer(car)
    assert (car.state["winners"], car.points) == (["Dad"], {"Dad": 5, "Sam": 4})


@pytest.mark.parametrize("busy", [False, True])
def test_a_driver_who_never_plays_does_not_hold_up_the_end(cars, busy):
    car = cars(["Dad", "Sam"])
    car.do("Dad", "start a quiz", *["I'm busy"] * busy)
    for _ in range(11):
        if car.asked == "Sam":
            answer(car)
        else:
            car("wait 33")
    assert (car.state["winners"], car.points) == (["Sam"], {"Sam": 5})


def test_a_lone_busy_driver_comes_back_to_the_quiz(cars):
    car = cars(["Dad"])
    car.do("Dad", "start a quiz", "I'm busy")
    assert (car.state["game"], car.state["quiz"], car("wait 600")) == ("quiz", None, "")
    car.do("Dad", "I'm back")
    assert car.asked == "Dad"


def test_a_sleeper_who_wakes_catches_up(quiz):
    quiz.do("Sam", "Maya is asleep")
    turns = Counter()
    while quiz.asked:
        turns[quiz.asked] += 1
        answer(quiz)
        if turns.total() == 7:
            quiz.do("Maya", "I'm awake")
    assert turns == dict.fromkeys(quiz.order, 5)


def test_undo_takes_back_one_answer_and_asks_that_question_again(quiz):
    before = quiz.state
    answer(quiz)
    answer(quiz, wrong)
    quiz.do("Sam", "undo that")
    assert (quiz.asked, quiz.points) == ("Oliver", {"Maya": 1})
    assert before["quiz"]["question"] in quiz.do("Sam", "undo that") and quiz.state == before
    quiz.do("Sam", "undo that")
    assert quiz.state["game"] is None


def test_the_last_answer_can_be_undone_and_cancel_dodges_no_question(cars):
    car = cars(["Dad"])
    car.do("Dad", "start a quiz with five questions")
    for _ in range(4):
        answer(car)
    before = car.state
    assert "end the quiz" in car.refuses("Dad", "cancel")
    assert "Four out of five" in answer(car, wrong)
    car.do("Dad", "undo that")
    assert car.state == before


def test_the_question_survives_the_shelf_a_power_cut_and_music(quiz):
    answer(quiz)
    asked = quiz.state["quiz"]
    quiz.do("Sam", "start an adventure")
    assert (quiz.state["quiz"], quiz.state["shelved"]) == (None, ["quiz"])
    quiz.restart()
    assert asked["question"] in quiz.do("Sam", "back to the quiz")
    quiz.do("Sam", "play something spooky")
    quiz.restart()
    assert (quiz.state["quiz"], quiz.asked, quiz.points) == (asked, "Oliver", {"Maya": 1})


def test_it_can_be_ended_early_and_is_on_the_souvenir_page(quiz):
    answer(quiz)
    quiz.do("Sam", "end the quiz")
    quiz("Sam: yes")
    page = render(chronicle.read_trip(quiz.home, 1))
    assert "The quiz" in page and "Maya won" in page


def test_house_rules_score_in_the_quiz_and_can_win_it(quiz):
    asked = question(quiz)
    for rule in ("a cow is worth two points", "first to three wins"):
        quiz.do("Sam", f"new rule, {rule}")
        assert asked in quiz("wait 9") + quiz("Maya: say that again")
    quiz.do("Maya", "I saw a cow")
    assert (quiz.points, question(quiz)) == ({"Maya": 2}, asked)
    assert "Maya wins" in answer(quiz) and quiz.state["quiz"] is None
    assert asked in quiz.do("Sam", "undo that")


def test_a_bored_driver_is_offered_the_quiz(cars):
    car = cars(["Dad"])
    assert car.do("Dad", "I'm bored").startswith("We can play the quiz")
    assert "short of players" not in car("Dad: the first one") and car.asking == "quiz"


def test_grown_ups_get_harder_questions_and_anyone_may_change_level(car):
    car.do("Dad", "Sam is a grown-up", "start a quiz")
    levels = {}
    for _ in range(4):
        levels[car.asked] = LEVEL[question(car)]
        answer(car)
    assert levels == {"Dad": "adults", "Sam": "adults", "Maya": "children", "Oliver": "children"}
    car.refuses("Oliver", "give Maya harder questions")
    car.do("Sam", "give Maya harder questions")
    car.do("Dad", "easier questions")
    swapped = question(car)
    assert LEVEL[swapped] == "children" and swapped in car.said
    car.do("Dad", "harder questions")
    assert question(car) == swapped
    car.restart()
    answer(car)
    answer(car)
    assert LEVEL[question(car)] == "adults" and car.asked == "Maya"


def test_no_question_repeats_until_its_level_has_run_out(cars, small_decks):
    car, asked, places = cars(["Dad"]), [], Counter()
    for turn in range(36):
        if car.asked is None:
            car.do("Dad", "start a quiz")
        asked.append(question(car))
        places[car.state["quiz"]["choices"].index(right(car))] += 1
        if turn % 7 == 3:
            car.do("Dad", "new trip")
            car("Dad: yes", "wait 60")
        elif turn == 0:
            car.do("Dad", "undo that")
        else:
            answer(car)
        if turn % 5 == 0:
            car.restart()
    assert [len(set(asked[start : start + 12])) for start in (0, 12, 24)] == [12, 12, 12]
    assert min(places[place] for place in range(3)) >= 6


OWN = """# Ours
What is Zoë\u2019s dog called? | Biscuit | Rover | Mister Pickles
This line has no answers
When was Gran born | 1948 | 1066 | 2,000 |

Which is a fruit? | a pear | a pear | a brick
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_family_adds_questions_and_a_bad_line_is_named(tmp_path, encoding):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/Quiz.txt").write_bytes(OWN.replace("\n", "\r\n").encode(encoding))
    faults = []
    decks.load(tmp_path, faults.append, DECK_READERS)
    assert [fault.line for fault in faults] == [3, 6]
    car = Car(tmp_path)
    assert "part of Quiz.txt" in car.said
    own = {"What is Zoë's dog called?": "biscuit", "When was Gran born": "nineteen forty-eight"}
    car.do("Dad", "start a quiz")
    while car.asked:
        answer(car, own.get(question(car), "pass"))
    assert sum(car.points.values()) == 2
    car.stop()


def test_a_question_added_later_brings_no_old_one_back(cars, small_decks):
    car, asked = cars(["Dad"]), []
    for turn in range(13):
        if turn == 6:
            (car.home / "decks").mkdir()
            (car.home / "decks/quiz-adults.txt").write_text("Who snores? | Grandpa | the cat | nobody")
            car.restart()
        if car.asked is None:
            car.do("Dad", "start a quiz")
        asked.append(question(car))
        answer(car, "pass")
    assert len(set(asked)) == 13


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_a_point_comes_only_from_a_right_answer(cars, seed):
    chance, car = random.Random(seed), cars(DOZEN[: (1, 3, 6)[seed]], seed=seed)
    commands = ["I'm busy", "I'm back", "I'm asleep", "I'm awake", "easier questions", "cancel", "help"]
    for _ in range(120):
        if car.state["game"] is None:
            car.do("Dad", "start a quiz")
        expected, name, luck = Counter(car.points), chance.choice(car.order), chance.random()
        if car.asking == "quiz" and luck < 0.6:
            name = chance.choice([name, car.asked])
            truth = right(car)
            words = chance.choice(
                [truth, truth, wrong(car), "pass", "no", f"{truth}, said Gran", "I need a wee"]
            )
            expected[name] += (name, words) == (car.asked, truth)
            car(f"{name}: {words}")
        elif luck < 0.75:
            car(f"wait {chance.choice([13, 40])}")
        elif luck < 0.97:
            car.do(name, chance.choice(commands))
        else:
            car.restart()
        assert car.points == +expected
