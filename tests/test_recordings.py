import av
import numpy as np
import pytest
import soundfile

from roadtrip_voice import recordings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE


def memo(path, codec, rate=48_000, layout="stereo", **options):
    """Two seconds of 440 Hz."""
    tone = 0.3 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate, dtype=np.float32)
    frame = av.AudioFrame.from_ndarray(np.tile(tone, (1 + (layout == "stereo"), 1)), "fltp", layout)
    frame.sample_rate = rate
    with av.open(path, "w", options=options) as container:
        stream = container.add_stream(codec, rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("New Recording: 1.m4a", "aac", 44_100, "mono"),
        ("lossless.m4a", "alac", 48_000, "stereo"),
        ("browser.webm", "libopus", 48_000, "stereo"),
        ("android.3gp", "aac", 16_000, "mono"),
        ("bare.aac", "aac", 48_000, "stereo"),
        ("clip.mp4", "aac", 48_000, "stereo"),
    ],
)
def test_a_phones_recording_keeps_its_length_pitch_and_level(tmp_path, name, codec, rate, layout):
    audio = recordings.read(memo(tmp_path / name, codec, rate, layout), 10)
    assert audio.dtype == np.float32 and len(audio) / RATE == pytest.approx(2, abs=0.15)
    assert np.abs(np.fft.rfft(audio)).argmax() * RATE / len(audio) == pytest.approx(440, abs=1)
    assert audio.std() == pytest.approx(0.3 / np.sqrt(2), rel=0.1)


@pytest.mark.parametrize("options", [{}, {"movflags": "faststart"}], ids=["index last", "index first"])
def test_a_memo_that_was_cut_short_is_refused(tmp_path, options):
    path = memo(tmp_path / "memo.m4a", "aac", **options)
    path.write_bytes(path.read_bytes()[:-5000])
    with pytest.raises(RefereeError, match=r"memo\.m4a is damaged"):
        recordings.check(path)


def test_a_list_of_other_files_is_not_followed(tmp_path):
    memo(tmp_path / "memo.m4a", "aac")
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile memo.m4a\n")
    with pytest.raises(RefereeError, match="not a recording"):
        recordings.stream(tmp_path / "list.m4a")


def tone(path, rate=44_100, channels=2, **options):
    """Two seconds of 440 Hz, written by another library than the one that reads it."""
    wave = 0.3 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate)
    soundfile.write(path, np.tile(wave[:, None], channels), rate, **options)
    return path


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("studio.wav", 96_000, 2, "PCM_24"),
        ("telephone.wav", 8000, 1, "ULAW"),
        ("array.wav", 48_000, 8, "FLOAT"),
        ("array.flac", 16_000, 6, "PCM_16"),
        ("note.ogg", 22_050, 1, "VORBIS"),
        ("note.mp3", 44_100, 2, "MPEG_LAYER_III"),
        ("mac.aiff", 44_100, 1, "PCM_16"),
    ],
)
def test_a_recorders_file_keeps_its_length_and_level(tmp_path, name, rate, channels, subtype):
    audio = recordings.read(tone(tmp_path / name, rate, channels, subtype=subtype), 10)
    assert len(audio) / RATE == pytest.approx(2, abs=0.05)
    assert audio.std() == pytest.approx(0.3 / np.sqrt(2), rel=0.02)


def test_padding_after_an_mp3_and_a_tag_that_is_not_utf8_do_no_harm(tmp_path):
    padded, tagged = tone(tmp_path / "padded.mp3"), tmp_path / "tagged.wav"
    padded.write_bytes(padded.read_bytes() + b"LYRICSBEGIN" + bytes(900))
    with soundfile.SoundFile(tagged, "w", RATE, 1) as file:
        file.artist = "Beyonce"
        file.write(np.zeros(2 * RATE))
    tagged.write_bytes(tagged.read_bytes().replace(b"Beyonce", "Beyoncé".encode("cp1252")))
    for path in (padded, tagged):
        assert len(recordings.read(path, 10)) / RATE == pytest.approx(2, abs=0.05)


def test_a_flac_with_a_hole_in_it_is_refused(tmp_path):
    data = bytearray(tone(tmp_path / "a.flac").read_bytes())
    data[len(data) // 2 : len(data) // 2 + 500] = bytes(500)
    (tmp_path / "a.flac").write_bytes(data)
    with pytest.raises(RefereeError, match="damaged"):
        recordings.check(tmp_path / "a.flac")
