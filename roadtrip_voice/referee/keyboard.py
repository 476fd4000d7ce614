"""Playing by typing: lines stand in for the microphone, and nothing is played aloud."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.language.wake_word import address_in
from roadtrip_voice.ports import Cue, Jukebox, Match, Part, Sound, Talk, Track, Utterance
from roadtrip_voice.referee.announcer import Emit
from roadtrip_voice.referee.session import Session
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.likeness import same_name
from roadtrip_voice.text.words import plain, tidy

LONGEST_LINE = 20_000
LONGEST_WAIT_S = 1e9
TICK_S = 0.25
RECENT_S = 30.0
RECENT_LINES = 8  # about half a minute aloud, since typing takes no time


class Silence:
    """Sound in which speech takes no time and no track ever ends."""

    speaking = False

    def say(self, parts: Sequence[Part]) -> None: ...

    def cue(self, cue: Cue) -> None: ...

    def hush(self) -> None: ...

    def set_levels(self, voice: float, music: float) -> None: ...

    def dip(self, down: bool) -> None: ...

    def play(self, track: Track | None) -> None: ...

    def pause(self, paused: bool) -> None: ...

    def finished_track(self) -> tuple[Track, bool] | None:
        return None


class Keyboard:
    def __init__(
        self,
        settings: Settings,
        jukebox: Jukebox,
        emit: Emit,
        seed: int | None = None,
        sound: Sound | None = None,
    ) -> None:
        self._wake_word = settings.wake_word
        self._now_s = 0.0
        self._talk: deque[tuple[float, str]] = deque(maxlen=RECENT_LINES)
        self.session = Session(
            settings, sound or Silence(), jukebox, emit, recent_talk=self._recent_talk, seed=seed
        )
        self.session.start(invite=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.session.__exit__(*details)

    def _recent_talk(self, since_s: float) -> str:
        since_s = max(since_s, self._now_s - RECENT_S)
        return " ".join(text for said_s, text in self._talk if said_s >= since_s)

    def enter(self, line: str) -> None:
        """Raises RefereeError for a line that is neither speech nor a wait, and then nothing has changed."""
        if len(line) > LONGEST_LINE:
            raise RefereeError(f"That line is longer than {LONGEST_LINE} characters. Split it up.")
        line = tidy(line)
        name, colon, text = line.partition(":")
        if not line or line.startswith("#"):
            return
        if colon:
            self._speak(name.strip(), text.strip())
        elif plain(line).split()[:1] == ["wait"]:
            self._wait(line[len("wait") :])
        else:
            raise RefereeError(
                f"Begin a line with who is speaking, as in `Sam: {self._wake_word}, help`, or `wait 10`."
            )

    def _speak(self, name: str, text: str) -> None:
        players = self.session.players()
        speaker = Match(next((players[known] for known in players if same_name(known, name)), None))
        if address := address_in(text, self._wake_word):
            utterance = Utterance(address.text, True, tentative=not address.certain)
        else:
            self._talk.append((self._now_s, text))
            utterance = Utterance(text, False)
        parse = self.session.attention.understand(utterance)
        self.session.hear(replace(utterance, parse=parse), speaker)
        self.session.overheard()
        if not (parse.clarity.is_clear or (address and address.certain)):
            self.session.follow_story(Talk(text), speaker)

    def _wait(self, words: str) -> None:
        try:
            seconds = float(words.strip().removesuffix("seconds").removesuffix("s"))
        except ValueError:
            seconds = math.nan
        if not 0 <= seconds <= LONGEST_WAIT_S:
            raise RefereeError("`wait` needs a number of seconds, as in `wait 10`.")
        end_s = self._now_s + seconds
        while self._now_s < end_s:
            skip_s = TICK_S if self.session.waiting else max(TICK_S, self.session.idle_s)
            self._now_s = min(end_s, self._now_s + skip_s)
            self.session.advance(self._now_s)
