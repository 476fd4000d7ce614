"""Following a conversation: each pattern, in words that the templates do not have wherever it can."""

import random
import re

import pytest

from roadtrip_voice.games.core.events import Guessed, Heard
from roadtrip_voice.games.registry import COMMANDS
from roadtrip_voice.language import decks, follow_ups, templates
from roadtrip_voice.language.examples import said_back
from roadtrip_voice.ports import Evidence, Match, Utterance
from tests.support.car import FAMILY


@pytest.fixture
def game(car):
    car.do("Sam", "start an adventure")
    return car


def heard(car):
    return [(each["intent"], each["slots"]) for each in car.events if each["type"] == "heard"]


def guess(car, speaker, intent, **slots):
    """As if the words had been only half heard."""
    session = car.keyboard.session
    car.events.clear()
    session._performer.apply(Guessed(Heard(intent, slots, session.players()[speaker])))
    return car.said


def test_every_declared_follow_up_is_a_command():
    declared = follow_ups.declared()
    named = {*declared.another, *declared.another.values(), *declared.opposites, *declared.once}
    assert named | declared.one_player | declared.for_a_player <= COMMANDS.keys()


class TestTheSameAgain:
    def test_it_is_heard_as_the_command_and_obeys_its_rules(self, game):
        game.do("Sam", "two points to Maya", "oh and Oliver as well")
        assert heard(game) == [("Award", {"player": "Oliver", "points": 2})]
        assert game.refuses("Oliver", "me too") == "You can't score yourself."
        game.do("Sam", "point to Dad", "same again", "and two more")
        assert game.points == {"Dad": 4, "Maya": 2, "Oliver": 2}
        game("Sam: and Maya")
        assert game.points["Maya"] == 2

    def test_a_spoken_too_is_not_the_number(self, game):
        session = game.keyboard.session
        for first, words in (("point to Maya", "and oliver two"), ("Maya is asleep", "oliver is two")):
            game.do("Sam", first)
            spoken = Utterance(words, True, evidence=Evidence((words,) * 3))
            session.hear(spoken, Match(session.players()["Sam"]))
        assert game.points == {"Maya": 1, "Oliver": 1} and not game.state["players"]["Oliver"]["awake"]

    def test_a_spoken_for_at_the_end_may_be_the_number(self, game):
        session, words = game.keyboard.session, "no let's call it for"
        game.do("Sam", "point to Maya")
        session.hear(Utterance(words, True, evidence=Evidence((words,) * 3)), Match(session.players()["Sam"]))
        assert game.points == {"Maya": 4}

    def test_it_lapses_after_a_minute(self, game):
        game.do("Sam", "point to Maya")
        game("wait 40", "Sam: referee, tell me a joke", "wait 21")
        for line in ("and Oliver", "make that three", "double it"):
            assert "whole thing" in game.refuses("Sam", line)

    def test_after_a_missed_line_or_another_move_it_asks(self, game):
        for between in ("the walrus polished his boots on Thursday", "undo that"):
            game.do("Sam", "point to Maya", between)
            assert game.do("Sam", "and Oliver") == "Did you mean: point to Oliver?"
            game("Sam: no")
        assert game.points == {"Maya": 1}

    def test_more_and_too_much_work_any_dial(self, car):
        car.do("Sam", "play something spooky", "turn it down", "a bit more")
        car.do("Maya", "speak up", "more", "too much")
        assert car.state["volume"] == {"voice": 6, "music": 3}

    def test_what_was_just_said_settles_words_that_could_mean_two_things(self, car):
        car.do("Sam", "play something spooky", "tell me a joke", "okay, next one please")
        assert heard(car) == [("Joke", {})]
        car("wait 90", "Sam: referee, okay, next one please")
        assert heard(car) == [("NextTrack", {})]

    def test_the_other_game_is_the_one_on_the_shelf(self, game):
        assert game.refuses("Sam", "go back to the other game") == "No other game is unfinished."
        game.do("Sam", "start a quiz", "go back to the other game")
        assert game.state["game"] == "adventure"

    def test_after_a_game_it_is_that_game(self, game):
        game("Sam: referee, end the game", "Sam: yes", "Maya: referee, same again")
        assert heard(game) == [("Start", {"game": "adventure"})] and game.state["game"] == "adventure"


