"""The trip as a whole."""

import pytest

from roadtrip_voice.ports import Cue
from roadtrip_voice.store.chronicle import read_trip
from roadtrip_voice.tools.recap.page import render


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
    (game,) = read_trip(car.home, 1).games
    assert (game.winners, game.points["Sam"], game.scores[-1]["Sam"]) == ([], 3, 3)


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


def test_nobody_wins_a_game_in_which_nobody_scored(car):
    play(car)
    assert car.state["winners"] == [] and read_trip(car.home, 1).champions == []


def test_the_page_crowns_whom_the_referee_did(car):
    play(car)
    play(car, "point to Maya")
    car.do("Sam", "three points to Oliver")
    assert "Oliver won that trip" in new_trip(car)
    assert "Champion of the road: Oliver, with one win." in render(read_trip(car.home, 1))
    assert read_trip(car.home, 2).games == []
    car.do("Dad", "undo that")
    assert "Champion of the road so far: Maya" in render(read_trip(car.home, 1))


def test_the_last_trip_is_never_the_present_one(car):
    play(car, "point to Maya")
    car("Dad: referee, we've arrived", "Dad: yes")
    assert "Maya" not in car.do("Sam", "who won the last trip")
    new_trip(car)
    play(car, "point to Oliver")
    car("Dad: referee, we've arrived", "Dad: yes")
    assert car.do("Sam", "who won the last trip") == "Maya won the last trip."
    new_trip(car)
    play(car)
    new_trip(car)
    assert "no winner" in car.do("Sam", "who won the last trip")


def test_arriving_thanks_everyone_who_drove_that_day(car):
    car.do("Dad", "Oliver is driving", "undo that", "Sam is driving", "we've arrived")
    assert car("Dad: yes").endswith("Thank you for driving, Dad and Sam!")
    car.do("Dad", "I'm driving", "start an adventure", "we've arrived")
    assert car("Dad: yes").endswith("Thank you for driving, Dad!")


def test_bests_and_wins_outlast_a_trip_and_follow_an_undo(car):
    play(car, "three points to Maya", "point to Oliver")
    assert "best" not in car.said
    new_trip(car)
    car.restart()
    car.do("Sam", "two points to Maya", "two points to Oliver")
    assert (
        car.do("Maya", "is that my best") == "Maya's best in the Adventure is three. Two more would beat it."
    )
    assert car("Sam: referee, end the game", "Sam: yes").endswith("A new personal best for Oliver!")
    assert car.do("Oliver", "is that my best").startswith("Yes, two is Oliver's best")
    play(car, "four points to Maya")
    assert "new record" in car.said and read_trip(car.home, 2).games[-1].new_bests == ["Maya"]
    assert car.do("?", "who's won the most") == "Maya has won the most, with three wins in all. Oliver, one."
    car.do("Sam", "undo that")
    assert car.do("?", "what's the record") == "The record in the Adventure is three, by Maya."
    assert "two wins" in car.do("Maya", "how many games have I won")
    car("Dad: referee, forget Maya", "Dad: yes")
    assert car.do("?", "who's won the most").startswith("Oliver has won the most")


def test_wins_are_cheered_in_different_words(car):
    cheers = set()
    for _ in range(4):
        play(car, "point to Maya")
        cheers.add(car.said)
    assert len(cheers) == 4


@pytest.mark.parametrize("command", ["start a quiz", "start B Movie", "back to the adventure", "can I play"])
def test_a_busy_driver_is_named_at_the_start_and_back_on_asking_to_play(car, command):
    car.do("Dad", "start an adventure", "I'm busy")
    assert "Dad is still down as busy" in car.restart()
    car.do("Sam", "start Strange Bedfellows")
    assert car.state["players"]["Dad"]["busy"]
    assert "Welcome back, Dad" in car.do("Dad", command) and not car.state["players"]["Dad"]["busy"]


def test_a_finished_quest_and_a_quizs_topic_are_on_the_page_until_undone(cars):
    car = cars(["Dad"])
    car.do("Dad", "start Strange Bedfellows")
    for _ in range(8):
        if not car.state["quest"]["ended"]:
            car("Dad: I try to talk my way past")
    goal = car.state["quest"]["goal"]
    car.do("Dad", "start a quiz about animals")
    quest, quiz = read_trip(car.home, 1).games
    assert goal in quest.highlights[0] and quiz.highlights == ["Questions on animals."]
    car.do("Dad", "undo that", "undo that")
    assert [game.highlights for game in read_trip(car.home, 1).games] == [[]]
