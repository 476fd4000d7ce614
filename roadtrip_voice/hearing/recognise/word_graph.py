"""Sentence templates as a graph of words, which is all that a recogniser needs to know of them."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import hassil
from hassil import expression as templates
from hassil import intents as lists
from hassil.intents import Intents

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.text.numbers import number as in_words

MAX_NODES = 300_000
MAX_DEPTH = 40
_LEAD_INS = ("hey", "okay")
_FEW_ENDINGS = 8
_COURTESIES = {"please", "thanks", "thank"}
_WORD = re.compile(r"[\w'\u2019-]|\s")
_Edges = defaultdict[int, list[tuple[str, int]]]


class _Letters:
    """Builds a graph of letters, since a template may branch inside a word: `point[s]`."""

    def __init__(self) -> None:
        self.edges: _Edges = defaultdict(list)  # an empty label is a free move
        self.ends: set[int] = set()
        self.wildcards: set[int] = set()
        self._count = 1

    def node(self, *sources: int) -> int:
        self._count += 1
        if self._count > MAX_NODES:
            raise RefereeError(f"The sentences expand to over {MAX_NODES:,} phrases. Shorten their lists.")
        for source in sources:
            self.edges[source].append(("", self._count))
        return self._count

    def text(self, start: int, text: str) -> int:
        end = self.node()
        self.edges[start].append(("".join(_WORD.findall(text.lower())), end))
        return end

    def any_of(self, start: int, phrases: Iterable[str]) -> int:
        return self.node(*(self.text(start, phrase) for phrase in phrases))

    def sentences(self, start: int, intents: Intents, stray: str) -> None:
        skips = [f" {word} " for word in (*intents.skip_words, stray) if word]
        start = self.any_of(start, ["", *skips])
        ends = [
            _Template(self, intents, data).add(start, sentence.expression, 0)
            for intent in intents.intents.values()
            for data in intent.data
            for sentence in data.sentences
        ]
        self.ends.add(self.any_of(self.node(*ends), ["", *skips]))


class _Template:
    def __init__(self, letters: _Letters, intents: Intents, data: lists.IntentData) -> None:
        self._letters = letters
        self._rules = {**intents.expansion_rules, **data.expansion_rules}
        self._lists = {**intents.slot_lists, **data.slot_lists}

    def add(self, start: int, part: templates.Expression, depth: int) -> int:
        """Adds a part of a template after `start`, and returns the node at its end."""
        if depth > MAX_DEPTH:
            raise RefereeError("An expansion rule refers to itself. Write the repeats out.")
        match part:
            case templates.TextChunk():
                return self._letters.text(start, part.text)
            case templates.Alternative():
                return self._letters.node(*(self.add(start, item, depth + 1) for item in part.items))
            case templates.Permutation():
                orders = itertools.permutations(part.items)
                return self._letters.node(*(self._chain(start, order, depth) for order in orders))
            case templates.Group():
                return self._chain(start, part.items, depth)
            case templates.RuleReference() if part.rule_name in self._rules:
                return self.add(start, self._rules[part.rule_name].expression, depth + 1)
            case templates.ListReference():
                return self._list(start, part, depth)
        raise RefereeError(
            f"The sentences use <{getattr(part, 'rule_name', part)}>. Add it to expansion_rules."
        )

    def _chain(self, start: int, parts: Iterable[templates.Expression], depth: int) -> int:
        for part in parts:
            start = self.add(start, part, depth + 1)
        return start

    def _list(self, start: int, reference: templates.ListReference, depth: int) -> int:
        if bounds := reference.get_inline_range():
            return self._letters.any_of(start, _numbers(lists.RangeSlotList(None, *bounds)))
        match self._lists.get(reference.list_name):
            case lists.TextSlotList(values=values):
                return self._letters.node(*(self.add(start, value.text_in, depth + 1) for value in values))
            case lists.RangeSlotList() as numbers:
                return self._letters.any_of(start, _numbers(numbers))
            case lists.WildcardSlotList():
                self._letters.wildcards.add(self._letters.node(start))
                return self._letters.node()
        raise RefereeError(f"The sentences use {{{reference.list_name}}}. Add it to lists.")


def _numbers(numbers: lists.RangeSlotList) -> Iterator[str]:
    for number in range(numbers.start, numbers.stop + 1, numbers.step):
        if numbers.words:
            yield in_words(number).replace("-", " ").replace(" and ", " ")  # as hassil reads them
        if numbers.digits and (number > 20 or not numbers.words):  # smaller ones are spellings of the word
            yield str(number)


@dataclass(eq=False)
class GraphState:
    """A place between two words. Its onward words are worked out when first asked for."""

    _grammar: "WordGraph"
    _nodes: frozenset[tuple[int, str]]  # a node, and the letters still to be read before it

    @cached_property
    def _onward(self) -> tuple[dict[str, "GraphState"], bool, bool]:
        return self._grammar.expand(self._nodes)

    @property
    def words(self) -> Mapping[str, "GraphState"]:
        return self._onward[0]

    @property
    def complete(self) -> bool:
        """A sentence may end here."""
        return self._onward[1]

    @property
    def open(self) -> bool:
        """Free words may follow."""
        return self._onward[2]


class WordGraph:
    """The sentences of some templates, after a wake word if one is given."""

    def __init__(
        self, *sentences: Intents, wake_word: str = "", alone: bool = False, stray: str = ""
    ) -> None:
        """With `alone`, the wake word is also a sentence by itself. `stray` may come before or after any."""
        self.sentences, self._stray = sentences, stray.lower()
        self.wake_words = wake_word.lower().split()
        self._letters = letters = _Letters()
        start = 0
        if wake_word:
            start = letters.text(letters.any_of(0, ["", *_LEAD_INS]), f" {wake_word} ")
        if alone:
            letters.ends.add(start)
        for intents in sentences:
            letters.sentences(start, intents, stray)
        self.has_wildcards = bool(letters.wildcards)
        self.parse = lru_cache(maxsize=256)(self._parse)
        self.may_go_on = lru_cache(maxsize=256)(self._may_go_on)
        self._states: dict[frozenset[tuple[int, str]], GraphState] = {}
        self.start = self._state(frozenset({(0, "")}))

    @cached_property
    def openings(self) -> "WordGraph":
        """Only the sentences that end in free words."""
        opening = WordGraph(*self.sentences)
        opening._letters.ends.clear()
        return opening

    @cached_property
    def bare(self) -> "WordGraph":
        """Only the wake word, if there is one."""
        return WordGraph(wake_word=" ".join(self.wake_words), alone=bool(self.wake_words))

    @staticmethod
    def of(sentences: Iterable[Sequence[str]]) -> "WordGraph":
        few = WordGraph()
        few._letters.ends.add(few._letters.any_of(0, map(" ".join, sentences)))
        return few

    def _state(self, nodes: frozenset[tuple[int, str]]) -> GraphState:
        return self._states.setdefault(nodes, GraphState(self, nodes))

    def expand(self, nodes: Iterable[tuple[int, str]]) -> tuple[dict[str, GraphState], bool, bool]:
        """Reads one word along every path from some nodes."""
        letters, complete, is_open = self._letters, False, False
        after: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)
        pending = list(nodes)
        seen = set(pending)
        while pending:
            node, text = pending.pop()
            word, space, rest = text.lstrip().partition(" ")
            if space or (word and (node in letters.ends or node in letters.wildcards)):
                after[word].add((node, rest.lstrip()))
            if space:
                continue
            complete |= not word and node in letters.ends
            is_open |= not word and node in letters.wildcards
            onward = {(target, word + label) for label, target in letters.edges.get(node, ())} - seen
            seen |= onward
            pending.extend(onward)
        return {word: self._state(frozenset(after[word])) for word in sorted(after)}, complete, is_open

    def follow(self, words: Sequence[str]) -> GraphState | None:
        state: GraphState | None = self.start
        for word in words:
            state = state and state.words.get(word)
        return state

    def is_wake_word(self, words: Sequence[str]) -> bool:
        return (
            bool(self.wake_words)
            and list(words[-len(self.wake_words) :]) == self.wake_words
            and not self.after_wake_word(words)
        )

    def after_wake_word(self, words: Sequence[str]) -> Sequence[str]:
        if not self.wake_words:
            return words
        lead_in = words[0] in _LEAD_INS and list(words[: len(self.wake_words)]) != self.wake_words
        return words[len(self.wake_words) + lead_in :]

    def text(self, words: Sequence[str]) -> str:
        text = f" {' '.join(self.after_wake_word(words))} "
        return (text.replace(f" {self._stray} ", " ") if self._stray else text).strip()

    def _may_go_on(self, words: tuple[str, ...]) -> bool:
        """More words could still change what a whole sentence means."""
        pending = [(words, self.follow(words))]
        for _ in range(_FEW_ENDINGS):
            if not pending:
                return False
            longer, state = pending.pop()
            if (
                state is None
                or state.open
                or (state.complete and self.meaning(longer) != self.meaning(words))
            ):
                return True
            pending += [
                ((*longer, word), after)
                for word, after in state.words.items()
                if word not in (*_COURTESIES, *self._stray.split())
            ]
        return True

    def _parse(self, text: str) -> hassil.RecognizeResult | None:
        """A closed sentence wins over one with free words."""
        readings = [each for intents in self.sentences for each in hassil.recognize_all(text, intents)]
        return min(
            readings, key=lambda each: any(slot.is_wildcard for slot in each.entities_list), default=None
        )

    def is_rare(self, words: tuple[str, ...]) -> bool:
        """It holds a list value marked `rare` in its metadata, which is believed only when plainly heard."""
        found = self.parse(self.text(words))
        return found is not None and any((slot.metadata or {}).get("rare") for slot in found.entities_list)

    def meaning(self, words: tuple[str, ...]) -> object:
        """Equal for two sentences that ask for the same thing."""
        text = self.text(words)
        found = self.parse(text)
        return (
            (found.intent.name, {name: slot.value for name, slot in found.entities.items()})
            if found
            else text
        )
