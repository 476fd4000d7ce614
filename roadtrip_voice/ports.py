"""What the session needs from the parts that hear, speak and play, and what it tells them.

Nothing here imports a model or a device, so `type` can load it for free.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from hassil import Intents
    from numpy.typing import NDArray

    from roadtrip_voice.hearing.seats.places import Bearing
    from roadtrip_voice.understanding.decision import Parse

RATE = 16_000
Audio: TypeAlias = "NDArray[np.float32]"  # mono, at RATE, in [-1, 1]
Channels: TypeAlias = "NDArray[np.float32]"  # the same; several microphones have a column each
PlayerId: TypeAlias = Annotated[int, "player"]  # marked, so that "forget" can find every one that is stored


@dataclass(frozen=True)
class Hypothesis:
    """A constrained hypothesis: a sentence of the templates that a recording may say."""

    text: str
    confidence: float  # roughly the log-odds of these words, given that the recording is some sentence
    gap: float = 0.0  # how much likelier the free transcript is, in log-probability
    plain: bool = False  # the free transcript agrees, and no rival is close
    may_go_on: bool = False  # more words could still change what it means
    free_words: bool = False  # it ends in some
    chance: float | None = None  # the recogniser's own, against all of English; telling only for a word or so


@dataclass(frozen=True)
class Evidence:
    """What hearing makes of a recording, less the wake word. The parser decides what was meant."""

    transcripts: tuple[str, ...] = ()  # free of any grammar: one for each decoding pass
    sentences: tuple[Hypothesis, ...] = ()  # the best, and then any close rival that means something else
    doubt: float = 0.0  # how unsure the transcripts are of themselves, in log-probability
    called: bool = False  # the wake word is plainly there


@dataclass(frozen=True, eq=False)
class Source:
    """What there is to tell who spoke by, besides the voice."""

    bearing: Bearing | None = None  # with several microphones
    rival: Audio | None = None  # talk from just before or after, which may have gone on underneath
    opening: Audio | None = None  # the wake word, if that talk left it clear


@dataclass(frozen=True, eq=False)
class Utterance:
    """Something said that `Attention` asked for. Conversation never becomes one."""

    text: str  # as typed or transcribed, without the wake word; empty for the wake word alone
    addressed: bool  # it had the wake word
    start_s: float = 0.0
    end_s: float = 0.0
    audio: Audio | None = None  # its own span, wake word included; None when typed
    cut_short: bool = False  # it ran into `Attention.limit_s`
    evidence: Evidence | None = None  # None when `text` is all there is
    tentative: bool = False  # it may be mere talk, so anything but a clear command is let be
    source: Source = field(default_factory=Source)
    parse: Parse | None = None  # which the session need not make again


@dataclass(frozen=True, eq=False)
class Talk:
    """A stretch of conversation, transcribed because `Attention` asked for the story."""

    text: str
    audio: Audio | None = None


class Clarity(Enum):
    """What the parser makes of an utterance so far, which tells hearing how long to wait for more."""

    PLAIN = auto()  # a sentence of the templates, clearly heard
    CLEAR = auto()
    LIKELY = auto()  # enough to act on, if decoding it again finds nothing better
    FREE_WORDS = auto()  # it ends in words of the speaker's choosing, so any pause may be for thought
    OPEN = auto()  # clear, but more words would change it: "pass the story"
    UNFINISHED = auto()  # "give two points to"
    UNCLEAR = auto()

    @property
    def is_clear(self) -> bool:
        return self not in (Clarity.UNFINISHED, Clarity.UNCLEAR)

    @property
    def settled(self) -> bool:
        """Decoding it again would be wasted."""
        return self in (Clarity.PLAIN, Clarity.CLEAR)


class Phrasing(Protocol):
    """What players tend to say, beyond the templates."""

    def oddness(self, before: str, word: str, whole: bool) -> float:
        """From 0 to 1, of a lower-case word, or the start of one, after another. "" is a sentence's edge."""


@dataclass(frozen=True)
class Attention:
    """What to listen for now.

    Each `Intents` has its lists filled in, and stays the same object until its sentences change, because
    recognisers cache what they compile from it. A wildcard may only end a sentence, after fixed words.
    """

    commands: Intents  # heard after the wake word, which the templates leave out
    understand: Callable[[Utterance], Parse]  # safe to call from any thread
    answers: Intents | None = None  # heard bare, and only as a whole utterance; also after the wake word
    woken: bool = False  # the wake word was just said alone, so a command needs none
    dictation: bool = False  # any other utterance is wanted too, with a free transcript
    pause_s: float = 0.0  # a bare answer or a dictation ends only after a pause this long
    limit_s: float = 8.0  # the longest such utterance; it is cut there
    story: bool = False  # all other talk is wanted, as `Talk`
    phrasing: Callable[[], Phrasing | None] = lambda: None  # of commands; loaded when first needed


