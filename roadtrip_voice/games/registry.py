"""Every game, command and stored class, gathered from the modules of the games' folders."""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from typing import TypeVar

from roadtrip_voice import games
from roadtrip_voice.games.adventure.rules import Adventure
from roadtrip_voice.games.b_movie.rounds import BMovie
from roadtrip_voice.games.bedfellows.table import Bedfellows
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.reading import GamePrior, GameReader, GameResolver, Terms
from roadtrip_voice.games.core.step import Command
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.games.quiz.turns import Quiz
from roadtrip_voice.games.table.scoreboard import Scoreboard

T = TypeVar("T")

_GAMES: tuple[type[Play], ...] = (
    Adventure,
    BMovie,
    Bedfellows,
    Quiz,
    Scoreboard,
)  # in the order that they are offered
_MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(games.__path__, f"{games.__name__}.")
    if module.name.rpartition(".")[0] != games.__name__
]


def _members() -> Iterator[object]:
    """What the modules define. A table of like commands is a list named COMMANDS."""
    for module in _MODULES:
        yield from vars(module).values()
        yield from getattr(module, "COMMANDS", ())


def _index(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    index: dict[str, T] = {}
    for name, thing in named:
        if index.setdefault(name, thing) is not thing:
            raise TypeError(f"{thing} and {index[name]} are both registered as {name}")
    return index


def _all(kind: type[T]) -> list[T]:
    return list(dict.fromkeys(each for each in _members() if isinstance(each, kind)))


READERS, PRIORS, TERMS = _all(GameReader), _all(GamePrior), _all(Terms)
RESOLVERS = sorted(_all(GameResolver), key=lambda each: each.order)
GAMES = _index((game.game, game) for game in _GAMES)
DECK_READERS = _index(each for game in _GAMES for each in game.deck_readers.items())
COMMANDS = _index(
    (intent, each) for each in _members() if isinstance(each, Command) for intent in each.intents
)
TAGGED = _index(
    (each.tag, each)
    for each in _members()
    if isinstance(each, type) and issubclass(each, Tagged) and each.tag
)
