"""The real `listen` from end to end: speech into a virtual microphone, and the speaker recorded."""

import functools
import os
import shutil
import signal

import numpy as np
import pytest
from rapidfuzz import fuzz

from roadtrip_voice import error_log
from roadtrip_voice import settings as configuration
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.ports import RATE
from roadtrip_voice.sound.devices import health
from roadtrip_voice.tools import demo
from roadtrip_voice.tools.doctor.disk import check_error_log
from tests.support.cabin import rms
from tests.support.listener import Listener, start_an_adventure
from tests.support.processes import DEVICES, PLAYER, VOICE, children, is_running
from tests.support.soundcard import SoundCard, wait_until


@pytest.fixture(scope="module")
def enrolled(tmp_path_factory):
    settings = configuration.load(home=tmp_path_factory.mktemp("enrolled"))
    start_an_adventure(settings)
    return settings


@pytest.fixture(scope="module")
def sam(enrolled):
    take = functools.cache(lambda text, number: demo.speak(enrolled, "Sam", f"Referee, {text}."))
    return lambda text: (take(text, number) for number in range(6))


@pytest.fixture
def home(enrolled, tmp_path):
    home = shutil.copytree(enrolled.home, tmp_path / "home")
    (home / "config.toml").write_text("speech_rate = 1.3")
    return home


def music_plays(speaker):
    """Speech has silent gaps between its clauses, and music has none."""
    return wait_until(lambda: min(map(rms, speaker.listen(3).reshape(30, -1))) > 0.003, 60, "music")


def test_a_spoken_command_changes_the_score_and_the_reply_and_music_are_heard(enrolled, sam, home):
    with SoundCard() as card, Listener(card, home) as referee:
        speaker = card.record()
        speaker.until_silent()
        start = speaker.position
        heard = referee.tell(sam("give Oliver two points"))
        assert (heard["speaker"], heard["slots"]["player"]) == ("Sam", "Oliver")
        assert referee.points("Oliver") == 2, referee.events
        wait_until(lambda: np.count_nonzero(speaker.audio(start)) > RATE * 0.6, what="the reply")
        wait_until(lambda: not speaker.listen(1).any(), what="the reply to end")
        reply = np.trim_zeros(speaker.audio(start))
        words = load_recognizer(enrolled).transcribe(np.pad(reply, RATE // 4))
        assert fuzz.partial_ratio("oliver two", words.lower()) > 60, words
        referee.tell(sam("play something epic"))
        assert music_plays(speaker)
        started = children("roadtrip_voice", referee.process.pid)
    assert referee.process.returncode == 0
    assert len(started) == 3 and not any(map(is_running, started))


def test_with_the_speaker_in_the_microphone_it_ignores_itself_but_can_be_interrupted(sam, home):
    with SoundCard() as card:
        card.loop_speaker_into_microphone(0.25)
        speaker = card.record()
        with Listener(card, home) as referee:
            speaker.until_silent()
            referee.tell(sam("how do we play"))
            told = referee.heard()
            lesson = speaker.until_silent(3)
            assert "referee, " in referee.events[-1]["text"].lower(), "the lesson should quote commands"
            assert referee.heard() == told

            referee.tell(sam("how do we play"))
            start = speaker.position
            speaker.listen(2)
            referee.tell(sam("give Oliver two points"))
            wait_until(lambda: not speaker.listen(1.5).any(), 90, "silence")
            assert np.count_nonzero(speaker.audio(start)) < 0.7 * np.count_nonzero(lesson)
            assert referee.points("Oliver") == 2, referee.events

            referee.tell(sam("play something epic"))
            assert music_plays(speaker)
            referee.tell(sam("give Oliver two points"))
            assert referee.points("Oliver") == 4, referee.events


def test_no_move_is_lost_to_any_device_fault(sam, home):
    with SoundCard(microphone=False) as card, Listener(card, home) as referee:
        referee.says(health.NO_MICROPHONE)
        card.plug_microphone()
        referee.says(health.MICROPHONE_BACK)
        referee.tell(sam("give Oliver two points"))
        referee.tell(sam("play something epic"))

        card.kill()
        referee.says(health.SERVER_DOWN)
        card.start()
        card.plug_microphone()
        referee.says(health.SERVER_BACK)
        referee.tell(sam("give Oliver two points"))

        for part in (VOICE, PLAYER, DEVICES):
            (process,) = wait_until(lambda part=part: children(part, referee.process.pid))
            os.kill(process, signal.SIGKILL)
        assert music_plays(card.record())
        referee.tell(sam("give Oliver two points"))
        assert referee.points("Oliver") == 6, referee.events
        wait_until(lambda: children(VOICE, referee.process.pid), what="a new speech process")
    shown = " ".join(finding.detail for finding in check_error_log(configuration.load(home=home)))
    assert health.SERVER_DOWN in shown and health.NO_MICROPHONE in " ".join(error_log.read(home))
