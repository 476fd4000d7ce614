"""Finding the models on disk. Only `setup` fetches them; nothing here touches the network."""

import json
from pathlib import Path

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.models.manifest import Model, manifest
from roadtrip_voice.settings import Settings

# A model that is a folder holds this list of its files' sizes, written when it was installed.
SIZES_FILE = "sizes.json"
_HASHED_BELOW_BYTES = 1_000_000  # tokenizers and the like, whose readers would not notice damage


def path(settings: Settings, name: str) -> Path:
    """The file or folder to load. The check here is cheap; `setup` checks every hash."""
    if name == "campplus" and settings.speaker_model:
        if not settings.speaker_model.is_file():
            raise RefereeError(
                f"There is no speaker model at {settings.speaker_model}. "
                "Correct --speaker-model or ROADTRIP_SPEAKER_MODEL, or leave it empty."
            )
        return settings.speaker_model
    model = manifest()[name]
    if trouble := fault(settings.models, model):
        title = model.title[0].upper() + model.title[1:]
        raise RefereeError(
            f"{title} is {trouble} in {settings.models}. Run: roadtrip-voice setup{model.setup_flags}"
        )
    return settings.models / (model.folder or model.files[0].name)


def available(settings: Settings, name: str) -> bool:
    try:
        path(settings, name)
    except RefereeError:
        return False
    return True


def fault(folder: Path, model: Model) -> str | None:
    """Whether a model is "missing" or "damaged", by its files' sizes and the small ones' hashes."""
    try:
        if model.folder:
            folder /= model.folder
            sizes = json.loads((folder / SIZES_FILE).read_bytes())["sizes"]
        else:
            sizes = {file.name: file.bytes for file in model.files}
        whole = all((folder / name).stat().st_size == size for name, size in sizes.items())
        small = [file for file in model.files if file.bytes < _HASHED_BELOW_BYTES and not model.folder]
        whole = whole and all(file.is_at(folder / file.name) for file in small)
    except OSError:
        return "missing"
    except (ValueError, KeyError, TypeError):
        return "damaged"
    return None if whole else "damaged"
