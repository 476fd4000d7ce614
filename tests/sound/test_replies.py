from contextlib import closing

import pytest

from roadtrip_voice.ports import RATE, Recording
from roadtrip_voice.sound.mixer import Mixer
from roadtrip_voice.sound.replies import Replies
from roadtrip_voice.sound.voices import Voice
from tests.support.tones import tone


@pytest.fixture
def voice(plain_voice):
    with closing(Voice(plain_voice, RATE, pytest.fail)) as voice:
        yield voice


def test_late_news_of_a_hushed_reply_does_not_misdate_the_next(voice):
    mixer = Mixer(RATE)
    replies = Replies(voice, RATE, mixer.obey)
    replies.say([Recording(tone(300, 9), "old")])
    replies.feed()
    mixer.render(5 * RATE)
    late = mixer.progress
    replies.hush()
    replies.say([Recording(tone(300, 1), "new")])
    replies.feed()
    replies.follow(late, 5.0)
    mixer.render(RATE // 2)
    replies.follow(mixer.progress, 5.5)
    assert replies.spoken_between(5.2, 5.4) == "new"


def test_a_prepared_reply_needs_no_speech_process(voice):
    mixer = Mixer(RATE)
    replies = Replies(voice, RATE, mixer.obey)
    replies.prepare(["Maya, four.", "Sam, one."])
    while replies.feed():
        assert not replies.speaking
    voice.close()
    replies.say(["Sam, one."])
    replies.feed()
    assert abs(mixer.render(RATE)).max() > 0.3
