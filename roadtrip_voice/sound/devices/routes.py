"""Which microphone and speaker to use, as things stand.

Behind a sound server (PulseAudio or PipeWire), PortAudio sees one device and `pactl` sees the real ones,
Bluetooth included. Without a server, PortAudio's own list is the truth.
"""

import os
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.children import Child, ChildError
from roadtrip_voice.sound.devices import server

_LISTING_TIMEOUT_S = 15.0
_RELIST_S = 20.0  # when nothing was found, as the cards may only have been busy
_PLACEHOLDER_SINK = "auto_null"
_MOST_CHANNELS = 16  # an ALSA device that offers more is a plug-in, which offers any number
_ARRAY = re.compile("array|respeaker|xvf", re.IGNORECASE)  # some have only two channels


@dataclass(frozen=True)
class Device:
    name: str  # fit for the `microphone` and `speaker` settings
    description: str
    index: int  # changes when the device is plugged in again
    served: bool = False  # it belongs to a sound server
    channels: int = 1
    positions: str = ""  # the server's name for each channel
    percent: int | None = field(default=None, compare=False)  # the server's volume; 0 when muted
    full_percent: int = field(default=100, compare=False)  # the volume at which it is at 0 dB

    def is_called(self, words: str) -> bool:
        return words.casefold() in f"{self.name}\n{self.description}".casefold()


@dataclass(frozen=True)
class Devices:
    """Each list has the system's default first."""

    microphones: tuple[Device, ...] = ()
    speakers: tuple[Device, ...] = ()
    on_monitors: frozenset[int] = frozenset()  # the processes that are recording a speaker's own signal

    @property
    def wired_microphones(self) -> tuple[Device, ...]:
        """Opening a Bluetooth microphone would drop the car's speakers into telephone mode."""
        return tuple(device for device in self.microphones if not device.name.startswith("bluez"))


@dataclass(frozen=True)
class Route:
    microphone: Device | None = None
    speaker: Device | None = None
    channel: int | None = None  # the one of the microphone's to use, from 0; None to mix them
    seeks_array: bool = False  # that is so only if its channels turn out not to be raw microphones


def choose(devices: Devices, settings: Settings, proven: str = "") -> Route:
    """The named devices, or failing those the defaults, which beat being deaf or silent.

    `proven` is the input that has been found to hear something.
    """
    proven = os.environ.get("PULSE_SOURCE") or proven
    wired = sorted(devices.wired_microphones, key=lambda device: device.name != proven)
    microphone = _named(devices.microphones, settings.microphone) or next(iter(wired), None)
    speaker = _named(devices.speakers, settings.speaker) or next(iter(devices.speakers), None)
    if microphone is None:
        return Route(None, speaker)
    wanted = settings.microphone_channel
    return Route(
        microphone, speaker, _channel(microphone, wanted), microphone.channels > 1 and wanted == "auto"
    )


def _channel(microphone: Device, wanted: str) -> int | None:
    """Where an array gives processed speech, that is its first channel."""
    if wanted == "mix" or microphone.channels == 1:
        return None
    if wanted.isdecimal() and int(wanted) <= microphone.channels:
        return int(wanted) - 1
    return 0 if microphone.channels > 2 or _ARRAY.search(microphone.name + microphone.description) else None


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
            devices = ask_server()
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
        tuple(
            Device(name, name, index, channels=n if n <= _MOST_CHANNELS else 1)
            for index, name, n in microphones
        ),
        tuple(Device(name, name, index) for index, name, _ in speakers),
    )


def _percent(volume: str) -> int | None:
    found = re.search(r"(\d+)%", volume)
    return int(found[1]) if found else None


def _served(index: int, fields: dict[str, str]) -> Device:
    positions = fields.get("Channel Map", "")
    return Device(
        fields.get("Name", ""),
        fields.get("Description", ""),
        index,
        served=True,
        channels=positions.count(",") + 1,
        positions=positions,
        percent=0 if fields.get("Mute") == "yes" else _percent(fields.get("Volume", "")),
        full_percent=min(_percent(fields.get("Base Volume", "")) or 100, 100),
    )


def ask_server() -> Devices:
    info = server.fields(server.pactl("info"))
    source = os.environ.get("PULSE_SOURCE") or info.get("Default Source")
    sink = os.environ.get("PULSE_SINK") or info.get("Default Sink")
    microphones, speakers, monitors, recorders = [], [], set(), {}
    for kind, index, fields in server.objects():
        device = _served(index, fields)
        is_monitor = fields.get("Monitor of Sink", "n/a") != "n/a"
        if kind == "Sink" and device.name != _PLACEHOLDER_SINK:
            speakers.append(device)
        elif kind == "Source" and is_monitor and device.name != os.environ.get("PULSE_SOURCE"):
            monitors.add(str(index))
        elif kind == "Source":
            microphones.append(device)
        elif kind == "Source Output" and fields.get("application.process.id", "").isdecimal():
            recorders[int(fields["application.process.id"])] = fields.get("Source")
    return Devices(
        tuple(sorted(microphones, key=lambda device: device.name != source)),
        tuple(sorted(speakers, key=lambda device: device.name != sink)),
        frozenset(process for process, index in recorders.items() if index in monitors),
    )
