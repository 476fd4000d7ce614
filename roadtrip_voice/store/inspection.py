"""Telling a save that is damaged from one that is sound but foreign, without changing either."""

import sqlite3
from contextlib import closing
from pathlib import Path

from roadtrip_voice.store import files, migrations, rows
from roadtrip_voice.store.files import FAILURES, Unreadable

_SCHEMA_SIZE = "SELECT sum(length(sql)) FROM sqlite_schema"
_CONTENT_SIZES = """
    SELECT revision, length(board), length(cabin), (SELECT sum(length(move)) FROM history) FROM state
"""


def revision_if_readable(path: Path) -> int:
    """Loads all that a start would. Raises Damaged, Unreadable or one of SQLite's errors."""
    with closing(files.open_for_reading(path)) as stored:
        files.check(stored, path)
        if files.format_of(stored) < 1:
            raise Unreadable("it has no format number")
        try:
            with closing(migrations.up_to_date(stored)) as current:
                current.execute("BEGIN")
                files.check_columns(current)
                return rows.load(current)[0]
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                raise Unreadable(str(error)) from error
            raise


def overwritten_in_place(path: Path, backup_path: Path) -> bool:
    """Whether an unreadable file is its readable backup with some bytes changed, which SQLite cannot see."""
    try:
        if not revision_if_readable(backup_path):
            return False
    except (*FAILURES, Unreadable):
        return False
    with closing(files.open_for_reading(path)) as one, closing(files.open_for_reading(backup_path)) as other:
        sizes = (_SCHEMA_SIZE, _CONTENT_SIZES)
        return all(one.execute(size).fetchall() == other.execute(size).fetchall() for size in sizes)


def is_damaged(path: Path) -> bool:
    """A file that is missing, foreign or out of reach is not."""
    try:
        revision_if_readable(path)
    except Unreadable:
        return False
    except FAILURES as error:
        return files.is_damage(error)
    return False


def has_a_bad_clip(path: Path) -> bool:
    """It decodes every one, since SQLite's check cannot see inside them."""
    from roadtrip_voice.store.clips import from_flac

    with closing(files.open_for_reading(path)) as stored:
        return any(
            from_flac(flac) is None for (flac,) in stored.execute("SELECT CAST(flac AS BLOB) FROM clips")
        )
