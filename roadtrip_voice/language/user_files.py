"""Reading the text files that users write, however their editor saved them."""

import codecs
from pathlib import Path

from roadtrip_voice.errors import RefereeError

LIMIT_BYTES = 200_000


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Leaves out the hidden files that editors and Macs drop beside real ones."""
    try:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise RefereeError(f"{folder} cannot be read ({error.strerror}). Check its permissions.") from error
    return [path for path in found if path.suffix.lower() in suffixes and not path.name.startswith(".")]


def read_text(path: Path, limit_bytes: int = LIMIT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise RefereeError(f"{path} cannot be read ({error.strerror}). Fix or remove it.") from error
    if len(data) > limit_bytes:
        raise RefereeError(f"{path} is larger than {limit_bytes // 1000} kB. Shorten it.")
    text = _decoded(data)
    if "\0" in text:
        raise RefereeError(f"{path} is not a text file. Save it as plain text.")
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
