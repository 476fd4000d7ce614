"""`measure`: how well it hears in your own car."""

import dataclasses
import json
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from roadtrip_voice.cli.options import Json, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings


@with_settings
def measure(
    settings: Settings,
    folder: Annotated[Path, typer.Argument(help="A new folder for the recordings.", show_default=False)],
    commands: Annotated[int, typer.Option(min=1, max=50, help="How many each player says.")] = 5,
    as_json: Json = False,
) -> None:
    """Record the players saying a short script, and count the commands and speakers that it gets right."""
    from roadtrip_voice.appliance import service
    from roadtrip_voice.models.install import require
    from roadtrip_voice.referee.saved_game import SavedGame
    from roadtrip_voice.sound.devices import probe
    from roadtrip_voice.sound.live import LiveSound
    from roadtrip_voice.tools.measure.corpus import Corpus, passengers
    from roadtrip_voice.tools.measure.marks import mark
    from roadtrip_voice.tools.measure.recorder import STOPPED, Recorder
    from roadtrip_voice.tools.measure.script import script

    def show(text: str, kind: str = "said", **fields: object) -> None:
        with suppress(OSError):
            print(json.dumps({"type": kind, "text": text, **fields}) if as_json else text, flush=True)

    route = probe.current_route(settings)
    if route.microphone is None or route.speaker is None:
        missing = "speaker" if route.microphone else "microphone"
        raise RefereeError(f"There is no {missing}. Connect one, and check it with: roadtrip-voice doctor")
    require(settings)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the car may drive out of reach of the terminal
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Holding the saved game keeps out any other Referee, who would obey the script.
    with service.paused(settings), SavedGame(settings, playing=True) as saved:
        corpus = Corpus(folder)
        corpus.passengers = passengers(saved)
        lines = script([each.name for each in corpus.passengers], settings.wake_word, commands)
        with LiveSound(settings) as sound:
            recorder = Recorder(settings, sound, show)
            with suppress(KeyboardInterrupt):
                recorder.record(lines, corpus)
            sound.hush()
            recorder.say(STOPPED)
        if not corpus.takes:
            raise RefereeError("Nobody was heard. Check the microphone with: roadtrip-voice doctor")
        marks = mark(settings, corpus)
        corpus.write_json("results.json", dataclasses.asdict(marks))
        for mistake in () if as_json else marks.mistakes:
            show(mistake)
        with LiveSound(settings) as sound:
            Recorder(settings, sound, show).say(marks.in_words())
        show(f"The recordings are in {folder}.", "result", **dataclasses.asdict(marks))
