"""The record of the last minute's conversation, which every follow-up is read against. It is never saved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from roadtrip_voice.games.core.events import Heard, Mentioned

LAPSE_S = 60.0
MOST_EXCHANGES = 6


@dataclass(frozen=True)
class Exchange:
    """One line that was said to the Referee, and what came of it."""

    command: Heard | None  # None if it was missed, or only guessed at
    at_s: float
    move_before: int = 0  # the last in the history until then
    refusal: str = ""
    guess: Heard | None = None  # what it was taken for
    reply: tuple[str, ...] = ()


@dataclass(frozen=True)
class Conversation:
    exchanges: tuple[Exchange, ...] = ()  # the newest first
    people: tuple[str, ...] = ()  # by name, those who were mentioned last. Empty if that is unclear
    people_s: float = 0.0

    def recent(self, now_s: float) -> list[Exchange]:
        return [each for each in self.exchanges if now_s - each.at_s <= LAPSE_S]

    def mentioned(self, now_s: float) -> tuple[str, ...]:
        return self.people if now_s - self.people_s <= LAPSE_S else ()

    def after(self, exchange: Exchange) -> Conversation:
        return replace(self, exchanges=(exchange, *self.exchanges)[:MOST_EXCHANGES])

    def mentioning(self, names: Sequence[str], now_s: float) -> Conversation:
        return replace(self, people=tuple(dict.fromkeys(names)), people_s=now_s)

    def hearing(self, line: Mentioned, now_s: float) -> Conversation:
        """Takes note of the names in any line.

        A missed line may have held a name that was missed with it, and talk among the players may have turned
        to someone else. After either, "her" must be asked about.
        """
        if line.addressed:
            return self.mentioning(line.names, now_s) if line.names or line.missed else self
        return self if set(line.names) <= set(self.people) else self.mentioning((), now_s)
