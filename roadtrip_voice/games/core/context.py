"""What the rules may look up but never change."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from roadtrip_voice.games.core.events import NoteId
from roadtrip_voice.games.core.past import Past
from roadtrip_voice.ports import Finding, Repertoire

if TYPE_CHECKING:
    from roadtrip_voice.games.core.play import Play
    from roadtrip_voice.games.core.step import Command


class NoMusic:
    """For the commands that only manage the players."""

    def moods(self) -> Mapping[str, str]:
        return {}

    def mood_for(self, scene: str) -> str | None:
        return None

    def chances(self, talk: str) -> Mapping[str, float]:
        return {}

    def spelt(self, words: str) -> Finding | None:
        return None

    def likeliest(self, words: str) -> list[Finding]:
        return []


@dataclass(frozen=True)
class Context:
    games: Mapping[str, type[Play]]
    commands: Mapping[str, Command]
    note_text: Callable[[NoteId], str]
    decks: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    examples: Mapping[str, str] = field(default_factory=dict)  # a sentence for each intent, with {player}
    stakes: Mapping[str, str] = field(default_factory=dict)  # as the sentence files give them
    past: Past = field(default_factory=Past)
    jukebox: Repertoire = field(default_factory=NoMusic)
    clock: Callable[[], float] = lambda: 0.0  # seconds since the power came on
    wake_word: str = "referee"
    answer_s: float = 8.0
    brief: bool = False
    seed: int | None = None  # for games started from now on
    listening: bool = False  # there are voices to learn, which there are not when typing
    unknown_words: Callable[[str], list[str]] = lambda text: []  # those the recogniser could never hear
