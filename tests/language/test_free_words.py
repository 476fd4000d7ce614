"""Ideas, scenery and keywords, as they are picked out of what people say."""

import pytest

from roadtrip_voice.games.adventure.scenery import scenery_in
from roadtrip_voice.games.b_movie.ideas import suggestion_in
from roadtrip_voice.games.b_movie.movie import ASSETS
from roadtrip_voice.language import decks
from roadtrip_voice.text.keywords import ideas_in


@pytest.mark.parametrize(
    ("text", "asset", "idea"),
    [
        ("Um, it takes place in a launderette.", "setting", "a launderette"),
        ("let's set it under the sea", "setting", "under the sea"),
        ("It's about a girl who can fly", "character", "a girl who can fly"),
        ("a postman who is scared of letters", "character", "a postman who is scared of letters"),
        ("it turns out he's a robot", "plot twist", "he's a robot"),
        ("it ends with a food fight, please", "finale", "a food fight"),
        ("the dog is really the king", "plot twist", "the dog is really the king"),
        ("make it a musical", "genre", "a musical"),
        ("loads of explosions!", "special effect", "loads of explosions"),
        ("armed with a leek", "prop", "a leek"),
        ("how about a talking dog?", None, "a talking dog"),
        ("Doctor Zorblax", None, "Doctor Zorblax"),
        ("a pet", None, "a pet"),
        ("a bat", None, "a bat"),
        ("Genre: cartoon", "genre", "cartoon"),
        ("twist, the cat is the mayor", "plot twist", "the cat is the mayor"),
        ("a leaky canoe, for the setting", "setting", "a leaky canoe"),
        ("how about my gran as the character", "character", "my gran"),
        ("everyone dies", None, "everyone dies"),
        ("a ghost story", "genre", "a ghost story"),
        ("the dinner lady is the villain", "plot twist", "the dinner lady is the villain"),
        ("the aliens steal all the cheese", None, "the aliens steal all the cheese"),
        ("she has a magic spoon", None, "a magic spoon"),
        ("he's got a jetpack", None, "a jetpack"),
        ("the world blows up", None, "the world blows up"),
        ("it was the butler", None, "it was the butler"),
        ("it's about dogs", "character", "dogs"),
        ("the bad guy is my teacher", "character", "my teacher"),
        ("a funny film", "genre", "a funny film"),
        ("everything is in slow motion", "special effect", "in slow motion"),
        ("it ends happily", "finale", "it ends happily"),
    ],
)
def test_an_idea_and_its_asset_where_that_shows(text, asset, idea):
    slots = suggestion_in(text).slots
    assert (slots.get("asset"), slots["idea"]) == (asset, idea)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "...",
            "um",
            "oh well",
            "how about",
            "it's set in",
            "the traffic is awful",
            "a bit to the left",
        ),
        *("look, a cow", "my tummy hurts", "the car needs a wash", "I don't know", "it's raining", "Mum"),
        *("the dinosaur is under my seat", "he's got a point", "it's about ten miles", "everything is fine"),
        *("I'll past", "setting off now", "that's it for the prop"),
    ],
)
def test_talk_is_no_idea(text):
    assert suggestion_in(text) is None


def test_a_story_uses_an_idea_by_any_telling_word_of_it():
    ideas = {
        1: "three raccoons in a trench coat",
        2: "a dance battle",
        3: "Doctor Zorblax",
        4: "a big red door",
    }
    assert ideas_in("The raccoon was dancing.", ideas) == [1, 2]
    assert ideas_in("Along came Zor Blacks, in red, through the door", ideas) == [3, 4]
    assert ideas_in("Three big men sat in a car, and then it was the end", ideas) == []


def test_one_word_does_not_use_two_ideas():
    ideas = {"setting": "the moon", "plot twist": "that the moon is an egg"}
    assert ideas_in("they flew to the moon", ideas) == ["setting"]
    assert ideas_in("the moon was an egg", ideas) == ["setting", "plot twist"]


def test_every_card_is_heard_when_it_is_read_out():
    cards = {card: card for asset in ASSETS for card in decks.built_in()[asset.replace(" ", "-")]}
    assert [card for card in cards if not ideas_in(card, {card: card})] == []


def test_scenery_is_named_once_in_the_singular():
    assert scenery_in("Two lorries, a lorry and a police car. We train a wizard.") == ["lorry", "police car"]


def test_an_assets_own_name_is_no_idea():
    assert suggestion_in("what about the ending").slots == {"asset": "finale"}
