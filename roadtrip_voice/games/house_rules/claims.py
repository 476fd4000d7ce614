"""Setting a rule off: "I saw a yellow car", "Oliver swore", "we go underground", "Ben broke rule four"."""

import re
from dataclasses import replace

from roadtrip_voice.games.adventure import rules as adventure
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.house_rules import enforcing, mentions, rulings
from roadtrip_voice.games.house_rules.claiming import happenings
from roadtrip_voice.games.house_rules.rulebook import existing
from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Act
from roadtrip_voice.games.house_rules.wording.mechanisms import Event, Points, Rule
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number, plain, sentence
from roadtrip_voice.understanding.reading import Reading

MOST_AT_ONCE = 12
_ANY_BREACH = re.compile(r"breaking (?:a|any|the|one of the)(?: house)? rules?")


@command("ClaimThing", "ReportDeed")
def claim(step: Step, heard: Heard) -> None:
    """Anyone may say what they, or anyone else, saw or did."""
    player = step.player(heard)
    _carry_out(step, heard, _rules_for(step, heard, player), player, by=step.speaker(heard))


@command("ScoreThing")
def score_thing(step: Step, heard: Heard) -> None:
    """Handing a thing to somebody else is an award like any other, unless it costs them."""
    player = step.player(heard)
    rules = _rules_for(step, heard, player)
    by = step.speaker(heard, presumed=None if player == step.shotgun else step.shotgun)
    scores = any(rule.points > 0 for rule in rules)
    if scores and by != player and by not in adventure.awarders(step, player):
        raise Refusal(f"{adventure.who_scores(step, player)}, but {step.name(player)} can claim it")
    _carry_out(step, heard, rules, player, by)


@command("Happened")
def happened(step: Step, heard: Heard) -> None:
    """Anyone may say that something has happened in the story."""
    wanted = happenings.key(heard.slots["event"])
    rules = [
        rule
        for _, rule in rulings.in_force(step).rules
        if isinstance(rule.trigger, Event) and happenings.key(rule.trigger.words) == wanted
    ]
    if not rules:
        raise Refusal("No house rule is about that")
    is_personal = "player" in heard.slots or any(map(enforcing.is_about_the_doer, rules))
    _carry_out(step, heard, rules, step.player(heard) if is_personal else heard.speaker, heard.speaker)


@command("BreakRule")
def break_rule(step: Step, heard: Heard) -> None:
    """The rule's own penalty applies, or else a rule against breaking rules. With neither, it asks."""
    player, broken = step.player(heard), existing(step, heard) if "number" in heard.slots else None
    acts = [
        (rule_number, rule, rule.trigger)
        for rule_number, rule in rulings.in_force(step).rules
        if isinstance(rule.trigger, Act) and rulings.covers(step, rule.trigger.who, player)
    ]
    this_rule = f"breaking (?:house )?rule (?:number )?{plain(number(broken or 0))}"
    for rules in (
        [rule for _, rule, act in acts if re.fullmatch(this_rule, act.thing) or _names(step, act, broken)],
        [rule for each, rule, _ in acts if each == broken and enforcing.is_a_penalty(rule)][:1],
        [rule for _, rule, act in acts if _ANY_BREACH.fullmatch(act.thing)],
    ):
        if rules:
            _carry_out(step, heard, rules, player, by=heard.speaker)
            return
    if not (step.board.play and step.board.play.scored and step.board.play.points.get(player)):
        raise Refusal(f"That rule has no penalty, and {step.name(player)} has no points to lose")
    question = f"that rule has no penalty. Take a point from {step.name(player)}?"
    if step.agreed(heard, "penalty", [step.shotgun, *step.grown_ups], question):
        _carry_out(
            step, heard, [Rule(Event("a rule is broken"), (Points(-1),))], player, heard.yeses["penalty"]
        )


def _names(step: Step, act: Act, broken: int | None) -> bool:
    named = re.fullmatch("breaking the (.+) rule", act.thing)
    return bool(named and broken in mentions.rules_about(step, named[1]))


@command("ThingWorth")
def thing_worth(step: Step, heard: Heard) -> None:
    step.say(*(sentence(rule.in_words) for rule, _ in _rules_about(step, heard)))


@resolver
def by_nobody_in_particular(step: Step, reading: Reading) -> Reading:
    """After "we passed a church" it asks who saw it only if that matters."""
    claim = reading.meanings[0] if reading.missing == "player" and reading.meanings else None
    if claim is None or claim.intent not in ("ClaimThing", "ReportDeed") or "thing" not in claim.slots:
        return reading
    rules = [
        rule
        for _, rule in rulings.in_force(step).rules
        if isinstance(act := rule.trigger, Act) and claim.slots["thing"] in (act.thing, act.reported)
    ]
    if not rules or any(map(enforcing.is_about_the_doer, rules)):
        return reading
    return replace(reading, meanings=(replace(claim, slots={**claim.slots, "player": ME}),), missing="")


def _rules_about(step: Step, heard: Heard) -> list[tuple[Rule, Act]]:
    """The thing that was named. Of those that only score it, the latest for each player or group."""
    thing = heard.slots.get("thing", "that")
    acts = [(rule, rule.trigger) for _, rule in rulings.in_force(step).rules if isinstance(rule.trigger, Act)]
    named = next((act for _, act in acts if thing in (act.thing, act.reported)), None)
    if named is None:
        raise Refusal(f"No house rule scores {thing}")
    about = [(rule, act) for rule, act in acts if rulings.about_the_same(act, named)]
    return list({act.who if rule.only_scores else rule: (rule, act) for rule, act in about}.values())


def _rules_for(step: Step, heard: Heard, player: PlayerId) -> list[Rule]:
    """A score of their own comes before a score for everyone."""
    about = sorted(_rules_about(step, heard), key=lambda each: each[1].who == ANYONE)
    theirs = [rule for rule, act in about if rulings.covers(step, act.who, player)]
    if not theirs:
        raise Refusal(f"That rule is only for {about[0][1].who}")
    return [rule for rule in theirs if rule.only_scores][:1] + [
        rule for rule in theirs if not rule.only_scores
    ]


def _carry_out(
    step: Step, heard: Heard, rules: list[Rule], doer: PlayerId | None, by: PlayerId | None
) -> None:
    firsts = [rule.trigger.thing for rule in rules if isinstance(rule.trigger, Act) and rule.trigger.once]
    count: int = 1 if firsts else heard.slots.get("count", 1)
    if count > MOST_AT_ONCE:
        raise Refusal(f"{number(MOST_AT_ONCE)} is the most at once")
    if firsts or any(isinstance(effect, Points) for rule in rules for effect in rule.every_effect):
        play = adventure.game_to_score(step, heard)
        if set(firsts) & set(play.claimed):
            raise Refusal("Only the first scores that, and it has been claimed")
        play.claimed += firsts
    effects = [effect for rule in rules for effect in rule.effects]
    enforcing.Firing(step, doer, by, count).carry_out(effects)
