"""Installing the Referee as a lingering user service: the only kind that gets Bluetooth sound at boot."""

import contextlib
import getpass
import grp
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from roadtrip_voice.appliance import system, units
from roadtrip_voice.appliance.system import Step
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings

_UNITS = (units.BLUETOOTH, units.REFEREE)
_PATIENCE_S = 150
_RECORD_HEADING = "# What `roadtrip-voice install-service --uninstall` is to take back: groups, and a block."
_BLOCKED = "Bluetooth was blocked"


class Installer:
    """In a dry run it tells each step and takes none."""

    def __init__(self, settings: Settings, tell: Callable[[str], None], dry_run: bool) -> None:
        self._files = units.files(settings)
        self._record = units.config_folder() / "roadtrip-voice-changes"
        self._sudo_explained = False
        self._tell = tell
        self._dry_run = dry_run

    def check_system(self) -> None:
        if self._dry_run:
            return
        if os.geteuid() == 0 and os.environ.get("SUDO_USER"):
            raise RefereeError(
                "The service belongs to your own user, who has the sound. Run this without sudo."
            )
        if _attempt(["systemctl", "--user", "show-environment"]).returncode:
            raise RefereeError(
                "systemd is not running for this user. Log in directly or over ssh, not through su, "
                "on a system that boots with systemd."
            )

    def install(self) -> None:
        user = getpass.getuser()
        try:
            self._run("loginctl", "enable-linger", user)
        except RefereeError:
            self._run(*self._as_root("loginctl", "enable-linger", user))
        groups = _missing_groups(user)
        blocked = (
            not self._dry_run and "blocked" in _attempt(self._as_root(*system.IS_BLOCKED)).stdout.split()
        )
        changed = sorted({*self._changed(), *groups, *[_BLOCKED] * blocked})
        self._write(self._record, "".join(f"{line}\n" for line in [_RECORD_HEADING, *changed]))
        self._arrange([*([system.join(user, groups)] if groups else []), *system.INSTALL])
        if groups:
            self._tell("The new groups count from the next boot.")
        for path, text in self._files.items():
            self._write(path, text)
        self._systemctl("daemon-reload")
        self._systemctl("enable", *_UNITS)
        self._reload_wireplumber()
        if not self._dry_run:
            os.sync()  # the next thing that happens to a Pi is that its plug is pulled

    def start(self) -> None:
        self._systemctl("restart", *_UNITS)

    def stop(self) -> None:
        """A running Referee would talk over the search for a speaker."""
        with contextlib.suppress(RefereeError):
            self._systemctl("stop", units.REFEREE)

    def uninstall(self) -> None:
        """Lingering stays on, since other services may count on it."""
        self._systemctl("disable", "--now", *(p.name for p in self._files if p.name in _UNITS and p.exists()))
        changed = self._changed()
        self._arrange(system.leave(getpass.getuser(), group) for group in changed if group != _BLOCKED)
        self._arrange([*system.UNINSTALL, *[system.BLOCK] * (_BLOCKED in changed)])
        for path in (*self._files, self._record):
            if self._dry_run:
                self._tell(f"Would remove {path}")
            else:
                path.unlink(missing_ok=True)
        self._systemctl("daemon-reload")
        self._reload_wireplumber()

    def _reload_wireplumber(self) -> None:
        """On Lite, these were installed a moment ago and have never run. Plain ALSA has none of them."""
        for order in ("start dbus.socket", "try-restart wireplumber.service", "start pipewire-pulse.service"):
            with contextlib.suppress(RefereeError):
                self._systemctl(*order.split())

    def _systemctl(self, *arguments: str) -> None:
        self._run("systemctl", "--user", *arguments)

    def _changed(self) -> list[str]:
        """The groups that an earlier install joined, and whether it found Bluetooth blocked."""
        with contextlib.suppress(OSError):
            lines = self._record.read_text(errors="replace").splitlines()
            return [each for each in (*system.GROUPS, _BLOCKED) if each in lines]
        return []

    def _arrange(self, steps: Iterable[Step]) -> None:
        """The Referee can run without any of these, as on a computer with no Bluetooth."""
        for step in steps:
            try:
                self._run(*self._as_root(*step.command), text=step.text)
            except RefereeError as error:
                self._tell(f"Could not {step.purpose}. {error}")

    def _as_root(self, *command: str) -> Sequence[str]:
        if os.geteuid() == 0 or not shutil.which("sudo"):
            return command
        if not (self._dry_run or self._sudo_explained):
            self._sudo_explained = True
            self._tell(
                "Using sudo, since only root can set up Bluetooth, USB sticks, priority and the journal."
            )
        return ("sudo", *command)

    def _write(self, path: Path, text: str) -> None:
        if self._dry_run:
            self._tell(f"Would write {path}:\n{text}")
            return
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise RefereeError(f"Cannot write {path} ({error.strerror}). Check the disk.") from error

    def _run(self, *command: str, text: str = "") -> None:
        if self._dry_run:
            self._tell(f"Would run: {shlex.join(command)}" + (f", giving it:\n{text}" if text else ""))
        elif (done := _attempt(command, text)).returncode:
            failure = " ".join(done.stderr.split()).rstrip(".") or f"status {done.returncode}"
            raise RefereeError(f"`{shlex.join(command)}` failed: {failure}. Mend that, then run this again.")


def installed(settings: Settings) -> bool:
    return any(path.exists() for path in units.files(settings) if path.name in _UNITS)


def running() -> bool:
    return not _attempt(["systemctl", "--user", "is-active", units.REFEREE]).returncode


@contextlib.contextmanager
def paused(settings: Settings) -> Iterator[None]:
    """For a command that needs the microphone and the speakers to itself."""
    was_running = installed(settings) and running()
    if was_running:
        _attempt(["systemctl", "--user", "stop", units.REFEREE])
    try:
        yield
    finally:
        if was_running:
            _attempt(["systemctl", "--user", "start", units.REFEREE])


def _missing_groups(user: str) -> list[str]:
    """A login at the screen lends its user the sound devices and rtkit. With no login, only groups do."""
    return [g.gr_name for g in grp.getgrall() if g.gr_name in system.GROUPS and user not in g.gr_mem]


def _attempt(command: Sequence[str], text: str = "") -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(
            command, input=text, capture_output=True, text=True, errors="replace", timeout=_PATIENCE_S
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 1, "", str(error))
