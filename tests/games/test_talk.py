import itertools

import pytest

from roadtrip_voice.games.registry import GAMES
from roadtrip_voice.ports import Cue
from tests.support.car import FAMILY, seat


@pytest.mark.parametrize("line", ["Sam: point to Maya", "Sam: the referee said point to Maya", "Sam: yes"])
def test_conversation_does_nothing(car, line):
    before = car.state
    car(line)
    assert (car.events, car.sound.cues, car.state) == ([], [], before)


def test_the_wake_word_alone_gives_a_chime_and_five_seconds(car):
    car("Sam: Referee!")
    assert [event["intent"] for event in car.events] == ["Wake"] and car.sound.cues == [Cue.CHIME]
    car("Maya: point to Sam", "wait 4", "Sam: point to Maya", "Sam: point to Maya")
    car("Sam: referee", "wait 5", "Sam: point to Maya")
    assert car.points == {"Maya": 1}


def test_every_miss_gets_a_reply_and_no_two_running_are_the_same(car):
    before, replies = car.state, [car.do("Sam", "flibber the wotsit") for _ in range(5)]
    assert all(replies) and all(one != other for one, other in itertools.pairwise(replies))
    assert car.state == before


def test_questions_about_the_game_work_from_any_voice(car):
    car.do("Sam", "two points to Maya")
    assert car.do("?", "what's the score").startswith("Maya, two. Dad, zero.")
    assert car.do("?", "say that again").startswith("Maya, two. Dad, zero.")
    assert car.do("?", "whose turn is it") == "Dad is the GM."
    assert "Maya and Oliver" in car.do("?", "who's playing")
    job = "Ask Dad good questions about the story, and Sam gives you points."
    assert car.do("Maya", "who am I") == f"You're Maya, a Passenger. {job}"
    assert "don't recognise" in car.do("?", "who am I")
    assert car.asking is None


@pytest.mark.parametrize("start", ["start an adventure", "start B Movie", "start Strange Bedfellows"])
def test_lessons_teach_the_cars_own_wake_word(cars, start):
    car = cars(wake_word="hey jarvis")
    car.do("Sam", start)
    assert "referee" not in car.do("Maya", "how do we play").lower()


def test_every_lesson_fits_in_forty_seconds_at_a_slow_pace(car):
    assert all(len(game.lesson.split()) / 2.3 < 40 for game in GAMES.values())


def test_a_brief_referee_says_less(cars):
    normal, brief = cars(), cars(talkative="brief")
    assert len(brief.do("Sam", "what's B Movie")) < len(normal.do("Sam", "what's B Movie"))


class TestQuestions:
    @pytest.fixture
    def car(self, car):
        car.do("Sam", "point to Maya", "end the game")
        return car

    def test_an_answer_is_taken_for_eight_seconds(self, car):
        car("wait 7.9")
        assert car.asking == "confirm"
        car("wait 0.1", "Sam: yes")
        assert car.state["game"] == "adventure"

    def test_the_answer_time_is_a_setting(self, cars):
        car = cars(answer_seconds=20)
        car.do("Sam", "point to Maya", "end the game")
        car("wait 19", "Sam: yes")
        assert car.state["winners"] == ["Maya"]

    def test_an_unclear_answer_needs_the_wake_word_to_end_a_game(self, car):
        assert "say: referee, yes" in car("?: yes please")
        car("?: referee, yes please")
        assert car.state["winners"] == ["Maya"]

    def test_commands_work_meanwhile(self, car):
        assert car.do("Sam", "point to Maya") == "Maya, two."
        assert car.asked == "Sam"

    def test_a_new_question_goes_first_and_the_old_one_is_asked_again(self, car):
        car.do("Maya", "new rule")
        assert (car.asked, car.asking) == ("Maya", "rule")
        assert "Sam, end the Adventure?" in car("wait 8")

    def test_only_its_starter_or_the_shotgun_cancels(self, car):
        assert car("Maya: never mind") == ""
        car.refuses("Maya", "cancel")
        car.do("Sam", "cancel")
        assert car.asking is None

    def test_it_survives_a_power_cut_and_waits_to_be_addressed(self, car):
        assert "Dad is driving, Sam has shotgun and we're playing the Adventure." in car.restart()
        assert car("wait 100") == "" and car.asked == "Sam"
        assert "end the Adventure?" in car("Maya: are we there yet")
        car("wait 8")
        assert car.asking is None

    def test_quiet_freezes_it_and_survives_a_power_cut(self, car):
        assert car.do("?", "quiet") == ""
        assert "carry on" in car.do("Sam", "point to Maya")
        assert car.do("Sam", "point to Maya") == "" and car.events[0]["intent"] == "Award"
        car("Sam: yes", "wait 100")
        assert car.restart() == ""
        assert "end the Adventure?" in car.do("?", "wake up")
        assert (car.points, car.asked) == ({"Maya": 1}, "Sam")


