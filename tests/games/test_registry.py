"""The registry is the only way in, so nothing that the rules define may be missing from it."""

import importlib
import pkgutil

from roadtrip_voice import games
from roadtrip_voice.games import registry
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.step import Command
from roadtrip_voice.games.core.tagged import Tagged

MODULES = [
    importlib.import_module(each.name) for each in pkgutil.walk_packages(games.__path__, f"{games.__name__}.")
]
MEMBERS = [member for module in MODULES for member in vars(module).values()]
STORED = {each for each in MEMBERS if isinstance(each, type) and issubclass(each, Tagged) and each.tag}


def test_every_command_is_registered():
    assert {each for each in MEMBERS if isinstance(each, Command)} <= set(registry.COMMANDS.values())


def test_every_stored_class_is_registered():
    assert set(registry.TAGGED.values()) == STORED


def test_every_game_is_registered():
    assert set(registry.GAMES.values()) == {each for each in STORED if issubclass(each, Play)}
