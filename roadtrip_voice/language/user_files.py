"""Reading the text files that users write, however their editor saved them."""

import codecs
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.language.words import counted, listed, tidy

LIMIT_BYTES = 200_000
_MOST_NAMED_ALOUD = 3


class BadFile(RefereeError):
    """A file of the user's, or one line of it, that cannot be used. `problem` follows on from its name."""

    def __init__(self, path: Path, problem: str, line: int | None = None) -> None:
        super().__init__(f"{path}, line {line}: {problem}" if line else f"{path} {problem}")
        self.path, self.line = path, line


Skip: TypeAlias = Callable[[BadFile], None]  # told of each thing that is left out


def apology(faults: Sequence[BadFile]) -> str:
    """One sentence for the car, where nobody can mend a file."""
    names = list({f"{'part of ' if f.line else ''}{tidy(f.path.name)}": None for f in faults})
    if len(names) > _MOST_NAMED_ALOUD:
        names[_MOST_NAMED_ALOUD:] = [counted(len(names) - _MOST_NAMED_ALOUD, "other")]
    return f"I've skipped {listed(names)}, which I can't use. The doctor command says why."


def files_in(folder: Path, skip: Skip, *suffixes: str) -> list[Path]:
    """Leaves out the hidden files that editors and Macs drop beside real ones."""
    try:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        skip(BadFile(folder, f"cannot be read ({error.strerror}). Check its permissions."))
        return []
    return [path for path in found if path.suffix.lower() in suffixes and not path.name.startswith(".")]


def read_text(path: Path, limit_bytes: int = LIMIT_BYTES) -> str:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise BadFile(path, "is not a file. Remove it.")
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise BadFile(path, f"cannot be read ({error.strerror}). Fix or remove it.") from error
    if len(data) > limit_bytes:
        raise BadFile(path, f"is larger than {limit_bytes // 1000} kB. Shorten it.")
    text = _decoded(data)
    if "\0" in text:
        raise BadFile(path, "is not a text file. Save it as plain text.")
    return "\n".join(text.rstrip("\x1a").splitlines())


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if zeros.count(0) > len(data) // 3:
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
