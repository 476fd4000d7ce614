"""Timers, and how long the drive has to go."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.later import Appointment
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.table.notes import keywords
from roadtrip_voice.games.table.reading.durations import in_words, seconds_in
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import Cue
from roadtrip_voice.text.words import number, sentence

MOST_TIMERS, LONGEST_S, LONGEST_LABEL = 20, 24 * 3600, 80
MOST_READ_OUT = 3
OVERDUE_S = 15 * 60  # how long after the time of arrival it is still "any minute now"
ALL = "all"
_NO_IDEA = (
    "I have no map. That's one for the Driver.",
    "I can't see the road from here.",
    "Only the Driver knows. A game makes it go faster.",
)


@dataclass(kw_only=True)
class Countdown(Appointment, tag="timer"):
    length_s: int
    label: str = ""
    paused_with_s: float = 0.0

    @property
    def title(self) -> str:
        return self.label or in_words(self.length_s)

    def left_s(self, step: Step) -> int:
        return math.ceil(
            round(self.paused_with_s if self.due_s is None else later.seconds_left(step, self), 3)
        )

    def keep(self, step: Step) -> None:
        step.say(Cue.CHIME, f"Time's up: {self.title}.")


@dataclass(kw_only=True)
class Arrival(Appointment, tag="arrival"):
    """It is only ever asked about, and falls due when it is too old to believe."""

    @property
    def speaks(self) -> bool:
        return False

    def keep(self, step: Step) -> None:
        pass


def _checked(seconds: int) -> int:
    if not 0 < seconds <= LONGEST_S:
        raise Refusal(f"I can time from one second up to {in_words(LONGEST_S)}")
    return seconds


@command("SetTimer")
def set_timer(step: Step, heard: Heard) -> None:
    label = heard.slots.get("label", "")
    if len(later.pending(step, Countdown)) >= MOST_TIMERS:
        raise Refusal(f"{number(MOST_TIMERS)} timers is the most, so cancel one first")
    if "at" in heard.slots:
        raise Refusal("I have no clock, so tell me how many minutes from now")
    if len(label) > LONGEST_LABEL:
        raise Refusal("That timer needs a shorter name")
    if "seconds" not in heard.slots:
        step.ask(HowLong(player=heard.speaker, command=heard))
        return
    seconds = _checked(heard.slots["seconds"])
    later.schedule(step, Countdown(length_s=seconds, label=label), seconds)
    step.say(sentence(f"{in_words(seconds)}, starting now" + (f": {label}" if label else "")))


@dataclass(kw_only=True)
class HowLong(Question, tag="how-long"):
    command: Heard

    asks_for: ClassVar = "duration"
    answers: ClassVar = ("Duration", "Cancel")
    choices: ClassVar = "how many minutes"

    def prompt(self, step: Step) -> None:
        step.say("How long?")

    def free_answer(self, text: str) -> Meaning | None:
        seconds = seconds_in(text) or seconds_in(f"{text} minutes")
        return Meaning("Duration", {"seconds": seconds}) if seconds else None

    def lapsed(self, step: Step) -> bool:
        return False

    def answered(self, step: Step, heard: Heard) -> None:
        step.obey(Heard(self.command.intent, self.command.slots | heard.slots, self.command.speaker))


def _timers(step: Step, heard: Heard) -> list[Countdown]:
    """Those that `which` names, by their label or their length, or else all. The newest is last."""
    timers, which = later.pending(step, Countdown), heard.slots.get("which", ALL)
    if not timers:
        raise Refusal("No timer is running")
    if which in (ALL, "first", "last"):
        return {ALL: timers, "first": timers[:1], "last": timers[-1:]}[which]
    named = [each for each in timers if names(each, which)]
    if not named and len(timers) > 1:
        raise Refusal(f"There's no {which} timer")
    return named or timers


def names(timer: Countdown, words: str) -> bool:
    return seconds_in(words) == timer.length_s or bool(keywords(words) & keywords(timer.label))


def _chosen(step: Step, heard: Heard) -> list[Countdown]:
    """Of several, "the timer" is the newest."""
    timers = _timers(step, heard)
    return timers if heard.slots.get("which") == ALL else timers[-1:]


def _left(step: Step, timer: Countdown) -> str:
    paused = ", paused" if timer.due_s is None else ""
    return f"{in_words(max(1, timer.left_s(step)), roughly=True)} left{paused}"


@command("TimeLeft")
def time_left(step: Step, heard: Heard) -> None:
    if not later.pending(step, Countdown) and (to_go := time_to_go(step)):
        step.say(to_go)
        return
    timers = sorted(_timers(step, heard), key=lambda each: each.left_s(step))
    for timer in timers[:MOST_READ_OUT]:
        step.say(sentence((f"{timer.label}: " if timer.label else "") + _left(step, timer)))
    if len(timers) > MOST_READ_OUT:
        step.say(f"And {number(len(timers) - MOST_READ_OUT)} more.")


@command("CancelTimer")
def cancel_timer(step: Step, heard: Heard) -> None:
    timers = _chosen(step, heard)
    for timer in timers:
        later.cancel(step, timer)
    if len(timers) > 1:
        step.say("Timers cancelled.")
    else:
        step.say(
            f"Timer cancelled: {timers[0].title}." if later.pending(step, Countdown) else "Timer cancelled."
        )


@command("ExtendTimer")
def extend_timer(step: Step, heard: Heard) -> None:
    """With none running, "five more minutes" starts one."""
    if "seconds" not in heard.slots:
        step.ask(HowLong(player=heard.speaker, command=heard))
        return
    if heard.slots["seconds"] > 0 and not later.pending(step, Countdown):
        set_timer(step, heard)
        return
    timer = _chosen(step, heard)[-1]
    left_s = timer.left_s(step) + heard.slots["seconds"]
    if left_s <= 0:
        raise Refusal(f"There's only {_left(step, timer)}")
    if timer.due_s is None:
        timer.paused_with_s = _checked(left_s)
    else:
        timer.due_s = later.after(step, _checked(left_s))
    step.say(sentence(_left(step, timer)))


@command("PauseTimer")
def pause_timer(step: Step, heard: Heard) -> None:
    for timer in _timers(step, heard):
        timer.paused_with_s, timer.due_s = timer.left_s(step), None
    step.say("Timer paused.")


@command("ResumeTimer")
def resume_timer(step: Step, heard: Heard) -> None:
    paused = [timer for timer in _timers(step, heard) if timer.due_s is None]
    if not paused:
        raise Refusal("No timer is paused")
    for timer in paused:
        timer.due_s = later.after(step, timer.paused_with_s)
    step.say(sentence(_left(step, paused[-1])))


@command("SetArrival")
def set_arrival(step: Step, heard: Heard) -> None:
    if "seconds" not in heard.slots:
        step.ask(HowLong(player=heard.speaker, command=heard))
        return
    seconds = _checked(heard.slots["seconds"])
    for earlier in later.pending(step, Arrival):
        later.cancel(step, earlier)
    later.schedule(step, Arrival(), seconds + OVERDUE_S)
    step.say(sentence(f"{in_words(seconds)} to go"))


def time_to_go(step: Step) -> str | None:
    """The answer to "are we nearly there yet", if it has been told."""
    arrivals = later.pending(step, Arrival)
    if not arrivals:
        return None
    minutes = round((later.seconds_left(step, arrivals[0]) - OVERDUE_S) / 60)
    return f"About {in_words(minutes * 60)} to go." if minutes > 0 else "Any minute now, I'm told."


def view(step: Step) -> list[dict[str, Any]]:
    timers = sorted(later.pending(step, Countdown), key=lambda each: each.left_s(step))
    return [{"label": each.title, "seconds": each.left_s(step)} for each in timers]


@command("AreWeThere")
def are_we_there(step: Step, heard: Heard) -> None:
    if to_go := time_to_go(step):
        step.say(to_go)
    else:
        step.say_one_of(_NO_IDEA)