@dataclass(frozen=True)
class Match:
    """Who spoke: `speaker` when sure, and `likeliest` in any case where a voice is at all close."""

    speaker: PlayerId | None = None
    likeliest: PlayerId | None = None
    probable: bool = False  # `likeliest` is good enough when little is at stake
    stranger: bool = False  # it is unlike every voice that is known
    # How far each player whose voice it could be trails the likeliest. A lead of 1 can be probable.
    behind: Mapping[PlayerId, float] = field(default_factory=dict, compare=False, repr=False)
    nobodys: bool = False  # it came from where no player sits, as a loudspeaker's sound does
    embedding: Audio | None = field(default=None, compare=False, repr=False)  # if it is fit to learn from


class Voices(Protocol):
    """Tells the players' voices apart."""

    def know(
        self, enrolments: Mapping[PlayerId, Sequence[Audio]], learnt: Mapping[PlayerId, bytes] | None = None
    ) -> None:
        """Replaces the set of known voices. Cheap for the voices that have not changed."""

    def identify(self, recordings: Sequence[Audio]) -> Match:
        """Judges recordings of one person together."""

    def learn(self, player: PlayerId, match: Match, *, confirmed: bool) -> bytes | None:
        """All that has now been learnt of them, for a later `know`. None if this was too doubtful."""


class Transcriber(Protocol):
    """The part of a recogniser that learns how a name sounds. Any thread may call it."""

    def transcribe(self, audio: Audio) -> str: ...

    def score(self, audio: Audio, texts: Sequence[str]) -> list[float]:
        """The log-probability that the recording says each plain text. All are equal if it cannot tell."""


class Cue(StrEnum):
    """Short sounds that the Referee synthesises."""

    CHIME = "chime"
    TICK = "tick"
    DRUM_ROLL = "drum roll"
    FANFARE = "fanfare"
    SAD_TROMBONE = "sad trombone"
    TRAILER = "trailer"
    APPLAUSE = "applause"
    DUN_DUN_DUN = "dun dun dun"
    THUNDER = "thunder"
    EXPLOSION = "explosion"
    RIMSHOT = "rimshot"
    CRICKETS = "crickets"
    GONG = "gong"
    BUZZER = "buzzer"
    MAGIC = "magic"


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
    artist: str = ""  # several are parted by semicolons
    album: str = ""


FAVOURITES, EVERYTHING = "favourites", "everything"
_CLOSE_ENOUGH = 84.0


@dataclass(frozen=True)
class Selection:
    """Some tracks: those that have a name of this kind, or the favourites, or everything."""

    kind: str
    name: str = ""
    artist: str = ""  # only theirs
    in_order: bool = False


@dataclass(frozen=True)
class Finding:
    """What a request for music may have meant."""

    selection: Selection
    closeness: float  # out of 100
    said: str  # the request, as it would then have been worded
    is_sure: bool = True  # otherwise the words may well name some other song, which the car lacks

    @property
    def is_close(self) -> bool:
        return self.closeness >= _CLOSE_ENOUGH


@dataclass(frozen=True)
class Taste:
    """Marks of tracks, the latest last."""

    favourites: list[str] = field(default_factory=list)
    banned: list[str] = field(default_factory=list)

    @staticmethod
    def mark(path: str) -> str:
        """It stands for the path, which may hold the name of a player who is later forgotten."""
        return hashlib.blake2s(os.fsencode(path), digest_size=8).hexdigest()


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


class Pairing(Protocol):
    """Pairs with the car's stereo, for a limited time. No call blocks."""

    @property
    def open(self) -> bool: ...

    def start(self) -> None: ...

    def stop(self) -> None: ...

    def forget(self) -> None: ...

    def news(self) -> list[str]:
        """Sentences to say aloud. Each is handed out once."""


class Repertoire(Protocol):
    """What music there is. Any thread may ask."""

    def moods(self) -> Mapping[str, str]:
        """Every speakable mood word, synonyms included, and the mood it means. Cheap to call often."""

    def mood_for(self, scene: str) -> str | None:
        """By its meaning. None for words that describe no scene or feeling."""

    def chances(self, talk: str) -> Mapping[str, float]:
        """That a stretch of talk is a story in each mood, or is real life."""

    def spelt(self, words: str) -> Finding | None:
        """The title, artist, album, genre or playlist that a request names to the letter."""

    def likeliest(self, words: str) -> list[Finding]:
        """A few that it may name, the closest first."""


class Jukebox(Repertoire, Protocol):
    """Chooses music. It opens no device."""

    def next_track(self, selection: Selection, taste: Taste | None = None, after: str = "") -> Track | None:
        """Shuffles without repeats, or else gives the one `after` a path. None is banned."""

    def file_under(self, track: Track, mood: str) -> None:
        """Raises RefereeError if that could not be saved."""

    def skip_broken(self, track: Track) -> None:
        """Offers this track no more until the next start."""

    def suggest(self, talk: str) -> str:
        """A mood that fits some lines of a story, or a genre."""
