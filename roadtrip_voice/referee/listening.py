"""What to listen for in a given state: the games' terms, readers and resolvers, handed to the parser."""

from dataclasses import replace
from functools import partial

from roadtrip_voice.games import registry
from roadtrip_voice.games.core.context import Context
from roadtrip_voice.games.core.state import State
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Grammar
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Attention, Jukebox, Utterance
from roadtrip_voice.understanding.decision import Parse
from roadtrip_voice.understanding.parser import Parser, Situation


class Listening:
    def __init__(self, parser: Parser, grammar: Grammar, jukebox: Jukebox, context: Context) -> None:
        self._parser, self._grammar, self._jukebox, self._context = parser, grammar, jukebox, context
        self._followed: tuple[State, object] | None = None

    def follow(self, state: State) -> None:
        moods = tuple(self._jukebox.moods().items())
        if self._followed and self._followed[0] is state and self._followed[1] == moods:
            return
        self._followed = state, moods
        step, question = Step(state, self._context), None if state.cabin.quiet else state.awaited
        answers, options = (question.listens_for, question.options) if question else ((), None)
        self._situation = replace(
            Situation.of(_vocabulary(step, moods), *answers, grammar=self._grammar, options=options),
            dictation=bool(question and question.dictation),
            amid_story=bool(question and question.is_story),
            side_questions=frozenset(question.side_questions if question else ()),
            readers=tuple(partial(each.read, step) for each in registry.READERS),
            priors=tuple(partial(each.odds, step) for each in registry.PRIORS),
            resolvers=tuple(partial(each.resolve, step) for each in registry.RESOLVERS),
        )
        self._attention = {}
        for woken in (False, True):
            attention = replace(self._parser.attention(self._situation, woken), story=state.follows_story)
            if question and not state.moment.dormant:
                attention = replace(attention, pause_s=question.pause_s, limit_s=question.limit_s)
            else:
                attention = replace(attention, answers=None, dictation=False)
            self._attention[woken] = attention

    def attention(self, woken: bool) -> Attention:
        return self._attention[woken]

    def understand(self, utterance: Utterance, woken: bool) -> Parse:
        return self._parser.understand(utterance, self._situation, woken)


def _vocabulary(step: Step, moods: tuple[tuple[str, str], ...]) -> Vocabulary:
    people = step.people.values()
    return Vocabulary(
        tuple(person.name for person in people),
        moods,
        tuple((each.name, said, value) for each in registry.TERMS for said, value in each.listed(step)),
        step.board.rulebook.last_number,
        step.board.game,
        nicknames=tuple((alias, person.name) for person in people for alias in person.aliases),
    )
