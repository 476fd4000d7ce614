"""Reading every row that is still whole in one damaged file. The file itself is left as it is."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from roadtrip_voice.store import files, migrations
from roadtrip_voice.store.files import FAILURES, FORMAT, Unreadable

Row: TypeAlias = dict[str, Any]
Tables: TypeAlias = dict[str, dict[int, Row]]  # by name, then by key

_TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}
_JSON_COLUMNS = {"board", "cabin", "move", "voice", "nicknames", "points", "winners"}
_MOST_IDS = 2_000_000  # a key above this is itself damage: a year of play uses a tenth of it
_UNSEEN_IDS = 1000  # looked for beyond the highest that is in sight
_PAGE_BYTES = 4096
_HEADER_JOURNAL, _HEADER_PAGES = slice(18, 20), slice(28, 32)
_TABLES = "SELECT name, sql FROM sqlite_schema WHERE type = 'table'"


@dataclass(eq=False)
class Remains:
    """What one file still holds, in today's format."""

    tables: Tables = field(default_factory=dict)
    whole: set[str] = field(default_factory=set)  # the tables that lost nothing
    unreadable: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # keys, used or not

    @property
    def revision(self) -> int | None:
        return next((row["revision"] for row in self.tables["state"].values()), None)

    def is_behind(self, other: "Remains") -> bool:
        """A file that has lost its revision is in step, unless it has a move that this one never made."""
        if self.revision is None:
            return False
        if other.revision is not None:
            return self.revision < other.revision
        cabin = json.loads(self.tables["state"][1]["cabin"])
        last_id = cabin.get("last_id") if isinstance(cabin, dict) else None
        return isinstance(last_id, int) and any(
            key > last_id for key in (*other.tables["history"], *other.tables["moves"])
        )


def read(path: Path, twin: Path) -> Remains | None:
    """None if nothing can be read.

    SQLite reads no table without the first page, which lists them all. If that is the damaged one, the same
    page of the twin file stands in for it, or else a new database's.
    """
    if not path.exists():
        return None
    with suppress(*FAILURES, Unreadable), closing(files.open_for_reading(path)) as source:
        return _read(source)
    for first_page in _first_pages(twin):
        with suppress(*FAILURES, Unreadable), closing(_grafted(path, first_page)) as source:
            return _read(source)
    return None


def _first_pages(twin: Path) -> Iterable[bytes]:
    with suppress(OSError), twin.open("rb") as file:
        yield file.read(_PAGE_BYTES)
    with closing(files.empty()) as new:
        yield new.serialize()[:_PAGE_BYTES]


def _grafted(path: Path, first_page: bytes) -> sqlite3.Connection:
    data = bytearray(path.read_bytes())
    data[:_PAGE_BYTES] = first_page.ljust(_PAGE_BYTES, b"\0")
    data += bytes(-len(data) % _PAGE_BYTES)
    data[_HEADER_JOURNAL] = b"\1\1"  # no log, which a database in memory cannot have
    data[_HEADER_PAGES] = bytes(4)  # as many as there are
    connection = files.in_memory()
    connection.deserialize(data)
    connection.execute("PRAGMA writable_schema = ON")  # or a file that was cut short is refused outright
    return connection


def _read(source: sqlite3.Connection) -> Remains:
    """The good rows go to a clean database of the same format, so that they can be migrated as usual."""
    source.execute("PRAGMA cell_size_check = ON")
    tables, remains = dict(source.execute(_TABLES)), Remains()
    keys = range(_highest_key(source, tables) + _UNSEEN_IDS)
    with closing(files.in_memory()) as clean:
        for table, sql in tables.items():
            clean.execute(sql)
            kinds = clean.execute(
                'SELECT name, type, "notnull" FROM pragma_table_info(?)', [table]
            ).fetchall()
            for key, *values in _scan(source, table, remains) or _look_up(source, table, keys, remains):
                if key in keys and all(map(_fits, values, kinds)):
                    marks = ", ".join("?" * len(values))
                    clean.execute(f'INSERT OR IGNORE INTO "{table}" VALUES ({marks})', values)
                else:
                    remains.whole.discard(table)
                    remains.unreadable[table].add(key)
        if not 1 <= (old := files.format_of(source)) <= FORMAT:
            raise Unreadable("it has no format number")
        migrations.rewrite(clean, old)
        files.check_columns(clean)
        clean.row_factory = sqlite3.Row
        for table, _ in clean.execute(_TABLES).fetchall():
            found = clean.execute(f'SELECT * FROM "{table}"')
            remains.tables[table] = {row[0]: dict(row) for row in found}
    return remains


def _highest_key(source: sqlite3.Connection, tables: Iterable[str]) -> int:
    highest = [0]
    for query in (
        "SELECT json_extract(cabin, '$.last_id') FROM state",
        *(f'SELECT max(rowid) FROM "{table}"' for table in tables),
    ):
        with suppress(*FAILURES):
            highest += [key for (key,) in source.execute(query) if isinstance(key, int) and key < _MOST_IDS]
    return max(highest)


def _scan(source: sqlite3.Connection, table: str, remains: Remains) -> list[Any]:
    """All the rows of a table whose pages are sound, and otherwise none."""
    with suppress(*FAILURES):
        if source.execute(f'PRAGMA quick_check("{table}")').fetchall() == [("ok",)]:
            rows = source.execute(f'SELECT rowid, * FROM "{table}"').fetchall()
            remains.whole.add(table)
            return rows
    return []


def _look_up(source: sqlite3.Connection, table: str, keys: range, remains: Remains) -> list[Any]:
    """A scan stops at the first bad page, but a look-up fails only for the keys that are on it."""
    rows = []
    for key in () if table in remains.whole else keys:
        try:
            rows += source.execute(f'SELECT rowid, * FROM "{table}" WHERE rowid = ?', [key]).fetchall()
        except FAILURES:
            remains.unreadable[table].add(key)
    return rows


def _fits(value: Any, column: Sequence[Any]) -> bool:
    name, kind, required = column
    if value is None:
        return not required
    if type(value) is not _TYPES.get(kind):
        return False
    if name in _JSON_COLUMNS and isinstance(value, str):
        try:
            json.loads(value)
        except ValueError:
            return False
    return True
