"""From a paired stereo to an output that plays. BlueZ calls a device connected when any profile is."""

import asyncio
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress

from roadtrip_voice.appliance.bluetooth.bluez import AUDIO_SINK, DEVICE, FAILURES, BlueZ, Remote
from roadtrip_voice.sound.devices import server
from roadtrip_voice.sound.devices.routes import Device, ask_server

APPEARS_WITHIN_S = 5.0
_POLL_S = 0.25
_OF_BLUETOOTH = re.compile(r"bluez|([0-9a-f]{2}[:_]){5}[0-9a-f]{2}", re.IGNORECASE)


def speakers() -> tuple[Device, ...] | None:
    """None when the sound server does not answer."""
    with suppress(OSError, subprocess.SubprocessError):
        return ask_server().speakers
    return None


def address_in(remote: Remote, text: str) -> str | None:
    """As the sound server spells it. The rest of an output's name can change from one link to the next."""
    found = re.search(remote.address.replace(":", "[:_]"), text, re.IGNORECASE)
    return found[0] if found else None


def names(setting: str, remote: Remote) -> bool:
    """Whether a `speaker` setting means this stereo, by its address or by part of its name."""
    return bool(setting and (address_in(remote, setting) or setting.casefold() in remote.name.casefold()))


def is_wired(setting: str, remotes: Iterable[Remote]) -> bool:
    """Whether a `speaker` setting chooses an output, and not a Bluetooth one."""
    return bool(setting) and not (_OF_BLUETOOTH.search(setting) or any(names(setting, r) for r in remotes))


def output_of(remote: Remote, among: tuple[Device, ...] | None) -> Device | None:
    return next((device for device in among or () if address_in(remote, device.name)), None)


async def connect(bluez: BlueZ, remote: Remote) -> Device | None:
    """Asks for the music profile, and gives the output if it then plays."""
    try:
        await bluez.call(remote.path, f"{DEVICE}.ConnectProfile", "s", AUDIO_SINK)
        wait_s = APPEARS_WITHIN_S
    except FAILURES:
        wait_s = 0  # it is out of reach, or it has called us first
    while not (output := output_of(remote, await asyncio.to_thread(speakers))) and wait_s > 0:
        await asyncio.sleep(_POLL_S)
        wait_s -= _POLL_S
    plays = output is not None and await asyncio.to_thread(server.plays, output.name)
    return output if plays else None
