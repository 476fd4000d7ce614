import random
from collections import Counter

import pytest

from roadtrip_voice.games.b_movie.movie import ASSETS
from roadtrip_voice.ports import Cue
from tests.support.car import DOZEN, SUGGESTIONS


def throw(car, producer, *numbers, start="start B Movie"):
    car.do(producer, "we throw our own numbers", start)
    for name, number in zip(car.order, numbers, strict=True):
        assert (car.asked, car.asking) == (name, "throw")
        car(f"{name}: {number}")


def suggesters(car):
    order = []
    while car.asking == "asset":
        order.append(car.asked)
        car(f"{car.asked}: pass")
    return order


def test_the_authors_worked_example(cars):
    """Seven players besides the Producer: three are in and choose first, then the four knocked out."""
    car = cars(DOZEN[:8])
    throw(car, "Dad", 2, 1, 2, 3, 2, 1, 3, 2)
    assert car.state["movie"]["in"] == ["Maya", "Priya", "Felix"]
    turns = {"Maya": "character", "Priya": "plot twist", "Felix": "finale"}
    turns |= {"Sam": "prop", "Oliver": "genre", "Wei": "special effect", "Grandma": "setting"}
    for name, asset in turns.items():
        assert car.asked == name
        car(f"{name}: the {asset} is {SUGGESTIONS[asset]}")
    assert (car.asked, car.asking, car.state["movie"]["assets"]) == ("Dad", "story", SUGGESTIONS)


@pytest.mark.parametrize(
    ("throws", "order"),
    [
        ((1, 2, 3, 2), "Oliver Maya Dad Maya Dad Maya Dad"),
        ((2, 2, 2, 2), "Maya Oliver Dad Maya Oliver Dad Maya"),
        ((1, 2, 1, 3), "Maya Oliver Dad Maya Oliver Dad Maya"),
        ((2, 2, 1, 2), "Oliver Dad Maya Maya Maya Maya Maya"),
    ],
)
def test_those_in_suggest_first_and_those_out_go_round(car, throws, order):
    throw(car, "Sam", *throws)
    assert suggesters(car) == order.split()


def test_the_referee_throws_for_the_silent_and_when_told_to(car):
    car.do("Sam", "we throw our own numbers")
    car.restart()
    car.do("Sam", "start B Movie")
    car("wait 8")
    assert (car.asked, car.asking) == ("Sam", "throw")
    car.do("Maya", "throw for us")
    assert car.asking == "asset"


