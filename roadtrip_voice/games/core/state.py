"""All that the rules know, in three parts: what undo restores, what is only saved, and what is neither.

The fields of the first two are the stored format: see docs/storage.md before changing one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from roadtrip_voice.games.core.conversation import Conversation
from roadtrip_voice.games.core.events import NoteId, Speech
from roadtrip_voice.games.core.later import Appointment
from roadtrip_voice.games.core.play import Memory, Play
from roadtrip_voice.games.core.question import Either, Question
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.ports import PlayerId, Selection, Taste, Track

UNDO_DEPTH = 100


@dataclass(frozen=True)
class Player:
    name: str
    voice: list[NoteId] = field(default_factory=list)
    is_person: bool = True  # only people are stored: the Referee and its pretend players never are
    nicknames: list[str] = field(default_factory=list)
    grown_up: bool = False
    sounds_like: str = ""  # the name respelt, if its spelling misleads

    @property
    def names(self) -> list[str]:
        return [self.name, *self.nicknames]

    @property
    def aliases(self) -> list[str]:
        """All that stands for the name when it is heard."""
        return [*self.nicknames, *filter(None, [self.sounds_like])]

    @property
    def profile(self) -> Profile:
        return Profile(self.name, self.nicknames, self.grown_up, self.sounds_like)


@dataclass(frozen=True)
class Profile:
    """What undo restores of a player, which is all but their voice."""

    name: str
    nicknames: list[str]
    grown_up: bool
    sounds_like: str = ""


REFEREE: PlayerId = 2**52  # when it plays. The counter of ids never gets this far
_THE_REFEREE = Player("the Referee", is_person=False)


def who(people: dict[PlayerId, Player], player: PlayerId | None) -> Player | None:
    return _THE_REFEREE if player == REFEREE else None if player is None else people.get(player)


@dataclass
class Result:
    game: str
    points: dict[PlayerId, int]
    winners: list[PlayerId]


@dataclass(frozen=True, order=True)
class Standing:
    """How a player's trip is going."""

    wins: int = 0
    points: int = 0


@dataclass
class ScoreChange:
    by: list[PlayerId]
    player: PlayerId
    points: int


@dataclass
class Rulebook:
    rules: dict[int, NoteId] = field(default_factory=dict)
    last_number: int = 0
    proposers: dict[int, PlayerId] = field(default_factory=dict)  # the "I" of each rule's present wording
    repealed_bedfellows: list[str] = field(default_factory=list)
    triggers_since: NoteId | None = None  # older wordings date from when a rule could only score


CAR: PlayerId = 0  # holds a counter that everyone shares


@dataclass
class Counter:
    """A number of the car's own invention."""

    values: dict[PlayerId, int] = field(default_factory=dict)
    start: int | None = None  # for whoever has no value yet, if everyone was given one
    least: int = 0
    most: int | None = None


@dataclass
class Board:
    """The games and the seats. A command that changes this is a move."""

    seed: int = 0
    trip: int = 1
    seats: Seats = field(default_factory=Seats)
    game: str | None = None
    plays: dict[str, Play] = field(default_factory=dict)
    games_started: int = 0
    games_finished: int = 0  # on this trip
    results: list[Result] = field(default_factory=list)  # the latest few of this trip
    result: Result | None = None  # on show until the next game starts
    standings: dict[PlayerId, Standing] = field(default_factory=dict)  # on this trip
    arrived: bool = False  # and no game has been played since
    last_won: list[Result] = field(default_factory=list)  # of each game, on any trip; the newest is last
    last_trip_winners: list[PlayerId] = field(default_factory=list)
    drove: list[PlayerId] = field(default_factory=list)  # before the present Driver, since the last arrival
    score_change: ScoreChange | None = None
    rulebook: Rulebook = field(default_factory=Rulebook)
    counters: dict[str, Counter] = field(default_factory=dict)  # the one that changed last is last
    jottings: list[NoteId] = field(default_factory=list)
    appointments: list[Appointment] = field(default_factory=list)
    taste: Taste = field(default_factory=Taste)
    ages: dict[PlayerId, int] = field(default_factory=dict)  # in years, as last told
    quiz_rungs: dict[PlayerId, int] = field(default_factory=dict)  # see games/quiz/levels.py
    drawn: dict[str, int] = field(default_factory=dict, compare=False)  # a card alone is not a move

    @property
    def play(self) -> Play | None:
        return self.plays[self.game] if self.game else None

    def count(self, result: Result) -> None:
        """Adds a game to the standings, unless nobody won it."""
        if not result.winners:
            return
        self.last_won = [*(other for other in self.last_won if other.game != result.game), result]
        for player, points in result.points.items():
            had = self.standings.get(player, Standing())
            self.standings[player] = Standing(had.wins + (player in result.winners), had.points + points)

    def notes(self) -> Iterator[NoteId]:
        yield from self.rulebook.rules.values()
        yield from self.jottings
        for play in self.plays.values():
            yield from play.notes()


