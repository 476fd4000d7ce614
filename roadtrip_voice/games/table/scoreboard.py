"""A plain scoreboard, for any game of the car's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.ports import PlayerId


@dataclass(kw_only=True)
class Scoreboard(Play, tag="scoreboard"):
    game: ClassVar = "scoreboard"
    title: ClassVar = "the scoreboard"
    fewest_players: ClassVar = 1
    led_by_starter: ClassVar = False
    offered: ClassVar = False
    anyone_scores: ClassVar = True
    most_points: ClassVar = 1000
    pitch: ClassVar = "you play your own game, and I keep the score"
    lesson: ClassVar = (
        "Play any game you like, and I'll keep the score. Say {wake}, and tell me who gets points, or loses "
        "them. Anyone can score anyone else. House rules still hold. Most points wins when you end the game."
    )

    def begin(self, step: Step, heard: Heard) -> None:
        step.say("I'm keeping score. Anyone can give points to anyone else.")

    def tips(self, step: Step, player: PlayerId | None) -> Iterator[str]:
        yield "Tell me who gets a point, or who loses one."
        yield "Ask me to roll dice, flip a coin or set a timer."

    def whose_turn(self, step: Step) -> str:
        return "I'm only keeping score, so the turns are up to you."

    def settle(self, step: Step) -> None:
        """There is no GM to replace."""
