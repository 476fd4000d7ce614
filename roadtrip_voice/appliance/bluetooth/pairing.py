"""Pairing with the car, when asked to and for a limited time, and forgetting it.

Some stereos wait to be found, and some do the searching themselves, so we search and are findable at once.
"""

import asyncio
import threading
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress

from dbus_fast import DBusError, Variant

from roadtrip_voice.appliance.bluetooth import bluez, outputs
from roadtrip_voice.appliance.bluetooth.agent import PINS, Agent
from roadtrip_voice.appliance.bluetooth.bluez import ADAPTER, DEVICE, FAILURES, BlueZ, Remote
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.sound.devices.routes import Device
from roadtrip_voice.text.words import listed

NAME = "Referee"
WINDOW_S = 120
LOOK_AROUND_S = 6.0  # before choosing, so that the first to answer is not taken for the nearest
SOUND_WITHIN_S = 40.0
FAREWELL_S = 7.0  # for the last words to be heard on a stereo that is about to be forgotten

OPEN = f"For two minutes, I can pair. Put the stereo in pairing mode. If it shows a list, choose {NAME}."
STILL_OPEN = "I'm still looking. Put the stereo in pairing mode."
STOPPED = "I've stopped pairing."
NOT_OPEN = "I wasn't pairing."
NONE_FOUND = "I found no new stereo, so I've stopped pairing. Put it in pairing mode, and ask me again."
NOT_PAIRED = "I'm not paired with any stereo."
KEPT = "I'll keep the stereo."
BUSY = "I'm busy with Bluetooth. Ask me again in a moment."
NO_BLUETOOTH = "I can't use Bluetooth. It's missing, or switched off. An aux cable will work."

_POLL_S = 0.3
_CONFIRMING_S = 60.0  # for someone to compare the codes and press a button
_THEIR_TURN_S = 15.0  # after the stereo has begun a pairing, in which we start none
_RETRY_S = 2.0
_NEAR_DB = -75  # fainter than this, it is not in the same car
_CLEARLY_NEARER_DB = 10
_REFUSED = (
    "org.bluez.Error.AuthenticationRejected"  # not AuthenticationCanceled, which is also a dropped link
)
_MOST_TRIES = len(PINS) + 2  # one for each PIN, and two for links that drop


_Job = Callable[[], Coroutine[None, None, str]]  # which ends with a sentence to say


