"""WirePlumber starts a new output at 40%, which is 24 dB down, and a car has no screen to turn it up on."""

import subprocess
from contextlib import suppress

from roadtrip_voice.sound.devices import server
from roadtrip_voice.sound.devices.memory import Memory
from roadtrip_voice.sound.devices.routes import Device

_UNTOUCHED_PERCENT = 40


def level_once(speaker: Device, memory: Memory) -> None:
    """Sets it to 0 dB, which the server remembers. A level that anyone chooses, before or after, stays."""
    if speaker.percent == _UNTOUCHED_PERCENT and not memory.is_levelled(speaker.name):
        with suppress(OSError, subprocess.SubprocessError):
            server.pactl("set-sink-volume", speaker.name, f"{speaker.full_percent}%")
            memory.keep_levelled(speaker.name)
