"""Offers, help, the glossary and openers: what gets a family with no manual into a game."""

import pytest

from roadtrip_voice.games.registry import GAMES
from roadtrip_voice.language import decks, glossary
from roadtrip_voice.language.examples import command_examples
from roadtrip_voice.language.grammar import Grammar, Meaning, parse
from roadtrip_voice.language.vocabulary import Vocabulary
from tests.support.car import FAMILY, SUGGESTIONS

STARTS = [command_examples()[f"Start {game}"] for game in GAMES]


class TestOffer:
    def test_it_names_every_game_to_a_full_car_and_starts_the_one_picked(self, car):
        offer = car.do("Oliver", "I'm bored")
        assert (
            all(game.title in offer for game in GAMES.values() if game.offered) and len(offer.split()) <= 25
        )
        assert car.asking == "game" and car.state["game"] is None
        assert "Maya is the Producer" in car("Maya: B Movie")
        car.do("Maya", "undo that")
        assert car.state["game"] is car.asking is None

    def test_it_puts_first_what_suits_those_awake(self, car):
        car.do("Sam", "Maya is asleep", "Oliver is asleep")
        offer = car.do("Sam", "what can we play")
        assert offer.startswith("We can play Strange Bedfellows or the quiz.")
        assert "make up the numbers for the Adventure or B Movie" in offer
        car("Dad: the quiz")
        assert car.state["game"] == "quiz"

    @pytest.mark.parametrize("answer", ["Dad: you choose", "?: the second one", "Sam: yes"])
    def test_any_way_of_picking_starts_a_game(self, car, answer):
        car.do("Oliver", "I'm bored")
        car(answer)
        assert car.state["game"] and car.asking != "game"

    @pytest.mark.parametrize("line", ["Dad: no", "Oliver: never mind", "wait 16"])
    def test_turning_it_down_changes_nothing(self, car, line):
        before = car.state
        car.do("Oliver", "I'm bored")
        assert car(line) and car.state == before

    def test_it_leaves_out_the_game_in_play_and_survives_a_power_cut(self, car):
        assert "Adventure" not in car.do("Sam", "start an adventure", "we're bored")
        car.restart()
        car("Sam: referee, carry on", "Sam: Bedfellows")
        assert (car.state["game"], car.state["shelved"]) == ("bedfellows", ["adventure"])

    def test_a_game_started_another_way_closes_it(self, car):
        car.do("Sam", "I'm bored", "point to Maya")
        assert car.asking is None

    def test_asking_about_a_game_teaches_it_and_asks_again_briefly(self, car):
        reply = car("Oliver: referee, I'm bored", "Oliver: what's B Movie")
        assert "Producer" in reply and "Adventure" not in reply and car.asking == "game"

    @pytest.mark.parametrize(
        ("answer", "game"), [("yes", "b-movie"), ("the quiz", "quiz"), ("the first one", "adventure")]
    )
    def test_a_yes_is_for_the_game_just_taught(self, car, answer, game):
        assert car("Oliver: referee, I'm bored", "Oliver: what's B Movie").endswith("Shall we play B Movie?")
        car(f"Oliver: {answer}")
        assert car.state["game"] == game

    def test_a_no_to_the_game_just_taught_offers_the_others(self, car):
        reply = car("Oliver: referee, I'm bored", "Oliver: what's B Movie", "Oliver: no")
        assert "Adventure" in reply and "B Movie" not in reply and car.asking == "game"

    def test_an_empty_car_is_enrolled_first(self, cars):
        assert "your name" in cars(names=[]).do("?", "I'm bored")

    def test_starting_another_game_drops_the_question_of_starting_again(self, car):
        car.do("Sam", "start an adventure", "start an adventure", "start Strange Bedfellows")
        assert car.asking is None

    def test_two_people_asking_to_start_again_need_one_answer(self, car):
        car.do("Sam", "start an adventure", "start an adventure")
        car("Maya: referee, start an adventure", "Maya: carry on")
        assert car.asking is None


