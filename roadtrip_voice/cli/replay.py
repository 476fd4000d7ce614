"""`replay`: a recording in place of the microphone."""

from pathlib import Path
from typing import Annotated

import typer

from roadtrip_voice.cli.options import Json, Out, with_settings
from roadtrip_voice.cli.transcript import printer
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings


@with_settings
def replay(
    settings: Settings,
    audio: Annotated[Path, typer.Argument(help="A WAV, FLAC, OGG, MP3, M4A or WebM file.", readable=False)],
    as_json: Json = False,
    out: Out = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the dice of a game started in this run.")] = None,
) -> None:
    """Treat a recording as the microphone. Its moves are saved like any others."""
    from roadtrip_voice import recordings
    from roadtrip_voice.loop.offline import offline_loop

    recordings.check(audio)
    blocks = recordings.stream(audio, settings.microphone_channel)
    if out and out.exists() and out.samefile(audio):
        raise RefereeError(f"--out would overwrite {audio}. Choose another name.")
    with offline_loop(settings, printer(as_json), out, seed) as loop:
        for block in blocks:
            loop.feed(block)
        loop.finish()
