"""Keeps calling the paired speakers, since a stereo is rarely awake when the Pi boots. It never pairs.

It calls nobody when a wired output is chosen: a stereo that took the call would leave aux and its phones.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from pathlib import Path

from roadtrip_voice import config
from roadtrip_voice.appliance.bluetooth import bluez, outputs
from roadtrip_voice.appliance.bluetooth.bluez import ADAPTER, DEVICE, FAILURES, BlueZ, Remote
from roadtrip_voice.sound.devices.routes import Device

_INTERVAL_S = 5.0
_MUTE_ROUNDS = 2  # before hanging up; one made before the sound server was ready never gets an output


class Caller:
    def __init__(self, home: Path | None) -> None:
        self._home = home
        self._proven: Device | None = None
        self._mute_rounds: Counter[str] = Counter()

    async def keep_calling(self) -> None:
        while True:
            await self.call()
            await asyncio.sleep(_INTERVAL_S)

    async def call(self) -> bool:
        """One try at each paired speaker, until one plays. Returns whether one does."""
        with suppress(*FAILURES):
            async with bluez.connection() as daemon:
                return await self._call(daemon)
        return False

    async def _call(self, daemon: BlueZ) -> bool:
        adapter, speakers = await daemon.adapter(), outputs.speakers()
        remotes = adapter.stereos
        named = config.read(self._home)[0].get("speaker", "") if self._home else ""
        if not remotes or speakers is None or outputs.is_wired(named, remotes):
            return False
        if adapter.properties["Discoverable"] and adapter.properties["Discovering"]:
            return False  # calls would drown out the pairing that is going on
        if not adapter.properties["Powered"]:
            await daemon.set(adapter.path, ADAPTER, "Powered", True)
        for remote in sorted(remotes, key=lambda r: (not outputs.names(named, r), not r.connected)):
            if self._proven and self._proven == outputs.output_of(remote, speakers):
                return True
            if output := await outputs.connect(daemon, remote):
                self._proven, self._mute_rounds[remote.path] = output, 0
                return True
            await self._hang_up_if_stuck(daemon, remote)
        return False

    async def _hang_up_if_stuck(self, daemon: BlueZ, remote: Remote) -> None:
        rounds = self._mute_rounds[remote.path] + 1 if remote.connected else 0
        self._mute_rounds[remote.path] = rounds % _MUTE_ROUNDS
        if rounds == _MUTE_ROUNDS:
            with suppress(*FAILURES):
                await daemon.call(remote.path, f"{DEVICE}.Disconnect")
