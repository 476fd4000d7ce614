import functools
import random
from pathlib import Path

import pytest

from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Change, Grant, Scoring
from roadtrip_voice.games.house_rules.wording.composing import understand
from roadtrip_voice.games.house_rules.wording.reading import read_rule
from roadtrip_voice.text import inflection

NAMES = tuple((name.lower(), name) for name in ("Dad", "Sam", "Maya", "Oliver"))
LINES = Path(__file__).with_name("house-rules.txt").read_text(encoding="utf-8").splitlines()
RULES = dict(line.split(" | ") for line in LINES if line and not line.startswith("#"))


def written(clause):
    if isinstance(clause, Scoring):
        marks = " once" * clause.once + f" @{clause.who}" * (clause.who != ANYONE)
        return f"{'*' * clause.is_deed}{clause.thing} {clause.points:+}{marks}"
    if isinstance(clause, Grant):
        change = {Change.ALSO: "", Change.ONLY: "only ", Change.NOT: "no "}[clause.change]
        powers = " ".join(power.name.lower().replace("_", "-") for power in clause.powers)
        return f"{change}{powers}: {', '.join(clause.who)}"
    return f"wins {clause.points}"


def reading(rule):
    return "; ".join(map(written, read_rule(rule, NAMES))) or "-"


def test_rules_are_read_as_their_families_meant_them():
    assert len(RULES) > 150
    assert {rule: reading(rule) for rule in RULES} == RULES


def test_a_denied_outcome_never_scores():
    denials = {"you get": "you don't get", "you lose": "you never lose", "is worth": "isn't worth"}
    outcomes = [rule for rule in RULES if "if you get" not in rule]
    denied = [rule.replace(yes, no) for rule in outcomes for yes, no in denials.items() if yes in rule]
    assert len(denied) > 40
    assert [rule for rule in denied if read_rule(rule, NAMES)] == []


def test_any_jumble_of_words_is_read_without_fault():
    dice, words = random.Random(1), " ".join(RULES).split()
    for _ in range(400):
        starts = [dice.randrange(len(words)) for _ in range(dice.randint(1, 3))]
        rule = " ".join(word for at in starts for word in words[at : at + dice.randint(1, 6)])
        for clause in read_rule(rule, NAMES):
            assert not isinstance(clause, Scoring) or (clause.points and clause.thing.strip())
            assert not isinstance(clause, Scoring) or all(clause.ways_to_report())


@pytest.mark.parametrize(
    "forms",
    [
        "swear swears swearing swore",
        "whine whines whining whined",
        "hum hums humming hummed",
        "cry cries crying cried",
        "lie lies lying lied",
        "pinch pinches pinching pinched",
        "kiss kisses kissing kissed",
        "sing sings singing sang",
        "tickle tickles tickling tickled",
        "yell yells yelling yelled",
        "tease teases teasing teased",
        "interrupt interrupts interrupting interrupted",
    ],
)
def test_verb_forms(forms):
    base, present, gerund, past = forms.split()
    assert (inflection.base_of_present(present), inflection.gerund(base)) == (base, gerund)
    assert (inflection.base_of_gerund(gerund), inflection.past_of_gerund(gerund)) == (base, past)
    assert len({inflection.stem(form) for form in forms.split()}) == 1


def test_a_rule_that_scored_is_read_the_same_beside_the_rules_that_do_more():
    scoring = [rule for rule, meaning in RULES.items() if meaning != "-"]
    read = functools.partial(understand, names=NAMES, author="Maya")
    assert [rule for rule in scoring if read(rule) != read(rule, only_scoring=True)] == []


def triggered_rules():
    lines = Path(__file__).with_name("triggered-rules.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(" | ") for line in lines if not line.startswith("#"))


def said_back(rule):
    found = understand(rule, NAMES, "Maya")
    if found.gap:
        return f"? {found.gap.part.name.lower()}"
    return "; ".join(clause.in_words for clause in found.clauses) or "-"


def test_triggers_and_effects_are_said_back_as_they_were_meant():
    meant = triggered_rules()
    assert {rule: said_back(rule) for rule in meant} == meant


def test_any_jumble_of_triggers_and_effects_is_read_without_fault():
    dice, rules = random.Random(1), [rule.split() for rule in triggered_rules()]
    for _ in range(40):
        one, other = dice.sample(rules, 2)
        rule = " ".join([*one[: dice.randrange(len(one)) + 1], *other[dice.randrange(len(other)) :]])
        assert said_back(rule), rule
