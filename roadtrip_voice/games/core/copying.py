"""Copying the state, which every step does twice. It is a plain tree, so `deepcopy` is needlessly slow."""

from copy import deepcopy
from typing import Any, TypeVar, cast

T = TypeVar("T")
_UNCHANGING = frozenset({int, float, str, bool, type(None)})


def copied(value: T) -> T:
    return cast(T, _copied(value))


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind in _UNCHANGING:
        return value
    if kind is list:
        return [_copied(item) for item in value]
    if kind is dict:
        return {key: _copied(item) for key, item in value.items()}
    if hasattr(kind, "__dataclass_fields__"):
        record = object.__new__(kind)
        vars(record).update({name: _copied(item) for name, item in vars(value).items()})
        return record
    return deepcopy(value)
