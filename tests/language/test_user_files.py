import json
import os
import re

import pytest

from roadtrip_voice.games.b_movie.movie import ASSETS
from roadtrip_voice.language import decks, user_sentences
from roadtrip_voice.user_files import decode
from tests.support.car import Car

SENTENCES = """\
language: en
intents:
  Award:
    data:
      - sentences: ["Olé, {player}!"]
  Yes:
    data:
      - sentences: ["aye [aye]"]
  Start:
    data:
      - sentences: ["once upon a time"]
        slots: {game: adventure}
"""


def write(home, name, text, encoding="utf-8"):
    (home / name).parent.mkdir(exist_ok=True)
    (home / name).write_bytes(text.encode(encoding))


def test_our_decks_are_big_enough_with_no_card_twice():
    cards = decks.built_in()
    least = dict.fromkeys([*(asset.replace(" ", "-") for asset in ASSETS), "twists", "car-actions"], 40)
    least |= dict.fromkeys(["rumours", "day-scenes", "night-encounters"], 30)
    assert all(len(set(cards[deck])) == len(cards[deck]) >= size for deck, size in least.items())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_own_sentences_and_cards_work_however_they_were_saved(tmp_path, encoding):
    write(tmp_path, "sentences/ours.yml", SENTENCES.replace("\n", "\r\n"), encoding)
    write(tmp_path, "decks/Twist.TXT", "# ours\r\n\r\n  The café explodes \r\n", encoding)
    car = Car(tmp_path)
    car.do("Sam", "once upon a time", "ole Maya", "end the game")
    car("Sam: aye aye")
    twists = [car.do("Sam", "give us a twist") for _ in range(len(decks.built_in()["twists"]) + 1)]
    assert car.state["winners"] == ["Maya"] and "The café explodes." in twists
    car.stop()


@pytest.mark.parametrize(
    "text",
    [
        "Beyoncé\n",
        "Zoë",
        "\u201cPiper\u201d \u2013 £5 … ½\n",
        "ÅÄÖ åäö ÆØ\n",
        "..\\a_b\\[01] (x)~{y}.mp3",
        "🚗🚗 a car 🚗",
    ],
)
def test_short_and_odd_texts_are_not_taken_for_another_encoding(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        data = text.encode(encoding, "replace")
        too_short_to_tell = encoding in ("utf-16-le", "utf-16-be") and len(text) < 5
        assert decode(data) == (None if too_short_to_tell else data.decode(encoding)), encoding


def test_a_slot_may_be_optional_or_in_brackets(tmp_path):
    lines = {
        "Score": "standings [[for] {player}]",
        "Award": "bravo ({player})",
        "Rename": "dub me ({words:name})",
    }
    intents = {intent: {"data": [{"sentences": [line]}]} for intent, line in lines.items()}
    write(tmp_path, "sentences/ours.yaml", json.dumps({"intents": intents}))
    car = Car(tmp_path)
    assert "skipped" not in car.said and "Maya, one." in car.do("Sam", "bravo Maya")
    for words, slots in (("", {}), ("for Maya", {"player": "Maya"}), ("me", {"player": "me"})):
        assert car.do("Sam", f"standings {words}")
        assert (car.events[0]["intent"], car.events[0]["slots"]) == ("Score", slots)
    assert car.do("Sam", "dub me Ziggy") == "Hello, Ziggy."
    car.stop()


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("Award", "Awrad", "Did you mean Award"),
        ("{player}", "everyone", "wrong slots"),
        ("{player}", "{playr}", "unknown list"),
        ("{player}", "<someone>", "does not exist"),
        ("{player}", "({player}", "bracket"),
        ("Olé, {player}!", "{player}", "fixed words"),
        ("Olé, {player}!", "[{player}]", "fixed words"),
        ("{player}", "[{player}]", "wrong slots"),
        ("aye [aye]", "[aye]", "fixed words"),
        ("aye [aye]", "(a|b|c|d) " * 8, "wordings"),
        ("game: adventure", "game: chess", "wrong slots"),
        ('!"]', "!]", "YAML"),
        ("intents:", "sentences:", "not a sentence file"),
        ("language: en", "\0", "not a text file"),
        pytest.param("language: en", "#" * 300_000, "larger", id="huge"),
    ],
)
def test_a_bad_sentence_file_is_named_with_the_fix(tmp_path, old, new, advice):
    write(tmp_path, "sentences/ours.yaml", SENTENCES.replace(old, new))
    faults = []
    user_sentences.load(tmp_path, faults.append)
    (fault,) = faults
    assert re.search(rf"ours\.yaml.*{advice}", str(fault))


def test_what_cannot_be_used_is_skipped_and_mentioned_once_and_the_rest_works(tmp_path):
    write(tmp_path, "decks/rumors.txt", "the cheese is lying")
    write(tmp_path, "decks/twists.txt", f"{'blah ' * 99}\nThe café explodes")
    write(tmp_path, "sentences/ours.yaml", SENTENCES.replace("aye [aye]", "aye [aye"))
    os.mkfifo(tmp_path / "decks/prop.txt")
    faults = []
    user_sentences.load(tmp_path, faults.append)
    assert "The café explodes" in decks.load(tmp_path, faults.append)["twists"]
    places = [("ours.yaml", 8), ("prop.txt", None), ("rumors.txt", None), ("twists.txt", 1)]
    assert [(fault.path.name, fault.line) for fault in faults] == places
    assert "Did you mean rumours.txt" in str(faults[2])
    car = Car(tmp_path)
    assert "I've skipped part of ours.yaml, prop.txt, rumors.txt and one other," in car.said
    assert "skipped" not in car.do("Sam", "once upon a time") + car("wait 5")
    assert car.do("Sam", "ole Maya") == "Maya, one."
    car.stop()
