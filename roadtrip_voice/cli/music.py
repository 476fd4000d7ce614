"""`music`: the user's own music."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from roadtrip_voice.cli.options import Json, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.words import listed

app = typer.Typer(help="Add and list your own music.", no_args_is_help=True)


@app.command()
@with_settings
def add(
    settings: Settings,
    path: Annotated[Path, typer.Argument(help="A folder, or an M3U, M3U8 or PLS playlist.")],
    mood: Annotated[str | None, typer.Option(help="File all of it under this mood.")] = None,
) -> None:
    """Add a folder with sub-folders or tags that name moods, or a playlist named for its mood.

    The files stay where they are. Add the same path again after changing it.
    """
    from roadtrip_voice.music import moods
    from roadtrip_voice.music.library import DamagedIndexError, Library
    from roadtrip_voice.music.scan import scan

    if mood is not None and not moods.named(mood):
        raise RefereeError(f"{mood!r} cannot be said as a mood. Use one to four plain words.")
    source, library = _absolute(path), Library(settings.home)
    try:
        library.check()
    except DamagedIndexError:
        _tell(
            f"The music index was damaged, and is kept as {library.set_aside()}. Add your other music again."
        )
    try:
        findings = scan(source, library, mood and moods.named(mood), _with_progress)
    except OSError as error:
        raise RefereeError(f"{path} cannot be read ({error.strerror}). Check the path.") from error
    for line in findings.left_out:
        _tell(line)
    if kinds := sorted(findings.not_music.items()):
        print(f"Left out {listed(_counted(count, kind) for kind, count in kinds)}.")
    if not findings.listings:
        raise RefereeError(
            f"{path} holds no track that can be played. Check that the music is where it says."
        )
    library.replace(source, findings.listings)

    counts = Counter(name for listing in findings.listings for name in listing.moods)
    speakable = {*moods.BUILT_IN, *library.own_moods()}
    summary = ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items()) if name in speakable)
    print(f"Added {_tracks(len(findings.listings))}{': ' if summary else ''}{summary}.")
    if unfiled := sum(not listing.moods for listing in findings.listings):
        print(f"No mood was found for {_tracks(unfiled)}; ask for them by title or artist.")
    if surplus := sorted(counts.keys() - speakable):
        _tell(
            f"Only your {moods.OWN_MOODS_LIMIT} largest moods can be asked for, so not: {', '.join(surplus)}."
        )


@app.command("list")
@with_settings
def list_(settings: Settings, as_json: Json = False) -> None:
    """List each mood and the tracks that it can play now."""
    from roadtrip_voice.music import moods, starter, sticks
    from roadtrip_voice.music.library import Library

    library, built_in = Library(settings.home), starter.soundtrack()
    for trouble in sticks.index(library):
        _tell(trouble)
    listing = {}
    for mood in (*moods.BUILT_IN, *sorted(library.own_moods())):
        tracks = {track.path: track for track in [*built_in.get(mood, []), *library.tracks(mood)]}
        listing[mood] = [path for path in tracks if os.access(path, os.R_OK)]
        if not as_json:
            away = len(tracks) - len(listing[mood])
            print(f"{mood}: {_tracks(len(listing[mood]))}" + (f", and {away:,} not here now" if away else ""))
            for track in map(tracks.__getitem__, listing[mood]):
                print(f"  {track.title}" + (f", by {track.artist}" if track.artist else ""))
    if as_json:
        print(json.dumps({mood: list(map(_in_utf8, paths)) for mood, paths in listing.items()}))


@app.command()
@with_settings
def remove(
    settings: Settings, path: Annotated[Path, typer.Argument(help="A folder, a playlist or one track.")]
) -> None:
    """Forget music that was added, or filed by voice. No file is deleted."""
    from roadtrip_voice.music.library import Library

    if not (count := Library(settings.home).remove(_absolute(path))):
        raise RefereeError(
            f"No music was added from {path}. `roadtrip-voice music list --json` shows the paths."
        )
    print(f"Forgot {_tracks(count)}.")


def _absolute(path: Path) -> Path:
    """Links are kept, since a link's name may be the mood."""
    return Path(os.path.normpath(path.absolute()))


def _in_utf8(path: str) -> str:
    """The same text in every locale."""
    return os.fsencode(path).decode(errors="surrogateescape")


def _with_progress(paths: Sequence[Path]) -> Iterable[Path]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(paths, "Reading tags", console=console, transient=True, disable=not console.is_terminal)


def _tracks(count: int) -> str:
    return _counted(count, "track")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _tell(line: str) -> None:
    print(line, file=sys.stderr)