def test_another_is_of_the_last_kind_and_only_then_a_track(game):
    game.do("Sam", "play something spooky")
    for first, intent in (("tell me a joke", "Joke"), ("give us a twist", "Twist")):
        replies = {game.do("Sam", line) for line in (first, "another one", "no, a different one")}
        assert heard(game) == [(intent, {})] and len(replies) == 3
    game.do("Sam", "three points to Maya", "another one")
    assert game.points == {"Maya": 4} and len(game.sound.tracks) == 1
    game("wait 61", "Sam: referee, another one")
    assert heard(game) == [("NextTrack", {})]


def test_commands_that_know_nothing_of_follow_ups_have_them(car):
    car.do("Sam", "roll a d20", "same again", "and Oliver")
    assert heard(car) == [("Roll", {"dice": "d20", "player": "Oliver"})]
    car.do("Sam", "now one for Maya")
    assert heard(car) == [("Roll", {"dice": "d20", "player": "Maya"})]
    car.do("Sam", "Maya has five gold", "and Oliver", "Maya loses two gold", "make that three")
    assert {name: car.state["counters"]["gold"][name] for name in FAMILY[2:]} == {"Maya": 2, "Oliver": 5}
    car.do("Sam", "set a timer for ten minutes", "make that five")
    assert [timer["seconds"] for timer in car.state["timers"]] == [300]


def test_no_joke_comes_twice_until_all_have_been_told(car):
    count = len(decks.built_in()["jokes"])
    assert len({car.do("Maya", "tell me a joke") for _ in range(count)}) == count >= 40


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["point to Maya", "make that three", "double it"], {"Maya": 3}),  # six is too many at once
        (["four points to Maya", "only one for that"], {"Maya": 1}),
        (["point to Maya", "what's the score", "make that Oliver"], {"Oliver": 1}),
        (["give Maya two points and give Dad a point", "other way round"], {"Dad": 2, "Maya": 1}),
        (["point to Oliver", "hang on, Maya, not Oliver"], {"Maya": 1}),
        (["point to the kids", "make it two"], {"Maya": 2, "Oliver": 2}),
    ],
)
def test_an_amended_command_is_still_one_move(game, lines, points):
    game.do("Sam", *lines)
    assert game.points == points
    game.refuses("Oliver", "make that two")
    game.do("Sam", "undo that")
    assert game.points == {}


class TestPuttingItRight:
    def test_a_command_said_again_after_a_no_replaces_the_first(self, game):
        game.do("Sam", "three points to Dad", "no, two points to Oliver")
        assert game.points == {"Oliver": 2}
        game.do("Sam", "point to Maya", "oops, take a point from Maya")
        assert game.points == {"Oliver": 2}

    def test_what_someone_said_of_themselves_is_still_about_them(self, car):
        car.do("Maya", "I'm nine")
        car.do("Sam", "make that eight")
        assert [car.state["players"][name]["age"] for name in ("Maya", "Sam")] == [8, None]

    def test_free_words_can_be_changed(self, car):
        car.do("Sam", "start a quiz", "change the topic to history", "sorry, I meant space")
        assert car.state["quiz"]["topic"] == "space"

    def test_a_signed_number_is_turned_the_other_way(self, car):
        car.do("Dad", "start strange bedfellows")
        was = car.state["sheets"]["Maya"]["reputation"]
        car.do("Dad", "raise Maya's reputation", "I meant take")
        assert car.state["sheets"]["Maya"]["reputation"] == was - 1

    def test_cancel_that_undoes_a_move_but_never_mind_does_not(self, game):
        game.do("Sam", "point to Maya", "never mind")
        game.do("Sam", "point to Oliver", "cancel that")
        assert game.points == {"Maya": 1}

    def test_the_last_of_several_names_counts(self, game):
        game.do("Sam", "a point for Dad, no, Maya, sorry, Oliver")
        assert game.points == {"Oliver": 1}


class TestHowTo:
    def test_it_teaches_the_sentence_and_does_nothing(self, game):
        assert game.refuses("Maya", "how do we get a drum roll").startswith("Just say: referee, ")
        assert (
            game.refuses("Maya", "how do I give Oliver a point")
            == "Ask Sam to say: referee, point to Oliver."
        )
        assert "can't call" in game.refuses("Sam", "how do I ring the hotel")


