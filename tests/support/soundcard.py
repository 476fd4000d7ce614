"""A virtual sound card: a private PulseAudio server with a speaker and a microphone, which can be broken."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

RATE = 16_000
_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


def wait_until(condition, timeout_s=30.0, what="the condition"):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Recorder:
    """Everything that a sink has played since this was made, at 16 kHz."""

    def __init__(self, process):
        self._process = process
        self._data = bytearray()
        threading.Thread(target=self._read, daemon=True).start()
        wait_until(lambda: self._data, what="the recording to start")

    def _read(self):
        with self._process.stdout as pipe:
            while data := pipe.read1(65536):
                self._data += data

    @property
    def position(self):
        return len(self._data) // 4

    def audio(self, start=0):
        return np.frombuffer(self._data[4 * start : 4 * self.position], np.float32)

    def listen(self, seconds):
        """The next so many seconds."""
        start = self.position
        wait_until(lambda: self.position >= start + seconds * RATE, seconds + 30, "the recording")
        return self.audio(start)[: round(seconds * RATE)]

    def until_silent(self, seconds=1.5):
        """Everything played up to a silence that long."""
        start = self.position
        wait_until(lambda: self.audio(start).any(), what="some sound")
        wait_until(lambda: not self.listen(seconds).any(), 120, "silence")
        return self.audio(start)


class SoundCard:
    """Give `env` to whatever should use it. Without `hiss`, its quiet microphone gives exact zeros."""

    def __init__(self, *, microphone=True, hiss=True):
        self._folder = tempfile.TemporaryDirectory(prefix="card")  # short, as a socket's path must be
        self._socket = Path(self._folder.name) / "socket"
        self.env = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "microphone",
        }
        self._with_microphone, self._hiss = microphone, hiss
        self._clients, self._modules = [], {}
        self._server = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    def start(self):
        self._socket.unlink(missing_ok=True)
        self._start_server()
        if self._with_microphone:
            self.plug_microphone()
        if self._hiss:
            self.hiss()

    def hiss(self, air="air"):
        """Made faint at its source, since bookworm's PipeWire ignores pacat's --volume."""
        noise = f"sox -n -r {RATE} -c 1 -t f32 - synth whitenoise vol 0.0005"
        source = self._client(*noise.split(), stdout=subprocess.PIPE)
        with source.stdout:
            self._client("pacat", f"--device={air}", *_RAW, "--latency-msec=200", stdin=source.stdout)

    def _start_server(self):
        folder = self._folder.name
        modules = [
            _sink("speaker", "Dashboard"),
            _sink("air", "Air"),
            f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        ]
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]
        self._server = subprocess.Popen(
            [
                "setpriv",
                "--pdeathsig=KILL",
                "pulseaudio",
                *options,
                *(f"--load={module}" for module in modules),
            ],
            env={"PATH": os.environ["PATH"], "HOME": folder, "XDG_RUNTIME_DIR": folder},
            stderr=subprocess.DEVNULL,
        )
        wait_until(self._answers, what="pulseaudio to start")

    def kill(self):
        for process in [self._server, *self._clients]:
            process.kill()
            process.wait()
        self._clients.clear()

    def freeze(self):
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)

    def plug_microphone(self):
        self._load("microphone", "module-remap-source master=air.monitor source_name=microphone")

    def plug_input(self, name, positions="mono"):
        """Another input, which hears what is played into the sink `NAME.air`."""
        layout = f"channels={positions.count(',') + 1} channel_map={positions}"
        self._load(f"{name}.air", f"module-null-sink sink_name={name}.air {layout}")
        self._load(
            name, f"module-remap-source master={name}.air.monitor source_name={name} {layout} remix=no"
        )

    def unplug_microphone(self):
        self.pactl("unload-module", self._modules.pop("microphone"))

    def connect_speaker(self, name, description):
        self._load(name, _sink(name, description))

    def disconnect_speaker(self, name):
        self.pactl("unload-module", self._modules.pop(name))

    def loop_speaker_into_microphone(self, delay_s=0.1):
        """Copies sample for sample, as air does. PulseAudio's own loopback keeps changing its pace."""
        source = self._client(
            "parec", "--device=speaker.monitor", *_RAW, "--latency-msec=10", stdout=subprocess.PIPE
        )
        buffer_s = min(delay_s, 0.25)
        latency = f"--latency-msec={round(buffer_s * 1000)}"
        sink = self._client("pacat", "--device=air", *_RAW, latency, stdin=subprocess.PIPE, bufsize=0)
        held = bytes(4 * round((delay_s - buffer_s) * RATE))
        threading.Thread(target=_copy_late, args=(source.stdout, sink.stdin, held), daemon=True).start()

    def speak(self, audio, wait=True):
        """Plays 16 kHz audio into the microphone."""
        with tempfile.TemporaryFile() as file:
            file.write(np.asarray(audio, np.float32).tobytes())
            file.seek(0)
            player = self._client("pacat", "--device=air", *_RAW, "--latency-msec=200", stdin=file)
        if wait:
            player.wait(len(audio) / RATE + 30)

    def speak_into_channels(self, name, positions, channels):
        """Plays each of `channels` into its own channel of an input made by `plug_input`."""
        layout = [f"--channels={len(channels)}", f"--channel-map={positions}", "--no-remix"]
        with tempfile.TemporaryFile() as file:
            file.write(np.column_stack(channels).astype(np.float32).tobytes())
            file.seek(0)
            self._client(
                "pacat", f"--device={name}.air", *_RAW[:-1], *layout, "--latency-msec=200", stdin=file
            )

    def record(self, sink="speaker"):
        arguments = [f"--device={sink}.monitor", *_RAW, "--latency-msec=10"]
        return Recorder(self._client("parec", *arguments, stdout=subprocess.PIPE))

    def pactl(self, *arguments):
        command = ["pactl", *arguments]
        options = {"capture_output": True, "text": True, "check": True, "timeout": 30}
        return subprocess.run(command, env=os.environ | self.env, **options).stdout.strip()

    def _answers(self):
        assert self._server.poll() is None, "pulseaudio would not start"
        with suppress(subprocess.CalledProcessError):
            return self.pactl("info")
        return False

    def _load(self, name, module):
        self._modules[name] = self.pactl("load-module", *module.split(maxsplit=1))

    def _client(self, *command, **pipes):
        self._clients.append(
            subprocess.Popen(command, env=os.environ | self.env, stderr=subprocess.DEVNULL, **pipes)
        )
        return self._clients[-1]


def _copy_late(source, sink, held):
    with suppress(OSError), source, sink:
        while data := source.read1(65536):
            held += data
            sink.write(held[: len(data)])
            held = held[len(data) :]


def _sink(name, description):
    properties = f"sink_properties=\"device.description='{description}'\""
    return f"module-null-sink sink_name={name} rate=48000 norewinds=1 {properties}"
