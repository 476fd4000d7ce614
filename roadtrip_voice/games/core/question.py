"""The one way of asking things, for every game: a question, a yes or no, and a roll call.

The engine closes a question before it calls `answered`, `silence` or `lapse`; one that is not finished asks
itself again. If `answered` refuses, the question stays open.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.options import Options
from roadtrip_voice.ports import PlayerId

if TYPE_CHECKING:
    from roadtrip_voice.games.core.step import Step

_SIDE_QUESTIONS = (
    *("HoldOn", "DontKnow", "Repeat", "Define", "Help", "HowToPlay", "HowToScore"),
    *("Score", "Compare", "Lead", "Turn", "WhereWereWe", "WhatHappened", "Why", "WhoScored"),
)
_WAYS_TO_SAY_NO = frozenset({"No", "NoObjection", "Nobody"})


@dataclass(kw_only=True)
class Question(Tagged, tag=None):
    player: PlayerId | None = None  # who is asked; None for everyone
    starter: PlayerId | None = None
    move: int = 0  # the move that its answers belong to

    asks_for: ClassVar[str] = "confirm"
    answers: ClassVar[tuple[str, ...]] = ("Yes", "No", "Cancel")
    choices: ClassVar[str] = "yes or no"  # to say after an answer that was not understood
    explained: ClassVar[str] = ""  # what each answer does, for whoever asks
    dictation: ClassVar[bool] = False  # any words at all are an answer
    pause_s: ClassVar[float] = 0.0
    limit_s: ClassVar[float] = 8.0
    wait_s: ClassVar[float | None] = None  # the answer time in the settings, unless given
    reading_s: ClassVar[float] = 0.0  # what is said this soon after it opens was meant for the last question
    reminds: ClassVar[bool] = False  # anyone but the Driver is asked twice
    needs_voice: ClassVar[bool] = False  # an unclear voice is not taken for the person asked
    in_game: ClassVar[bool] = False  # it is shelved and undone with its game, below any other question
    is_story: ClassVar[bool] = False  # it waits for ever, under the music, and silence does not close it
    is_guess: ClassVar[bool] = False  # at what was meant. An answer to the question beneath it drops it
    also_hears: ClassVar[tuple[str, ...]] = ()  # side questions, beyond those that any question may be asked

    @property
    def listens_for(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.answers, *self.side_questions, *["No"] * self.no_cancels]))

    @property
    def side_questions(self) -> tuple[str, ...]:
        """What may be said instead of an answer, unless every word counts as the answer or the story."""
        usual = () if self.dictation or self.is_story else ("HoldOn",) if self.is_guess else _SIDE_QUESTIONS
        return tuple(intent for intent in (*usual, *self.also_hears) if intent not in self.answers)

    @property
    def no_cancels(self) -> bool:
        """Whether a "no" is the way out of a question that someone has brought on themselves."""
        has_a_no = not _WAYS_TO_SAY_NO.isdisjoint(self.answers)
        own = self.player in (None, self.starter) and "Cancel" in self.answers
        return own and not (has_a_no or self.in_game or self.dictation)

    @property
    def options(self) -> Options | None:
        """Words of its own to choose from. With "Choose" among its answers, it is told which was picked."""
        return None

    def free_answer(self, text: str) -> Meaning | None:
        """The answer in words that mean nothing else, or None for mere talk. Any thread may call it."""
        return None

    def could_take_down(self, text: str) -> bool:
        """Whether these words have the form that a dictation wants. Any thread may call it."""
        return True

    def referees_answer(self, step: Step) -> Heard:
        """For a question that may be put to the Referee when it plays."""
        raise NotImplementedError

    def patience_s(self, step: Step) -> float:
        return self.wait_s or step.context.answer_s

    def prompt(self, step: Step) -> None:
        raise NotImplementedError

    def answered(self, step: Step, heard: Heard) -> None:
        raise NotImplementedError

    def silence(self, step: Step) -> None:
        step.say("Never mind.")

    def remind(self, step: Step) -> None:
        self.prompt(step)

    def name_the_choices(self, step: Step) -> None:
        step.say(f"Sorry, {self.choices}?")

    def explanation(self, step: Step) -> str:
        return self.explained

    def advise(self, step: Step) -> None:
        """For someone who does not know what to answer."""
        if type(self).name_the_choices is Question.name_the_choices:
            step.say(f"No hurry. You can say {self.choices}.")
        else:
            self.name_the_choices(step)

    def half_heard(self, step: Step, heard: Heard) -> None:
        """One of its options may have been picked, but that is too unsure to act on."""
        self.name_the_choices(step)

    def takes(self, step: Step, heard: Heard) -> bool:
        """A short answer belongs to the person asked, unless the voice is clearly someone else's."""
        return self.player is None or heard.speaker in (None, self.player)

    def moot(self, step: Step) -> bool:
        """Whether things have changed so that it should be dropped without a word."""
        return False

    def lapsed(self, step: Step) -> bool:
        """Whether it should move on without waiting for an answer."""
        return self.player is not None and not step.able(self.player)

    def lapse(self, step: Step) -> None:
        self.silence(step)

    def cancelled(self, step: Step) -> None:
        """Tidies up when what led to it can no longer simply be undone."""

    def repeats(self, other: Question) -> bool:
        return type(other) is type(self) and other.starter == self.starter

    def is_about(self, command: Heard) -> bool:
        """Whether it is holding this command up."""
        held = getattr(self, "command", None)
        return held is not None and command.means_the_same_as(held)

    def respellings(self) -> dict[str, str]:
        """How to say any name in it that is not yet a player's."""
        return {}

    def notes(self) -> Iterable[NoteId]:
        return ()


