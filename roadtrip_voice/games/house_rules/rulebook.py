"""House rules: proposed aloud, kept in the proposer's voice, and numbered for good."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import dictation
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.motions import Motion, Objections
from roadtrip_voice.games.house_rules.wording.clauses import Clause, Scoring, WinningScore
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.likeness import same_thing, sounds_like
from roadtrip_voice.text.words import listed, number

MOST_RULES = 200
LONGEST_RULE_S = 30.0
LONGEST_RULE = 600  # characters, which is about as much typed
_COMMAND_WORDS = ("point", "token", "bad form", "driver", "shotgun")  # that "... for Maya" already follows


@command("NewRule")
def new_rule(step: Step, heard: Heard) -> None:
    _check_room(step)
    proposer = step.speaker(heard)
    text = heard.slots.get("text", "")
    if len(text.split()) > 1 and not (heard.cut_short or dictation.is_noise(text, Wording.asks_for)):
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
    _check_things(step, rulings.meaning_of(text, step.people, proposer), rule)
    step.ask(Objections(motion=Adoption(proposer=proposer, note=step.keep(text, heard), rule=rule)))


def _check_things(step: Step, clauses: list[Clause], rule: int | None) -> None:
    """A thing joins the grammar, so it must not be mistaken for anything that is there already."""
    for scoring in clauses:
        if not (isinstance(scoring, Scoring) and rulings.is_enforced(scoring)):
            continue
        thing = scoring.thing
        for name in (name for person in step.people.values() for name in person.names):
            if sounds_like(thing, name) or same_thing(thing, name):
                raise Refusal(f"I can't score {thing}: it sounds like the name {name}")
        for phrase in (*_COMMAND_WORDS, step.context.wake_word, *step.context.examples.values()):
            if sounds_like(thing, phrase) or same_thing(thing, phrase):
                raise Refusal(f"I can't score {thing}: it sounds like one of my commands")
        for other, existing in rulings.scorings(step):
            if other != rule and scoring.who == existing.who and rulings.about_the_same(scoring, existing):
                raise Refusal(
                    f"House rule {number(other)} already scores {existing.thing}, so change that one"
                )
        if step.context.unknown_words(thing):
            raise Refusal(f"I can't score {thing}: it is not in the recogniser's vocabulary")


@dataclass(kw_only=True)
class Adoption(Motion, tag="adopt-rule"):
    note: NoteId
    rule: int | None = None

    def _meaning(self, step: Step) -> list[Clause]:
        return rulings.meaning_of(step.text(self.note), step.people, self.proposer)

    def state_it(self, step: Step) -> None:
        """Says back what was understood, so that a misreading can be objected to."""
        step.say(f"{step.name(self.proposer)} proposes:", Quote(self.note))
        clauses = self._meaning(step)
        if enforced := [clause for clause in clauses if rulings.is_enforced(clause)]:
            step.say(f"I take it that {listed(clause.in_words for clause in enforced)}.")
        if len(enforced) < len(clauses):
            rest = "the rest" if enforced else "this one"
            step.say(f"I only score up to {number(rulings.MOST_POINTS)}, so {rest} is up to the car.")
        elif not clauses:
            step.say("I can't enforce that, so this one is up to the car.")
        for clause in clauses:
            if isinstance(clause, WinningScore):
                self._warn(step, clause)

    def _warn(self, step: Step, winning: WinningScore) -> None:
        play, present = step.board.play, rulings.winning_score(step)
        if present and present[0] != self.rule:
            step.say(f"That overrules house rule {number(present[0])}.")
        if play and play.scored and max(play.points.values(), default=0) >= winning.points:
            step.say("That would end this game at once.")

    def carry(self, step: Step) -> None:
        step.attempt(lambda: self._write_in(step))

    def _write_in(self, step: Step) -> None:
        """Checks again, since another motion may have gone first."""
        book, clauses, rule = step.board.rulebook, self._meaning(step), self.rule
        _check_things(step, clauses, rule)
        if rule is None:
            _check_room(step)
            rule = book.last_number = book.last_number + 1
        elif rule not in book.rules:
            raise Refusal(f"House rule {number(rule)} was repealed")
        book.rules[rule], book.proposers[rule] = self.note, self.proposer
        step.say(f"House rule {number(rule)} is {'changed' if self.rule else 'adopted'}.")
        match next(filter(rulings.is_enforced, clauses), None):
            case Scoring() as scoring:
                step.aside(self._how_to_score(step, scoring))
            case None:
                step.aside("Keeping it is up to the car.")
        if any(isinstance(clause, WinningScore) for clause in clauses):
            rulings.end_if_won(step, just_set=True)

    def _how_to_score(self, step: Step, scoring: Scoring) -> str:
        players = [player for player in step.seats.aboard if rulings.covers(step, scoring.who, player)]
        somebody = step.name(next(iter(players), self.proposer))
        if scoring.is_deed:
            deed = scoring.reported.replace(" your ", " their ")
            return f"To report it, {step.tip(f'{somebody} {deed}')}."
        if scoring.points < 0:
            return f"To report it, {step.tip(f'{scoring.thing} for {somebody}')}."
        return f"To claim it, {step.tip(f'I saw {scoring.subject}')}."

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
        step.board.rulebook.proposers.pop(self.rule, None)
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
