"""Who the grown-ups are. The first to enrol as the Driver is one, and only a grown-up makes another."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.car import names
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.ports import PlayerId


@command("GrownUp")
def grown_up(step: Step, heard: Heard) -> None:
    player = step.known_player(heard)
    if step.people[player].grown_up:
        step.say(f"I know {step.name(player)} is a grown-up.")
        return
    if heard.speaker == player:
        way = f", so ask {step.name(step.grown_ups[0])} to tell me" if step.grown_ups else ""
        raise Refusal(f"You can't make yourself a grown-up{way}")
    if any(person.grown_up for person in step.people.values()):
        step.only(heard, step.grown_ups, "Only a grown-up can name another")
    elif step.seats.driver not in (speaker := step.speaker(heard), player) or speaker == player:
        raise Refusal("I know no grown-ups yet, so someone else must tell me that the Driver is one")
    step.people[player] = replace(step.people[player], grown_up=True)
    step.say(f"{step.name(player)} is a grown-up.")
    if not (step.joint or step.question):
        step.aside("Grown-ups can run the music, settle the seats and undo anything.")


@command("AllGrownUp")
def all_grown_up(step: Step, heard: Heard) -> None:
    step.only(heard, step.grown_ups, "Only a grown-up can tell me that")
    for player in _children(step):
        step.people[player] = replace(step.people[player], grown_up=True)
    step.say("Everyone aboard is a grown-up.")


def _children(step: Step) -> list[PlayerId]:
    return [player for player in step.seats.aboard if step.is_person(player) and player not in step.grown_ups]


def ask_who_else(step: Step) -> None:
    """At the first start, so that a parent who did not enrol as the Driver is not left a child."""
    if step.grown_ups and _children(step):
        step.ask(WhoElseIsGrownUp(player=step.grown_ups[0], move=step.new_id()))


@dataclass(kw_only=True)
class WhoElseIsGrownUp(Question, tag="who-else-is-grown-up"):
    """The answer is given as a command, so that an unclear voice is asked about as any other would be."""

    asks_for: ClassVar = "grown-ups"
    answers: ClassVar = ("Aboard", "AllGrownUp", "Everyone", "Nobody", "No", "Cancel")
    choices: ClassVar = "which names, or nobody"
    needs_voice: ClassVar = True

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, who else is a grown-up?")

    def answered(self, step: Step, heard: Heard) -> None:
        speaker = self.player if heard.probable and heard.likeliest == self.player else heard.speaker
        named = [step.name(each) for each in names.everyone_named(step, heard) if each != self.player]
        commands = [Heard("GrownUp", {"player": name}) for name in named]
        if heard.intent in ("AllGrownUp", "Everyone"):
            commands = [Heard("AllGrownUp")]
        if commands:
            step.obey(replace(commands[0], speaker=speaker, likeliest=self.player, then=commands[1:]))

    def silence(self, step: Step) -> None:
        step.aside("You can tell me later.")


@command("NotGrownUp")
def not_grown_up(step: Step, heard: Heard) -> None:
    player = step.known_player(heard)
    if not step.people[player].grown_up:
        step.say(f"I know {step.name(player)} isn't a grown-up.")
        return
    step.only(heard, step.grown_ups, "Only a grown-up can change that")
    if step.grown_ups == [player]:
        raise Refusal("The car needs a grown-up, so name another first")
    step.people[player] = replace(step.people[player], grown_up=False)
    step.say(f"{step.name(player)} is no longer a grown-up.")


@command("WhoIsGrownUp")
def who_is_grown_up(step: Step, heard: Heard) -> None:
    if not step.grown_ups:
        step.say("I know of no grown-up in the car.")
    else:
        being = "is the grown-up" if len(step.grown_ups) == 1 else "are the grown-ups"
        step.say(f"{step.names(step.grown_ups)} {being}.")
