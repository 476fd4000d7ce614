"""For a bored car: the games that suit the people awake, and starting the one that they pick."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.text.words import counted, listed


@command("WhatToPlay")
def what_to_play(step: Step, heard: Heard) -> None:
    if not step.seats.aboard:
        step.say("I have games, but first I need players.")
        step.obey(replace(heard, intent="NewPlayer"))
        return
    step.ask(_offer(step))


def _offer(step: Step, turned_down: str | None = None) -> "WhichGame":
    awake = len(step.seats.awake)
    games = [game for game in step.context.games.values() if game.offered]
    others = [game for game in games if game.game not in (step.board.game, turned_down)]
    suited = [game.game for game in others if game.fewest_players <= awake]
    short = [game.game for game in others if game.fewest_players > awake]
    return WhichGame(suited=suited, short=short, during=step.board.play.number if step.board.play else 0)


@dataclass(kw_only=True)
class WhichGame(Question, tag="which-game"):
    """Anyone may pick, by name or by place, and may pick a game that was not offered."""

    suited: list[str]
    short: list[str]  # of players
    during: int  # the number of the game in play, if any
    pitched: bool = False  # so that asking again is short

    asks_for: ClassVar = "game"
    answers: ClassVar = ("Game", "GameNumber", "AnyGame", "DescribeGame", "Yes", "No", "Cancel")
    wait_s: ClassVar = 15.0

    @property
    def taught(self) -> str | None:
        """The one game that is left on offer once its rules have been asked for, and that a yes is for."""
        return self.suited[0] if self.pitched and len(self.suited) == 1 and not self.short else None

    def prompt(self, step: Step) -> None:
        if self.taught:
            step.say(f"Shall we play {self._titles(step, [self.taught])}?")
            return
        if self.pitched:
            step.say(f"Which shall we play: {self._titles(step, self.suited + self.short)}?")
            return
        self.pitched = True
        step.say(f"We can play {self._titles(step, self.suited or self.short)}.")
        if self.suited and self.short:
            step.say(f"I can make up the numbers for {self._titles(step, self.short)}.")
        step.aside("Ask what any of them is.")
        step.say("Which shall we play?")

    def name_the_choices(self, step: Step) -> None:
        if self.taught:
            super().name_the_choices(step)
        else:
            step.say(f"Sorry, {self._titles(step, self.suited + self.short)}?")

    def _titles(self, step: Step, games: list[str]) -> str:
        return listed((step.context.games[game].title for game in games), "or")

    def moot(self, step: Step) -> bool:
        return self.during != (step.board.play.number if step.board.play else 0)

    def repeats(self, other: Question) -> bool:
        return isinstance(other, WhichGame)

    def answered(self, step: Step, heard: Heard) -> None:
        offered = self.suited + self.short
        if heard.intent == "No" and self.taught:
            step.ask(replace(_offer(step, turned_down=self.taught), pitched=True))
            return
        if heard.intent == "No":
            step.say("Another time, then.")
            return
        if heard.intent == "DescribeGame":
            step.say(step.context.games[heard.slots["game"]].lesson.format(wake=step.context.wake_word))
            step.ask(replace(self, suited=[heard.slots["game"]], short=[]))
            return
        if heard.intent == "Game":
            game = heard.slots["game"]
        elif heard.intent == "GameNumber" and self.taught:
            _offer(step).answered(step, heard)  # by its place in the list that they heard
            return
        elif heard.intent != "GameNumber":
            choice = self.suited or self.short
            game = choice[step.board.games_started % len(choice)]
        elif heard.slots["place"] <= len(offered):
            game = offered[heard.slots["place"] - 1] if heard.slots["place"] else offered[-1]
        else:
            raise Refusal(f"I only offered {counted(len(offered), 'game')}")
        picker = heard.speaker if heard.speaker in step.seats.aboard else self.starter
        step.begin_move(picker, "Start")
        step.obey(replace(heard, intent="Start", slots={"game": game}, speaker=picker, is_answer=False))

    def silence(self, step: Step) -> None:
        step.aside("Tell me when you've picked.")
