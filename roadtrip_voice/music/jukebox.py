"""Chooses tracks from the starter soundtrack and the user's library."""

import contextlib
import functools
import os
import random
import weakref
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from roadtrip_voice import ports
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import moods, requests, scan, starter, sticks
from roadtrip_voice.music.catalogue import Catalogue
from roadtrip_voice.music.library import Library
from roadtrip_voice.music.names import MOOD
from roadtrip_voice.ports import Finding, Selection, Taste, Track
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.words import plain

if TYPE_CHECKING:
    from roadtrip_voice.music.scenes import Scenes

_REREAD_AT_ONCE = 5000  # tracks of an older release's index. The rest are read in the background


def open_jukebox(settings: Settings) -> ports.Jukebox:
    with contextlib.suppress(RefereeError):
        scan.catch_up(Library(settings.home, patience_s=2.0), _REREAD_AT_ONCE)
    jukebox = Jukebox(settings)
    weakref.finalize(jukebox, sticks.Watcher(settings.home).stop)
    return jukebox


class Jukebox:
    """No fault of the index stops a game: the starter soundtrack plays on, and `doctor` names the fault."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._library = Library(settings.home, patience_s=2.0)
        self._impatient_library = Library(settings.home, patience_s=0.0)
        self._stamp: object = None
        self._words: Mapping[str, str] = moods.LOOSE_MEANINGS | moods.MEANINGS
        self._catalogued: tuple[object, Catalogue] | None = None
        self._random = random.Random()
        self._played: defaultdict[Selection, set[str]] = defaultdict(set)
        self._last = ""
        self._broken: set[str] = set()
        self._filed: defaultdict[str, set[Track]] = defaultdict(set)  # holds even if the disk is full

    @functools.cached_property
    def _starter(self) -> dict[str, list[Track]]:
        return starter.soundtrack()

    @property
    def _starter_tracks(self) -> list[Track]:
        return list(dict.fromkeys(track for tracks in self._starter.values() for track in tracks))

    @property
    def _catalogue(self) -> Catalogue:
        stamp: object = self._library.stamp()
        if self._catalogued is None or self._catalogued[0] != stamp:
            try:
                listed = self._library.names()
            except RefereeError:
                listed, stamp = [], object()
            self._catalogued = stamp, Catalogue(self._library, listed, self._starter_tracks, self._own_moods)
        return self._catalogued[1]

    @functools.cached_property
    def _scenes(self) -> "Scenes | None":
        """Loaded when first needed. Without the encoder, whose loss `doctor` reports, moods go by name."""
        from roadtrip_voice.music.scenes import Scenes
        from roadtrip_voice.understanding import encoder

        try:
            return Scenes(encoder.load(self._settings))
        except RefereeError:
            return None

    # Moods

    def moods(self) -> Mapping[str, str]:
        if (stamp := self._library.stamp()) != self._stamp:
            with contextlib.suppress(RefereeError):
                own = {mood: mood for mood in self._impatient_library.own_moods()}
                if (words := moods.LOOSE_MEANINGS | moods.MEANINGS | own) != self._words:
                    self._words = words
                self._stamp = stamp
        return self._words

    @property
    def _own_moods(self) -> list[str]:
        return [mood for mood in dict.fromkeys(self.moods().values()) if mood not in moods.BUILT_IN]

    def mood_for(self, scene: str) -> str | None:
        known = self.moods().get(requests.description(scene))
        return known or (self._scenes.mood_for(scene, self._own_moods) if self._scenes else None)

    def chances(self, talk: str) -> Mapping[str, float]:
        return self._scenes.in_story(talk, self._own_moods) if self._scenes else {}

    def suggest(self, talk: str) -> str:
        known = self.moods().get(plain(talk))
        return known or (self._scenes and self._scenes.suggest(talk, self._own_moods)) or moods.USUAL

    def file_under(self, track: Track, mood: str) -> None:
        """Raises RefereeError if that cannot be saved. It then holds until the next start."""
        self._filed[mood].add(track)
        self._library.file_under(track, mood)

    # Names

    def spelt(self, words: str) -> Finding | None:
        return self._catalogue.spelt(words)

    def likeliest(self, words: str) -> list[Finding]:
        return self._catalogue.likeliest(words)

    # Tracks

    def next_track(self, selection: Selection, taste: Taste | None = None, after: str = "") -> Track | None:
        taste = taste or Taste()
        tracks = self._tracks(selection, taste)
        if selection.in_order:
            paths = [track.path for track in tracks]
            rest = tracks[paths.index(after) + 1 :] if after in paths else tracks
            return self._first(rest, taste.banned)
        played = self._played[selection]
        track = self._pick([t for t in tracks if t.path not in played and t.path != self._last], taste.banned)
        if not track:
            played.clear()
            others = [track for track in tracks if track.path != self._last]
            track = self._pick(others, taste.banned) or self._pick(tracks, taste.banned)
        if track:
            played.add(track.path)
        return track

    def _tracks(self, selection: Selection, taste: Taste) -> list[Track]:
        own: list[Track] = []
        if selection.kind == MOOD:
            with contextlib.suppress(RefereeError):
                own = self._library.tracks(selection.name)
            return [*self._starter.get(selection.name, []), *self._filed[selection.name], *own]
        if selection.kind == ports.FAVOURITES:
            with contextlib.suppress(RefereeError):
                own = self._library.marked(taste.favourites)
            known = {Taste.mark(track.path): track for track in (*own, *self._starter_tracks)}
            return [known[mark] for mark in taste.favourites if mark in known]
        if selection.kind == ports.EVERYTHING:
            with contextlib.suppress(RefereeError):
                own = self._library.added()
            return own if any(map(self._is_there, own)) else self._starter_tracks
        return self._catalogue.tracks(selection)

    def skip_broken(self, track: Track) -> None:
        # A stick pulled out in mid-track breaks nothing: its music plays again when it is back.
        if os.access(track.path, os.F_OK):
            self._broken.add(track.path)

    def _pick(self, tracks: list[Track], banned: Collection[str]) -> Track | None:
        candidates = list({track.path: track for track in tracks}.values())
        self._random.shuffle(candidates)
        return self._first(candidates, banned)

    def _first(self, tracks: list[Track], banned: Collection[str]) -> Track | None:
        allowed = (track for track in tracks if Taste.mark(track.path) not in banned)
        if track := next(filter(self._is_there, allowed), None):
            self._last = track.path
        return track

    def _is_there(self, track: Track) -> bool:
        return track.path not in self._broken and os.access(track.path, os.R_OK)
