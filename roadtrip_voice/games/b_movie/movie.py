"""One round's movie: its seven assets, who suggests next, and the trailer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING, ClassVar, cast

from roadtrip_voice.games.b_movie import swaps
from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.ports import Cue, PlayerId
from roadtrip_voice.text.words import listed

if TYPE_CHECKING:
    from roadtrip_voice.games.b_movie.rounds import BMovie

ASSETS = ("character", "prop", "setting", "plot twist", "finale", "special effect", "genre")
_TRAILER_LINES = {
    "genre": ("The genre that critics begged us to stop:", "From the studio that ruined this genre:"),
    "setting": ("In a setting where nobody is safe:", "Filmed at great expense, in one setting:"),
    "character": ("One character stands alone:", "Starring a character you will try to forget:"),
    "prop": ("Armed with only one prop:", "With the prop that ate the budget:"),
    "special effect": ("Gasp at the special effect:", "With a special effect too daring for television:"),
    "plot twist": ("And a plot twist nobody asked for:", "But nothing can prepare you for the plot twist:"),
    "finale": ("It all ends in one finale:", "And stay in your seats for the finale:"),
}


@dataclass
class Movie:
    producer: PlayerId
    ins: list[PlayerId] = field(default_factory=list)  # in suggesting order
    outs: list[PlayerId] = field(default_factory=list)
    suggested: list[PlayerId] = field(default_factory=list)  # those in who have had their first say
    gone_round: list[PlayerId] = field(default_factory=list)  # since the last time round began
    assets: dict[str, NoteId] = field(default_factory=dict)
    title: NoteId | None = None
    silent_driver: PlayerId | None = None
    used: list[str] = field(default_factory=list)  # the assets that the Referee has heard in the story
    listened_to: bool = False  # the Referee was playing when the story began
    authors: dict[str, PlayerId] = field(default_factory=dict)  # of the assets that are no cards, latest last
    offered_more: bool = False  # the critic has told a child what was missing

    def put(self, asset: str, note: NoteId, author: PlayerId | None) -> None:
        self.assets[asset] = note
        self.used = [each for each in self.used if each != asset]
        self.authors.pop(asset, None)
        if author is not None and author != REFEREE:
            self.authors[asset] = author

    def swap_in(self, step: Step, heard: Heard) -> tuple[str, str] | None:
        """The speaker's own ideas are tried first."""
        assets = sorted(self.assets, key=lambda asset: self.authors.get(asset) != heard.speaker)
        return swaps.swap_in(
            heard.slots["change"], {asset: step.text(self.assets[asset]) for asset in assets}
        )

    @property
    def free(self) -> list[str]:
        return [asset for asset in ASSETS if asset not in self.assets]

    @property
    def unused(self) -> list[str]:
        return [asset for asset in ASSETS if asset not in self.used]

    def note_silence(self, step: Step, player: PlayerId | None) -> None:
        if player is not None and player == step.seats.driver and step.able(player):
            self.silent_driver = player

    def left_in_peace(self, step: Step) -> list[PlayerId]:
        """A Driver who stayed silent is not asked again in the round, for as long as they are driving."""
        return [self.silent_driver] if self.silent_driver and self.silent_driver == step.seats.driver else []

    def next_suggester(self, step: Step) -> PlayerId | None:
        """Those in, once each; then those knocked out, round and round. If nobody is out, those in again.

        Anyone who missed the throw joins the going round, and so does the Referee if it is playing.
        """
        exempt = [self.producer, *self.left_in_peace(step)]
        able = [player for player in step.able_players(after=self.producer) if player not in exempt]
        for player in self.ins:
            if player in able and player not in self.suggested:
                self.suggested.append(player)
                return player
        anyone_out = any(player in able for player in self.outs)
        circle = [player for player in able if not (anyone_out and player in self.ins)]
        if circle and current_game(step).referee_plays(step.seats):
            circle.insert(0 if self.ins else len(circle), REFEREE)
        if all(player in self.gone_round for player in circle):
            self.gone_round = []
        waiting = [player for player in circle if player not in self.gone_round]
        self.gone_round += waiting[:1]
        return next(iter(waiting), None)


@dataclass
class Rated:
    title: NoteId
    producer: PlayerId
    ratings: list[int]


def best_rated(movies: list[Rated]) -> list[Rated]:
    """By their average rating, since some have more raters than others."""
    rated = [movie for movie in movies if movie.ratings]
    best = max((fmean(movie.ratings) for movie in rated), default=0)
    return [movie for movie in rated if fmean(movie.ratings) == best]


def current_game(step: Step) -> "BMovie":
    """For the questions of a round, which are open only while their game is in play."""
    return cast("BMovie", step.board.play)


def current_movie(step: Step) -> Movie:
    movie = current_game(step).movie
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
            current_game(step).move_on(step)

    def cancelled(self, step: Step) -> None:
        step.say(current_game(step).whose_turn(step))


def card(step: Step, asset: str) -> str:
    return step.draw(asset.replace(" ", "-"))


def read_trailer(step: Step, movie: Movie) -> None:
    assert movie.title is not None
    step.say(Cue.TRAILER)
    step.aside("Coming soon, to a car near you.")
    for place, (asset, lines) in enumerate(_TRAILER_LINES.items()):
        line = f"{asset.capitalize()}:" if step.context.brief else lines[(movie.title + place) % len(lines)]
        step.say(line, Quote(movie.assets[asset]))
    step.say(f"{step.name(movie.producer)} presents: {step.text(movie.title)}!")


def read_assets(step: Step, movie: Movie, assets: Iterable[str]) -> None:
    for asset in assets:
        step.say(f"{asset.capitalize()}:", Quote(movie.assets[asset]))


def read_short_list(step: Step, movie: Movie) -> None:
    read_assets(step, movie, movie.assets)
    if movie.free:
        step.say(what_is_left(movie.free))


def the(assets: list[str], last: str = "and") -> str:
    return listed((f"the {asset}" for asset in assets), last)


def what_is_left(free: list[str]) -> str:
    return f"That leaves {the(free)}."
