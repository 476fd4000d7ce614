"""Reading M3U, M3U8 and PLS playlists as people save them. Nothing in one is ever opened as a URL."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.user_files import decode, read_text

SUFFIXES = (".m3u", ".m3u8", ".pls")
_LIMIT_BYTES = 30_000_000
_LIMIT_ENTRIES = 100_000
_LONGEST_PATH = 1024

_PLS_FIELD = re.compile(r"(file|title)\s*(\d{1,9})\s*=(.*)", re.IGNORECASE)
_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_FILE_URL = re.compile(r"file:(//[^/]*(?=/)|//)?", re.IGNORECASE)
_DRIVE = re.compile(r"/?[a-z]:/", re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"\s+[#;]\s[^/]*$")
_TYPED = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_INVISIBLE = " \t\u00a0\u200b\ufeff"


@dataclass(frozen=True)
class Entry:
    location: str  # as it was written
    label: str = ""  # "Artist - Title", where the playlist gives one

    @property
    def is_url(self) -> bool:
        return bool(_URL.match(self.location)) and not _FILE_URL.match(self.location)


def read(path: Path) -> list[Entry]:
    lines = [line for raw in read_text(path, _LIMIT_BYTES).split("\n") if (line := raw.strip(_INVISIBLE))]
    is_pls = any(_PLS_FIELD.match(line) or line.lower() == "[playlist]" for line in lines)
    entries = _pls(lines) if is_pls else _m3u(lines)
    if len(entries) > _LIMIT_ENTRIES:
        raise RefereeError(f"{path} lists more than {_LIMIT_ENTRIES:,} tracks. Split it up.")
    return entries


def _m3u(lines: list[str]) -> list[Entry]:
    entries, label = [], ""
    for line in lines:
        if line.upper().startswith("#EXTINF"):
            label = line.partition(",")[2].strip()
        elif not line.startswith("#"):
            entries.append(Entry(_unquoted(line), label))
            label = ""
    return entries


def _pls(lines: list[str]) -> list[Entry]:
    fields = [(m[1].lower(), int(m[2]), m[3].strip(_INVISIBLE)) for m in map(_PLS_FIELD.match, lines) if m]
    titles = {number: value for key, number, value in fields if key == "title"}
    return [Entry(_unquoted(value), titles.get(n, "")) for key, n, value in fields if key == "file" and value]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" else text


class Finder:
    """Finds the files that a playlist's entries mean, though it was written on another system."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, entry: Entry) -> Path | None:
        if len(entry.location) > _LONGEST_PATH:
            return None
        for spelling in self._spellings(entry.location):
            for start, parts in self._places(spelling):
                if found := self._follow(start, parts):
                    return found
        return None

    @staticmethod
    def _spellings(location: str) -> list[str]:
        slashed = location.replace("\\", "/")
        if prefix := _FILE_URL.match(slashed):
            location = slashed = slashed[prefix.end() :]
        decoded = [unquote(slashed, errors="surrogateescape"), unquote(slashed, encoding="cp1252")]
        spellings = [*decoded, slashed] if prefix else [location, slashed, *decoded]
        spellings.append(_TRAILING_COMMENT.sub("", spellings[0] if prefix else slashed))
        # File names are UTF-8 on the disk, whatever the locale says.
        return [os.fsdecode(text.encode(errors="surrogateescape")) for text in dict.fromkeys(spellings)]

    def _places(self, spelling: str) -> list[tuple[Path, list[str]]]:
        if spelling.startswith("~/"):
            spelling = f"{Path.home()}{spelling[1:]}"
        parts = [part for part in spelling.split("/") if part]
        if not spelling.startswith("/") and not _DRIVE.match(spelling):
            return [(self._folder, parts)]
        # An absolute path from another computer: its tail may have been copied here with the playlist.
        tails = [(base, parts[n:]) for n in range(len(parts)) for base in (self._folder, self._folder.parent)]
        return [(Path("/"), parts), *tails[:-1]]

    def _follow(self, start: Path, parts: list[str]) -> Path | None:
        path = start
        for part in parts:
            if part == "..":
                path = Path(os.path.realpath(path)).parent
            elif os.path.lexists(path / part):
                path /= part
            elif name := self._listing(path).get(_folded(part)):
                path /= name
            else:
                return None
        return path if os.path.isfile(path) else None  # noqa: PTH113 (never raises, unlike Path.is_file)

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {_folded(path.name): path.name for path in sorted(folder.iterdir())}
            except OSError:
                self._listings[folder] = {}
        return self._listings[folder]


def _folded(name: str) -> str:
    name = name if name.isascii() else decode(os.fsencode(name)) or name
    return unicodedata.normalize("NFKC", name).casefold().translate(_TYPED)
