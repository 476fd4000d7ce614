"""Whom a command on the table is about. Several are given in the slot `group`, so that they get one reply."""

from dataclasses import replace

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.ports import PlayerId

WE = "we"  # everyone, unless they share one counter
GM = "the GM"


def is_group(heard: Heard) -> bool:
    return "group" in heard.slots and "player" not in heard.slots


def members(step: Step, heard: Heard) -> list[PlayerId]:
    """Everyone, if no group is given."""
    group, aboard, play = heard.slots.get("group", WE), step.seats.aboard, step.board.play
    if group == GM:
        found = [player for player in aboard if play and player == play.gm]
    elif group == groups.OTHERS:
        found = [player for player in aboard if player != heard.speaker]
    elif group == WE:
        found = aboard
    else:
        found = groups.members(step, replace(heard, slots={"player": group}, speaker=None))
    if not found:
        raise Refusal("There's nobody like that aboard" if aboard else "Nobody is aboard yet")
    return found


def players(step: Step, heard: Heard) -> list[PlayerId]:
    """The speaker, if nobody is named."""
    return members(step, heard) if is_group(heard) else [step.player(heard)]
