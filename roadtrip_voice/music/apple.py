"""The folders of iTunes and Apple Music, which are sorted by artist and hold more than music."""

import os
from pathlib import Path

PROTECTED = {".m4p", ".movpkg", ".aa", ".aax"}  # a .movpkg is a folder, one for each downloaded track
AUDIOBOOK = ".m4b"
_LIBRARIES = {"itunes", "itunes media", "itunes music", "apple music", "media.localized"}
_INBOXES = [f"Automatically Add to {app}{end}" for app in ("iTunes", "Music") for end in ("", ".localized")]
# By the name of a section of the library, or of a genre, less its plural.
_NOT_MUSIC = {
    "podcast": "podcast",
    "itunes u": "podcast",
    "voice memo": "voice memo",
    "audiobook": "audiobook",
    "book": "audiobook",
    "tone": "ringtone",
    "ringtone": "ringtone",
}


class Libraries:
    """Remembers what it finds of each folder."""

    def __init__(self) -> None:
        self._roots: dict[Path, Path | None] = {}

    def root(self, folder: Path) -> Path | None:
        """The nearest folder, at or above this one, that is the top of a library or of its media."""
        if folder not in self._roots:
            above = None if folder == folder.parent else self.root(folder.parent)
            self._roots[folder] = folder if _is_root(folder) else above
        return self._roots[folder]

    def not_music(self, path: Path, genre: str) -> str | None:
        """What a file in a library is, if it is no song."""
        if not (root := self.root(path.parent)):
            return None
        labels = [*path.parent.relative_to(root).parts[:1], *genre.split(";")]
        names = (label.strip().lower().removesuffix(".localized").removesuffix("s") for label in labels)
        return next((_NOT_MUSIC[name] for name in names if name in _NOT_MUSIC), None)


def _is_root(folder: Path) -> bool:
    name, above = folder.name.lower(), folder.parent.name.lower()
    if name in _LIBRARIES or (name == "media" and above == "apple music"):
        return True
    marks = [folder / inbox for inbox in _INBOXES]
    if name == "media":
        if (above, folder.parent.parent.name.lower()) == ("music", "music"):
            return True
        marks.append(folder.parent / "Music Library.musiclibrary")
    return any(map(os.path.lexists, marks))
