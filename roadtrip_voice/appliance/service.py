"""Installing the Referee as a lingering user service: the only kind that gets Bluetooth sound at boot."""

import contextlib
import getpass
import grp
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable

from roadtrip_voice.appliance import units
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings

_UNITS = (units.BLUETOOTH, units.REFEREE)
_PATIENCE_S = 150


class Installer:
    """In a dry run it tells each step and takes none."""

    def __init__(self, settings: Settings, tell: Callable[[str], None], dry_run: bool) -> None:
        self._files = units.files(settings)
        self._tell = tell
        self._dry_run = dry_run

    def check_system(self) -> None:
        if self._dry_run:
            return
        if os.geteuid() == 0 and os.environ.get("SUDO_USER"):
            raise RefereeError(
                "The service belongs to your own user, who has the sound. Run this without sudo."
            )
        if _failure(["systemctl", "--user", "show-environment"]):
            raise RefereeError(
                "systemd is not running for this user. Log in directly or over ssh, not through su, "
                "on a system that boots with systemd."
            )

    def install(self) -> None:
        user = getpass.getuser()
        self._run("loginctl", "enable-linger", user, root_for="start your services with nobody logged in")
        if groups := _missing_groups(user):
            self._run(
                "usermod", "-aG", ",".join(groups), user, root_for="let you use sound with nobody logged in"
            )
            self._tell("The new groups count from the next boot.")
        for path, text in self._files.items():
            if self._dry_run:
                self._tell(f"Would write {path}:\n{text}")
                continue
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            except OSError as error:
                raise RefereeError(f"Cannot write {path} ({error.strerror}). Check the disk.") from error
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
        for path in self._files:
            if self._dry_run:
                self._tell(f"Would remove {path}")
            else:
                path.unlink(missing_ok=True)
        self._systemctl("daemon-reload")
        self._reload_wireplumber()

    def _reload_wireplumber(self) -> None:
        with contextlib.suppress(RefereeError):  # a system with plain ALSA or PulseAudio has none
            self._systemctl("try-restart", "wireplumber.service")
            self._systemctl("start", "pipewire-pulse.service")  # it may have been installed a moment ago

    def _systemctl(self, *arguments: str) -> None:
        self._run("systemctl", "--user", *arguments)

    def _run(self, *command: str, root_for: str = "") -> None:
        if self._dry_run:
            self._tell(f"Would run: {shlex.join(command)}")
            return
        failure = _failure(list(command))
        if failure and root_for and os.geteuid() != 0 and shutil.which("sudo"):
            self._tell(f"Using sudo, since only root can {root_for}.")
            failure = _failure(["sudo", *command])
        if failure:
            raise RefereeError(f"`{shlex.join(command)}` failed: {failure} Then run this again.")


def installed(settings: Settings) -> bool:
    return any(path.exists() for path in units.files(settings) if path.name in _UNITS)


def running() -> bool:
    return not _failure(["systemctl", "--user", "is-active", units.REFEREE])


def _missing_groups(user: str) -> list[str]:
    """A login at the screen lends the sound devices to its user. With no login, only the group does."""
    if os.geteuid() == 0:
        return []
    return [g.gr_name for g in grp.getgrall() if g.gr_name in ("audio", "bluetooth") and user not in g.gr_mem]


def _failure(command: list[str]) -> str | None:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_S,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{error}."
    return (" ".join(done.stderr.split()) or f"status {done.returncode}.") if done.returncode else None