class TestHelp:
    def test_it_fits_the_seat(self, car):
        car.do("Sam", "start an adventure")
        assert "opener" in car.do("Dad", "help")
        assert "give the points" in car.do("Sam", "help")
        assert "questions" in car.do("Maya", "help") and "seize" not in car.said
        car.do("Sam", "point to Maya")
        assert "seize" in car.do("Maya", "help") + car.do("Maya", "more")
        car.do("Sam", "bad form Maya")
        assert "appeal" in car.do("Maya", "help")

    def test_it_follows_a_house_rule_about_who_awards(self, car):
        car("Maya: referee, new rule, only Maya can give points", "wait 9")
        car.do("Sam", "start an adventure")
        assert "give the points" in car.do("Maya", "help") and "give the" not in car.do("Sam", "help")
        assert "Maya gives you points" in car.do("Oliver", "help") and "music fits" not in car.said

    def test_it_fits_the_moment(self, car):
        car.do("Sam", "start B Movie")
        asked = car.asked
        assert "pass" in car.do(asked, "help") and car.asked == asked
        car.suggest_all()
        assert "the end" in car.do("Sam", "help") and "Listen" in car.do("Maya", "help")
        car("Sam: the end")
        assert "rate" in car.do("Maya", "help")

    @pytest.mark.parametrize("start", ["who am I", *STARTS])
    def test_it_is_short_and_more_never_repeats_until_it_runs_out(self, car, start):
        car.do("Sam", start)
        for name in ("Dad", "Sam", "?"):
            replies = [car.do(name, "help")]
            while "all my tips" not in replies[-1]:
                replies.append(car.do(name, "what else"))
                assert len(replies) < 25
            assert 2 < len(replies) == len(set(replies)) and len(replies[0].split()) <= 50

    def test_in_the_quiz_it_fits_whose_turn_it_is(self, car):
        car.do("Dad", "start a quiz")
        assert "as long as you like" in car.do("Dad", "help") and "no telling" in car.do("Maya", "I'm stuck")

    def test_it_leaves_out_a_repealed_rule(self, car):
        car.do("Sam", "start Strange Bedfellows", "repeal Bedfellows rule ten")
        car("wait 9")
        assert "danger" not in car.do("Maya", "help") + car.do("Sam", "I'm stuck")


class TestGlossary:
    def test_every_form_of_every_word_can_be_asked_about(self):
        commands = Grammar().commands(Vocabulary(FAMILY, game="bedfellows"))
        for entry in glossary.entries():
            for form in entry.forms:
                assert parse(f"what does {form} mean", commands) == Meaning(
                    "Define", {"term": entry.forms[0]}
                )

    def test_each_meaning_is_one_short_sentence(self):
        long = [each for each in glossary.entries() if ". " in each.meaning or len(each.meaning.split()) > 24]
        assert long == []

    def test_every_game_supplies_its_names_and_words(self):
        assert {value["out"] for value in glossary.lists()["game"]["values"]} == GAMES.keys()
        assert GAMES.keys() <= {entry.topic for entry in glossary.entries()}

    def test_it_explains_a_word_or_a_game_at_any_time(self, cars):
        car = cars(wake_word="hey jarvis")
        assert "story" in car.do("?", "what's a GM")
        assert "hey jarvis" in car.do("Maya", "what's a wake word")
        assert GAMES["b-movie"].pitch in car.do("Maya", "what's B Movie")

    def test_that_is_the_word_just_used_and_the_question_comes_back(self, car):
        car.do("Sam", "start an adventure", "point to Maya", "point to Dad")
        car.do("Maya", "I seize control")
        assert "To yield is" in car.do("Dad", "what does yield mean") and "counter or yield?" in car.said
        car("Dad: yield")
        assert "game master" in car.do("Oliver", "what does that mean")


class TestOpeners:
    def test_a_gm_gets_a_new_one_each_time_and_it_is_no_move(self, car):
        car.do("Sam", "start an adventure", "point to Maya")
        first, second = car.do("Dad", "I'm stuck"), car.do("Dad", "give me another opener")
        assert first != second and any(card in first for card in decks.built_in()["openers"])
        car.do("Sam", "undo that")
        assert car.points == {}

    def test_a_producers_opener_uses_the_cars_ideas(self, car):
        car.do("Sam", "start B Movie")
        assert "For the character" in car.do(car.asked, "I'm stuck")
        car.suggest_all()
        assert SUGGESTIONS["character"] in car.do("Sam", "I'm stuck") and car.asking == "story"

    def test_a_yes_takes_the_latest_card_and_a_no_keeps_the_turn(self, car):
        car.do("Sam", "start B Movie")
        stuck = car.asked
        car(f"{stuck}: referee, I'm stuck", f"{stuck}: no")
        assert (car.asked, car.state["movie"]["assets"]) == (stuck, {})
        car(f"{stuck}: prop")
        offer = car.do(stuck, "I'm stuck", "I'm stuck")
        car(f"{stuck}: yes")
        assert car.state["movie"]["assets"]["prop"] in offer and car.asked != stuck

    def test_a_quest_that_is_waiting_says_how_to_go_on(self, cars):
        alone = cars(["Dad"])
        alone("Dad: referee, start Strange Bedfellows", "wait 30")
        assert "what happens next" in alone.do("Dad", "I'm stuck")

    def test_bedfellows_opens_with_a_scene_and_one_thing_to_do(self, car):
        opening = car.do("Sam", "start Strange Bedfellows")
        assert any(card in opening for card in decks.built_in()["opening-scenes"])
        assert opening.endswith("Maya, to try it, ask me for a danger check.")

    def test_with_no_story_it_is_help(self, car):
        assert "what we can play" in car.do("Maya", "I'm stuck")