class TestPointing:
    def test_a_pronoun_is_whoever_was_mentioned_last_even_in_praise(self, game):
        game.do("Sam", "point to Oliver")
        game.do("Dad", "Maya asked an amazing question")
        game.do("Sam", "give her a point")
        assert game.points == {"Maya": 1, "Oliver": 1}

    def test_when_that_is_unclear_it_asks(self, game):
        for before in (
            ["Sam: referee, point to Maya and Oliver"],
            ["Sam: referee, point to Dad"],
            ["Sam: referee, point to Oliver", "Dad: Maya has the map"],
            ["Sam: referee, point to Oliver", "Sam: referee, the walrus polished his boots on Thursday"],
        ):
            game(*before)
            points = game.points
            game.do("Sam", "give her a point")
            assert (game.asking, game.points) == ("meaning", points)
            game("Sam: cancel")

    def test_it_is_the_only_one_aboard_whom_it_could_be(self, cars):
        car = cars(("Mum", "Theo"))
        car.do("Mum", "he is five years old")
        assert car.state["players"]["Theo"]["age"] == 5

    def test_them_is_all_who_were_mentioned(self, game):
        game.do("Sam", "point to Maya and Oliver", "give them both two points")
        assert game.points == {"Maya": 3, "Oliver": 3}

    def test_a_pronoun_works_wherever_a_name_would(self, game):
        game.do("Sam", "two points to Maya")
        assert game.do("Oliver", "and what is she on now").startswith("Maya, two.")
        game.do("Sam", "I think she has dozed off")
        assert not game.state["players"]["Maya"]["awake"]


class TestGroups:
    @pytest.mark.parametrize(
        ("words", "scorers"),
        [
            ("a point for our two kids", {"Maya", "Oliver"}),
            ("give you lot in the back a point", {"Maya", "Oliver"}),
            ("the whole family gets a point", {"Dad", "Maya", "Oliver"}),
            ("a point to the one at the wheel", {"Dad"}),
        ],
    )
    def test_it_may_be_described(self, game, words, scorers):
        game.do("Sam", words)
        assert game.points == dict.fromkeys(scorers, 1)

    def test_a_described_group_is_never_taken_for_the_speaker(self, car):
        car.do("Dad", "start strange bedfellows")
        said = car.do("Dad", "those two in the back need a danger check")
        assert "Maya:" in said and "Oliver:" in said and "Sam" not in said
        assert car.do("Dad", "danger check for Maya").startswith("Maya:")

    def test_it_is_one_move_and_skips_the_speaker(self, game):
        assert game.do("Sam", "everyone gets a point") == "Dad, one. Maya, one. Oliver, one."
        game.do("Sam", "undo that", "a point each for the kids", "a point for everybody except Maya")
        assert game.points == {"Dad": 1, "Maya": 1, "Oliver": 2}

    def test_a_seat_or_an_exception_picks_players_out(self, game):
        game.do("Sam", "everybody but Maya gets two points", "a point for the two in the back")
        assert game.points == {"Dad": 2, "Maya": 1, "Oliver": 3}
        game.do("Sam", "give Oliver negative two points")
        assert game.points["Oliver"] == 1

    def test_a_groups_score_is_the_standings_said_once(self, game):
        game.do("Sam", "point to Maya")
        assert game.do("Dad", "how many points has everyone got") == game.do("Dad", "what's the score")

    def test_it_is_done_whole_or_not_at_all(self, game):
        assert "Shotgun" in game.refuses("Oliver", "everyone gets a point")
        assert "one player" in game.refuses("Sam", "pass the story to everyone")

    def test_it_passes_over_those_with_nothing_to_lose(self, game):
        game.do("Sam", "two points to Maya", "everyone loses a point")
        assert game.points == {"Maya": 1}

    def test_in_bedfellows_everyone_is_the_party_and_each_is_named(self, car):
        car.do("Sam", "start Strange Bedfellows", "Oliver is asleep", "danger check for everybody")
        assert re.findall("|".join(FAMILY), car.said) == ["Dad", "Maya"]

    def test_a_group_comes_to_the_same_as_its_members_one_by_one(self, cars):
        together, apart, chance = cars(), cars(), random.Random(1)
        members = {
            "everyone": ["Dad", "Maya", "Oliver"],
            "the kids": ["Maya", "Oliver"],
            "the adults": ["Dad"],
        }
        for _ in range(15):
            group = chance.choice(list(members))
            line = chance.choice(["point to {}", "three points to {}", "take two points from {}"])
            together.do("Sam", line.format(group))
            apart.do("Sam", *map(line.format, members[group]))
            assert together.points == apart.points


