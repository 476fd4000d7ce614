"""Checks of what the service needs from the system. With no service installed, there is nothing to check."""

import asyncio
import grp
import os
from collections.abc import Iterator

from roadtrip_voice.appliance import service
from roadtrip_voice.appliance.bluetooth import bluez, outputs
from roadtrip_voice.settings import Settings
from roadtrip_voice.tools.doctor.findings import Finding

_INSTALL = "Run: roadtrip-voice install-service."


def check_bluetooth(settings: Settings) -> Iterator[Finding]:
    """Only notes, since the car may well use aux. The speaker's check fails if the chosen one is away."""
    if not service.installed(settings):
        return
    try:
        adapter = asyncio.run(_adapter())
    except bluez.FAILURES:
        yield Finding("bluetooth", "note", "There is no Bluetooth.", "If the car needs it, install bluez.")
        return
    remotes = adapter.stereos
    if not adapter.properties["Powered"]:
        yield Finding("bluetooth", "note", "It is switched off, or blocked.", _INSTALL)
    elif not remotes:
        yield Finding(
            "bluetooth", "ok", f'Nothing is paired. To pair, say "{settings.wake_word}, pair with the car".'
        )
    elif outputs.is_wired(settings.speaker, remotes):
        yield Finding("bluetooth", "ok", "A wired output is chosen, so no stereo is called.")
        return
    for remote in remotes:
        if outputs.output_of(remote, outputs.speakers()):
            yield Finding("bluetooth", "ok", f'"{remote.name}" is an output.')
        else:
            state = "connected, but is no output" if remote.connected else "paired, but not connected"
            fix = "Switch the stereo to Bluetooth audio, and disconnect any phones."
            yield Finding("bluetooth", "note", f'"{remote.name}" is {state}.', fix)


async def _adapter() -> bluez.Adapter:
    async with bluez.connection() as daemon:
        return await daemon.adapter()


def check_priority(settings: Settings) -> Iterator[Finding]:
    group = next((each for each in grp.getgrall() if each.gr_name == "pipewire"), None)
    if not (group and service.installed(settings)):
        return
    if group.gr_gid in os.getgroups():
        yield Finding("priority", "ok", "You are in the pipewire group, which gets real-time priority.")
    else:
        detail = "You are not in the pipewire group, so sound may break up under load."
        yield Finding("priority", "note", detail, f"{_INSTALL} Then restart the Pi.")
