import pytest


@pytest.fixture
def car(car):
    car.do("Sam", "start an adventure")
    return car


def test_the_driver_goes_first(car):
    assert (car.state["game"], car.state["gm"], car.points) == ("adventure", "Dad", {})


def test_the_shotgun_awards_the_others_and_they_award_the_shotgun(car):
    assert car.do("Sam", "point to Maya") == "Maya, one."
    car.do("Sam", "give the driver a point", "five points to Oliver")
    car.do("Maya", "point to shotgun")
    assert car.points == {"Dad": 1, "Sam": 1, "Maya": 1, "Oliver": 5}


@pytest.mark.parametrize(
    ("speaker", "command", "reason"),
    [
        ("Oliver", "point to Maya", "Only the Shotgun"),
        ("Dad", "point to Maya", "Only the Shotgun"),
        ("Maya", "give me a point", "yourself"),
        ("Sam", "point to Sam", "yourself"),
        ("Sam", "six points to Maya", "Five points"),
        ("Sam", "take a point from Maya", "no points"),
        ("Maya", "take a point from Oliver", "Only the Shotgun"),
        ("Dad", "bad form Maya", "Only the Shotgun"),
        ("Maya", "that was bad form", "no call"),
        ("Maya", "I seize control", "need a point"),
        ("Dad", "I seize control", "already the GM"),
        ("Dad", "counter", "nothing to counter"),
        ("Maya", "pass the story", "Only the GM"),
    ],
)
def test_an_illegal_move_changes_nothing_and_says_why(car, speaker, command, reason):
    assert reason in car.refuses(speaker, command)


def test_an_award_with_no_game_starts_one_unless_it_is_refused(cars):
    car = cars()
    car.refuses("Oliver", "point to Maya")
    car.do("Sam", "point to Maya")
    assert (car.state["game"], car.points) == ("adventure", {"Maya": 1})


def test_awards_are_refused_in_other_games(car):
    car.do("Sam", "start B Movie")
    assert "Adventure" in car.refuses("Sam", "point to Maya")


def test_the_shotgun_corrects_and_anyone_can_ask_who_did(car):
    car.do("Sam", "two points to Maya")
    assert car.do("?", "who gave that point") == "Sam gave Maya two points."
    car.do("Sam", "take a point from Maya")
    assert car.do("Dad", "who gave that point") == "Sam took one point from Maya."


class TestAppeal:
    @pytest.fixture
    def car(self, car):
        car.do("Maya", "point to Sam")
        car.do("Sam", "point to Maya", "bad form Maya")
        return car

    def test_it_carries_when_all_agree_and_a_silent_driver_abstains(self, car):
        car.do("Maya", "that was bad form")
        assert (car.asked, car.asking) == ("Dad", "vote")
        car("wait 8")
        assert car("Maya: yes") == "" and car.asked == "Oliver"
        car("Oliver: yes")
        assert car.points == {"Maya": 1}

    @pytest.mark.parametrize("answers", [["Dad: no"], ["Dad: yes", "wait 8"]])
    def test_one_no_or_a_silent_passenger_ends_it_for_good(self, car, answers):
        car.do("Maya", "that was bad form")
        assert car(*answers) == "The call stands."
        assert car.points == {"Sam": 1}
        assert "already" in car.refuses("Oliver", "that was bad form")

    def test_the_next_change_of_score_closes_it(self, car):
        car.refuses("Sam", "that was bad form")
        car.do("Sam", "point to Oliver")
        car.refuses("Maya", "that was bad form")

    def test_a_call_that_took_nothing_returns_nothing(self, car):
        car.do("Sam", "bad form Oliver")
        car.do("Oliver", "that was bad form")
        car("Dad: yes", "Maya: yes")
        assert car.points == {}

    def test_sleepers_and_a_busy_driver_are_not_asked(self, car):
        car.do("Dad", "I'm busy", "Oliver is asleep")
        assert "Overturned" in car.do("Maya", "that was bad form")

    def test_cancelling_gives_the_appeal_back(self, car):
        car.do("Maya", "that was bad form")
        car.refuses("Oliver", "cancel")
        car("Maya: cancel")
        assert car.asking is None
        car.do("Oliver", "that was bad form")
        assert car.asking == "vote"


