"""When the Referee is not sure what was meant: it asks, or says what would have worked."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from roadtrip_voice.games.car import practice, seating, unclear
from roadtrip_voice.games.core.events import Guessed, Heard, Missed
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.host import talk, undo
from roadtrip_voice.language.examples import plain_sentence
from roadtrip_voice.text.words import listed, sentence

_APOLOGIES = (
    "Sorry, I didn't catch that.",
    "I missed that one.",
    "Sorry, you've lost me.",
    "That's beyond me.",
)
_BY_HOUSE_RULE = ("ClaimThing", "ReportDeed", "ScoreThing", "ThingWorth")
_MENDABLE = {"player", "points", "mood"}


def carry_out(step: Step, heard: Heard) -> None:
    """A new command puts an end to any guessing at the last."""
    if heard.intent == "Mend" and isinstance(guess := step.question, _Guess) and guess.takes(step, heard):
        heard = guess.mended(step, heard)
    if heard.intent not in ("Cancel", "Undo", "Repeat"):
        _drop_guesses(step)
    unclear.drop_doubts_about(step, heard)
    if any(each.intent in practice.ENDED_BY for each in (heard, *heard.then)):
        practice.end(step)
    seating.wake_speaker(step, heard.speaker)
    if heard.slots.keys() & _MENDABLE and heard.intent not in ("Mend", "Score"):
        step.moment.last_command = heard
        step.moment.move_before_it = step.history[-1].number if step.history else 0
    step.begin_move(heard.speaker, heard.intent)
    step.obey(heard)


def _drop_guesses(step: Step) -> None:
    step.cabin.questions = [each for each in step.cabin.questions if not isinstance(each, _Guess)]


def clarify(step: Step, event: Guessed | Missed) -> None:
    if step.cabin.quiet:
        addressed = isinstance(event, Guessed) or event.addressed
        talk.remind_of_quiet(step, Heard("", addressed=addressed))
    elif isinstance(event, Guessed):
        step.attempt(lambda: _ask(step, event))
    elif not _ask_once_more(step, event) and event.addressed:
        _apologise(step, event.nearest)


def _ask(step: Step, guess: Guessed) -> None:
    command = replace(guess.command, seconds=0.0)
    kind = _BY_SLOT.get(guess.missing) if guess.missing else DidYouMean
    if guess.missing == "thing" and command.intent in _BY_HOUSE_RULE:
        raise Refusal("I don't know a house rule that scores that")
    if kind is None:
        example = step.context.examples.get(command.intent, "help").replace("{player}", _somebody(step))
        step.say(f"I need a little more, as in: {example}.")
        return
    _drop_guesses(step)
    step.begin_move(command.speaker, command.intent)
    step.ask(kind(player=command.speaker, command=command, slot=guess.missing, names=list(guess.choices)))


def _somebody(step: Step) -> str:
    return step.name(step.seats.aboard[-1]) if step.seats.aboard else "someone"


def _ask_once_more(step: Step, missed: Missed) -> bool:
    """An answer that was not understood is not silence, and gets the whole answer time again."""
    question = step.question
    if question is None or question.is_story or step.moment.dormant or step.moment.last_asked != question:
        return False
    if step.moment.asked_again or not question.takes(step, Heard("", speaker=missed.speaker)):
        return False
    if isinstance(question, _Guess) and not missed.addressed and missed.speaker is None:
        return False  # a guess that nobody wants should fade away
    step.moment.asked_again = True
    question.name_the_choices(step)
    step.wait_for(question)
    return True


def _apologise(step: Step, nearest: Heard | None) -> None:
    step.say_one_of(_APOLOGIES)
    if nearest:
        words = plain_sentence(nearest.intent, {"player": _somebody(step)} | nearest.slots)
        step.say(sentence(f"You could say: {words.replace('{player}', _somebody(step))}"))
    elif step.moment.chats % 2:
        step.say("For ideas, ask me for help.")


@dataclass(kw_only=True)
class _Guess(Question, tag=None):
    """Whoever spoke has just shown that they are free to answer, and silence needs no comment."""

    command: Heard
    slot: str = ""
    names: list[str] = field(default_factory=list)

    asks_for: ClassVar = "meaning"

    def lapsed(self, step: Step) -> bool:
        return False

    def silence(self, step: Step) -> None:
        pass

    def mended(self, step: Step, heard: Heard) -> Heard:
        """ "I meant Oliver" is about this guess. If it does not fit, it must not change an older command."""
        if self.command.intent == "Mend":
            return heard
        step.moment.last_command = None
        if self.slot and self.slot not in heard.slots:
            return heard
        supplied = {self.slot: heard.slots[self.slot]} if self.slot else {}
        return undo.as_mended(replace(self.command, slots=self.command.slots | supplied), heard) or heard

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "No":
            step.say("Then I'll leave it.")
            return
        answer = dict(zip([self.slot], heard.slots.values(), strict=False))
        speaker = self.command.speaker or heard.speaker
        carry_out(step, replace(self.command, slots=self.command.slots | answer, speaker=speaker))


@dataclass(kw_only=True)
class DidYouMean(_Guess, tag="did-you-mean"):
    def prompt(self, step: Step) -> None:
        commands = (self.command, *self.command.then)
        step.say(f"Did you mean: {listed(plain_sentence(each.intent, each.slots) for each in commands)}?")


@dataclass(kw_only=True)
class WhichPlayer(_Guess, tag="which-player"):
    answers: ClassVar = ("Who", "No", "Cancel")
    choices: ClassVar = "which name"

    def prompt(self, step: Step) -> None:
        either = sentence(", or ".join(self.names)).rstrip(".")
        step.say(f"{either}?" if self.names else "Who for?" if self.command.intent == "Award" else "Who?")


@dataclass(kw_only=True)
class HowMany(_Guess, tag="how-many"):
    answers: ClassVar = ("Amount", "No", "Cancel")
    choices: ClassVar = "what number"

    def prompt(self, step: Step) -> None:
        step.say("Which number?" if self.slot == "number" else "How many?")


@dataclass(kw_only=True)
class WhichMood(_Guess, tag="which-mood"):
    answers: ClassVar = ("Mood", "No", "Cancel")
    choices: ClassVar = "spooky, epic, silly, or another mood"

    def prompt(self, step: Step) -> None:
        step.say("What kind of music?")


_BY_SLOT: dict[str, type[_Guess]] = {
    **{"player": WhichPlayer, "host": WhichPlayer, "mood": WhichMood},
    **dict.fromkeys(("points", "count", "feet", "number"), HowMany),
}
