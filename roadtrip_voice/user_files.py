"""Reading the text files that users write, however their editor saved them."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.text.words import counted, listed, tidy

LIMIT_BYTES = 200_000
_MOST_NAMED_ALOUD = 3
_WIDE = ["utf_16", "utf_16_le", "utf_16_be"]
_LIKELIEST_FIRST = ["utf_8", "utf_16", "cp1252", "latin_1"]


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
    text = decode(data)
    if text is None or "\0" in text:
        raise BadFile(path, "is not a text file. Save it as plain text.")
    return "\n".join(text.rstrip("\x1a").splitlines())


def decode(data: bytes) -> str | None:
    """None if it is not text.

    Left to itself, the library takes a short "Beyoncé" for UTF-16, and turns down a list of file names as
    noise. So it is given few encodings and no limit on noise, and our order comes before its own.
    """
    import charset_normalizer

    encodings = _WIDE if data.count(0) > len(data) // 4 else _LIKELIEST_FIRST
    matches = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    # Of the two byte orders, the right one has the ASCII, and so is shorter in UTF-8.
    ranked = sorted(
        (
            [name not in match.could_be_from_charset for name in _LIKELIEST_FIRST],
            len(match.output()),
            str(match),
        )
        for match in matches
    )
    return ranked[0][-1] if ranked else None
