"""The loop with no devices. It runs as fast as it is fed, and speech takes its real length."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.loop.turn import deliver, frames, listen_to
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import RATE, Channels
from roadtrip_voice.raw_channels import first
from roadtrip_voice.referee.session import Session
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.offline import OfflineSound

_LAST_WORD_S = 3  # longer than any pause that hearing waits out


@dataclass(frozen=True)
class OfflineLoop:
    ears: Ears
    session: Session
    sound: OfflineSound

    def feed(self, microphone: Channels) -> None:
        for frame in frames(microphone):
            self.sound.advance(len(frame), first(frame))
            for turn in listen_to(self.ears, frame, self.session.attention):
                deliver(turn, self.session)

    def finish(self) -> None:
        """Hears the last sentence out and lets the reply end. No question times out meanwhile."""
        for frame in frames(self.ears.silence(_LAST_WORD_S * RATE)):
            self.sound.advance(len(frame))
            for turn in listen_to(self.ears, frame, self.session.attention):
                if turn.heard:
                    deliver(turn, self.session)
        while self.sound.speaking:
            self.sound.advance(RATE // 10)


@contextmanager
def offline_loop(
    settings: Settings,
    emit: Callable[[dict[str, Any]], None],
    out: Path | None = None,
    seed: int | None = None,
) -> Iterator[OfflineLoop]:
    """Models load before anything is written, so that a missing one changes nothing."""
    recognizer, voices = load_recognizer(settings), load_voices(settings)
    own_voice = OwnVoice(lambda start_s, end_s: sound.spoken_between(start_s, end_s))
    ears, jukebox = Ears(settings, own_voice, recognizer, voices), open_jukebox(settings)
    with (
        OfflineSound(settings, out) as sound,
        Session(
            settings,
            sound,
            jukebox,
            emit,
            voices=voices,
            transcriber=recognizer,
            recent_talk=ears.recent_talk,
            seed=seed,
        ) as session,
    ):
        session.start(invite=False)
        yield OfflineLoop(ears, session, sound)
