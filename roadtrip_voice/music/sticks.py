"""USB sticks with mood folders, which need no `music add`.

Run as a module, it indexes the sticks that are mounted now, and what an older release left outdated. The
jukebox does that in a process of its own, so that neither a slow stick nor 20,000 tags can hold up hearing.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Collection
from pathlib import Path

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import moods, playlists
from roadtrip_voice.music.library import Library

_PLACES = "/media:/run/media:/mnt"
_POLL_S = 2.0


def mounted(own_moods: Collection[str] = ()) -> dict[Path, int]:
    """Each stick's music folder and its device. Desktops mount at PLACE/USER/LABEL, others at PLACE/LABEL."""
    known = {*moods.BUILT_IN, *own_moods}
    places = [Path(place) for place in os.environ.get("ROADTRIP_MEDIA", _PLACES).split(":") if place]
    found = {}
    for outer in (folder for place in places for folder in _children(place)):
        for stick in [outer] if _music_folder(outer, known) else _children(outer):
            if music := _music_folder(stick, known):
                with contextlib.suppress(OSError):
                    found[music] = music.stat().st_dev
    return found


def _music_folder(stick: Path, known: Collection[str]) -> Path | None:
    for folder in [stick, *(child for child in _children(stick) if child.name.lower() == "music")]:
        for child in _children(folder):
            listed = child.suffix.lower() in playlists.SUFFIXES
            name = moods.named(child.stem if listed else child.name)
            if name in known and not os.path.ismount(child) and (listed or os.access(child, os.X_OK)):
                return folder
    return None


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def index(library: Library) -> list[str]:
    """Brings the index up to date with the sticks that are here, and returns what went wrong."""
    from roadtrip_voice.music.scan import scan

    troubles = []
    for folder in mounted(library.own_moods()):
        try:
            listings = scan(folder, library).listings
            if listings and folder.exists():  # one pulled out half way through keeps what it had
                library.replace(folder, listings)
        except (RefereeError, OSError) as error:
            troubles.append(str(error))
    return troubles


class Watcher:
    """Indexes each stick when it appears. Nothing that it does runs on the caller's thread."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._stopped = threading.Event()
        self._indexer: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._watch, name="sticks", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        if self._indexer:
            self._indexer.kill()

    def _watch(self) -> None:
        seen: dict[Path, int] | None = None
        while not self._stopped.is_set():
            with contextlib.suppress(RefereeError, OSError):
                library = Library(self._home)
                present = mounted(library.own_moods())
                if present.items() - (seen or {}).items() or (seen is None and library.outdated(1)):
                    command = [sys.executable, "-P", "-m", __name__, str(self._home)]
                    self._indexer = subprocess.Popen(
                        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
                    )
                    self._indexer.wait()
                seen = present
            self._stopped.wait(_POLL_S)


if __name__ == "__main__":
    from roadtrip_voice.music.scan import catch_up

    os.nice(19)
    with contextlib.suppress(RefereeError, KeyboardInterrupt):
        catch_up(Library(Path(sys.argv[1])))
        for trouble in index(Library(Path(sys.argv[1]))):
            print(f"roadtrip-voice: {trouble}", file=sys.stderr)
