"""Regular expressions that are compiled when first used. The games have enough to slow the start."""

import re
from typing import Any, cast


def compiled(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its own methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Waiting(source, flags))


class _Waiting:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found
