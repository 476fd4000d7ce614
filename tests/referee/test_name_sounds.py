"""Names whose spelling misleads: one respelling serves hearing, understanding and speech."""

import json

import pytest

from roadtrip_voice.games.car.names import name_in
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.recognise.pronunciation import sounds
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.ports import Evidence, Hypothesis, Utterance
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.text.phones import phones
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation
from tests.support.car import FAMILY, Car
from tests.support.program import refusal, run
from tests.support.speech import drive, say
from tests.support.spoken_car import Cabin


@pytest.fixture
def car(tmp_path):
    car = Car(tmp_path, ("Dad", "Sam", "Niamh", "Oliver"))
    yield car
    car.stop()


def test_it_is_learnt_said_heard_and_kept(car):
    assert car("Niamh: referee, learn my name", "Niamh: my name is Neeve") == "Neeve. Like that?"
    car("Niamh: yes")
    car.restart()
    assert "Niamh, one" in car.do("Sam", "point to Neeve")
    assert car.sound.parts[-1] == "Neeve, one."
    car.do("Sam", "I reckon Neve deserves a point for that", "point to Niamh")
    assert car.points == {"Niamh": 3}


def test_only_its_owner_or_a_grown_up_decides(car):
    car("Oliver: referee, Niamh's name is pronounced Poo", "Oliver: yes", "Niamh: no")
    car.do("Sam", "point to Niamh")
    assert car.sound.parts[-1] == "Niamh, one."
    car("Dad: referee, Niamh's name is pronounced Neeve", "Dad: yes")
    assert car.sound.parts[-1] == "Got it, Neeve."


def test_it_may_not_be_another_players_name(car):
    car.refuses("Niamh", "my name is pronounced Sam")
    car("Niamh: referee, my name is pronounced Neeve", "Niamh: yes")
    assert "too like Niamh" in car.refuses("Oliver", "call me Neeve")


@pytest.mark.parametrize(("command", "name"), [("undo that", "Niamh"), ("call me Pickle", "Pickle")])
def test_it_goes_with_an_undo_or_a_new_name(car, command, name):
    car("Niamh: referee, my name is pronounced Neeve", "Niamh: yes", f"Niamh: referee, {command}")
    car.do("Sam", f"point to {name}")
    assert car.sound.parts[-1] == f"{name}, one."


def test_from_the_keyboard(tmp_path):
    run(tmp_path, "player", "add", "Niamh", "--sounds-like", "Neeve")
    run(tmp_path, "player", "add", "Tadhg")
    assert "too like Niamh" in refusal(tmp_path, "player", "add", "Kwame", "--sounds-like", "Neeve")
    assert "said as Tyge" in run(tmp_path, "player", "add", "tadhg", "--sounds-like", "Tyge").stdout
    players = map(json.loads, run(tmp_path, "player", "list", "--json").stdout.splitlines())
    assert {each["name"]: each["sounds_like"] for each in players} == {"Niamh": "Neeve", "Tadhg": "Tyge"}


class Unsure:
    """A recogniser that always spells Kwame correctly, and cannot tell how it was said."""

    def transcribe(self, audio):
        return "Kwame."

    def score(self, audio, texts):
        return [0.0] * len(texts)


def test_a_newcomers_name_is_said_another_way_after_a_no(tmp_path):
    cabin = Cabin(tmp_path)
    cabin.start(FAMILY, transcriber=Unsure())
    cabin.say("Wei", "referee, new player", "Kwame")
    assert cabin.sound.parts[-1] == "Kwame. Is that right?"
    assert cabin.say("Wei", "no", "Kwame") == "Kwame. Is that right?"
    assert cabin.sound.parts[-1] == "Kwahmay. Is that right?"
    assert "Welcome, Kwame" in cabin.say("Wei", "yes", "passenger", *LINES)
    assert "Welcome, Kwahmay" in cabin.sound.parts[-1]
    cabin.stop()


def test_the_recording_says_whether_a_final_e_is_silent(settings):
    moonshine = load_recognizer(settings)
    for written, said in [("Kwame", "Kwahmay"), ("Kate", "Kate"), ("Jake", "Jake")]:
        audio = drive(0.1, say("Maya", f"My name is {said}."), 0.1)
        assert phones(sounds(moonshine, audio, f"My name is {written}.", name_in)[0]) == phones(said)


@pytest.mark.parametrize(
    ("sound", "words", "outcome", "player"),
    [
        ("Neeve", "take a point from me", Outcome.ASK, "Niamh"),
        ("Neeve", "take a point from myself", Outcome.OBEY, "me"),
        ("Nyamba", "take a point from me", Outcome.OBEY, "me"),
    ],
)
def test_me_is_doubted_when_a_name_sounds_like_it(settings, sound, words, outcome, player):
    situation = Situation.of(Vocabulary(("Oliver", "Niamh"), nicknames=((sound, "Niamh"),)))
    evidence = Evidence((words,), (Hypothesis(words, 5.0, plain=True),), called=True)
    understood = Parser(settings).understand(Utterance(words, True, evidence=evidence), situation)
    assert (understood.outcome, understood.reading.meanings[0].slots["player"]) == (outcome, player)


def test_tadhg_is_heard_aloud(settings):
    with SavedGame(settings) as saved:
        for name, sound in [("Sam", None), ("Niamh", "Neeve"), ("Tadhg", "Tyge")]:
            saved.apply(PlayerAdded(name, None, 0, sound))
    events = []
    with offline_loop(settings, events.append) as loop:
        for said in ("Tyge", "Neeve"):
            while loop.sound.speaking:
                loop.feed(drive(0.25))
            loop.feed(drive(0.7, say("Dad", f"Referee, give {said} a point."), 1.3))
    assert [each["slots"]["player"] for each in events if each["type"] == "heard"] == ["Tadhg", "Niamh"]
