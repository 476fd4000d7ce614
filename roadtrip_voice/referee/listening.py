"""What to listen for in a given state, and what an utterance then means."""

from dataclasses import replace

from roadtrip_voice.games.core.events import DICTATION
from roadtrip_voice.games.core.state import State
from roadtrip_voice.games.house_rules import scoring_rules
from roadtrip_voice.language.grammar import Grammar, Meaning, parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.language.words import plain, tidy
from roadtrip_voice.ports import Attention, Jukebox
from roadtrip_voice.store.store import Store


class Listening:
    def __init__(self, grammar: Grammar, jukebox: Jukebox, store: Store, state: State) -> None:
        self._grammar, self._jukebox, self._store = grammar, jukebox, store
        self.follow(state)

    def follow(self, state: State) -> None:
        names = tuple(person.name for person in state.people.values())
        book, question = state.board.rulebook, None if state.cabin.quiet else state.question
        things = tuple(scoring.thing for scoring in scoring_rules(book, self._store.text).values())
        moods = tuple(self._jukebox.moods().items())
        self._commands = self._grammar.commands(
            Vocabulary(names, moods, things, book.last_number, state.board.game)
        )
        self._answers = self._grammar.answers(names, question.answers) if question else None
        self._dictation = bool(question and question.dictation)
        attention = Attention(self._commands)
        if question and not state.moment.dormant:
            attention = Attention(
                self._commands,
                self._answers,
                dictation=question.dictation,
                pause_s=question.pause_s,
                limit_s=question.limit_s,
            )
        self._attention = {False: attention, True: replace(attention, woken=True)}

    def attention(self, woken: bool) -> Attention:
        return self._attention[woken]

    def understand(self, text: str, addressed: bool) -> tuple[Meaning, bool] | None:
        """The meaning, and whether it answers the open question."""
        if self._answers and (meaning := parse(text, self._answers)):
            return meaning, True
        if addressed and (meaning := parse(text, self._commands)):
            return meaning, False
        if self._dictation and plain(text):
            return Meaning(DICTATION, {"text": tidy(text)}), True
        return None
