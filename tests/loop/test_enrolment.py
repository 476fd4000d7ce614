"""A first start, entirely by voice."""

from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.loop.offline import offline_loop
from tests.support.speech import drive, say


def test_two_strangers_enrol_by_voice_and_are_then_told_apart(settings):
    transcript = []
    with offline_loop(settings, transcript.append) as loop:

        def answer(voice, text):
            while loop.sound.speaking:
                loop.feed(drive(0.25))
            loop.feed(drive(0.7, say(voice, text), 1.3))

        loop.session.start()
        for voice, name, seat, more in [
            ("Dad", "Thomas", "driver", "Yes please."),
            ("Maya", "Lucy", "shotgun", "No thanks."),
        ]:
            started_s = loop.ears.now_s
            for text in (f"My name is {name}.", "That's right.", f"I'm the {seat}.", *LINES):
                answer(voice, text)
            assert loop.session.state()["players"][name]["role"] == seat, transcript
            assert loop.ears.now_s - started_s < 60  # with the first start's welcome
            answer(voice, more)
        answer("Maya", "Referee, what's the score?")
        answer("Dad", "Referee, what's the score?")
    assert [each["speaker"] for each in transcript if each.get("intent") == "Score"] == ["Lucy", "Thomas"]
