"""Text to audio, through Piper or pyttsx3, each in a process that is replaced when it dies or hangs."""

import functools
import importlib.util
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soxr

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.children import Child, ChildError
from roadtrip_voice.sound.clauses import clauses
from roadtrip_voice.sound.levels import level_speech

REFEREE = "piper-ljspeech"
LOAD_TIMEOUT_S = 40.0
CLAUSE_TIMEOUT_S = 12.0
CACHE_BYTES = 12_000_000
PLAINER_VOICE = "My usual voice isn't working, so I'm using a plainer one. Running setup again should fix it."
NO_VOICE = "I can't speak, because espeak isn't working. Run the doctor command to find out why."

_ENVIRONMENT = {
    "PULSE_SERVER": "unix:/dev/null",  # espeak would connect with nothing to play, and hang with the server
    "MALLOC_MMAP_THRESHOLD_": "131072",  # fixed, so that Piper's scratch memory goes back to the system
}
_PAUSE_AFTER_S = {".": 0.25, "!": 0.25, "?": 0.25, ":": 0.2, ";": 0.2, ",": 0.1}


class Engine:
    """One speech process, given a Piper model or the name of an espeak variant."""

    def __init__(self, voice: Path | str, speech_rate: float) -> None:
        self.is_piper = isinstance(voice, Path)
        self._request = (voice, speech_rate)
        self._child: Child | None = None
        self._loaded = self._closed = False

    def start(self) -> Child:
        """Begins loading, without waiting for it."""
        if self._closed:
            raise ChildError("it was closed")
        if self._child is None:
            self._child, self._loaded = Child("roadtrip_voice.sound.engines", _ENVIRONMENT), False
            self._child.send(self._request)
        return self._child

    def render(self, clause: str) -> tuple[Audio, int]:
        try:
            return self._ask(clause)
        except OSError:
            return self._ask(clause)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _ask(self, clause: str) -> tuple[Audio, int]:
        try:
            child = self.start()
            self._loaded = self._loaded or child.receive(LOAD_TIMEOUT_S)
            child.send(clause)
            audio, rate = child.receive(CLAUSE_TIMEOUT_S)
        except OSError:
            self._stop()
            raise
        return _with_even_pause(audio, rate, clause), rate

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()


def _with_even_pause(audio: Audio, rate: int, clause: str) -> Audio:
    """Engines pad each clause with their own silence, which delays a reply and breaks its rhythm."""
    loud = np.flatnonzero(np.abs(audio) > 0.01)
    if len(loud):
        audio = level_speech(audio[max(0, loud[0] - rate // 50) : loud[-1] + rate // 25], rate)
    return np.pad(audio, (0, round(_PAUSE_AFTER_S.get(clause[-1], 0.01) * rate)))


def piper_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def _piper_model(settings: Settings, name: str) -> Path:
    if not piper_installed():
        raise RefereeError('Piper is not installed. Install the "piper" extra, or use --voice pyttsx3.')
    return models.path(settings, name)


class Voice:
    """The Referee's own voice. It turns to pyttsx3, and reports that, when Piper fails twice running."""

    def __init__(self, settings: Settings, rate: int, report: Callable[[str], None]) -> None:
        self._rate, self._report = rate, report
        self._spare = self._engine = Engine("", settings.speech_rate)
        self._cache: OrderedDict[str, tuple[Audio, int]] = OrderedDict()
        self._mute = False
        if settings.voice == "piper" or (settings.voice == "auto" and piper_installed()):
            try:
                self._engine = Engine(_piper_model(settings, REFEREE), settings.speech_rate)
            except RefereeError:
                if settings.voice == "piper":
                    raise
                report(PLAINER_VOICE)

    def start(self) -> None:
        self._engine.start()

    def close(self) -> None:
        self._mute = True
        self._spare.close()
        self._engine.close()

    def render(self, clause: str) -> Audio:
        """Empty when no engine works."""
        if clause not in self._cache:
            try:
                self._cache[clause] = self._render(clause)
            except OSError:
                if not self._mute:
                    self._report(NO_VOICE)
                self._mute = True
                return np.zeros(0, np.float32)
        self._cache.move_to_end(clause)
        audio, rate = self._cache[clause]
        while sum(kept.nbytes for kept, _ in self._cache.values()) > CACHE_BYTES:
            self._cache.popitem(last=False)
        resampled: Audio = soxr.resample(audio, rate, self._rate)
        return resampled

    def _render(self, clause: str) -> tuple[Audio, int]:
        if self._engine.is_piper:
            try:
                return self._engine.render(clause)
            except OSError:
                self._engine = self._spare
                self._cache.clear()
                self._report(PLAINER_VOICE)
        return self._engine.render(clause)


_lasting_engine = functools.cache(Engine)


def synthesise(settings: Settings, text: str, voice: str | None = None, rate: int = RATE) -> Audio:
    """Reads text in a Piper voice such as "piper-john", in "espeak" or "espeak:f3", or as the Referee.

    Each voice's process stays for the next call, until this one ends.
    """
    if voice is None:
        piper = settings.voice == "piper" or (
            settings.voice == "auto" and piper_installed() and models.available(settings, REFEREE)
        )
        voice = REFEREE if piper else "espeak"
    kind, _, variant = voice.partition(":")
    source = variant if kind == "espeak" else _piper_model(settings, voice)
    engine = _lasting_engine(source, settings.speech_rate)
    try:
        spoken = [soxr.resample(*engine.render(clause), rate) for clause in clauses(text)]
    except OSError as error:
        fix = "Install espeak-ng." if kind == "espeak" else "Run `roadtrip-voice setup` again."
        raise RefereeError(f"The voice {voice} failed ({error}). {fix}") from error
    return np.concatenate([np.zeros(0, np.float32), *spoken])
