"""House rules: proposed aloud, kept in the proposer's voice, and numbered for good."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games import adventure
from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import Rulebook
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.motions import Motion, Objections
from roadtrip_voice.language.likeness import same_thing, sounds_like
from roadtrip_voice.language.scoring import Scoring, scoring_in
from roadtrip_voice.language.words import counted, number, sentence
from roadtrip_voice.ports import PlayerId

MOST_RULES = 200
LONGEST_RULE_S = 30.0
LONGEST_RULE = 600  # characters, which is about as much typed
_COMMAND_WORDS = ("point", "token", "bad form", "driver", "shotgun")  # that "... for Maya" already follows


def scoring_rules(rulebook: Rulebook, text: Callable[[NoteId], str]) -> dict[int, Scoring]:
    found = {rule: scoring_in(text(note)) for rule, note in rulebook.rules.items()}
    return {rule: s for rule, s in found.items() if s and abs(s.points) <= adventure.MOST_POINTS}


@command("NewRule")
def new_rule(step: Step, heard: Heard) -> None:
    _check_room(step)
    proposer = step.speaker(heard)
    if len(heard.slots.get("text", "").split()) > 1 and not heard.cut_short:
        _propose(step, heard, proposer, None)
    else:
        step.ask(Wording(player=proposer))


def _check_room(step: Step) -> None:
    if len(step.board.rulebook.rules) >= MOST_RULES:
        raise Refusal("The rulebook is full, so repeal a rule first")


@command("ChangeRule")
def change_rule(step: Step, heard: Heard) -> None:
    step.ask(Wording(rule=_existing(step, heard), player=step.speaker(heard)))


@command("RepealRule")
def repeal_rule(step: Step, heard: Heard) -> None:
    step.ask(Objections(motion=Repeal(rule=_existing(step, heard), proposer=step.speaker(heard))))


def _existing(step: Step, heard: Heard) -> int:
    rule: int = heard.slots["number"]
    if rule in step.board.rulebook.rules:
        return rule
    if rule <= step.board.rulebook.last_number:
        raise Refusal(f"House rule {number(rule)} was repealed")
    raise Refusal(f"There is no house rule {number(rule)}")


@dataclass(kw_only=True)
class Wording(Question, tag="rule-wording"):
    rule: int | None = None  # the one being changed

    asks_for: ClassVar = "rule"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 1.5
    limit_s: ClassVar = LONGEST_RULE_S

    def prompt(self, step: Step) -> None:
        what = f"what should house rule {number(self.rule)} say" if self.rule else "what's the rule"
        step.say(f"{step.name(self.player)}, {what}?")

    def answered(self, step: Step, heard: Heard) -> None:
        """Turning a rule down closes the question, or the groan that follows would be the next rule."""
        proposer = self.player
        assert proposer is not None
        step.attempt(lambda: _propose(step, heard, proposer, self.rule))


def _propose(step: Step, heard: Heard, proposer: PlayerId, rule: int | None) -> None:
    text = heard.slots["text"]
    if heard.cut_short or len(text) > LONGEST_RULE:
        raise Refusal("That's too long: a rule gets thirty seconds")
    _check_scoring(step, text, rule)
    step.ask(Objections(motion=Adoption(proposer=proposer, note=step.keep(text, heard), rule=rule)))


def _check_scoring(step: Step, text: str, rule: int | None) -> None:
    """The thing joins the grammar, so it must not be mistaken for anything that is there already."""
    scoring = scoring_in(text)
    if scoring is None or abs(scoring.points) > adventure.MOST_POINTS:
        return
    thing = scoring.thing
    for person in step.people.values():
        if sounds_like(thing, person.name) or same_thing(thing, person.name):
            raise Refusal(f"I can't score {thing}: it sounds like the name {person.name}")
    for phrase in (*_COMMAND_WORDS, step.context.wake_word, *step.context.examples.values()):
        if sounds_like(thing, phrase) or same_thing(thing, phrase):
            raise Refusal(f"I can't score {thing}: it sounds like one of my commands")
    for other, existing in scoring_rules(step.board.rulebook, step.text).items():
        if other != rule and same_thing(thing, existing.thing):
            raise Refusal(f"House rule {number(other)} already scores {existing.thing}, so change that one")
    if step.context.unknown_words(thing):
        raise Refusal(f"I can't score {thing}: it is not in the recogniser's vocabulary")


@dataclass(kw_only=True)
class Adoption(Motion, tag="adopt-rule"):
    note: NoteId
    rule: int | None = None

    def state_it(self, step: Step) -> None:
        step.say(f"{step.name(self.proposer)} proposes:", Quote(self.note))
        if (scoring := scoring_in(step.text(self.note))) is None:
            return
        if abs(scoring.points) > adventure.MOST_POINTS:
            step.say(
                f"I only score up to {number(adventure.MOST_POINTS)}, so you'd count that one yourselves."
            )
        else:
            verb = "scores" if scoring.points > 0 else "costs"
            step.say(f"I take it that {scoring.thing} {verb} {counted(abs(scoring.points), 'point')}.")

    def carry(self, step: Step) -> None:
        step.attempt(lambda: self._write_in(step))

    def _write_in(self, step: Step) -> None:
        """Checks again, since another motion may have gone first."""
        book, text, rule = step.board.rulebook, step.text(self.note), self.rule
        _check_scoring(step, text, rule)
        if rule is None:
            _check_room(step)
            rule = book.last_number = book.last_number + 1
        elif rule not in book.rules:
            raise Refusal(f"House rule {number(rule)} was repealed")
        book.rules[rule] = self.note
        step.say(f"House rule {number(rule)} is {'changed' if self.rule else 'adopted'}.")
        if scoring := scoring_rules(book, step.text).get(rule):
            step.aside(f"To score it, {step.tip(scoring.thing)} for, and a name.")

    def notes(self) -> Iterable[NoteId]:
        return (self.note,)


@dataclass(kw_only=True)
class Repeal(Motion, tag="repeal-rule"):
    rule: int

    def state_it(self, step: Step) -> None:
        step.say(f"{step.name(self.proposer)} would repeal house rule {number(self.rule)}:")
        if note := step.board.rulebook.rules.get(self.rule):
            step.say(Quote(note))

    def carry(self, step: Step) -> None:
        step.board.rulebook.rules.pop(self.rule, None)
        step.say(f"House rule {number(self.rule)} is repealed.")


@command("ReadRule")
def read_rule(step: Step, heard: Heard) -> None:
    _read(step, [_existing(step, heard)])


@command("ReadRules")
def read_rules(step: Step, heard: Heard) -> None:
    if not step.board.rulebook.rules:
        raise Refusal("There are no house rules yet")
    _read(step, step.board.rulebook.rules)


def _read(step: Step, rules: Iterable[int]) -> None:
    for rule in rules:
        step.say(f"House rule {number(rule)}:", Quote(step.board.rulebook.rules[rule]))


@command("ScoreThing")
def score_thing(step: Step, heard: Heard) -> None:
    play, thing = step.board.play, heard.slots["thing"]
    if play and not play.scored:
        raise Refusal(f"{play.title} has no score")
    points = [s.points for s in scoring_rules(step.board.rulebook, step.text).values() if s.thing == thing]
    if not points:
        raise Refusal(sentence(f"no house rule scores {thing}"))
    adventure.give(step, heard, points[0])
