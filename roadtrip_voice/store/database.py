"""The database and its backup.

Every transaction goes to both, so restoring the backup loses nothing. `revision` counts transactions: it
shows when another program has written, and which of the two files is behind.
"""

import itertools
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from roadtrip_voice import error_log
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.store import files, inspection, migrations
from roadtrip_voice.store.files import FORMAT, Damaged, Unreadable
from roadtrip_voice.store.rows import Statement

T = TypeVar("T")
FAILURES = (sqlite3.Error, OSError, UnicodeError, Damaged)
RESTORED = "My saved game was damaged, so I've restored it from the backup."
LOST = (
    "My saved game and its backup were both damaged. "
    "I'm sorry: the players, the scores and the house rules are gone, so we have to start again."
)


class Stale(Exception):
    """Another program has written since this one last read."""


class Database:
    def __init__(self, home: Path, *, exclusive: bool) -> None:
        self.path, self.backup_path = home / "referee.db", home / "backups" / "referee.bak"
        self.notices: list[str] = []
        self._home = home
        self._exclusive = exclusive
        self._lock: int | None = None
        self._backup: sqlite3.Connection | None = None
        self._writable = False
        self._main = files.empty()
        try:
            self._start(exclusive)
        except BaseException:
            self.close()
            raise

    def _start(self, exclusive: bool) -> None:
        if self._home.exists() and not self._home.is_dir():
            raise RefereeError(f"{self._home} is not a folder. Choose another with --home or ROADTRIP_HOME.")
        files.refuse_if_newer(self.path)
        files.refuse_if_newer(self.backup_path)
        if not (exclusive or self.path.exists() or self.backup_path.exists()):
            return
        with suppress(OSError):
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if exclusive and self._home.is_dir():
            self._lock = files.lock(self._home)
            if self._lock is None:
                raise RefereeError(
                    f"Another Referee is already running in {self._home}. Stop it first (for the service: "
                    "systemctl --user stop roadtrip-voice), or choose another folder with --home."
                )
        self._open()
        if exclusive and self._writable:
            self._back_up(None)
            self._empty_logs()

    def close(self) -> None:
        self._close_files()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _close_files(self) -> None:
        self._main.close()
        if self._backup:
            self._backup.close()
        self._backup = None

    def _open(self) -> None:
        """Nothing is written until the file is known to be readable, or damaged."""
        try:
            self._verify()
            self._connect()
        except FAILURES as error:
            if not files.is_damage(error):
                raise RefereeError(f"{self.path} cannot be read ({error}). Check its permissions.") from error
            self._restore()

    def _verify(self) -> None:
        try:
            revision = inspection.revision_if_readable(self.path)
        except Unreadable as error:
            if inspection.overwritten_in_place(self.path, self.backup_path):
                raise Damaged from error
            raise _refusal(self.path, error) from error
        # A running Referee writes the backup second, so it may have moved on between the two looks.
        if revision < (backed_up := self._backup_revision()) and (
            inspection.revision_if_readable(self.path) < backed_up
        ):
            raise Damaged

    def _connect(self) -> None:
        """A command that only reads leaves an old format on the disk as it is."""
        self._main.close()
        self._main, self._writable = files.open_for_reading(self.path), False
        if self._exclusive or files.format_of(self._main) == FORMAT:
            self._main.close()
            try:
                self._make_writable()
            except FAILURES as error:
                if files.is_damage(error):
                    raise
                self._main = files.open_for_reading(self.path)
        self._main = migrations.up_to_date(self._main)

    def _make_writable(self) -> None:
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = files.open_for_writing(self.path)
        try:
            if files.format_of(connection) < FORMAT:
                # An older Referee that is still running would take the new format for damage.
                with self._alone(f"{self.path} is in an older format. Restart the running Referee."):
                    migrations.migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._main.close()
        self._main, self._writable = connection, True

    @contextmanager
    def _alone(self, refusal: str) -> Iterator[None]:
        borrowed = files.lock(self._home) if self._lock is None else None
        if self._lock is None and borrowed is None:
            raise RefereeError(refusal)
        try:
            yield
        finally:
            if borrowed is not None:
                os.close(borrowed)

    def _backup_revision(self) -> int:
        """Zero if there is no sound backup."""
        with suppress(*FAILURES), closing(files.open_for_reading(self.backup_path)) as backup:
            files.check(backup, self.backup_path)
            return files.revision(backup)
        return 0

    def _restore(self, *, from_backup: bool = True) -> None:
        """Keeps the damaged file. On a disk that takes no writes, plays on from the backup."""
        with self._alone(f"{self.path} is damaged. Restart the running Referee, which will repair it."):
            sound = from_backup and self._backup_is_usable()
            self.notices.append(RESTORED if sound else LOST)
            error_log.record(self._home, self.notices[-1])
            try:
                self._set_aside(self.path)
                self._close_files()
                if not sound:
                    self._set_aside(self.backup_path)
                self._main, self._writable = files.open_for_writing(self.path), True
                with closing(self._read_backup()) as backup:
                    backup.backup(self._main)
            except FAILURES:
                self._close_files()
                self._main, self._writable = self._read_backup() if sound else files.empty(), False

    def _read_backup(self) -> sqlite3.Connection:
        return migrations.up_to_date(files.open_for_reading(self.backup_path))

    def _backup_is_usable(self) -> bool:
        try:
            return inspection.revision_if_readable(self.backup_path) > 0
        except Unreadable as error:
            raise _refusal(self.backup_path, error) from error
        except FAILURES:
            return False

    def _set_aside(self, path: Path) -> None:
        names = (self._home / f"referee.db.damaged-{number}" for number in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        for file, destination in zip(files.with_logs(path), files.with_logs(kept), strict=True):
            with suppress(FileNotFoundError):
                file.rename(destination)

    def read(self, reader: Callable[[sqlite3.Connection], T]) -> T:
        """Runs in one snapshot. Damage found on the way is repaired, and the reader runs again."""
        for from_backup in (True, False):
            try:
                return self._in_snapshot(reader)
            except Unreadable:
                self._open()  # which repairs it, or refuses it
            except FAILURES as error:
                if not files.is_damage(error):
                    raise RefereeError(f"{self.path} cannot be read ({error}). Check the disk.") from error
                self._restore(from_backup=from_backup)
        return self._in_snapshot(reader)

    def _in_snapshot(self, reader: Callable[[sqlite3.Connection], T]) -> T:
        self._main.execute("BEGIN")
        try:
            return reader(self._main)
        finally:
            self._main.rollback()

    def backed_up_clip(self, note: int) -> bytes | None:
        with suppress(*FAILURES), closing(files.open_for_reading(self.backup_path)) as backup:
            for (flac,) in backup.execute("SELECT flac FROM clips WHERE note = ?", [note]):
                return bytes(flac)
        return None

    def write(self, statements: Sequence[Statement], revision: int, *, erasing: bool) -> None:
        """One synced transaction on top of `revision`. Raises Stale or one of FAILURES if unsaved."""
        try:
            if not self._writable:
                self._make_writable()
            _transact(self._main, statements, revision)
        except FAILURES as error:
            if not files.is_damage(error):
                raise
            self._restore()
            if not self._writable:
                raise
            raise Stale from error
        backed_up = self._back_up((statements, revision))
        if erasing:
            self._scrub(keep_backup=backed_up)

    def _back_up(self, change: tuple[Sequence[Statement], int] | None) -> bool:
        """Repeats the change, or copies everything if the backup differs. A damaged one is replaced."""
        for _ in range(2):
            try:
                self._backup = self._backup or files.open_for_writing(self.backup_path)
                if change is None:
                    files.check(self._backup, self.backup_path)
                elif files.format_of(self._backup) == FORMAT:
                    with suppress(Stale):
                        _transact(self._backup, *change)
                if _version(self._backup) != _version(self._main):
                    self._main.backup(self._backup)
            except FAILURES as error:
                if not files.is_damage(error):
                    break
                self._remove_backup()
            else:
                return True
        return False

    def _remove_backup(self) -> None:
        if self._backup:
            self._backup.close()
        self._backup = None
        for file in files.with_logs(self.backup_path):
            with suppress(OSError):
                file.unlink()

    def _scrub(self, *, keep_backup: bool) -> None:
        """Deleted rows are already zeroed; this removes older copies, and the voiceprints made of them."""
        if not keep_backup:
            self._remove_backup()
        for file in (*self._home.glob("referee.db.damaged-*"), self._home / "voiceprints.json"):
            with suppress(OSError):
                file.unlink()
        self._empty_logs()

    def _empty_logs(self) -> None:
        for connection in filter(None, (self._main, self._backup)):
            with suppress(sqlite3.Error):
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _refusal(path: Path, error: Unreadable) -> RefereeError:
    return RefereeError(
        f"{path} is not damaged, but this release cannot read it: {error}. It has been left as it is. "
        "Run the release that saved it, or choose another folder with --home."
    )


def _version(connection: sqlite3.Connection) -> tuple[int, int]:
    return files.format_of(connection), files.revision(connection)


def _transact(connection: sqlite3.Connection, statements: Sequence[Statement], revision: int) -> None:
    connection.execute("BEGIN IMMEDIATE")
    try:
        if files.revision(connection) != revision:
            raise Stale
        for sql, parameters in statements:
            connection.execute(sql, parameters)
        connection.execute("UPDATE state SET revision = revision + 1")
        connection.execute("COMMIT")
    finally:
        connection.rollback()
