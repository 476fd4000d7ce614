"""What people say to anything with a voice. Each gets a short reply, and changes nothing."""

from functools import partial

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Command, Step

_REPLIES = {
    "Thanks": ("You're welcome.", "Any time.", "My pleasure."),
    "Greeting": ("Hello! I'm all ears.", "Hello there.", "Hi! Good to hear you."),
    "Farewell": ("Goodbye!", "See you next trip.", "Bye for now."),
    "Praise": ("You're too kind.", "Thank you!", "Flattery scores no points."),
    "Insult": ("Referees hear that a lot.", "I'll try harder.", "Noted."),
    "WhoAreYou": ("I'm the Referee, a small computer. I keep the score and play the music.",),
    "AreWeThere": ("I have no map. That's one for the Driver.", "I can't see the road from here."),
    "Joke": (
        "Why did the car stop? It was tired.",
        "I'd tell you my motorway joke, but it goes on and on.",
        "My favourite tune is a car tune.",
    ),
    "Needs": ("That's one for the Driver.", "I can't help with that, but a grown-up can."),
    "CannotDo": ("I can't do that. I only know games and music.", "That's beyond me, I'm afraid."),
}


def _reply(wordings: tuple[str, ...], step: Step, heard: Heard) -> None:
    step.say_one_of(wordings)


COMMANDS = [Command((intent,), partial(_reply, wordings)) for intent, wordings in _REPLIES.items()]
