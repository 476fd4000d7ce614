"""One round's movie: its seven assets, who suggests next, and the trailer."""

from dataclasses import dataclass, field

from roadtrip_voice.games.core.events import NoteId, Quote
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.words import listed
from roadtrip_voice.ports import Cue, PlayerId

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

    @property
    def free(self) -> list[str]:
        return [asset for asset in ASSETS if asset not in self.assets]

    def next_suggester(self, step: Step) -> PlayerId | None:
        """Those in, once each; then those knocked out, round and round. If nobody is out, those in again.

        Anyone who missed the throw joins the going round.
        """
        able = [player for player in step.able_players(after=self.producer) if player != self.producer]
        for player in self.ins:
            if player in able and player not in self.suggested:
                self.suggested.append(player)
                return player
        anyone_out = any(player in able for player in self.outs)
        circle = [player for player in able if not (anyone_out and player in self.ins)]
        if all(player in self.gone_round for player in circle):
            self.gone_round = []
        waiting = [player for player in circle if player not in self.gone_round]
        self.gone_round += waiting[:1]
        return next(iter(waiting), None)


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


def read_so_far(step: Step, movie: Movie) -> None:
    for asset, note in movie.assets.items():
        step.say(f"{asset.capitalize()}:", Quote(note))
    step.say(what_is_left(movie.free))


def what_is_left(free: list[str]) -> str:
    return f"That leaves {listed(f'the {asset}' for asset in free)}."
