"""The table's commands said back. Templates cannot do it, since they list only a few dice and counters."""

import re
from collections.abc import Mapping
from typing import Any

from roadtrip_voice.games.table.counters import for_count
from roadtrip_voice.games.table.dice import USUAL_DICE, Dice
from roadtrip_voice.games.table.reading import durations
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.words import counted, listed, number


def doing(slots: Mapping[str, Any], verb: str, unnamed: str = "you") -> str:
    """As in "you lose" and "Dad loses"."""
    who = slots.get("player") or slots.get("group") or unnamed
    who = "you" if who == ME else who
    is_plural = who in ("I", "you", "we") or (who.startswith("the ") and who.endswith("s"))
    return f"{who} {verb if is_plural else {'have': 'has'}.get(verb, verb + 's')}"


def in_words(intent: str, slots: Mapping[str, Any]) -> str | None:
    """None for a command that its template says well enough."""
    if intent == "Roll":
        return f"{doing(slots, 'roll', 'I')} {Dice.of(slots.get('dice', USUAL_DICE)).in_words}"
    if intent == "FlipCoin":
        return f"{doing(slots, 'flip', 'I')} {counted(slots.get('count', 1), 'coin')}"
    if intent == "PickNumber" and "most" in slots:
        return f"I pick a number from {number(slots['least'])} to {number(slots['most'])}"
    if slots.get("seconds"):
        length = durations.in_words(abs(slots["seconds"]))
        change = f"the timer gets {length} {'more' if slots['seconds'] > 0 else 'less'}"
        said = {"SetTimer": f"I set a timer for {length}", "SetArrival": f"{length} to go"}
        return (said | {"ExtendTimer": change}).get(intent)
    if intent == "DropCounter":
        return f"I stop counting {slots.get('counter', 'everything')}"
    return (
        _of_a_counter(intent, slots)
        if intent in ("SetCounter", "ChangeCounter") and "counter" in slots
        else None
    )


def as_asked(intent: str, slots: Mapping[str, Any]) -> str | None:
    """A change to a counter, in its player's own words."""
    words = in_words(intent, slots) if intent == "ChangeCounter" else None
    return words and re.sub("^you ", "I ", words)


def _of_a_counter(intent: str, slots: Mapping[str, Any]) -> str:
    name, way = slots["counter"], slots.get("way", "up")
    amount = 0 if "dice" in slots else slots.get("amount", 1)
    size = Dice.of(slots["dice"]).in_words if "dice" in slots else number(amount)
    is_owned, so_much = slots.keys() & {"player", "group"}, f"{size} {for_count(name, amount)}"
    if intent == "ChangeCounter":
        if "to" in slots:
            return f"{doing(slots, 'give')} {'you' if slots['to'] == ME else slots['to']} {so_much}"
        return (
            f"{doing(slots, 'gain' if way == 'up' else 'lose')} {so_much}"
            if is_owned
            else f"{name} goes {way} by {size}"
        )
    parts = []
    if slots.keys() & {"amount", "dice"}:
        parts.append(f"{doing(slots, 'have')} {so_much}" if is_owned else f"{name} is {size}")
    if "most" in slots:
        parts.append(f"{name} runs from {number(slots.get('least', 0))} to {number(slots['most'])}")
    return listed(parts) or f"{name} starts afresh"
