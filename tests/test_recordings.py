import av
import numpy as np
import pytest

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