class TestSuggesting:
    @pytest.fixture
    def car(self, car):
        throw(car, "Sam", 1, 2, 3, 2)
        return car

    def test_other_talk_and_other_people_are_not_suggestions(self, car):
        assert car("Oliver: hang on, let me think") == car("Maya: the prop is a fork") == ""
        assert car("Sam: never mind") == "" and car.state["movie"]["assets"] == {}

    def test_a_taken_asset_is_refused_with_what_is_left(self, car):
        reply = car("Oliver: the prop is a spoon", "Maya: the prop is a fork")
        assert "taken" in reply and "the genre" in reply
        assert (car.asked, car.state["movie"]["assets"]) == ("Maya", {"prop": "a spoon"})

    def test_just_the_asset_and_then_the_idea(self, car):
        car("Oliver: special effect", "Maya: hurry up", "Oliver: Lasers, but damp.")
        assert (car.asked, car.state["movie"]["assets"]) == ("Maya", {"special effect": "Lasers, but damp"})

    def test_undo_takes_back_one(self, car):
        car("Oliver: the prop is a spoon", "Maya: the genre is mime", "Maya: referee, undo that")
        assert (car.asked, list(car.state["movie"]["assets"])) == ("Maya", ["prop"])

    def test_a_passenger_is_reminded_and_the_driver_is_not(self, car):
        assert "or say pass" in car("Oliver: pass", "wait 30") and car.asked == "Maya"
        car("wait 30")
        assert car.asked == "Dad"
        car("wait 30")
        assert (car.asked, list(car.state["movie"]["assets"])) == ("Maya", list(ASSETS[:3]))

    def test_prompts_vary_and_name_the_last_three(self, car):
        prompts = [car(f"{car.asked}: the {asset} is x") for asset in ASSETS[:6]]
        assert ["That leaves" in prompt for prompt in prompts] == [False] * 3 + [True] * 3
        assert len({prompt.split()[0] for prompt in prompts}) > 3

    def test_the_trailer_has_a_sting_every_idea_and_a_title(self, car):
        trailer = car.suggest_all()
        assert all(words in trailer for words in [*SUGGESTIONS.values(), car.state["movie"]["title"]])
        assert Cue.TRAILER in car.sound.parts
        assert car.do("Maya", "read the list") in trailer

    def test_an_idea_that_shows_its_asset_fills_it(self, car):
        assert "That's the setting" in car("Oliver: it takes place in a launderette")
        assert "taken" in car("Maya: it's set on Mars")
        assert (car.asked, car.state["movie"]["assets"]) == ("Maya", {"setting": "a launderette"})

    @pytest.mark.parametrize(
        ("answers", "asset"),
        [
            (["yes"], "character"),
            (["it's the prop"], "prop"),
            (["that's where it's set"], "setting"),
            (["no", "finale"], "finale"),
            (["cancel"], None),
        ],
    )
    def test_any_other_idea_is_asked_about_even_after_a_power_cut(self, car, answers, asset):
        assert "Is that the character" in car("Oliver: a mountain pass")
        car.restart()
        car("Oliver: referee, carry on", *(f"Oliver: {answer}" for answer in answers))
        assert car.state["movie"]["assets"] == ({asset: "a mountain pass"} if asset else {})
        assert car.asked == ("Maya" if asset else "Oliver")

    def test_an_idea_fills_the_asset_that_a_reminder_named(self, car):
        car("wait 30", "Oliver: a yeti")
        assert car.state["movie"]["assets"] == {"character": "a yeti"}

    @pytest.mark.parametrize("line", ["Maya: a yeti", "Oliver: Sam smells", "Oliver: it's hot"])
    def test_talk_is_not_taken_for_an_idea(self, car, line):
        before = car.state
        assert "Is that" not in car(line) and car.state == before
        assert not any(event["type"] == "heard" for event in car.events)

    @pytest.mark.parametrize("line", ["Maya: do the rest", "Dad: referee, do the rest"])
    def test_the_deck_does_the_rest_in_one_move(self, car, line):
        car("Oliver: the prop is a spoon", line)
        assets = car.state["movie"]["assets"]
        assert (car.asking, len(assets), assets["prop"]) == ("story", 7, "a spoon")
        car.refuses("Dad", "do the rest")
        car.do("Sam", "undo that")
        assert (car.asked, car.state["movie"]["assets"]) == ("Maya", {"prop": "a spoon"})

    def test_the_short_list_is_only_the_seven(self, car):
        car.suggest_all()
        lines = [f"{asset.capitalize()}: {idea}." for asset, idea in SUGGESTIONS.items()]
        assert car.do("Sam", "the short list") == " ".join(lines)

    def test_a_silent_driver_is_left_in_peace_until_the_next_round(self, car):
        car("Oliver: pass", "Maya: pass", "wait 30")
        assert suggesters(car) == ["Maya"] * 4
        car("Sam: the end")
        assert car.asked == "Maya"
        car("Maya: two", "Oliver: two", "Sam: referee, next round")
        assert car.asked == "Dad"

    def test_a_round_cannot_be_rushed(self, car):
        car.refuses("Maya", "next round")
        car.refuses("Maya", "the end")
        car.refuses("Maya", "skip me")

    def test_a_producer_who_falls_asleep_hands_on(self, car):
        car.do("Dad", "Sam is asleep")
        assert (car.state["movie"]["producer"], car.asking) == ("Maya", "throw")


class TestStoryAndRating:
    @pytest.fixture
    def car(self, car):
        car.do("Sam", "start B Movie")
        car.suggest_all()
        return car

    @pytest.mark.parametrize(
        "line",
        ["Sam: the end of the road", "Maya: the end", "Sam: cancel", "Sam: three", "Sam: a referee ran by"],
    )
    def test_nothing_in_a_story_interrupts_it(self, car, line):
        assert car(line) == car("wait 600") == "" and car.asking == "story"

    @pytest.mark.parametrize("line", ["Sam: The end.", "Maya: referee, the end"])
    def test_the_end(self, car, line):
        car(line)
        assert (car.asked, car.asking) == ("Dad", "rating")

    def test_each_silence_earns_one_tick_but_never_for_the_driver(self, car):
        car("wait 7", "Sam: and then", "wait 7")
        assert car.sound.cues.count(Cue.TICK) == 0 and not car.sound.dipped
        car("wait 60", "Sam: and then", "wait 60")
        assert car.sound.cues.count(Cue.TICK) == 2
        car("Dad: referee, Sam is driving", "wait 60")
        assert car.sound.cues.count(Cue.TICK) == 2

    def test_each_two_or_three_scores_one_point(self, car):
        car("Sam: the end", "Dad: three", "Maya: ha ha", "Maya: four", "Sam: three", "Maya: 1", "Oliver: two")
        assert car.points == {"Sam": 2}
        assert car.do("Sam", "who gave that point") == "Dad and Oliver gave Sam two points."

    def test_a_silent_rater_is_asked_once_more_except_the_driver(self, car):
        car("Sam: the end")
        asked = [car("wait 8") and car.asked for _ in range(5)]
        assert (asked, car.points) == (["Maya", "Maya", "Oliver", "Oliver", None], {})

    def test_swapping_seats_gives_nobody_a_second_rating(self, car):
        car("Sam: the end", "Dad: three", "Dad: referee, Oliver is driving", "Maya: three", "Oliver: three")
        assert (car.points, car.asking) == ({"Sam": 3}, None)


