"""Changing ideas, titles, past films, and how a film is rated."""

import pytest

from roadtrip_voice.games.b_movie.swaps import change_in, swap_in
from roadtrip_voice.games.b_movie.titles import noun_in
from roadtrip_voice.store.chronicle import read_trip
from tests.games.test_b_movie import throw


def assets(car):
    return car.state["movie"]["assets"]


@pytest.fixture
def filming(car):
    """Sam produces. Oliver has named the character, and Maya is asked next."""
    throw(car, "Sam", 1, 2, 3, 2)
    car("Oliver: the character is a grumpy walrus who knits")
    return car


@pytest.mark.parametrize(
    ("change", "swap"),
    [
        ("walrus a yeti", ("character", "a yeti who knits")),
        ("my grumpy walrus into Batman instead", ("character", "Batman who knits")),
        ("walrus a cook with no hat", ("character", "a cook with no hat")),
        ("walrus green", ("character", "a grumpy walrus who knits, but green")),
        ("marbles to jelly beans", ("prop", "a bag of jelly beans")),
        ("the prop for a kite", ("prop", "a kite")),
        ("walrus", ("character", "")),
        ("day a good one", None),
    ],
)
def test_only_the_thing_that_is_named_is_swapped(change, swap):
    assert swap_in(change, {"character": "a grumpy walrus who knits", "prop": "a bag of marbles"}) == swap


@pytest.mark.parametrize(
    "line",
    ["Could my walrus be a yeti, please?", "we'd like a yeti instead of the walrus", "a yeti, not a walrus"],
)
def test_a_change_is_found_in_a_whole_line_either_way_round(line):
    ideas = {"character": "a walrus", "prop": "a kite"}
    assert swap_in(change_in(line, ideas), ideas) == ("character", "a yeti")


def test_a_terse_or_turned_round_idea_fills_its_asset(filming):
    for line in (
        "a spooky escalator for the setting",
        "genre musical",
        "ladle, prop",
        "ending they all sneeze",
    ):
        filming(f"{filming.asked}: {line}")
    assert list(assets(filming).items())[1:] == [
        ("setting", "a spooky escalator"),
        ("genre", "musical"),
        ("prop", "ladle"),
        ("finale", "they all sneeze"),
    ]


def test_its_author_changes_an_idea_out_of_turn_and_it_can_be_undone(filming):
    before = filming.state
    assert filming("Oliver: make my day") == filming("Dad: make my walrus a bore") == ""
    filming("Oliver: make my walrus a yeti")
    assert (assets(filming), filming.asked) == ({"character": "a yeti who knits"}, "Maya")
    filming.do("Oliver", "undo that")
    assert filming.state == before
    filming("Oliver: let's have a newt instead of the walrus")
    assert assets(filming) == {"character": "a newt who knits"}
    filming("Oliver: referee, change my idea", "Oliver: a mole")
    assert (assets(filming), filming.asked) == ({"character": "a mole"}, "Maya")


def test_another_child_needs_its_authors_yes_but_a_card_is_anyones(filming):
    filming("Maya: referee, change the character to a slug", "Oliver: no")
    filming("Maya: referee, draw the character again", "Oliver: no")
    assert "walrus" in assets(filming)["character"]
    filming("Maya: pass", "Maya: referee, change the prop to a slug", "Maya: referee, do the rest")
    dealt = assets(filming)
    filming.do("Sam", "draw them all again")
    assert [asset for asset in dealt if assets(filming)[asset] == dealt[asset]] == ["character", "prop"]
    filming("Sam: the end")
    filming.refuses("Oliver", "change the character to a mole")


def test_one_card_of_a_prompt_is_drawn_again_and_the_rest_stay(car):
    first = car.do("Maya", "give me a movie prompt")
    prop = car.do("Maya", "draw the prop again")
    assert prop.startswith("The prop is") and prop not in first
    car.restart()
    assert car.do("Maya", "what was the prop again") == prop
    assert car.do("Maya", "what was the genre again") in first
    assert car.do("Maya", "another setting").startswith("The setting is")
    assert prop not in car.do("Maya", "draw them all again") and car.said.count("The ") >= 7


