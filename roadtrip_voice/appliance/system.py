"""What the service needs from the system itself, which only root can arrange, and how to take each back."""

from dataclasses import dataclass

GROUPS = ("audio", "bluetooth", "pipewire")  # sound devices with no login; BlueZ; real-time priority

_MARK = "# Written by `roadtrip-voice install-service`."
_BLUEZ_CONFIG = "/etc/bluetooth/main.conf"
_UNBLOCK_FILE = "/etc/systemd/system/bluetooth.service.d/roadtrip-voice.conf"
_JOURNAL_FILE = "/etc/systemd/journald.conf.d/90-roadtrip-voice.conf"
_STICKS_FILE = "/etc/udev/rules.d/90-roadtrip-voice.rules"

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

# A disk in fstab may be the one that the Pi boots from, and to mount it read-only first would stop the boot.
# The Pi's kernel reads FAT's names as ASCII unless told otherwise; other file systems refuse `utf8`. A stick
# is mounted by its serial number, so its tracks keep their paths whichever port it is in.
_MOUNT = "/usr/bin/systemd-mount --no-block --automount=no --collect --options=ro,nosuid,nodev,noexec"
_PLACE = "$devnode /media/roadtrip_$env{ID_FS_UUID}"
_STICKS = f"""\
{_MARK} Any USB stick is mounted read-only, so pulling it out is safe.
ACTION!="add", GOTO="roadtrip_end"
SUBSYSTEM!="block", GOTO="roadtrip_end"
ENV{{ID_FS_USAGE}}!="filesystem", GOTO="roadtrip_end"
ENV{{ID_FS_LABEL}}=="bootfs|rootfs", GOTO="roadtrip_end"
PROGRAM=="/usr/bin/findmnt --fstab --source $devnode", GOTO="roadtrip_end"
SUBSYSTEMS=="usb", ENV{{ID_FS_TYPE}}=="vfat", RUN+="{_MOUNT},utf8 {_PLACE}"
SUBSYSTEMS=="usb", ENV{{ID_FS_TYPE}}=="exfat|ntfs|hfsplus|ext[234]", RUN+="{_MOUNT} {_PLACE}"
LABEL="roadtrip_end"
"""

# BlueZ reads no drop-in files. These go first in their section, so that the owner's own values still win.
# A stereo that was reset may pair again if the agent agrees, and there is none unless pairing is on.
_REPAIRING = "JustWorksRepairing = confirm"
_CLASS = "Class = 0x00020C"  # a smartphone's, since some stereos list nothing else
_REMOVE_OURS = f"/^{_MARK}$/,/^{_CLASS}$/{{/^{_MARK}$/d;/^{_REPAIRING}$/d;/^{_CLASS}$/d}}"
_ADD_OURS = rf"/^\[General\]/a {_MARK}\n{_REPAIRING}\n{_CLASS}"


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
    Step("reload the rules for devices", ("udevadm", "control", "--reload")),
)
IS_BLOCKED = ("rfkill", "--noheadings", "--output", "SOFT", "list", "bluetooth")
BLOCK = Step("block Bluetooth again", ("rfkill", "block", "bluetooth"))
INSTALL = (
    Step("unblock Bluetooth", ("rfkill", "unblock", "bluetooth")),
    _write("keep Bluetooth unblocked", _UNBLOCK_FILE, _UNBLOCK),
    Step("change Bluetooth's settings", ("sed", "-i", "-e", _REMOVE_OURS, "-e", _ADD_OURS, _BLUEZ_CONFIG)),
    _write("keep the journal over a power cut", _JOURNAL_FILE, _JOURNAL),
    _write("have USB sticks mounted", _STICKS_FILE, _STICKS),
    *_RELOAD,
    Step(
        "mount a stick that is already in",
        ("udevadm", "trigger", "--action=add", "--subsystem-match=block", "--property-match=ID_BUS=usb"),
    ),
    Step("move the journal to the card", ("journalctl", "--flush")),
)
UNINSTALL = (
    Step("remove the system's files", ("rm", "-f", _UNBLOCK_FILE, _JOURNAL_FILE, _STICKS_FILE)),
    Step("restore Bluetooth's settings", ("sed", "-i", "-e", _REMOVE_OURS, _BLUEZ_CONFIG)),
    Step("unmount the USB sticks", ("systemctl", "stop", "media-roadtrip_*.mount")),
    *_RELOAD,
)


def join(user: str, groups: list[str]) -> Step:
    purpose = "let you use sound, at real-time priority, with nobody logged in"
    return Step(purpose, ("usermod", "-aG", ",".join(groups), user))


def leave(user: str, group: str) -> Step:
    return Step(f"take you out of the {group} group", ("gpasswd", "--delete", user, group))
