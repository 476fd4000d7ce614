"""Opening one SQLite file safely, and the lock that keeps a second Referee out."""

import fcntl
import functools
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from roadtrip_voice.errors import RefereeError

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"RtVo")
CHECK_CLIPS_BELOW_BYTES = 20_000_000  # above this, a clip is checked when it is played, to keep starts quick
SYNCHRONOUS = "FULL"  # a move is on the card before it is announced
_SCHEMA = Path(__file__).with_name("schema.sql")


class Damaged(Exception):
    """The file is not what was written."""


class Unreadable(Exception):
    """The file is sound, but holds something that this release does not know. The message says what."""


FAILURES = (sqlite3.Error, OSError, UnicodeError, Damaged)


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:
        return isinstance(error, Damaged | sqlite3.OperationalError | UnicodeError)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def lock(home: Path) -> int | None:
    """Locks the folder itself, which works on a read-only disk. Close the result to unlock; None if taken."""
    descriptor = os.open(home, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def with_logs(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def refuse_if_newer(path: Path) -> None:
    """Reads the header directly, because even opening a database can change it."""
    with suppress(OSError), path.open("rb") as file:
        header = file.read(72)
        if int.from_bytes(header[68:]) == APPLICATION_ID:
            _check_format(path, int.from_bytes(header[60:64]))


def _check_format(path: Path, version: int) -> None:
    if version > FORMAT:
        raise RefereeError(
            f"{path} was saved by a newer roadtrip-voice (format {version}; this one reads {FORMAT}). "
            "Upgrade, or choose another folder with --home."
        )


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Creates it if need be, readable by its owner only. SQLite gives its logs the same permissions."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    for file in with_logs(path):
        with suppress(FileNotFoundError):
            if file.stat().st_mode & 0o077:
                file.chmod(0o600)
    connection = _connect(path, "mode=rw")
    try:
        connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA cache_size = -256")  # in kB; only the newest rows are ever touched
        if not connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
            _create(connection)
        _check_format(path, format_of(connection))
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA journal_size_limit = 1000000")
        connection.execute("PRAGMA wal_autocheckpoint = 200")
    except BaseException:
        connection.close()
        raise
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Leaves the file and its logs as they are, even on a disk with no room for SQLite's shared memory."""
    if not path.exists() or path.stat().st_size == 0:
        return empty()
    # On closing, a read-only connection leaves a new log behind, and any other empties an old one.
    mode = "mode=ro&readonly_shm=1" if with_logs(path)[1].exists() else "mode=rw"
    for options, locking in ((mode, "NORMAL"), ("mode=ro&vfs=unix-none", "EXCLUSIVE")):
        connection = _connect(path, options)
        try:
            connection.execute(f"PRAGMA locking_mode = {locking}")
            if connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
                _check_format(path, format_of(connection))
                return connection
        except BaseException as error:
            connection.close()
            if not isinstance(error, sqlite3.OperationalError):
                raise
        else:
            connection.close()
            return empty()
    return _connect(path, "immutable=1")


def write_synced(path: Path, data: bytes) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Makes its renames last."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def empty() -> sqlite3.Connection:
    connection = in_memory()
    connection.deserialize(_new_database()[0])
    return connection


@functools.cache
def _new_database() -> tuple[bytes, set[str]]:
    """Its pages and its columns."""
    with closing(in_memory()) as connection:
        _create(connection)
        return connection.serialize(), columns(connection)


def _connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=5, check_same_thread=False)


def _create(connection: sqlite3.Connection) -> None:
    stamp = f"PRAGMA user_version = {FORMAT}; PRAGMA application_id = {APPLICATION_ID};"
    connection.executescript(f"BEGIN IMMEDIATE; {_SCHEMA.read_text(encoding='utf-8')} {stamp} COMMIT;")


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def columns(connection: sqlite3.Connection) -> set[str]:
    query = "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
    return {name for (name,) in connection.execute(query)}


def check_columns(connection: sqlite3.Connection) -> None:
    if missing := _new_database()[1] - columns(connection):
        raise Unreadable(f"it has no column {min(missing)}")


def revision(connection: sqlite3.Connection) -> int:
    row = connection.execute("SELECT revision FROM state").fetchone()
    if row is None or not isinstance(row[0], int):
        raise Damaged
    return row[0]


def check(connection: sqlite3.Connection, path: Path) -> None:
    checks = ["PRAGMA quick_check"]
    if path.exists() and path.stat().st_size > CHECK_CLIPS_BELOW_BYTES:
        tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'clips'")
        checks = [f"PRAGMA quick_check({name})" for (name,) in tables.fetchall()]
    if any(connection.execute(pragma).fetchall() != [("ok",)] for pragma in checks):
        raise Damaged
