"""python-dbusmock's BlueZ on a private bus. A stereo that connects becomes an output of the sound card."""

import asyncio
import itertools
import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

from dbus_fast import DBusError
from dbus_fast.aio import MessageBus

from roadtrip_voice.appliance.bluetooth.bluez import ADAPTER, DEVICE, BlueZ
from tests.support.bus import TETHER
from tests.support.soundcard import wait_until

CAR, RECEIVER, HEADPHONES, PHONE, KEYBOARD = 0x240420, 0x240404, 0x240418, 0x5A020C, 0x002540
HCI = "/org/bluez/hci0"
_TRAITS = {
    "kind": CAR,
    "signal": -50,  # None when it is not open to pairing
    "method": "compare",  # or "enter", "pin" or "just works"
    "paired": False,
    "reachable": True,
    "refuses": False,
    "drops": 0,  # how many pairings lose the link
    "reset": False,  # it has forgotten us, and takes no call until it has paired again
    "mute": False,  # it connects, but never as a speaker
    "stuck": False,  # it is connected as something else, until it is hung up on
}


class Bluetooth:
    def __init__(self, bus, card=None):
        self._bus, self._env = bus, os.environ | bus.env | (card.env if card else {})
        self.card, self._numbers = card, itertools.count(1)

    def __enter__(self):
        template = Path(__file__).with_name("bluez_template.py")
        command = [*TETHER, "/usr/bin/python3", "-B", "-m", "dbusmock", "--template", template]
        self._mock = subprocess.Popen(command, env=self._env, stdout=subprocess.DEVNULL)
        wait_until(self._boot, what="dbusmock to start")
        return self

    def __exit__(self, *_):
        self._mock.kill()
        self._mock.wait()

    def add(self, name, **traits):
        """Gives its path."""
        address = f"AA:BB:CC:DD:EE:{next(self._numbers):02}"
        return self.call("/", "org.bluez.Mock.AddStereo", "sss", address, name, json.dumps(_TRAITS | traits))[
            0
        ]

    def pairs_by_itself(self, path):
        """The device searches for us, and asks to pair. Gives whether it could."""
        with suppress(DBusError):
            self.call(path, "org.bluez.Mock.PairFromStereo")
        return self.get(path, "Paired")

    def reachable(self, path, reachable):
        self.call(path, "org.bluez.Mock.SetReachable", "b", reachable)

    def get(self, path, name):
        interface = ADAPTER if path == HCI else DEVICE
        return self.call(path, "org.freedesktop.DBus.Properties.Get", "ss", interface, name)[0].value

    def calls(self, path):
        """The names of the methods that have been called on it."""
        return [call[1] for call in self.call(path, "org.freedesktop.DBus.Mock.GetCalls")[0]]

    def call(self, *arguments):
        async def once():
            bus = await MessageBus(self._bus.address).connect()
            try:
                return await BlueZ(bus).call(*arguments)
            finally:
                bus.disconnect()

        return asyncio.run(once())

    def _boot(self):
        assert self._mock.poll() is None, "dbusmock would not start"
        with suppress(DBusError):
            return self.call("/", "org.bluez.Mock.Boot") == []
        return False
