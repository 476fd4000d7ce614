"""The things on the table, for any game or none: dice, counters, timers, a scoreboard and notes."""
