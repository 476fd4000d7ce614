import itertools
import re
from pathlib import Path

import pytest

from roadtrip_voice import bundled
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import moods, playlists, starter
from roadtrip_voice.music.jukebox import Jukebox, open_jukebox
from roadtrip_voice.music.library import Library
from roadtrip_voice.music.scan import scan
from roadtrip_voice.ports import Selection
from roadtrip_voice.settings import Settings, load
from tests.support.program import run
from tests.support.soundcard import wait_until
from tests.support.tracks import make_track


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path / "home", load().models)


def add(settings, folder):
    library = Library(settings.home)
    library.replace(folder, scan(folder, library).listings)


def lap(jukebox, mood, count):
    return [jukebox.next_track(Selection("mood", mood)).path for _ in range(count)]


@pytest.mark.parametrize("mood", moods.BUILT_IN)
def test_every_mood_plays_something_on_a_fresh_install(settings, mood):
    assert Path(Jukebox(settings).next_track(Selection("mood", mood)).path).is_file()
    assert len(starter.soundtrack()[mood]) == len(playlists.read(bundled.folder("playlists") / f"{mood}.m3u"))


@pytest.mark.parametrize("mood", moods.BUILT_IN)
def test_every_mood_has_six_tracks_and_fifteen_minutes_before_it_repeats(mood):
    seconds = re.findall(r"#EXTINF:(\d+)", (bundled.folder("playlists") / f"{mood}.m3u").read_text())
    assert len(set(starter.soundtrack()[mood])) == len(seconds) >= 6 and sum(map(int, seconds)) >= 900


@pytest.mark.parametrize("word", ["scary", "wet", "creepy", "steamy", "brooding", "old", "haunting"])
def test_everyday_and_underground_words_cue_a_mood(settings, word):
    assert Jukebox(settings).moods()[word] in moods.BUILT_IN


def test_a_shuffle_plays_every_track_before_any_again_and_none_twice_running(settings):
    jukebox, count = Jukebox(settings), len(starter.soundtrack()["spooky"])
    laps = [lap(jukebox, "spooky", count) for _ in range(30)]
    assert all(len(set(paths)) == count for paths in laps)
    assert all(first != second for first, second in itertools.pairwise(itertools.chain(*laps)))


def test_a_broken_track_is_not_offered_again(settings):
    jukebox = Jukebox(settings)
    for _ in starter.soundtrack()["sad"]:
        jukebox.skip_broken(jukebox.next_track(Selection("mood", "sad")))
    assert jukebox.next_track(Selection("mood", "sad")) is None


def test_a_mood_added_by_another_process_is_speakable_at_once(settings, tmp_path):
    jukebox = Jukebox(settings)
    assert jukebox.moods() is jukebox.moods()
    track = make_track(tmp_path / "Music/Old/a.wav")
    run(settings.home, "music", "add", tmp_path / "Music")
    assert jukebox.next_track(Selection("mood", jukebox.moods()["old"])).path == str(track)


def test_a_track_filed_by_voice_stays_filed(settings):
    jukebox = Jukebox(settings)
    track = jukebox.next_track(Selection("mood", "silly"))
    jukebox.file_under(track, "spooky")
    assert track.path in lap(Jukebox(settings), "spooky", len(starter.soundtrack()["spooky"]) + 1)


def test_filing_holds_for_the_trip_when_it_cannot_be_saved(settings):
    settings.home.write_text("not a folder")
    jukebox = Jukebox(settings)
    track = jukebox.next_track(Selection("mood", "silly"))
    with pytest.raises(RefereeError):
        jukebox.file_under(track, "spooky")
    assert track.path in lap(jukebox, "spooky", len(starter.soundtrack()["spooky"]) + 1)


