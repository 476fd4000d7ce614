"""The trip as a whole."""

from roadtrip_voice.ports import Cue


def play(car, *awards):
    car.do("Sam", "start an adventure", *awards, "end the game")
    car("Sam: yes")


def new_trip(car):
    car.do("Dad", "new trip")
    reply = car("Dad: yes")
    car("Dad: same as before")
    return reply


def test_games_won_decide_and_points_break_a_tie(car):
    assert "Nobody has won" in car.do("Maya", "who's winning the trip")
    play(car, "point to Maya")
    play(car, "five points to Oliver")
    assert car.do("?", "who's winning the trip") == (
        "Oliver leads the trip, with one win and the most points. Maya, one win."
    )
    play(car, "point to Maya")
    car.restart()
    assert car.do("?", "who's winning the trip") == "Maya leads the trip, with two wins. Oliver, one win."


def test_a_game_undone_or_with_no_points_does_not_count(car):
    play(car)
    play(car, "point to Maya")
    car.do("Sam", "undo that")
    assert "Nobody has won" in car.do("Maya", "who won last time")


def test_nobody_is_cheered_or_reported_for_winning_with_no_points(car):
    play(car)
    assert "no points" in car.said and Cue.FANFARE not in car.sound.parts
    assert "We played the Adventure" in car.do("Maya", "how did the trip go")


def test_arriving_in_the_middle_of_a_lap_says_why_its_points_won_nothing(car):
    car.do("Sam", "start B Movie")
    car.play_round()
    assert "not everyone had a turn" in car("Dad: referee, we've arrived", "Dad: yes")


def test_the_last_winner_is_remembered_across_trips(car):
    play(car, "two points to Maya")
    assert car.do("Oliver", "who won last time") == "Maya won the Adventure, with two."
    assert new_trip(car).startswith("Maya won that trip, with one win. A new trip!")
    assert new_trip(car).startswith("A new trip!")
    car.restart()
    assert (
        car.do("Oliver", "who won last time") == "Maya won the Adventure, with two. Maya won the last trip."
    )
    assert car.do("Oliver", "who won B Movie") == "Nobody has won B Movie yet."
    assert "Nobody has won" in car.do("Oliver", "who's winning the trip")
    play(car, "point to Oliver")
    assert car.do("Oliver", "who won last time") == "Oliver won the Adventure, with one."
    assert car.do("Oliver", "who won the last trip") == "Maya won the last trip."


def test_a_new_trip_counts_an_unfinished_game_as_it_stands(car):
    car.do("Sam", "point to Maya", "point to Oliver")
    assert "Maya and Oliver won that trip" in new_trip(car)


def test_arriving_needs_a_yes_ends_every_game_and_can_be_undone(car):
    car.do("Sam", "two points to Maya", "start Strange Bedfellows")
    before = car.state
    car("Oliver: referee, we've arrived", "Dad: no")
    assert car.state == before
    ceremony = car("Oliver: referee, we've arrived", "Dad: yes")
    assert "the winner of the trip is... Maya" in ceremony and len(ceremony.split()) < 45
    assert Cue.DRUM_ROLL in car.sound.parts and car.sound.parts.count(Cue.FANFARE) == 1
    assert (car.state["game"], car.state["shelved"], car.state["winners"]) == (None, [], ["Maya"])
    assert "new trip" in car.restart()
    car.do("Dad", "undo that")
    assert car.state == before and "first trip" in car.do("Dad", "who won the last trip")


def test_arriving_with_no_winner_is_still_an_occasion(car):
    assert "We made it" in car("Dad: referee, we've arrived", "Dad: yes")


def test_someone_forgotten_leaves_the_standings(car):
    play(car, "point to Maya")
    car("Maya: referee, forget me", "Dad: yes")
    assert "Maya" not in car.do("Dad", "who's winning the trip") + car.do("Dad", "who won last time")
