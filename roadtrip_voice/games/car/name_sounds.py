"""How a player's name is said, where its spelling misleads: learnt from them, and said back to them."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.car import names
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.ports import PlayerId

MOST_TRIES = 3


def usable(step: Step, sounds: list[str], player: PlayerId | None = None) -> list[str]:
    """Those that could not be taken for another player, or for a word of the Referee's."""
    return [sound for sound in sounds if not names.objection(step, sound, own=player, spoken=False)]


@command("LearnName")
def learn_name(step: Step, heard: Heard) -> None:
    """Its owner has the last word, so nobody can be given a rude name behind their back."""
    player = step.player(heard)
    asked = heard.speaker if heard.speaker in step.grown_ups else player
    if asked is None or not step.able(asked):
        raise Refusal(f"Let's wait until {step.name(player)} can tell me")
    if "name" in heard.slots:
        _offer(step, SayName(player=asked, owner=player), [names.name_in(heard.slots["name"]) or ""])
    else:
        step.ask(SayName(player=asked, owner=player))


@dataclass(kw_only=True)
class _Naming(Question, tag=None):
    owner: PlayerId

    def moot(self, step: Step) -> bool:
        return self.owner not in step.people

    def repeats(self, other: Question) -> bool:
        return isinstance(other, _Naming)

    def silence(self, step: Step) -> None:
        step.say("No change.")


@dataclass(kw_only=True)
class SayName(_Naming, tag="say-name"):
    asks_for: ClassVar = "name"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 0.9

    def prompt(self, step: Step) -> None:
        whose = "my" if self.player == self.owner else "their"
        step.say(f"Say: {whose} name is, and then the name.")

    def answered(self, step: Step, heard: Heard) -> None:
        _offer(step, self, heard.sounds or [names.name_in(heard.slots["text"]) or ""])


def _offer(step: Step, asking: _Naming, sounds: list[str]) -> None:
    if not (sounds := usable(step, sounds, asking.owner)[:MOST_TRIES]):
        raise Refusal("I couldn't tell that from other words, so try again or pick a nickname")
    step.ask(LikeThat(player=asking.player, owner=asking.owner, sounds=sounds))


@dataclass(kw_only=True)
class LikeThat(_Naming, tag="name-like-that"):
    sounds: list[str]

    def prompt(self, step: Step) -> None:
        step.say(f"{self.sounds[0]}. Like that?")

    def respellings(self) -> dict[str, str]:
        return {self.sounds[0]: self.sounds[0]}  # even if it is how the name is written

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes" and usable(step, self.sounds[:1], self.owner):
            person = step.people[self.owner]
            step.people[self.owner] = replace(
                person, sounds_like=names.respelling(person.name, self.sounds[0])
            )
            step.say(f"Got it, {person.name}.")
        elif self.sounds[1:]:
            step.ask(replace(self, sounds=self.sounds[1:]))
        else:
            step.say(f"Sorry. To try again, {step.tip('learn my name')}.")
