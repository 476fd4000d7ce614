"""Enrolment entirely by voice, through the real recogniser and speaker model, in synthetic voices."""

import functools

from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.sound import voices
from roadtrip_voice.tools.demo import Passengers


def test_two_people_enrol_by_voice_and_are_then_told_apart(settings, monkeypatch):
    # A voice's dice go on from its last line, so earlier tests would change what these people say.
    monkeypatch.setattr(voices, "_lasting_engine", functools.cache(voices.Engine))
    heard = []

    def emit(event):
        if event["type"] == "heard":
            heard.append(event)

    with offline_loop(settings, emit) as loop:
        people = Passengers(settings, loop, heard, lambda event: None)
        loop.session.start()
        people.listen()
        for voice, name, seat in (("Dad", "Peter", "I'm the driver."), ("Maya", "Lucy", "I have shotgun.")):
            started_s = loop.ears.now_s
            for text in (f"My name is {name}.", "Yes, please.", seat, *LINES):
                people.tell(voice, text)
            assert loop.ears.now_s - started_s < 45  # on the audio's clock
            people.tell(voice, "Yes, please." if voice == "Dad" else "No, thank you.")
        people.tell("Dad", "We are both adults.")
        for voice in ("Maya", "Dad"):
            people.tell(voice, "Referee, tell me who I am.")
        players, who_spoke = loop.session.state()["players"], heard[-2:]
        people.tell("Dad", "Referee, forget the shotgun.")
        people.tell("Dad", "Yes, I am quite sure about that.")
        assert len(loop.session.state()["players"]) == 1

    assert [(player["role"], player["voice"]) for player in players.values()] == [
        ("driver", True),
        ("shotgun", True),
    ]
    assert all(player["grown_up"] for player in players.values())
    assert [event["speaker"] for event in who_spoke] == list(players)[::-1]
