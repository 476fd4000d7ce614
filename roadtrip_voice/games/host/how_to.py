"""Answers "how do I ..." with the plain sentence for whatever follows it, and who may say that."""

import re
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.host.looking_back import MOST_NAMED
from roadtrip_voice.language.examples import said_back
from roadtrip_voice.language.follow_ups import is_whole
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import WORTH_ASKING, Line, Reading

ABOUT = "about"  # the slot of `Help` that names an intent. Its other slots are that intent's
_HOW = re.compile(
    r"\b(?:how (?:do|can|would|should) (?:i|we|you)|how to|what do (?:i|we|you) say to) "
    r"(?:(?:get|ask|tell) you to )?"
)
_ABOUT_A_COMMAND = 0.75  # below a sure "how do I get points"


@reader
def about_a_command(step: Step, line: Line) -> Iterator[Reading]:
    how = _HOW.search(text := plain(line.text))
    if not (how and line.addressed and line.read):
        return
    wanted = line.read(text[how.end() :])
    if len(wanted.meanings) == 1 and wanted.chance > WORTH_ASKING and not wanted.is_answer:
        (command,) = wanted.meanings
        slots = {} if command.free else command.slots
        is_a_reply = step.context.stakes.get(command.intent) == "none"
        yield Reading(
            (command if is_a_reply else Meaning("Help", {**slots, ABOUT: command.intent}),), _ABOUT_A_COMMAND
        )


@resolver
def rather_than_tips(step: Step, reading: Reading) -> Reading:
    if reading.meanings == (Meaning("Help"),) and not reading.is_answer:
        return replace(
            reading, meanings=next(iter(about_a_command.read(step, reading.line)), reading).meanings
        )
    return reading


def teach(step: Step, heard: Heard) -> None:
    slots = {slot: value for slot, value in heard.slots.items() if slot != ABOUT}
    command = Heard(heard.slots[ABOUT], slots, heard.speaker)
    words = said_back(command.intent, slots, step.board.game, turned=False)
    allowed = step.who_may(command) if is_whole(command.intent, slots) else []
    if allowed and heard.speaker is not None and heard.speaker not in allowed:
        step.say(f"Ask {step.names(allowed[:MOST_NAMED], 'or')} to {step.tip(words)}.")
    else:
        step.say(f"Just {step.tip(words)}.")
