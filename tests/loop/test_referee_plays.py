"""B Movie for two by voice, through the real hearing and voices, in road noise."""

from dataclasses import replace

from roadtrip_voice.loop.offline import offline_loop
from tests.support.car import Car
from tests.support.speech import drive, say


def test_spoken_ideas_are_placed_and_the_critic_hears_only_the_producers_story(settings, home):
    car = Car(home, [], seed=1)
    car.do("Dad", "Sam got out", "Oliver got out", "start B Movie")
    car.stop()
    transcript = []
    with offline_loop(replace(settings, home=home, talkative="brief"), transcript.append) as loop:

        def speak(voice, *parts):
            while loop.sound.speaking:
                loop.feed(drive(0.25))
            transcript.clear()
            loop.feed(drive(0.7, *(say(voice, p) if isinstance(p, str) else p for p in parts), 1.8))
            return " ".join(each["text"] for each in transcript if each["type"] == "said")

        def assets():
            return {asset: idea.lower() for asset, idea in loop.session.state()["movie"]["assets"].items()}

        speak("Maya", "Referee, carry on.")
        assert "Is that the character" in speak("Maya", "A dinosaur,", 0.6, "with a purple umbrella.")
        speak("Maya", "The character.")
        speak("Maya", "It's set on the moon.")
        assert "dinosaur" in assets()["character"] and "umbrella" in assets()["character"]
        assert assets()["setting"] == "the moon"
        speak("Maya", "The prop is a wooden trumpet.")
        speak("Maya", "Fill in the rest.")
        speak("Maya", "Don't forget to put my wooden trumpet in the story.")
        speak(
            "Dad", "Long ago, a lonely dinosaur built a rocket.", 0.5, "He flew to the moon.", 0.6, "The end."
        )
        review = speak("Maya", "Three.")
    assert "two of the seven" in review and "I give it a one" in review
