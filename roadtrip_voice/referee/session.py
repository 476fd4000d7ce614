"""One Referee at work. `listen`, `replay`, `demo` and `type` differ only in what they feed it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Effect, Event, Heard, MusicEffect
from roadtrip_voice.games.core.question import Question, RollCall
from roadtrip_voice.games.core.state import Player, State
from roadtrip_voice.games.view import likely_replies, view
from roadtrip_voice.language import user_sentences
from roadtrip_voice.language.grammar import Grammar
from roadtrip_voice.ports import (
    RATE,
    Attention,
    Cue,
    Jukebox,
    Match,
    Pairing,
    PlayerId,
    Sound,
    Talk,
    Transcriber,
    Utterance,
    Voices,
)
from roadtrip_voice.referee.announcer import Announcer, Emit
from roadtrip_voice.referee.dj import DJ
from roadtrip_voice.referee.identity import Identity
from roadtrip_voice.referee.listening import Listening
from roadtrip_voice.referee.lull import Lull
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.referee.timer import Timer
from roadtrip_voice.settings import Settings
from roadtrip_voice.understanding.parser import Outcome, Parser, Understanding
from roadtrip_voice.user_files import BadFile, apology

WOKEN_S = 5.0
COMMAND_S = 8.0  # how long to wait for the rest of a command that has begun
SHORT_ANSWER_S = 4.0
REACTION_S = 0.3
STALLED_S = 180.0  # of silence, after which a story may need a push
LOOK_AROUND_S = 1.0  # between checks for new players and new moods


class Session:
    def __init__(
        self,
        settings: Settings,
        sound: Sound,
        jukebox: Jukebox,
        emit: Emit,
        *,
        voices: Voices | None = None,
        transcriber: Transcriber | None = None,
        recent_talk: Callable[[], str] | None = None,
        pairing: Pairing | None = None,
        seed: int | None = None,
        background: bool = False,
    ) -> None:
        """With `background`, slow work runs on another thread, so its timing differs from run to run."""
        self._skipped: list[BadFile] = []
        grammar = Grammar(user_sentences.load(settings.home, self._skipped.append))
        self._saved = saved = SavedGame(
            settings, playing=True, listening=voices is not None, seed=seed, skip=self._skipped.append
        )
        self._sound, self._emit, self._pairing = sound, emit, pairing
        self._announcer = Announcer(sound, saved.store, emit)
        self._dj = DJ(sound, jukebox, recent_talk or str, background=background)
        self._identity = Identity(voices, saved.store, transcriber)
        parser = Parser(settings)
        if voices:
            parser.warm_up()
        self._listening = Listening(parser, grammar, jukebox, saved.store, saved.state)
        self._now_s = self._looked_s = self._asked_s = 0.0
        self._opened: tuple[Question | None, float] = (None, 0.0)  # the latest question, and when it was new
        self._answer_timer, self._woken_timer, self._command_timer = Timer(), Timer(), Timer()
        self._lull = Lull()
        self._stall_timer = Timer()
        self._stall_timer.start(0.0, STALLED_S, grace_s=0.0, restarts_on_talk=True)
        self._waker: PlayerId | None = None
        self._cut_off = False  # the command that is coming interrupted a reply
        self._chimed = False  # for that command, before it was over
        self._set_moment(dormant=True)
        self._identity.follow(saved.state)
        self._follow()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._dj.close()
        self._saved.__exit__(*details)

    @property
    def _state(self) -> State:
        return self._saved.state

    @property
    def attention(self) -> Attention:
        return self._listening.attention(woken=self._woken_timer.running)

    @property
    def waiting(self) -> bool:
        """Whether the passing of time could change anything."""
        return self._answer_timer.running or self._woken_timer.running or self._announcer.speaking

    def state(self) -> dict[str, Any]:
        return view(self._state, self._saved.context)

    def likely_replies(self) -> list[str]:
        """Worth rendering ahead, likeliest first."""
        return [self._announcer.as_spoken(each) for each in likely_replies(self._state)]

    def players(self) -> dict[str, PlayerId]:
        """Those who can speak, by name and nickname, which leaves out the pretend players."""
        self._catch_up()
        people = self._state.people.items()
        return {name: player for player, person in people if person.is_person for name in person.names}

    def start(self, *, invite: bool = True) -> None:
        """Greets the car. With `invite`, an empty car is enrolled and a lone player is offered a game."""
        self._report_faults()
        self._apply(events.Started(invite))

    def announce(self, text: str) -> None:
        self._announcer.say([text], self._now_s)

    def interrupted(self) -> None:
        """The wake word has just been recognised, and the rest is still to come."""
        if not (self._command_timer.running or self._woken_timer.running):
            self._cut_off = self._chimed = False
        self._hush()
        self._command_timer.start(self._now_s, 1.5, grace_s=COMMAND_S)
        self._dip()

    def overheard(self) -> None:
        """Typed conversation: it breaks a silence, and after a power cut it counts as being addressed."""
        self._answer_timer.talked(self._now_s)
        self._stall_timer.talked(self._now_s)
        if self._state.moment.dormant:
            self._apply(events.Addressed())

    def follow_story(self, talk: Talk, typist: Match | None = None) -> None:
        if self._state.follows_story:
            speaker = (typist or self._identity.of_command(talk.audio, remember=False)).speaker
            self._apply(events.Overheard(talk.text, speaker))

    def anticipate(self, utterance: Utterance) -> None:
        """Chimes for what sounds like a whole command, while hearing makes sure that no more follows."""
        understood = self._listening.understand(utterance, self._woken_timer.running, self._now_s)
        if understood.outcome is Outcome.OBEY:
            self._acknowledge(understood.found.meanings[0].intent)
            self._command_timer.start(self._now_s, 1.5, grace_s=COMMAND_S)

    def hear(self, utterance: Utterance, typist: Match | None = None) -> None:
        """`typist` says who spoke, in place of a voice."""
        self._command_timer.stop()
        if utterance.addressed and not (utterance.text or utterance.evidence):
            self._wake(utterance, typist)
        else:
            understood = self._listening.understand(utterance, self._woken_timer.running, self._now_s)
            if understood.outcome is Outcome.OBEY or not utterance.tentative:
                self._respond(utterance, understood, typist)
            self._cut_off = False
        self._chimed = False
        self._dip()

    def _wake(self, utterance: Utterance, typist: Match | None) -> None:
        self._acknowledge("Wake")
        self._waker = (typist or self._identity.of_command(utterance.audio)).speaker
        self._woken_timer.start(self._now_s, WOKEN_S, grace_s=COMMAND_S)
        self._report("heard", Heard("Wake", speaker=self._waker), "")

    def _respond(self, utterance: Utterance, understood: Understanding, typist: Match | None) -> None:
        found, audio, obey = understood.found, utterance.audio, understood.outcome is Outcome.OBEY
        if utterance.addressed and obey:
            self._acknowledge(found.meanings[0].intent)
        match = typist or (
            self._identity.of_answer(audio, found.meanings[0], self._state)
            if found.is_answer and obey
            else self._identity.of_command(audio, remember=understood.outcome is not Outcome.MISS)
        )
        same_voice = None in (match.speaker, self._waker) or match.speaker == self._waker
        addressed = utterance.addressed or (self._woken_timer.running and same_voice)
        if not addressed and self._meant_for_the_last_question(utterance, match):
            return
        heard = self._as_heard(utterance, understood, match, addressed)
        if heard and obey and (addressed or found.is_answer):
            self._listening.note(understood, self._now_s)
            self._obey(utterance, heard, found.text)
            return
        if addressed:
            self._hush()
            self._woken_timer.stop()
        if heard and addressed and understood.outcome is Outcome.ASK:
            if not (found.missing or self._state.cabin.quiet):
                self._report("guess", heard, found.text)
            self._apply(events.Guessed(heard, found.missing, found.choices))
        elif addressed or (
            self._state.question and utterance.text and not (self._announcer.speaking or found.only_talk)
        ):
            missed = events.Missed(match.speaker, addressed, heard)
            if addressed or utterance.evidence is None:
                self._apply(missed)
            else:
                self._lull.wait(missed, self._state.question, self._now_s)

    def _as_heard(
        self, utterance: Utterance, understood: Understanding, match: Match, addressed: bool
    ) -> Heard | None:
        music, commands = self._state.cabin.music, []
        for meaning in understood.found.meanings:
            intent, slots = meaning.intent, dict(meaning.slots)
            if intent in ("Stop", "Cancel") and self._only_pairing:
                intent = "StopPairing"
            elif intent == "Stop" and self._cut_off:
                slots = {"what": "speech"}
            elif intent == "Stop" and music.on:
                intent = "StopMusic"
            commands.append(Heard(intent, slots, match.speaker, match.likeliest, addressed))
        if not commands:
            return None
        return replace(
            commands[0],
            is_answer=understood.found.is_answer,
            seconds=0.0 if utterance.audio is None else len(utterance.audio) / RATE,
            cut_short=utterance.cut_short,
            probable=match.probable,
            stranger=match.stranger,
            sounds=self._identity.name_sounds(utterance.audio, commands[0], self._state),
            then=commands[1:],
        )

    @property
    def _only_pairing(self) -> bool:
        """Whether a pairing is all that "stop" or "cancel" could be about."""
        idle = not (self._state.question or self._state.cabin.music.on)
        return idle and self._pairing is not None and self._pairing.open

    def _obey(self, utterance: Utterance, heard: Heard, text: str) -> None:
        self._answer_timer.postpone(0.0 if heard.is_answer else heard.seconds)
        if heard.addressed:
            self._report("heard", heard, text)
        names, mood, audible = self._state.people, self._state.cabin.music.mood, self._audible(heard.intent)
        effects = self._saved.apply(heard, [] if utterance.audio is None else [utterance.audio])
        if heard.addressed or events.Taken() in effects:
            self._woken_timer.stop()
            if not utterance.addressed:
                self._announcer.hush()
                self._chime(audible)
            if not heard.addressed:
                self._report("heard", heard, text, names)
        if self._state.cabin.quiet or self._state.cabin.music.mood != mood:
            self._dj.drop_suggestion()
        self._perform(effects)

    def _meant_for_the_last_question(self, utterance: Utterance, match: Match) -> bool:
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

    def _report(
        self, kind: str, heard: Heard, text: str, people: dict[PlayerId, Player] | None = None
    ) -> None:
        person = (people or self._state.people).get(heard.speaker or 0)
        event = {"type": kind, "t": round(self._now_s, 2), "speaker": person and person.name, "text": text}
        for command in (heard, *heard.then):
            self._emit(event | {"intent": command.intent, "slots": command.slots})

    def _acknowledge(self, intent: str) -> None:
        self._hush()
        self._chime(self._audible(intent))

    def _audible(self, intent: str) -> bool:
        return intent == "CarryOn" or not (self._state.cabin.quiet or intent == "Quiet")

    def _chime(self, audible: bool) -> None:
        if audible and not self._chimed:
            self._chimed = True
            self._sound.cue(Cue.CHIME)

    def _hush(self) -> None:
        """A question that was cut off is asked again."""
        self._cut_off |= self._announcer.speaking
        if self._announcer.speaking and self._state.question and not self._state.question.is_story:
            self._set_moment(last_asked=None)
        self._announcer.hush()

    def _set_moment(self, **changes: Any) -> None:
        self._saved.state = replace(self._state, moment=replace(self._state.moment, **changes))

    def advance(self, now_s: float, talking_since_s: float | None = None) -> None:
        elapsed_s, self._now_s = now_s - self._now_s, now_s
        self._announcer.advance(now_s)
        if missed := self._lull.due(self._state.question, now_s, talking_since_s):
            self._apply(missed)
        timers = (self._woken_timer, self._command_timer, self._lull.timer)
        if self._announcer.speaking or any(timer.running for timer in timers):
            self._answer_timer.postpone(elapsed_s)
        elif self._answer_timer.runs_out(now_s, talking_since_s):
            self._apply(events.TimedOut())
        for timer in (self._woken_timer, self._command_timer):
            if timer.runs_out(now_s, talking_since_s) and not self._woken_timer.running:
                self._apply(events.Addressed())
        if self._stall_timer.runs_out(now_s, now_s if self._announcer.speaking else talking_since_s):
            self._apply(events.Stalled())
        if chosen := self._dj.follow_on(self._state):
            self._apply(chosen)
        if now_s - self._looked_s >= LOOK_AROUND_S:
            self._looked_s = now_s
            self._catch_up()
            self._listening.follow(self._state)
            self._saved.retry(now_s)
        for news in self._pairing.news() if self._pairing else ():
            if not self._state.cabin.quiet:  # a code cannot wait for a lull
                self.announce(news)
        if not self._busy:
            self._report_faults()
            if late := self._dj.suggestion() or self._dj.retry_filing(now_s):
                self._apply(late)

    @property
    def _busy(self) -> bool:
        """Whether news that nobody is waiting for would interrupt something."""
        return self._expecting_speech or self._announcer.speaking or self._state.cabin.quiet

    def _catch_up(self) -> None:
        if self._saved.catch_up():
            self._apply(events.Changed())

    def _apply(self, event: Event) -> None:
        self._perform(self._saved.apply(event))

    def _perform(self, effects: Sequence[Effect]) -> None:
        self._dj.set_levels(self._state)
        self._announcer.respellings = self._state.respellings()
        follow_ups: list[Event | None] = []
        for effect in effects:
            match effect:
                case events.Say(parts):
                    self._announcer.say(parts, self._now_s)
                case events.Sting(cue):
                    self._announcer.sting(cue, self._now_s)
                case events.CheckSound():
                    self._announcer.check_sound(self._now_s)
                case events.Pair(wanted):
                    self._pair(wanted)
                case events.Wait(seconds, restarts_on_talk):
                    question, self._asked_s = self._state.question, self._now_s
                    if question and question.reading_s and question != self._opened[0]:
                        self._opened = question, self._now_s
                    grace_s = question.limit_s + 3 if question and question.pause_s else SHORT_ANSWER_S
                    self._answer_timer.start(self._now_s, seconds, grace_s, restarts_on_talk=restarts_on_talk)
                case _ if isinstance(effect, MusicEffect):
                    follow_ups.append(self._dj.perform(effect))
        for event in filter(None, follow_ups):
            self._apply(event)
        self._report_faults()
        self._identity.follow(self._state, effects)
        self._follow()

    def _pair(self, wanted: bool) -> None:
        if self._pairing is None:
            self.announce("I can pair only while I'm listening in the car.")
        elif wanted:
            self._pairing.start()
        else:
            self._pairing.stop()

    def _follow(self) -> None:
        state = self._state
        awaits_lull = state.follows_story and self._answer_timer.measures_silence
        if not (state.question or awaits_lull) or state.cabin.quiet or state.moment.dormant:
            self._answer_timer.stop()
        self._listening.follow(state)
        self._dj.set_levels(state)
        self._dj.play(state)
        self._dip()

    def _dip(self) -> None:
        """Every reason for the dip is a running timer, so the music always comes back."""
        self._dj.dip(self._expecting_speech)

    @property
    def _expecting_speech(self) -> bool:
        question = self._state.question
        awaited = self._answer_timer.running and question is not None and not question.is_story
        return awaited or self._woken_timer.running or self._command_timer.running

    def _report_faults(self) -> None:
        if self._skipped and not self._state.cabin.quiet:
            self.announce(apology(self._skipped))
            self._skipped.clear()
        for fault in self._saved.faults(self._now_s):
            self.announce(fault)
