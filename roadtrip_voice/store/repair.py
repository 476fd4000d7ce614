"""Putting a salvaged save in place of the damaged one, and seeing to it that the car is told."""

import itertools
from contextlib import suppress
from pathlib import Path

from roadtrip_voice import error_log
from roadtrip_voice.store import files, inspection, remains
from roadtrip_voice.store.salvage import report, salvage

RESTORED = "My saved game was damaged, so I've restored it from the backup."
PIECED = "My saved game and its backup were both damaged, so I've put together all that I could read."
LOST = (
    "My saved game and its backup were both damaged. "
    "I'm sorry: the players, the scores and the house rules are gone, so we have to start again."
)
_DRAFT = "referee.db.mended"
_SET_ASIDE = "referee.db.damaged-"


class Untold:
    """What the car has yet to hear. It waits in a file, so neither a power cut nor a terminal swallows it."""

    def __init__(self, home: Path) -> None:
        self._path = home / "untold.txt"
        self.lines: list[str] = []

    def recall(self) -> None:
        with suppress(OSError):
            self.lines = list(
                dict.fromkeys([*self._path.read_text("utf-8", "replace").splitlines(), *self.lines])
            )

    def add(self, lines: list[str]) -> None:
        self.lines = list(dict.fromkeys([*self.lines, *lines]))

    def keep(self) -> None:
        self.recall()
        files.write_synced(self._path, "".join(f"{line}\n" for line in self.lines).encode(errors="replace"))

    def take(self) -> list[str]:
        lines, self.lines = self.lines, []
        if lines:
            self.erase()
        return lines

    def erase(self) -> None:
        """From the disk, since it may name a player."""
        with suppress(OSError):
            self._path.unlink()


class Repair:
    """Making one changes nothing on the disk."""

    def __init__(self, path: Path, backup_path: Path) -> None:
        self._path, self._backup_path, self._home = path, backup_path, path.parent
        self._draft = self._home / _DRAFT  # left by a repair that a power cut stopped
        self._backup_is_damaged = inspection.is_damaged(backup_path)
        twins = [(self._draft, path), (path, backup_path), (backup_path, path)]
        if not self._backup_is_damaged:
            twins.reverse()
        salvaged = salvage([found for file, twin in twins if (found := remains.read(file, twin))])
        self.database = salvaged.database if salvaged else files.empty()
        self._losses = salvaged.losses if salvaged else ["everything"]
        from_backup = backup_path.exists() and not self._backup_is_damaged
        self.notices = [RESTORED if from_backup else PIECED, *report(salvaged)] if salvaged else [LOST]

    @property
    def forecast(self) -> str:
        lost = f"Lost: {', '.join(self._losses)}." if self._losses else "Nothing is lost."
        return f"{self._path} is damaged, and the Referee will repair it at its next start. {lost}"

    def write(self, untold: Untold) -> None:
        """At every point of this, the files in the home hold all that was salvaged."""
        untold.add(self.notices)
        files.write_synced(self._draft, self.database.serialize())
        untold.keep()
        files.sync_folder(self._home)
        self._set_aside(self._path)
        self._draft.rename(self._path)
        files.sync_folder(self._home)
        if self._backup_is_damaged:
            self._set_aside(self._backup_path)
        error_log.record(self._home, self.notices[0])

    def _set_aside(self, path: Path) -> None:
        names = (self._home / f"{_SET_ASIDE}{number}" for number in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        for file, destination in zip(files.with_logs(path), files.with_logs(kept), strict=True):
            with suppress(FileNotFoundError):
                file.rename(destination)

    @staticmethod
    def leftovers(home: Path) -> list[Path]:
        """The older copies of the save that repairs have left."""
        return [*home.glob(f"{_SET_ASIDE}*"), home / _DRAFT]
