"""A car of one or two, where the Referee fills the empty places."""

import random

import pytest

from roadtrip_voice.games.b_movie.movie import ASSETS
from roadtrip_voice.language import decks
from roadtrip_voice.store.chronicle import read_trip
from tests.support.car import FAMILY, SUGGESTIONS

CARDS = decks.built_in()


def has_card(reply, deck):
    return any(card.lower() in reply.lower() for card in CARDS[deck])


def tell(car, *assets):
    ideas = car.state["movie"]["assets"]
    return car(*(f"{car.asked}: and then there was {ideas[asset]}" for asset in assets))


@pytest.fixture
def alone(cars):
    return cars(["Dad"])


@pytest.fixture
def pair(cars):
    return cars(["Dad", "Maya"])


class TestBMovie:
    @pytest.mark.parametrize(("used", "rating", "points"), [(7, "three", 1), (4, "two", 1), (3, "one", 0)])
    def test_alone_it_is_a_real_game_rated_by_the_assets_heard(self, alone, used, rating, points):
        assert "I'll take a seat" in alone.do("Dad", "start B Movie")
        assert (alone.asking, len(alone.state["movie"]["assets"])) == ("story", 7)
        assert tell(alone, *ASSETS[:used]) == ""
        alone.restart()
        review = alone.do("Dad", "the end")
        assert f"I give it a {rating}" in review and ("Dad wins" in review) == bool(points)
        assert [asset for asset in ASSETS if f"the {asset}" in review] == list(ASSETS[used:])
        assert (alone.state["winners"], alone.state["practice"]) == (["Dad"] * points, False)
        assert alone.order == ["Dad"]
        (game,) = read_trip(alone.home, 1).games
        assert (game.finished, game.points, len(game.movies)) == (True, {"Dad": points}, 1)

    def test_hearing_an_asset_is_no_move_and_the_story_is_not_kept(self, alone):
        alone.do("Dad", "start B Movie")
        tell(alone, "prop")
        alone("Dad: the password is xylophonic", "Dad: They all went home. The end.")
        alone.do("Dad", "undo that")
        missed = alone.do("Dad", "what have I missed")
        assert alone.asking == "story" and "Prop:" not in missed and "Genre:" in missed
        alone.do("Dad", "undo that")
        assert alone.state["game"] is None
        assert not any(b"xylophonic" in path.read_bytes() for path in alone.home.rglob("*") if path.is_file())

    def test_in_a_pair_it_takes_every_other_turn_and_undo_takes_back_both(self, pair):
        pair.do("Dad", "start B Movie")
        before = pair.state
        assert has_card(pair("Maya: the prop is a spoon"), "genre")
        assert (pair.asked, list(pair.state["movie"]["assets"])) == ("Maya", ["prop", "genre"])
        pair.do("Maya", "undo that")
        assert pair.state == before

    def test_it_rates_last_and_only_the_producers_words(self, pair):
        pair.do("Dad", "start B Movie")
        pair.suggest_all()
        tell(pair, *ASSETS[2:])
        pair(f"Maya: don't forget {SUGGESTIONS['prop']}", "Dad: the end")
        assert "missed the character and the prop" in pair("Maya: three")
        assert pair.do("Dad", "who gave that point") == "Maya and the Referee gave Dad two points."

    def test_it_sits_down_and_gets_up_as_people_sleep_and_wake(self, car):
        assert "take a seat" not in car.do("Sam", "start B Movie")
        assert "I'll take a seat" in car.do("Sam", "Oliver is asleep")
        assert "enough players" in car.do("Oliver", "what's the score")

    def test_it_does_not_rate_a_story_that_it_joined_late(self, car):
        car.do("Sam", "start B Movie", "do the rest", "Oliver is asleep")
        assert "I give it" not in car("Sam: the end", "Dad: two", "Maya: two")
        assert car.points == {"Sam": 2}


class TestAdventure:
    def test_alone_each_new_piece_of_scenery_scores_at_the_next_lull(self, alone):
        alone.do("Dad", "start an adventure")
        assert alone("Dad: a dragon lands on the bridge", "wait 3", "Dad: and it sneezes", "wait 3") == ""
        assert alone("wait 2").startswith("A point for the bridge. Dad, one.") and alone.said.endswith("?")
        assert alone("wait 600") == ""
        assert has_card(alone("Dad: both the bridges fall down", "wait 5"), "passenger-questions")
        assert alone.points == {"Dad": 1}
        alone.do("Dad", "undo that")
        assert alone.points == {}

    def test_its_point_can_win_the_game_and_then_it_asks_nothing(self, alone):
        alone.do("Dad", "start an adventure", "new rule, first to two wins")
        alone("wait 9", "Dad: a troll sits on the fence", "wait 5", "Dad: it eats a whole tractor", "wait 5")
        assert alone.state["winners"] == ["Dad"] and "?" not in alone.said

    @pytest.mark.parametrize("command", ["I'm busy", "quiet"])
    def test_a_driver_who_wants_peace_gets_it(self, alone, command):
        alone.do("Dad", "start an adventure", command)
        assert alone("Dad: that lorry is far too close", "wait 60") == "" and alone.points == {}

    def test_in_a_pair_it_asks_less_and_less_and_leaves_the_points_to_people(self, pair):
        pair.do("Dad", "start an adventure")
        asked = [bool(pair("Dad: then a cow climbs over the gate", "wait 7")) for _ in range(5)]
        assert (asked, pair.points) == ([True, False, False, False, True], {})
        pair.do("Maya", "stop asking questions")
        assert pair(f"Dad: {'and so on ' * 60}", "wait 60") == ""
        assert has_card(pair.do("Maya", "ask us a question"), "passenger-questions")

    def test_with_enough_players_it_never_speaks_up(self, car):
        car.do("Sam", "start an adventure")
        assert car("Dad: a dragon lands on the bridge", "wait 60") == ""
        assert not car.keyboard.session.attention.story

    def test_the_story_passes_to_it_last_and_it_sets_a_scene(self, pair):
        pair.do("Dad", "start an adventure", "pass the story")
        assert has_card(pair.do("Maya", "pass the story"), "adventure-scenes") and pair.state["gm"] == "Dad"

    def test_it_takes_no_points(self, pair):
        pair.do("Dad", "start an adventure")
        assert "for people" in pair.refuses("Maya", "point to the referee")