class TestUndo:
    def test_it_goes_back_move_by_move_even_after_a_power_cut(self, car):
        states = []
        for command in ["start an adventure", "point to Maya", "Maya has shotgun", "Oliver is asleep"]:
            states.append(car.state)
            car.do("Sam", command, "what's the score")
        car.restart()
        while states:
            car.do("Dad", "undo that")
            assert car.state == states.pop()

    def test_it_is_for_the_maker_the_shotgun_or_the_driver(self, car):
        car.do("Maya", "point to Sam")
        car.refuses("Oliver", "undo that")
        car.do("Maya", "undo that")
        assert car.points == {}

    def test_it_drops_a_question_that_is_newer_than_the_last_move(self, car):
        car.do("Sam", "point to Maya", "end the game", "undo that")
        assert (car.asking, car.points) == (None, {"Maya": 1})

    def test_it_brings_back_a_finished_game(self, car):
        car.do("Sam", "point to Maya", "end the game", "yes", "undo that")
        assert (car.state["game"], car.state["winners"], car.points) == ("adventure", [], {"Maya": 1})

    def test_it_keeps_a_hundred_moves(self, car):
        car.do("Sam", *["point to Maya"] * 103, *["undo that"] * 100)
        assert "nothing" in car.refuses("Sam", "undo that")
        assert car.points == {"Maya": 3}

    def test_it_never_puts_out_a_player_added_from_the_command_line(self, car):
        car.do("Sam", "point to Maya")
        seat(car.home, ["Wei"])
        car.do("Sam", *["undo that"] * 6)
        assert (car.order, car.points) == ([*FAMILY, "Wei"], {})

    def test_it_does_not_send_a_speaker_back_to_sleep(self, car):
        car.do("Sam", "Maya is asleep", "point to Oliver")
        car.do("Maya", "what's the score")
        car.do("Sam", "undo that")
        assert car.points == {} and car.state["players"]["Maya"]["awake"]


def test_its_volume_is_remembered_and_is_soft_while_anyone_sleeps(car):
    usual = car.sound.levels[0]
    car.do("?", "speak softer")
    car.restart()
    softer = car.sound.levels[0]
    car.do("Sam", "Maya is asleep")
    assert car.sound.levels[0] < softer < usual
    car.do("Maya", *["speak louder"] * 9)
    assert car.sound.levels[0] == 1


class TestUnclearVoices:
    def test_it_asks_whoever_could_have_said_it(self, car):
        assert car.do("?", "point to Maya") == "Sam, was that you?"
        car("Maya: yes")
        assert car.points == {}
        car("Sam: yes")
        assert car.points == {"Maya": 1}

    @pytest.mark.parametrize("answer", ["Sam: no", "wait 8"])
    def test_it_never_guesses(self, car, answer):
        car.do("?", "point to Maya")
        car(answer)
        assert (car.points, car.asking) == ({}, None)

    def test_another_may_vouch_unless_they_gain(self, car):
        car.do("?", "point to Maya")
        car("?: yes", "?: yes")
        assert "gain" in car("Maya: yes") and car.points == {}
        car("Oliver: that was Sam")
        assert car.points == {"Maya": 1}

    def test_owning_up_does_not_lend_the_shotguns_rights(self, car):
        car.do("?", "point to Maya")
        assert "yourself" in car("Maya: that was me")

    def test_saying_it_again_does_not_score_twice(self, car):
        car.do("?", "point to Maya")
        car.do("Sam", "point to Maya")
        car("Sam: yes")
        assert car.points == {"Maya": 1}

    def test_relearning_is_offered_after_three_and_only_once(self, car):
        replies = [car("?: referee, point to Maya", "Sam: yes") for _ in range(3)]
        car("Sam: no")
        replies += [car("?: referee, point to Maya", "Sam: yes") for _ in range(3)]
        assert ["learn" in reply for reply in replies] == [False, False, True, False, False, False]
