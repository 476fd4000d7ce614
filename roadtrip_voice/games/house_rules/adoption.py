"""Writing a rule in: what is said back of it, what would turn it down, and how to set it off."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules import amending, enforcing, rulings
from roadtrip_voice.games.house_rules.motions import Motion, Objections
from roadtrip_voice.games.house_rules.wording.clauses import Scoring, WinningScore
from roadtrip_voice.games.house_rules.wording.composing import Clause, Understood
from roadtrip_voice.games.house_rules.wording.mechanisms import Event, Rule
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.inflection import same_thing
from roadtrip_voice.text.likeness import sounds_like
from roadtrip_voice.text.words import listed, number

MOST_RULES = 200
_COMMAND_WORDS = ("point", "token", "bad form", "driver", "shotgun")  # that "... for Maya" already follows


def check_room(step: Step) -> None:
    if len(step.board.rulebook.rules) >= MOST_RULES:
        raise Refusal("The rulebook is full, so repeal a rule first")


@dataclass(kw_only=True)
class Adoption(Motion, tag="adopt-rule"):
    note: NoteId
    rule: int | None = None
    author: PlayerId | None = None  # its "I", if someone else has amended it

    def understood(self, step: Step, text: str | None = None) -> Understood:
        return rulings.understood(step, text or step.text(self.note), self.author or self.proposer)

    def _enforced(self, step: Step) -> list[Clause]:
        return [clause for clause in self.understood(step).clauses if not rulings.beyond_limits(clause)]

    def put(self, step: Step) -> None:
        self._check_things(step)
        step.ask(Objections(motion=self))

    def amend(self, step: Step, heard: Heard) -> None:
        text = amending.amended(step.text(self.note), heard, lambda each: self.understood(step, each).clauses)
        proposer, author = heard.speaker or self.proposer, self.author or self.proposer
        replace(self, note=step.keep(text), proposer=proposer, author=author).put(step)

    def _check_things(self, step: Step) -> None:
        """A thing joins the grammar, so it must not be mistaken for anything that is there already."""
        for rule in self._enforced(step):
            if not (isinstance(rule, Rule) and rule.scoring):
                continue
            thing = rule.scoring.thing
            for name in (name for person in step.people.values() for name in person.names):
                if sounds_like(thing, name) or same_thing(thing, name):
                    raise Refusal(f"I can't score {thing}: it sounds like the name {name}")
            for phrase in (*_COMMAND_WORDS, step.context.wake_word, *step.context.examples.values()):
                if sounds_like(thing, phrase) or same_thing(thing, phrase):
                    raise Refusal(f"I can't score {thing}: it sounds like one of my commands")
            for other, existing in rulings.scorings(step) if rule.points else ():
                is_rival = other != self.rule and existing.points and rule.scoring.who == existing.who
                if is_rival and rulings.about_the_same(rule.scoring, existing):
                    raise Refusal(
                        f"House rule {number(other)} already scores {existing.thing}, so change that one"
                    )
            if step.context.unknown_words(thing):
                raise Refusal(f"I can't score {thing}: it is not in the recogniser's vocabulary")

    def state_it(self, step: Step) -> None:
        """Says back what was understood, so that a misreading can be objected to."""
        understood, enforced = self.understood(step), self._enforced(step)
        clauses = understood.clauses
        does_more = any(isinstance(clause, Rule) and not clause.only_scores for clause in clauses)
        if understood.has_more or not (does_more and len(enforced) == len(clauses)):
            step.say(f"{step.name(self.proposer)} proposes:", Quote(self.note))
        if enforced:
            step.say(f"I take it that {listed(clause.in_words for clause in enforced)}.")
        if reason := next(filter(None, map(rulings.beyond_limits, clauses)), None):
            step.say(f"{reason}, so {'the rest' if enforced else 'this one'} is up to the car.")
        elif not clauses:
            step.say("I can't enforce that, so this one is up to the car.")
        elif understood.has_more:
            step.say("The rest is up to the car.")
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
        book, clauses, rule = step.board.rulebook, self._enforced(step), self.rule
        self._check_things(step)
        if rule is None:
            check_room(step)
            rule = book.last_number = book.last_number + 1
        elif rule not in book.rules:
            raise Refusal(f"House rule {number(rule)} was repealed")
        book.rules[rule], book.proposers[rule] = self.note, self.author or self.proposer
        book.triggers_since = min(book.triggers_since or self.note, self.note)
        step.say(f"House rule {number(rule)} is {'changed' if self.rule else 'adopted'}.")
        match next(iter(clauses), None):
            case Rule(Event(words)):
                step.aside(f"To set it off, {step.tip(words)}.")
            case Rule() as first if first.scoring:
                step.aside(self._how_to_claim(step, first.scoring))
            case None:
                step.aside("Keeping it is up to the car.")
        enforcing.begin(step, rule)
        if any(isinstance(clause, WinningScore) for clause in clauses):
            rulings.end_if_won(step, just_set=True)

    def _how_to_claim(self, step: Step, scoring: Scoring) -> str:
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
