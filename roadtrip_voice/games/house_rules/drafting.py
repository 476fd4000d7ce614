"""Building a rule over a few turns, by asking for the one part that it lacks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.host import dictation
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.adoption import Adoption
from roadtrip_voice.games.house_rules.wording import tables
from roadtrip_voice.games.house_rules.wording.composing import Gap, Part
from roadtrip_voice.games.house_rules.wording.draft import prepared, spelt_out
from roadtrip_voice.games.house_rules.wording.mechanisms import Rule, Table
from roadtrip_voice.games.house_rules.wording.triggers import IF, WHOEVER
from roadtrip_voice.text.words import number, plain
from roadtrip_voice.understanding.reading import Reading

LONGEST_BUILT_RULE = 3000  # characters, which is twenty long results
_FINISHED = re.compile(
    r"(?:no |ok |okay )?(?:that's (?:all|it|the lot|everything|enough)|(?:i'm |we're |all )?(?:done|finished)"
    r"|no more|the end|leave it(?: at that)?|nothing else)"
)


def propose(step: Step, motion: Adoption) -> None:
    found = motion.understood(step)
    effects = [clause.effects[-1] for clause in found.clauses if isinstance(clause, Rule)]
    borrowed = (each.name for each in effects if isinstance(each, Table) and not each.rows)
    if found.gap and not any(rulings.table_called(step, name) for name in borrowed):
        step.ask(MissingPart(player=motion.proposer, motion=motion))
    else:
        motion.put(step)


@dataclass(kw_only=True)
class MissingPart(Question, tag="missing-part"):
    """With no answer that helps, the rule is put as it stands."""

    motion: Adoption

    asks_for: ClassVar = "rule"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 1.5
    limit_s: ClassVar = 30.0

    def _gap(self, step: Step) -> Gap | None:
        return self.motion.understood(step).gap

    def moot(self, step: Step) -> bool:
        return self._gap(step) is None

    def prompt(self, step: Step) -> None:
        match self._gap(step):
            case Gap(Part.TRIGGER):
                step.say("When does that happen?")
            case Gap(Part.EFFECT, about=trigger):
                step.say(f"What happens {trigger}?")
            case Gap(Part.AMOUNT, about=counter):
                step.say(f"How {'many' if counter.endswith('s') else 'much'} {counter}?")
            case Gap(totals=totals) if totals[0] == 1:
                step.say(f"What are the results, from one to {number(totals[-1])}? Start with one.")
            case Gap(totals=totals):
                step.say(f"What's result {number(totals[0])}?")

    def answered(self, step: Step, heard: Heard) -> None:
        gap, answer = self._gap(step), heard.slots["text"]
        assert gap is not None
        if _FINISHED.fullmatch(plain(answer)):
            self.silence(step)
            return
        text = spelt_out(gap.words.replace("{}", _fitted(gap, prepared(answer))))
        if heard.cut_short or len(text) > LONGEST_BUILT_RULE:
            raise Refusal("That's too long, so give me it in fewer words")
        found, motion = self.motion.understood(step, text), replace(self.motion, note=step.keep(text))
        if gap.part is Part.RESULT and (not found.clauses or (found.gap and found.gap.totals == gap.totals)):
            raise Refusal(f"I couldn't follow that, so just tell me result {number(gap.totals[0])}")
        is_still_lacking = found.gap and found.gap.part is not Part.RESULT
        step.attempt(lambda: motion.put(step) if is_still_lacking else propose(step, motion))

    def silence(self, step: Step) -> None:
        step.attempt(lambda: self.motion.put(step))

    def notes(self) -> Iterable[NoteId]:
        return self.motion.notes()


@resolver
def within_the_rule(step: Step, reading: Reading) -> Reading:
    """A part of a rule may sound like a request that cannot be served, and a groan like "cancel"."""
    question, intents = step.question, [each.intent for each in reading.meanings]
    is_declined = intents == ["CannotDo"] and isinstance(question, MissingPart)
    is_a_groan = intents == ["Cancel"] and reading.chance < 1
    is_dictated = question is not None and question.asks_for == MissingPart.asks_for
    is_noise = is_a_groan and is_dictated and dictation.is_noise(reading.line.text, MissingPart.asks_for)
    return replace(reading, chance=0) if is_declined or is_noise else reading


def _fitted(gap: Gap, answer: str) -> str:
    """A bare answer, as it would stand in the whole rule."""
    if gap.part is Part.TRIGGER and not re.match(rf"(?:{IF}|{WHOEVER}|every|each|at|for)\b", answer):
        return f"when {answer}"
    if gap.part is Part.AMOUNT:
        return next(iter(re.findall(r"(?:\d+ )?d\d+|\d+", answer)), answer)
    if gap.part is Part.RESULT and not tables.begins_a_row(answer):
        items = tables.items_in(answer, len(gap.totals))
        items = items if len(items) <= len(gap.totals) else [answer.replace(" ,", "")]
        return " , ".join(f"{total} is {item}" for total, item in zip(gap.totals, items, strict=False))
    return answer
