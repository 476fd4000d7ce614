"""Child processes, for whatever can hang or crash. They can be killed, and they die with their parent."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

_PR_SET_PDEATHSIG = 1
_LEAN = {"OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1", "MALLOC_ARENA_MAX": "2"}

# Linux signals a child when the *thread* that started it ends, so one lasting thread starts them all.
_starter = ThreadPoolExecutor(1, "children")


class ChildError(OSError):
    """A child died, did not answer in time, or reported that it could not do its job."""


class Child:
    """Runs a module that calls `parent()`, and exchanges messages with it."""

    def __init__(
        self, module: str, environment: Mapping[str, str] | None = None, stdout: int = subprocess.DEVNULL
    ) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self.process = _starter.submit(
                lambda: subprocess.Popen(
                    [sys.executable, "-P", "-m", module, str(theirs.fileno()), str(os.getpid())],
                    env={**os.environ, **_LEAN, **(environment or {})},
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=subprocess.DEVNULL,  # ALSA and espeak chatter there
                    bufsize=0,
                )
            ).result()

    def send(self, message: object) -> None:
        try:
            self._connection.send(message)
        except OSError as error:
            raise ChildError("it stopped") from error

    def ready(self, timeout_s: float) -> bool:
        """Whether `receive` would return or fail at once."""
        return self._connection.poll(timeout_s)

    def receive(self, timeout_s: float) -> Any:
        if not self.ready(timeout_s):
            raise ChildError("it did not answer")
        try:
            message = self._connection.recv()
        except (EOFError, OSError) as error:
            raise ChildError("it stopped") from error
        if isinstance(message, str):
            raise ChildError(message)
        return message

    def kill(self) -> None:
        """Safe from any thread: whoever is waiting on the child gets a ChildError."""
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):  # a process stuck in a driver cannot be waited for
            self.process.wait(2)


def parent() -> Connection:
    """In a child: the line to its parent. A plain string sent on it reports a failure."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != int(sys.argv[2]):
        sys.exit()
    return Connection(int(sys.argv[1]))
