"""Who said it: keeps the voices in step with the players, and judges an unclear command with its answer."""

from __future__ import annotations

from roadtrip_voice.games.car.unclear import WasThatYou
from roadtrip_voice.games.core.events import NoteId
from roadtrip_voice.games.core.seats import MOST_ABOARD
from roadtrip_voice.games.core.state import State
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import Audio, Match, PlayerId, Voices
from roadtrip_voice.store.store import Store


class Identity:
    def __init__(self, voices: Voices | None, store: Store) -> None:
        self._voices, self._store = voices, store
        self._known: dict[PlayerId, list[NoteId]] | None = None
        self._clips: dict[NoteId, Audio | None] = {}
        self._unclear_command: Audio | None = None

    def learn(self, state: State) -> None:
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
        self._voices.know({player: audio for player, audio in clips.items() if audio})

    def of_command(self, audio: Audio | None, remember: bool = True) -> Match:
        match = self._identify(audio)
        if match.speaker is None and remember:
            self._unclear_command = audio
        return match

    def of_answer(self, audio: Audio | None, meaning: Meaning, state: State) -> Match:
        alone = self._identify(audio)
        if alone.speaker is not None or not isinstance(state.question, WasThatYou):
            return alone
        together = self._identify(self._unclear_command, audio)
        named = meaning.slots.get("player")
        agrees = named is None or (
            together.speaker is not None and state.people[together.speaker].name == named
        )
        return together if agrees else alone

    def _identify(self, *recordings: Audio | None) -> Match:
        audio = [recording for recording in recordings if recording is not None]
        return self._voices.identify(audio) if self._voices and self._known and audio else Match()
