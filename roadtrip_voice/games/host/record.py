"""Keeps the record of the conversation up to date."""

from dataclasses import replace

from roadtrip_voice.games.core.conversation import Exchange
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.groups import is_group
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.vocabulary import DRIVER, ME, SHOTGUN


def obey(step: Step, heard: Heard) -> None:
    before = last_move(step)
    try:
        step.obey(heard)
    finally:  # a command whose speaker is in doubt may be followed up too
        note(step, step.carried_out or heard, before)


def note(step: Step, command: Heard, move_before: int) -> None:
    """With the reason, if the step has refused it."""
    moment = step.moment
    reply = tuple(part for part in step.reply if type(part) is str and part not in step.asides)
    told = replace(command, seconds=0.0, yeses={})
    exchange = Exchange(told, step.now_s, move_before, step.refusal, reply=reply)
    moment.conversation = moment.conversation.after(exchange)
    if names := _people_in(step, command):
        moment.conversation = moment.conversation.mentioning(names, step.now_s)


def note_miss(step: Step, guess: Heard | None) -> None:
    exchange = Exchange(None, step.now_s, guess=guess)
    step.moment.conversation = step.moment.conversation.after(exchange)


def last_move(step: Step) -> int:
    return step.history[-1].number if step.history else 0


def _people_in(step: Step, command: Heard) -> list[str]:
    """Whoever speaks of themselves may be the next "her", but so may the one who was named before."""
    seated = {ME: command.speaker, DRIVER: step.seats.driver, SHOTGUN: step.shotgun}
    said = [each.slots["player"] for each in command.breath if "player" in each.slots]
    names = [step.name(seated[each]) if each in seated else each for each in said]
    known = {person.name for person in step.people.values()}
    return [
        name
        for name in (*(step.mentioned if said == [ME] else ()), *names)
        if name in known or is_group(name)
    ]
