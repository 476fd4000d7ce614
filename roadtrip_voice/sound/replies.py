"""Feeds replies to the mixer a clause at a time, and remembers when each word was said."""

import itertools
import math
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import soxr

from roadtrip_voice.ports import RATE, Audio, Cue, Part, Recording
from roadtrip_voice.sound import cues
from roadtrip_voice.sound.clauses import clauses
from roadtrip_voice.sound.levels import level_speech
from roadtrip_voice.sound.mixer import Hush, Order, Progress, Speak
from roadtrip_voice.sound.voices import Voice

_AHEAD_S = 3.0  # a slow board needs about this long for its next clause
_PAUSE_AFTER_RECORDING_S = 0.2
_WORD_SLACK_S = 0.3  # a word's time is only estimated, from its place in the clause
_PIECES_REMEMBERED = 200
_MOST_PREPARED = 60


@dataclass
class _Piece:
    order: Speak
    text: str
    started: bool = False


@dataclass
class _Said:
    text: str
    start_s: float
    length_s: float
    stopped_s: float

    def words_between(self, start_s: float, end_s: float) -> Iterable[str]:
        words = self.text.split()
        edges = [0, *itertools.accumulate(len(word) + 1 for word in words)]
        times = [self.start_s + self.length_s * edge / max(1, edges[-1]) for edge in edges]
        for word, (begins_s, ends_s) in zip(words, itertools.pairwise(times), strict=True):
            earliest_s = max(self.start_s, begins_s - _WORD_SLACK_S)
            latest_s = min(self.stopped_s, ends_s + _WORD_SLACK_S)
            if earliest_s < latest_s and earliest_s <= end_s and latest_s >= start_s:
                yield word


class Replies:
    """One thread calls `feed`. The rest may be called from any thread, and never waits for the voice."""

    def __init__(self, voice: Voice, rate: int, send: Callable[[Order], None]) -> None:
        self._voice, self._rate, self._send = voice, rate, send
        self._lock = threading.Lock()
        self._waiting: deque[Part] = deque()  # a part stays here while it is being rendered
        self._in_mixer: deque[_Piece] = deque()
        self._said: deque[_Said] = deque(maxlen=_PIECES_REMEMBERED)
        self._likely: deque[str] = deque()
        self._numbers = itertools.count(1)
        self._hushes = 0
        self._into_first = 0
        self._finished_s = -math.inf
        self.now_s = 0.0

    @property
    def speaking(self) -> bool:
        with self._lock:
            return bool(self._waiting or self._in_mixer)

    @property
    def silent_s(self) -> float:
        """How long ago the mixer finished its last piece. For ever, if a hush has come since."""
        return self.now_s - self._finished_s

    def say(self, parts: Sequence[Part]) -> None:
        with self._lock:
            for part in parts:
                is_text = isinstance(part, str) and not isinstance(part, Cue)
                self._waiting.extend(clauses(str(part)) if is_text else [part])

    def prepare(self, texts: Iterable[str]) -> None:
        likely = dict.fromkeys(clause for text in texts for clause in clauses(text))
        with self._lock:
            self._likely = deque(itertools.islice(likely, _MOST_PREPARED))

    def hush(self) -> None:
        with self._lock:
            self._hushes += 1
            self._finished_s = -math.inf
            self._waiting.clear()
            self._drop_from_mixer()
            self._send(Hush())

    def feed(self) -> bool:
        """Renders one part if the mixer will soon need it, or one likely clause if idle. True if it did."""
        with self._lock:
            hushes = self._hushes
            ahead = sum(len(piece.order.audio) for piece in self._in_mixer) - self._into_first
            part = self._waiting[0] if self._waiting and ahead < _AHEAD_S * self._rate else None
            idle = not (self._waiting or self._in_mixer)
            likely = self._likely.popleft() if idle and self._likely else None
        if likely:
            self._voice.render(likely)
        if part is None:
            return likely is not None
        audio, text = self._render(part)
        with self._lock:
            if hushes == self._hushes:
                self._waiting.popleft()
                self._in_mixer.append(_Piece(Speak(next(self._numbers), audio), text))
                self._send(self._in_mixer[-1].order)
        return True

    def follow(self, progress: Progress, now_s: float) -> None:
        with self._lock:
            self.now_s, self._into_first = now_s, 0
            while self._in_mixer and self._in_mixer[0].order.number <= progress.spoken:
                piece, self._finished_s = self._in_mixer.popleft(), now_s
                self._note_start(piece, len(piece.order.audio))
            if self._in_mixer and self._in_mixer[0].order.number == progress.piece and progress.into_piece:
                self._into_first = progress.into_piece
                self._note_start(self._in_mixer[0], progress.into_piece)

    def resend(self) -> None:
        """Gives a new mixer what the last one had not finished saying."""
        with self._lock:
            orders = [(piece.order, piece.text) for piece in self._in_mixer]
            self._drop_from_mixer()
            self._send(Hush())
            for order, text in orders:
                self._in_mixer.append(_Piece(Speak(next(self._numbers), order.audio), text))
                self._send(self._in_mixer[-1].order)

    def spoken_between(self, start_s: float, end_s: float) -> str:
        with self._lock:
            near = [said for said in self._said if said.start_s <= end_s and said.stopped_s >= start_s]
            return " ".join(word for said in near for word in said.words_between(start_s, end_s))

    def _drop_from_mixer(self) -> None:
        self._in_mixer.clear()
        self._into_first = 0
        if self._said:
            self._said[-1].stopped_s = min(self._said[-1].stopped_s, self.now_s + 0.05)

    def _note_start(self, piece: _Piece, played: int) -> None:
        if not piece.started:
            piece.started = True
            start_s, length_s = self.now_s - played / self._rate, len(piece.order.audio) / self._rate
            self._said.append(_Said(piece.text, start_s, length_s, start_s + length_s))

    def _render(self, part: Part) -> tuple[Audio, str]:
        if isinstance(part, Cue):
            return cues.render(part, self._rate), ""
        if isinstance(part, Recording):
            audio = soxr.resample(level_speech(part.audio, RATE), RATE, self._rate)
            return np.pad(audio, (0, round(_PAUSE_AFTER_RECORDING_S * self._rate))), part.text
        return self._voice.render(part), part
