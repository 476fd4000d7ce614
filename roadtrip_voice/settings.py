"""Settings, from flags, the environment and `config.toml`, in that order."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs


@dataclass(frozen=True)
class Settings:
    home: Path
    models: Path
    speaker_model: Path | None = None
    wake_word: str = "referee"
    recognizer: str = "moonshine"  # or "vosk"
    voice: str = "auto"  # "piper", "pyttsx3", or Piper when it is installed
    speech_rate: float = 1.0
    microphone: str = ""  # part of a device's name; empty for the default
    speaker: str = ""
    answer_seconds: float = 8.0
    talkative: str = "normal"  # or "brief"


def load(**flags: Any) -> Settings:
    given = {name: value for name, value in flags.items() if value is not None}
    given.setdefault(
        "home", Path(os.environ.get("ROADTRIP_HOME") or platformdirs.user_data_dir("roadtrip-voice"))
    )
    given.setdefault(
        "models", Path(os.environ.get("ROADTRIP_MODELS") or platformdirs.user_cache_dir("roadtrip-voice"))
    )
    if model := os.environ.get("ROADTRIP_SPEAKER_MODEL"):
        given.setdefault("speaker_model", Path(model))
    return Settings(**given)
