"""Finding the car's speakers, by asking on each output."""

import time
from collections.abc import Callable

from roadtrip_voice.appliance import bluetooth
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound import voices
from roadtrip_voice.sound.devices import probe
from roadtrip_voice.sound.devices.routes import Device

_QUESTION = "Hello, this is the Referee. Can you hear me?"
_POLL_S = 2.0
_ASK_AGAIN_S = 45.0  # the stereo may only have been on another input
_WAITING = (
    "Waiting for another output. Switch the stereo to aux or Bluetooth, or pair it with bluetoothctl "
    "in a second terminal. Ctrl-C keeps the default output."
)


def find(settings: Settings, tell: Callable[[str], None]) -> Device:
    """Keeps trying, since the car's Bluetooth may take a while to appear."""
    asked_s: dict[str, float] = {}
    waiting = False
    while True:
        bluetooth.connect()
        outputs = sorted(probe.list_devices().speakers, key=lambda device: "hdmi" in device.name.lower())
        due = [
            d for d in outputs if d.name not in asked_s or time.monotonic() - asked_s[d.name] > _ASK_AGAIN_S
        ]
        for device in due:
            if _heard(settings, device, tell):
                return device
            asked_s[device.name] = time.monotonic()
        if due or not waiting:
            tell(_WAITING)
        waiting = True
        time.sleep(_POLL_S)


def _heard(settings: Settings, device: Device, tell: Callable[[str], None]) -> bool:
    question = voices.synthesise(settings, _QUESTION)
    while True:
        tell(f"Speaking on {device.description}.")
        try:
            probe.play(settings, question, device.name)
            answer = input("Can you hear me? [y/n, or Enter to hear it again] ").strip().lower()
        except RefereeError as error:
            tell(str(error))
            return False
        except EOFError:
            raise RefereeError(
                "Nobody answered. Run this in a terminal, or name the speaker in config.toml."
            ) from None
        if answer.startswith(("y", "n")):
            return answer.startswith("y")
