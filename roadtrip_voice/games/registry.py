"""Every game, command and stored class. Nothing is known to the Referee unless its module is listed here."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from roadtrip_voice.games import (
    adventure,
    adventure_seat,
    claims,
    guide,
    house_rules,
    lobby,
    motions,
    music,
    offer,
    small_talk,
    stand_in,
    talk,
    undo,
)
from roadtrip_voice.games.b_movie import commands as b_movie_commands
from roadtrip_voice.games.b_movie import rounds, story, suggestions
from roadtrip_voice.games.bedfellows import (
    beds,
    danger,
    inventory,
    lore,
    pacts,
    rector,
    society,
    table,
    world,
)
from roadtrip_voice.games.car import (
    enrolment,
    grown_ups,
    meaning,
    name_sounds,
    nicknames,
    relearning,
    roster,
    seating,
    standings,
    stereo,
    trips,
    unclear,
)
from roadtrip_voice.games.core import question
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.step import Command
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.games.quiz import cards, turns
from roadtrip_voice.games.quiz import commands as quiz_commands

T = TypeVar("T")

# In the order that they are offered.
_GAMES: tuple[type[Play], ...] = (adventure.Adventure, rounds.BMovie, table.Bedfellows, turns.Quiz)
_MODULES = (
    *(question, lobby, undo, talk, small_talk, music),
    *(enrolment, meaning, name_sounds, relearning, roster, seating, stereo, trips, unclear),
    *(guide, offer, grown_ups, nicknames, standings),
    *(house_rules, motions, claims),
    *(adventure, adventure_seat, stand_in),
    *(b_movie_commands, rounds, story, suggestions),
    *(beds, danger, inventory, lore, pacts, rector, society, table, world),
    *(cards, quiz_commands, turns),
)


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


GAMES = _index((game.game, game) for game in _GAMES)
CARD_CHECKS = _index(each for game in _GAMES for each in game.card_checks.items())
COMMANDS = _index(
    (intent, each) for each in _members() if isinstance(each, Command) for intent in each.intents
)
TAGGED = _index(
    (each.tag, each)
    for each in _members()
    if isinstance(each, type) and issubclass(each, Tagged) and each.tag
)
