"""Matching a request, as it was typed or heard, against the names that tracks really have."""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz import fuzz, process

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import names, requests
from roadtrip_voice.music.library import Library
from roadtrip_voice.music.names import ALBUM, ARTIST, MOOD, TITLE, Name
from roadtrip_voice.music.requests import Request
from roadtrip_voice.ports import Finding, Selection, Track
from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL
from roadtrip_voice.text.numbers import numbers_in

# Closeness is out of 100, and `Finding` says how much is enough.
EXACT = 100.0
_A_SLIP = 96.0
_PART_OF_A_NAME = 85.0  # "bohemian" for "Bohemian Rhapsody"
_BY_SOUND = 0.97  # what a match of sounds is worth beside a match of letters
_WORTH_A_HEARING = 55.0
_NEAR_MISS = 80.0  # the most for a short name that is a letter out, or for one with another number
_SHORT_LETTERS = 5
_SHORTEST_PART = 4
_SHORTLIST = 12
_ORDINARY = COMMON | GRAMMATICAL


class _Column:
    """Names of one kind."""

    def __init__(self, listed: Iterable[Name]) -> None:
        sounds = {name.key: name.sound for name in listed}
        self._keys, self._sounds = list(sounds), list(sounds.values())
        self._letters = [key.replace(" ", "") for key in self._keys]
        self._by_letters = dict(zip(self._letters, self._keys, strict=True))

    def spelt(self, said: str) -> str | None:
        return self._by_letters.get(said.replace(" ", ""))

    def closest(self, said: str, any_word: bool) -> dict[str, float]:
        """With `any_word`, one word will do for a name, as "Bowie" does."""
        found: dict[str, float] = {}
        letters, sound = said.replace(" ", ""), names.sound(said)
        for query, column, worth in ((letters, self._letters, 1.0), (sound, self._sounds, _BY_SOUND)):
            nearest = process.extract(
                query, column, scorer=fuzz.ratio, score_cutoff=_WORTH_A_HEARING, limit=_SHORTLIST
            )
            for other, score, at in nearest if query else ():
                key = self._keys[at]
                if other != query and (len(letters) <= _SHORT_LETTERS or _numbers(said) - _numbers(key)):
                    score = min(score, _NEAR_MISS)
                found[key] = max(found.get(key, 0), worth * score)
        for key in (key for key in self._keys if said in key and _is_telling_part(said, key, any_word)):
            found[key] = max(found.get(key, 0), _PART_OF_A_NAME + len(said) / len(key))
        return dict(sorted(found.items(), key=lambda each: -each[1])[:_SHORTLIST])


@functools.lru_cache(maxsize=256)
def _numbers(said: str) -> frozenset[object]:
    return frozenset(number.value for number in numbers_in(said, ordinals=True))


def _is_telling_part(said: str, key: str, any_word: bool) -> bool:
    """ "Yellow" is some other song than "Yellow Submarine"."""
    words, letters = set(said.split()), len(said.replace(" ", ""))
    if f" {said} " not in f" {key} " or letters < _SHORTEST_PART:
        return False
    is_most = key.startswith(said) and 2 * letters >= len(key.replace(" ", ""))
    return len(words - GRAMMATICAL) > 1 or (bool(words - _ORDINARY) and (any_word or is_most))


def _is_sure(said: str, key: str, any_part: bool) -> bool:
    """A slip of spelling or of a small word, or a first phrase, as in "Another Brick"."""
    ours, theirs = ([word for word in each.split() if word not in GRAMMATICAL] for each in (said, key))
    if fuzz.ratio(said, key) >= _A_SLIP or names.sound(said) == names.sound(key) != "":
        return True
    if f" {said} " in f" {key} ":
        goes_on = key.removeprefix(said).split()[0] if key.startswith(said) else ""
        return any_part or (len(ours) > 1 and (goes_on in GRAMMATICAL or len(goes_on) == 1))
    is_comparable = len(ours) == len(theirs) and (len(ours) > 1 or said.count(" ") == key.count(" "))
    return is_comparable and all(fuzz.ratio(*pair) >= _NEAR_MISS for pair in zip(ours, theirs, strict=True))