class TestSeizing:
    @pytest.fixture
    def car(self, car):
        car.do("Sam", "two points to Maya", "point to Dad")
        car.do("Maya", "I seize control")
        assert (car.asked, car.asking) == ("Dad", "counter")
        return car

    def test_a_counter_costs_both_a_point(self, car):
        car("Dad: counter")
        assert (car.state["gm"], car.points) == ("Dad", {"Maya": 1})

    @pytest.mark.parametrize("answer", ["Dad: I yield", "?: I yield", "wait 8"])
    def test_yielding_gains_the_point(self, car, answer):
        car(answer)
        assert (car.state["gm"], car.points) == ("Maya", {"Dad": 2, "Maya": 1})

    def test_a_gm_with_no_points_yields_at_once(self, car):
        car("Dad: counter")
        car.do("Maya", "I seize control")
        assert (car.state["gm"], car.points, car.asking) == ("Maya", {"Dad": 1}, None)

    def test_a_silent_driver_may_counter_late_with_the_wake_word(self, car):
        car("wait 8", "Dad: counter")
        assert car.state["gm"] == "Maya"
        car.do("Oliver", "what's the score")
        car.restart()
        car.do("Dad", "counter")
        assert (car.state["gm"], car.points) == ("Dad", {"Maya": 1})

    def test_but_not_after_the_next_move(self, car):
        car("wait 8")
        car.do("Sam", "point to Oliver")
        car.refuses("Dad", "counter")

    def test_nor_after_yielding(self, car):
        car("Dad: I yield")
        car.refuses("Dad", "counter")

    def test_passing_the_story_does_not_dodge_it(self, car):
        car.do("Dad", "pass the story")
        assert (car.state["gm"], car.points) == ("Maya", {"Dad": 1, "Sam": 1, "Maya": 1})

    def test_it_is_undone_with_its_answer(self, car):
        car("Dad: I yield")
        car.do("Maya", "undo that")
        assert (car.state["gm"], car.points, car.asking) == ("Dad", {"Dad": 1, "Maya": 2}, None)


def test_the_story_passes_clockwise_or_by_name_and_skips_sleepers(car):
    car.do("Dad", "pass the story", "Maya is asleep")
    assert car.state["gm"] == "Sam"
    car.refuses("Sam", "pass the story to Maya")
    car.do("Sam", "pass the story")
    assert car.state["gm"] == "Oliver"
    car.do("Sam", "pass the story to the driver")
    assert car.state["gm"] == "Dad"


@pytest.mark.parametrize("command", ["give us a twist", "what does the car do", "give me a movie prompt"])
def test_no_card_repeats_until_the_deck_runs_out_whatever_is_undone(car, command):
    cards = []
    for turn in range(40):
        car.do("Sam", "point to Maya")
        cards += car.do("?", command).split(". The ")
        car.do("Sam", "undo that")
        if turn == 20:
            car.restart()
    assert len(set(cards)) == len(cards) >= 40


def test_ending_needs_the_shotgun_and_ties_share_the_win(car):
    car.do("Sam", "point to Oliver", "point to Dad")
    car.do("Maya", "end the game")
    car("Maya: yes", "wait 8")
    assert car.state["game"] == "adventure"
    car.do("Maya", "end the game")
    assert "Dad and Oliver share the win" in car("Sam: yes")
    assert (car.state["game"], car.state["winners"]) == (None, ["Dad", "Oliver"])
    assert car.points == {"Dad": 1, "Oliver": 1}
    car.do("Sam", "start an adventure")
    assert (car.state["winners"], car.points) == ([], {})


def test_a_long_silence_gets_one_twist_a_game_unless_the_driver_is_alone(cars):
    car = cars()
    car.do("Sam", "start an adventure", "point to Maya")
    assert car("wait 170") == car("Dad: and then it rained frogs", "wait 170") == ""
    assert car("wait 15").startswith("How about a twist?") and car.asking is None
    car.do("Sam", "undo that")
    assert car.points == {} and car("Dad: and so on", "wait 900") == ""
    car("Sam: referee, start an adventure", "Sam: start again", "Sam: referee, quiet")
    assert car("wait 900") == ""
    car.do("Dad", "carry on", "Sam is asleep", "Maya is asleep", "Oliver is asleep")
    assert car("wait 900") == ""
    car.do("Dad", "Maya is awake")
    assert "twist" in car("wait 900")
