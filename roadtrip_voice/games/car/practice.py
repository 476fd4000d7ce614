"""Practice for one: they are the Shotgun, with two pretend players, and nothing is saved."""

from copy import deepcopy

from roadtrip_voice.games.car.names import free_nicknames
from roadtrip_voice.games.core.events import StoreEffect
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.state import Person, State
from roadtrip_voice.games.core.step import Step

PRETEND_DRIVER, PRETEND_PASSENGER = -1, -2  # no real player's id is negative
ENDED_BY = ("NewPlayer", "NewTrip", "Forget", "Relearn", "Back", "EndPractice")


def begin(step: Step) -> None:
    if step.moment.real is not None:
        return
    step.moment.real = State(deepcopy(step.board), deepcopy(step.cabin), dict(step.people), step.history)
    driver, passenger = [*free_nicknames(step), "Number One", "Number Two"][:2]
    step.people |= {PRETEND_DRIVER: Person(driver), PRETEND_PASSENGER: Person(passenger)}
    step.board.seats = Seats(PRETEND_DRIVER, step.seats.aboard[0], [PRETEND_PASSENGER])
    step.board.plays, step.board.game, step.history = {}, None, ()
    step.before = deepcopy(step.board)
    step.say(f"You're the Shotgun. {driver} is driving, and {passenger} is in the back.")


def end(step: Step) -> None:
    real = step.moment.real
    if real is None:
        return
    step.board, step.before, step.history = deepcopy(real.board), real.board, real.history
    step.people, step.cabin.questions, step.moment.real = dict(real.people), [], None
    step.effects = [effect for effect in step.effects if not isinstance(effect, StoreEffect)]
    step.say("Practice is over.")
