"""What every recogniser can do."""

from collections.abc import Iterator
from enum import Enum, IntEnum, auto
from typing import Protocol

from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.ports import Audio, Evidence, Phrasing, Transcriber

LONGEST_S = 8.0  # the most that a recogniser is given at once
ONE_WORD_S = 0.8  # any scrap of talk this short sounds much like some short sentence


class Certainty(IntEnum):
    NO = 0
    MAYBE = 1
    SURE = 2


class Care(Enum):
    """How much a mistake would cost, against a miss."""

    TRIAL = auto()  # nothing is done about the result
    COMMAND = auto()
    BARE = auto()  # no wake word vouches for it, and most talk is no sentence at all


class Recognizer(Transcriber, Protocol):
    def spot(self, audio: Audio, grammar: WordGraph) -> Certainty:
        """Whether a recording begins with all the fixed words of some sentence. Cheap."""

    def recognize(
        self, audio: Audio, grammar: WordGraph, care: Care, phrasing: Phrasing | None = None
    ) -> Iterator[Evidence]:
        """Each result takes more work, and replaces the one before. There is none without the wake word."""
