"""Dataclasses to JSON and back. A subclass, such as one game or one question, is stored with its name."""

import functools
import json
import types
import typing
from typing import Any, TypeVar

T = TypeVar("T")
_KIND = "kind"


def encode(value: Any) -> str:
    return json.dumps(value, default=_fields, separators=(",", ":"))


def _fields(value: Any) -> dict[str, Any]:
    kind = {} if type(value).__base__ is object else {_KIND: type(value).__name__}
    return {**kind, **vars(value)}


def decode(kind: type[T], text: str) -> T:
    """Raises ValueError for anything that `encode` could not have written."""
    try:
        return typing.cast(T, _build(kind, json.loads(text)))
    except (TypeError, LookupError, AttributeError) as error:
        raise ValueError(f"not a stored {kind.__name__}") from error


def _build(kind: Any, value: Any) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else _build(arguments[0], value)
    if origin is list:
        return [_build(arguments[0], item) for item in value]
    if origin is dict:
        return {arguments[0](key): _build(arguments[1], item) for key, item in value.items()}
    if hasattr(kind, "__dataclass_fields__"):
        kind = _subclass(kind, value.pop(_KIND)) if _KIND in value else kind
        return kind(**{name: _build(_hints(kind)[name], item) for name, item in value.items()})
    if kind is not Any and not isinstance(value, (int, float) if kind is float else kind):
        raise TypeError(kind)
    return value


def _subclass(base: Any, name: str) -> Any:
    family = [base]
    for member in family:
        family += member.__subclasses__()
    return {member.__name__: member for member in family}[name]


_hints = functools.cache(typing.get_type_hints)
