"""Describes all that a save can hold, with no class name in it. Run it to record a new format's shapes."""

import argparse
import dataclasses
import types
import typing
from contextlib import closing
from pathlib import Path

from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.state import Board, Cabin, Move
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.games.registry import TAGGED
from roadtrip_voice.store import files
from roadtrip_voice.store.codec import field_types

RECORDED = Path(__file__).with_name(f"format-{files.FORMAT}-shapes.txt")


def shapes():
    with closing(files.empty()) as database:
        lines = [f"column {name}" for name in files.columns(database)]
    for name, kind in {"board": Board, "cabin": Cabin, "history": Move}.items():
        lines += _fields(name, kind)
    for tag, kind in TAGGED.items():
        lines += _fields(f"<{tag}>", kind)
        lines += [f"<{tag}> is the game {kind.game}"] if issubclass(kind, Play) else []
    return sorted(lines)


def _fields(path, kind):
    for field in dataclasses.fields(kind):
        inner = []
        required = field.default is field.default_factory is dataclasses.MISSING
        described = _type(field_types(kind)[field.name], inner)
        yield f"{path}.{field.name}: {described}{', required' if required else ''}"
        for record in inner:
            if record is not kind:
                yield from _fields(f"{path}.{field.name}", record)


def _type(kind, records):
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        assert arguments[1:] == (type(None),), f"the codec cannot store {kind}"
        return f"{_type(arguments[0], records)} or null"
    if origin in (list, dict):
        return f"{origin.__name__}[{', '.join(_type(each, records) for each in arguments)}]"
    if kind is Board:
        return "board"
    if dataclasses.is_dataclass(kind):
        if issubclass(kind, Tagged):
            return "tagged"
        records.append(kind)
        return "record"
    assert kind in (int, float, str, bool, typing.Any), f"the codec cannot store {kind}"
    return kind.__name__


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unreleased", action="store_true", help="no release has saved in this format yet")
    if not parser.parse_args().unreleased and RECORDED.exists():
        parser.error(f"format {files.FORMAT} is recorded. Raise FORMAT first: see docs/storage.md")
    RECORDED.write_text("\n".join(shapes()) + "\n")
