"""One Referee at work. `listen`, `replay`, `demo` and `type` differ only in what they feed it."""

from collections.abc import Callable
from typing import Any, Self

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.state import State
from roadtrip_voice.games.view import likely_replies, view
from roadtrip_voice.language import user_sentences
from roadtrip_voice.language.grammar import Grammar
from roadtrip_voice.ports import (
    Attention,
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
from roadtrip_voice.referee.agenda import Agenda
from roadtrip_voice.referee.announcer import Announcer, Emit
from roadtrip_voice.referee.dj import DJ
from roadtrip_voice.referee.identity import Identity
from roadtrip_voice.referee.listening import Listening
from roadtrip_voice.referee.performer import Performer
from roadtrip_voice.referee.requests import Requests
from roadtrip_voice.referee.responder import Responder
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.referee.turns import Turns
from roadtrip_voice.settings import Settings
from roadtrip_voice.understanding.parser import Parser
from roadtrip_voice.user_files import BadFile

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
        recent_talk: Callable[[float], str] | None = None,
        pairing: Pairing | None = None,
        seed: int | None = None,
        background: bool = False,
    ) -> None:
        """With `background`, slow work runs on another thread, so its timing differs from run to run."""
        skipped: list[BadFile] = []
        grammar = Grammar(user_sentences.load(settings.home, skipped.append))
        self._saved = saved = SavedGame(
            settings,
            playing=True,
            listening=voices is not None,
            seed=seed,
            skip=skipped.append,
            jukebox=jukebox,
        )
        self._announcer = Announcer(sound, saved.store, emit)
        self._agenda = Agenda(saved)
        self._dj = DJ(sound, jukebox, recent_talk or (lambda since_s: ""), background=background)
        self._identity = Identity(voices, saved.store, transcriber)
        parser = Parser(settings)
        if voices:
            parser.warm_up()
        self._listening = Listening(parser, grammar, jukebox, saved.context)
        self._turns = Turns(saved, sound, self._announcer)
        self._performer = Performer(
            saved, self._announcer, self._dj, self._identity, self._listening, self._turns, pairing, skipped
        )
        self._responder = Responder(self._performer, Requests(jukebox, transcriber, settings.wake_word), emit)
        self._looked_s = 0.0
        saved.apply(events.PoweredOn())
        self._performer.follow()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        with self._saved:
            self._dj.close()
            self._agenda.close()

    @property
    def _state(self) -> State:
        return self._saved.state

    @property
    def attention(self) -> Attention:
        return self._listening.attention(self._turns.woken)

    @property
    def waiting(self) -> bool:
        """Whether the passing of time could change anything."""
        return self._turns.waiting

    @property
    def idle_s(self) -> float:
        """When it is not `waiting`, how long until something that was set for later is due."""
        return self._agenda.idle_s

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
        self._performer.report_faults()
        self._performer.apply(events.Started(invite))

    def announce(self, text: str) -> None:
        self._performer.announce(text)

    def interrupted(self) -> None:
        """The wake word has just been recognised, and the rest is still to come."""
        self._turns.called()
        self._performer.dip()

    def overheard(self) -> None:
        """Typed conversation: it breaks a silence, and after a power cut it counts as being addressed."""
        self._turns.talked()
        if self._state.moment.dormant:
            self._performer.apply(events.Addressed())

    def follow_story(self, talk: Talk, typist: Match | None = None) -> None:
        if self._state.follows_story:
            speaker = (typist or self._identity.of_command(talk.audio, remember=False)).speaker
            self._performer.apply(events.Overheard(talk.text, speaker))
        if scene := self._dj.soundtrack.overhear(self._state, talk.text, self._saved.now_s):
            self._performer.apply(scene)

    def anticipate(self, utterance: Utterance) -> None:
        """Chimes for what sounds like a whole command, while hearing makes sure that no more follows."""
        self._responder.anticipate(utterance)

    def hear(self, utterance: Utterance, typist: Match | None = None) -> None:
        """`typist` says who spoke, in place of a voice."""
        self._agenda.heard(addressed=utterance.addressed)
        self._responder.hear(utterance, typist)

    def advance(self, now_s: float, talking_since_s: float | None = None) -> None:
        performer = self._performer
        elapsed_s, self._saved.now_s = now_s - self._saved.now_s, now_s
        self._announcer.advance(now_s)
        for event in self._turns.due(elapsed_s, talking_since_s):
            performer.apply(event)
        engaged = self._announcer.speaking or self._turns.being_addressed
        if due := self._agenda.due(talking=talking_since_s is not None, engaged=engaged):
            performer.apply(due)
        if ended := self._dj.track_ended():
            performer.apply(ended)
        if scene := self._dj.soundtrack.advance(
            self._state, now_s, talking_since_s, self._turns.expecting_speech
        ):
            performer.apply(scene)
        if now_s - self._looked_s >= LOOK_AROUND_S:
            self._looked_s = now_s
            self._catch_up()
            self._listening.follow(self._state)
            self._saved.retry(now_s)
        for news in performer.pairing.news() if performer.pairing else ():
            if not self._state.cabin.quiet:  # a code cannot wait for a lull
                self.announce(news)
        if not self._busy:
            performer.report_faults()
            if late := self._dj.suggestion() or self._dj.retry_filing(now_s):
                performer.apply(late)

    @property
    def _busy(self) -> bool:
        """Whether news that nobody is waiting for would interrupt something."""
        return self._turns.expecting_speech or self._announcer.speaking or self._state.cabin.quiet

    def _catch_up(self) -> None:
        if self._saved.catch_up():
            self._performer.apply(events.Changed())