class TestHowThingsShouldBe:
    def test_a_score_is_set_by_whoever_could_have_awarded_it(self, game):
        assert game.do("Sam", "put Maya on twelve") == "Maya, twelve."
        assert game.do("Sam", "Maya should be back on one") == "Maya, one."
        game.refuses("Maya", "put me on five")
        game.refuses("Oliver", "reset the scores")
        game.do("Sam", "take two points from Maya", "give it back")
        assert game.points == {"Maya": 1}
        game.do("Sam", "point to Dad", "reset the scores")
        assert game.points == {}

    def test_a_winning_score_is_a_house_rule(self, game):
        game("Maya: referee, let's play up to three", "wait 9", "Sam: referee, three points to Dad")
        assert game.state["winners"] == ["Dad"]

    def test_two_people_swap_seats(self, car):
        car.do("Dad", "Sam and I have swapped seats")
        assert car.order == ["Sam", "Dad", "Maya", "Oliver"]
        car.do("Dad", "I've switched places with Oliver")
        assert car.order == ["Sam", "Oliver", "Maya", "Dad"]


def test_praise_offers_a_point_only_to_one_who_may_give_it(game):
    assert game.do("Sam", "Maya came up with a brilliant idea") == "A point for Maya?" and not game.points
    game("Sam: yes")
    assert "Maya" in game.do("Oliver", "well done Maya") and game.asking is None
    assert game.points == {"Maya": 1}

    def test_a_swap_with_nobody_known_asks_who(self, car):
        assert car.do("Sam", "I've traded places with Bartholomew") == "Who?"

    def test_two_names_side_by_side_are_the_two_who_swapped(self, car):
        car.do("Dad", "Maya and Sam traded places just now")
        assert heard(car) == [("SwapSeats", {"other": "Sam", "player": "Maya"})]


class TestLookingBack:
    def test_what_happened_includes_the_result(self, game):
        result = game.do("Maya", "roll a d20")
        assert game.do("Dad", "what just happened").endswith(result)

    def test_a_lost_point_has_its_cause(self, game):
        game.do("Sam", "two points to Oliver", "bad form Oliver")
        said = game.do("Oliver", "who took my point")
        assert said == "Sam took one point from Oliver for Bad Form. Sam gave Oliver two points."

    def test_why_gives_the_reason_and_the_way_round(self, game):
        game.do("Oliver", "point to Maya")
        assert game.do("Oliver", "but why not") == "Only the Shotgun scores Maya. Ask Sam to say it."
        game.do("Sam", "same again")
        assert game.do("Dad", "what just happened") == "Sam said: point to Maya. Maya, one."

    def test_it_accounts_for_the_player_who_was_asked_about(self, game):
        game.do("Sam", "two points to Maya", "point to Maya", "take a point from Maya")
        game.do("Dad", "point to Sam")
        game.restart()
        told = game.do("Oliver", "who gave Maya her points")
        assert told == "Sam took one point from Maya. Sam gave Maya three points."
        assert game.do("Oliver", "how far behind am I") == "Oliver, zero. That's two behind Maya."
        assert game.do("Sam", "how far behind Maya am I") == "Maya is one point ahead of Sam, two to one."
        assert game.do("Oliver", "by how much") == "Maya leads by one, with two."
        assert game.do("Dad", "where had we got to").startswith("We're playing the Adventure. Dad is the GM.")


