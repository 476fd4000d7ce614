"""Follows the talk for the music. It is transcribed off the hearing thread, so no command waits for it."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future

from roadtrip_voice.games.core.events import SceneChanged
from roadtrip_voice.games.core.state import State
from roadtrip_voice.music.story import Story
from roadtrip_voice.ports import Jukebox

_AT_A_PAUSE_S, _AT_THE_LATEST_S = 1.5, 7.0  # how much talk is gathered before it is read
_Reading = tuple[Mapping[str, float], int]  # the chance of each mood, and the number of words


class Soundtrack:
    def __init__(
        self, jukebox: Jukebox, recent_talk: Callable[[float], str], worker: Executor | None
    ) -> None:
        self._jukebox, self._recent_talk, self._worker = jukebox, recent_talk, worker
        self._story: Story | None = None
        self._unread_since_s: float | None = None
        self._read_until_s = 0.0
        self._reading: Future[_Reading] | None = None

    def overhear(self, state: State, text: str, now_s: float) -> SceneChanged | None:
        """Talk that was typed, or that a game has had transcribed already."""
        if story := self._followed(state, now_s):
            story.hear(*self._read(text), now_s)
        return self._change(state, now_s)

    def advance(
        self, state: State, now_s: float, talking_since_s: float | None, commanded: bool
    ) -> SceneChanged | None:
        """Nothing is begun while a command may be on its way."""
        if not (story := self._followed(state, now_s)):
            return None
        if self._reading and self._reading.done():
            story.hear(*self._reading.result(), now_s)
            self._reading = None
        if state.follows_story:
            self._unread_since_s, self._read_until_s = None, now_s
        elif self._unread_since_s is None and talking_since_s is not None:
            self._unread_since_s = max(talking_since_s, self._read_until_s)
        since_s, wait_s = self._unread_since_s, _AT_A_PAUSE_S if talking_since_s is None else _AT_THE_LATEST_S
        if since_s is not None and now_s - since_s >= wait_s and not (commanded or self._reading):
            self._unread_since_s, self._read_until_s = None, now_s
            if self._worker:
                self._reading = self._worker.submit(lambda: self._read(self._recent_talk(since_s)))
            else:
                story.hear(*self._read(self._recent_talk(since_s)), now_s)
        return self._change(state, now_s)

    def rests(self, state: State) -> bool:
        """If it does, the story so far is dropped."""
        music = state.cabin.music
        if resting := not (music.on and music.following) or music.paused or state.moment.dormant:
            self._story = self._reading = self._unread_since_s = None
        return resting

    def _followed(self, state: State, now_s: float) -> Story | None:
        if not self.rests(state) and self._story is None:
            self._story, self._read_until_s = Story(state.cabin.music.mood, now_s), now_s
        return self._story

    def _read(self, text: str) -> _Reading:
        return (self._jukebox.chances(text) if text.strip() else {}), len(text.split())

    def _change(self, state: State, now_s: float) -> SceneChanged | None:
        mood = self._story and self._story.change_from(state.cabin.music.mood, now_s)
        return SceneChanged(mood) if mood else None
