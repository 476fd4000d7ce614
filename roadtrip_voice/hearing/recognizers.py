"""What every recogniser can do, and choosing one."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, Protocol

from roadtrip_voice.ports import Audio
from roadtrip_voice.settings import Settings

if TYPE_CHECKING:
    from roadtrip_voice.hearing.grammar import Grammar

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
    GLANCE = auto()  # a command that may not be over: only a plain one is wanted, and quickly
    BARE = auto()  # no wake word vouches for it, and most talk is no sentence at all


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]  # as the grammar spells them
    free_words: str = ""  # what fills its wildcard
    plain: bool = True  # false when it took some working out


class Recognizer(Protocol):
    def spot(self, audio: Audio, grammar: "Grammar") -> Certainty:
        """Whether a recording begins with all the fixed words of some sentence. Cheap."""

    def recognize(self, audio: Audio, grammar: "Grammar", care: Care) -> Sentence | None:
        """The sentence that the whole recording says, if any."""

    def transcribe(self, audio: Audio) -> str: ...


def load_recognizer(settings: Settings) -> Recognizer:
    if settings.recognizer == "vosk":
        from roadtrip_voice.hearing.vosk import load_vosk

        return load_vosk(settings)
    from roadtrip_voice.hearing.moonshine.recognizer import Moonshine

    return Moonshine(settings)


def unknown_words(settings: Settings, text: str) -> list[str]:
    """The words that the chosen recogniser can never hear. Moonshine can spell anything."""
    if settings.recognizer != "vosk":
        return []
    from roadtrip_voice.hearing.vosk import load_vosk

    return load_vosk(settings).unknown_words(text)