class TestMidQuestion:
    @pytest.fixture
    def seized(self, game):
        game.do("Sam", "point to Maya", "point to Dad")
        game.do("Maya", "I seize control")
        return game

    def test_a_side_question_is_answered_and_the_question_put_again(self, car):
        car.do("Sam", "start B Movie")
        asked = car.asked
        assert "banana" in car(f"{asked}: what's a prop") and asked in car.said
        assert "genre" in car(f"{asked}: what's left") and car.asked == asked
        assert "you could have" in car(f"{asked}: I don't know")
        assert (car.asked, car.state["movie"]["assets"]) == (asked, {})

    def test_so_is_a_question_about_the_game_but_never_a_command(self, car):
        car.do("Maya", "start a quiz")
        before = car.state
        assert "costs nothing" in car("Maya: will I lose points for a wrong answer")
        car("Maya: give Maya three points", "Maya: play some spooky music")
        assert car.state == before

    def test_a_question_explains_what_each_answer_does(self, game):
        game.do("Sam", "new trip")
        assert "scores are kept" in game("Sam: hang on, do we lose everything if I say yes")
        assert game.asking == "confirm" and game.state["trip"] == 1

    @pytest.mark.parametrize(
        "words", ["oh, forget it", "no, never mind, wrong button", "actually cancel that"]
    )
    def test_a_way_out_is_not_taken_down_as_a_name(self, car, words):
        car.do("Sam", "new player")
        assert car(f"Sam: {words}") == "Cancelled." and car.asking is None

    @pytest.mark.parametrize(
        "words", ["never stop for fuel", "no singing", "forget your line and you lose a point"]
    )
    def test_a_rule_that_sounds_like_a_way_out_is_taken_down(self, car, words):
        car.do("Sam", "new rule")
        assert words in car(f"Sam: {words}").lower()

    def test_the_driver_is_waited_for_in_silence(self, seized):
        assert "To counter is" in seized("Dad: what does counter mean") and "counter or yield" in seized.said
        assert seized("Dad: hang on, merging") == seized("wait 45") == ""
        assert "Countered" in seized("Dad: counter")

    def test_muttering_after_a_plea_for_time_draws_no_reprompt(self, seized):
        assert seized("Dad: hang on", "Dad: blooming caravans") == "" and seized.asking == "counter"

    def test_whoever_is_asked_can_get_out(self, seized):
        seized("Dad: cancel")
        assert (seized.asking, seized.state["gm"]) == (None, "Maya")
        for opening in ("new player", "new rule", "start an adventure", "I'm bored", "give two points to"):
            for way_out in ("no", "cancel"):
                before = seized.state
                seized.do("Sam", opening)
                assert seized.asking
                seized(f"Sam: {way_out}")
                assert seized.state == before

    def test_an_unanswered_question_comes_back_once(self, seized):
        replies = []
        for _ in range(3):
            guess(seized, "Sam", "Twist")
            replies.append(seized("Sam: no"))
        assert ["counter or yield" in each for each in replies] == [True, False, False]
        assert "Countered" in seized("Dad: counter")

    def test_a_guess_does_not_swallow_the_games_own_answer(self, car):
        car.do("Maya", "start a quiz")
        question = car.state["quiz"]
        assert guess(car, "Maya", "Twist").startswith("Did you mean")
        car(f"Maya: {question['choices'][0]}")
        assert car.asking == "quiz" and car.state["quiz"]["question"] != question["question"]


class TestAnHonestNo:
    def test_it_says_what_it_cannot_do_and_changes_nothing(self, game):
        for line, word in (
            ("let's play twenty questions", "score"),
            ("can you call us a cab", "phone"),
            ("I'm playing a priest", "characters"),
            ("will it rain tomorrow", "weather"),
            ("how far away is the moon", "quiz"),
        ):
            assert word in game.refuses("Dad", line) and [each[0] for each in heard(game)] == ["CannotDo"]

    def test_what_is_likely_but_not_theirs_to_say_gets_the_reason(self, game):
        session = game.keyboard.session
        game.events.clear()
        session._performer.apply(
            Guessed(Heard("Award", {"player": "me"}, session.players()["Maya"]), likely=True)
        )
        assert game.said == "You can't score yourself." and not game.points
        assert "Ask Sam" in game.do("Maya", "why")

    def test_a_name_that_someone_calls_me_is_mine(self, car):
        car.do("Sam", "Maya calls me Mummy")
        assert car.state["players"]["Sam"]["nicknames"] == ["Mummy"]

    def test_it_never_guesses_at_what_it_would_refuse(self, game):
        for intent, slots in (("Award", {"player": "Maya"}), ("NextRound", {}), ("Mend", {"player": "me"})):
            assert "mean" not in guess(game, "Oliver", intent, **slots) and game.asking is None

    def test_a_guess_is_put_in_the_words_of_this_game_and_this_listener(self, game):
        assert "quiz" not in guess(game, "Sam", "EndGame")
        game.do("Sam", "point to Maya")
        assert guess(game, "Sam", "Mend", points=3) == "Did you mean: three points to Maya instead?"
        assert guess(game, "Maya", "Seize") == "Did you mean: you seize control?"

    def test_no_command_is_read_back_as_a_template_or_in_the_speakers_person(self):
        for block in (each for each in templates.built_in().blocks if not each.is_answer):
            words = said_back(block.intent, block.data.slots, block.game)
            assert words and not re.search(r"[][{}<>|()]|\bi\b", words), block.intent
        assert said_back("Rename", {"name": "I Am Groot"}, None) == "call you I Am Groot"
