"""Carries out what the rules want done, and keeps the speakers and the ears in step with the state."""

from collections.abc import Sequence
from dataclasses import dataclass

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Effect, Event, MusicEffect
from roadtrip_voice.ports import Pairing
from roadtrip_voice.referee.announcer import Announcer
from roadtrip_voice.referee.dj import DJ
from roadtrip_voice.referee.identity import Identity
from roadtrip_voice.referee.listening import Listening
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.referee.turns import Turns
from roadtrip_voice.user_files import BadFile, apology


@dataclass
class Performer:
    saved: SavedGame
    announcer: Announcer
    dj: DJ
    identity: Identity
    listening: Listening
    turns: Turns
    pairing: Pairing | None
    skipped: list[BadFile]  # of the family's own files, until the car has been told

    def apply(self, event: Event) -> None:
        self.perform(self.saved.apply(event))

    def perform(self, effects: Sequence[Effect]) -> None:
        self.dj.set_levels(self.saved.state)
        self.announcer.respellings = self.saved.state.respellings()
        for event in [reply for effect in effects if (reply := self._perform(effect))]:
            self.apply(event)
        self.report_faults()
        self.follow(effects)

    def _perform(self, effect: Effect) -> Event | None:
        now_s = self.saved.now_s
        match effect:
            case events.Say(parts):
                self.announcer.say(parts, now_s)
            case events.Sting(cue):
                self.announcer.sting(cue, now_s)
            case events.Rolled():
                self.announcer.show(effect, now_s)
            case events.CheckSound():
                self.announcer.check_sound(now_s, self.identity.places_in_words())
            case events.Pair() | events.Unpair():
                self._pair(effect)
            case events.Wait():
                self.turns.wait(effect)
            case _ if isinstance(effect, MusicEffect):
                return self.dj.perform(effect)
        return None

    def _pair(self, effect: events.Pair | events.Unpair) -> None:
        if self.pairing is None:
            self.announce("I can pair only while I'm listening in the car.")
        elif isinstance(effect, events.Unpair):
            self.pairing.forget()
        elif effect.wanted:
            self.pairing.start()
        else:
            self.pairing.stop()

    def follow(self, effects: Sequence[Effect] = ()) -> None:
        state = self.saved.state
        self.identity.follow(state, effects)
        self.turns.follow()
        self.listening.follow(state)
        self.dj.set_levels(state)
        self.dj.play(state)
        self.dip()

    def dip(self) -> None:
        self.dj.dip(self.turns.expecting_speech)

    def announce(self, text: str) -> None:
        self.announcer.say([text], self.saved.now_s)

    def report_faults(self) -> None:
        if self.skipped and not self.saved.state.cabin.quiet:
            self.announce(apology(self.skipped))
            self.skipped.clear()
        for fault in self.saved.faults(self.saved.now_s):
            self.announce(fault)
