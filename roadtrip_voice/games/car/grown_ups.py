"""Who the grown-ups are. Whoever enrols as the Driver is one, and only a grown-up makes another."""

from dataclasses import replace

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command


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
    step.aside("Grown-ups can run the music, settle the seats and undo anything.")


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
