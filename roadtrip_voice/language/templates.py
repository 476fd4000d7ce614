"""Loads the sentence templates: ours, and those a user adds in `sentences/` of their home folder."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import yaml
from hassil import Intents, TextSlotList, sample_expression
from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference
from hassil.intents import IntentData

from roadtrip_voice.bundled import game_files
from roadtrip_voice.language import glossary

WILDCARD = "words"
Form = tuple[tuple[str, str], ...]  # the lists that a sentence uses, each with the slot it fills
YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Block:
    """Templates that share an intent and its fixed slots."""

    topic: str  # the name of its file
    intent: str
    data: IntentData
    game: str | None = None  # listened for only while this game is in play

    @property
    def is_answer(self) -> bool:
        return self.topic.endswith("answers")

    @functools.cached_property
    def as_heard(self) -> IntentData:
        """Commands may be wrapped in politeness, except that nothing can follow free words."""
        texts = self.data.sentence_texts
        if not self.is_answer:
            texts = [f"<before> ({text})" + ("" if "{" + WILDCARD in text else " <after>") for text in texts]
        return replace(self.data, sentence_texts=texts, requires_context={})


@dataclass(frozen=True)
class Templates:
    blocks: tuple[Block, ...]
    shared: Intents  # the fixed lists and the expansion rules, with no intents
    stakes: Mapping[str, str]  # "none" or "high", for the intents that are not ordinary
    terms: Mapping[str, list[str]]  # the lists that a game fills for each car, with samples to train on
    defaults: Mapping[str, Mapping[str, Any]]  # by intent, the slots that its plainest sentence leaves out
    alike: tuple[tuple[str, ...], ...]  # intents of which any would serve
    never_asked: frozenset[str]  # intents that are not worth a "did you mean"
    often_said: frozenset[str]  # intents that a doubtful recording is likelier to be
    catch_all: frozenset[str]  # intents whose wordings are so various that garbled speech passes for them
    follow_ups: tuple[Mapping[str, Any], ...]  # as each file declares them


@functools.cache
def built_in() -> Templates:
    blocks: list[Block] = []
    stakes: dict[str, str] = {}
    terms: dict[str, list[str]] = {}
    defaults: dict[str, Any] = {}
    alike: list[tuple[str, ...]] = []
    never_asked: set[str] = set()
    often_said: set[str] = set()
    catch_all: set[str] = set()
    follow_ups: list[Mapping[str, Any]] = []
    shared: dict[str, Any] = {"language": "en", "intents": {}, "lists": {}, "expansion_rules": {}}
    shared["lists"] |= glossary.lists()
    for path in game_files("sentences/*.yaml"):
        content = yaml.load(path.read_text(encoding="utf-8"), YAML_LOADER)
        shared["lists"] |= content.get("lists", {})
        shared["expansion_rules"] |= content.get("expansion_rules", {})
        terms |= content.get("terms", {})
        defaults |= content.get("defaults", {})
        alike += map(tuple, content.get("alike", ()))
        follow_ups.append(content.get("follow_ups", {}))
        often_said.update(content.get("often_said", ()))
        catch_all.update(content.get("catch_all", ()))
        never_asked.update(content.get("never_asked", ()))
        stakes |= {
            intent: level for level, intents in content.get("stakes", {}).items() for intent in intents
        }
        for intent, body in content.get("intents", {}).items():
            for entry in body["data"]:
                data = IntentData(entry["sentences"], entry.get("slots", {}), wildcard_list_names={WILDCARD})
                blocks.append(Block(path.stem, intent, data, entry.get("requires_context", {}).get("game")))
    return Templates(
        tuple(blocks),
        Intents.from_dict(shared),
        stakes,
        terms,
        defaults,
        tuple(alike),
        frozenset(never_asked),
        frozenset(often_said),
        frozenset(catch_all),
        tuple(follow_ups),
    )


@functools.cache
def phrases(list_name: str) -> Mapping[str, Any]:
    """Every way of saying each value of a fixed list."""
    shared = built_in().shared
    values = shared.slot_lists.get(list_name)
    if not isinstance(values, TextSlotList):
        return {}
    return {
        " ".join(said.split()): value.value_out
        for value in values.values
        for said in sample_expression(value.text_in, expansion_rules=shared.expansion_rules)
    }


def forms(expression: Expression) -> list[Form]:
    """Each combination of lists and slots that the expression can fill, in the order it names them."""
    match expression:
        case ListReference():
            return [((expression.list_name, expression.slot_name),)]
        case RuleReference():
            return forms(built_in().shared.expansion_rules[expression.rule_name].expression)
        case Alternative():
            return list(dict.fromkeys(form for item in expression.items for form in forms(item)))
    found: list[Form] = [()]
    for item in expression.items if isinstance(expression, Group) else ():
        found = [form + more for more in forms(item) for form in found]
    return found
