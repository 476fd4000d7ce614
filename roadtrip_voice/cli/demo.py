"""`demo`: a short trip with synthetic passengers."""

import itertools
import shlex
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from roadtrip_voice.cli.options import Json, Out, with_settings
from roadtrip_voice.cli.transcript import printer
from roadtrip_voice.settings import Settings

_LONGEST_S = 900


@with_settings
def demo(settings: Settings, out: Out = None, as_json: Json = False) -> None:
    """Hear synthetic passengers play a short trip. Nothing of yours is touched."""
    show(settings, out, as_json)


def show(settings: Settings, out: Path | None, as_json: bool) -> None:
    from roadtrip_voice.sound.devices import probe
    from roadtrip_voice.tools.demo import perform

    def remark(text: str) -> None:
        print(text, file=sys.stderr if as_json else sys.stdout, flush=True)

    if out is None and probe.current_route(settings).speaker is None:
        out = _unused_name()
        remark(f"There is no speaker, so the sound goes to {out}.")
    remark(
        "Four synthetic voices are getting in: Dad drives, Sam has shotgun, Maya and Oliver are in the back."
    )
    if out:
        perform(settings, out, printer(as_json))
        remark(f"Both sides of the conversation are in {out}.")
    else:
        remark("They rehearse first, which takes a minute or so.")
        _aloud(settings, printer(as_json))
    remark(f"\nTo try it by typing, paste this:\n\n{_example()}")


def _aloud(settings: Settings, emit: Callable[[dict[str, Any]], None]) -> None:
    """Renders the trip, then plays it with the transcript keeping time."""
    from roadtrip_voice import recordings
    from roadtrip_voice.sound.devices import probe
    from roadtrip_voice.tools.demo import perform

    events: list[dict[str, Any]] = []
    with TemporaryDirectory() as folder:
        perform(settings, Path(folder, "demo.wav"), events.append)
        audio = recordings.read(Path(folder, "demo.wav"), _LONGEST_S)

    def keep_time() -> None:
        started_s = time.monotonic()
        for event in events:
            if over.wait(started_s + event.get("t", 0) - time.monotonic()):
                return
            emit(event)

    over = threading.Event()
    threading.Thread(target=keep_time, daemon=True).start()
    try:
        probe.play(settings, audio)
    finally:
        over.set()


def _unused_name() -> Path:
    paths = (Path(f"demo-{number}.wav" if number > 1 else "demo.wav") for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def _example() -> str:
    """It plays in a home of its own, so that pasting it leaves no voiceless players in the real one."""
    installed = Path(sys.executable).with_name("roadtrip-voice")
    program = (
        shlex.quote(str(installed))
        if installed.exists()
        else f"{shlex.quote(sys.executable)} -m roadtrip_voice"
    )
    lines = [
        "Sam: referee, point to Maya",
        "Sam: referee, play something spooky",
        "Maya: referee, what's the score",
    ]
    typed = " ".join(f'"{line}"' for line in lines)
    return (
        '(export ROADTRIP_HOME="$(mktemp -d)"\n'
        f" for name in Dad Sam Maya; do {program} player add $name; done\n"
        f" printf '%s\\n' {typed} |\n"
        f" {program} type)"
    )
