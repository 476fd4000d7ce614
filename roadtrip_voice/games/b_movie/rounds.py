"""The game, its laps and rounds, and the throw that opens each round."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

from roadtrip_voice.games.b_movie import hints, prompt
from roadtrip_voice.games.b_movie.movie import InRound, Movie, Rated, best_rated, current_game, current_movie
from roadtrip_voice.games.b_movie.story import LastScene, Story
from roadtrip_voice.games.b_movie.suggestions import ask_for_asset
from roadtrip_voice.games.core.events import Heard, NoteId, Overheard
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.question import RollCall
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.host import lobby
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import listed, number

MOST_LAPS = 10
MOST_TITLES = 3


@dataclass(kw_only=True)
class BMovie(Play, tag="b-movie"):
    """A round is under way exactly while `question` is set."""

    laps: int = 1
    laps_done: int = 0
    had_turn: list[PlayerId] = field(default_factory=list)  # in this lap
    banked: dict[PlayerId, int] | None = None  # the points when the last lap was done
    movie: Movie | None = None
    rated: list[Rated] = field(default_factory=list)

    game: ClassVar = "b-movie"
    title: ClassVar = "B Movie"
    fewest_players: ClassVar = 4
    blank_view: ClassVar = {"movie": None}
    pitch: ClassVar = "you make up a terrible film together"
    lesson: ClassVar = (
        "You take turns as Producer. Everyone throws one, two or three, and those who match the Producer "
        "suggest first. Between you, name a character, prop, setting, plot twist, finale, special effect and "
        "genre. On your turn, just tell me your idea, or pass. The Producer then tells a movie that "
        "uses all seven, without stopping, and finishes with the words, the end. Each rating of two or three "
        "scores a point. Most points wins."
    )

    def begin(self, step: Step, heard: Heard) -> None:
        self.laps = heard.slots.get("laps", 1)
        if self.laps not in range(1, MOST_LAPS + 1):
            raise Refusal(f"B Movie is one to {number(MOST_LAPS)} laps")
        step.say("B Movie!" if self.laps == 1 else f"B Movie, {number(self.laps)} laps!")
        if self.referee_plays(step.seats):
            step.say("I'll take a seat, as a critic.")
        self.start_round(step, step.speaker(heard))

    def referees_part(self, seats: Seats) -> str:
        return "I'll take a seat, to suggest and to be a critic"

    def follows_story(self, seats: Seats) -> bool:
        listening = isinstance(self.question, Story | LastScene)
        return listening and self.movie is not None and self.movie.listened_to and self.referee_plays(seats)

    def overhear(self, step: Step, talk: Overheard) -> None:
        assert isinstance(self.question, Story | LastScene)
        self.question.overhear(step, talk)

    def start_round(self, step: Step, producer: PlayerId) -> None:
        self.movie, self.question = Movie(producer), None
        prompt.put_away(step)
        step.say(f"{step.name(producer)} is the Producer.")
        throws = Throws()
        if step.cabin.own_throws and len(step.able_players()) > 1:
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
            step.aside(f"To go on, {step.tip('next round')}.")

    def closing_words(self, step: Step) -> None:
        """A two scores the same as a three, so ties are common. They stand, but the threes get their due."""
        best = best_rated(self.rated)
        titles = listed(f"{step.name(movie.producer)}'s {step.text(movie.title)}" for movie in best)
        if len(self.rated) > 1 and 0 < len(best) <= MOST_TITLES:
            step.say(f"Rated highest{', level' if best[1:] else ''}: {titles}.")
        elif len(best) > MOST_TITLES:
            step.say(f"{number(len(best)).capitalize()} movies were rated highest, all level.")
        if len(step.seats.awake) == 1:
            step.aside(f"For another, {step.tip('start B Movie')}.")

    def final_points(self) -> dict[PlayerId, int] | None:
        return self.banked

    def bank(self) -> None:
        self.banked = dict(self.points)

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
        yield from (movie.title for movie in self.rated)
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


@dataclass(kw_only=True)
class Throws(InRound, RollCall, tag="throws"):
    asks_for: ClassVar = "throw"
    answers: ClassVar = ("Number",)
    choices: ClassVar = "one, two or three"
    explained: ClassVar = "Pick one, two or three. Match the Producer, and you give your idea first."

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}?" if self.replies else f"{step.name(self.player)}, your number?")

    def lapsed(self, step: Step) -> bool:
        return super().lapsed(step) or not step.cabin.own_throws

    def silence(self, step: Step) -> None:
        if step.cabin.own_throws:
            current_movie(step).note_silence(step, self.player)
        super().silence(step)

    def decided(self, step: Step) -> bool:
        return not step.cabin.own_throws

    def finish(self, step: Step) -> None:
        """Throws for anyone who has not."""
        movie = current_movie(step)
        key = self.replies.get(movie.producer) or step.pick((1, 2, 3))
        others = [player for player in step.able_players(after=movie.producer) if player != movie.producer]
        movie.ins = [player for player in others if (self.replies.get(player) or step.pick((1, 2, 3))) == key]
        movie.outs = [player for player in others if player not in movie.ins]
        if self.replies or not current_game(step).referee_plays(step.seats):  # or else little hangs on it
            step.say(f"{step.name(movie.producer)} throws {number(key)}.")
            if movie.ins and movie.outs:
                step.say(f"{step.names(movie.ins)} {'are' if len(movie.ins) > 1 else 'is'} in.")
            else:
                step.say("Everyone is in." if movie.ins else "No matches, so we'll just take turns.")
        ask_for_asset(step, self)
