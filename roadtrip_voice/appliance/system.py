"""What the service needs from the system itself, which only root can arrange, and how to take each back."""

from dataclasses import dataclass

GROUPS = ("audio", "bluetooth", "pipewire")  # sound devices with no login; BlueZ; real-time priority

_MARK = "# Written by `roadtrip-voice install-service`."
_BLUEZ_CONFIG = "/etc/bluetooth/main.conf"
_UNBLOCK_FILE = "/etc/systemd/system/bluetooth.service.d/roadtrip-voice.conf"
_JOURNAL_FILE = "/etc/systemd/journald.conf.d/90-roadtrip-voice.conf"

_UNBLOCK = f"""\
{_MARK} Raspberry Pi OS can start with Bluetooth blocked.
[Unit]
After=systemd-rfkill.service

[Service]
ExecStartPre=-+/usr/sbin/rfkill unblock bluetooth
"""

_JOURNAL = f"""\
{_MARK} Raspberry Pi OS keeps its journal in memory only.
[Journal]
Storage=persistent
SystemMaxUse=50M
SyncIntervalSec=30s
"""

# BlueZ reads no drop-in files. The class is a smartphone's, since some stereos list nothing else. It goes
# first in its section, so that a class of the owner's own still wins.
_CLASS = "Class = 0x00020C"
_REMOVE_CLASS = f"/^{_MARK}$/,/^{_CLASS}$/{{/^{_MARK}$/d;/^{_CLASS}$/d}}"
_ADD_CLASS = rf"/^\[General\]/a {_MARK}\n{_CLASS}"


@dataclass(frozen=True)
class Step:
    purpose: str  # follows "could not"
    command: tuple[str, ...]
    text: str = ""  # for its standard input


def _write(purpose: str, path: str, text: str) -> Step:
    return Step(purpose, ("install", "-D", "-m", "644", "/dev/stdin", path), text)


_RELOAD = (
    Step("reload the system's services", ("systemctl", "daemon-reload")),
    Step("restart Bluetooth", ("systemctl", "try-restart", "bluetooth.service")),
    Step("restart the journal", ("systemctl", "restart", "systemd-journald.service")),
)
IS_BLOCKED = ("rfkill", "--noheadings", "--output", "SOFT", "list", "bluetooth")
BLOCK = Step("block Bluetooth again", ("rfkill", "block", "bluetooth"))
INSTALL = (
    Step("unblock Bluetooth", ("rfkill", "unblock", "bluetooth")),
    _write("keep Bluetooth unblocked", _UNBLOCK_FILE, _UNBLOCK),
    Step("set the Bluetooth class", ("sed", "-i", "-e", _REMOVE_CLASS, "-e", _ADD_CLASS, _BLUEZ_CONFIG)),
    _write("keep the journal over a power cut", _JOURNAL_FILE, _JOURNAL),
    *_RELOAD,
    Step("move the journal to the card", ("journalctl", "--flush")),
)
UNINSTALL = (
    Step("remove the system's files", ("rm", "-f", _UNBLOCK_FILE, _JOURNAL_FILE)),
    Step("restore the Bluetooth class", ("sed", "-i", "-e", _REMOVE_CLASS, _BLUEZ_CONFIG)),
    *_RELOAD,
)


def join(user: str, groups: list[str]) -> Step:
    purpose = "let you use sound, at real-time priority, with nobody logged in"
    return Step(purpose, ("usermod", "-aG", ",".join(groups), user))


def leave(user: str, group: str) -> Step:
    return Step(f"take you out of the {group} group", ("gpasswd", "--delete", user, group))
