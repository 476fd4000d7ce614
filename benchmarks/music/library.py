"""What a large music library costs: indexing, start-up, choosing a track and finding a title.

The tracks are tiny tagged FLAC files with invented names, read from a warm disk cache.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from roadtrip_voice.music.jukebox import Jukebox
from roadtrip_voice.music.moods import BUILT_IN
from roadtrip_voice.ports import Selection, Track
from roadtrip_voice.settings import Settings


def invented_name(dice: random.Random, words: int) -> str:
    def word() -> str:
        return "".join(dice.choice("bdfgklmnprstv") + dice.choice("aeiou") for _ in range(dice.randint(2, 3)))

    return " ".join(word() for _ in range(words)).title()


def write_tracks(folder: Path, count: int, dice: random.Random) -> list[str]:
    artists = [invented_name(dice, 2) for _ in range(count // 20 + 1)]
    titles = [invented_name(dice, dice.randint(2, 4)) for _ in range(count)]
    for number, title in enumerate(titles):
        artist = dice.choice(artists)
        path = folder / dice.choice(BUILT_IN) / artist / f"{number}.flac"
        path.parent.mkdir(parents=True, exist_ok=True)
        with soundfile.SoundFile(path, "w", 8000, 1) as file:
            file.title, file.artist = title, artist
            file.write(np.zeros(16))
    return titles


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Of CPU, in this process and its children."""
    times = []
    for _ in range(repeats):
        started_s = time.process_time() + sum(os.times()[2:4])
        work()
        times.append(time.process_time() + sum(os.times()[2:4]) - started_s)
    return statistics.median(times)


def program(home: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "roadtrip_voice", *arguments, "--home", str(home)]
    env = {**os.environ, "ROADTRIP_MEDIA": ""}
    subprocess.run(command, input=b"?: referee, what's playing\n", capture_output=True, check=True, env=env)


def find(jukebox: Jukebox, words: str) -> Track | None:
    close = [each.selection for each in jukebox.likeliest(words) if each.is_close]
    return jukebox.next_track(close[0]) if close else None


def misheard(title: str, dice: random.Random) -> str:
    place = dice.randrange(len(title))
    return title[:place] + dice.choice("aeioubdt") + title[place + 1 :]


def measure(count: int = 20_000) -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        music, home, empty = (Path(scratch, name) for name in ("music", "home", "empty"))
        titles = write_tracks(music, count, dice)
        print(
            f"Indexing {count:,} tracks: {seconds(lambda: program(home, 'music', 'add', str(music))):.1f} s"
        )
        print(f"Adding them again: {seconds(lambda: program(home, 'music', 'add', str(music))):.1f} s")
        for name, folder in (("no library", empty), ("the library", home)):
            took_s = seconds(lambda folder=folder: program(folder, "type"), 3)
            print(f"Starting `type` and obeying one command, with {name}: {took_s:.2f} s")
        jukebox = Jukebox(Settings(home, home))
        print(f"Reading its moods at start-up: {1000 * seconds(jukebox.moods):.0f} ms")
        spooky = Selection("mood", "spooky")
        print(f"Choosing a track: {1000 * seconds(lambda: jukebox.next_track(spooky), 21):.0f} ms")
        print(f"Reading its names, once: {1000 * seconds(lambda: jukebox.spelt('')):.0f} ms")
        took_s = seconds(lambda: find(jukebox, misheard(dice.choice(titles), dice)), 21)
        print(f"Finding a misheard title: {1000 * took_s:.0f} ms")
        wanted = dice.sample(titles, min(100, count))
        found = [find(jukebox, misheard(title, dice)) for title in wanted]
        right = sum(
            track is not None and track.title == title for track, title in zip(found, wanted, strict=True)
        )
        print(f"Titles found with one letter changed: {right} of {len(wanted)}")
