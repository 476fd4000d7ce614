"""Changing seats, sleeping, getting out and being busy. Points follow the person."""

from copy import deepcopy

from roadtrip_voice.games.car import consent
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.seats import DRIVER, MOST_ABOARD
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host.lobby import front_seats
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number


def wake_speaker(step: Step, player: PlayerId | None) -> None:
    """A sleeper's own words wake them. That is no move, so undo does not send them back to sleep."""
    if player is not None and player in step.seats.asleep:
        step.seats.wake(player)
        step.cabin.woke_by_speaking = sorted({*step.cabin.woke_by_speaking, player})
        step.before = deepcopy(step.board)


@command("TakeSeat")
def take_seat(step: Step, heard: Heard) -> None:
    player, seat = step.player(heard), heard.slots["seat"]
    doing = f"{step.name(player)} {'is driving' if seat == DRIVER else 'has shotgun'}"
    if step.seats.holder(seat) == player:
        raise Refusal(f"I know {doing}")
    new_driver = player if seat == DRIVER else step.seats.shotgun if player == step.seats.driver else None
    if new_driver in step.seats.asleep:
        raise Refusal(f"{step.name(new_driver)} is asleep, and can't drive")
    if new_driver is not None and needs_leave_to_drive(step, new_driver, heard.speaker):
        settled = consent.given(step, heard, f"is {step.name(new_driver)} really driving?")
    else:
        deciders, question = [step.shotgun, *step.grown_ups], f"is it true that {doing}?"
        settled = _has_the_say(step, heard) or step.agreed(heard, "seat", deciders, question)
    if settled:
        if new_driver is not None:
            note_who_drove(step)
        step.seats.swap(player, seat)
        if step.cabin.busy != step.seats.driver:
            step.cabin.busy = None
        step.say(front_seats(step))


def note_who_drove(step: Step) -> None:
    """As the Driver gives up the wheel, to thank them on arriving. Sorting out the seats is no driving."""
    board, driver = step.board, step.seats.driver
    parked = board.arrived or any(question.asks_for == "seat" for question in step.cabin.questions)
    if driver is not None and driver not in board.drove and not parked:
        board.drove.append(driver)


def needs_leave_to_drive(step: Step, player: PlayerId, speaker: PlayerId | None) -> bool:
    """While a grown-up is aboard, a child takes the wheel only on their word."""
    return bool(step.grown_ups) and not step.people[player].grown_up and speaker not in step.grown_ups


def _has_the_say(step: Step, heard: Heard) -> bool:
    return step.speaker(heard, presumed=step.shotgun) in (step.seats.driver, step.shotgun, *step.grown_ups)


def _confirmed(step: Step, heard: Heard, player: PlayerId, question: str) -> bool:
    """From a child in the back it needs a yes from one who has the say; whoever it is about is asked last."""
    deciders = sorted([step.shotgun, step.seats.driver, *step.grown_ups], key=lambda other: other == player)
    return _has_the_say(step, heard) or step.agreed(heard, "presence", deciders, question)


@command("Asleep")
def asleep(step: Step, heard: Heard) -> None:
    player = step.player(heard)
    if player == step.seats.driver:
        raise Refusal("The Driver can't be asleep")
    if player in step.seats.asleep:
        raise Refusal(f"{step.name(player)} is already asleep")
    if _confirmed(step, heard, player, f"is {step.name(player)} asleep?"):
        shotgun = step.shotgun
        step.seats.asleep.append(player)
        step.cabin.woke_by_speaking = [other for other in step.cabin.woke_by_speaking if other != player]
        step.say(f"Sleep well, {step.name(player)}.")
        _announce_stand_in(step, shotgun)


def _announce_stand_in(step: Step, shotgun: PlayerId | None) -> None:
    if step.shotgun not in (None, shotgun):
        step.say(f"{step.name(step.shotgun)} does the Shotgun's job.")


@command("Awake")
def awake(step: Step, heard: Heard) -> None:
    player = step.player(heard)
    if player not in step.seats.asleep:
        step.say(f"{step.name(player)} is awake.")
    elif _confirmed(step, heard, player, f"is {step.name(player)} awake?"):
        step.seats.wake(player)
        step.say(f"Good morning, {step.name(player)}.")


@command("GotOut")
def got_out(step: Step, heard: Heard) -> None:
    player = step.player(heard)
    if _confirmed(step, heard, player, f"did {step.name(player)} get out?"):
        shotgun = step.shotgun
        if player == step.seats.driver:
            note_who_drove(step)
        step.seats.leave(player)
        step.say(f"Goodbye, {step.name(player)}.")
        _announce_stand_in(step, shotgun)


@command("Back")
def back(step: Step, heard: Heard) -> None:
    if heard.slots["player"] == ME and heard.speaker is None and step.cabin.busy is not None:
        step.speaker(heard, presumed=step.cabin.busy)
    player = step.known_player(heard)
    if player in step.seats.asleep:
        awake(step, heard)
        return
    if player not in step.seats.aboard:
        check_room(step)
        unopposed = heard.speaker == player or not step.seats.awake
        if not (unopposed or _confirmed(step, heard, player, f"is {step.name(player)} back?")):
            return
        step.seats.join(player)
    elif player == step.cabin.busy:
        step.only(heard, [player], "That's for the Driver to say")
    if player == step.cabin.busy:
        step.cabin.busy = None
    step.say(f"Welcome back, {step.name(player)}.")


def check_room(step: Step) -> None:
    if len(step.seats.aboard) >= MOST_ABOARD:
        raise Refusal(f"The car is full, with {number(MOST_ABOARD)} players")


@command("Busy")
def busy(step: Step, heard: Heard) -> None:
    """An unclear voice is believed: skipping the Driver costs nothing, and asking would be nagging."""
    driver = step.seats.driver
    if driver is None or heard.speaker not in (None, driver):
        raise Refusal("Only the Driver can be busy")
    step.cabin.busy = driver
    step.say(f"I'll skip {step.name(driver)}.")
