"""What the session needs from the parts that hear, speak and play, and what it tells them.

Nothing here imports a model or a device, so `type` can load it for free.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from hassil import Intents
    from numpy.typing import NDArray

RATE = 16_000
Audio: TypeAlias = "NDArray[np.float32]"  # mono, at RATE, in [-1, 1]
PlayerId: TypeAlias = int


@dataclass(frozen=True)
class Attention:
    """What to listen for now.

    Each `Intents` has its lists filled in, and stays the same object until its sentences change, because
    recognisers cache what they compile from it. A wildcard may only end a sentence, after fixed words.
    """

    commands: Intents  # heard after the wake word, which the templates leave out
    answers: Intents | None = None  # heard bare, and only as a whole utterance; also after the wake word
    woken: bool = False  # the wake word was just said alone, so a command needs none
    dictation: bool = False  # any other utterance is wanted too, with a free transcript
    pause_s: float = 0.0  # a bare answer or a dictation ends only after a pause this long
    limit_s: float = 8.0  # the longest such utterance; it is cut there


@dataclass(frozen=True, eq=False)
class Utterance:
    """Something said that `Attention` asked for. Conversation never becomes one."""

    text: str  # without the wake word; empty for the wake word alone
    addressed: bool  # it began with the wake word
    start_s: float = 0.0
    end_s: float = 0.0
    audio: Audio | None = None  # its own span, wake word included; None when typed
    cut_short: bool = False  # it ran into `Attention.limit_s`
    garbled: bool = False  # the wake word was clear, but what followed was no sentence; `text` is empty


@dataclass(frozen=True)
class Match:
    """Who spoke: `speaker` when sure, and `likeliest` in any case where a voice is at all close."""

    speaker: PlayerId | None = None
    likeliest: PlayerId | None = None


class Voices(Protocol):
    """Tells the players' voices apart."""

    def know(self, enrolments: Mapping[PlayerId, Sequence[Audio]]) -> None:
        """Replaces the set of known voices. Cheap for the voices that have not changed."""

    def identify(self, recordings: Sequence[Audio]) -> Match:
        """Judges recordings of one person together."""


class Cue(StrEnum):
    """Short sounds that the Referee synthesises."""

    CHIME = "chime"
    TICK = "tick"
    DRUM_ROLL = "drum roll"
    FANFARE = "fanfare"
    SAD_TROMBONE = "sad trombone"
    TRAILER = "trailer"


@dataclass(frozen=True, eq=False)
class Recording:
    """A player's own voice, played back as part of a reply."""

    audio: Audio
    text: str


Part: TypeAlias = str | Cue | Recording


@dataclass(frozen=True)
class Track:
    path: str
    title: str
    artist: str = ""


class Sound(Protocol):
    """The speakers. No call blocks."""

    @property
    def speaking(self) -> bool:
        """True from `say` until all that was queued has been played or hushed."""

    def say(self, parts: Sequence[Part]) -> None:
        """Queues a reply. Music is ducked under it."""

    def cue(self, cue: Cue) -> None:
        """Plays at once, over whatever else is playing."""

    def hush(self) -> None:
        """Drops the reply being spoken and all that are queued."""

    def set_levels(self, voice: float, music: float) -> None:
        """Each from 0 to 1, where 1 is the safe ceiling."""

    def dip(self, down: bool) -> None:
        """Holds the music down while someone is being listened to."""

    def play(self, track: Track | None) -> None:
        """Crossfades to a track, or fades out. Ends a pause."""

    def pause(self, paused: bool) -> None: ...

    def finished_track(self) -> tuple[Track, bool] | None:
        """Reports, once, a track that ran out (True) or could not be played (False)."""


class Jukebox(Protocol):
    """Chooses music. It opens no device."""

    def moods(self) -> Mapping[str, str]:
        """Every speakable mood word, synonyms included, and the mood it means. Cheap to call often."""

    def next_track(self, mood: str) -> Track | None:
        """Shuffles without repeats."""

    def find(self, words: str) -> Track | None:
        """The closest title or artist, if any is close."""

    def file_under(self, track: Track, mood: str) -> None: ...

    def skip_broken(self, track: Track) -> None:
        """Offers this track no more until the next start."""

    def suggest(self, talk: str) -> str:
        """A mood that fits some lines of a story, or a genre."""
