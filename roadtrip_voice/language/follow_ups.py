"""What the sentence files say about following a command up, and which of its slots a follow-up may fill."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hassil import RangeSlotList, parse_sentence

from roadtrip_voice.language import templates
from roadtrip_voice.language.vocabulary import NUMBERS


@dataclass(frozen=True)
class FollowUps:
    another: Mapping[str, str]  # by intent, what "another one" asks for after it
    opposites: Mapping[str, str]  # both ways round
    signed: Mapping[str, str]  # by intent, the slot whose sign says whether it goes up or down
    once: frozenset[str]  # never repeated by "again"
    one_player: frozenset[str]  # never for a group, nor for someone else as well
    whole_car: frozenset[str]  # said of a group, they are done once, for nobody in particular
    for_a_player: frozenset[str]  # they take a `player`, though none of their templates shows it


@functools.cache
def declared() -> FollowUps:
    files = templates.built_in().follow_ups
    opposites = {one: other for file in files for one, other in file.get("opposites", {}).items()}
    return FollowUps(
        {intent: other for file in files for intent, other in file.get("another", {}).items()},
        opposites | {other: one for one, other in opposites.items()},
        {intent: slot for file in files for intent, slot in file.get("signed", {}).items()},
        frozenset(intent for file in files for intent in file.get("once", ())),
        frozenset(intent for file in files for intent in file.get("one_player", ())),
        frozenset(intent for file in files for intent in file.get("whole_car", ())),
        frozenset(intent for file in files for intent in file.get("for_a_player", ())),
    )


def slots_of(intent: str, slots: Mapping[str, Any]) -> dict[str, str]:
    """Every slot that words could have filled in this command, and the list that fills it."""
    return {
        slot: list_name
        for fixed, form in _forms(intent)
        if all(slots.get(name) == value for name, value in fixed.items())
        for list_name, slot in form
    }


def with_number(slots: Mapping[str, Any], slot: str, number: int) -> dict[str, Any]:
    """What went down still goes down."""
    return {**slots, slot: -abs(number) if slots.get(slot, 0) < 0 else number}


def is_whole(intent: str, slots: Mapping[str, Any]) -> bool:
    """Whether the slots are enough for one of its sentences."""
    return any({*fixed, *(slot for _, slot in form)} <= slots.keys() for fixed, form in _forms(intent))


def number_slot(intent: str, slots: Mapping[str, Any]) -> str | None:
    """The slot that "make that three" is about: one that was given, if there are several."""
    lists = templates.built_in().shared.slot_lists
    given = [slot for slot, value in slots.items() if type(value) is int]
    numeric = [
        slot
        for slot, name in slots_of(intent, slots).items()
        if name in NUMBERS or isinstance(lists.get(name), RangeSlotList)
    ]
    return next(iter([slot for slot in numeric if slot in given] or given or numeric), None)


@functools.cache
def _forms(intent: str) -> list[tuple[Mapping[str, Any], templates.Form]]:
    return [
        (block.data.slots, form)
        for block in templates.built_in().blocks
        if block.intent == intent and not block.is_answer
        for text in block.data.sentence_texts
        for form in templates.forms(parse_sentence(text).expression)
    ]


@functools.cache
def game_intents() -> frozenset[str]:
    """Those that are listened for only while their own game is in play."""
    blocks = [block for block in templates.built_in().blocks if not block.is_answer]
    return frozenset(
        {block.intent for block in blocks} - {block.intent for block in blocks if not block.game}
    )