class Pairing:
    """No call blocks.

    `in_use` gives the output that is playing, and `chosen` the `speaker` setting. `use` is given, on another
    thread, a new setting: a stereo that plays, or an empty one when the chosen stereo is forgotten.
    """

    def __init__(
        self, in_use: Callable[[], str], use: Callable[[str], None], chosen: Callable[[], str] = str
    ) -> None:
        self._in_use, self._use, self._chosen = in_use, use, chosen
        self._news: deque[str] = deque()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._job: _Job | None = None

    @property
    def open(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        self._begin(self._pair)

    def forget(self) -> None:
        self._begin(self._forget)

    def _begin(self, job: _Job) -> None:
        if self.open:
            self._news.append(STILL_OPEN if job == self._job == self._pair else BUSY)
            return
        self._stopping.clear()
        self._job = job
        self._thread = threading.Thread(
            target=asyncio.run, args=[self._run(job)], name="pairing", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        if self.open:
            self._stopping.set()
        else:
            self._news.append(NOT_OPEN)

    def close(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(2 * _RETRY_S)

    def news(self) -> list[str]:
        """Sentences to say aloud. Each is handed out once."""
        return [self._news.popleft() for _ in range(len(self._news))]

    async def _run(self, job: _Job) -> None:
        work = asyncio.create_task(job())
        while not (work.done() or self._stopping.is_set()):
            await asyncio.wait([work], timeout=0.1)
        work.cancel()
        try:
            self._news.append(await work)
        except asyncio.CancelledError:
            self._news.append(STOPPED if job == self._pair else KEPT)
        except FAILURES:
            self._news.append(NO_BLUETOOTH)
        except RefereeError as error:
            self._news.append(f"That's done, but I can't remember it. {error.spoken}")

    async def _pair(self) -> str:
        async with bluez.connection() as daemon:
            async with _findable(daemon):
                search = _Search(daemon, self._news.append, self._in_use())
                remote = await search.run()
            if remote is None:
                return NONE_FOUND
            await daemon.set(remote.path, DEVICE, "Trusted", True)  # so that it may call us from now on
            output = await _sound_from(daemon, remote)
        if output is None:
            return (
                f"I'm paired with {remote.name}, but it takes no sound from me. "
                "Switch it to Bluetooth audio, disconnect any phones, and ask me to pair again."
            )
        self._use(outputs.address_in(remote, output.name) or output.name)
        return f"I'm paired with {remote.name}, and I'll speak through it from now on."

    async def _forget(self) -> str:
        """The stereo that is connected, or else the chosen one. With neither, it cannot tell, so all go."""
        async with bluez.connection() as daemon:
            adapter, chosen = await daemon.adapter(), self._chosen()
            connected = [remote for remote in adapter.stereos if remote.connected]
            named = [remote for remote in adapter.stereos if outputs.names(chosen, remote)]
            if not (remotes := connected or named or adapter.stereos):
                return NOT_PAIRED
            names = listed([remote.name for remote in remotes])
            self._news.append(f"I'm forgetting {names}. To come back, ask me to pair with the car.")
            await asyncio.sleep(FAREWELL_S)
            for remote in remotes:
                await daemon.call(adapter.path, f"{ADAPTER}.RemoveDevice", "o", remote.path)
        if any(remote in named for remote in remotes):
            self._use("")
        return f"I've forgotten {names}."


@asynccontextmanager
async def _findable(daemon: BlueZ) -> AsyncIterator[None]:
    """BlueZ is given the time limit too, so that it holds even if this process is killed."""
    adapter = await daemon.adapter()
    await daemon.set(adapter.path, ADAPTER, "Powered", True)
    changes: dict[str, bool | int | str] = {
        "Alias": NAME,
        "PairableTimeout": WINDOW_S,
        "DiscoverableTimeout": WINDOW_S,
        "Pairable": True,
        "Discoverable": True,
    }
    before = adapter.properties | {"Discoverable": False}
    if before["Alias"] == before["Name"]:
        before["Alias"] = ""  # which means the host's name, whatever that becomes
    try:
        for name, value in changes.items():
            await daemon.set(adapter.path, ADAPTER, name, value)
        yield
    finally:
        for name in reversed(changes):
            with suppress(*FAILURES):
                await daemon.set(adapter.path, ADAPTER, name, before[name])


async def _sound_from(daemon: BlueZ, remote: Remote) -> Device | None:
    """Just after pairing, a stereo may be busy, or may not have listed its services yet."""
    until_s = time.monotonic() + SOUND_WITHIN_S
    while not (output := await outputs.connect(daemon, remote)) and time.monotonic() < until_s:
        await asyncio.sleep(_RETRY_S)
    return output


class _Search:
    def __init__(self, daemon: BlueZ, say: Callable[[str], None], in_use: str) -> None:
        self._daemon, self._say, self._in_use = daemon, say, in_use
        self._agent = Agent(daemon, say)
        self._tries: Counter[str] = Counter()
        self._called: set[str] = set()
        self._torn = False

    async def run(self) -> Remote | None:
        """The stereo that we are now paired with, or None when time is up."""
        daemon, path = self._daemon, (await self._daemon.adapter()).path
        await self._agent.register()
        await daemon.call(
            path, f"{ADAPTER}.SetDiscoveryFilter", "a{sv}", {"Transport": Variant("s", "bredr")}
        )
        await daemon.call(path, f"{ADAPTER}.StartDiscovery")
        self._say(OPEN)
        began_s = time.monotonic()
        try:
            async with asyncio.timeout(WINDOW_S) as window:
                while not (remote := await self._step(path, time.monotonic() > began_s + LOOK_AROUND_S)):
                    await asyncio.sleep(_POLL_S)
                return remote
        except TimeoutError:
            if not window.expired():
                raise
            return None
        finally:
            with suppress(*FAILURES):
                await daemon.call(path, f"{ADAPTER}.StopDiscovery")

    async def _step(self, adapter: str, may_choose: bool) -> Remote | None:
        remotes, agreed_at = (await self._daemon.adapter()).remotes, self._agent.agreed_at
        if theirs := next((r for r in remotes if r.paired and r.path in agreed_at), None):
            return theirs
        if not may_choose or any(time.monotonic() < at + _THEIR_TURN_S for at in agreed_at.values()):
            return None
        near = [r for r in remotes if r.may_be_car and r.signal_db is not None and r.signal_db >= _NEAR_DB]
        if strangers := [r for r in near if not r.paired]:
            choice = self._nearest(strangers)
            return choice if choice and await self._pair_with(choice) else None
        for remote in remotes:
            known = remote.paired and remote.plays_sound and not outputs.address_in(remote, self._in_use)
            if known and remote.path not in self._called:
                if await outputs.connect(self._daemon, remote):
                    return remote
                self._called.add(remote.path)
            if known and remote in near:
                # It is open to pairing and will not take our call, so it has forgotten us.
                await self._daemon.call(adapter, f"{ADAPTER}.RemoveDevice", "o", remote.path)
        return None

    def _nearest(self, remotes: Sequence[Remote]) -> Remote | None:
        """None when it might be the next car's."""
        rivals = [remote for remote in remotes if remote.is_car] or remotes
        best_db = max(remote.signal_db or 0 for remote in rivals)
        rivals = [remote for remote in rivals if (remote.signal_db or 0) > best_db - _CLEARLY_NEARER_DB]
        if len(rivals) == 1:
            return rivals[0]
        if not self._torn:
            self._torn = True
            names = listed([remote.name for remote in rivals[:3]])
            self._say(f"I can see {names}. Choose {NAME} on yours, or switch the others off.")
        return None

    async def _pair_with(self, remote: Remote) -> bool:
        """It tries no more once somebody has said no."""
        if self._tries[remote.path] >= _MOST_TRIES:
            return False
        self._tries[remote.path] += 1
        try:
            await self._daemon.call(remote.path, f"{DEVICE}.Pair", patience_s=_CONFIRMING_S)
        except FAILURES as error:
            self._agent.agreed_at.pop(remote.path, None)
            if isinstance(error, DBusError) and error.type == _REFUSED:
                self._tries[remote.path] = _MOST_TRIES
            if self._tries[remote.path] == _MOST_TRIES:
                self._say(f"{remote.name} wouldn't pair. If it can search, choose {NAME} on it.")
            return False
        return True
