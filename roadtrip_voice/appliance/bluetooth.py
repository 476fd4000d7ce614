"""Keeps calling the paired Bluetooth speakers, since a car's stereo is rarely awake when the Pi boots.

Run as a module, it is the service's second unit. It never pairs with anything.
"""

import re
import shutil
import subprocess
import time

_AUDIO_SINK = "0000110b-0000-1000-8000-00805f9b34fb"
_PATIENCE_S = 20
_INTERVAL_S = 5


def connect() -> bool:
    """One attempt at each paired speaker, unless one is connected. Returns whether one now is."""
    addresses = re.findall(r"^Device ((?:[0-9A-F]{2}:){5}[0-9A-F]{2})", _ask("devices", "Paired"), re.M)
    speakers = {address: info for address in addresses if _AUDIO_SINK in (info := _ask("info", address))}
    if any("Connected: yes" in info for info in speakers.values()):
        return True
    if speakers:
        _ask("power", "on")
    return any("Connection successful" in _ask("connect", address) for address in speakers)


def _ask(*arguments: str) -> str:
    """bluetoothctl waits for ever when there is no Bluetooth daemon."""
    try:
        return subprocess.run(
            ["bluetoothctl", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_S,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


if __name__ == "__main__":
    while shutil.which("bluetoothctl"):
        connect()
        time.sleep(_INTERVAL_S)
