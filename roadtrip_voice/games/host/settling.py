"""Saying how things are or should be. Each is carried out as the commands that would make it so."""

from dataclasses import replace

from roadtrip_voice.games.car.meaning import Offer
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.groups import EVERYONE
from roadtrip_voice.games.core.seats import DRIVER, PASSENGER, SHOTGUN
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.house_rules.rulings import MOST_POINTS
from roadtrip_voice.text.words import counted, number

FURTHEST_SET = 100  # points, from the score as it stands
_CHEERS = ("Well done, {name}!", "Good for {name}.", "Bravo, {name}!")
_SOOTHINGS = ("I'm staying out of that one.", "Play nicely, everyone.", "That's one for a grown-up.")


@command("SetScore")
def set_score(step: Step, heard: Heard) -> None:
    play, player = step.board.play, step.player(heard)
    if play and not play.scored:
        raise Refusal(f"{play.title} has no score")
    had, wanted = play.points.get(player, 0) if play else 0, heard.slots["points"]
    if had == wanted:
        raise Refusal(f"{step.name(player)} already has {counted(had, 'point')}")
    if abs(wanted - had) > FURTHEST_SET:
        raise Refusal(f"I can move a score by {number(FURTHEST_SET)} at most")
    intent, said = "Award" if wanted > had else "Deduct", list(step.reply)
    for left in range(abs(wanted - had), 0, -MOST_POINTS):
        step.reply = list(said)  # only the last tally is worth hearing
        slots = {"player": heard.slots["player"], "points": min(left, MOST_POINTS)}
        step.perform(replace(heard, intent=intent, slots=slots))


@command("ClearScore")
def clear_score(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None:
        raise Refusal("No game is in play")
    if "player" not in heard.slots and not any(play.points.values()):
        raise Refusal("Nobody has any points yet")
    step.perform(replace(heard, intent="SetScore", slots={"player": EVERYONE, **heard.slots, "points": 0}))


@command("WinningScore")
def winning_score(step: Step, heard: Heard) -> None:
    """It is a house rule like any other, so anyone may object."""
    text = f"First to {number(heard.slots['points'])} wins"
    step.perform(replace(heard, intent="NewRule", slots={"text": text}))


@command("SwapSeats")
def swap_seats(step: Step, heard: Heard) -> None:
    """With no names it is the two in front."""
    seats = step.seats
    if heard.slots:
        pair = [step.player(heard), step.player(heard, "other")]
    elif seats.driver is None or seats.shotgun is None or heard.speaker in seats.passengers:
        raise Refusal("Tell me who swapped with whom")
    else:
        pair = [seats.driver, seats.shotgun]
    if pair[0] == pair[1]:
        raise Refusal("Tell me who swapped with whom")
    holder, other = sorted(pair, key=lambda player: (DRIVER, SHOTGUN, PASSENGER).index(seats.role(player)))
    if seats.role(holder) == PASSENGER:
        step.say(f"{step.names(pair)} are both still Passengers.")
        return
    slots = {"player": step.name(other), "seat": seats.role(holder)}
    step.perform(replace(heard, intent="TakeSeat", slots=slots))


@command("CalledBy")
def called_by(step: Step, heard: Heard) -> None:
    """In "Ellie calls me Mummy" the name is the speaker's, and not Ellie's."""
    slots = {"player": heard.slots["player"], "name": heard.slots["name"]}
    step.perform(replace(heard, intent="Nickname", slots=slots))


@command("Commend")
def commend(step: Step, heard: Heard) -> None:
    if not _offer(step, heard, "Award", "A point for {name}?"):
        step.say_one_of([each.format(name=step.name(step.player(heard))) for each in _CHEERS])


@command("Complain")
def complain(step: Step, heard: Heard) -> None:
    if not _offer(step, heard, "BadForm", "Bad Form on {name}?"):
        step.say_one_of(_SOOTHINGS)


def _offer(step: Step, heard: Heard, intent: str, question: str) -> bool:
    """Only to a speaker who may do it, and only in a game: a kind word must not start one."""
    name = step.name(step.player(heard))
    speaker = heard.speaker or heard.likeliest
    offered = Heard(intent, {"player": name}, heard.speaker, heard.likeliest)
    if step.board.play is None or speaker is None or step.refusal_of(replace(offered, speaker=speaker)):
        return False
    Offer(player=speaker, command=offered, text=question).put(step)
    return True