class Catalogue:
    """Of the library as it is now, the starter soundtrack and the family's moods. Any thread may use it."""

    def __init__(
        self, library: Library, listed: list[Name], starter: Iterable[Track], own_moods: Iterable[str]
    ) -> None:
        self._library = library
        self._starter = {track: names.of_track(track.title, track.artist, "", "") for track in starter}
        self._moods = {name: mood for mood in own_moods for name in names.named(MOOD, mood)}
        listed = [*listed, *(name for own in self._starter.values() for name in own), *self._moods]
        self._columns = {kind: _Column(n for n in listed if n.kind == kind) for kind in requests.ANY}
        self.likeliest = functools.lru_cache(maxsize=16)(self._likeliest)

    def spelt(self, words: str) -> Finding | None:
        """What the words name to the letter. Far quicker than `likeliest`."""
        asked = self._requests(words)
        return next((finding for request in asked for finding in self._findings(request, exact=True)), None)

    def _likeliest(self, words: str) -> list[Finding]:
        """The closest first, and each once."""
        found = [each for request in self._requests(words) for each in self._findings(request, exact=False)]
        best: dict[Selection, Finding] = {}
        for finding in sorted(found, key=lambda each: -each.closeness):
            best.setdefault(finding.selection, finding)
        return list(best.values())[:_SHORTLIST]

    def _requests(self, words: str) -> list[Request]:
        found = requests.readings(words)
        parted = (each for request in found[:2] for each in requests.unjoined(request))
        return list(dict.fromkeys([*found, *(each for each in parted if self._spelt(ARTIST, each.artist))]))

    def _spelt(self, kind: str, words: str) -> str | None:
        return self._columns[kind].spelt(names.key(words))

    def _findings(self, request: Request, exact: bool) -> Iterator[Finding]:
        def matches(column: _Column, words: str, kind: str) -> dict[str, float]:
            if spelt := column.spelt(names.key(words)):
                return {spelt: EXACT}
            return {} if exact else column.closest(names.key(words), any_word=kind == ARTIST)

        artists = matches(self._columns[ARTIST], request.artist, ARTIST) if request.artist else {"": EXACT}
        for artist, artists_closeness in list(artists.items())[:2]:
            for kind in self._ranked(request):
                column = _Column(self._names_by(artist, kind)) if artist else self._columns[kind]
                any_part = kind == ARTIST or kind == request.kinds[0] == ALBUM
                for key, closeness in matches(column, request.name, kind).items():
                    name = self._moods[Name(MOOD, key, names.sound(key))] if kind == MOOD else key
                    yield Finding(
                        Selection(kind, name, artist, in_order=kind == ALBUM),
                        closeness + artists_closeness - EXACT,
                        request.respelt(key, artist),
                        closeness == EXACT or _is_sure(names.key(request.name), key, any_part),
                    )

    def _ranked(self, request: Request) -> tuple[str, ...]:
        """An artist with several tracks goes before a song that has the same name."""
        artist = request.kinds == requests.ANY and self._spelt(ARTIST, request.name)
        if artist and self._spelt(TITLE, request.name) and len(self.tracks(Selection(ARTIST, artist))) > 1:
            return (MOOD, ARTIST, *request.kinds)
        return request.kinds

    def _names_by(self, artist: str, kind: str) -> list[Name]:
        found = [name for own in self._starter.values() if _has(own, ARTIST, artist) for name in own]
        with contextlib.suppress(RefereeError):
            found += self._library.names_by(artist)
        return [name for name in found if name.kind == kind]

    def tracks(self, selection: Selection) -> list[Track]:
        """In the order of their albums."""
        found = [track for track, own in self._starter.items() if _has(own, selection.kind, selection.name)]
        with contextlib.suppress(RefereeError):
            found = self._library.named(selection.kind, selection.name) + found
        found = list({track.path: track for track in found}.values())
        if selection.kind == ALBUM:  # two of one name are not to be mixed
            folders = list(dict.fromkeys(Path(track.path).parent for track in found))
            found.sort(key=lambda track: folders.index(Path(track.path).parent))
        if not selection.artist:
            return found
        theirs = {track.path for track in self.tracks(Selection(ARTIST, selection.artist))}
        kept = [track for track in found if track.path in theirs]
        if selection.kind == ALBUM and len(kept) == 1:  # a compilation
            return [track for track in found if Path(track.path).parent == Path(kept[0].path).parent]
        return kept


def _has(own: set[Name], kind: str, key: str) -> bool:
    return any((name.kind, name.key) == (kind, key) for name in own)
