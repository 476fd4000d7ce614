"""What is set for later. The Pi has no calendar, so this has a clock of its own, which a power cut pauses.

Setting an appointment is a move. Keeping one is noted in the cabin, so that undo never brings it back.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.tagged import Tagged

if TYPE_CHECKING:
    from roadtrip_voice.games.core.state import Cabin, State
    from roadtrip_voice.games.core.step import Step

AppointmentT = TypeVar("AppointmentT", bound="Appointment")


@dataclass(kw_only=True)
class Appointment(Tagged, tag=None):
    id: int = 0
    due_s: float | None = None  # None while it is paused
    every_s: float = 0.0  # for one that repeats

    @property
    def speaks(self) -> bool:
        """Then it waits for a lull, for the end of a story, and for the end of "quiet"."""
        return True

    def keep(self, step: Step) -> None:
        raise NotImplementedError

    def next_s(self, kept: dict[int, float]) -> float | None:
        """None when it is over or paused. Repeats that were missed count as one."""
        if self.due_s is None or self.id not in kept:
            return self.due_s
        if not self.every_s:
            return None
        return self.due_s + self.every_s * ((kept[self.id] - self.due_s) // self.every_s + 1)


@dataclass(kw_only=True)
class Postponed(Appointment, tag="postponed"):
    """A command that was allowed when it was given. If it makes no sense by then, nothing is said."""

    command: Heard
    aloud: bool = False

    @property
    def speaks(self) -> bool:
        return self.aloud

    def keep(self, step: Step) -> None:
        said = len(step.reply)
        obeyed = step.attempt(partial(step.context.commands[self.command.intent], step, self.command))
        if not (obeyed and self.aloud):
            del step.reply[said:]


def clock_s(cabin: Cabin, now_s: float) -> float:
    """At this time on the session's clock."""
    return cabin.clock_s + max(0.0, now_s - cabin.wound_s)


def wound(cabin: Cabin, now_s: float) -> Cabin:
    return replace(cabin, clock_s=clock_s(cabin, now_s), wound_s=now_s)


def after(step: Step, seconds: float) -> float:
    return clock_s(step.cabin, step.now_s) + seconds


def schedule(step: Step, appointment: Appointment, seconds: float) -> None:
    board, cabin = step.board, step.cabin
    board.appointments = [*pending(step, Appointment), appointment]
    appointment.id, appointment.due_s = step.new_id(), after(step, seconds)
    undoable = {
        each.id for old in (step.before, *(m.before for m in step.history)) for each in old.appointments
    }
    cabin.kept = {each: at_s for each, at_s in cabin.kept.items() if each in undoable}


def postpone(step: Step, intent: str, seconds: float, *, aloud: bool = False, **slots: object) -> None:
    """Gives a command later, in place of any with the same intent that is waiting."""
    call_off(step, intent)
    schedule(step, Postponed(command=Heard(intent, dict(slots), by_rule=True), aloud=aloud), seconds)


def postponed(step: Step, intent: str) -> Postponed | None:
    return next((each for each in pending(step, Postponed) if each.command.intent == intent), None)


def call_off(step: Step, intent: str) -> bool:
    """Whether such a command was waiting."""
    if waiting := postponed(step, intent):
        cancel(step, waiting)
    return waiting is not None


def cancel(step: Step, appointment: Appointment) -> None:
    step.board.appointments.remove(appointment)


def pending(step: Step, kind: type[AppointmentT]) -> list[AppointmentT]:
    """In the order that they were set."""
    return [
        each
        for each in step.board.appointments
        if isinstance(each, kind) and (each.every_s or each.id not in step.cabin.kept)
    ]


def seconds_left(step: Step, appointment: Appointment) -> float:
    return max(0.0, (appointment.next_s(step.cabin.kept) or 0.0) - after(step, 0))


def upcoming(state: State, now_s: float) -> list[tuple[float, Appointment]]:
    """Each with the seconds until it is due, which are negative once it is late."""
    times = ((each.next_s(state.cabin.kept), each) for each in state.board.appointments)
    return [(due_s - clock_s(state.cabin, now_s), each) for due_s, each in times if due_s is not None]


def keep(step: Step, ids: tuple[int, ...]) -> None:
    step.begin_move(None, "Later")
    for appointment in [each for each in step.board.appointments if each.id in ids]:
        due_s = appointment.next_s(step.cabin.kept)
        if due_s is not None:
            step.cabin.kept[appointment.id] = max(due_s, after(step, 0))
            step.attempt(partial(appointment.keep, step))
