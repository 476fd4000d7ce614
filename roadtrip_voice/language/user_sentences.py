"""Extra ways to say things, from `sentences/*.yaml` in the home folder, in the same format as ours."""

import difflib
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from hassil import parse_sentence
from hassil.expression import (
    Alternative,
    Expression,
    Group,
    ListReference,
    Permutation,
    RuleReference,
    TextChunk,
)

from roadtrip_voice.language import templates
from roadtrip_voice.language.templates import WILDCARD, Block
from roadtrip_voice.language.vocabulary import PEOPLE, Vocabulary
from roadtrip_voice.text.words import plain, tidy
from roadtrip_voice.user_files import BadFile, Skip, files_in, read_text

MOST_SENTENCES = 500
LONGEST_TEMPLATE = 200
MOST_WORDINGS = 2000
_SHAPE = "Lay it out as `intents:`, an intent's name, `data:`, then `- sentences:` and a list."


class _Line(str):
    """A YAML string that knows where it was written."""

    number: int


class _Loader(yaml.BaseLoader):
    def construct_scalar(self, node: Any) -> _Line:
        line = _Line(super().construct_scalar(node))
        line.number = node.start_mark.line + 1
        return line


def load(home: Path, skip: Skip = lambda fault: None) -> list[Block]:
    """A bad sentence costs only itself, and a bad file only its own sentences."""
    blocks: list[Block] = []
    for path in files_in(home / "sentences", skip, ".yaml", ".yml"):
        try:
            for number, intent, template, slots in _entries(path, skip):
                if len(blocks) >= MOST_SENTENCES:
                    raise BadFile(path, f"the limit is {MOST_SENTENCES} sentences. Remove some.", number)
                try:
                    blocks += _blocks(intent, template, slots)
                except ValueError as error:
                    skip(BadFile(path, str(error), number))
        except BadFile as fault:
            skip(fault)
    return blocks


def _entries(path: Path, skip: Skip) -> Iterator[tuple[int, str, str, dict[str, str]]]:
    try:
        content = yaml.load(read_text(path).replace("\u00a0", " ").expandtabs(2), _Loader) or {"intents": {}}
        intents = (content["intents"] or {}).items()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        advice = "is not valid YAML. Put each sentence in double quotes."
        raise (BadFile(path, f"it {advice}", mark.line + 1) if mark else BadFile(path, advice)) from error
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise BadFile(path, f"is not a sentence file. {_SHAPE}") from error
    for intent, body in intents:
        try:
            for entry in body["data"]:
                sentences, slots = entry["sentences"], entry.get("slots", {})
                for template in [sentences] if isinstance(sentences, _Line) else sentences:
                    fixed = {str(name): tidy(value) for name, value in slots.items()}
                    yield template.number, str(intent), tidy(template), fixed
        except (KeyError, TypeError, AttributeError):
            skip(BadFile(path, f"{intent} is laid out wrongly. {_SHAPE}", intent.number))


def _blocks(intent: str, template: str, slots: dict[str, str]) -> list[Block]:
    """A new sentence must fill the same slots as one of ours, so that the rules can act on it."""
    ours = [block for block in templates.built_in().blocks if block.intent == intent]
    if not ours:
        names = {block.intent for block in templates.built_in().blocks}
        nearest = difflib.get_close_matches(intent, names, n=1, cutoff=0)[0]
        raise ValueError(f"there is no intent called {intent}. Did you mean {nearest}?")
    template = _checked(template)
    wanted = _forms(parse_sentence(template).expression)
    alike = [block for block in ours if {k: str(v) for k, v in block.data.slots.items()} == slots]
    matches: dict[bool, Block] = {}
    for block in alike:  # an optional slot is two of our wordings, which may be in different blocks
        kin = (other for other in alike if (other.is_answer, other.game) == (block.is_answer, block.game))
        if wanted & _all_forms(block) and wanted <= {form for other in kin for form in _all_forms(other)}:
            matches.setdefault(
                block.is_answer, replace(block, data=replace(block.data, sentence_texts=[template]))
            )
    if not matches:
        model = ours[0].data
        fixed_slots = f" with `slots: {model.slots}`" if model.slots else ""
        raise ValueError(
            f'"{template}" has the wrong slots for {intent}. Follow "{model.sentence_texts[0]}"{fixed_slots}.'
        )
    return list(matches.values())


def _all_forms(block: Block) -> set[frozenset[str]]:
    return {form for text in block.data.sentence_texts for form in _forms(parse_sentence(text).expression)}


def _forms(expression: Expression) -> set[frozenset[str]]:
    return {
        frozenset(f"{'player' if name in PEOPLE else name}:{slot}" for name, slot in form)
        for form in templates.forms(expression)
    }


def _checked(template: str) -> str:
    """The template in the parser's plain form."""
    pairs = zip("([{<", ")]}>", strict=True)
    if len(template) > LONGEST_TEMPLATE or any(template.count(a) != template.count(b) for a, b in pairs):
        raise ValueError(f'"{template[:60]}" is too long or has an unclosed bracket. Correct it.')
    template = re.sub(
        r"\{[^}]*\}|<[^>]*>|([^\s()\[\]|{}<>;]+)", lambda m: plain(m[1]) if m[1] else m[0], template
    )
    try:
        expression = parse_sentence(template).expression
    except Exception as error:  # hassil raises assertions as well as its own errors
        raise ValueError(f'"{template}" is not a valid template. Check its brackets.') from error
    if _wordings(expression, template) > MOST_WORDINGS:
        raise ValueError(f'"{template}" has more than {MOST_WORDINGS} wordings. Split it up.')
    if not _has_fixed_words(expression) or re.search(rf"\{{{WILDCARD}[^}}]*\}}[)\] ]*[^)\] ]", template):
        raise ValueError(f'"{template}" needs some fixed words, and free words only at its end. Reword it.')
    return template


def _has_fixed_words(expression: Expression) -> bool:
    """With every first choice taken, and the options left out."""
    match expression:
        case TextChunk():
            return bool(expression.text.strip())
        case RuleReference():
            rule = templates.built_in().shared.expansion_rules[expression.rule_name]
            return _has_fixed_words(rule.expression)
        case Alternative():
            return not expression.is_optional and _has_fixed_words(expression.items[0])
        case Group():
            return any(map(_has_fixed_words, expression.items))
    return False


def _wordings(expression: Expression, template: str) -> int:
    shared = templates.built_in().shared
    match expression:
        case Permutation():
            raise ValueError(f'"{template}" has a permutation (;). Write each order out.')
        case RuleReference() if expression.rule_name not in shared.expansion_rules:
            raise ValueError(
                f'"{template}" uses <{expression.rule_name}>, which does not exist. Write it out.'
            )
        case ListReference() if expression.list_name not in shared.slot_lists | Vocabulary().lists():
            raise ValueError(f'"{template}" uses the unknown list {expression.list_name}. Try {{player}}.')
        case Group():
            counts = [_wordings(item, template) for item in expression.items]
            return sum(counts) if isinstance(expression, Alternative) else math.prod(counts)
    return 1
