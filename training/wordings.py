"""Reads the wordings files, whose format docs/understanding.md describes."""

import difflib
import hashlib
import json
import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from roadtrip_voice.bundled import game_files
from roadtrip_voice.language import templates
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, key, labels

VARIATIONS = Path(__file__).with_name("variations.toml")


@dataclass
class Section:
    label: str
    is_answer: bool
    lines: list[str] = field(default_factory=list)
    free_words: list[str] = field(default_factory=list)


def read() -> list[Section]:
    """One section for each label, with its templates, and two of lines that mean nothing."""
    sections: dict[tuple[str, bool], Section] = {}
    for path in game_files("wordings/*.txt"):
        is_answer, section = path.stem.endswith("answers"), None
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("## "):
                label = _label(line[3:].strip(), is_answer, f"{path}, line {number}")
                section = sections.setdefault((label, is_answer), Section(label, is_answer))
            elif not line.strip() or line.startswith("#"):
                continue
            elif section is None:
                raise SystemExit(f"{path}, line {number}, comes before any `## Intent`.")
            elif line.startswith("words:"):
                section.free_words += [each.strip() for each in line.removeprefix("words:").split("|")]
            else:
                section.lines.append(line.strip())
    for label, texts in _templates().items():
        is_answer = labels()[label].is_answer
        sections.setdefault((label, is_answer), Section(label, is_answer)).lines += texts
    return list(sections.values())


def _label(heading: str, is_answer: bool, where: str) -> str:
    label = heading if heading in (NOTHING, SEVERAL) else key(heading, is_answer, {})
    if label not in (NOTHING, SEVERAL, *labels()):
        nearest = difflib.get_close_matches(label, labels(), n=1, cutoff=0)[0]
        raise SystemExit(f"{where}: no template has the intent {heading}. Did you mean {nearest}?")
    return label


def _templates() -> dict[str, list[str]]:
    """Left out are those that mean the speaker with no slot to show where."""
    found = defaultdict(list)
    for block in templates.built_in().blocks:
        if (label := key(block.intent, block.is_answer, block.data.slots)) in labels():
            found[label] += [text for text in block.data.sentence_texts if not re.match(r"i |<im>", text)]
    return found


def digest(sections: list[Section]) -> str:
    """Of all that training reads, as parsed, so that a comment or the order of lines changes nothing."""
    shared = templates.built_in().shared
    content = [
        sorted(
            (each.label, each.is_answer, sorted(each.lines), sorted(each.free_words)) for each in sections
        ),
        {name: rule.text for name, rule in shared.expansion_rules.items()},
        {name: sorted(templates.phrases(name)) for name in shared.slot_lists},
        templates.built_in().terms,
        tomllib.loads(VARIATIONS.read_text(encoding="utf-8")),
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
