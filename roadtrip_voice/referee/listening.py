"""What to listen for in a given state, and what an utterance then means."""

from dataclasses import replace

from roadtrip_voice.games.core.state import State
from roadtrip_voice.games.house_rules.rulings import scoring_rules
from roadtrip_voice.language.grammar import Grammar
from roadtrip_voice.language.vocabulary import DRIVER, ME, SHOTGUN, Vocabulary
from roadtrip_voice.ports import Attention, Jukebox, Utterance
from roadtrip_voice.store.store import Store
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation, Understanding

PRONOUN_S = 60.0  # after this long, "her" may well be someone else


class Listening:
    def __init__(
        self, parser: Parser, grammar: Grammar, jukebox: Jukebox, store: Store, state: State
    ) -> None:
        self._parser, self._grammar, self._jukebox, self._store = parser, grammar, jukebox, store
        self._last_named: str | None = None
        self._named_s = 0.0
        self.follow(state)

    def follow(self, state: State) -> None:
        names = tuple(person.name for person in state.people.values())
        if self._last_named not in (*names, DRIVER, SHOTGUN):  # forgotten, or renamed
            self._last_named = None
        book, question = state.board.rulebook, None if state.cabin.quiet else state.question
        scorings = tuple(scoring for _, scoring in scoring_rules(book, self._store.text, state.people))
        nicknames = tuple((each, person.name) for person in state.people.values() for each in person.aliases)
        vocabulary = Vocabulary(
            names,
            tuple(self._jukebox.moods().items()),
            tuple(dict.fromkeys(scoring.thing for scoring in scorings)),
            book.last_number,
            state.board.game,
            nicknames=nicknames,
            scorings=scorings,
        )
        answers, options = (question.listens_for, question.options) if question else ((), None)
        asked = Situation.of(vocabulary, *answers, grammar=self._grammar, options=options)
        self._situation = replace(
            asked,
            dictation=bool(question and question.dictation),
            amid_story=bool(question and question.is_story),
            last_named=self._last_named,
            free_answer=question.free_answer if question else None,
        )
        unasked = replace(self._situation, answers=None, dictation=False, free_answer=None)
        self._attention = {}
        for woken in (False, True):
            if question and not state.moment.dormant:
                attention = self._parser.attention(self._situation, woken)
                self._attention[woken] = replace(
                    attention, pause_s=question.pause_s, limit_s=question.limit_s
                )
            else:
                self._attention[woken] = self._parser.attention(unasked, woken)
            if state.follows_story:
                self._attention[woken] = replace(self._attention[woken], story=True)

    def attention(self, woken: bool) -> Attention:
        return self._attention[woken]

    def understand(self, utterance: Utterance, woken: bool, now_s: float) -> Understanding:
        recent = self._last_named if now_s - self._named_s < PRONOUN_S else None
        return self._parser.understand(utterance, replace(self._situation, last_named=recent), woken)

    def note(self, understood: Understanding, now_s: float) -> None:
        """Remembers who a command was about, for the next "her" or "him"."""
        named = {each.slots["player"] for each in understood.found.meanings if "player" in each.slots} - {ME}
        if named and understood.outcome is Outcome.OBEY:
            self._last_named, self._named_s = named.pop() if len(named) == 1 else None, now_s
