"""Keeps the speakers in step with the state: the track, the volumes and the dip."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Event, MoodSuggested, MusicEffect, TrackChosen, TrackFiled
from roadtrip_voice.games.core.state import State
from roadtrip_voice.games.host.talk import VOICE_LEVELS
from roadtrip_voice.games.music.volume import MUSIC_LEVELS
from roadtrip_voice.ports import Jukebox, Sound, Track
from roadtrip_voice.referee.soundtrack import Soundtrack

SOFTLY = 0.65
RETRY_FILING_S = 10.0


class DJ:
    def __init__(
        self,
        sound: Sound,
        jukebox: Jukebox,
        recent_talk: Callable[[float], str],
        *,
        background: bool,
    ) -> None:
        """`recent_talk` gives the last half minute, from a time on.

        That takes seconds, so live it runs in the `background`. Elsewhere the clock can wait.
        """
        self._sound, self._jukebox, self._recent_talk = sound, jukebox, recent_talk
        self._track: Track | None = None
        self._from_the_top = False
        self._paused = False
        self._levels: tuple[float, float] | None = None
        self._dipped = False
        self._worker = ThreadPoolExecutor(1, "transcriber") if background else None
        self.soundtrack = Soundtrack(jukebox, recent_talk, self._worker)
        self._talk: Future[str] | None = None  # being transcribed for a suggestion
        self._unfiled: list[events.FileTrack] = []
        self._next_filing_s = 0.0

    def close(self) -> None:
        """Waits, because a model must not be running when the interpreter ends."""
        if self._worker:
            self._worker.shutdown(cancel_futures=True)

    def perform(self, effect: MusicEffect) -> Event | None:
        match effect:
            case events.ChooseTrack(selection, purpose, taste, after):
                return TrackChosen(self._jukebox.next_track(selection, taste, after), selection, purpose)
            case events.Rewind():
                self._from_the_top = True
            case events.SuggestMood(None) if self._worker:
                self._talk = self._talk or self._worker.submit(self._recent_talk, 0.0)
            case events.SuggestMood(genre):
                return MoodSuggested(self._jukebox.suggest(genre or self._recent_talk(0.0)))
            case events.FileTrack():
                return TrackFiled(effect.mood, saved=self._file(effect))
        return None

    def drop_suggestion(self) -> None:
        self._talk = None

    def suggestion(self) -> MoodSuggested | None:
        """Once, when the talk has been transcribed."""
        if self._talk is None or not self._talk.done():
            return None
        talk, self._talk = self._talk.result(), None
        return MoodSuggested(self._jukebox.suggest(talk))

    def _file(self, filing: events.FileTrack) -> bool:
        try:
            self._jukebox.file_under(filing.track, filing.mood)
        except RefereeError:
            self._unfiled.append(filing)
            return False
        return True

    def retry_filing(self, now_s: float) -> TrackFiled | None:
        if not self._unfiled or now_s < self._next_filing_s:
            return None
        filing = self._unfiled.pop(0)
        if self._file(filing):
            return TrackFiled(filing.mood, saved=True)
        self._next_filing_s = now_s + RETRY_FILING_S
        return None

    def track_ended(self) -> events.TrackEnded | None:
        """It ran out, or turned out to be broken."""
        finished = self._sound.finished_track()
        if finished is None:
            return None
        track, played = finished
        if not played:
            self._jukebox.skip_broken(track)
        return events.TrackEnded(played) if track == self._track else None

    def set_levels(self, state: State) -> None:
        softly = state.board.seats.asleep or state.cabin.quiet
        voice = VOICE_LEVELS[state.cabin.voice_volume] * (SOFTLY if softly else 1)
        levels = voice, MUSIC_LEVELS[state.cabin.music.volume]
        if levels != self._levels:
            self._levels = levels
            self._sound.set_levels(*levels)

    def play(self, state: State) -> None:
        self.soundtrack.rests(state)
        music = state.cabin.music
        waiting = state.moment.dormant or (music.paused and self._track is None)
        track = music.track if music.on and not waiting else None
        if track != self._track or (track and self._from_the_top):
            self._track, self._paused = track, False
            self._sound.play(track)
        self._from_the_top = False
        if track and music.paused != self._paused:
            self._paused = music.paused
            self._sound.pause(music.paused)

    def dip(self, down: bool) -> None:
        if down != self._dipped:
            self._dipped = down
            self._sound.dip(down)
