"""Strange Bedfellows: a story game with no score, where the Referee is the dice, the coins and the sheets.

Each command is marked with the number of its rule.
"""
