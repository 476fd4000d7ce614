import json
import os
import sqlite3

import pytest

from roadtrip_voice.music.jukebox import Jukebox
from roadtrip_voice.music.library import Library
from roadtrip_voice.music.scan import catch_up, scan
from roadtrip_voice.ports import Selection
from roadtrip_voice.settings import Settings
from tests.support.program import refusal, run
from tests.support.tracks import make_track


def moods_in(folder):
    listings = scan(folder, Library(folder / "home")).listings
    return {os.path.relpath(listing.track.path, folder): set(listing.moods) for listing in listings}


def listed(home):
    return json.loads(run(home, "music", "list", "--json").stdout)


def test_folders_and_tags_name_moods(tmp_path):
    expected = {
        "Scary/a.wav": ({}, {"spooky"}),
        "02 - Sea_Shanty Music/more/b.wav": ({}, {"sea shanty"}),
        "Spooky/c.flac": ({"genre": "Rock"}, {"spooky"}),
        "d.flac": ({"mood": "Sad; Calm"}, {"sad", "peaceful"}),
        "two values.flac": ({"mood": "Epic\0Battle"}, {"epic", "battle"}),
        "e.flac": ({"genre": "Jazz"}, {"jazz"}),
        "ABBA/Arrival/f.flac": ({"artist": "ABBA", "genre": "Pop"}, {"pop"}),
        "Rihanna/Battle/g.flac": ({"artist": "Rihanna", "album": "Battle"}, set()),
    }
    for name, (tags, _) in expected.items():
        make_track(tmp_path / name, **tags)
    (tmp_path / "Scary/._a.wav").write_bytes(b"a Mac's notes")
    (tmp_path / "Scary/cover.jpg").write_bytes(b"a picture")
    (tmp_path / "Scary/loop").symlink_to(tmp_path)
    assert moods_in(tmp_path) == {name: moods for name, (_, moods) in expected.items()}


def test_a_folder_of_tracks_is_named_for_their_mood(tmp_path):
    make_track(tmp_path / "Disco/a.wav")
    assert moods_in(tmp_path / "Disco") == {"a.wav": {"disco"}}


@pytest.mark.parametrize(
    ("media", "artists"),
    [
        ("iTunes/iTunes Media", "Music"),
        ("iTunes/iTunes Music", ""),
        ("Music/Media.localized", "Music"),
        ("Music/Media", ""),
        ("Apple Music/Media", ""),
    ],
)
def test_an_apple_library_is_filed_by_its_tags_and_only_its_songs(tmp_path, media, artists):
    home, top = tmp_path / "home", tmp_path / "Music"
    songs = top / media / artists
    make_track(songs / "Compilations/Hits/a.flac", artist="ABBA", genre="Pop")
    make_track(songs / "Queen/Jazz/b.flac", genre="Rock", mood="Epic")
    make_track(songs / "Victory/Unknown Album/c.wav")
    make_track(songs / "Mum/Unknown Album/d.flac", genre="Voice Memo")
    for name in ("Podcasts/News/1.wav", "Podcasts/News/2.wav", "Voice Memos/3.wav"):
        make_track(top / media / name)
    (songs / "Queen/Jazz/bought.m4p").touch()
    (songs / "Queen/Jazz/streamed.movpkg").mkdir()
    make_track(top / "Disco/e.wav")
    assert run(home, "music", "add", top).stdout.splitlines()[:2] == [
        "Left out 2 podcasts, 2 protected files and 2 voice memos.",
        "Added 4 tracks: disco 1, epic 1, pop 1.",
    ]
    assert list(moods_in(top / media).values()) == [{"pop"}, {"epic"}, set()]


def test_a_collection_of_many_artists_does_not_flood_the_grammar(tmp_path):
    for number in range(50):
        make_track(tmp_path / f"band {number}/a.wav")
    make_track(tmp_path / "Sad/b.wav")
    assert set().union(*moods_in(tmp_path).values()) == {"sad"}


