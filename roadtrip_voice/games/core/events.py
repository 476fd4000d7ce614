"""What happens to the rules (events), and what they want done about it (effects)."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, TypeAlias

from roadtrip_voice.ports import Cue, PlayerId, Selection, Taste, Track

NoteId: TypeAlias = int  # a text, perhaps with a recording, that the store holds once
DICTATION = "Dictation"


@dataclass(frozen=True)
class Heard:
    intent: str
    slots: dict[str, Any] = field(default_factory=dict)
    speaker: PlayerId | None = None
    likeliest: PlayerId | None = None
    addressed: bool = True
    is_answer: bool = False  # it matched what the open question listens for
    seconds: float = 0.0  # of audio; zero when typed, and when a command is obeyed later than it was said
    cut_short: bool = False
    yeses: dict[str, PlayerId | None] = field(default_factory=dict)  # who has agreed to what, so far
    then: list["Heard"] = field(default_factory=list)  # said in the same breath, and part of the same move
    probable: bool = False  # `likeliest` is good enough when little is at stake
    stranger: bool = False  # the voice is unlike every player's
    sounds: list[str] = field(default_factory=list)  # of the name that was asked for, likeliest first

    @property
    def breath(self) -> list["Heard"]:
        """Each command that was said, by itself."""
        return [replace(self, then=[]), *self.then]

    by_rule: bool = False  # a house rule or a timer gave it, so it needs nobody's leave

    def means_the_same_as(self, other: "Heard") -> bool:
        return (self.intent, self.slots) == (other.intent, other.slots)


@dataclass(frozen=True)
class Guessed:
    """A command that was probably meant, or one that lacks the slot `missing`."""

    command: Heard
    missing: str = ""
    choices: tuple[str, ...] = ()  # the names that it could be
    likely: bool = False  # it was meant, more probably than not


@dataclass(frozen=True)
class Missed:
    """Words that were not understood: said to the Referee, or else perhaps in answer to its question."""

    speaker: PlayerId | None
    addressed: bool
    nearest: Heard | None = None


@dataclass(frozen=True)
class Mentioned:
    """The players who were named in a line, whatever else came of it."""

    names: tuple[str, ...]
    addressed: bool
    missed: bool


@dataclass(frozen=True)
class Overheard:
    """A stretch of the story, for a game in which the Referee is playing. Its words are never stored."""

    text: str
    speaker: PlayerId | None


@dataclass(frozen=True)
class PoweredOn:
    """Timers and music wait until someone addresses the Referee."""


@dataclass(frozen=True)
class CutOff:
    """Someone spoke over the reply, so a question in it is asked again after whatever they say."""


@dataclass(frozen=True)
class Started:
    invite: bool  # open a question to an empty car or a lone player


@dataclass(frozen=True)
class Addressed:
    """Someone spoke to the Referee without giving a command."""


@dataclass(frozen=True)
class Changed:
    """Another command has changed the players."""


@dataclass(frozen=True)
class TimedOut:
    """Nobody answered the open question."""


@dataclass(frozen=True)
class Stalled:
    """The car has been silent for minutes."""


@dataclass(frozen=True)
class Due:
    """The time has come for these appointments. With none, it only saves the time. See `later`."""

    ids: tuple[int, ...]


class Purpose(Enum):
    """What a track is chosen for."""

    GO_ON = auto()  # with what is playing
    START = auto()  # an album, an artist or the like
    INTERLUDE = auto()
    QUEUE = auto()
    FOLLOW = auto()  # the story


@dataclass(frozen=True)
class TrackChosen:
    track: Track | None
    selection: Selection
    purpose: Purpose


@dataclass(frozen=True)
class TrackEnded:
    played: bool  # or else it is broken


@dataclass(frozen=True)
class SceneChanged:
    mood: str


@dataclass(frozen=True)
class TrackFiled:
    mood: str
    saved: bool


@dataclass(frozen=True)
class MoodSuggested:
    mood: str


@dataclass(frozen=True)
class PlayerAdded:
    """From the command line, like `PlayerForgotten`."""

    name: str
    seat: str | None
    clips: int
    sounds_like: str | None = None


@dataclass(frozen=True)
class PlayerForgotten:
    name: str


MusicEvent: TypeAlias = TrackChosen | TrackEnded | SceneChanged | TrackFiled
Event: TypeAlias = (
    Heard
    | Guessed
    | Missed
    | Mentioned
    | Overheard
    | PoweredOn
    | CutOff
    | Started
    | Addressed
    | Changed
    | TimedOut
    | Due
    | Stalled
    | MusicEvent
    | MoodSuggested
    | PlayerAdded
    | PlayerForgotten
)


@dataclass(frozen=True)
class Quote:
    """A note in a reply: in its author's voice if that was recorded, otherwise read out."""

    note: NoteId


