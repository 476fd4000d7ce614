"""The game, and a round from start to finish: throw, suggest, read back, story, rate."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from roadtrip_voice.games import lobby
from roadtrip_voice.games.b_movie import hints
from roadtrip_voice.games.b_movie.movie import Movie, card, read_trailer, what_is_left
from roadtrip_voice.games.core.events import DICTATION, Heard, MovieMade, NoteId
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.question import Question, RollCall
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.language.words import counted, listed, number, sentence
from roadtrip_voice.ports import PlayerId


@dataclass(kw_only=True)
class BMovie(Play, tag="b-movie"):
    """A round is under way exactly while `question` is set."""

    laps: int = 1
    laps_done: int = 0
    had_turn: list[PlayerId] = field(default_factory=list)  # in this lap
    banked: dict[PlayerId, int] | None = None  # the points when the last lap was done
    movie: Movie | None = None

    game: ClassVar = "b-movie"
    title: ClassVar = "B Movie"
    fewest_players: ClassVar = 4
    blank_view: ClassVar = {"movie": None}
    pitch: ClassVar = "you make up a terrible film together"
    lesson: ClassVar = (
        "You take turns as Producer. Everyone throws one, two or three, and those who match the Producer "
        "suggest first. Between you, name a character, prop, setting, plot twist, finale, special effect and "
        "genre. Just say: the prop is, and then your idea, or say pass. The Producer then tells a movie that "
        "uses all seven, without stopping, and finishes with the words, the end. Each rating of two or three "
        "scores a point. Most points wins."
    )

    def begin(self, step: Step, heard: Heard) -> None:
        self.laps = heard.slots.get("laps", 1)
        step.say(f"B Movie, {counted(self.laps, 'lap')}!")
        self.start_round(step, step.speaker(heard))

    def start_round(self, step: Step, producer: PlayerId) -> None:
        self.movie, self.question = Movie(producer), None
        step.say(f"{step.name(producer)} is the Producer.")
        throws = Throws()
        if step.cabin.own_throws:
            step.say("Throw on three. One, two, three!")
            throws.call_next(step)
        else:
            throws.finish(step)

    def next_producer(self, step: Step) -> PlayerId | None:
        last = self.movie.producer if self.movie else None
        order = [*step.before.seats.clockwise_from(last), *step.seats.aboard]
        return next((p for p in order if step.able(p) and p not in self.had_turn), None)

    def move_on(self, step: Step) -> None:
        """Drops the round, and goes straight to the next Producer of this lap if there is one."""
        self.question = None
        if (producer := self.next_producer(step)) is not None:
            self.start_round(step, producer)

    def settle(self, step: Step) -> None:
        """A lap is done when every awake player has had or skipped a turn."""
        if self.question or not self.had_turn or self.next_producer(step) is not None:
            return
        self.laps_done, self.had_turn, self.banked = self.laps_done + 1, [], dict(self.points)
        if self.laps_done == self.laps:
            lobby.finish(step, self)
        else:
            step.say(f"That's lap {number(self.laps_done)} of {number(self.laps)}.")

    def final_points(self) -> dict[PlayerId, int] | None:
        return self.banked

    def whose_turn(self, step: Step) -> str:
        if self.question and self.movie:
            return f"{step.name(self.movie.producer)} is the Producer."
        return f"{step.name(self.next_producer(step))} produces next."

    def tips(self, step: Step, player: PlayerId | None) -> Iterator[str]:
        return hints.tips(step, self, player)

    def opener(self, step: Step) -> str | None:
        return hints.opener(step, self)

    def forget(self, player: PlayerId) -> None:
        super().forget(player)
        (self.banked or {}).pop(player, None)

    def notes(self) -> Iterator[NoteId]:
        if self.movie:
            yield from self.movie.assets.values()
            yield from [self.movie.title] if self.movie.title else []

    def view(self, step: Step) -> dict[str, Any]:
        if self.movie is None:
            return {}
        return {
            "movie": {
                "producer": step.name(self.movie.producer),
                "in": [step.name(player) for player in self.movie.ins],
                "assets": {asset: step.text(note) for asset, note in self.movie.assets.items()},
                "title": step.text(self.movie.title) if self.movie.title else None,
                "lap": self.laps_done + 1,
                "laps": self.laps,
            }
        }


def current_movie(step: Step) -> Movie:
    movie = step.playing(BMovie).movie
    assert movie is not None
    return movie


@dataclass(kw_only=True)
class InRound(Question, tag=None):
    """No bare "cancel" here: a stray "never mind" must not scrap a movie."""

    in_game: ClassVar = True

    def lapsed(self, step: Step) -> bool:
        return super().lapsed(step) or not step.able(current_movie(step).producer)

    def lapse(self, step: Step) -> None:
        """A Producer who drops out keeps their turn for later in the lap."""
        producer = current_movie(step).producer
        if step.able(producer):
            self.silence(step)
        else:
            step.say(f"{step.name(producer)}'s movie is off.")
            step.playing(BMovie).move_on(step)

    def cancelled(self, step: Step) -> None:
        step.say(step.playing(BMovie).whose_turn(step))


@dataclass(kw_only=True)
class Throws(InRound, RollCall, tag="throws"):
    asks_for: ClassVar = "throw"
    answers: ClassVar = ("Number",)
    choices: ClassVar = "one, two or three"

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}?" if self.replies else f"{step.name(self.player)}, your number?")

    def lapsed(self, step: Step) -> bool:
        return super().lapsed(step) or not step.cabin.own_throws

    def decided(self, step: Step) -> bool:
        return not step.cabin.own_throws

    def finish(self, step: Step) -> None:
        """Throws for anyone who has not."""
        movie = current_movie(step)
        key = self.replies.get(movie.producer) or step.roll(3)
        others = [player for player in step.able_players(after=movie.producer) if player != movie.producer]
        movie.ins = [player for player in others if (self.replies.get(player) or step.roll(3)) == key]
        movie.outs = [player for player in others if player not in movie.ins]
        step.say(f"{step.name(movie.producer)} throws {number(key)}.")
        if movie.ins and movie.outs:
            step.say(f"{step.names(movie.ins)} {'are' if len(movie.ins) > 1 else 'is'} in.")
        else:
            step.say("Everyone is in." if movie.ins else "Nobody is in.")
        ask_for_asset(step, self)


def ask_for_asset(step: Step, after: Question) -> None:
    movie = current_movie(step)
    while movie.free:
        if (player := movie.next_suggester(step)) is not None:
            step.ask(Suggestion(player=player, starter=after.starter, move=after.move))
            return
        asset = movie.free[0]
        movie.assets[asset] = step.keep(card(step, asset))
    movie.title = step.keep(" ".join(step.draw(f"title-{part}") for part in ("start", "middle", "end")))
    read_trailer(step, movie)
    step.ask(Story(player=movie.producer, starter=after.starter, move=after.move))


_INVITATIONS = (
    "{name}, give me an asset.",
    "Over to you, {name}.",
    "{name}, what have you got?",
    "{name}, dazzle us.",
    "Your turn, {name}.",
)
_APPLAUSE = (
    "Lovely.",
    "Box office gold.",
    "Ooh.",
    "Terrible. I love it.",
    "Sold.",
    "Genius.",
    "We can afford that.",
)
LONGEST_IDEA = 400


@dataclass(kw_only=True)
class Suggestion(InRound, tag="suggestion"):
    """Each suggestion is a move of its own, so that "undo that" takes back just one."""

    asks_for: ClassVar = "asset"
    answers: ClassVar = ("Suggest", "Asset", "Pass")
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0
    wait_s: ClassVar = 30.0
    reminds: ClassVar = True

    def prompt(self, step: Step) -> None:
        play, free = step.playing(BMovie), current_movie(step).free
        invitation = _INVITATIONS[(len(free) + len(play.had_turn)) % len(_INVITATIONS)]
        step.say(invitation.format(name=step.name(self.player)))
        if len(free) <= 3:
            step.say(what_is_left(free))
        elif len(free) == 7 and not (play.had_turn or play.laps_done):
            step.aside(f"Say: the prop is, and your idea. Or pick {listed(free[:1] + free[2:], 'or')}.")

    def remind(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, name the {current_movie(step).free[0]}, or say pass.")

    def name_the_choices(self, step: Step) -> None:
        step.say(f"Say: the {current_movie(step).free[0]} is, and your idea. Or say pass.")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Pass":
            self.silence(step)
            return
        movie, asset = current_movie(step), heard.slots["asset"]
        if asset in movie.assets:
            raise Refusal(f"The {asset} is taken. {what_is_left(movie.free)}")
        if heard.intent == "Asset":
            step.ask(self)
            step.ask(Idea(player=self.player, starter=self.player, move=step.new_id(), asset=asset))
            return
        step.aside(_APPLAUSE[(len(movie.assets) + len(step.playing(BMovie).had_turn) * 3) % len(_APPLAUSE)])
        self._fill(step, asset, step.keep(heard.slots["idea"][:LONGEST_IDEA], heard))

    def silence(self, step: Step) -> None:
        asset = current_movie(step).free[0]
        idea = card(step, asset)
        step.say(sentence(f"From the deck, the {asset} is {idea}"))
        self._fill(step, asset, step.keep(idea))

    def lapse(self, step: Step) -> None:
        """The pass belongs to the move that sent them to sleep, so that one undo takes back both."""
        move = step.move, step.maker, step.intent
        super().lapse(step)
        step.move, step.maker, step.intent = move

    def _fill(self, step: Step, asset: str, note: NoteId) -> None:
        step.begin_move(self.player, "Suggest")
        current_movie(step).assets[asset] = note
        ask_for_asset(step, self)


@dataclass(kw_only=True)
class Idea(Question, tag="idea"):
    """The player said just "prop", and the idea follows."""

    asset: str

    asks_for: ClassVar = "asset"
    answers: ClassVar = ("Suggest", "Asset", "Pass", "Cancel")
    dictation: ClassVar = True
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0
    wait_s: ClassVar = 30.0

    def prompt(self, step: Step) -> None:
        step.say(f"The {self.asset} is?")

    def _turn(self, step: Step) -> Question | None:
        turn = step.board.play.question if step.board.play else None
        return turn if isinstance(turn, Suggestion) and turn.player == self.player else None

    def moot(self, step: Step) -> bool:
        return self._turn(step) is None or self.asset in current_movie(step).assets

    def answered(self, step: Step, heard: Heard) -> None:
        turn = self._turn(step)
        assert turn is not None
        if heard.intent == DICTATION:
            idea = heard.slots["text"].rstrip(" .")
            heard = replace(heard, intent="Suggest", slots={"asset": self.asset, "idea": idea})
        turn.answered(step, heard)

    def silence(self, step: Step) -> None:
        """The turn is still theirs, except that a silent Driver is not asked again."""
        turn = self._turn(step)
        if turn and self.player == step.seats.driver:
            turn.silence(step)


@dataclass(kw_only=True)
class Story(InRound, tag="story"):
    asks_for: ClassVar = "story"
    answers: ClassVar = ("TheEnd",)
    pause_s: ClassVar = 0.9  # so that "the end... of the road" is not the end
    wait_s: ClassVar = 8.0
    is_story: ClassVar = True

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, action!")

    def answered(self, step: Step, heard: Heard) -> None:
        step.begin_move(heard.speaker, "TheEnd")
        end_story(step)


def end_story(step: Step) -> None:
    step.say("Cut! Ratings on your fingers: one, two or three.")
    step.playing(BMovie).question = None
    Ratings(exempt=[current_movie(step).producer]).call_next(step)


@dataclass(kw_only=True)
class Ratings(InRound, RollCall, tag="ratings"):
    """Each two or three scores the Producer one point, even if they have nodded off since the story."""

    asks_for: ClassVar = "rating"
    answers: ClassVar = ("Number",)
    choices: ClassVar = "one, two or three"
    reminds: ClassVar = True

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}?" if self.replies else f"{step.name(self.player)}, your rating?")

    def remind(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}: one, two or three?")

    def lapsed(self, step: Step) -> bool:
        return RollCall.lapsed(self, step)

    def lapse(self, step: Step) -> None:
        self.silence(step)

    def finish(self, step: Step) -> None:
        play, movie = step.playing(BMovie), current_movie(step)
        assert movie.title is not None
        fans = [player for player, rating in self.replies.items() if rating and rating >= 2]
        play.had_turn.append(movie.producer)
        step.effects.append(
            MovieMade(play.number, movie.title, movie.producer, dict(movie.assets), len(fans))
        )
        if movie.producer in step.people:
            step.score(movie.producer, len(fans), by=fans)
            step.say(sentence(counted(len(fans), "point")), lobby.tally(step, movie.producer))
        if (producer := play.next_producer(step)) is not None:
            step.aside(f"For {step.name(producer)}'s turn, {step.tip('next round')}.")
