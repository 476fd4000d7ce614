"""Chooses tracks from the starter soundtrack and the user's library."""

import contextlib
import functools
import os
import random
import weakref
from collections import defaultdict
from collections.abc import Mapping

from roadtrip_voice import ports
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import moods, search, starter, sticks, suggestion
from roadtrip_voice.music.library import Library
from roadtrip_voice.ports import Track
from roadtrip_voice.settings import Settings


def open_jukebox(settings: Settings) -> ports.Jukebox:
    jukebox = Jukebox(settings)
    weakref.finalize(jukebox, sticks.Watcher(settings.home).stop)
    return jukebox


class Jukebox:
    """No fault of the index stops a game: the starter soundtrack plays on, and `doctor` names the fault."""

    def __init__(self, settings: Settings) -> None:
        self._library = Library(settings.home, patience_s=2.0)
        self._impatient_library = Library(settings.home, patience_s=0.0)
        self._stamp: object = None
        self._words: Mapping[str, str] = moods.LOOSE_MEANINGS | moods.MEANINGS
        self._random = random.Random()
        self._played: defaultdict[str, set[str]] = defaultdict(set)
        self._last = ""
        self._broken: set[str] = set()
        self._filed: defaultdict[str, set[Track]] = defaultdict(set)  # holds even if the disk is full

    @functools.cached_property
    def _starter(self) -> dict[str, list[Track]]:
        return starter.soundtrack()

    def moods(self) -> Mapping[str, str]:
        if (stamp := self._library.stamp()) != self._stamp:
            with contextlib.suppress(RefereeError):
                own = {mood: mood for mood in self._impatient_library.own_moods()}
                if (words := moods.LOOSE_MEANINGS | moods.MEANINGS | own) != self._words:
                    self._words = words
                self._stamp = stamp
        return self._words

    def next_track(self, mood: str) -> Track | None:
        tracks = [*self._starter.get(mood, []), *self._filed[mood]]
        with contextlib.suppress(RefereeError):
            tracks += self._library.tracks(mood)
        played = self._played[mood]
        track = self._pick([t for t in tracks if t.path not in played and t.path != self._last])
        if not track:
            played.clear()
            track = self._pick_another(tracks)
        if track:
            played.add(track.path)
        return track

    def find(self, words: str) -> Track | None:
        built_in = list({track for tracks in self._starter.values() for track in tracks})
        names = [(search.key(track.title), search.key(track.artist)) for track in built_in]
        indexed = []
        with contextlib.suppress(RefereeError):
            indexed = self._library.names()
        close = search.closest(words, [(title, artist) for title, artist, _ in indexed] + names)
        tracks = [built_in[n - len(indexed)] for n in close if n >= len(indexed)]
        with contextlib.suppress(RefereeError):
            tracks += self._library.with_ids([indexed[n][2] for n in close if n < len(indexed)])
        return self._pick_another(tracks)

    def file_under(self, track: Track, mood: str) -> None:
        """Raises RefereeError if that cannot be saved. It then holds until the next start."""
        self._filed[mood].add(track)
        self._library.file_under(track, mood)

    def skip_broken(self, track: Track) -> None:
        # A stick pulled out in mid-track breaks nothing: its music plays again when it is back.
        if os.access(track.path, os.F_OK):
            self._broken.add(track.path)

    def suggest(self, talk: str) -> str:
        return suggestion.suggest(talk, set(self.moods().values()) - set(moods.BUILT_IN))

    def _pick_another(self, tracks: list[Track]) -> Track | None:
        return self._pick([track for track in tracks if track.path != self._last]) or self._pick(tracks)

    def _pick(self, tracks: list[Track]) -> Track | None:
        """Any one that is there to be played."""
        candidates = list({track.path: track for track in tracks if track.path not in self._broken}.values())
        self._random.shuffle(candidates)
        track = next((track for track in candidates if os.access(track.path, os.R_OK)), None)
        if track:
            self._last = track.path
        return track