@dataclass(kw_only=True)
class Either(Question, tag=None):
    """Never asked: it only says what to listen for while a guess lies on top of another question."""

    guess: Question
    beneath: Question

    @property
    def listens_for(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.guess.listens_for, *self.beneath.listens_for]))

    @property
    def side_questions(self) -> tuple[str, ...]:
        return self.beneath.side_questions

    @property
    def options(self) -> Options | None:
        return self.beneath.options

    def free_answer(self, text: str) -> Meaning | None:
        return self.beneath.free_answer(text)


@dataclass(kw_only=True)
class Confirm(Question, tag="confirm"):
    """After a yes the command is obeyed afresh, so that it is checked against the car as it is then."""

    command: Heard
    matter: str
    text: str
    also: list[PlayerId] = field(default_factory=list)  # others whose yes will do
    outcome: str = ""  # of a yes, where the question leaves that unsaid

    def explanation(self, step: Step) -> str:
        return f"{self.outcome} Say no, and nothing changes.".lstrip()

    def prompt(self, step: Step) -> None:
        step.say(self.text)

    def takes(self, step: Step, heard: Heard) -> bool:
        return super().takes(step, heard) or heard.speaker in self.also

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            step.obey(replace(self.command, yeses=self.command.yeses | {self.matter: heard.speaker}))
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        step.say("No change.")

    def repeats(self, other: Question) -> bool:
        return isinstance(other, Confirm) and other.command.means_the_same_as(self.command)


@dataclass(kw_only=True)
class RollCall(Question, tag=None):
    """Asks each player once, clockwise from the Driver, however the seats change on the way."""

    replies: dict[PlayerId, int | None] = field(default_factory=dict)  # None for silence
    exempt: list[PlayerId] = field(default_factory=list)

    def roll(self, step: Step) -> list[PlayerId]:
        return step.able_players()

    def call_next(self, step: Step) -> None:
        waiting = [p for p in self.roll(step) if p not in self.replies and p not in self.exempt]
        if waiting and not self.decided(step):
            self.player = waiting[0]
            step.ask(self)
        else:
            self.finish(step)

    def answered(self, step: Step, heard: Heard) -> None:
        self.record(step, heard.slots.get("number", int(heard.intent == "Yes")))

    def silence(self, step: Step) -> None:
        self.record(step, None)

    def record(self, step: Step, reply: int | None) -> None:
        assert self.player is not None
        self.replies[self.player] = reply
        self.call_next(step)

    def decided(self, step: Step) -> bool:
        return False

    def finish(self, step: Step) -> None:
        raise NotImplementedError
