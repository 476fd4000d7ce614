"""The files that make the Referee start at boot, as text."""

import os
import re
import sys
from pathlib import Path

from roadtrip_voice.settings import SERVICE_VARIABLE, Settings

REFEREE = "roadtrip-voice.service"
BLUETOOTH = "roadtrip-voice-bluetooth.service"

_REFEREE = """\
# Written by `roadtrip-voice install-service`. Settings belong in config.toml.
[Unit]
Description=The road-trip Referee
Wants=pipewire.service pipewire-pulse.service wireplumber.service
After=pipewire.service pipewire-pulse.service wireplumber.service
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
Environment={variable}=1
Restart=always
RestartSec=3
TimeoutStartSec=120
TimeoutStopSec=10
WatchdogSec=30
# Neither a core dump nor the journal may keep what was said in the car.
WatchdogSignal=SIGKILL
LimitCORE=0
StandardOutput=null
StandardError=journal
UMask=0077
# No network, whatever a library may try.
NoNewPrivileges=yes
RestrictAddressFamilies=AF_UNIX AF_NETLINK

[Install]
WantedBy=default.target
"""

_BLUETOOTH = """\
# Written by `roadtrip-voice install-service`.
[Unit]
Description=Connects the road-trip Referee to the car's Bluetooth
After=wireplumber.service
StartLimitIntervalSec=0

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=10

[Install]
WantedBy=default.target
"""

# WirePlumber leaves Bluetooth alone unless someone is logged in at the screen, and may switch to the
# telephone profile, which sounds bad and uses the car's own microphone. Many stereos stay mute until a player
# tells them that it is playing. With a player, our 0 dB would turn the stereo's own volume right up, unless
# that is kept apart. 0.4 (bookworm) is set up in Lua.
_WIREPLUMBER_0_4 = """\
-- Written by `roadtrip-voice install-service`: Bluetooth with nobody logged in, and A2DP only.
bluez_monitor.properties["with-logind"] = false
bluez_monitor.properties["bluez5.roles"] = "[ a2dp_sink a2dp_source ]"
bluez_monitor.properties["bluez5.headset-roles"] = "[ ]"
bluez_monitor.properties["bluez5.hfphsp-backend"] = "none"
bluez_monitor.properties["bluez5.dummy-avrcp-player"] = true
bluez_monitor.properties["bluez5.enable-hw-volume"] = false
"""

_WIREPLUMBER_0_5 = """\
# Written by `roadtrip-voice install-service`: Bluetooth with nobody logged in, and A2DP only.
wireplumber.profiles = {
  main = { monitor.bluez.seat-monitoring = disabled }
}
monitor.bluez.properties = {
  bluez5.roles = [ a2dp_sink a2dp_source ]
  bluez5.hfphsp-backend = "none"
  bluez5.dummy-avrcp-player = true
  bluez5.enable-hw-volume = false
}
"""


def config_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


def files(settings: Settings) -> dict[Path, str]:
    """Both forms of WirePlumber's settings are written, so that upgrading the system changes nothing."""
    folder = config_folder()
    listen = ["roadtrip_voice", "listen", "--home", str(settings.home), "--models", str(settings.models)]
    if settings.speaker_model:
        listen += ["--speaker-model", str(settings.speaker_model)]
    return {
        folder / "systemd/user" / REFEREE: _REFEREE.format(
            command=_command(listen), variable=SERVICE_VARIABLE
        ),
        folder / "systemd/user" / BLUETOOTH: _BLUETOOTH.format(
            command=_command(["roadtrip_voice.appliance.bluetooth", str(settings.home)])
        ),
        folder / "wireplumber/bluetooth.lua.d/80-roadtrip-voice.lua": _WIREPLUMBER_0_4,
        folder / "wireplumber/wireplumber.conf.d/80-roadtrip-voice.conf": _WIREPLUMBER_0_5,
    }


def _command(module_and_arguments: list[str]) -> str:
    words = [sys.executable, "-P", "-m", *module_and_arguments]
    if re.search(r"""[^\w /.+-]""", sys.executable, re.ASCII):
        # systemd refuses some characters in a program's path, but none in an argument.
        words = ["/bin/sh", "-c", 'exec "$0" "$@"', *words]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """One word to systemd, with no specifier, variable, escape or line break left in it."""
    if re.fullmatch(r"[\w/.+-]+", word, re.ASCII):
        return word
    escaped = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\x{byte:02x}"
        for byte in os.fsencode(word)
    )
    return '"' + "".join(escaped).replace("%", "%%").replace("$", "$$") + '"'
