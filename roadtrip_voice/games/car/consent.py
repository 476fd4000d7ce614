"""The one rule for what cannot be undone: it takes a yes in a recognised voice, from someone in charge."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Confirm, Question
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import sentence


def given(step: Step, heard: Heard, question: str, *, owner: PlayerId | None = None) -> bool:
    """Whether this very question has had its yes. If not it is asked, and a yes gives the command again.

    `owner` is the player who stands to lose by it, if there is just one.
    """
    deciders = _deciders(step, owner)
    if heard.yeses.get(question) in deciders:
        return True
    if not deciders:
        raise Refusal("That takes a grown-up's yes, and none is aboard")
    known = [player for player in deciders if step.people[player].voice or not step.context.listening]
    if not known:
        raise Refusal(f"That takes a yes from {step.name(deciders[0])}, whose voice I haven't learnt")
    free = [player for player in known if player == heard.speaker or step.able(player)]
    if not free:
        raise Refusal(f"That takes a yes from {step.name(known[0])}, who isn't free")
    asked = heard.speaker if heard.speaker in free else free[0]
    step.ask(
        Consent(
            player=asked,
            also=[player for player in known if player != asked],
            command=replace(heard, seconds=0.0),
            matter=question,
            outcome="A yes can't be undone.",
            text=sentence(f"{step.name(asked)}, {question}"),
        )
    )
    return False


def _deciders(step: Step, owner: PlayerId | None) -> list[PlayerId]:
    """No seat counts, and nor does putting the grown-ups out give a say over what belongs to everyone."""
    if step.grown_ups:
        return step.grown_ups
    if owner is not None:
        return [owner]
    everywhere = [player for player, person in step.people.items() if person.grown_up]
    return everywhere or [player for player in step.seats.aboard if step.is_person(player)]


@dataclass(kw_only=True)
class KnownYes(Question, tag=None):
    """Its yes counts only in a recognised voice. The wake word is no proof."""

    needs_voice: ClassVar = True


@dataclass(kw_only=True)
class Consent(KnownYes, Confirm, tag="consent"):
    def lapsed(self, step: Step) -> bool:
        """Whoever asked is there to answer, even a busy Driver."""
        return self.player != self.command.speaker and super().lapsed(step)
