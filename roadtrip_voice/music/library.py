"""The index of the user's music, in `music.sqlite`. The music itself stays where it is."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import search
from roadtrip_voice.music.moods import BUILT_IN, OWN_MOODS_LIMIT
from roadtrip_voice.ports import Track

_FORMAT = 1
# A source is a folder, playlist or stick that was added. Paths are bytes, as they are on the disk.
_SCHEMA = (
    """CREATE TABLE tracks (id INTEGER PRIMARY KEY, source BLOB NOT NULL, path BLOB NOT NULL,
        title TEXT NOT NULL, artist TEXT NOT NULL, title_key TEXT NOT NULL, artist_key TEXT NOT NULL,
        tags TEXT NOT NULL, UNIQUE (source, path))""",
    """CREATE TABLE moods (mood TEXT NOT NULL, track INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
        PRIMARY KEY (mood, track)) WITHOUT ROWID""",
    "CREATE INDEX moods_by_track ON moods (track)",
    f"PRAGMA user_version = {_FORMAT}",
)
_Row = tuple[bytes, str, str, str, str, str]  # of `tracks`, from `path` on
_BY_VOICE = b""  # the source of tracks filed with "this one is spooky"


@dataclass(frozen=True)
class Tags:
    """What a file said of itself when it had this size and date."""

    stamp: str = ""
    title: str = ""
    artist: str = ""
    album: str = ""
    mood: str = ""
    genre: str = ""


@dataclass(frozen=True)
class Listing:
    track: Track
    moods: frozenset[str]
    tags: Tags


class DamagedIndexError(RefereeError):
    """`Library.set_aside` makes room for a new one."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"The music index {path} is damaged. Run `roadtrip-voice music add` to rebuild it.")


class Library:
    """Each call opens its own connection, so any thread or process may use the index."""

    def __init__(self, home: Path, patience_s: float = 10.0) -> None:
        self.path = home / "music.sqlite"
        self._patience_s = patience_s

    def stamp(self) -> tuple[int, int, int] | None:
        """Changes whenever the index does."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def check(self) -> None:
        """Reads every page, and raises if the index cannot be used."""
        if self._rows("PRAGMA quick_check(1)") not in ([], [("ok",)]):
            raise DamagedIndexError(self.path)

    def own_moods(self) -> list[str]:
        """Those with the most tracks first, since only so many can be speakable."""
        rows = self._rows("SELECT mood FROM moods GROUP BY mood ORDER BY count(*) DESC, mood")
        return [mood for (mood,) in rows if mood not in BUILT_IN][:OWN_MOODS_LIMIT]

    def tracks(self, mood: str) -> list[Track]:
        query = "SELECT path, title, artist FROM moods JOIN tracks ON id = track WHERE mood = ? ORDER BY id"
        return [Track(os.fsdecode(path), title, artist) for path, title, artist in self._rows(query, mood)]

    def names(self) -> list[tuple[str, str, int]]:
        """The search keys of each track's title and artist, and its id."""
        return self._rows("SELECT title_key, artist_key, id FROM tracks")

    def with_ids(self, ids: Sequence[int]) -> list[Track]:
        query = "SELECT path, title, artist FROM tracks WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._rows(query, json.dumps(ids))
        return [Track(os.fsdecode(path), title, artist) for path, title, artist in rows]

    def known_tags(self, source: Path) -> Mapping[str, Tags]:
        rows = self._rows("SELECT path, tags FROM tracks WHERE source = ?", bytes(source))
        return {os.fsdecode(path): Tags(**json.loads(tags)) for path, tags in rows}

    def replace(self, source: Path, listings: Sequence[Listing]) -> None:
        """All or nothing. Rows are made first, so that readers are locked out only briefly."""
        rows = [(_row(listing), listing.moods) for listing in listings]
        if set(rows) == self._stored(source):
            return  # a stick is scanned at every start, and that should not wear the card
        with self._writing() as database:
            database.execute("DELETE FROM tracks WHERE source = ?", (bytes(source),))
            for row, moods in rows:
                _insert(database, bytes(source), row, moods)

    def _stored(self, source: Path) -> set[tuple[_Row, frozenset[str]]]:
        query = """SELECT path, title, artist, title_key, artist_key, tags,
            (SELECT json_group_array(mood) FROM moods WHERE track = id) FROM tracks WHERE source = ?"""
        return {(row[:-1], frozenset(json.loads(row[-1]))) for row in self._rows(query, bytes(source))}

    def file_under(self, track: Track, mood: str) -> None:
        with self._writing() as database:
            _insert(database, _BY_VOICE, _row(Listing(track, frozenset(), Tags())), frozenset({mood}))

    def remove(self, path: Path) -> int:
        """Forgets a source, or whatever tracks lie at or under the path. Returns how many."""
        if not self.stamp():
            return 0
        inside = bytes(path).rstrip(b"/") + b"/"
        with self._writing() as database:
            query = (
                "DELETE FROM tracks WHERE source = :path OR path = :path OR substr(path, 1, :size) = :inside"
            )
            return database.execute(
                query, {"path": bytes(path), "inside": inside, "size": len(inside)}
            ).rowcount

    def set_aside(self) -> Path:
        kept = self.path.with_name(f"music.damaged-{len(list(self.path.parent.glob('music.damaged-*'))) + 1}")
        return self.path.rename(kept)

    def _rows(self, query: str, *values: str | bytes) -> list[Any]:
        if not self.stamp():
            return []
        with self._connection() as database:
            return database.execute(query, values).fetchall() if self._has_tables(database) else []

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connection(create=True) as database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA cache_spill = OFF")
            database.execute("BEGIN IMMEDIATE")
            if not self._has_tables(database):
                for statement in _SCHEMA:
                    database.execute(statement)
            yield database
            database.execute("COMMIT")

    @contextlib.contextmanager
    def _connection(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create and not self.stamp():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            database = sqlite3.connect(self.path, timeout=self._patience_s, isolation_level=None)
            with contextlib.closing(database):
                yield database
        except (OSError, sqlite3.OperationalError) as error:
            raise RefereeError(
                f"Cannot use the music index {self.path} ({error}). Check the disk's space and permissions."
            ) from error
        except sqlite3.DatabaseError as error:
            raise DamagedIndexError(self.path) from error

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > _FORMAT:
            raise RefereeError(f"{self.path} is from a newer release. Update roadtrip-voice.")
        return bool(version)


def _row(listing: Listing) -> _Row:
    track = listing.track
    keys = search.key(track.title), search.key(track.artist)
    return os.fsencode(track.path), track.title, track.artist, *keys, json.dumps(vars(listing.tags))


def _insert(database: sqlite3.Connection, source: bytes, row: _Row, moods: frozenset[str]) -> None:
    database.execute("INSERT OR IGNORE INTO tracks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (source, *row))
    database.executemany(
        "INSERT OR IGNORE INTO moods SELECT ?, id FROM tracks WHERE source = ? AND path = ?",
        [(mood, source, row[0]) for mood in moods],
    )
