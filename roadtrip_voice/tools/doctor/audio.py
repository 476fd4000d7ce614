"""Checks of the music, the voice and the devices."""

import math
import shlex
import time
from collections.abc import Iterator, Sequence

import numpy as np

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.music import starter
from roadtrip_voice.music.library import Library
from roadtrip_voice.ports import RATE, Audio, Track
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.referee.whereabouts import Whereabouts
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound import voices
from roadtrip_voice.sound.devices import probe
from roadtrip_voice.sound.devices.meter import Reading
from roadtrip_voice.sound.devices.routes import Device
from roadtrip_voice.sound.echo.delay import LONGEST_S
from roadtrip_voice.sound.offline import OfflineSound
from roadtrip_voice.text.words import listed
from roadtrip_voice.tools.doctor.findings import Finding

_SOUND_CHECK = "This is a sound check. Please stay quiet for a moment, while I listen for my own voice."
_NOTICEABLE_S = 1.0
_LOW_VOLUME = 0.6  # 13 dB down
_SLOWEST_VOICE = 0.8  # seconds of work for a second of speech; above 1, a reply has gaps in it
_NO_DEVICE = {
    "microphone": "Plug in a USB microphone. With nobody logged in, your user must be in the audio group.",
    "speaker": "Plug in the aux cable or its USB adapter, or pair the car's Bluetooth.",
}


def check_music(settings: Settings) -> Iterator[Finding]:
    soundtrack = starter.soundtrack()
    tracks = [track for mood in soundtrack.values() for track in mood]
    if silent := [mood for mood, found in soundtrack.items() if not found]:
        fix = (
            "Install circuslinux-data, supertux-data, and wesnoth-1.16-music (wesnoth-1.18-music on trixie)."
        )
        yield Finding("music", "failed", f"No starter track is installed for: {', '.join(silent)}.", fix)
    if tracks and not _plays(settings, tracks[0]):
        yield Finding("music", "failed", f"mpv could not play {tracks[0].path}.", "Install libmpv2.")
    elif not silent:
        yield Finding("music", "ok", "mpv plays the starter soundtrack, and every mood has a track.")
    library = Library(settings.home)
    library.check()
    if count := library.count():
        yield Finding("music", "ok", f"Tracks of your own in the index: {count:,}.")


def _plays(settings: Settings, track: Track) -> bool:
    mix: list[Audio] = []
    with OfflineSound(settings, speakers=mix.append) as sound:
        sound.set_levels(1, 1)
        sound.play(track)
        sound.advance(5 * RATE)
    return any(block.any() for block in mix)


def check_voice(settings: Settings) -> Iterator[Finding]:
    voices.synthesise(settings, "Ready.")  # loads it
    started_s = time.monotonic()
    speech = voices.synthesise(settings, _SOUND_CHECK)
    if not speech.any():
        raise RefereeError("The voice made no sound. Install espeak-ng, and run roadtrip-voice setup.")
    pace = (time.monotonic() - started_s) / (len(speech) / RATE)
    detail = f"It takes {pace:.2f} s to make a second of speech."
    if pace > _SLOWEST_VOICE:
        yield Finding("voice", "note", detail, 'If replies stutter, set voice = "pyttsx3" in config.toml.')
    else:
        yield Finding("voice", "ok", detail)


def check_devices(settings: Settings) -> Iterator[Finding]:
    devices, speaker = probe.list_devices(), probe.current_route(settings).speaker
    yield _device("speaker", speaker, settings.speaker, devices.speakers)
    if speaker and speaker.percent is not None:
        yield _volume(speaker.percent, speaker)
    reading = _listen(settings) if speaker else None
    route = probe.current_route(settings)  # afresh, since the sound may have shown which input hears
    yield _device("microphone", route.microphone, settings.microphone, devices.microphones)
    microphones = reading.microphones if reading else 1
    if (
        route.microphone
        and microphones == 1
        and (route.channel is not None or settings.microphone_channel.isdecimal())
    ):
        yield _channel(route.microphone, route.channel, settings.microphone_channel)
    if route.microphone and reading and reading.level_db is not None:
        yield _places(settings, microphones)
    if route.microphone and reading:
        yield _level(reading)
        yield _echo(reading)


