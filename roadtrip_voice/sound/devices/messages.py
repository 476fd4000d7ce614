"""What the device process tells its parent. It is sent a `Route`, then the mixer's orders."""

from typing import NamedTuple

from roadtrip_voice.ports import Channels
from roadtrip_voice.sound.mixer import Progress

MIX_RATE = 48_000


class Played(NamedTuple):
    """Sent about twenty times a second, so it also shows that the process is alive."""

    progress: Progress
    audible: bool


class MicrophoneBlock(NamedTuple):
    audio: Channels  # with the echo cancelled
    removed: float  # the energy of that echo, in the first microphone
    rms: float  # this and the next are of the microphone as it came
    clipped: float  # the share of samples
    echo_delay_s: float | None
    overflowed: bool  # samples were lost just before these, because the device process was held up
