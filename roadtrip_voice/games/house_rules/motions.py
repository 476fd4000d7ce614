"""Rule zero: a proposal stands unless someone objects, and only then is there a vote."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.question import Question, RollCall
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number


@dataclass(kw_only=True)
class Motion(Tagged, tag=None):
    proposer: PlayerId

    def state_it(self, step: Step) -> None:
        raise NotImplementedError

    def carry(self, step: Step) -> None:
        raise NotImplementedError

    def amend(self, step: Step, heard: Heard) -> None:
        """Puts it again, with another number."""
        raise Refusal("There's no number in that to change")

    def notes(self) -> Iterable[NoteId]:
        return ()


@dataclass(kw_only=True)
class Objections(Question, tag="objections"):
    motion: Motion

    asks_for: ClassVar = "objection"
    answers: ClassVar = ("Object", "NoObjection", "Amend", "Cancel")
    explained: ClassVar = "Say nothing, and it passes. Object, and everyone votes."

    def prompt(self, step: Step) -> None:
        self.motion.state_it(step)
        step.say("Any objections?")

    def name_the_choices(self, step: Step) -> None:
        step.say("If you're against it, say: I object.")

    def takes(self, step: Step, heard: Heard) -> bool:
        """One person's "no" settles nothing, since another may still object."""
        return heard.intent != "NoObjection" and (heard.speaker is None or heard.speaker in step.seats.aboard)

    def answered(self, step: Step, heard: Heard) -> None:
        """An objector whose voice was unclear is simply asked with the rest."""
        if heard.intent == "Amend":
            self.motion.amend(step, heard)
            return
        if heard.speaker == self.motion.proposer:
            step.say("Withdrawn.")
            return
        objector = {} if heard.speaker is None else {heard.speaker: 0}
        step.say("We'll vote.")
        Vote(motion=self.motion, replies={self.motion.proposer: 1, **objector}).call_next(step)

    def silence(self, step: Step) -> None:
        self.motion.carry(step)

    def repeats(self, other: Question) -> bool:
        return isinstance(other, Objections) and other.motion == self.motion

    def notes(self) -> Iterable[NoteId]:
        return self.motion.notes()


@dataclass(kw_only=True)
class Vote(RollCall, tag="vote"):
    """It needs more than half of the awake players, not counting a silent Driver."""

    motion: Motion

    asks_for: ClassVar = "vote"
    explained: ClassVar = "It passes if more than half of you say yes."

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, yes or no to {step.name(self.motion.proposer)}'s proposal?")

    def finish(self, step: Step) -> None:
        voiced = {player for player, reply in self.replies.items() if reply is not None}
        voters = voiced | {player for player in step.able_players() if player != step.seats.driver}
        ayes = sum(reply == 1 for reply in self.replies.values())
        step.say(f"{number(ayes).capitalize()} to {number(len(voters) - ayes)}.")
        if ayes * 2 > len(voters):
            self.motion.carry(step)
        else:
            step.say("It fails.")

    def repeats(self, other: Question) -> bool:
        return False

    def notes(self) -> Iterable[NoteId]:
        return self.motion.notes()
