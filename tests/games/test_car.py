import pytest

from tests.support.car import DOZEN, FAMILY
from tests.support.program import run


def roles(car):
    return [player["role"] for player in car.state["players"].values()]


class TestSeats:
    def test_two_who_swap_seats_swap_places_and_points_follow(self, car):
        car("Sam: referee, point to Maya", "Dad: referee, Maya is driving")
        assert (car.order, car.points) == (["Maya", "Sam", "Dad", "Oliver"], {"Maya": 1})

    def test_a_child_in_the_back_needs_a_yes(self, car):
        car.do("Oliver", "I have shotgun")
        car("Oliver: yes", "Maya: yes")
        assert car.order == list(FAMILY)
        car("Sam: yes")
        assert car.order == ["Dad", "Oliver", "Maya", "Sam"]

    def test_the_driver_is_never_asleep(self, car):
        car.refuses("Sam", "Dad is asleep")
        car.do("Dad", "Sam is asleep")
        car.refuses("Dad", "Sam is driving")
        car.refuses("Dad", "I have shotgun")


class TestSleepingAndLeaving:
    @pytest.mark.parametrize("decider", ["Dad", "Sam"])
    def test_a_passenger_needs_a_yes_from_the_front(self, car, decider):
        car.do("Oliver", "Maya is asleep")
        car("Oliver: yes")
        assert car.state["players"]["Maya"]["awake"]
        car(f"{decider}: yes")
        assert not car.state["players"]["Maya"]["awake"]

    def test_her_own_command_wakes_her_but_talk_does_not(self, car):
        car.do("Sam", "point to Maya", "Maya's asleep")
        car("Maya: zzz")
        assert not car.state["players"]["Maya"]["awake"]
        car.do("Maya", "what's the score")
        assert car.state["players"]["Maya"]["awake"] and car.points == {"Maya": 1}

    def test_a_sleeping_gms_story_passes_clockwise(self, car):
        car.do("Sam", "start an adventure", "pass the story to Maya", "Maya got out")
        assert car.state["gm"] == "Oliver"
        car.do("Sam", "Oliver is asleep")
        assert car.state["gm"] == "Dad"

    def test_without_a_shotgun_the_first_awake_passenger_does_the_job_or_else_the_driver(self, car):
        car.do("Dad", "start an adventure", "Sam is asleep")
        car.do("Maya", "point to Oliver")
        car.refuses("Dad", "point to Oliver")
        car.do("Dad", "Maya got out", "Oliver is asleep", "point to Oliver")
        assert car.points == {"Oliver": 2}

    def test_whoever_is_asked_and_falls_asleep_counts_as_silent(self, car):
        car.do("Maya", "point to Sam", "end the game")
        car.do("Dad", "Sam is asleep")
        assert (car.asking, car.state["game"]) == (None, "adventure")

    def test_getting_out_gives_up_the_seat_but_not_the_score(self, car):
        car.do("Maya", "point to Sam")
        car.do("Dad", "Sam got out")
        assert (car.order, car.state["away"]) == (["Dad", "Maya", "Oliver"], ["Sam"])
        car.refuses("Sam", "point to Maya")
        car.refuses("Maya", "point to Sam")
        car.restart()
        car.do("Sam", "I'm back")
        assert (car.order[-1], roles(car)[-1], car.points) == ("Sam", "passenger", {"Sam": 1})

    def test_a_busy_driver_is_skipped_until_back(self, car):
        car.refuses("Maya", "I'm busy")
        car.do("Dad", "I'm busy")
        car.do("Sam", "start an adventure", "pass the story to Oliver", "pass the story")
        assert car.state["gm"] == "Sam"
        car.do("Dad", "I'm back")
        car.do("Sam", "pass the story to Oliver", "pass the story")
        assert car.state["gm"] == "Dad"


