"""The project's top-level data folders, wherever it is installed."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def folder(name: str) -> Path:
    """A wheel carries `models/` and `playlists/` inside the package; a checkout has them beside it."""
    inside = _PACKAGE / "data" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def game_files(pattern: str) -> list[Path]:
    """What matches in any game's folder, in the order of the files' names."""
    return sorted(_PACKAGE.glob(f"games/*/{pattern}"), key=lambda path: (path.name, path))


def is_ours(path: Path) -> bool:
    return path.is_relative_to(_PACKAGE) or path.is_relative_to(folder("playlists"))
