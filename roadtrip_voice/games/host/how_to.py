"""Answers "how do I ..." with the plain sentence for whatever follows it, and who may say that."""

import re
from dataclasses import replace

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.examples import said_back
from roadtrip_voice.language.follow_ups import is_whole
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading

ABOUT = "about"  # the slot of `Help` that names an intent. Its other slots are that intent's
_HOW = re.compile(
    r"\b(?:how (?:do|can|would|should) (?:i|we|you)|how to|what do (?:i|we|you) say to) "
    r"(?:(?:get|ask|tell) you to )?"
)
_MOST_NAMED = 3


@resolver
def about_a_command(step: Step, reading: Reading) -> Reading:
    line = reading.line
    asks_for_help = [each.intent for each in reading.meanings] == ["Help"]
    if not (asks_for_help and line.read and (how := _HOW.search(text := plain(line.text)))):
        return reading
    wanted = line.read(text[how.end() :])
    if len(wanted.meanings) != 1 or wanted.chance < WORTH_ASKING or wanted.is_answer:
        return reading
    (command,) = wanted.meanings
    if command.intent in ("CannotDo", "HowToScore"):
        return replace(reading, meanings=(command,))
    return replace(reading, meanings=(Meaning("Help", {**command.slots, ABOUT: command.intent}),))


def teach(step: Step, heard: Heard) -> None:
    slots = {slot: value for slot, value in heard.slots.items() if slot != ABOUT}
    command = Heard(heard.slots[ABOUT], slots, heard.speaker)
    words = said_back(command.intent, slots, step.board.game, turned=False)
    allowed = step.who_may(command) if is_whole(command.intent, slots) else []
    if allowed and heard.speaker is not None and heard.speaker not in allowed:
        step.say(f"Ask {step.names(allowed[:_MOST_NAMED], 'or')} to {step.tip(words)}.")
    else:
        step.say(f"Just {step.tip(words)}.")