def test_one_idea_is_read_alone_in_mid_story(filming):
    filming.do("Sam", "give me a movie prompt", "do the rest")
    assert filming.do("Sam", "what was the character again") == "Character: a grumpy walrus who knits."
    assert filming("Sam: what was the character again") == "Character: a grumpy walrus who knits."
    assert filming.asking == "story"


def test_the_title_is_from_the_players_ideas_and_follows_a_change(filming):
    filming.do("Sam", "do the rest")
    assert "Grumpy Walrus" in filming.state["movie"]["title"]
    filming.do("Oliver", "change the character to the Queen of the enormous moles")
    assert filming.state["movie"]["title"].endswith(" Queen")
    assert noun_in("lots of green slime") == "green slime"


def test_a_past_film_is_found_by_what_was_in_it(filming):
    filming.do("Sam", "do the rest")
    title = filming.state["movie"]["title"]
    filming("Sam: the end", "Dad: two", "Maya: two", "Oliver: two", "Sam: referee, next round")
    filming.do("Sam", "throw for us")
    filming.play_round()
    filming("Dad: referee, new trip", "Dad: yes", "Dad: same as before")
    filming.restart()
    assert f"{title}, by Sam" in filming.do("Maya", "what was the film with the walruses")
    assert "a grumpy walrus who knits" in filming("Maya: yes")
    assert "by Maya" in filming.do("Maya", "what was our last film")
    assert "don't remember" in filming.refuses("Maya", "what was the film with the xylophone")


@pytest.mark.parametrize(
    ("marks", "points"),
    [(("two and a half", "ten out of ten", "five stars"), 3), (("3 out of 10", "six out of ten", "1.5"), 2)],
)
def test_other_scales_are_ratings_too(filming, marks, points):
    filming("Sam: referee, do the rest", "Sam: the end")
    for mark in marks:
        filming(f"{filming.asked}: {mark}")
    assert (filming.points, filming.asking) == ({"Sam": points}, None)


def test_there_are_ten_laps_at_most(car):
    assert "ten laps" in car.refuses("Sam", "start B Movie with ninety laps")


def test_no_reply_of_a_round_is_long_or_speaks_of_assets(cars):
    car = cars(["Dad", "Maya"])
    replies = [
        car.do("Dad", "start B Movie"),
        car("Maya: a yeti"),
        car("Maya: yes"),
        car("Maya: prop, a leek"),
    ]
    assert not [reply for reply in replies if "asset" in reply or len(reply.split()) > 25]


@pytest.mark.parametrize("answer", [["Maya: yes", "Maya: he ate the leek"], ["Maya: oh and he ate the leek"]])
def test_the_critic_praises_a_child_and_offers_what_is_missing_before_it_rates(cars, answer):
    car = cars(["Dad", "Maya"])
    car("Maya: referee, start B Movie", "Dad: the character is a yeti", "Dad: the prop is a leek")
    offer = car("Dad: do the rest", "Maya: a yeti went for a walk", "Maya: the end")
    assert "the yeti!" in offer and "Want to add the leek" in offer and "I give" not in offer
    car(*answer)
    assert car.asking == "story" and "Prop" not in car.do("Maya", "what have I missed")
    review = car("Maya: the end", "Dad: three")
    assert "the leek!" in review and "I give it" in review and "missed" not in review


def test_a_child_who_adds_nothing_is_still_rated(cars):
    car = cars(["Dad", "Maya"])
    car("Maya: referee, start B Movie", "Dad: do the rest", "Maya: the end", "wait 13")
    assert "the way you told it" in car("Dad: two")
    assert len(read_trip(car.home, 1).games[0].movies) == 1
