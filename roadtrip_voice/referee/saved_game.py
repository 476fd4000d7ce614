"""The rules and the store together: an event is applied and saved before anyone hears of it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Self

from roadtrip_voice.games import engine, registry
from roadtrip_voice.games.core.context import Context, NoMusic
from roadtrip_voice.games.core.events import Effect, Event, IfUnsaved, Say, Speech
from roadtrip_voice.games.core.state import Moment
from roadtrip_voice.language import decks, templates
from roadtrip_voice.language.examples import command_examples
from roadtrip_voice.ports import Audio, Repertoire
from roadtrip_voice.settings import Settings
from roadtrip_voice.store import past
from roadtrip_voice.store.database import Stale
from roadtrip_voice.store.store import Store
from roadtrip_voice.user_files import Skip

RETRY_S = 2.0


class SavedGame:
    def __init__(
        self,
        settings: Settings,
        *,
        playing: bool = False,
        listening: bool = False,
        seed: int | None = None,
        skip: Skip = lambda fault: None,
        jukebox: Repertoire | None = None,
    ) -> None:
        self._settings, self._playing = settings, playing
        self._warned, self._next_warning_s = False, 0.0
        self.now_s = self._next_retry_s = 0.0  # on the session's clock
        self._claims: list[str] = []  # to be made when the disk has made them true
        readers = registry.DECK_READERS
        cards = decks.load(settings.home, skip, readers) if playing else decks.built_in(readers)
        with ExitStack() as stack:
            self.store = stack.enter_context(Store(settings.home, exclusive=playing))
            self.state = self.store.load()
            self._stack = stack.pop_all()
        self.context = Context(
            games=registry.GAMES,
            commands=registry.COMMANDS,
            note_text=self.store.text,
            clock=lambda: self.now_s,
            past=past.of(self.store.database),
            jukebox=jukebox or NoMusic(),
            decks=cards,
            examples=command_examples() if playing else {},
            stakes=templates.built_in().stakes if playing else {},
            wake_word=settings.wake_word,
            answer_s=settings.answer_seconds,
            brief=settings.talkative == "brief",
            seed=seed,
            listening=listening,
            unknown_words=self._unknown_words if listening else lambda text: [],
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            if self._playing and self.store.failure:
                self.store.save(self.state, [])

    def _unknown_words(self, text: str) -> list[str]:
        from roadtrip_voice.hearing.recognise.loading import unknown_words

        return unknown_words(self._settings, text)

    def faults(self, now_s: float) -> list[str]:
        """What the car should be told, once. A disk that comes and goes is mentioned hourly at most."""
        if self.state.cabin.quiet:
            return []
        faults = self.store.database.take_notices()
        if self.store.failure and not self._warned and now_s >= self._next_warning_s:
            self._warned, self._next_warning_s = True, now_s + 3600
            faults.append("I can't write to the disk, so the score is not being saved. Let's play on.")
        elif self._warned and not self.store.failure:
            self._warned = False
            faults.append("The score is being saved again.")
        if not self.store.failure:
            faults, self._claims = faults + self._claims, []
        return faults

    def retry(self, now_s: float) -> None:
        """Offers the disk what it refused, without waiting for the next move."""
        if self.store.failure and now_s >= self._next_retry_s:
            self._next_retry_s = now_s + RETRY_S
            self.store.save(self.state, [])

    def catch_up(self) -> bool:
        """Takes in what another command, such as `player add`, has changed."""
        if not self.store.changed_elsewhere:
            return False
        saved = self.store.load()
        moment = replace(self.state.moment, real=None, last_reply=())
        if self.state.people.keys() - saved.people.keys():  # a forgotten name may be anywhere in it
            moment = Moment(dormant=moment.dormant)
        self.state = replace(saved, moment=moment)
        return True

    def apply(self, event: Event, audio: Sequence[Audio] = ()) -> list[Effect]:
        """`audio` is the recording or recordings that the event came with."""
        while True:
            state, effects = engine.apply(self.state, event, self.context)
            with suppress(Stale):
                self.store.save(state, effects, audio)
                self.state = state
                return self._without_claims(effects) if self.store.failure else effects
            self.catch_up()

    def _without_claims(self, effects: list[Effect]) -> list[Effect]:
        instead: dict[Speech, str] = {}
        for effect in effects:
            if isinstance(effect, IfUnsaved):
                instead[effect.claim] = effect.instead
                self._claims.append(effect.claim)
        if not instead:
            return effects
        reply = tuple(instead.get(part, part) for part in self.state.moment.last_reply)
        self.state = replace(self.state, moment=replace(self.state.moment, last_reply=reply))
        return [Say(reply) if isinstance(effect, Say) else effect for effect in effects]
