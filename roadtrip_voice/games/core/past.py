"""What has been played before, on any trip. The store keeps it, so undoing and forgetting reach it too."""

from collections.abc import Callable
from dataclasses import dataclass

from roadtrip_voice.games.core.events import NoteId
from roadtrip_voice.ports import PlayerId


@dataclass(frozen=True)
class PastGame:
    number: int
    trip: int
    game: str
    points: dict[PlayerId, int]
    winners: list[PlayerId]


@dataclass(frozen=True)
class PastFilm:
    title: NoteId
    producer: PlayerId
    assets: dict[str, NoteId]


@dataclass(frozen=True)
class Past:
    """Each is read when it is wanted, oldest first."""

    games: Callable[[], list[PastGame]] = list
    films: Callable[[], list[PastFilm]] = list
