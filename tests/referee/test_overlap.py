"""With one microphone, the louder of two voices is heard, and it need not be the caller's."""

import pytest

from roadtrip_voice.ports import Source, Utterance
from tests.support.car import FAMILY, hum
from tests.support.spoken_car import PITCH, Cabin


@pytest.mark.parametrize(
    ("rival", "opening", "speaker"),
    [
        ("Dad", None, "Sam"),
        ("Wei", None, "Sam"),
        ("Sam", "Sam", "Sam"),
        ("Sam", "Maya", None),
        ("Sam", None, None),
    ],
)
def test_whoever_was_talking_anyway_is_named_only_by_a_clear_wake_word(tmp_path, rival, opening, speaker):
    cabin = Cabin(tmp_path)
    cabin.start(FAMILY)
    source = Source(rival=hum(PITCH[rival], 2), opening=opening and hum(PITCH[opening], 0.5))
    cabin.session.hear(Utterance("what's the score", True, audio=hum(PITCH["Sam"], 2), source=source))
    cabin.stop()
    assert [each["speaker"] for each in cabin.events if each["type"] == "heard"] == [speaker]
