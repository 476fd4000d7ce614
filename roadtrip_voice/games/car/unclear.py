"""A command that depends on who said it, in a voice that was unclear. It never guesses a point away.

The session judges the answer to `WasThatYou` together with the command's own recording.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.car.proof import probable_speaker
from roadtrip_voice.games.car.relearning import RelearnOffer
from roadtrip_voice.games.car.seating import wake_speaker
from roadtrip_voice.games.core.events import Confirmed, Doubted, Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, Unclear
from roadtrip_voice.ports import PlayerId

UNCLEAR_BEFORE_OFFER = 3


def ask_who(step: Step, doubt: Unclear) -> None:
    """Unless the voice is probably known, and little is at stake."""
    heard = doubt.heard
    step.cabin.questions = [each for each in step.cabin.questions if each.asks_for != "meaning"]
    if (player := probable_speaker(step, heard)) is not None:
        step.begin_move(player, heard.intent)
        step.obey(replace(heard, speaker=player))
        return
    step.effects.append(Doubted(heard))
    likely = heard.likeliest if heard.likeliest in step.seats.aboard else doubt.presumed
    step.ask(WasThatYou(player=likely, command=replace(heard, seconds=0.0)))


def drop_doubts_about(step: Step, heard: Heard) -> None:
    """Saying the command again settles it. A later yes must not carry it out twice."""
    step.cabin.questions = [
        question
        for question in step.cabin.questions
        if not (isinstance(question, _Doubt) and question.is_about(heard))
    ]


@dataclass(kw_only=True)
class _Doubt(Question, tag=None):
    command: Heard

    needs_voice: ClassVar = True

    def lapsed(self, step: Step) -> bool:
        """A sleeper or a busy Driver may well have spoken."""
        return self.player is not None and self.player not in step.seats.aboard

    def _obey_as(self, step: Step, player: PlayerId) -> None:
        step.effects.append(Confirmed(self.command, player))
        _count_unclear(step, player)
        wake_speaker(step, player)
        step.begin_move(player, self.command.intent)
        step.obey(replace(self.command, speaker=player))

    def _give_up(self, step: Step, player: PlayerId | None) -> None:
        step.say("Then I'll leave it.")
        if player is not None:
            _count_unclear(step, player)

    def _vouched(self, step: Step, voucher: PlayerId, player: PlayerId) -> None:
        if voucher not in step.seats.aboard:
            raise Refusal("I need someone who's playing")
        if voucher != player and _gains(step, voucher, replace(self.command, speaker=player)):
            raise Refusal(f"{step.name(voucher)}, you'd gain by it, so I need someone else")
        self._obey_as(step, player)


@dataclass(kw_only=True)
class WasThatYou(_Doubt, tag="was-that-you"):
    answers: ClassVar = ("Yes", "No", "ItWasMe", "Vouch", "Cancel")

    def prompt(self, step: Step) -> None:
        step.say("Who was that?" if self.player is None else f"{step.name(self.player)}, was that you?")

    def takes(self, step: Step, heard: Heard) -> bool:
        return super().takes(step, heard) or heard.intent == "ItWasMe"

    def answered(self, step: Step, heard: Heard) -> None:
        named = step.known_player(heard) if heard.intent == "Vouch" else None
        claimed = named or heard.speaker or self.player or heard.likeliest
        if heard.intent == "No" or claimed is None:
            self._give_up(step, None)
        elif self.command.intent == "Relearn":  # it needs another player's yes in any case
            step.obey(replace(self.command, speaker=claimed))
        elif heard.speaker is None:
            step.ask(Vouching(command=self.command, claimed=claimed))
        elif heard.speaker == claimed:
            self._obey_as(step, claimed)
        else:
            self._vouched(step, heard.speaker, claimed)

    def silence(self, step: Step) -> None:
        self._give_up(step, self.player)


@dataclass(kw_only=True)
class Vouching(_Doubt, tag="vouching"):
    claimed: PlayerId

    asks_for: ClassVar = "vouch"
    answers: ClassVar = ("Yes", "No", "Vouch", "Cancel")

    def prompt(self, step: Step) -> None:
        step.say(f"I'm still not sure. Someone else: was that {step.name(self.claimed)}?")

    def takes(self, step: Step, heard: Heard) -> bool:
        return heard.speaker is not None

    def moot(self, step: Step) -> bool:
        return self.claimed not in step.people

    def answered(self, step: Step, heard: Heard) -> None:
        assert heard.speaker is not None
        if heard.intent == "No":
            self._give_up(step, None)
        else:
            self._vouched(step, heard.speaker, step.known_player(heard) if heard.slots else self.claimed)

    def silence(self, step: Step) -> None:
        self._give_up(step, self.claimed)


def _gains(step: Step, voucher: PlayerId, heard: Heard) -> bool:
    """Tries the command out on a copy."""
    trial = Step(step.state(), step.context)
    trial.begin_move(heard.speaker, heard.intent)
    with suppress(Unclear):
        trial.obey(heard)
    if voucher not in step.grown_ups and _grown_ups(trial) != _grown_ups(step):
        return True
    return any(
        new > old for old, new in zip(_holdings(step, voucher), _holdings(trial, voucher), strict=True)
    )


def _grown_ups(step: Step) -> list[PlayerId]:
    return [player for player, person in step.people.items() if person.grown_up]


def _holdings(step: Step, player: PlayerId) -> tuple[int, ...]:
    play = step.board.play
    seats = (player == step.seats.driver, player == step.shotgun)
    return (*seats, play.gm == player, play.winnings(player)) if play else (*seats, False, 0)


def _count_unclear(step: Step, player: PlayerId) -> None:
    """The offer is made once a trip, and waits for any question that the command itself asks."""
    count = step.cabin.unclear[player] = step.cabin.unclear.get(player, 0) + 1
    if count == UNCLEAR_BEFORE_OFFER:
        step.cabin.questions.append(RelearnOffer(player=player, starter=player, move=step.new_id()))
