"""The loop in the car. Hearing has a thread; this one owns the rules and the store, and reads one queue."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from roadtrip_voice import config, error_log
from roadtrip_voice.appliance import watchdog
from roadtrip_voice.appliance.bluetooth.pairing import Pairing
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.loop.turn import Turn, deliver, listen_to
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import Attention, Utterance
from roadtrip_voice.referee.session import Session
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound import heap
from roadtrip_voice.sound.live import LiveSound

_PATIENCE_S = 5.0


class _Hearing(threading.Thread):
    def __init__(self, ears: Ears, sound: LiveSound, attention: Attention) -> None:
        super().__init__(name="hearing", daemon=True)
        self._ears, self._sound = ears, sound
        self._stopping = False
        self.attention = attention  # replaced whole by the loop's thread
        self.turns: queue.SimpleQueue[Turn | Exception] = queue.SimpleQueue()

    def stop(self) -> None:
        """Waits, because a model must not be running when the interpreter ends."""
        self._stopping = True
        self.join(_PATIENCE_S)

    def run(self) -> None:
        try:
            for block in self._sound.microphone():
                if self._stopping:
                    return
                if block.dropped:
                    self._ears.skip(block.dropped)
                for turn in listen_to(self._ears, block.audio, self.attention):
                    self.turns.put(turn)
        except Exception as error:
            self.turns.put(error)


def run(settings: Settings, sound: LiveSound, emit: Callable[[dict[str, Any]], None]) -> None:
    """Until interrupted. If hearing hangs, so does this, and the service's watchdog starts it afresh."""
    recognizer, voices = load_recognizer(settings), load_voices(settings)
    ears = Ears(settings, OwnVoice(sound.spoken_between, sound.was_echo), recognizer, voices)
    jukebox = open_jukebox(settings)
    paired = threading.Event()

    def chosen() -> str:
        return str(config.read(settings.home)[0].get("speaker", ""))

    def use(speaker: str) -> None:
        sound.use_speaker(speaker)
        paired.set()
        config.save(settings.home, "speaker", speaker)

    with (
        closing(Pairing(lambda: sound.speaker, use, chosen)) as pairing,
        Session(
            settings,
            sound,
            jukebox,
            emit,
            voices=voices,
            transcriber=recognizer,
            recent_talk=ears.recent_talk,
            pairing=pairing,
            background=True,
        ) as session,
    ):
        for complaint in settings.complaints:
            session.announce(complaint)
            error_log.record(settings.home, complaint)
        heap.trim()
        session.start()
        sound.prepare(session.likely_replies())
        hearing = _Hearing(ears, sound, session.attention)
        hearing.start()
        watchdog.ready()
        try:
            while not isinstance(turn := hearing.turns.get(), Exception):
                just_paired = paired.is_set() and not pairing.open
                deliver(turn, session)
                if just_paired:
                    paired.clear()
                    if not session.players():
                        session.start()  # there may have been no speakers for the first greeting
                if isinstance(turn.heard, Utterance):
                    sound.prepare(session.likely_replies())
                    heap.trim()
                for fault in sound.faults():
                    session.announce(fault)
                    error_log.record(settings.home, fault)
                hearing.attention = session.attention
                watchdog.alive()
            raise turn
        finally:
            hearing.stop()


def say_why_not(sound: LiveSound, error: RefereeError, wait_s: float) -> None:
    """For the service, whose errors nobody can read. It waits so that a restart does not nag."""
    sound.say([f"I can't start. {error.spoken}"])
    watchdog.ready()
    until_s = time.monotonic() + wait_s
    while time.monotonic() < until_s:
        watchdog.alive()
        time.sleep(0.5)
