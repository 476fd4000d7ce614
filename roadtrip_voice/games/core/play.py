"""What every game has in common. A new game is a subclass, its commands and its sentence file."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from roadtrip_voice.games.core.events import Heard, NoteId, Overheard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.language.decks import Reader
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import sentence

if TYPE_CHECKING:
    from roadtrip_voice.games.core.step import Step


@dataclass(kw_only=True)
class Memory(Tagged, tag=None):
    """What a game keeps from one play to the next, across trips and undoing. See `Step.memory`."""


@dataclass(kw_only=True)
class Play(Tagged, tag=None):
    """One game, in play or on the shelf."""

    number: int
    gm: PlayerId | None = None
    points: dict[PlayerId, int] = field(default_factory=dict)
    score_changes: int = 0
    claimed: list[str] = field(default_factory=list)  # things that a house rule scores only once a game
    question: Question | None = None

    game: ClassVar[str]
    title: ClassVar[str]
    fewest_players: ClassVar[int]
    scored: ClassVar[bool] = True
    led_by_starter: ClassVar[bool] = True
    offered: ClassVar[bool] = True  # to a car that asks what to play
    anyone_scores: ClassVar[bool] = False  # anyone may give or take anyone else's points
    most_points: ClassVar[int] = 5  # in one award
    counters: ClassVar[tuple[str, ...]] = ()  # that it keeps for each player, and that house rules may change
    gm_title: ClassVar[str] = "GM"
    blank_view: ClassVar[dict[str, Any]] = {}  # its fields of the `state` event while it has nothing to show
    deck_readers: ClassVar[dict[str, Reader]] = {}  # for its decks whose cards are more than a line of text
    pitch: ClassVar[str]  # a few words that follow "In B Movie,"
    lesson: ClassVar[str]  # under 40 seconds aloud; {wake} stands for the wake word

    @classmethod
    def ready(cls, step: Step, heard: Heard) -> bool:
        """False if it has asked something first, and will be started again with the answer."""
        return True

    def begin(self, step: Step, heard: Heard) -> None:
        raise NotImplementedError

    def tips(self, step: Step, player: PlayerId | None) -> Iterable[str]:
        """What this player could do now, the most useful first. It is None for an unknown voice."""
        raise NotImplementedError

    def opener(self, step: Step) -> str | None:
        """An idea for whoever is stuck, if the game has one for this moment."""
        return None

    def whose_turn(self, step: Step) -> str:
        return sentence(f"{step.name(self.gm)} is the {self.gm_title}")

    def settle(self, step: Step) -> None:
        """Adapts to the seats after every step. A sleeping GM's story passes clockwise."""
        if self.gm not in step.seats.awake:
            heirs = [*step.before.seats.clockwise_from(self.gm), *step.seats.aboard]
            self.gm = next((player for player in heirs if step.able(player)), None)
            if self.gm is not None:
                step.say(self.whose_turn(step))

    def stalled(self, step: Step) -> None:
        """Nobody has said a word for minutes, and no question is open."""

    def party(self, step: Step) -> list[PlayerId]:
        """Who "everyone" is, in a command that belongs to this game."""
        return step.seats.aboard

    def final_points(self) -> dict[PlayerId, int] | None:
        """The points that decide the winners, or None if nobody can win."""
        return self.points if self.scored else None

    def closing_words(self, step: Step) -> None:
        """After its winners have been named."""

    def bank(self) -> None:
        """Makes all the points so far count, for a game that is won before its natural end."""

    def read_counter(self, name: str, player: PlayerId) -> int:
        raise NotImplementedError

    def set_counter(self, name: str, player: PlayerId, value: int) -> None:
        raise NotImplementedError

    def winnings(self, player: PlayerId) -> int:
        """What a player has to gain, and so may not vouch for more of."""
        return self.points.get(player, 0)

    def forget(self, player: PlayerId) -> None:
        self.points.pop(player, None)

    def notes(self) -> Iterable[NoteId]:
        return ()

    def view(self, step: Step) -> dict[str, Any]:
        """Its own fields of the `state` event."""
        return {}

    # The Referee's part, in a game that needs more than one player

    def referee_plays(self, seats: Seats) -> bool:
        return 0 < len(seats.awake) < self.fewest_players

    def referees_part(self, seats: Seats) -> str:
        """To follow "We're short of players, so"."""
        raise NotImplementedError

    def pass_to_referee(self, step: Step) -> None:
        """For a game that has a GM."""
        raise NotImplementedError

    def follows_story(self, seats: Seats) -> bool:
        """Whether `overhear` should be given the talk in the car, which is otherwise not even transcribed."""
        return False

    def overhear(self, step: Step, talk: Overheard) -> None:
        raise NotImplementedError

    def lull(self, step: Step) -> None:
        """The silence that `overhear` was waiting for has come."""
