"""What a check reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "note", "failed"]  # a note is worth knowing, but stops no game
    detail: str
    fix: str = ""
