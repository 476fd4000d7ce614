import json
import socket
import unicodedata
from urllib.parse import quote

import pytest

from roadtrip_voice.music.library import Library
from roadtrip_voice.music.scan import scan
from tests.support.program import refusal, run
from tests.support.tracks import make_track

NAMES = ["Songs/Café Noir.wav", "Songs/100% Sea #2.wav"]


@pytest.fixture
def tracks(tmp_path):
    return [str(make_track(tmp_path / "Music" / name)) for name in NAMES]


def loaded(playlist, data):
    playlist.parent.mkdir(exist_ok=True)
    playlist.write_bytes(data)
    findings = scan(playlist, Library(playlist.parent))
    assert findings.left_out == []
    assert {listing.moods for listing in findings.listings} == {frozenset({"pirate"})}
    return [listing.track.path for listing in findings.listings]


@pytest.mark.parametrize(
    "spell",
    [
        pytest.param(lambda name, root: name, id="relative"),
        pytest.param(lambda name, root: f"../Music/./{name}", id="up and down"),
        pytest.param(lambda name, root: f"{root}/{name}", id="absolute"),
        pytest.param(lambda name, root: name.replace("/", "\\"), id="backslashes"),
        pytest.param(lambda name, root: name.upper(), id="letter case"),
        pytest.param(lambda name, root: unicodedata.normalize("NFD", name), id="a Mac's accents"),
        pytest.param(lambda name, root: (root / name).as_uri(), id="file URL"),
        pytest.param(lambda name, root: f"file://localhost{root}/{name}", id="file URL, not escaped"),
        pytest.param(lambda name, root: f"file:///C:/Users/Sam/Music/{quote(name)}", id="Windows URL"),
        pytest.param(lambda name, root: "D:\\Music\\" + name.replace("/", "\\"), id="another computer"),
        pytest.param(lambda name, root: quote(name), id="escaped by VLC"),
        pytest.param(lambda name, root: f'  "{name}"\t', id="quoted and padded"),
        pytest.param(lambda name, root: f"{name} # a good one", id="with a comment"),
    ],
)
def test_however_a_path_is_written(tmp_path, tracks, spell):
    root = tmp_path / "Music"
    assert loaded(root / "Pirate.m3u8", "\n".join(spell(name, root) for name in NAMES).encode()) == tracks


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("suffix", "lines"),
    [
        (".m3u", ["#EXTM3U", "", "#EXTINF:1,Someone - Something", NAMES[0], "# a note", " ", NAMES[1]]),
        (".PLS", ["[playlist]", "; a note", f"File1={NAMES[0]}", "Title1=x", "", f"file2 = {NAMES[1]}"]),
    ],
)
def test_however_the_file_is_saved(tmp_path, tracks, encoding, newline, suffix, lines):
    assert loaded(tmp_path / f"Music/pirate{suffix}", newline.join(lines).encode(encoding)) == tracks


def test_accents_are_found_in_an_ascii_locale(tmp_path, tracks):
    (tmp_path / "Music/pirate.m3u").write_text(NAMES[0].upper(), encoding="utf-8")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run(tmp_path / "home", "music", "add", tmp_path / "Music/pirate.m3u", env=env)
    assert (
        json.loads(run(tmp_path / "home", "music", "list", "--json", env=env).stdout)["pirate"] == tracks[:1]
    )


def test_a_long_playlist_loads(tmp_path, tracks):
    assert (
        loaded(tmp_path / "Music/pirate.m3u", ("# a note\n" * 100_000 + "\n".join(NAMES)).encode()) == tracks
    )


def test_missing_tracks_are_named_no_url_is_opened_and_the_rest_play(tmp_path, tracks):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/radio.mp3"
        playlist = tmp_path / "Music/Pirate Songs.m3u"
        playlist.write_text("\n".join(["Gone/Café Noir.wav", url, playlist.name, "x" * 5000, *NAMES]))
        done = run(tmp_path / "home", "music", "add", playlist)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "Missing: Gone/Café Noir.wav" in done.stderr
    assert f"URL: {url}" in done.stderr
    assert json.loads(run(tmp_path / "home", "music", "list", "--json").stdout)["pirate"] == tracks


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("pirate.m3u", None, "no folder or playlist"),
        ("pirate.m3u", b"#EXTM3U\n", "no track that can be played"),
        ("pirate.m3u", b"\x01\x02\0\x04\x05\x06\x07", "not a text file"),
        ("pirate.docx", b"x", "M3U, M3U8 or PLS"),
        ("2024.m3u", b"x", "--mood"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(tmp_path, name, data, message):
    if data:
        (tmp_path / name).write_bytes(data)
    assert message in refusal(tmp_path / "home", "music", "add", tmp_path / name)
    assert not (tmp_path / "home").exists()
