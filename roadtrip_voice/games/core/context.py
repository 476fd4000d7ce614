"""What the rules may look up but never change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from roadtrip_voice.games.core.events import NoteId


@dataclass(frozen=True)
class Context:
    note_text: Callable[[NoteId], str]
    decks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    examples: Mapping[str, str] = field(default_factory=dict)  # a sentence for each intent, with {player}
    wake_word: str = "referee"
    answer_s: float = 8.0
    brief: bool = False
    seed: int | None = None  # for games started from now on
    listening: bool = False  # there are voices to learn, which there are not when typing
    unknown_words: Callable[[str], list[str]] = lambda text: []  # those the recogniser could never hear
