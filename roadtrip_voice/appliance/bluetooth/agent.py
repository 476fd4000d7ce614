"""Answers BlueZ's questions, and reads out the codes. It exists only during a pairing that was asked for."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from dbus_fast import Message, MessageType

from roadtrip_voice.appliance.bluetooth.bluez import FAILURES, BlueZ, Remote
from roadtrip_voice.text.numbers import number

PINS = ("0000", "1234", "1111")  # for older stereos, which have a fixed one
_PATH = "/roadtrip_voice/agent"
_MANAGER = "org.bluez.AgentManager1"


def spelled(code: str) -> str:
    return ", ".join(number(int(each)) if each.isdecimal() else each for each in code)


class Agent:
    """It agrees by itself, since a car with only Bluetooth has no speakers yet to ask a question on.

    Anything that does not play sound, such as a passenger's phone, is turned away.
    """

    def __init__(self, daemon: BlueZ, say: Callable[[str], None]) -> None:
        self._daemon, self._say = daemon, say
        self._answering: set[asyncio.Task[None]] = set()
        self._pins_given: Counter[str] = Counter()
        self._last_words = ""
        self.agreed_at: dict[str, float] = {}  # by the device's path

    async def register(self) -> None:
        self._daemon.bus.add_message_handler(self._receive)
        await self._daemon.call("/org/bluez", f"{_MANAGER}.RegisterAgent", "os", _PATH, "DisplayYesNo")
        await self._daemon.call("/org/bluez", f"{_MANAGER}.RequestDefaultAgent", "o", _PATH)

    def _receive(self, message: Message) -> bool:
        if message.message_type is not MessageType.METHOD_CALL or message.path != _PATH:
            return False
        task = asyncio.create_task(self._answer(message))
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)
        return True

    async def _answer(self, message: Message) -> None:
        with suppress(*FAILURES):
            reply = Message.new_method_return(message)
            if message.body:  # Cancel and Release name no device
                remotes = (await self._daemon.adapter()).remotes
                remote = next((each for each in remotes if each.path == message.body[0]), None)
                if not (remote and remote.plays_sound) or message.member == "RequestPasskey":
                    reply = Message.new_error(message, "org.bluez.Error.Rejected", "Not a stereo")
                elif pin := self._agree(remote, message):
                    reply = Message.new_method_return(message, "s", [pin])
            await self._daemon.bus.send(reply)

    def _agree(self, remote: Remote, message: Message) -> str | None:
        self.agreed_at[remote.path] = time.monotonic()
        match message.member, message.body[1:]:
            case "RequestConfirmation", [number]:
                self._read_out(f"{number:06}", f"If {remote.name} shows the same, accept it there.")
            case "DisplayPasskey", [number, _]:
                self._read_out(f"{number:06}", f"Enter it on {remote.name}.")
            case "DisplayPinCode", [code]:
                self._read_out(code, f"Enter it on {remote.name}.")
            case "RequestPinCode", _:
                pin = PINS[self._pins_given[remote.path] % len(PINS)]
                self._pins_given[remote.path] += 1
                self._read_out(pin, f"Enter it on {remote.name}, if it asks.")
                return pin
        return None

    def _read_out(self, code: str, advice: str) -> None:
        """Once, though BlueZ asks again at each key that is pressed."""
        if (words := f"The code is {spelled(code)}. {advice}") != self._last_words:
            self._last_words = words
            self._say(words)
