"""`setup`: the one command that uses the network."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from roadtrip_voice import config
from roadtrip_voice.cli.options import with_settings
from roadtrip_voice.settings import Settings


def _build_graphs(settings: Settings) -> None:
    """Loading Moonshine caches them, which would otherwise slow the first start in the car."""
    from roadtrip_voice.hearing.recognise.moonshine.recognizer import Moonshine

    Moonshine(settings)


@with_settings
def setup(
    settings: Settings,
    vosk_model: Annotated[
        Path | None, typer.Option(help="A Vosk model's folder or zip, to use in place of the download.")
    ] = None,
    if_needed: Annotated[
        bool, typer.Option("--if-needed", help="Do nothing if an earlier set-up got all that it could.")
    ] = False,
) -> None:
    """Fetch the models and check their hashes. Safe to interrupt and to run again."""
    from rich.console import Console

    from roadtrip_voice.models import install

    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    config.create(settings.home)
    if vosk_model:
        install.adopt_vosk(settings.models, vosk_model)
        settings = dataclasses.replace(settings, recognizer="vosk")
    wanted = install.wanted(settings)
    if if_needed:
        wanted = install.outstanding(settings.models, wanted)
    if wanted:
        install.fetch(settings.models, wanted, console)
        if any(model.name.startswith("moonshine") for model in wanted):
            _build_graphs(settings)
        console.print(f"The models are ready, in {settings.models}.")
        console.print(f"Your settings are in {settings.home / config.FILE_NAME}.")
    if settings.recognizer == "vosk" != config.read(settings.home)[0].get("recognizer") and not if_needed:
        console.print('To listen with Vosk, set recognizer = "vosk" there, or give --recognizer vosk.')
