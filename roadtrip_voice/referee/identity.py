"""Who said it: judges voice and place together, and tells the voices what they may learn from."""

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
from roadtrip_voice.ports import RATE, Audio, Match, PlayerId, Source, Transcriber, Voices
from roadtrip_voice.referee.whereabouts import Whereabouts
from roadtrip_voice.store.database import Stale
from roadtrip_voice.store.store import Store
from roadtrip_voice.text.numbers import number
from roadtrip_voice.text.words import listed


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
        self._whereabouts, self._state, self._unsaved = Whereabouts(store), State(), False

    def follow(self, state: State, effects: Sequence[Effect] = ()) -> None:
        self._state, self._unsaved = state, self._whereabouts.follow(state, effects)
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
        if self._unsaved:
            with suppress(Stale):
                self._store.save(state, [])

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
            self._unsaved = True

    def of_command(self, audio: Audio | None, source: Source | None = None, remember: bool = True) -> Match:
        match = self._judge(audio, source or Source())
        if remember:
            self._latest = _Spoken(audio, match)
        return match

    def of_answer(self, audio: Audio | None, source: Source, meaning: Meaning, state: State) -> Match:
        """An unclear command adds to its answer's evidence, but cannot make up for another's "yes"."""
        alone = self._judge(audio, source)
        if alone.speaker is not None or alone.nobodys or not isinstance(state.question, WasThatYou):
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

    def places_in_words(self, microphones: int | None = None) -> str:
        """By default, for the microphones that heard the latest utterance."""
        count = microphones or self._whereabouts.microphones
        if count == 1:
            return "I'm using one microphone, so I go by voices alone."
        names = [self._state.people[each].name for each in self._whereabouts.told_apart(self._state, count)]
        known = f"can tell {listed(names)} by place" if names else "can't tell anyone by place yet"
        return f"I'm using {number(count)} microphones, and {known}."

    def _judge(self, audio: Audio | None, source: Source) -> Match:
        voice = self._identify(audio)
        if source.rival is not None and voice.likeliest is not None:
            voice = self._unless_the_rivals(voice, source)
        return self._whereabouts.judge(voice, source, 0 if audio is None else len(audio) / RATE, self._state)

    def _unless_the_rivals(self, voice: Match, source: Source) -> Match:
        """Of two voices at once the louder is heard, and it need not be the caller's.

        So the voice of whoever was talking anyway counts only if a clear wake word has it too.
        """
        rival = self._identify(source.rival)
        if rival.stranger or rival.likeliest not in (voice.likeliest, None):
            return voice
        return voice if self._identify(source.opening).likeliest == voice.likeliest else Match()

    def _identify(self, *recordings: Audio | None) -> Match:
        audio = [recording for recording in recordings if recording is not None]
        return self._voices.identify(audio) if self._voices and self._known and audio else Match()
