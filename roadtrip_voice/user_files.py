"""Reading the text files that users write, however their editor saved them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from roadtrip_voice import bundled
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.text.words import counted, listed, tidy

LIMIT_BYTES = 200_000
_MOST_NAMED_ALOUD = 3
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_END_OF_FILE = b"\x1a"  # which old Windows tools append
_LITTER = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini", re.IGNORECASE)


class BadFile(RefereeError):
    """A file of the user's, or one line of it, that cannot be used. `problem` follows on from its name."""

    def __init__(self, path: Path, problem: str, line: int | None = None) -> None:
        super().__init__(f"{path}, line {line}: {problem}" if line else f"{path} {problem}")
        self.path, self.problem, self.line = path, problem, line


Skip: TypeAlias = Callable[[BadFile], None]  # told of each thing that is left out


def apology(faults: Sequence[BadFile]) -> str:
    """One sentence for the car, where nobody can mend a file."""
    names = list({f"{'part of ' if f.line else ''}{tidy(f.path.name)}": None for f in faults})
    if len(names) > _MOST_NAMED_ALOUD:
        names[_MOST_NAMED_ALOUD:] = [counted(len(names) - _MOST_NAMED_ALOUD, "other")]
    return f"I've skipped {listed(names)}, which I can't use. The doctor command says why."


def files_in(folder: Path, skip: Skip, *suffixes: str) -> list[Path]:
    """All of them, if no suffix is given, less those that editors and computers drop beside real ones."""
    try:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        skip(BadFile(folder, f"cannot be read ({error.strerror}). Check its permissions."))
        return []
    wanted = [path for path in found if not suffixes or path.suffix.lower() in suffixes]
    return [path for path in wanted if not _LITTER.fullmatch(path.name)]


def read_bytes(path: Path, limit_bytes: int = LIMIT_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise BadFile(path, "is not a file. Remove it.")
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise BadFile(path, f"cannot be read ({error.strerror}). Fix or remove it.") from error
    if len(data) > limit_bytes:
        raise BadFile(path, f"is larger than {limit_bytes // 1000} kB. Shorten it.")
    return data


def read_text(path: Path, limit_bytes: int = LIMIT_BYTES) -> str:
    if bundled.is_ours(path):  # so that chardet's 26 MB are loaded only for a family's own files
        return path.read_text(encoding="utf-8")
    text = decode(read_bytes(path, limit_bytes).removesuffix(_END_OF_FILE))
    if text is None or "\0" in text:
        raise BadFile(path, "is not a text file. Save it as plain text.")
    return "\n".join(text.splitlines())


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    return data.decode(encoding, errors="replace") if encoding else None
