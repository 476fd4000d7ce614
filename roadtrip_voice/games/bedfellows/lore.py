"""Explaining and repealing the rules, and reading a sheet. Rules 8, 11 and 12 are only explained."""

from dataclasses import dataclass

from roadtrip_voice.games.bedfellows.explanations import EXPLANATIONS
from roadtrip_voice.games.bedfellows.inventory import carried
from roadtrip_voice.games.bedfellows.society import band
from roadtrip_voice.games.bedfellows.table import Bedfellows
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.house_rules.motions import Motion, Objections
from roadtrip_voice.text.words import counted, listed, number


def _rule(step: Step, heard: Heard) -> str:
    step.playing(Bedfellows)
    rule: str = heard.slots["rule"]
    if rule not in EXPLANATIONS:
        raise Refusal("There is no rule four, and there never was")
    return rule


@command("Explain")
def explain(step: Step, heard: Heard) -> None:
    rule = _rule(step, heard)
    step.say(f"Rule {rule}.", EXPLANATIONS[rule])
    if rule in step.board.rulebook.repealed_bedfellows:
        step.say("But you repealed it.")


@command("RepealBedfellowsRule", "RestoreBedfellowsRule")
def put_to_the_vote(step: Step, heard: Heard) -> None:
    rule, repeal = _rule(step, heard), heard.intent == "RepealBedfellowsRule"
    if rule == "0":
        raise Refusal("Rule zero is how rules get repealed, so it stays")
    if repeal == (rule in step.board.rulebook.repealed_bedfellows):
        raise Refusal(f"Rule {rule} {'is repealed already' if repeal else 'still stands'}")
    step.ask(Objections(motion=BedfellowsMotion(proposer=step.speaker(heard), rule=rule, repeal=repeal)))


@dataclass(kw_only=True)
class BedfellowsMotion(Motion, tag="amend-bedfellows"):
    rule: str
    repeal: bool

    def state_it(self, step: Step) -> None:
        verb, heading = "repeal" if self.repeal else "restore", EXPLANATIONS[self.rule].partition(".")[0]
        step.say(f"{step.name(self.proposer)} would {verb} rule {self.rule}: {heading.lower()}.")

    def carry(self, step: Step) -> None:
        book = step.board.rulebook
        others = [rule for rule in book.repealed_bedfellows if rule != self.rule]
        book.repealed_bedfellows = [*others, self.rule] if self.repeal else others
        step.say(f"Rule {self.rule} is {'repealed' if self.repeal else 'restored'}.")


@command("ReadSheet")
def read_sheet(step: Step, heard: Heard) -> None:
    play, player = step.playing(Bedfellows), step.player(heard)
    sheet = play.peek(player)
    counts = {"danger coin": sheet.danger, "damage coin": sheet.damage, "token": sheet.tokens}
    counts |= {noun: count for noun, count in (("potion", sheet.drinks), ("pact", len(sheet.pacts))) if count}
    step.say(f"{step.name(player)}: {listed(counted(count, noun) for noun, count in counts.items())}.")
    step.say(f"Reputation {number(sheet.reputation)}. Wealth, {band(sheet.wealth)}.")
    step.say(f"{counted(sheet.height_feet, 'foot', 'feet').capitalize()} tall.")
    if sheet.cursed:
        step.say("Cursed.")
    if sheet.inventory:
        step.say(f"Carrying {carried(sheet)}.")
