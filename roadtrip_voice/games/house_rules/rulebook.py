"""House rules: proposed aloud, kept in the proposer's voice, and numbered for good."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import dictation
from roadtrip_voice.games.house_rules import drafting, enforcing, rulings
from roadtrip_voice.games.house_rules.adoption import Adoption, check_room
from roadtrip_voice.games.house_rules.motions import Motion, Objections
from roadtrip_voice.games.table.notes import best_matches
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import counted, listed, number, sentence

_SHORT_RULE_WORDS, _MOST_NUMBERS_SAID = 18, 4
LONGEST_RULE_S = 30.0
LONGEST_RULE = 600  # characters, which is about as much typed


@command("NewRule")
def new_rule(step: Step, heard: Heard) -> None:
    check_room(step)
    proposer = step.speaker(heard)
    text = heard.slots.get("text", "")
    if len(text.split()) > 1 and not (heard.cut_short or dictation.is_noise(text, Wording.asks_for)):
        _propose(step, heard, proposer, None)
    else:
        step.ask(Wording(player=proposer))


@command("ChangeRule")
def change_rule(step: Step, heard: Heard) -> None:
    step.ask(Wording(rule=existing(step, heard), player=step.speaker(heard)))


@command("RepealRule")
def repeal_rule(step: Step, heard: Heard) -> None:
    step.ask(Objections(motion=Repeal(rule=existing(step, heard), proposer=step.speaker(heard))))


def existing(step: Step, heard: Heard) -> int:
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
    drafting.propose(step, Adoption(proposer=proposer, note=step.keep(text, heard), rule=rule))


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
        enforcing.stop(step, self.rule)
        step.say(f"House rule {number(self.rule)} is repealed.")


@command("ReadRule")
def read_rule(step: Step, heard: Heard) -> None:
    _read(step, [existing(step, heard)])


@command("ReadRules")
def read_rules(step: Step, heard: Heard) -> None:
    if not step.board.rulebook.rules:
        raise Refusal("There are no house rules yet")
    _read(step, step.board.rulebook.rules)


def _read(step: Step, rules: Iterable[int]) -> None:
    for rule in rules:
        step.say(f"House rule {number(rule)}:", Quote(step.board.rulebook.rules[rule]))


@command("RuleAbout")
def rule_about(step: Step, heard: Heard) -> None:
    texts = {rule: step.text(note) for rule, note in step.board.rulebook.rules.items()}
    found = [existing(step, heard)] if "number" in heard.slots else best_matches(heard.slots["about"], texts)
    if not found:
        raise Refusal("There's no house rule about that")
    *others, latest = found
    meanings = [clause.in_words for rule, clause in rulings.whole_book(step).clauses if rule == latest]
    if "enforced" in heard.slots:
        step.say(
            f"Yes, I enforce rule {number(latest)}."
            if meanings
            else f"No, rule {number(latest)} is up to the car."
        )
    elif meanings and len(texts[latest].split()) > _SHORT_RULE_WORDS and "in_full" not in heard.slots:
        step.say(sentence(f"House rule {number(latest)}: {listed(meanings)}"))
    else:
        step.say(*["That one is up to the car."] * ("reported" in heard.slots))
        _read(step, [latest])
    if others:
        step.say(f"See also {_numbered(others)}.")


@command("EnforceableRules")
def enforceable_rules(step: Step, heard: Heard) -> None:
    live = sorted({rule for rule, _ in rulings.whole_book(step).clauses})
    rest = [rule for rule in step.board.rulebook.rules if rule not in live]
    if live:
        step.say(f"I enforce {_numbered(live)}.")
    if rest:
        step.say(sentence(f"{_numbered(rest)} {'are' if rest[1:] else 'is'} up to the car"))
    if live or rest:
        step.aside("I can run rules about points, dice, counters, timers and music.")
    else:
        step.say(
            "Rules that give points, roll dice, change counters or cue music, "
            "when something is seen, done or timed."
        )


def _numbered(rules: list[int]) -> str:
    if len(rules) > _MOST_NUMBERS_SAID:
        return counted(len(rules), "rule")
    return f"{'rules' if rules[1:] else 'rule'} {listed(map(number, rules))}"
