"""Flags that several commands share."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from roadtrip_voice import error_log, settings
from roadtrip_voice.errors import RefereeError

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Out = Annotated[Path | None, typer.Option(help="Save both sides to this WAV, FLAC, OGG or MP3 file.")]


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"roadtrip-voice: {notice}", file=sys.stderr)


def _setting(name: str, kind: Any, text: str) -> inspect.Parameter:
    option = typer.Option(help=text, show_default=False, rich_help_panel="Settings")
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )


_SETTINGS = [
    _setting("home", Path, "Folder for all that you store (ROADTRIP_HOME)."),
    _setting("models", Path, "Folder for the models (ROADTRIP_MODELS)."),
    _setting("speaker_model", Path, "A CAM++ file to tell voices apart with (ROADTRIP_SPEAKER_MODEL)."),
    _setting("recognizer", str, "moonshine, moonshine-base or vosk."),
    _setting("voice", str, "piper or pyttsx3."),
    _setting("wake_word", str, "The word that starts a command."),
]


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the settings flags in place of its first parameter, which receives `Settings`."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        flags = {parameter.name: arguments.pop(parameter.name) for parameter in _SETTINGS}
        chosen = settings.load(**flags)
        try:
            command(chosen, **arguments)
        except (RefereeError, typer.Exit, typer.Abort, BrokenPipeError):
            raise
        except Exception as bug:
            error_log.record(chosen.home, bug)
            raise

    parameters = [*list(inspect.signature(command).parameters.values())[1:], *_SETTINGS]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
