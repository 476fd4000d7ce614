"""How a game takes part in understanding a line: its readers, priors, resolvers and terms.

Each is given a step that it may only read, and may be called from the hearing thread.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from roadtrip_voice.games.core.step import Step
from roadtrip_voice.understanding.reading import Line, Reading


@dataclass(frozen=True)
class GameReader:
    """Offers readings of what no classifier can know. It is asked after the templates."""

    read: Callable[[Step, Line], Iterable[Reading]]


@dataclass(frozen=True)
class GamePrior:
    """How many times likelier a reading is just now than its reader thinks."""

    odds: Callable[[Step, Reading], float]


@dataclass(frozen=True)
class GameResolver:
    """Completes, changes or weakens any reader's reading, before the decision. Lower `order`s go first."""

    resolve: Callable[[Step, Reading], Reading]
    order: int = 0


@dataclass(frozen=True)
class Terms:
    """Fills a list that a sentence file declares under `terms`, with pairs of plain words and a value."""

    name: str
    listed: Callable[[Step], Iterable[tuple[str, Any]]]


reader, prior, resolver = GameReader, GamePrior, GameResolver


def terms(name: str) -> Callable[[Callable[[Step], Iterable[tuple[str, Any]]]], Terms]:
    return partial(Terms, name)
