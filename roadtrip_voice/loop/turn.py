"""One turn of the loop: what hearing made of some samples, and handing that to the session."""

from collections.abc import Iterator
from dataclasses import dataclass

from roadtrip_voice.hearing.detect.activity import FRAME
from roadtrip_voice.hearing.listen.ears import Ears, HearingEvent
from roadtrip_voice.hearing.listen.follower import Pending
from roadtrip_voice.ports import Attention, Channels, Talk, Utterance
from roadtrip_voice.referee.session import Session


@dataclass(frozen=True)
class Turn:
    now_s: float
    talking_since_s: float | None
    heard: HearingEvent | None = None


def listen_to(ears: Ears, audio: Channels, attention: Attention) -> Iterator[Turn]:
    for heard in ears.feed(audio, attention):
        # An utterance counts as still going on until it is delivered, so that no timer beats it.
        yield Turn(ears.now_s, heard.start_s if isinstance(heard, Utterance) else ears.talking_since_s, heard)
    yield Turn(ears.now_s, ears.talking_since_s)


def deliver(turn: Turn, session: Session) -> None:
    session.advance(turn.now_s, turn.talking_since_s)
    if isinstance(turn.heard, Utterance):
        session.hear(turn.heard)
    elif isinstance(turn.heard, Pending):
        session.anticipate(turn.heard.utterance)
    elif isinstance(turn.heard, Talk):
        session.follow_story(turn.heard)
    elif turn.heard:
        session.interrupted()


def frames(audio: Channels) -> Iterator[Channels]:
    return (audio[start : start + FRAME] for start in range(0, len(audio), FRAME))
