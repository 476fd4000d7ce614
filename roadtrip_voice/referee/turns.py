"""Whose turn it is to speak: what the Referee is waiting for, for how long, and its chime."""

from collections.abc import Iterator

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Event
from roadtrip_voice.games.core.question import Question, RollCall
from roadtrip_voice.games.core.state import State
from roadtrip_voice.ports import Cue, Match, PlayerId, Sound, Utterance
from roadtrip_voice.referee.announcer import Announcer
from roadtrip_voice.referee.lull import Lull
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.referee.timer import Timer

WOKEN_S = 5.0
COMMAND_BEGUN_S, COMMAND_S = 1.5, 8.0  # how long to wait for a command to go on, and then for the rest of it
SHORT_ANSWER_S = 4.0
REACTION_S = 0.3
STALLED_S = 180.0  # of silence, after which a story may need a push


class Turns:
    def __init__(self, saved: SavedGame, sound: Sound, announcer: Announcer) -> None:
        self._saved, self._sound, self._announcer = saved, sound, announcer
        self._answer, self._woken, self._command, self._stall = Timer(), Timer(), Timer(), Timer()
        self._stall.start(0.0, STALLED_S, grace_s=0.0, restarts_on_talk=True)
        self._lull = Lull()
        self._asked_s = 0.0
        self._opened: tuple[Question | None, float] = (None, 0.0)  # the latest question, and when it was new
        self._waker: PlayerId | None = None
        self._chimed = False  # for the command that is coming, before it was over
        self.cut_off = False  # that command interrupted a reply

    @property
    def _state(self) -> State:
        return self._saved.state

    @property
    def _now_s(self) -> float:
        return self._saved.now_s

    @property
    def woken(self) -> bool:
        """The wake word was just said alone."""
        return self._woken.running

    @property
    def waiting(self) -> bool:
        return self._answer.running or self.woken or self._announcer.speaking

    @property
    def expecting_speech(self) -> bool:
        """Every reason for it is a running timer, so music that dips for it always comes back."""
        question = self._state.question
        awaited = self._answer.running and question is not None and not question.is_story
        return awaited or self.woken or self._command.running

    @property
    def being_addressed(self) -> bool:
        return self.woken or self._command.running

    # Being called

    def called(self) -> None:
        if not (self._command.running or self.woken):
            self.cut_off = self._chimed = False
        self.hush()
        self.command_goes_on()

    def command_goes_on(self) -> None:
        self._command.start(self._now_s, COMMAND_BEGUN_S, grace_s=COMMAND_S)

    def command_ends(self) -> None:
        self._command.stop()

    def utterance_dealt_with(self, *, was_the_wake_word: bool) -> None:
        self._chimed, self.cut_off = False, self.cut_off and was_the_wake_word

    def wake(self, waker: PlayerId | None) -> None:
        self._waker = waker
        self._woken.start(self._now_s, WOKEN_S, grace_s=COMMAND_S)

    def woken_by(self, speaker: PlayerId | None) -> bool:
        return self.woken and (None in (speaker, self._waker) or speaker == self._waker)

    def unwake(self) -> None:
        self._woken.stop()

    def chime(self) -> None:
        if not self._chimed:
            self._chimed = True
            self._sound.cue(Cue.CHIME)

    def hush(self) -> None:
        if self._announcer.speaking:
            self.cut_off = True
            self._saved.apply(events.CutOff())
        self._announcer.hush()

    # Waiting for an answer

    def wait(self, wait: events.Wait) -> None:
        question, self._asked_s = self._state.question, self._now_s
        if question and question.reading_s and question != self._opened[0]:
            self._opened = question, self._now_s
        grace_s = question.limit_s + 3 if question and question.pause_s else SHORT_ANSWER_S
        self._answer.start(self._now_s, wait.seconds, grace_s, restarts_on_talk=wait.restarts_on_talk)

    def postpone_answer(self, seconds: float) -> None:
        self._answer.postpone(seconds)

    def talked(self) -> None:
        self._answer.talked(self._now_s)
        self._stall.talked(self._now_s)

    def after_a_lull(self, missed: events.Missed) -> None:
        self._lull.wait(missed, self._state.question, self._now_s)

    def meant_for_the_last_question(self, utterance: Utterance, match: Match) -> bool:
        """A late answer in an unclear voice must not be put down to the next player in a roll call.

        Nor does an answer that is said twice answer the next question too.
        """
        question, opened_s = self._opened
        if utterance.audio is None:
            return False
        if question and question.reading_s and utterance.start_s < opened_s + question.reading_s:
            return question == self._state.question
        too_soon = utterance.start_s < self._asked_s + REACTION_S
        return too_soon and match.speaker is None and isinstance(self._state.question, RollCall)

    def follow(self) -> None:
        state = self._state
        awaits_lull = state.follows_story and self._answer.measures_silence
        if not (state.question or awaits_lull) or state.cabin.quiet or state.moment.dormant:
            self._answer.stop()

    def due(self, elapsed_s: float, talking_since_s: float | None) -> Iterator[Event]:
        """What the timers have to tell the rules. Apply each event before asking for the next."""
        now_s = self._now_s
        if missed := self._lull.due(self._state.question, now_s, talking_since_s):
            yield missed
        if self._announcer.speaking or self.woken or self._command.running or self._lull.timer.running:
            self._answer.postpone(elapsed_s)
        elif self._answer.runs_out(now_s, talking_since_s):
            yield events.TimedOut()
        for timer in (self._woken, self._command):
            if timer.runs_out(now_s, talking_since_s) and not self.woken:
                yield events.Addressed()
        if self._stall.runs_out(now_s, now_s if self._announcer.speaking else talking_since_s):
            yield events.Stalled()
