"""The starter soundtrack: Debian's music packages, sorted into moods by `playlists/`."""

import re
from pathlib import Path

from roadtrip_voice import bundled
from roadtrip_voice.music import playlists
from roadtrip_voice.ports import Track

GAMES = Path("/usr/share/games")
_FOLDERS = ("wesnoth/*/data/core/music", "circuslinux/data/music", "supertux2/music/*/")


def soundtrack() -> dict[str, list[Track]]:
    """Each built-in mood's installed tracks. Playlists give file names, since the path holds a version."""
    folders = [folder for pattern in _FOLDERS for folder in GAMES.glob(pattern)]
    folders.sort(key=lambda folder: [int(number) for number in re.findall(r"\d+", str(folder))])
    installed = {path.name: path for folder in folders for path in folder.iterdir()}
    return {
        playlist.stem: [
            _track(installed[entry.location], entry.label)
            for entry in playlists.read(playlist)
            if entry.location in installed
        ]
        for playlist in sorted(bundled.folder("playlists").glob("*.m3u"))
    }


def _track(path: Path, label: str) -> Track:
    artist, _, title = label.rpartition(" - ")
    return Track(str(path), title or path.stem, artist)
