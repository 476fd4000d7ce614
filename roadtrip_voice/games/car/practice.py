"""Practice for one: they are the Shotgun, with two pretend players, and nothing is saved."""

from copy import deepcopy

from roadtrip_voice.games.car.names import free_nicknames
from roadtrip_voice.games.core.events import StoreEffect
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.state import Player, State
from roadtrip_voice.games.core.step import Step

ENDED_BY = ("NewPlayer", "NewTrip", "Arrived", "Forget", "Relearn", "Back", "EndPractice")


def begin(step: Step) -> None:
    if step.moment.real is not None:
        return
    step.moment.real = State(deepcopy(step.board), deepcopy(step.cabin), dict(step.people), step.history)
    driver, passenger = step.new_id(), step.new_id()
    names = [*free_nicknames(step), "Number One", "Number Two"]
    step.people |= {driver: Player(names[0], is_person=False), passenger: Player(names[1], is_person=False)}
    step.board.seats = Seats(driver, step.seats.aboard[0], [passenger])
    step.board.plays, step.board.game, step.history = {}, None, ()
    step.before = deepcopy(step.board)
    step.say(f"You're the Shotgun. {names[0]} is driving, and {names[1]} is in the back.")


def end(step: Step) -> None:
    real = step.moment.real
    if real is None:
        return
    step.board, step.before, step.history = deepcopy(real.board), real.board, real.history
    step.people, step.cabin.questions, step.moment.real = dict(real.people), [], None
    step.people_before = real.people
    step.effects = [effect for effect in step.effects if not isinstance(effect, StoreEffect)]
    step.say("Practice is over.")