def test_the_game_ends_by_itself_after_the_last_lap(car):
    car.do("Maya", "start B Movie with two laps")
    producers = []
    while car.state["game"]:
        producers.append(car.state["movie"]["producer"])
        car.play_round("three" if producers[-1] == "Dad" else "one")
        if car.state["game"]:
            car.do("?", "next round")
    assert (producers, car.state["winners"]) == (["Maya", "Oliver", "Dad", "Sam"] * 2, ["Dad"])


def test_a_tie_stays_shared_and_the_best_rated_movie_is_named(car):
    car.do("Dad", "start B Movie")
    titles = {}
    for producer in car.order:
        car.do("Dad", "next round", "do the rest")
        titles[producer] = car.state["movie"]["title"]
        car.play_round("three" if producer == "Maya" else "two")
    assert car.state["winners"] == car.order
    assert car.said.endswith(f"Rated highest: Maya's {titles['Maya']}.")


def test_with_no_match_it_does_not_say_that_nobody_is_in(car):
    throw(car, "Sam", 1, 2, 1, 3)
    assert "No matches, so we'll just take turns." in car.said


def test_ended_early_only_finished_laps_count(car):
    car.do("Sam", "start B Movie with two laps")
    car.play_round("one")
    car.do("Maya", "next round")
    car.play_round("two")
    car.do("Sam", "end the game", "yes")
    assert car.state["winners"] == []
    car.do("Sam", "undo that")
    car.do("Oliver", "next round", "skip me")
    car.do("Dad", "skip me")
    for _ in range(2):
        car.do("Sam", "next round")
        car.play_round("two" if car.state["movie"]["producer"] == "Sam" else "one")
    car.do("Sam", "end the game", "yes")
    assert car.state["winners"] == ["Maya"]


@pytest.mark.parametrize("players", range(2, 13))
def test_random_games_keep_the_rules_and_finish(cars, players):
    chance, names = random.Random(players), DOZEN[:players]
    laps = 2 if players < 5 else 1
    car = cars(names, seed=players)
    car.do("Sam", "start B Movie" + " with two laps" * (laps - 1), "yes")
    turns, slept = [], set()
    for _ in range(3000):
        state, mischief = car.state, chance.random()
        if state["game"] is None:
            break
        producer, assets = state["movie"]["producer"], state["movie"]["assets"]
        asked, asking = (state["asking"] or {"player": None, "for": None}).values()
        driver, *others = state["players"]
        assert asked is None or state["players"][asked]["awake"]
        assert asking not in ("asset", "rating") or asked != producer
        assert asking not in ("story", "rating") or sorted(assets) == sorted(ASSETS)
        if mischief < 0.02:
            car.restart()
            assert car.state == state
            car.do(driver, "carry on")
        elif mischief < 0.06:
            name = chance.choice(others)
            slept.add(name)
            car.do(driver, f"{name} is {'asleep' if state['players'][name]['awake'] else 'awake'}")
        elif mischief < 0.08:
            car.do(driver, chance.choice([f"{chance.choice(others)} is driving", "throw for us"]))
        elif mischief < 0.09:
            car.do(driver, "we throw our own numbers")
        elif asking is None:
            car.do(driver, "next round")
        elif asking == "story":
            car(f"{asked}: the end")
        elif mischief < 0.14:
            car("wait 8")
        elif asking == "asset":
            asset = chance.choice([*ASSETS, *(asset for asset in ASSETS if asset not in assets)])
            car(f"{asked}: the {asset} is idea {mischief}")
            assert assets.items() <= car.state["movie"]["assets"].items()
            if asset not in assets and chance.random() < 0.1:
                car.do(asked, "undo that")
                assert car.state == state
        else:
            car(f"{asked}: {chance.randint(1, 3)}")
        after = car.state
        if asking in ("story", "rating") and after["asking"] is None:
            turns.append(producer)
    assert car.state["game"] is None and car.state["winners"]
    had = Counter(turns)
    assert all(had[name] == laps or (name in slept and had[name] < laps) for name in names)
