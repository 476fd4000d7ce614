"""One-off uses of the devices, for `doctor`, `demo` and setting up. None of them can hang."""

import threading
import time
from dataclasses import replace

import soxr

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.devices.link import Link
from roadtrip_voice.sound.devices.memory import Memory
from roadtrip_voice.sound.devices.messages import MIX_RATE, MicrophoneBlock, Played
from roadtrip_voice.sound.devices.meter import Meter, Reading
from roadtrip_voice.sound.devices.routes import Devices, Route, Surveyor, choose
from roadtrip_voice.sound.echo.delay import SEARCHED_S
from roadtrip_voice.sound.mixer import Speak

_PATIENCE_S = 20.0
_PLAYINGS = 2  # it starts again if it shows up a better microphone


def list_devices() -> Devices:
    return Surveyor().survey() or Devices()


def current_route(settings: Settings) -> Route:
    """The microphone and the speaker that `listen` would use now."""
    return choose(list_devices(), settings, Memory(settings.home).microphone)


def play(settings: Settings, audio: Audio, speaker: str | None = None) -> Reading:
    """Plays to the end, on the named output or the usual one, and measures the microphone meanwhile.

    Finding the echo's delay takes about three seconds of speech. It is stored for the next start.
    """
    settings = settings if speaker is None else replace(settings, speaker=speaker)
    chosen = current_route(settings).speaker
    if chosen is None or (speaker and not chosen.is_called(speaker)):
        raise RefereeError(
            f"Cannot find {speaker or 'any speakers'}. Check the cable or the Bluetooth pairing."
        )
    order = Speak(1, soxr.resample(audio, RATE, MIX_RATE))
    meter, finished = Meter(), threading.Event()
    audible = False

    def deliver(message: Played | MicrophoneBlock) -> None:
        nonlocal audible
        if isinstance(message, MicrophoneBlock):
            meter.add(message)
        elif not finished.is_set() and (message.progress.spoken or not message.audible):
            audible = message.audible
            finished.set()

    def restarted() -> None:
        meter.reset()
        finished.clear()
        link.send(order)

    link = Link(settings, deliver, restarted)
    link.start()
    try:
        for _ in range(_PLAYINGS):
            if not (finished.wait(len(audio) / RATE + _PATIENCE_S) and audible):
                raise RefereeError(
                    f"Could not play on {chosen.description}. Check that nothing else is using it."
                )
            ended_s = time.monotonic()
            while time.monotonic() < ended_s + (meter.reading().echo_delay_s or SEARCHED_S):
                time.sleep(0.1)  # the speakers are that far behind the mixer
            if finished.is_set():
                break
    finally:
        link.close()
    reading = meter.reading()
    if reading.echo_delay_s is not None:
        link.memory.keep_delay(chosen.name, reading.echo_delay_s)
    return reading