@dataclass(frozen=True)
class Move:
    number: int
    origin: int  # shared by the pieces of a move whose answers came after another move
    maker: PlayerId | None
    intent: str
    before: Board
    music: Music | None = None  # as it was, if a command in the same breath changed it
    profiles: dict[PlayerId, Profile] = field(default_factory=dict)  # as they were, if it changed them


@dataclass
class Music:
    mood: str | None = None
    track: Track | None = None
    on: bool = False
    paused: bool = False
    volume: int = 4
    selection: Selection | None = None  # what is playing in place of a mood
    place: str = ""  # the path of its latest track
    queue: list[Track] = field(default_factory=list)
    earlier: list[Track] = field(default_factory=list)  # the latest is last
    muted: bool = False  # a pause that anyone may end
    repeating: bool = False
    last_track: bool = False  # it stops after this one
    following: bool = False  # the story


@dataclass
class Cabin:
    """What survives a power cut but is not undone."""

    last_id: int = 0  # of players, notes and moves alike
    questions: list[Question] = field(default_factory=list)  # the last is open
    quiet: bool = False
    voice_volume: int = 4
    music: Music = field(default_factory=Music)
    busy: PlayerId | None = None
    own_throws: bool = False
    unclear: dict[PlayerId, int] = field(default_factory=dict)
    woke_by_speaking: list[PlayerId] = field(default_factory=list)  # undo leaves them awake
    deck_seed: int | None = None
    read_out: dict[str, int] = field(default_factory=dict)  # cards that undo must not put back
    memories: list[Memory] = field(default_factory=list)
    challenged: list[int] = field(
        default_factory=list
    )  # the latest claims that were voted on, by their moves
    clock_s: float = 0.0  # for what is set for later. It runs only while the power is on
    wound_s: float = 0.0  # when it was last brought up to date, on the session's clock
    kept: dict[int, float] = field(default_factory=dict)  # when each appointment was last kept


@dataclass(frozen=True)
class Telling:
    """What the Referee has gathered of an Adventure's story since it last spoke up."""

    words: int = 0  # how many
    scenery: str | None = None  # the latest that is new
    questions: int = 0  # that it has asked unbidden


@dataclass
class Moment:
    """What a power cut loses."""

    dormant: bool = False  # timers and music wait until someone addresses the Referee
    last_asked: Question | None = None
    reminded: bool = False
    asked_again: bool = False  # after an answer that was not understood
    asked_for_proof: bool = False  # after an answer in a voice that could be anyone's
    chats: int = 0  # replies that could have been worded another way
    asked: tuple[Question, ...] = ()  # aloud and unanswered, once for each time
    conversation: Conversation = field(default_factory=Conversation)
    told_of_quiet: bool = False
    tips_given: tuple[str, ...] = ()  # since help was last asked for
    card_on_offer: tuple[NoteId, str] | None = None  # with its asset, to a player who is stuck for an idea
    last_reply: tuple[Speech, ...] = ()
    telling: Telling = Telling()
    real: State | None = None  # put aside during practice


@dataclass(frozen=True)
class State:
    """Never changed once made: a step works on copies."""

    board: Board = field(default_factory=Board)
    cabin: Cabin = field(default_factory=Cabin)
    people: dict[PlayerId, Player] = field(default_factory=dict)
    history: tuple[Move, ...] = ()
    moment: Moment = field(default_factory=Moment)

    @property
    def question(self) -> Question | None:
        return open_question(self.board, self.cabin)

    @property
    def awaited(self) -> Question | None:
        """What to listen for: the open question, and with a mere guess, the one beneath it too."""
        beneath = open_question(self.board, replace(self.cabin, questions=self.cabin.questions[:-1]))
        if self.question and self.question.is_guess and beneath:
            return Either(guess=self.question, beneath=beneath)
        return self.question

    @property
    def follows_story(self) -> bool:
        play, otherwise_engaged = (
            self.board.play,
            self.cabin.quiet or self.moment.dormant or self.cabin.questions,
        )
        return play is not None and not otherwise_engaged and play.follows_story(self.board.seats)

    def respellings(self) -> dict[str, str]:
        """For the Referee's voice."""
        known = {person.name: person.sounds_like for person in self.people.values() if person.sounds_like}
        return known | (self.question.respellings() if self.question else {})

    def notes(self) -> set[NoteId]:
        """Every note that the rules could still ask for."""
        boards = (self.board, *(move.before for move in self.history))
        return {
            *(note for board in boards for note in board.notes()),
            *(note for question in self.cabin.questions for note in question.notes()),
            *(note for person in self.people.values() for note in person.voice),
        }


def open_question(board: Board, cabin: Cabin) -> Question | None:
    if cabin.questions:
        return cabin.questions[-1]
    return board.play.question if board.play else None
