"""Turns an utterance and its parse into an event for the rules: a command, a guess or a miss."""

from dataclasses import replace

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.state import Player, State
from roadtrip_voice.ports import RATE, Match, PlayerId, Utterance
from roadtrip_voice.referee.announcer import Emit
from roadtrip_voice.referee.performer import Performer
from roadtrip_voice.referee.requests import Requests
from roadtrip_voice.understanding.decision import Outcome, Parse
from roadtrip_voice.understanding.entities import Kind
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading


class Responder:
    def __init__(self, performer: Performer, requests: Requests, emit: Emit) -> None:
        self._performer, self._requests, self._emit = performer, requests, emit
        self._saved, self._turns, self._identity = performer.saved, performer.turns, performer.identity

    @property
    def _state(self) -> State:
        return self._saved.state

    def anticipate(self, utterance: Utterance) -> None:
        parse = self._performer.listening.understand(utterance, self._turns.woken)
        if parse.outcome is Outcome.OBEY:
            self._acknowledge(parse.reading.meanings[0].intent)
            self._turns.command_goes_on()

    def hear(self, utterance: Utterance, typist: Match | None) -> None:
        self._turns.command_ends()
        is_the_wake_word = utterance.addressed and not (utterance.text or utterance.evidence)
        if is_the_wake_word:
            self._acknowledge("Wake")
            waker = (typist or self._identity.of_command(utterance.audio, utterance.source)).speaker
            self._turns.wake(waker)
            self._report("heard", Heard("Wake", speaker=waker), "")
        else:
            parse = self._performer.listening.understand(utterance, self._turns.woken)
            if parse.outcome is Outcome.OBEY or not utterance.tentative:
                if utterance.addressed and parse.outcome is Outcome.OBEY:  # so that no chime waits
                    self._acknowledge(parse.reading.meanings[0].intent)
                self._respond(utterance, self._requests.heard_again(utterance, parse), typist)
        self._turns.utterance_dealt_with(was_the_wake_word=is_the_wake_word)
        self._performer.dip()

    def _respond(self, utterance: Utterance, parse: Parse, typist: Match | None) -> None:
        found, audio, obey = parse.reading, utterance.audio, parse.outcome is Outcome.OBEY
        if utterance.addressed and obey:
            self._acknowledge(found.meanings[0].intent)
        match = typist or (
            self._identity.of_answer(audio, utterance.source, found.meanings[0], self._state)
            if found.is_answer and obey
            else self._identity.of_command(
                audio, utterance.source, remember=parse.outcome is not Outcome.MISS
            )
        )
        addressed = utterance.addressed or self._turns.woken_by(match.speaker)
        if not addressed and (match.nobodys or self._turns.meant_for_the_last_question(utterance, match)):
            return
        heard = self._as_heard(utterance, found, match, addressed)
        names = tuple(str(word.values[0]) for word in found.line.words if word.kind is Kind.NAME)
        if names or addressed:
            self._saved.apply(events.Mentioned(names, addressed, missed=parse.outcome is Outcome.MISS))
        if heard and obey and (addressed or found.is_answer):
            self._obey(utterance, heard, found.line.text)
            return
        if addressed:
            self._turns.hush()
            self._turns.unwake()
        if heard and addressed and parse.outcome is Outcome.ASK:
            effects = self._saved.apply(
                events.Guessed(heard, found.missing, found.choices, found.chance > WORTH_ASKING)
            )
            if events.Taken() in effects and not found.missing:
                self._report("guess", heard, found.line.text)
            self._performer.perform(effects)
        else:
            self._miss(utterance, found, events.Missed(match.speaker, addressed, heard))
            self._performer.listening.follow(self._state)

    def _miss(self, utterance: Utterance, found: Reading, missed: events.Missed) -> None:
        is_chatter = self._performer.announcer.speaking or found.only_talk
        may_be_an_answer = self._state.question and utterance.text and not is_chatter
        if missed.addressed or (may_be_an_answer and utterance.evidence is None):
            self._performer.apply(missed)
        elif may_be_an_answer:
            self._turns.after_a_lull(missed)

    def _as_heard(self, utterance: Utterance, found: Reading, match: Match, addressed: bool) -> Heard | None:
        commands = [
            self._what_stops(Heard(each.intent, dict(each.slots), match.speaker, match.likeliest, addressed))
            for each in found.meanings
        ]
        if not commands:
            return None
        return replace(
            commands[0],
            is_answer=found.is_answer,
            seconds=0.0 if utterance.audio is None else len(utterance.audio) / RATE,
            cut_short=utterance.cut_short,
            probable=match.probable,
            stranger=match.stranger,
            sounds=self._identity.name_sounds(utterance.audio, commands[0], self._state),
            then=commands[1:],
        )

    def _what_stops(self, heard: Heard) -> Heard:
        """A bare "stop" is about whatever is going on, some of which the rules cannot see."""
        music_is_on, pairing = self._state.cabin.music.on, self._performer.pairing
        only_pairing = pairing is not None and pairing.open and not (self._state.question or music_is_on)
        if heard.intent in ("Stop", "Cancel") and only_pairing:
            return replace(heard, intent="StopPairing")
        if heard.intent == "Stop" and self._turns.cut_off:
            return replace(heard, slots={"what": "speech"})
        return replace(heard, intent="StopMusic") if heard.intent == "Stop" and music_is_on else heard

    def _obey(self, utterance: Utterance, heard: Heard, text: str) -> None:
        self._turns.postpone_answer(0.0 if heard.is_answer else heard.seconds)
        if heard.addressed:
            self._report("heard", heard, text)
        names, mood, audible = self._state.people, self._state.cabin.music.mood, self._audible(heard.intent)
        effects = self._saved.apply(heard, [] if utterance.audio is None else [utterance.audio])
        if heard.addressed or events.Taken() in effects:
            self._turns.unwake()
            if not utterance.addressed:
                self._performer.announcer.hush()
                if audible:
                    self._turns.chime()
            if not heard.addressed:
                self._report("heard", heard, text, names)
        if self._state.cabin.quiet or self._state.cabin.music.mood != mood:
            self._performer.dj.drop_suggestion()
        self._performer.perform(effects)

    def _report(
        self, kind: str, heard: Heard, text: str, people: dict[PlayerId, Player] | None = None
    ) -> None:
        person, now_s = (people or self._state.people).get(heard.speaker or 0), self._saved.now_s
        event = {"type": kind, "t": round(now_s, 2), "speaker": person and person.name, "text": text}
        for command in (heard, *heard.then):
            self._emit(event | {"intent": command.intent, "slots": command.slots})

    def _acknowledge(self, intent: str) -> None:
        self._turns.hush()
        if self._audible(intent):
            self._turns.chime()

    def _audible(self, intent: str) -> bool:
        return intent == "CarryOn" or not (self._state.cabin.quiet or intent == "Quiet")