Speech: TypeAlias = str | Cue | Quote


@dataclass(frozen=True)
class Say:
    parts: tuple[Speech, ...]


@dataclass(frozen=True)
class IfUnsaved:
    """A sentence of the reply is true only once the step is on the disk. Until then, another is."""

    claim: str
    instead: str


@dataclass(frozen=True)
class Sting:
    cue: Cue


@dataclass(frozen=True)
class Rolled:
    """One throw of dice or coins. A coin has two sides, of which the second is heads."""

    sides: list[int]
    faces: list[int]
    total: int
    player: PlayerId | None


@dataclass(frozen=True)
class Taken:
    """A bare answer was accepted, or a guess is being put. Without this effect it came to nothing."""


@dataclass(frozen=True)
class Wait:
    """Send `TimedOut` after this much silence, counted from the end of the reply. Replaces any timer."""

    seconds: float
    restarts_on_talk: bool = False


@dataclass(frozen=True)
class Keep:
    note: NoteId
    text: str
    author: PlayerId | None
    recorded: bool  # with the audio of the event that caused it


@dataclass(frozen=True)
class Erase:
    """Every recording of a player, from every file, and their names from everyone's words."""

    player: PlayerId
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Moved:
    """The last entry of the history was made or added to."""


@dataclass(frozen=True)
class Undone:
    move: int


@dataclass(frozen=True)
class GameFinished:
    number: int
    game: str
    points: dict[PlayerId, int]
    winners: list[PlayerId]
    filed_trip: int | None = None  # if it ended only because its trip did


@dataclass(frozen=True)
class Highlight:
    """A line about the game in play for the souvenir page, one to a move. It must name no player."""

    game_number: int
    text: str


@dataclass(frozen=True)
class MovieMade:
    game_number: int
    title: NoteId
    producer: PlayerId
    assets: dict[str, NoteId]
    points: int


@dataclass(frozen=True)
class ChooseTrack:
    """Answered with `TrackChosen`."""

    selection: Selection
    purpose: Purpose
    taste: Taste
    after: str  # the path of the track before


@dataclass(frozen=True)
class Rewind:
    """The track plays from its beginning, even if it is the one that was playing."""


@dataclass(frozen=True)
class SuggestMood:
    """Answered with `MoodSuggested`: from a genre, or else from the recent talk."""

    genre: str | None


@dataclass(frozen=True)
class FileTrack:
    """Answered with `TrackFiled`."""

    track: Track
    mood: str


@dataclass(frozen=True)
class CheckSound:
    """Report aloud on the recording of the command."""


@dataclass(frozen=True)
class Doubted:
    """The Referee is asking who gave this command."""

    command: Heard


@dataclass(frozen=True)
class Confirmed:
    """It has been told, and may learn their voice from the command."""

    command: Heard
    speaker: PlayerId


@dataclass(frozen=True)
class Pair:
    """Start or stop pairing with the car's stereo."""

    wanted: bool


@dataclass(frozen=True)
class Unpair:
    """Forget the car's stereo."""


VoiceEffect: TypeAlias = Doubted | Confirmed
MusicEffect: TypeAlias = ChooseTrack | Rewind | SuggestMood | FileTrack
StoreEffect: TypeAlias = Keep | Erase | Moved | Undone | GameFinished | Highlight | MovieMade
Effect: TypeAlias = (
    Say
    | IfUnsaved
    | Sting
    | Rolled
    | Taken
    | Wait
    | CheckSound
    | Pair
    | Unpair
    | VoiceEffect
    | MusicEffect
    | StoreEffect
)
