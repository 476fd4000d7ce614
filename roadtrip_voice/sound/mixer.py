"""The one mixer: speech, cues and music in, one channel out. It has no clock but the samples it renders.

The mix is mono on purpose. One microphone cannot untangle two different speaker signals as well as one, and
in a car nobody sits between the speakers anyway.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from roadtrip_voice.ports import Audio, Cue
from roadtrip_voice.sound import cues
from roadtrip_voice.sound.levels import CEILING

CROSSFADE_S = 1.5
DUCKED = 0.2
DIPPED = 0.1
_STOP_S = 0.3
_FALL_S = 0.08
_RISE_S = 0.7
_DUCK_HOLD_S = 0.5  # bridges the gaps between clauses
_HUSH_S = 0.01
_LIMITER_RELEASE_S = 1.0


class Speak(NamedTuple):
    number: int  # rises with each piece
    audio: Audio


class PlayCue(NamedTuple):
    cue: Cue


class Hush(NamedTuple):
    pass


class Controls(NamedTuple):
    voice: float = 1.0
    music: float = 1.0
    dipped: bool = False
    paused: bool = False


class ChangeTrack(NamedTuple):
    number: int
    crossfade: bool  # False when no track follows, which should stop the music promptly


class Music(NamedTuple):
    audio: Audio  # the next samples of the current track


Order: TypeAlias = Speak | PlayCue | Hush | Controls | ChangeTrack | Music


class Progress(NamedTuple):
    spoken: int  # the number of the last piece played to its end
    piece: int  # the number of the one being played, or 0
    into_piece: int  # in samples
    track: int
    into_track: int


@dataclass
class _Fader:
    gain: float

    def towards(self, target: float, samples: int, step: float) -> "Audio | float":
        """The gain for each of the next samples, moving by at most `step` a sample."""
        if self.gain == target:
            return target
        moves = np.arange(1, samples + 1, dtype=np.float32) * np.float32(step)
        falling = target < self.gain
        gains: Audio = (
            np.maximum(self.gain - moves, target) if falling else np.minimum(self.gain + moves, target)
        )
        self.gain = target if abs(target - self.gain) <= samples * step else float(gains[-1])
        return gains


class _Tape:
    """Samples waiting to be played. It plays silence when it runs out."""

    def __init__(self, *chunks: Audio) -> None:
        self.chunks = deque(chunks)
        self.played = 0

    def take(self, samples: int) -> Audio:
        taken, filled = np.zeros(samples, np.float32), 0
        while self.chunks and filled < samples:
            chunk = self.chunks.popleft()
            used = min(len(chunk), samples - filled)
            taken[filled : filled + used] = chunk[:used]
            filled += used
            if used < len(chunk):
                self.chunks.appendleft(chunk[used:])
        self.played += filled
        return taken

    def faded(self, samples: int, gain: float = 1.0) -> "_Tape":
        """What is left, dying away at constant power against a track that fades in."""
        samples = min(samples, sum(map(len, self.chunks)))
        return _Tape(self.take(samples) * np.sqrt(np.linspace(gain, 0, samples, dtype=np.float32)))


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._controls = Controls()
        self._pieces: deque[tuple[int, _Tape]] = deque()
        self._spoken = 0
        self._cues: list[tuple[Cue | None, _Tape]] = []
        self._track_number = 0
        self._track = _Tape()
        self._leaving: list[_Tape] = []
        self._duck_for = 0
        self._voice, self._music, self._fade_in = _Fader(1), _Fader(1), _Fader(1)
        self._limit = 1.0

    @property
    def progress(self) -> Progress:
        number, tape = self._pieces[0] if self._pieces else (0, _Tape())
        return Progress(self._spoken, number, tape.played, self._track_number, self._track.played)

    def obey(self, order: Order) -> None:
        match order:
            case Speak(number, audio):
                self._pieces.append((number, _Tape(audio)))
            case PlayCue(cue):
                self._cues.append((cue, _Tape(cues.render(cue, self._rate))))
            case Hush():
                self._hush()
            case Controls():
                self._controls = order
            case ChangeTrack(number, crossfade):
                self._change_track(number, crossfade)
            case Music(audio):
                self._track.chunks.append(audio)

    def render(self, samples: int) -> Audio:
        voice = self._render_speech(samples)
        for cue, tape in self._cues:
            voice += tape.take(samples)
            if cue not in (Cue.CHIME, Cue.TICK, None):
                self._duck_for = self._samples(_DUCK_HOLD_S)
        self._cues = [(cue, tape) for cue, tape in self._cues if tape.chunks]
        voice *= self._voice.towards(_gain(self._controls.voice), samples, 1 / self._samples(_FALL_S))
        mix = voice + self._render_music(samples)
        self._duck_for = max(0, self._duck_for - samples)
        return self._limited(mix)

    def _samples(self, seconds: float) -> int:
        return round(seconds * self._rate)

    def _hush(self) -> None:
        cut = [tape for cue, tape in self._cues if cue != Cue.CHIME]
        self._cues = [(cue, tape) for cue, tape in self._cues if cue == Cue.CHIME]
        if self._pieces:
            cut.append(self._pieces[0][1])
            self._spoken = self._pieces[-1][0]
            self._pieces.clear()
        self._cues += [(None, tape.faded(self._samples(_HUSH_S))) for tape in cut if tape.played]

    def _change_track(self, number: int, crossfade: bool) -> None:
        fade = self._samples(CROSSFADE_S if crossfade else _STOP_S)
        self._leaving = [tape.faded(fade) for tape in self._leaving]
        if self._music.gain > 0:
            self._leaving.append(self._track.faded(fade, self._fade_in.gain))
        self._track_number, self._track, self._fade_in = number, _Tape(), _Fader(0)

    def _render_speech(self, samples: int) -> Audio:
        speech, filled = np.zeros(samples, np.float32), 0
        chiming = any(cue == Cue.CHIME for cue, _ in self._cues)
        while self._pieces and filled < samples:
            self._duck_for = self._samples(_DUCK_HOLD_S)
            number, tape = self._pieces[0]
            if chiming and not tape.played:
                break
            before = tape.played
            speech[filled:] = tape.take(samples - filled)
            filled += tape.played - before
            if not tape.chunks:
                self._spoken = number
                self._pieces.popleft()
        return speech

    def _render_music(self, samples: int) -> Audio:
        controls = self._controls
        share = 0.0 if controls.paused else DIPPED if controls.dipped else 1.0
        if self._duck_for:
            share = min(share, DUCKED * _gain(controls.voice))  # soft speech needs softer music under it
        target = share * _gain(controls.music)
        if controls.paused and self._music.gain == 0:
            return np.zeros(samples, np.float32)
        ramp_s = _FALL_S if target < self._music.gain else _RISE_S
        music = np.zeros(samples, np.float32)
        if self._track.chunks:
            fade_in = self._fade_in.towards(1, samples, 1 / self._samples(CROSSFADE_S))
            music += self._track.take(samples) * np.sqrt(fade_in)
        for tape in self._leaving:
            music += tape.take(samples)
        self._leaving = [tape for tape in self._leaving if tape.chunks]
        music *= self._music.towards(target, samples, 1 / self._samples(ramp_s))
        return music

    def _limited(self, mix: Audio) -> Audio:
        """Turns the whole mix down just in time for a peak, since clipping would be harsh and loud."""
        size = np.abs(mix)
        allowed = CEILING / max(float(size.max(initial=0)), CEILING)
        if allowed == self._limit == 1:
            return mix
        gain = min(allowed, self._limit + len(mix) / self._samples(_LIMITER_RELEASE_S))
        reached_at = int(np.argmax(size * self._limit > CEILING)) if gain < self._limit else len(mix)
        mix *= np.interp(np.arange(len(mix)), [-1, reached_at], [self._limit, gain]).astype(np.float32)
        self._limit = gain
        return mix


def _gain(level: float) -> float:
    """Equal steps of level should sound about equal."""
    return float(min(max(level, 0.0), 1.0) ** 1.6)