def test_a_stick_is_picked_up_while_running_and_skipped_not_forgotten(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("ROADTRIP_MEDIA", str(tmp_path / "media"))
    stick, pocket = tmp_path / "media/pi/ROAD TRIP", tmp_path / "pocket"
    make_track(tmp_path / "media/pi/BACKUP/Invoices/a.wav")
    for name in ("Music/Spooky/a.wav", "Music/Disco/b.wav"):
        make_track(pocket / name)
    jukebox = open_jukebox(settings)
    pocket.rename(stick)
    wait_until(lambda: "disco" in jukebox.moods(), 120)
    assert "invoices" not in jukebox.moods()
    track = jukebox.next_track(Selection("mood", "disco"))
    assert track.path == str(stick / "Music/Disco/b.wav")

    stick.rename(pocket)
    jukebox.skip_broken(track)
    assert jukebox.next_track(Selection("mood", "disco")) is None
    assert not any(path.startswith(str(stick)) for path in lap(jukebox, "spooky", 10))
    assert "disco: 0 tracks, and 1 not here now" in run(settings.home, "music", "list").stdout
    pocket.rename(stick)
    assert jukebox.next_track(Selection("mood", "disco")) == track


@pytest.mark.parametrize(
    ("heard", "title"),
    [
        ("Bohemian Rhapsody.", "Bohemian Rhapsody (Remastered 2011)"),
        ("bohemian rap city", "Bohemian Rhapsody (Remastered 2011)"),
        ("bohemian", "Bohemian Rhapsody (Remastered 2011)"),
        ("something by queen", "Bohemian Rhapsody (Remastered 2011)"),
        ("dancing queen please", "Dancing Queen"),
        ("ninety nine red balloons", "99 Red Balloons"),
        ("stand by me", "Stand by Me"),
        ("hello by beyonce", "Hello!"),
        ("the beatles", "Yellow Submarine"),
        ("the quarterly tax return", None),
        ("", None),
    ],
)
def test_a_title_or_an_artist_is_found_as_it_was_heard(settings, tmp_path, heard, title):
    songs = {
        "Bohemian Rhapsody (Remastered 2011)": "Queen",
        "Dancing Queen": "ABBA",
        "99 Red Balloons": "Nena",
        "Stand by Me": "Ben E. King",
        "Hello": "Adele",
        "Hello!": "Beyoncé",
    }
    for number, (name, artist) in enumerate(songs.items()):
        make_track(tmp_path / f"Music/{number}.flac", title=name, artist=artist)
    make_track(tmp_path / "Music/06 - The Beatles - Yellow Submarine.wav")
    add(settings, tmp_path / "Music")
    jukebox = Jukebox(settings)
    close = [each.selection for each in jukebox.likeliest(heard) if each.is_close]
    found = jukebox.next_track(close[0]) if close else None
    assert (found and found.title) == title


@pytest.mark.parametrize(
    ("talk", "mood"),
    [
        ("Two ghosts were haunting the attic.", "spooky"),
        ("They're chasing us, hurry!", "chase"),
        ("It isn't scary, it's a picnic.", "peaceful"),
        ("A ghost! " + "and then " * 40 + "they kissed", "romantic"),
        ("a western", "adventure"),
        ("sci-fi", "mysterious"),
        ("the ghost opens a disco", "disco"),
        ("", "adventure"),
    ],
)
def test_a_suggestion_follows_the_story(settings, tmp_path, talk, mood):
    add(settings, make_track(tmp_path / "disco/a.wav").parent)
    assert Jukebox(settings).suggest(talk) == mood


def test_albums_of_one_name_are_kept_apart(settings, tmp_path):
    for artist, number in itertools.product(("Abba", "Queen"), (1, 2)):
        tags = {"title": f"{artist} {number}", "artist": artist, "album": "Gold", "tracknumber": number}
        make_track(tmp_path / f"Music/{artist}/{number}.flac", **tags)
    add(settings, tmp_path / "Music")
    jukebox = Jukebox(settings)
    for request, artist in (("the album Gold", "Abba"), ("Gold by Queen", "Queen")):
        album = jukebox.spelt(request).selection
        first = jukebox.next_track(album)
        assert [first.title, jukebox.next_track(album, after=first.path).title] == [
            f"{artist} 1",
            f"{artist} 2",
        ]
