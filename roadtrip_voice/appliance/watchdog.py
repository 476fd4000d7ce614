"""Telling systemd that the loop is turning. Outside a service, these calls do nothing."""

import contextlib
import os
import socket
import time

_INTERVAL_S = 2.0
_last_s = float("-inf")


def ready() -> None:
    """Start-up is over, and the watchdog's clock starts."""
    _notify(b"READY=1")


def alive() -> None:
    """Cheap enough for every turn of the loop, on the thread whose hanging should cause a restart."""
    global _last_s
    if (now_s := time.monotonic()) - _last_s >= _INTERVAL_S:
        _last_s = now_s
        _notify(b"WATCHDOG=1")


def _notify(message: bytes) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        channel.sendto(message, "\0" + address[1:] if address.startswith("@") else address)
