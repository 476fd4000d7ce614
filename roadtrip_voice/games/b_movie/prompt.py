"""The movie prompt: seven cards to make a story from, with no score."""

from dataclasses import dataclass, field

from roadtrip_voice.games.b_movie.movie import card
from roadtrip_voice.games.core.play import Memory
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.text.words import sentence


@dataclass(kw_only=True)
class Prompt(Memory, tag="movie-prompt"):
    """The latest, until a round moves on. So while there is one, "the twist" means its twist."""

    cards: dict[str, str] = field(default_factory=dict)


def cards(step: Step) -> dict[str, str]:
    return next((each.cards for each in step.cabin.memories if isinstance(each, Prompt)), {})


def deal(step: Step, *assets: str) -> None:
    for asset in assets:
        step.memory(Prompt).cards[asset] = card(step, asset)
        read(step, asset)


def read(step: Step, asset: str) -> None:
    step.say(sentence(f"The {asset} is {cards(step)[asset]}"))


def put_away(step: Step) -> None:
    cards(step).clear()
