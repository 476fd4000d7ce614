"""What we use of BlueZ, over the system's D-Bus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from dbus_fast import BusType, DBusError, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

ADAPTER, DEVICE = "org.bluez.Adapter1", "org.bluez.Device1"
AUDIO_SINK = "0000110b-0000-1000-8000-00805f9b34fb"
FAILURES = (DBusError, OSError, EOFError)  # a timeout is an OSError

_PATIENCE_S = 20.0
_LONGEST_NAME = 40
# A class of device is a kind in its low 13 bits, and above those a bit for each service.
_KIND, _MAJOR, _AUDIO_VIDEO, _RENDERING = 0x1FFC, 0x1F00, 0x0400, 1 << 18
_CARS = (0x0420, 0x0408)  # car audio, hands-free
_SPEAKERS = (0x0404, 0x0414, 0x041C, 0x0428)  # headset (as aux receivers claim), loudspeaker, portable, hi-fi


@dataclass(frozen=True)
class Remote:
    """Another device, as BlueZ knew it a moment ago."""

    path: str
    address: str
    name: str
    device_class: int
    services: tuple[str, ...]
    paired: bool
    connected: bool
    signal_db: int | None  # only while a search finds it, which means that it is open to pairing

    @property
    def plays_sound(self) -> bool:
        by_class = self.device_class & _MAJOR == _AUDIO_VIDEO or self.device_class & _RENDERING
        return bool(by_class) or AUDIO_SINK in self.services

    @property
    def is_car(self) -> bool:
        return self.device_class & _KIND in _CARS

    @property
    def may_be_car(self) -> bool:
        """Not headphones or a screen, say."""
        return self.is_car or self.device_class & _KIND in _SPEAKERS


@dataclass(frozen=True)
class Adapter:
    path: str
    properties: dict[str, Any]
    remotes: tuple[Remote, ...]

    @property
    def stereos(self) -> list[Remote]:
        """Those that are paired."""
        return [remote for remote in self.remotes if remote.paired and remote.plays_sound]


class BlueZ:
    def __init__(self, bus: MessageBus) -> None:
        self.bus = bus

    async def call(
        self, path: str, member: str, signature: str = "", *body: object, patience_s: float = _PATIENCE_S
    ) -> list[Any]:
        """`member` begins with its interface."""
        interface, _, name = member.rpartition(".")
        message = Message("org.bluez", path, interface, name, signature=signature, body=list(body))
        reply = await asyncio.wait_for(self.bus.call(message), patience_s)
        if reply.message_type is MessageType.ERROR:
            raise DBusError(reply.error_name or "", str(reply.body[0]) if reply.body else "")
        return list(reply.body)

    async def set(self, path: str, interface: str, name: str, value: bool | int | str) -> None:
        variant = Variant({bool: "b", int: "u", str: "s"}[type(value)], value)
        await self.call(path, "org.freedesktop.DBus.Properties.Set", "ssv", interface, name, variant)

    async def adapter(self) -> Adapter:
        """The first, with the devices that it knows."""
        (objects,) = await self.call("/", "org.freedesktop.DBus.ObjectManager.GetManagedObjects")

        def having(interface: str) -> dict[str, dict[str, Any]]:
            found = {path: each[interface] for path, each in objects.items() if interface in each}
            return {path: {name: v.value for name, v in each.items()} for path, each in found.items()}

        if not (adapters := having(ADAPTER)):
            raise DBusError("org.bluez.Error.NotAvailable", "There is no adapter")
        path = min(adapters)
        remotes = (_remote(*each) for each in having(DEVICE).items() if each[1]["Adapter"] == path)
        return Adapter(path, adapters[path], tuple(remotes))


def _remote(path: str, properties: dict[str, Any]) -> Remote:
    name = "".join(each if each.isprintable() else " " for each in properties.get("Alias", ""))
    return Remote(
        path,
        properties["Address"],
        " ".join(name.split())[:_LONGEST_NAME] or "a stereo with no name",
        properties.get("Class", 0),
        tuple(properties.get("UUIDs", ())),
        properties["Paired"],
        properties["Connected"],
        properties.get("RSSI"),
    )


@asynccontextmanager
async def connection() -> AsyncIterator[BlueZ]:
    """When it ends, however that is, BlueZ drops its agent and stops its search."""
    bus = await asyncio.wait_for(MessageBus(bus_type=BusType.SYSTEM).connect(), _PATIENCE_S)
    try:
        yield BlueZ(bus)
    finally:
        bus.disconnect()
