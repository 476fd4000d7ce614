"""B Movie: the players name seven assets, and the Producer tells a screenplay that uses them all."""

from roadtrip_voice.games.b_movie import commands

__all__ = ["commands"]
