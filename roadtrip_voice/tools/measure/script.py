"""What each passenger is asked to say, and what it should be taken to mean."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

_OTHER = "{other}"
_COMMANDS: tuple[tuple[str, str, dict[str, Any]], ...] = (
    (f"give {_OTHER} two points", "Award", {"player": _OTHER, "points": 2}),
    ("what's the score", "Score", {}),
    ("play something spooky", "PlayMood", {"mood": "spooky"}),
    (f"take a point from {_OTHER}", "Deduct", {"player": _OTHER}),
    ("whose turn is it", "Turn", {}),
    (f"bad form {_OTHER}", "BadForm", {"player": _OTHER}),
    ("stop the music", "StopMusic", {}),
    ("give us a twist", "Twist", {}),
    (f"point to {_OTHER}", "Award", {"player": _OTHER}),
    ("say that again", "Repeat", {}),
    ("play chase music", "PlayMood", {"mood": "chase"}),
)
_TALK = (
    "Good point, but where did the submarine come from?",
    "I would prefer a sandwich to a biscuit.",
    "Nobody plays music in the swamp.",
)


@dataclass(frozen=True)
class Line:
    speaker: str
    text: str
    intent: str | None = None  # None for talk, which should be let be
    slots: dict[str, Any] = field(default_factory=dict)


def script(names: Sequence[str], wake_word: str, commands_each: int) -> list[Line]:
    """Round the car, so that nobody waits long, and then a line of talk each."""
    commands, lines = itertools.cycle(_COMMANDS), []
    for turn, (seat, name) in itertools.product(range(commands_each), enumerate(names)):
        other = names[(seat + 1 + turn % max(1, len(names) - 1)) % len(names)]
        text, intent, slots = next(commands)
        slots = {slot: other if value == _OTHER else value for slot, value in slots.items()}
        lines.append(Line(name, f"{wake_word.capitalize()}, {text.replace(_OTHER, other)}.", intent, slots))
    return lines + [Line(name, text) for name, text in zip(names, itertools.cycle(_TALK))]