def test_adding_again_follows_the_folder_and_removing_deletes_no_file(tmp_path):
    home, music = tmp_path / "home", tmp_path / "Music"
    gone = make_track(music / "disco/old.wav")
    run(home, "music", "add", music)
    gone.unlink()
    odd = make_track(music / os.fsdecode(b"disco/caf\xe9 [bold]'; --.wav"))
    assert "Added 1 track: disco 1" in run(home, "music", "add", "Music/", cwd=tmp_path).stdout
    assert listed(home)["disco"] == [str(odd)]
    assert "[bold]'; --" in run(home, "music", "list").stdout
    assert [path.stat().st_mode & 0o077 for path in (home, home / "music.sqlite")] == [0, 0]
    run(home, "music", "remove", music)
    assert "disco" not in listed(home)
    assert odd.exists()


def test_a_folder_that_has_not_changed_is_not_written_again(tmp_path):
    folder, library = make_track(tmp_path / "disco/a.flac", mood="sad").parent, Library(tmp_path)
    library.replace(folder, scan(folder, library).listings)
    before = library.path.read_bytes()
    library.replace(folder, scan(folder, library).listings)
    assert library.path.read_bytes() == before
    make_track(folder / "a.flac", mood="silly")
    library.replace(folder, scan(folder, library).listings)
    assert (len(library.tracks("sad")), len(library.tracks("silly"))) == (0, 1)


def test_a_damaged_index_stops_no_music_and_is_kept_when_rebuilt(tmp_path):
    track = make_track(tmp_path / "Music/disco/a.wav")
    (tmp_path / "music.sqlite").write_bytes(b"rubbish" * 1000)
    jukebox = Jukebox(Settings(tmp_path, tmp_path))
    assert jukebox.next_track(Selection("mood", jukebox.moods()["scary"]))
    assert "damaged" in refusal(tmp_path, "music", "list")
    run(tmp_path, "music", "add", tmp_path / "Music")
    assert listed(tmp_path)["disco"] == [str(track)]
    assert (tmp_path / "music.damaged-1").read_bytes() == b"rubbish" * 1000


@pytest.mark.parametrize("command", ["add", "remove"])
def test_an_index_from_a_newer_release_is_left_untouched(tmp_path, command):
    make_track(tmp_path / "Music/disco/a.wav")
    database = sqlite3.connect(tmp_path / "music.sqlite")
    database.execute("PRAGMA user_version = 99")
    database.close()
    before = (tmp_path / "music.sqlite").read_bytes()
    assert "newer release" in refusal(tmp_path, "music", command, tmp_path / "Music")
    assert (tmp_path / "music.sqlite").read_bytes() == before


def test_an_index_of_format_1_gains_albums_and_artists_and_keeps_what_was_filed_by_voice(tmp_path):
    here = [
        make_track(tmp_path / name, title=title, artist="Lead\0Guest Star", album="Duets", tracknumber=number)
        for name, title, number in (("a.flac", "Second", 2), ("b.flac", "First", 1))
    ]
    tags = json.dumps(
        {"stamp": "1 1", "title": "", "artist": "Lead", "album": "Duets", "mood": "", "genre": ""}
    )
    database = sqlite3.connect(tmp_path / "music.sqlite")
    database.executescript("""
        CREATE TABLE tracks (id INTEGER PRIMARY KEY, source BLOB NOT NULL, path BLOB NOT NULL,
            title TEXT NOT NULL, artist TEXT NOT NULL, title_key TEXT NOT NULL, artist_key TEXT NOT NULL,
            tags TEXT NOT NULL, UNIQUE (source, path));
        CREATE TABLE moods (mood TEXT NOT NULL, track INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
            PRIMARY KEY (mood, track)) WITHOUT ROWID;
        INSERT INTO moods VALUES ('disco', 4);
        PRAGMA user_version = 1""")
    rows = [(b"/", here[0], "Second"), (b"/", here[1], "First"), (b"/", tmp_path / "away.flac", "Away")]
    for source, path, title in (*rows, (b"", here[0], "Second")):
        row = source, bytes(path), title, tags
        database.execute("INSERT INTO tracks VALUES (NULL, ?, ?, ?, 'Lead', '', '', ?)", row)
    database.commit()
    database.close()
    library = Library(tmp_path)
    assert [track.title for track in library.tracks("disco")] == ["Second"]

    catch_up(library)
    assert [track.title for track in library.tracks("disco")] == ["Second"] and not library.outdated(1)
    assert {track.title for track in library.named("artist", "guest star")} == {"First", "Second"}
    assert [track.title for track in library.named("album", "duets")][:3] == ["Away", "First", "Second"]
