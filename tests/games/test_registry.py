"""The registry finds all but the games themselves, whose order is listed by hand."""

from roadtrip_voice.games import registry
from roadtrip_voice.games.core.play import Play


def test_every_game_is_registered():
    stored = {each for each in registry.TAGGED.values() if issubclass(each, Play)}
    assert set(registry.GAMES.values()) == stored
