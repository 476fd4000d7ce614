"""Which microphone and speaker to use, as things stand.

Behind a sound server (PulseAudio or PipeWire), PortAudio sees one device and `pactl` sees the real ones,
Bluetooth included. Without a server, PortAudio's own list is the truth.
"""

import os
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.children import Child, ChildError

_PACTL_TIMEOUT_S = 3.0
_LISTING_TIMEOUT_S = 15.0
_RELIST_S = 20.0  # when nothing was found, as the cards may only have been busy
_PLACEHOLDER_SINK = "auto_null"


@dataclass(frozen=True)
class Device:
    name: str  # fit for the `microphone` and `speaker` settings
    description: str
    index: int  # changes when the device is plugged in again
    served: bool = False  # it belongs to a sound server

    def is_called(self, words: str) -> bool:
        return words.casefold() in f"{self.name}\n{self.description}".casefold()


@dataclass(frozen=True)
class Devices:
    """Each list has the system's default first."""

    microphones: tuple[Device, ...] = ()
    speakers: tuple[Device, ...] = ()
    on_monitors: frozenset[int] = frozenset()  # the processes that are recording a speaker's own signal


@dataclass(frozen=True)
class Route:
    microphone: Device | None = None
    speaker: Device | None = None


def choose(devices: Devices, settings: Settings) -> Route:
    """The named devices, or failing those the defaults, which beat being deaf or silent."""
    # Opening a Bluetooth microphone would drop the car's speakers into telephone mode.
    wired = [device for device in devices.microphones if not device.name.startswith("bluez")]
    microphone = _named(devices.microphones, settings.microphone) or next(iter(wired), None)
    speaker = _named(devices.speakers, settings.speaker) or next(iter(devices.speakers), None)
    return Route(microphone, speaker)


def _named(devices: Sequence[Device], words: str) -> Device | None:
    matches = [device for device in devices if words and device.is_called(words)]
    return min(matches, key=lambda device: device.name != words, default=None)


class Surveyor:
    def __init__(self) -> None:
        self._server_seen = False
        self._cards: str | None = None
        self._direct, self._listed_at = Devices(), 0.0

    def survey(self) -> Devices | None:
        """None when the sound server is down or frozen."""
        try:
            devices = _ask_server()
        except subprocess.TimeoutExpired:
            return None
        except (OSError, subprocess.CalledProcessError):
            # Opening a card directly would lock a restarting server out of it.
            return None if self._server_seen else self._direct_devices()
        self._server_seen = True
        return devices

    def cards_changed(self) -> bool:
        """PortAudio lists only cards that are not in use, so ours must be let go before the next survey."""
        return not self._server_seen and self._cards not in (None, _cards())

    def forget_cards(self) -> None:
        self._cards = None

    def _direct_devices(self) -> Devices:
        overdue = self._direct == Devices() and time.monotonic() - self._listed_at > _RELIST_S
        if self._cards is None or overdue:
            self._cards, self._direct, self._listed_at = _cards(), _ask_portaudio(), time.monotonic()
        return self._direct


def _cards() -> str:
    try:
        return Path("/proc/asound/cards").read_text(errors="replace")
    except OSError:
        return ""


def _ask_portaudio() -> Devices:
    child = Child("roadtrip_voice.sound.devices.listing")
    try:
        microphones, speakers = child.receive(_LISTING_TIMEOUT_S)
    except ChildError:
        return Devices()
    finally:
        child.kill()
    return Devices(
        tuple(Device(name, name, index) for index, name in microphones),
        tuple(Device(name, name, index) for index, name in speakers),
    )


def _pactl(command: str) -> str:
    return subprocess.run(
        ["pactl", command],
        env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_PACTL_TIMEOUT_S,
        check=True,
    ).stdout.decode(errors="replace")


def _fields(text: str) -> dict[str, str]:
    return dict(re.findall(r'^\t{0,2}(\w[\w .]*?)(?::| =) "?(.*?)"?$', text, re.MULTILINE))


def _ask_server() -> Devices:
    info = _fields(_pactl("info"))
    source = os.environ.get("PULSE_SOURCE") or info.get("Default Source")
    sink = os.environ.get("PULSE_SINK") or info.get("Default Sink")
    microphones, speakers, monitors, recorders = [], [], set(), {}
    for kind, index, text in re.findall(
        r"^(\w[\w ]*) #(\d+)\n((?:[ \t].*\n)*)", _pactl("list"), re.MULTILINE
    ):
        fields = _fields(text)
        device = Device(fields.get("Name", ""), fields.get("Description", ""), int(index), served=True)
        is_monitor = fields.get("Monitor of Sink", "n/a") != "n/a"
        if kind == "Sink" and device.name != _PLACEHOLDER_SINK:
            speakers.append(device)
        elif kind == "Source" and is_monitor and device.name != os.environ.get("PULSE_SOURCE"):
            monitors.add(index)
        elif kind == "Source":
            microphones.append(device)
        elif kind == "Source Output" and fields.get("application.process.id", "").isdecimal():
            recorders[int(fields["application.process.id"])] = fields.get("Source")
    return Devices(
        tuple(sorted(microphones, key=lambda device: device.name != source)),
        tuple(sorted(speakers, key=lambda device: device.name != sink)),
        frozenset(process for process, index in recorders.items() if index in monitors),
    )
