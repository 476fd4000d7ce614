"""The database and its backup.

Every transaction goes to both, so restoring the backup loses nothing. `revision` counts transactions: it
shows when another program has written, and which of the two files is behind.

Only the Referee, or a command that saves, changes anything on the disk. Any other reads an old format or a
damaged file through a copy in memory.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.store import files, inspection, migrations
from roadtrip_voice.store.files import FAILURES, FORMAT, Damaged, Unreadable
from roadtrip_voice.store.repair import Repair, Untold
from roadtrip_voice.store.rows import Statement

T = TypeVar("T")


class Stale(Exception):
    """Another program has written since this one last read."""


class Database:
    def __init__(self, home: Path, *, exclusive: bool) -> None:
        self.path, self.backup_path = home / "referee.db", home / "backups" / "referee.bak"
        self.repairs = 0
        self._untold = Untold(home)
        self._repair: Repair | None = None  # made in memory, and not yet on the disk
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
        if exclusive:
            with suppress(OSError):
                self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if exclusive and self._home.is_dir():
            self._lock = files.lock(self._home)
            if self._lock is None:
                raise RefereeError(
                    f"Another Referee is already running in {self._home}. Stop it first (for the service: "
                    "systemctl --user stop roadtrip-voice), or choose another folder with --home."
                )
            self._untold.recall()
        self._open()
        if exclusive and self._writable:
            self._back_up(None)
            self._empty_logs()

    @property
    def notices(self) -> list[str]:
        """For a terminal. The car is still told."""
        if self._repair and not self._exclusive:
            return [self._repair.forecast]
        return self._untold.lines

    def take_notices(self) -> list[str]:
        """What the car has not been told yet, even of a repair that an earlier command made."""
        return self._untold.take()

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
            self._salvage()

    def _verify(self) -> None:
        try:
            revision = inspection.revision_if_readable(self.path)
        except Unreadable as error:
            if inspection.overwritten_in_place(self.path, self.backup_path):
                raise Damaged from error
            raise _refusal(self.path, error) from error
        backed_up = self._backup_revision()
        # A damaged backup is about to be replaced, and may hold the only good copy of something.
        at_risk = not backed_up and inspection.is_damaged(self.backup_path)
        if at_risk and (revision == 0 or inspection.has_a_bad_clip(self.path)):
            raise Damaged
        # A running Referee writes the backup second, so it may have moved on between the two looks.
        if revision < backed_up and inspection.revision_if_readable(self.path) < backed_up:
            raise Damaged

    def _connect(self) -> None:
        self._close_files()
        self._main, self._writable = self._for_reading(), False
        if self._exclusive:
            try:
                self._make_writable()
            except FAILURES as error:
                if files.is_damage(error):
                    raise

    def _for_reading(self) -> sqlite3.Connection:
        return migrations.up_to_date(files.open_for_reading(self.path))

    def _make_writable(self) -> None:
        """If the disk refuses, it can still be read as before."""
        if self._repair:
            with self._alone(f"{self.path} is damaged. Restart the running Referee, which will repair it."):
                self._repair.write(self._untold)
            self._repair = None
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._main.close()  # within one process, a reader would make the shared memory read-only for all
        try:
            self._main = files.open_for_writing(self.path)
            if files.format_of(self._main) < FORMAT:
                # An older Referee that is still running would take the new format for damage.
                with self._alone(f"{self.path} is in an older format. Restart the running Referee."):
                    migrations.migrate(self._main)
        except BaseException:
            self._main.close()
            self._main = self._for_reading()
            raise
        self._writable = True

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

    def _salvage(self) -> None:
        """On a disk that takes no writes, the Referee plays on from memory."""
        try:
            with suppress(*FAILURES):
                inspection.revision_if_readable(self.backup_path)
        except Unreadable as error:
            raise _refusal(self.backup_path, error) from error
        self._close_files()
        self._repair = Repair(self.path, self.backup_path)
        self._main, self._writable = self._repair.database, False
        self.repairs += 1
        if self._exclusive:
            self._untold.add(self._repair.notices)
            with suppress(*FAILURES):
                self._make_writable()

    def read(self, reader: Callable[[sqlite3.Connection], T]) -> T:
        """Runs in one snapshot. Damage found on the way is repaired, and the reader runs again."""
        try:
            return self._in_snapshot(reader)
        except Unreadable:
            self._open()  # which repairs it, or refuses it
        except FAILURES as error:
            if not files.is_damage(error):
                raise RefereeError(f"{self.path} cannot be read ({error}). Check the disk.") from error
            self._salvage()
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
            self._salvage()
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
        for file in (*Repair.leftovers(self._home), self._home / "voiceprints.json"):
            with suppress(OSError):
                file.unlink()
        self._untold.erase()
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
