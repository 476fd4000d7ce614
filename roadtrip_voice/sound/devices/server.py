"""Asking PulseAudio or PipeWire, through the tools that both answer to."""

import os
import re
import subprocess
from collections.abc import Iterator

_TIMEOUT_S = 3.0


def pactl(*arguments: str) -> str:
    return subprocess.run(
        ["pactl", *arguments],
        env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_TIMEOUT_S,
        check=True,
    ).stdout.decode(errors="replace")


def fields(text: str) -> dict[str, str]:
    return dict(re.findall(r'^\t{0,2}(\w[\w .]*?)(?::| =) "?(.*?)"?$', text, re.MULTILINE))


def objects() -> Iterator[tuple[str, int, dict[str, str]]]:
    """The kind, index and fields of all that the server has."""
    for kind, index, text in re.findall(r"^(\w[\w ]*) #(\d+)\n((?:[ \t].*\n)*)", pactl("list"), re.MULTILINE):
        yield kind, int(index), fields(text)


def record(source: str, rate: int, *options: str) -> "subprocess.Popen[bytes]":
    """Floats on its standard output. It ends by itself once nobody is left to read them."""
    return subprocess.Popen(
        ["parec", f"--device={source}", "--raw", "--format=float32le", f"--rate={rate}", *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def plays(sink: str) -> bool:
    """Whether an output really takes sound, going by a third of a second of silence."""
    command = ["pacat", f"--device={sink}", "--raw", "--rate=48000", "--channels=2", "--latency-msec=100"]
    try:
        subprocess.run(command, input=bytes(64_000), capture_output=True, timeout=2 * _TIMEOUT_S, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return True
