"""What `models/manifest.toml` says of each model."""

import functools
import hashlib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from roadtrip_voice import bundled


@dataclass(frozen=True)
class ModelFile:
    name: str
    source: str
    bytes: int
    sha256: str

    def is_at(self, path: Path) -> bool:
        """Reads every byte."""
        try:
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256
        except FileNotFoundError:
            return False


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    makers: str
    licence: str
    files: tuple[ModelFile, ...]  # the first is the one to load
    wheel: str = ""
    hub: str = ""
    revision: str = ""  # of the repository on the hub
    mirror: str = ""  # tried when the hub fails
    folder: str = ""  # where its one file, an archive, is unpacked
    fallback: str = ""  # what happens without it; empty when it is essential
    recognizer: str = ""  # the setting without which it is not needed

    @property
    def setup_flags(self) -> str:
        return f" --recognizer {self.recognizer}" if self.recognizer else ""


@functools.cache
def manifest() -> Mapping[str, Model]:
    tables = tomllib.loads((bundled.folder("models") / "manifest.toml").read_text(encoding="utf-8"))
    return {
        name: Model(name=name, **{**table, "files": tuple(ModelFile(**file) for file in table["files"])})
        for name, table in tables.items()
    }
