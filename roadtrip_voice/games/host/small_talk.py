"""What people say to anything with a voice. Each gets a short reply, and changes nothing."""

from functools import partial

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Command, Step, command

_REPLIES = {
    "Thanks": ("You're welcome.", "Any time.", "My pleasure.", "Glad to help.", "That's what I'm here for."),
    "Greeting": (
        "Hello! I'm all ears.",
        "Hello there.",
        "Hi! Good to hear you.",
        "Hello! Ready when you are.",
    ),
    "Farewell": ("Goodbye!", "See you next trip.", "Bye for now."),
    "Praise": ("You're too kind.", "Thank you!", "Flattery scores no points.", "I do my best."),
    "Insult": ("Referees hear that a lot.", "I'll try harder.", "Noted.", "Ouch."),
    "WhoAreYou": ("I'm the Referee, a small computer. I keep the score and play the music.",),
    "Needs": ("That's one for the Driver.", "I can't help with that, but a grown-up can."),
}
_REMARKS = {
    "protest": (
        "If I got it wrong, tell me to undo it, or what the score should be.",
        "I only count. You can ask me why, or how to get points.",
    ),
    "content": ("Good.", "Splendid.", "Right you are."),
    "puzzled": ("They can't all be winners. Ask me for another, or what a word means.",),
    "sorry": ("No harm done.", "That's all right."),
    "pause": ("Take your time: it's all saved. Afterwards, ask me where we were.",),
    "journey": ("Good to know! Tell me when you want a game.", "I'm glad to be along for the ride."),
    "personal": ("I'm only a small computer, but I do like a good story.", "A referee never has favourites."),
}
# By kind of request: what it cannot do, and the nearest thing that it can.
_DECLINES = {
    "clock": "I can't tell the time or set alarms, but I can run a timer.",
    "phone": "I can't call, text or go online. That needs a phone. I do games and music.",
    "maps": "I can't see maps or traffic. I can pass the time with a game.",
    "car": "I can't work the car. I only look after the games and the music.",
    "news": "I can't get news, sport or weather out here. I can tell you our own score.",
    "facts": "I can't look things up, but I can ask you questions: try the quiz.",
    "errands": "I can't shop, book or reach anything outside the car, but I can take a note.",
    "media": "I can't do that with the stereo. I can play my own music, by mood or by title.",
    "voice": "I can't sing or do other voices. I can speak louder or softer, or play some music.",
    "game": "I can't run that game, but I can keep score while you play. Or ask me what we can play.",
    "story": "I can't tell a whole story, but I can help you tell one: ask me for an adventure.",
    "character": "I can't make characters, but tell me what yours is called, and "
    "I can keep its counters and notes.",
    "later": "I can't save that for later. Tell me when it's time, or ask me for a timer.",
}


def _reply(wordings: tuple[str, ...], step: Step, heard: Heard) -> None:
    step.say_one_of(wordings)


COMMANDS = [Command((intent,), partial(_reply, wordings)) for intent, wordings in _REPLIES.items()]


@command("Remark")
def remark(step: Step, heard: Heard) -> None:
    step.say_one_of(_REMARKS[heard.slots["kind"]])


@command("Joke")
def joke(step: Step, heard: Heard) -> None:
    step.say(step.draw("jokes"))


@command("CannotDo")
def cannot_do(step: Step, heard: Heard) -> None:
    step.say(_DECLINES.get(heard.slots.get("kind", ""), "I can't do that. I only know games and music."))
