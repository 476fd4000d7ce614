"""When the Referee is not sure what was meant: it asks, or says what would have worked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from roadtrip_voice.games.car import practice, seating, unclear
from roadtrip_voice.games.core.events import Guessed, Heard, Missed, Taken
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.host import amending, record, talk
from roadtrip_voice.games.table import saying
from roadtrip_voice.language import follow_ups
from roadtrip_voice.language.examples import said_back
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.words import listed, sentence

_APOLOGIES = (
    "Sorry, I didn't catch that.",
    "I missed that one.",
    "Sorry, you've lost me.",
    "That's beyond me.",
)
_BY_HOUSE_RULE = ("ClaimThing", "ReportDeed", "ScoreThing", "ThingWorth")


def carry_out(step: Step, heard: Heard) -> None:
    """A new command puts an end to any guessing at the last."""
    if heard.intent == "Mend" and isinstance(guess := step.question, Guess) and guess.takes(step, heard):
        heard = guess.mended(step, heard)
    if heard.intent not in ("Cancel", "Undo", "Repeat"):
        drop_guesses(step)
    unclear.drop_doubts_about(step, heard)
    if any(each.intent in practice.ENDED_BY for each in heard.breath):
        practice.end(step)
    seating.wake_speaker(step, heard.speaker)
    step.begin_move(heard.speaker, heard.intent)
    record.obey(step, heard)


def drop_guesses(step: Step) -> None:
    step.cabin.questions = [each for each in step.cabin.questions if not each.is_guess]


def clarify(step: Step, event: Guessed | Missed) -> None:
    addressed = isinstance(event, Guessed) or event.addressed
    if step.cabin.quiet:
        talk.remind_of_quiet(step, Heard("", addressed=addressed))
        return
    guess = step.question if isinstance(step.question, DidYouMean | Offer) else None
    if isinstance(event, Missed) and addressed and guess and guess.player in (None, event.speaker):
        drop_guesses(step)  # they have moved on, and their next yes may be meant for what they said now
    if isinstance(event, Guessed) and _is_refused_anyway(step, event):
        return
    if isinstance(event, Guessed):
        step.attempt(lambda: _ask(step, event))
    elif not _ask_once_more(step, event) and event.addressed:
        _apologise(step, event.nearest)
    if addressed and not (isinstance(event, Guessed) and event.command.intent == "Mend"):
        record.note_miss(step, event.command if isinstance(event, Guessed) else None)


def _is_refused_anyway(step: Step, guess: Guessed) -> bool:
    """What is likely, and is refused only for who said it, gets that refusal, which changes nothing."""
    command = guess.command
    if (
        not guess.likely
        or guess.missing
        or command.then
        or command.speaker is None
        or command.intent == "Mend"
    ):
        return False
    if not step.who_may(replace(command, slots=_by_name(step, command))) or not step.refusal_of(command):
        return False
    carry_out(step, command)
    return True


def _by_name(step: Step, command: Heard) -> dict[str, object]:
    return {
        slot: step.name(command.speaker) if value == ME else value for slot, value in command.slots.items()
    }


def could_be_done(step: Step, command: Heard, missing: str = "") -> bool:
    """Whether it is worth a guess. What lacks a slot is tried with each player, or with one."""
    if missing and missing not in _BY_SLOT:
        return True
    by_kind: dict[type[Guess], Sequence[object]] = {
        WhichPlayer: [step.name(player) for player in step.seats.aboard],
        HowMany: [1],
        WhichMood: ["adventure"],
    }
    fillings = by_kind.get(_BY_SLOT[missing], ()) if missing else ()
    commands = [replace(command, slots=command.slots | {missing: each}) for each in fillings] or [command]
    if command.speaker is None and step.seats.awake:
        return any(step.who_may(each) for each in commands)
    return any(not step.refusal_of(each) for each in commands)


def _ask(step: Step, guess: Guessed) -> None:
    command = replace(guess.command, seconds=0.0)
    kind = _BY_SLOT.get(guess.missing) if guess.missing else DidYouMean
    if guess.missing == "thing" and command.intent in _BY_HOUSE_RULE:
        raise Refusal("I don't know a house rule that scores that")
    if kind is None:
        example = step.context.examples.get(command.intent, "help").replace("{player}", _somebody(step))
        step.say(f"I need a little more, as in: {example}.")
    elif could_be_done(step, command, guess.missing):
        kind(player=command.speaker, command=command, slot=guess.missing, names=list(guess.choices)).put(step)
        step.effects.append(Taken())
    else:
        _apologise(step, None)


def _in_words(step: Step, command: Heard) -> str:
    return saying.in_words(command.intent, command.slots) or said_back(
        command.intent, command.slots, step.board.game
    )


def _somebody(step: Step) -> str:
    return step.name(step.seats.aboard[-1]) if step.seats.aboard else "someone"


def _ask_once_more(step: Step, missed: Missed) -> bool:
    """An answer that was not understood is not silence, and gets the whole answer time again."""
    question = step.question
    if question is None or question.is_story or step.moment.dormant or step.moment.last_asked != question:
        return False
    if step.moment.asked_again or not question.takes(step, Heard("", speaker=missed.speaker)):
        return False
    if isinstance(question, Guess) and not missed.addressed and missed.speaker is None:
        return False  # a guess that nobody wants should fade away
    step.moment.asked_again = True
    question.name_the_choices(step)
    step.wait_for(question)
    return True


def _apologise(step: Step, nearest: Heard | None) -> None:
    step.say_one_of(_APOLOGIES)
    if (
        nearest
        and nearest.intent != "Mend"
        and follow_ups.is_whole(nearest.intent, nearest.slots)
        and could_be_done(step, nearest)
    ):
        counted = saying.as_asked(nearest.intent, nearest.slots)
        words = counted or said_back(nearest.intent, nearest.slots, step.board.game, turned=False)
        step.aside(sentence(f"You could say: {words}"))
    elif step.moment.chats % 2:
        step.say("For ideas, ask me for help.")


@dataclass(kw_only=True)
class Guess(Question, tag=None):
    """Whoever spoke has just shown that they are free to answer, and silence needs no comment."""

    command: Heard
    slot: str = ""
    names: list[str] = field(default_factory=list)

    asks_for: ClassVar = "meaning"
    is_guess: ClassVar = True

    def put(self, step: Step) -> None:
        drop_guesses(step)
        step.begin_move(self.command.speaker, self.command.intent)
        step.ask(self)

    def lapsed(self, step: Step) -> bool:
        return False

    def silence(self, step: Step) -> None:
        pass

    def mended(self, step: Step, heard: Heard) -> Heard:
        """ "I meant Oliver" is about this guess. If it does not fit, it must not change an older command."""
        if self.command.intent == "Mend" or (self.slot and self.slot not in heard.slots):
            return heard
        supplied = {self.slot: heard.slots[self.slot]} if self.slot else {}
        whole = replace(self.command, slots=self.command.slots | supplied)
        return amending.as_mended(step, whole, heard) or heard

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "No":
            step.say("Then I'll leave it.")
            return
        answer = dict(zip([self.slot], heard.slots.values(), strict=False))
        speaker = self.command.speaker or heard.speaker
        carry_out(step, replace(self.command, slots=self.command.slots | answer, speaker=speaker))


@dataclass(kw_only=True)
class DidYouMean(Guess, tag="did-you-mean"):
    def prompt(self, step: Step) -> None:
        mended = amending.find(step, self.command) if self.command.intent == "Mend" else None
        commands = (mended[1] if mended else self.command).breath
        words = listed(_in_words(step, each) for each in commands)
        step.say(f"Did you mean: {words}{' instead' if mended else ''}?")

    def moot(self, step: Step) -> bool:
        return self.command.intent == "Mend" and amending.find(step, self.command) is None


@dataclass(kw_only=True)
class Offer(Guess, tag="offer"):
    """Something that the speaker did not ask for, but may want, such as a point for whoever they praised."""

    text: str

    def prompt(self, step: Step) -> None:
        step.say(self.text.format(name=self.command.slots["player"]))


@dataclass(kw_only=True)
class WhichPlayer(Guess, tag="which-player"):
    answers: ClassVar = ("Who", "No", "Cancel")
    choices: ClassVar = "which name"

    def prompt(self, step: Step) -> None:
        either = sentence(", or ".join(self.names)).rstrip(".")
        step.say(f"{either}?" if self.names else "Who for?" if self.command.intent == "Award" else "Who?")


@dataclass(kw_only=True)
class HowMany(Guess, tag="how-many"):
    answers: ClassVar = ("Amount", "No", "Cancel")
    choices: ClassVar = "what number"

    def prompt(self, step: Step) -> None:
        step.say("Which number?" if self.slot == "number" else "How many?")


@dataclass(kw_only=True)
class WhichMood(Guess, tag="which-mood"):
    answers: ClassVar = ("Mood", "No", "Cancel")
    choices: ClassVar = "spooky, epic, silly, or another mood"

    def prompt(self, step: Step) -> None:
        step.say("What kind of music?")


_BY_SLOT: dict[str, type[Guess]] = {
    **{"player": WhichPlayer, "host": WhichPlayer, "other": WhichPlayer, "mood": WhichMood},
    **dict.fromkeys(("points", "count", "feet", "number"), HowMany),
}
