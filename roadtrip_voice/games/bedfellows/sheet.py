"""A player's character sheet."""

from dataclasses import dataclass, field

from roadtrip_voice.games.core.events import NoteId
from roadtrip_voice.ports import PlayerId

BROKE = 0
WEALTH_BANDS = (BROKE, 4, 6, 8, 10, 12)
REPUTATIONS = range(1, 13)


@dataclass
class Heist:
    """A thievery roll that another token could still add to."""

    dice: list[int]
    drinks_to_cancel: int


@dataclass
class Sheet:
    danger: int = 1
    damage: int = 0
    tokens: int = 0
    reputation: int = 4
    wealth: int = 6  # the sides of the band's usage die, or 0 when broke
    height_feet: int = 5
    drinks: int = 0
    pacts: list[NoteId] = field(default_factory=list)
    cursed: bool = False
    inventory: dict[int, str] = field(default_factory=dict)  # slot N holds exactly N of a thing
    pocket: PlayerId | None = None  # whose pocket they sleep in tonight
    heist: Heist | None = None
    reputation_paid: int = 0  # for setbacks in a quest, whose end gives it back
    bands_paid: int = 0
