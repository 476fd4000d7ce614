"""The virtual sound card on what a Pi runs: a private PipeWire and WirePlumber, with our own files."""

import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

import pytest

from roadtrip_voice.appliance import units
from roadtrip_voice.settings import Settings
from tests.support.bus import TETHER
from tests.support.soundcard import SoundCard, wait_until

# The machine's own sound cards and cameras are none of a test's business. In both of WirePlumber's forms.
_NO_HARDWARE = {
    "main.lua.d/89-test.lua": "alsa_monitor.enabled = false\nv4l2_monitor.enabled = false\n"
    "libcamera_monitor.enabled = false\n",
    "wireplumber.conf.d/89-test.conf": "wireplumber.profiles = { main = { hardware.audio = disabled, "
    "hardware.video-capture = disabled, monitor.bluez-midi = disabled } }\n",
}


class PipeWireCard(SoundCard):
    def __init__(self, bus, **options):
        if not shutil.which("pipewire-pulse"):
            pytest.skip("scripts/test does not install PipeWire on a desktop that runs PulseAudio")
        super().__init__(**options)
        folder = Path(self._folder.name)
        self._socket = folder / "pulse/native"
        self.env["PULSE_SERVER"] = f"unix:{self._socket}"
        self._own_env = bus.env | {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
        }
        with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(folder / ".config")):
            files = units.files(Settings(folder, folder))
        files |= {folder / ".config/wireplumber" / name: text for name, text in _NO_HARDWARE.items()}
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def _start_server(self):
        core = Path(self._folder.name, "pipewire-0")
        core.unlink(missing_ok=True)
        self._server = self._daemon("pipewire")
        wait_until(core.exists, what="pipewire to start")
        self._clients += [self._daemon("wireplumber"), self._daemon("pipewire-pulse")]
        wait_until(self._answers, what="pipewire-pulse to start")
        self.connect_speaker("speaker", "Dashboard")
        self.connect_speaker("air", "Air")
        wait_until(lambda: self.pactl("get-default-sink") in ("speaker", "air"), what="wireplumber to start")

    def _daemon(self, name):
        return subprocess.Popen([*TETHER, name], env=self._own_env, stderr=subprocess.DEVNULL)