def _listen(settings: Settings) -> Reading:
    try:
        speech = voices.synthesise(settings, _SOUND_CHECK)
    except RefereeError:
        speech = np.zeros(3 * RATE, np.float32)  # the voice's check has reported it; the level can be read
    return probe.play(settings, speech)


def _volume(percent: int, speaker: Device) -> Finding:
    fix = f"Run: pactl set-sink-volume {shlex.quote(speaker.name)} {speaker.full_percent}%"
    if not percent:
        fix += f"; pactl set-sink-mute {shlex.quote(speaker.name)} 0"
        return Finding("volume", "failed", "The output is muted.", fix)
    if percent < speaker.full_percent * _LOW_VOLUME:
        return Finding("volume", "note", f"The output is turned down to {percent}%.", fix)
    return Finding("volume", "ok", f"The output is at {percent}%.")


def _channel(microphone: Device, channel: int | None, wanted: str) -> Finding:
    if wanted.isdecimal() and int(wanted) > microphone.channels:
        fix = f"Set microphone_channel to at most {microphone.channels}, or remove it."
        return Finding("channel", "failed", f"The microphone has no channel {wanted}.", fix)
    return Finding("channel", "ok", f"It uses channel {(channel or 0) + 1} of {microphone.channels}.")


def _places(settings: Settings, microphones: int) -> Finding:
    if microphones == 1:
        return Finding("seats", "ok", "One microphone is in use, so players are told apart by voice alone.")
    with SavedGame(settings) as saved:
        players = Whereabouts(saved.store).told_apart(saved.state, microphones)
        names = [saved.state.people[player].name for player in players]
    known = (
        f"It can tell {listed(names)} by place" if names else "It learns each player's place as they speak"
    )
    return Finding("seats", "ok", f"{microphones} microphones are in use. {known}.")


def _device(kind: str, chosen: Device | None, wanted: str, present: Sequence[Device]) -> Finding:
    if chosen is None:
        return Finding(kind, "failed", f"There is no {kind}.", _NO_DEVICE[kind])
    if not chosen.is_called(wanted):
        fix = f"Connect it, or set {kind} in config.toml to one of: {_names(present)}."
        return Finding(kind, "failed", f'There is no {kind} called "{wanted}".', fix)
    others = [device for device in present if device != chosen]
    return Finding(kind, "ok", f"{_names([chosen])}." + (f" Also here: {_names(others)}." if others else ""))


def _names(devices: Sequence[Device]) -> str:
    return ", ".join(f'"{device.description}"' for device in devices)


def _level(reading: Reading) -> Finding:
    if reading.level_db is None:
        fix = "Replug it, and check that no other program is using it."
        return Finding("level", "failed", "The microphone could not be opened.", fix)
    if math.isinf(reading.level_db):
        return Finding("level", "failed", "The microphone gives only zeros.", "Unmute it, or replug it.")
    detail = f"{reading.level_db:.0f} dB of full scale, with {reading.clipped:.1%} of samples clipped."
    if reading.clipping:
        fix = "Move it away from the speakers, or run: pactl set-source-volume @DEFAULT_SOURCE@ -20%"
        return Finding("level", "failed", f"Too loud: {detail}", fix)
    if reading.too_quiet:
        fix = "Turn the stereo up, move it closer, or run: pactl set-source-volume @DEFAULT_SOURCE@ +20%"
        return Finding("level", "failed", f"Too quiet: {detail}", fix)
    return Finding("level", "ok", detail)


def _echo(reading: Reading) -> Finding:
    if reading.echo_delay_s is None:
        fix = (
            "If you heard nothing either, turn the stereo up and check its input. "
            f"If you heard it over {LONGEST_S:g} s late, use an aux cable. Otherwise all is well."
        )
        return Finding("echo", "note", "The microphone did not hear the speakers.", fix)
    detail = f"The microphone hears the speakers after {reading.echo_delay_s * 1000:.0f} ms."
    if reading.too_late:
        return Finding(
            "echo", "failed", detail, f"They may be {LONGEST_S:g} s late at most. Use an aux cable."
        )
    if reading.echo_delay_s > _NOTICEABLE_S:
        return Finding(
            "echo", "note", detail, "It allows for that, but replies will feel slow. Aux is quicker."
        )
    return Finding("echo", "ok", detail)
