"""Who said it: keeps the voices in step with the players, and tells them what they may learn from."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from roadtrip_voice.games.car.names import name_in
from roadtrip_voice.games.car.unclear import WasThatYou
from roadtrip_voice.games.core.events import DICTATION, Confirmed, Doubted, Effect, Heard, NoteId, Taken
from roadtrip_voice.games.core.seats import MOST_ABOARD
from roadtrip_voice.games.core.state import State
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import Audio, Match, PlayerId, Transcriber, Voices
from roadtrip_voice.store.database import Stale
from roadtrip_voice.store.store import Store


@dataclass(frozen=True, eq=False)
class _Spoken:
    audio: Audio | None = None
    match: Match = field(default_factory=Match)
    command: Heard | None = None


class Identity:
    def __init__(self, voices: Voices | None, store: Store, transcriber: Transcriber | None = None) -> None:
        self._voices, self._store, self._transcriber = voices, store, transcriber
        self._known: dict[PlayerId, list[NoteId]] | None = None
        self._clips: dict[NoteId, Audio | None] = {}
        self._latest = self._doubted = _Spoken()  # commands, never answers

    def follow(self, state: State, effects: Sequence[Effect] = ()) -> None:
        self._listen_for(state)
        for effect in effects:
            match effect:
                case Doubted(command):
                    self._doubted = replace(self._latest, command=command)
                case Confirmed(command, player):
                    if self._doubted.command and self._doubted.command.means_the_same_as(command):
                        self._learn(state, player, self._doubted.match, confirmed=True)
                        self._doubted = _Spoken()
                case Taken() if self._latest.match.speaker is not None:
                    self._learn(state, self._latest.match.speaker, self._latest.match, confirmed=False)
                    self._latest = _Spoken()

    def _listen_for(self, state: State) -> None:
        """Everyone aboard, then the newest of the others: each extra voice is one more to confuse."""
        if self._voices is None:
            return
        players = dict.fromkeys([*state.board.seats.aboard, *reversed(state.people)])
        voiced = [player for player in players if state.people[player].voice][:MOST_ABOARD]
        known = {player: state.people[player].voice for player in voiced}
        if known == self._known:
            return
        self._known = known
        self._clips = {
            note: self._clips[note] if note in self._clips else self._store.clip(note)
            for notes in known.values()
            for note in notes
        }
        clips = {p: [clip for note in known[p] if (clip := self._clips[note]) is not None] for p in known}
        self._voices.know(
            {player: audio for player, audio in clips.items() if audio},
            {player: self._store.learnt_voice(player) for player in known},
        )

    def _learn(self, state: State, player: PlayerId, match: Match, *, confirmed: bool) -> None:
        """Nothing said in practice is kept."""
        if self._voices is None or state.moment.real or player not in state.people:
            return
        if learnt := self._voices.learn(player, match, confirmed=confirmed):
            self._store.keep_learnt_voice(player, learnt)
            with suppress(Stale):
                self._store.save(state, [])

    def of_command(self, audio: Audio | None, remember: bool = True) -> Match:
        match = self._identify(audio)
        if remember:
            self._latest = _Spoken(audio, match)
        return match

    def of_answer(self, audio: Audio | None, meaning: Meaning, state: State) -> Match:
        """An unclear command adds to its answer's evidence, but cannot make up for another's "yes"."""
        alone = self._identify(audio)
        if alone.speaker is not None or not isinstance(state.question, WasThatYou):
            return alone
        together = self._identify(self._doubted.audio, audio)
        if together.speaker is None or together.speaker != alone.likeliest:
            return alone
        named = meaning.slots.get("player")
        return together if named in (None, state.people[together.speaker].name) else alone

    def name_sounds(self, audio: Audio | None, heard: Heard, state: State) -> list[str]:
        """How the name was said, if this answers a question for one."""
        wanted = (
            state.question is not None and state.question.asks_for == "name" and heard.intent == DICTATION
        )
        if not wanted or audio is None or self._transcriber is None:
            return []
        from roadtrip_voice.hearing.recognise.pronunciation import sounds

        return sounds(self._transcriber, audio, heard.slots["text"], name_in)

    def _identify(self, *recordings: Audio | None) -> Match:
        audio = [recording for recording in recordings if recording is not None]
        return self._voices.identify(audio) if self._voices and self._known and audio else Match()
