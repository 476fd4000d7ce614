"""A small log of faults in the home folder, because Raspberry Pi OS loses its journal at each power cut."""

import os
import time
import traceback
from contextlib import suppress
from pathlib import Path

from roadtrip_voice.errors import RefereeError

FILE_NAME = "errors.log"
MOST_LINES = 100
LONGEST_LINE = 500
_FRAMES = 4


def record(home: Path, fault: str | BaseException) -> None:
    """Never fails. Give it our own words only: nothing that anyone said may be written here."""
    entry = " ".join(f"{time.strftime('%Y-%m-%d %H:%M')} {_described(fault)}".split())[:LONGEST_LINE]
    lines = [*read(home), entry][-MOST_LINES:]
    draft = home / f"{FILE_NAME}.part"
    with suppress(OSError):
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with draft.open("w", encoding="utf-8", errors="replace") as file:
            file.writelines(f"{line}\n" for line in lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(home / FILE_NAME)


def read(home: Path) -> list[str]:
    """Oldest first."""
    path = home / FILE_NAME
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8", errors="replace") as file:
                return [
                    line[:LONGEST_LINE] for line in file.read(MOST_LINES * (LONGEST_LINE + 1)).splitlines()
                ]
    return []


def _described(fault: str | BaseException) -> str:
    """A bug's message may quote what was said, so only its type and its place are kept."""
    if isinstance(fault, str | RefereeError):
        return str(fault)
    frames = traceback.extract_tb(fault.__traceback__)[::-1][:_FRAMES]
    places = ", from ".join(f"{'/'.join(Path(each.filename).parts[-2:])}:{each.lineno}" for each in frames)
    cause = f" ({os.strerror(fault.errno)})" if isinstance(fault, OSError) and fault.errno else ""
    return f"{type(fault).__name__}{cause} at {places}"
