"""The words that the Referee uses, and what they mean. Each game has its own `glossary.yaml`."""

import functools
from dataclasses import dataclass
from typing import Any

import yaml
from hassil import parse_sentence, sample_expression

from roadtrip_voice.bundled import game_files


@dataclass(frozen=True)
class Entry:
    forms: tuple[str, ...]  # the ways to say it, of which the first is its name
    topic: str  # its game: the name of its folder, unless its file gives a `topic`
    meaning: str


@functools.cache
def _files() -> dict[str, Any]:
    paths = sorted(game_files("glossary.yaml"), key=lambda path: path.parent.name != "core")
    contents = {path.parent.name: yaml.safe_load(path.read_text(encoding="utf-8")) for path in paths}
    return {each.get("topic", folder.replace("_", "-")): each for folder, each in contents.items()}


@functools.cache
def entries() -> tuple[Entry, ...]:
    return tuple(
        Entry(tuple(sample_expression(parse_sentence(template).expression)), topic, meaning)
        for topic, content in _files().items()
        for template, meaning in content["words"].items()
    )


def lists() -> dict[str, Any]:
    """`{term}` and `{game}`, as a sentence file would give them."""
    terms = {entry.forms[0]: f"({'|'.join(entry.forms)})" for entry in entries()}
    games = {game: content["game"] for game, content in _files().items() if "game" in content}
    return {
        name: {"values": [{"in": said, "out": value} for value, said in values.items()]}
        for name, values in (("term", terms), ("game", games))
    }


def look_up(term: str, game: str | None) -> Entry:
    """Where two games share a word, the one in play explains it."""
    return max((each for each in entries() if each.forms[0] == term), key=lambda each: each.topic == game)
