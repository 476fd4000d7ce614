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
from roadtrip_voice.music import names
from roadtrip_voice.music.moods import BUILT_IN, OWN_MOODS_LIMIT
from roadtrip_voice.music.names import ARTIST, Name
from roadtrip_voice.ports import Taste, Track

_FORMAT = 2
_NAMES = (
    """CREATE TABLE names (kind TEXT NOT NULL, key TEXT NOT NULL, sound TEXT NOT NULL,
        track INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
        PRIMARY KEY (kind, key, sound, track)) WITHOUT ROWID""",
    "CREATE INDEX names_by_track ON names (track)",
    f"PRAGMA user_version = {_FORMAT}",
)
# A source is a folder, playlist or stick that was added. Paths are bytes, as they are on the disk.
_SCHEMA = (
    """CREATE TABLE tracks (id INTEGER PRIMARY KEY, source BLOB NOT NULL, path BLOB NOT NULL,
        title TEXT NOT NULL, artist TEXT NOT NULL, tags TEXT NOT NULL, UNIQUE (source, path))""",
    """CREATE TABLE moods (mood TEXT NOT NULL, track INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
        PRIMARY KEY (mood, track)) WITHOUT ROWID""",
    "CREATE INDEX moods_by_track ON moods (track)",
    *_NAMES,
)
# The tracks of format 1 keep their ids and moods, and are outdated until their tags have been read again.
_FROM_FORMAT_1 = (
    "ALTER TABLE tracks DROP COLUMN title_key",
    "ALTER TABLE tracks DROP COLUMN artist_key",
    *_NAMES,
)
_OUTDATED = "tags ->> 'number' IS NULL"
_TRACK = "path, title, artist, tags ->> 'album'"
_ALBUM_ORDER = "tags ->> 'album_artist', tags ->> 'album', tags ->> 'disc', tags ->> 'number', path"
_Row = tuple[bytes, str, str, str]  # of `tracks`, from `path` on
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
    album_artist: str = ""
    disc: int = 0
    number: int = 0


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
        return self._tracks("JOIN moods ON id = track WHERE mood = ? ORDER BY id", mood)

    def added(self) -> list[Track]:
        return self._tracks("WHERE source != ? ORDER BY id", _BY_VOICE)

    def marked(self, marks: Sequence[str]) -> list[Track]:
        wanted, rows = set(marks), self._rows("SELECT DISTINCT path FROM tracks")
        paths = [path for (path,) in rows if Taste.mark(os.fsdecode(path)) in wanted]
        return self._tracks(f"WHERE path IN ({', '.join('?' * len(paths))})", *paths)

    def named(self, kind: str, key: str) -> list[Track]:
        """In the order of their albums."""
        return self._tracks(
            f"JOIN names ON id = track WHERE kind = ? AND key = ? ORDER BY {_ALBUM_ORDER}", kind, key
        )

    def _tracks(self, which: str, *values: str | bytes) -> list[Track]:
        return [_track(*row) for row in self._rows(f"SELECT {_TRACK} FROM tracks {which}", *values)]

    def count(self) -> int:
        return sum(count for (count,) in self._rows("SELECT count(*) FROM tracks"))

    def names(self) -> list[Name]:
        return list(map(Name._make, self._rows("SELECT DISTINCT kind, key, sound FROM names")))

    def names_by(self, artist: str) -> list[Name]:
        query = """SELECT DISTINCT kind, key, sound FROM names
            WHERE track IN (SELECT track FROM names WHERE kind = ? AND key = ?)"""
        return list(map(Name._make, self._rows(query, ARTIST, artist)))

    def upgrade(self) -> None:
        if self._rows("PRAGMA user_version") not in ([], [(_FORMAT,)]):
            with self._writing():
                pass

    def outdated(self, most: int) -> dict[int, tuple[Track, Tags]]:
        """By id, tracks that an older release indexed."""
        query = f"SELECT id, tags, {_TRACK} FROM tracks WHERE {_OUTDATED} LIMIT {most:d}"
        return {id_: (_track(*track), Tags(**json.loads(tags))) for id_, tags, *track in self._rows(query)}

    def update(self, tracks: Mapping[int, tuple[Track, Tags]]) -> None:
        """Of those that are still outdated, since an id is used again once its track has gone."""
        rows = [(id_, _row(track, tags), _names(track, tags)) for id_, (track, tags) in tracks.items()]
        query = f"UPDATE tracks SET artist = ?, tags = ? WHERE id = ? AND {_OUTDATED}"
        with self._writing() as database:
            for id_, (_, _, artist, tags), named in rows:
                if database.execute(query, (artist, tags, id_)).rowcount:
                    database.executemany("INSERT INTO names VALUES (?, ?, ?, ?)", [(*n, id_) for n in named])

    def known_tags(self, source: Path) -> Mapping[str, Tags]:
        rows = self._rows(
            f"SELECT path, tags FROM tracks WHERE source = ? AND NOT {_OUTDATED}", bytes(source)
        )
        return {os.fsdecode(path): Tags(**json.loads(tags)) for path, tags in rows}

    def replace(self, source: Path, listings: Sequence[Listing]) -> None:
        """All or nothing. Rows are made first, so that readers are locked out only briefly."""
        rows = [(_row(listing.track, listing.tags), listing.moods) for listing in listings]
        if set(rows) == self._stored(source):
            return  # a stick is scanned at every start, and that should not wear the card
        named = [_names(listing.track, listing.tags) for listing in listings]
        with self._writing() as database:
            database.execute("DELETE FROM tracks WHERE source = ?", (bytes(source),))
            for (row, moods), own in zip(rows, named, strict=True):
                _insert(database, bytes(source), row, moods, own)

    def _stored(self, source: Path) -> set[tuple[_Row, frozenset[str]]]:
        query = """SELECT path, title, artist, tags,
            (SELECT json_group_array(mood) FROM moods WHERE track = id) FROM tracks WHERE source = ?"""
        return {(row[:-1], frozenset(json.loads(row[-1]))) for row in self._rows(query, bytes(source))}

    def file_under(self, track: Track, mood: str) -> None:
        tags = Tags(album=track.album)
        with self._writing() as database:
            _insert(database, _BY_VOICE, _row(track, tags), frozenset({mood}), _names(track, tags))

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
            return database.execute(query, values).fetchall() if self._format(database) else []

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connection(create=True) as database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA cache_spill = OFF")
            database.execute("BEGIN IMMEDIATE")
            for statement in {0: _SCHEMA, 1: _FROM_FORMAT_1, _FORMAT: ()}[self._format(database)]:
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

    def _format(self, database: sqlite3.Connection) -> int:
        """Zero until it has tables."""
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > _FORMAT:
            raise RefereeError(f"{self.path} is from a newer release. Update roadtrip-voice.")
        return int(version)


def _track(path: bytes, title: str, artist: str, album: str) -> Track:
    return Track(os.fsdecode(path), title, artist, album)


def _row(track: Track, tags: Tags) -> _Row:
    return os.fsencode(track.path), track.title, track.artist, json.dumps(vars(tags))


def _names(track: Track, tags: Tags) -> set[Name]:
    return names.of_track(track.title, f"{track.artist};{tags.album_artist}", tags.album, tags.genre)


def _insert(
    database: sqlite3.Connection, source: bytes, row: _Row, moods: frozenset[str], named: set[Name]
) -> None:
    database.execute("INSERT OR IGNORE INTO tracks VALUES (NULL, ?, ?, ?, ?, ?)", (source, *row))
    (id_,) = database.execute(
        "SELECT id FROM tracks WHERE source = ? AND path = ?", (source, row[0])
    ).fetchone()
    database.executemany("INSERT OR IGNORE INTO moods VALUES (?, ?)", [(mood, id_) for mood in moods])
    database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", [(*name, id_) for name in named])