class TestNewPlayer:
    def test_name_then_seat(self, car):
        car.do("?", "new player")
        assert car("?: My name is Zoë-Ann.") == "Zoë-Ann. Is that right?"
        car("?: yes", "?: I'm in the back")
        car.do("Sam", "point to zoe ann")
        assert car.points == {"Zoë-Ann": 1}

    def test_after_two_misses_it_takes_a_spelling(self, car):
        car.do("?", "new player")
        assert "Spell" in car("?: Neve", "?: no", "?: Knee", "?: no")
        assert car("?: N, eye, A, M, H") == "Niamh. Is that right?"

    def test_and_then_offers_a_nickname(self, car):
        car.do("?", "new player")
        assert car(*["?: Neve", "?: no"] * 3) == "Shall I call you Captain?"
        car("?: yes", "?: passenger")
        assert car.order[-1] == "Captain"

    @pytest.mark.parametrize(
        ("known", "name", "rhymes"),
        [
            *(
                (*pair, True)
                for pair in [("Bella", "Ella"), ("Ella", "Stella"), ("Ann", "Dan"), ("Fred", "Ted")]
            ),
            *(
                (*pair, False)
                for pair in [("Bella", "Emma"), ("Sam", "Sarah"), ("Jo", "Kai"), ("Dad", "Ted")]
            ),
        ],
    )
    def test_a_rhyming_name_needs_a_nickname(self, cars, known, name, rhymes):
        car = cars([known])
        car.do("?", "new player")
        assert ("nickname" in car(f"?: {name}")) == rhymes

    @pytest.mark.parametrize(
        ("said", "name", "typed"),
        [
            ("Er-Ling", "Er-Ling", "erling"),
            ("my name is J.J.", "J.J.", "JJ"),
            ("J J", "J.J.", "j.j"),
            ("A. J.", "A.J.", "AJ"),
            ("I'm Mary Jane", "Mary Jane", "Mary-Jane"),
            ("D'Arcy", "D'Arcy", "Darcy"),
        ],
    )
    def test_a_name_with_hyphens_or_initials_is_found_however_it_is_written(self, car, said, name, typed):
        car("?: referee, new player", f"?: {said}", "?: yes", "?: passenger")
        assert car.order[-1] == name and f"You're {name}" in car.do(typed, "who am I")
        assert run(car.home, "player", "forget", typed).stdout.startswith(f"Forgot {name}")

    @pytest.mark.parametrize("name", ["Maya", "Maia", "Pam", "Referree", "Shotgun"])
    def test_a_name_that_sounds_like_another_needs_a_nickname(self, car, name):
        car.do("?", "new player")
        assert "nickname" in car(f"?: {name}") and car.asking == "name"
        car("wait 8")
        car.refuses("Oliver", f"change my name to {name}")

    @pytest.mark.parametrize(
        ("answer", "order"),
        [("Sam: yes", ["Dad", "Wei", "Maya", "Oliver", "Sam"]), ("wait 8", [*FAMILY, "Wei"])],
    )
    def test_a_taken_seat_needs_its_holders_yes(self, car, answer, order):
        car("?: referee, new player", "?: Wei", "?: yes", "?: shotgun", "Maya: yes", answer)
        assert car.order == order

    def test_twelve_is_a_full_car(self, cars):
        assert "full" in cars(DOZEN).refuses("Sam", "new player")


def test_a_new_name_keeps_seat_and_score(car):
    car.do("Maya", "point to Sam")
    car.do("Sam", "call me max, please")
    car.restart()
    assert (car.order[1], car.points) == ("Max", {"Max": 1})


def test_forgetting_needs_a_grown_ups_yes_and_cannot_be_undone(car):
    car.do("Sam", "point to Maya", "forget Maya")
    car("Sam: yes")
    assert "Maya" in car.order
    car("Dad: yes")
    assert "nothing" in car.refuses("Sam", "undo that")
    assert "Maya" not in str(car.state)


def test_a_new_trip_asks_who_sits_where_and_keeps_the_rulebook(car):
    car.do("Sam", "point to Maya", "end the game", "yes", "new rule, no singing")
    car("wait 8")
    assert "Maya won the Adventure" in car.do("?", "how did the trip go")
    car("Dad: referee, new trip", "Dad: yes", "Sam: I am", "Dad: yes")
    car("Sam: Oliver", "Sam: Dad", "Sam: that's all")
    assert (car.order, roles(car)) == (["Sam", "Oliver", "Dad"], ["driver", "shotgun", "passenger"])
    assert (car.points, car.state["away"], len(car.state["house_rules"])) == ({}, ["Maya"], 1)
    assert car.do("?", "how did the trip go") == "No games finished on this trip."


def test_a_new_trip_in_silence_keeps_the_seats(car):
    car("Dad: referee, new trip", "Dad: yes", "wait 60")
    assert (car.order, car.state["trip"], car.asking) == (list(FAMILY), 2, None)


class TestSwitchingGames:
    @pytest.fixture
    def car(self, car):
        car.do("Sam", "point to Maya", "start B Movie")
        car(f"{car.asked}: the prop is a fork")
        return car

    def test_each_keeps_its_place_and_score(self, car):
        movie = car.state
        car.do("Sam", "back to the adventure")
        assert (car.points, car.asking, car.state["movie"]) == ({"Maya": 1}, None, None)
        car.do("Sam", "back to B Movie")
        assert car.state == movie

    def test_an_unfinished_game_can_be_carried_on(self, car):
        assert "Carry on, or start again?" in car.do("Maya", "start an adventure")
        car("Maya: carry on")
        assert car.points == {"Maya": 1}

    def test_starting_again_needs_the_shotgun(self, car):
        car("Maya: referee, start an adventure", "Maya: start again", "Maya: yes")
        assert (car.state["game"], car.asked) == ("b-movie", "Sam")
        car("Sam: yes")
        assert (car.state["game"], car.points) == ("adventure", {})


@pytest.mark.parametrize(
    "ending", [lambda car: car.restart(), lambda car: car.do("Sam", "end the game", "yes")]
)
def test_one_person_practises_as_shotgun_and_nothing_is_saved(cars, ending):
    car = cars(["Sam"])
    before = car.state
    car.do("Sam", "let's practise", "point to Pickle", "new rule, a cow is worth one point")
    car("wait 8", "Sam: referee, cow for Pickle")
    assert (roles(car)[car.order.index("Sam")], car.points) == ("shotgun", {"Pickle": 2})
    ending(car)
    assert car.state == before
