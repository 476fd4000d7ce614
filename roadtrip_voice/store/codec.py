"""Dataclasses to JSON and back. A game, a question or a motion is stored with its tag."""

import dataclasses
import functools
import json
import types
import typing
from typing import Any, TypeVar

from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.games.registry import TAGGED
from roadtrip_voice.store.files import Unreadable

T = TypeVar("T")
_KIND = "kind"


def encode(value: Any) -> str:
    return json.dumps(value, default=_fields, separators=(",", ":"))


def _fields(value: Any) -> dict[str, Any]:
    if not isinstance(value, Tagged):
        return dict(vars(value))
    assert TAGGED.get(value.tag or "") is type(value), (
        f"{type(value)} needs a tag, and listing in the registry"
    )
    return {_KIND: value.tag, **vars(value)}


@functools.cache
def field_types(kind: Any) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def decode(kind: type[T], value: Any, where: str) -> T:
    """From parsed JSON. Raises Unreadable, with the place, for anything that `encode` would not write."""
    try:
        return typing.cast(T, _build(kind, value, where))
    except (TypeError, ValueError) as error:
        raise Unreadable(f"{where} has a part that is missing or of the wrong type: {error}") from error


@functools.cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...], bool, Any]:
    """Its origin and arguments, whether it is a record, and the type that JSON gives for it."""
    origin, is_record = typing.get_origin(kind), hasattr(kind, "__dataclass_fields__")
    expected = dict if is_record else (int, float) if kind is float else origin or kind
    return origin, typing.get_args(kind), is_record, expected


def _build(kind: Any, value: Any, where: str) -> Any:
    if type(value) is kind:
        return value
    origin, arguments, is_record, expected = _shape(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else _build(arguments[0], value, where)
    if kind is not Any and not isinstance(value, expected):
        raise Unreadable(f"{where} is of the wrong type")
    if origin is list:
        return [_build(arguments[0], item, where) for item in value]
    if origin is dict:
        return {arguments[0](key): _build(arguments[1], item, where) for key, item in value.items()}
    return _record(kind, value, where) if is_record else value


def _record(kind: Any, value: dict[str, Any], where: str) -> Any:
    if issubclass(kind, Tagged):
        tag = value.pop(_KIND, None)
        if tag not in TAGGED or not issubclass(TAGGED[tag], kind):
            raise Unreadable(f"{where} is of the unknown kind {tag!r}")
        kind = TAGGED[tag]
    fields = field_types(kind)
    if unknown := value.keys() - fields.keys():
        raise Unreadable(f"{where} has the unknown field {min(unknown)!r}")
    return kind(**{name: _build(fields[name], item, f"{where}.{name}") for name, item in value.items()})
