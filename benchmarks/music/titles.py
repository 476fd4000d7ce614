"""Requests by name from a library of 5,000 tracks, spoken by four Piper voices in synthetic road noise.

The library has the real songs of songs.tsv, among titles and artists that are made up from their words, so
that there are many near misses. A tenth of the requests are for songs that it does not have.
"""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks.music.car import SNR_DB, home, rows_of
from roadtrip_voice.music.jukebox import Jukebox
from roadtrip_voice.music.library import Library, Listing, Tags
from roadtrip_voice.ports import Match, Track, Utterance
from roadtrip_voice.referee.keyboard import Keyboard
from roadtrip_voice.settings import Settings
from tests.support.car import FAMILY
from tests.support.tracks import make_track

_TRACKS, _ARTISTS, _ALBUMS = 5000, 400, 500
_REPORTED, _ABSENT_EVERY = 100, 10
_FORMS = {
    "title": ("play {title}", "put on {title}", "can we hear {title}", "play {title} by {artist}"),
    "artist": ("play {artist}", "play something by {artist}", "play some {artist}"),
    "album": ("play the album {album}",),
}


def _stock(settings: Settings, songs: list[Track]) -> None:
    dice = random.Random(0)

    def made_up(field: str, count: int, sizes: list[int]) -> list[str]:
        real = {getattr(song, field) for song in _songs()}
        words = [word for name in sorted(real) for word in name.split() if word.isalpha()]
        names = (" ".join(dice.choices(words, k=dice.choice(sizes))) for _ in range(2 * count))
        return [name for name in dict.fromkeys(names) if name not in real][:count]

    artists, albums = made_up("artist", _ARTISTS, [2]), made_up("album", _ALBUMS, [2, 3])
    others = [
        Track("", title, artists[at % _ARTISTS], albums[at % _ALBUMS])
        for at, title in enumerate(made_up("title", _TRACKS - len(songs), [2, 2, 3, 3, 4]))
    ]
    sample, listings = make_track(settings.home / "Music/sample.wav"), []
    for number, track in enumerate([*songs, *others]):
        (path := sample.with_name(f"{number}.wav")).hardlink_to(sample)
        listings.append(Listing(replace(track, path=str(path)), frozenset(), Tags(album=track.album)))
    Library(settings.home).replace(Path("Music"), listings)


def _songs() -> list[Track]:
    return [Track("", *row[:3]) for row in rows_of("songs.tsv")]


def _requests(tuning: bool) -> Iterator[tuple[str, str, str | None]]:
    """The words, the field that they ask by, and its value."""
    dice, rows = random.Random(0), list(enumerate(rows_of("songs.tsv")))
    for number, (title, artist, album, *said) in rows[_REPORTED:] if tuning else rows[:_REPORTED]:
        written = {"title": title, "artist": artist, "album": album}
        spoken = dict(each.split("=") for each in said)
        is_absent = number % _ABSENT_EVERY == 0
        field = "title" if is_absent else next(iter(spoken), dice.choices(list(_FORMS), [6, 3, 1])[0])
        words = dice.choice(_FORMS[field]).format_map(written | spoken)
        yield words, field, None if is_absent else written[field]


@contextmanager
def _asker(settings: Settings, typed: bool, events: list[dict]):
    """Gives a session, and a function that makes a request. No track is really played."""
    with Keyboard(settings, Jukebox(settings), events.append) as keyboard:
        keyboard.enter("Dad: referee, we're all adults")
        keyboard.enter("Dad: yes")
        assert all(player["grown_up"] for player in keyboard.session.state()["players"].values())
        if typed:
            yield keyboard.session, lambda name, words: keyboard.enter(f"{name}: referee, {words}")
            return
    from roadtrip_voice.loop.offline import offline_loop
    from tests.support.speech import drive, say

    def ask(name: str, words: str) -> None:
        loop.feed(drive(0.5, say(name, f"Referee, {words}."), 2.5, snr_db=SNR_DB))

    with offline_loop(settings, events.append) as loop:
        loop.sound.play = loop.sound.say = lambda what: None
        yield loop.session, ask


def measure(*, tuning: bool, typed: bool) -> None:
    tally, events = Counter[str](), []
    with home(voices=not typed) as settings:
        _stock(settings, [song for number, song in enumerate(_songs()) if number % _ABSENT_EVERY])
        with _asker(settings, typed, events) as (session, ask):
            for number, (words, field, wanted) in enumerate(_requests(tuning)):
                events.clear()
                ask(FAMILY[number % len(FAMILY)], words)
                music = session._state.cabin.music
                played = getattr(music.track, field) if music.on else None
                verdict = "right" if played == wanted else "missed" if played is None else "wrong"
                tally[verdict] += 1
                if verdict != "right":
                    print(f"{verdict}: {words} -> {[event['text'] for event in events]}")
                for command in ("cancel", "stop the music"):
                    session.hear(Utterance(command, True), Match(session.players()["Dad"]))
    print(f"Of {tally.total()}: {tally['right']} right, {tally['missed']} missed, {tally['wrong']} wrong")
