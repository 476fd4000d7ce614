"""Settings, from flags, the environment and `config.toml`, in that order."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from roadtrip_voice import config
from roadtrip_voice.errors import RefereeError

SERVICE_VARIABLE = "ROADTRIP_SERVICE"  # set in the unit file
_MOST_COMPLAINTS = 3


@dataclass(frozen=True)
class Settings:
    home: Path
    models: Path
    speaker_model: Path | None = None
    wake_word: str = "referee"
    recognizer: str = "moonshine"  # or "moonshine-base", or "vosk"
    voice: str = "auto"  # "piper", "pyttsx3", or Piper when it is installed
    speech_rate: float = 1.0
    microphone: str = ""  # part of a device's name; empty for the default
    microphone_channel: str = "auto"  # "mix", or a channel's number from 1
    speaker: str = ""
    answer_seconds: float = 8.0
    talkative: str = "normal"  # or "brief"
    complaints: tuple[str, ...] = ()  # about `config.toml`, for the service to say aloud


def load(**flags: Any) -> Settings:
    """A mistake in `config.toml` stops a command, but not the service: nobody in a car could fix it."""
    given = {name: value for name, value in flags.items() if value is not None}
    home = _path(given.pop("home", None), "ROADTRIP_HOME") or platformdirs.user_data_path("roadtrip-voice")
    models = _path(given.pop("models", None), "ROADTRIP_MODELS") or platformdirs.user_cache_path(
        "roadtrip-voice"
    )
    speaker_model = _path(given.pop("speaker_model", None), "ROADTRIP_SPEAKER_MODEL")

    chosen, mistakes = config.read(home)
    if mistakes and not os.environ.get(SERVICE_VARIABLE):
        raise RefereeError(f"{home / config.FILE_NAME}: {' '.join(mistakes[:_MOST_COMPLAINTS])}")
    for name, value in given.items():
        try:
            chosen[name] = config.CHECKS[name](value)
        except ValueError as error:
            raise RefereeError(f"--{name.replace('_', '-')} {error}.") from error
    return Settings(home, models, speaker_model, **chosen, complaints=_spoken(mistakes))


def _path(flag: Path | None, variable: str) -> Path | None:
    text = str(flag) if flag else os.environ.get(variable)
    return Path(os.path.expanduser(text)).absolute() if text else None  # noqa: PTH111 (never raises)


def _spoken(mistakes: list[str]) -> tuple[str, ...]:
    if not mistakes:
        return ()
    details = " ".join(mistakes[:_MOST_COMPLAINTS]).replace("_", " ")
    return (f"There's a mistake in my settings file. {details} Until it's fixed, I'll use the default.",)
