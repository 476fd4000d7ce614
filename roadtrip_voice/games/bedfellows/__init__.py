"""Strange Bedfellows: a story game with no score, where the Referee is the dice, the coins and the sheets.

Each command is marked with the number of its rule.
"""

from roadtrip_voice.games.bedfellows import beds, danger, inventory, lore, pacts, society, world

__all__ = ["beds", "danger", "inventory", "lore", "pacts", "society", "world"]