class TestBedfellows:
    def test_alone_it_runs_a_quest_to_its_end(self, alone):
        opening = alone.do("Dad", "start Strange Bedfellows")
        assert f"Your quest is to {alone.state['quest']['goal']}." in opening
        assert (alone.state["gm"], alone.asked, alone.asking) == ("the Referee", "Dad", "deed")
        alone(*["Dad: I tickle it"] * 4)
        assert alone.state["quest"]["ended"]
        assert "Your quest is to" in alone.do("Dad", "what happens next") and alone.asking == "deed"

    def test_talk_rolls_nothing_and_a_silent_driver_is_left_alone(self, alone):
        scene = alone.do("Dad", "start Strange Bedfellows").partition("Your quest")[2]
        before = alone.state
        alone("Dad: I need a coffee")
        assert alone.state == before
        assert "can wait" in alone("wait 30") and alone("wait 600") == ""
        assert alone.do("Dad", "what happens next").endswith(scene)

    def test_the_scene_comes_back_with_a_driver_who_was_busy_or_did_not_catch_it(self, alone):
        scene = alone.do("Dad", "start Strange Bedfellows").partition("Your quest")[2].partition(". ")[2]
        assert alone.do("Dad", "I'm busy") == "I'll skip Dad."
        assert alone.do("Dad", "I'm back").endswith(scene)
        assert alone("Dad: say that again") == scene

    def test_a_deed_is_undone_whole(self, alone):
        alone.do("Dad", "start Strange Bedfellows")
        before = alone.state
        first = alone("Dad: I jump over it")
        alone.do("Dad", "undo that")
        assert alone.state == before and alone("Dad: I jump over it") == first

    def test_a_pair_may_both_play_and_take_the_story_back(self, pair):
        pair.do("Dad", "start Strange Bedfellows", "you be the Die Rector")
        pair("Dad: I hide")
        assert pair.asked == "Maya"
        pair.do("Maya", "pass the story to me")
        assert (pair.state["gm"], pair.asking) == ("Maya", None)

    @pytest.mark.parametrize("die_rector", ["Dad", "Maya"])
    def test_it_takes_over_for_whoever_is_left_awake(self, pair, die_rector):
        pair.do(die_rector, "start Strange Bedfellows")
        assert "I'm the Die Rector" in pair.do("Dad", "Maya is asleep")
        assert (pair.state["gm"], pair.asked) == ("the Referee", "Dad")


@pytest.mark.parametrize("start", ["B Movie with ten laps", "an adventure", "Strange Bedfellows"])
def test_whoever_sleeps_or_wakes_only_people_are_waited_for_and_only_people_win(cars, start):
    chance, car = random.Random(start), cars(FAMILY[:3])
    answers = {"asset": "pass", "story": "the end", "rating": "two", "deed": "I try to hop over it"}
    commands = ["undo that", "pass the story", "you take the story", "I'm busy", "I'm back", "carry on"]
    car.do("Dad", f"start {start}", "Maya is asleep")
    for _ in range(120):
        state, luck, name = car.state, chance.random(), chance.choice(FAMILY[1:3])
        assert car.asked is None or state["players"][car.asked]["awake"]
        assert car.asking not in ("story", "rating") or len(state["movie"]["assets"]) == 7
        assert set(state["winners"]) <= set(FAMILY) and not state["practice"]
        if luck < 0.03:
            car.restart()
            assert car.state == state
        elif state["game"] is None:
            car.do("Dad", f"start {start}")
        elif luck < 0.2:
            car.do("Dad", f"{name} is {'asleep' if state['players'][name]['awake'] else 'awake'}")
        elif luck < 0.4:
            car.do("Dad", chance.choice(commands))
        elif car.asking in answers and luck < 0.9:
            car(f"{car.asked}: {answers[car.asking]}")
        else:
            go_on = {"b-movie": "referee, next round", "bedfellows": "referee, next scene"}
            car(f"Dad: {go_on.get(state['game'], 'a troll sits on the fence')}", "wait 31")
