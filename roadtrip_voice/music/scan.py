"""Working out which tracks a folder or a playlist holds, and their moods."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tinytag import TinyTag, TinyTagException

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import apple, moods, playlists
from roadtrip_voice.music.library import Library, Listing, Tags
from roadtrip_voice.ports import Track
from roadtrip_voice.text.words import tidy

_TAGGED = {".mp3", ".ogg", ".oga", ".opus", ".flac", ".wav", ".m4a", ".wma", ".aif", ".aiff"}
_AUDIO = _TAGGED | {".aac", ".mod", ".xm", ".it", ".s3m"}
_UNPLAYABLE = dict.fromkeys(apple.PROTECTED, "protected file") | {apple.AUDIOBOOK: "audiobook"}
_NOTICED = {*_AUDIO, *_UNPLAYABLE, *playlists.SUFFIXES}
_LIMIT_TRACKS = 100_000
_LIMIT_FILES = 500_000
_BATCH = 500  # tracks in one write, so that a power cut loses little
_NAME_LIMIT = 120
_LOCATION_LIMIT = 400
_MOST_NEW_MOODS = 40  # a folder with more sub-folders than this is sorted by artist, not by mood
_TRACK_NUMBER = re.compile(r"^(\d{1,3}\s*[-.)]+\s*|0\d\s+)(?=\S)")
_HOUSEKEEPING = {"$recycle.bin", "system volume information", "lost+found", "__macosx"}

Progress = Callable[[Sequence[Path]], Iterable[Path]]


@dataclass(frozen=True)
class Findings:
    listings: list[Listing]
    left_out: list[str]  # a line for each entry that cannot be played
    not_music: Counter[str]  # how many podcasts, protected files and so on were passed over


def scan(source: Path, library: Library, mood: str | None = None, progress: Progress = iter) -> Findings:
    """Reads a folder, a playlist or one track. Tags are read again only from files that have changed."""
    files, lists = _contents(source)
    if source in lists and not (mood or moods.named(source.stem)):
        raise RefereeError(
            f"{source.name} is not named for a mood that can be said. Rename it, or give --mood."
        )
    listed = _Listed()
    for playlist in lists:
        try:
            listed.add(playlist)
        except RefereeError as error:
            if playlist == source:
                raise
            listed.left_out.append(str(error))

    not_music = Counter(kind for path in files if (kind := _UNPLAYABLE.get(path.suffix.lower())))
    files = [path for path in files if path.suffix.lower() in _AUDIO]
    known, paths = library.known_tags(source), list(dict.fromkeys([*files, *listed.labels]))
    tags = {path: _tags(path, known.get(str(path))) for path in progress(paths)}
    libraries = apple.Libraries()
    # In an Apple library, no folder's name is a mood.
    sorted_by_hand = {path: tags[path] for path in files if not libraries.root(path.parent)}
    folders = _Folders(source, sorted_by_hand, library.own_moods())
    listings = []
    for path in paths:
        chosen = path == source or path in listed.labels
        if not chosen and (kind := libraries.not_music(path, tags[path].genre)):
            not_music[kind] += 1
            continue
        found = {mood} if mood else listed.moods[path]
        if not mood and source not in lists:
            in_library = libraries.root(path.parent)
            found = _tagged(tags[path], found) if in_library else folders.moods_of(path, tags[path], found)
        track = _track(path, tags[path], listed.labels.get(path, ""))
        listings.append(Listing(track, frozenset(found), tags[path]))
    return Findings(listings, listed.left_out, not_music)


def catch_up(library: Library, most: int = _LIMIT_FILES) -> None:
    """Gives albums and artists to tracks that an older release indexed. No mood is touched.

    A file that is away keeps the tags that it had, and is read again when its stick or folder next is.
    """
    library.upgrade()
    for _ in range(0, most, _BATCH):
        if not (outdated := library.outdated(_BATCH)):
            return
        library.update({id_: _read_again(track, tags) for id_, (track, tags) in outdated.items()})


def _read_again(track: Track, known: Tags) -> tuple[Track, Tags]:
    tags = _tags(Path(track.path), None)
    if not tags.stamp:
        return track, replace(known, stamp="")
    return replace(track, artist=tags.artist or track.artist), tags


def _tagged(tags: Tags, found: set[str]) -> set[str]:
    """A genre stands in for a mood only where nothing better is known."""
    return found | set(moods.in_tag(tags.mood)) or set(moods.in_tag(tags.genre))


def _contents(source: Path) -> tuple[list[Path], list[Path]]:
    """The tracks and the playlists. Deeper playlists are left out: they come with albums."""
    if source.is_dir():
        found = _walk(source)
        lists = [path for path in found if path.suffix.lower() in playlists.SUFFIXES]
        lists = [p for p in lists if p.parent == source or p.parent.name.lower() == "playlists"]
        return [path for path in found if path.suffix.lower() not in playlists.SUFFIXES], lists
    if not source.is_file():
        raise RefereeError(f"There is no folder or playlist at {source}. Check the path.")
    if source.suffix.lower() in playlists.SUFFIXES:
        return [], [source]
    if source.suffix.lower() in _AUDIO or source.suffix.lower() in _UNPLAYABLE:
        return [source], []
    raise RefereeError(f"{source} is not music. Give a folder, or an M3U, M3U8 or PLS playlist.")


def _walk(root: Path) -> list[Path]:
    found: list[Path] = []
    files_seen = 0
    for folder, children, names in os.walk(root, followlinks=True):
        packages = {name for name in children if Path(name).suffix.lower() in _UNPLAYABLE}
        found += (Path(folder, name) for name in packages)
        children[:] = sorted(name for name in {*children} - packages if _worth_entering(Path(folder, name)))
        files_seen += 1 + len(names)
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        wanted = (path for path in paths if path.suffix.lower() in _NOTICED)
        found += filter(os.path.isfile, wanted)
        if len(found) > _LIMIT_TRACKS or files_seen > _LIMIT_FILES:
            raise RefereeError(
                f"{root} holds more than {_LIMIT_TRACKS:,} tracks or {_LIMIT_FILES:,} files. "
                "Add a smaller folder."
            )
    return found


def _worth_entering(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name.lower() in _HOUSEKEEPING or not os.access(folder, os.X_OK):
        return False
    return not folder.is_symlink() or all(
        not above.resolve().is_relative_to(folder.resolve()) for above in folder.parents
    )


class _Listed:
    """What some playlists say of the tracks in them."""

    def __init__(self) -> None:
        self.labels: dict[Path, str] = {}
        self.moods: defaultdict[Path, set[str]] = defaultdict(set)
        self.left_out: list[str] = []

    def add(self, playlist: Path) -> None:
        finder, mood = playlists.Finder(playlist.parent), moods.named(playlist.stem)
        for entry in playlists.read(playlist):
            if entry.is_url:
                self._leave_out(entry, "Not opened, since it is a URL")
            elif not (path := finder.find(entry)):
                self._leave_out(entry, "Missing")
            elif path.suffix.lower() not in _AUDIO:
                self._leave_out(entry, "Not a kind of track that can be played")
            else:
                self.labels[path] = entry.label
                self.moods[path] |= {mood} if mood else set()

    def _leave_out(self, entry: playlists.Entry, reason: str) -> None:
        self.left_out.append(f"{reason}: {tidy(entry.location[:_LOCATION_LIMIT])}")


def _tags(path: Path, known: Tags | None) -> Tags:
    """A file whose tags cannot be read may still play, so it is listed under its name."""
    try:
        status = path.stat()
        stamp = f"{status.st_size} {status.st_mtime_ns}"
        if known and known.stamp == stamp:
            return known
        if path.suffix.lower() not in _TAGGED:
            return Tags(stamp)
        tag = TinyTag.get(path, duration=False)
    except (OSError, TinyTagException):
        return Tags()
    other = tag.other
    mood = ";".join(value for name in ("mood", "tmoo", "wm/mood") for value in other.get(name, []))
    genre = ";".join([tag.genre or "", *other.get("genre", [])])
    artists = [tag.artist or tag.albumartist or "", *other.get("artist", []), *other.get("artists", [])]
    artist = "; ".join(each for at, each in enumerate(artists) if each not in "".join(artists[:at]))
    fields = tag.title, artist, tag.album, mood, genre, tag.albumartist
    title, artist, album, mood, genre, album_artist = (
        tidy((text or "")[:_NAME_LIMIT].replace("\0", "; ")) for text in fields
    )
    return Tags(stamp, title, artist, album, mood, genre, album_artist, tag.disc or 0, tag.track or 0)


def _track(path: Path, tags: Tags, label: str) -> Track:
    name = tidy(label or _TRACK_NUMBER.sub("", path.stem.replace("_", " ")))[:_NAME_LIMIT]
    artist, dash, title = name.partition(" - ")
    if tags.title:
        return Track(str(path), tags.title, tags.artist, tags.album)
    return Track(str(path), title if dash else name, tags.artist or (artist if dash else ""), tags.album)


class _Folders:
    """Decides which of a source's folders are named for moods, rather than for artists or albums."""

    def __init__(self, source: Path, tags: dict[Path, Tags], own_moods: Collection[str]) -> None:
        self._source = source
        self._known = {*moods.BUILT_IN, *own_moods}
        self._routes = {folder: self._route(folder) for folder in {path.parent for path in tags}}
        self._credits = {
            text: moods.named(text) for text in {t for tag in tags.values() for t in _credits(tag)}
        }
        votes: Counter[str] = Counter()
        for path, tag in tags.items():
            for name in self._routes[path.parent][:1]:
                votes[name] += -1 if self._credited(name, tag) else 1
        self._new = {name for name, count in votes.items() if count > 0 and len(votes) <= _MOST_NEW_MOODS}
        own_name = moods.named(source.name) if source.is_dir() else None
        self._whole = {own_name} if own_name and own_name in self._known else set()
        self._last_resort = own_name if not votes else None

    def moods_of(self, path: Path, tags: Tags, from_playlists: set[str]) -> set[str]:
        route = self._routes.get(path.parent, [])
        found = {name for name in route[:1] if name in self._new or name in self._known}
        found |= {name for name in route[1:] if name in self._known and not self._credited(name, tags)}
        found = _tagged(tags, found | self._whole | from_playlists)
        if not found and self._last_resort and not self._credited(self._last_resort, tags):
            return {self._last_resort}
        return found

    def _route(self, folder: Path) -> list[str]:
        parts = folder.relative_to(self._source).parts if folder.is_relative_to(self._source) else ()
        return [name for part in parts if (name := moods.named(part))]

    def _credited(self, name: str, tags: Tags) -> bool:
        return name in map(self._credits.get, _credits(tags))


def _credits(tags: Tags) -> list[str]:
    return [*tags.artist.split("; "), tags.artist, tags.album_artist, tags.album]
