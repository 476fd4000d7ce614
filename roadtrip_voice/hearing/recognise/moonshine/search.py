"""A beam search through a grammar, run in the same batch as a free transcript to compare it with.

Every score is a log-probability.
"""

from dataclasses import dataclass, replace

import numpy as np

from roadtrip_voice.hearing.recognise.moonshine.model import END, START, Decoding, LogProbabilities
from roadtrip_voice.hearing.recognise.moonshine.tokens import Tokens
from roadtrip_voice.hearing.recognise.word_graph import GraphState, WordGraph

_BEAM = 10
_BEAM_WIDTH = 12.0
_RIVALS_WITHIN = 8.0
_LETTER_BONUS = 0.3  # in ranking only; without it the beam fills with paths that spell letter by letter
_MAX_MARKS = 2
_FIRST_TOKEN_GAP, _GAP_A_TOKEN, _SILENT_TOKEN, _GOOD_START = 5.5, 2.5, 3.0, 1.0
Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Fixed:
    """One way of writing the start of a sentence of the grammar."""

    state: GraphState
    score: float = 0.0
    words: Words = ()
    spelt: str = ""  # of the word in progress
    letters: int = 0
    marks: int = 0  # punctuation since the last letter
    row: int = 0  # of the decoder's last step, which `token` continues
    token: int = START
    tokens: tuple[int, ...] = ()

    @property
    def whole(self) -> bool:
        """It holds all the fixed words of some sentence."""
        return not self.spelt and (self.state.complete or self.state.open)

    @property
    def place(self) -> tuple[Words, str, int]:
        """Equal for paths that differ only in case, or in how a word was cut into tokens."""
        return self.words, self.spelt, self.marks


@dataclass(frozen=True, slots=True)
class Free:
    """Some fixed words, or none, and then the likeliest token at each step."""

    words: Words = ()
    score: float = 0.0
    tokens: tuple[int, ...] = ()
    row: int = 0
    token: int = START
    lead: tuple[int, ...] = ()  # the fixed words' tokens

    @property
    def ended(self) -> bool:
        """Moonshine can repeat a phrase for ever when a recording is short or unclear."""
        sizes = range(2, len(self.tokens) // 3 + 1)
        return self.token == END or any(self.tokens[-3 * n :] == self.tokens[-n:] * 3 for n in sizes)


class Search:
    """The state of one search. `run` it, then read its results."""

    def __init__(self, tokens: Tokens, grammar: WordGraph | None, give_up: float) -> None:
        """The grammar is dropped once all its paths are `give_up` behind the free transcript."""
        self._tokens, self._grammar, self._give_up = tokens, grammar, give_up
        self._beam = [Fixed(grammar.start)] if grammar else []
        self._reached: dict[tuple[Words, str, int], float] = {}
        self.transcript = Free()
        self.after_wake_word: Free | None = None  # the transcript, given that the wake word was said
        self.wildcard: Free | None = None  # the best sentence that ends in free words
        self.sentences: dict[Words, float] = {}

    def run(self, decoding: Decoding, steps: int) -> "Search":
        for _ in range(steps):
            if not self._beam and not self._unfinished():
                break
            scores = self._step(decoding)
            self._end_sentences(scores)
            self._extend(scores)
        return self

    def score_all(self, decoding: Decoding, steps: int) -> dict[Words, float]:
        """The grammar's sentences alone, however unlikely."""
        self.transcript = Free(token=END)
        return self.run(decoding, steps).sentences

    def run_to_first_words(self, decoding: Decoding, steps: int) -> tuple[float, bool]:
        """How far behind the transcript the best whole fixed part is, whatever is said after it.

        Also whether one began well. Most talk shows at its first token that it is something else.
        """
        gap, began_well = np.inf, False
        for step in range(steps):
            self._extend(self._step(decoding))
            behind = [(self.transcript.score - path.score, path) for path in self._beam]
            gap = min([gap, *(each for each, path in behind if path.whole)])
            began_well |= any(
                each < _GOOD_START and path.letters >= 3 and not path.words for each, path in behind
            )
            allowed = min(gap - 0.5, _FIRST_TOKEN_GAP + _GAP_A_TOKEN * step)
            self._beam = [
                path for each, path in behind if each < allowed - _SILENT_TOKEN * (not path.letters)
            ]
            if not self._beam:
                break
        return float(gap), began_well

    def _unfinished(self) -> list[Free]:
        return [
            each for each in (self.transcript, self.after_wake_word, self.wildcard) if each and not each.ended
        ]

    def _step(self, decoding: Decoding) -> LogProbabilities:
        """Scores the next token of every path, sharing rows between paths that have the same tokens."""
        rows: dict[tuple[int, int], int] = {}
        for path in self._unfinished():
            rows.setdefault((path.row, path.token), len(rows))
        self._beam = [
            replace(each, row=rows.setdefault((each.row, each.token), len(rows))) for each in self._beam
        ]
        scores = decoding.step([row for row, _ in rows], [token for _, token in rows])

        def advanced(path: Free) -> Free:
            return path if path.ended else _greedy(replace(path, row=rows[path.row, path.token]), scores)

        self.transcript = advanced(self.transcript)
        self.after_wake_word = self.after_wake_word and advanced(self.after_wake_word)
        self.wildcard = self.wildcard and advanced(self.wildcard)
        return scores

    def _end_sentences(self, scores: LogProbabilities) -> None:
        for path in self._beam:
            if path.spelt:
                continue
            if path.state.complete:
                score = path.score + float(scores[path.row, END])
                self.sentences[path.words] = float(
                    np.logaddexp(self.sentences.get(path.words, -np.inf), score)
                )
            if path.marks:
                continue
            if self._grammar and self._grammar.is_wake_word(path.words):
                self.after_wake_word = _better(self.after_wake_word, self._freed(path, scores))
            if path.state.open:
                self.wildcard = _better(self.wildcard, self._freed(path, scores))

    def _freed(self, path: Fixed, scores: LogProbabilities) -> Free:
        """Free words begin at a word's boundary, so that "referees" does not begin with "referee"."""
        token = int(np.where(self._tokens.boundaries, scores[path.row], -np.inf).argmax())
        score = path.score + float(scores[path.row, token])
        return Free(path.words, score, (token,), path.row, token, path.tokens)

    def _extend(self, scores: LogProbabilities) -> None:
        merged: dict[tuple[Words, str, int], Fixed] = {}
        for path in self._beam:
            for child in self._children(path, scores):
                if twin := merged.get(child.place):
                    best = max(twin, child, key=lambda each: each.score)
                    child = replace(best, score=float(np.logaddexp(twin.score, child.score)))
                merged[child.place] = child
        floor = max(
            (self.after_wake_word or self.transcript).score - self._give_up,
            max(self.sentences.values(), default=-np.inf) - _RIVALS_WITHIN,
            max((path.score for path in merged.values()), default=0) - _BEAM_WIDTH,
        )
        beam = [p for p in merged.values() if p.score > max(floor, self._reached.get(p.place, -np.inf) - 1)]
        self._beam = sorted(beam, key=lambda path: -(path.score + _LETTER_BONUS * path.letters))[:_BEAM]
        self._reached.update({path.place: path.score for path in self._beam})

    def _children(self, path: Fixed, scores: LogProbabilities) -> list[Fixed]:
        moves = self._tokens.moves(path.state, path.spelt)
        gains = scores[path.row, moves.tokens] - moves.costs
        if path.marks >= _MAX_MARKS:
            gains[moves.letters == 0] = -np.inf
        children = []
        for index in np.argsort(-(gains + _LETTER_BONUS * moves.letters))[: _BEAM + 2]:
            (word, spelt), token = moves.targets[index], int(moves.tokens[index])
            children.append(
                Fixed(
                    state=path.state.words[word] if word else path.state,
                    score=path.score + float(gains[index]),
                    words=(*path.words, word) if word else path.words,
                    spelt=spelt,
                    letters=path.letters + int(moves.letters[index]),
                    marks=0 if moves.letters[index] else path.marks + 1,
                    row=path.row,
                    token=token,
                    tokens=(*path.tokens, token),
                )
            )
        return children


def _greedy(path: Free, scores: LogProbabilities) -> Free:
    token = int(scores[path.row].argmax())
    return replace(
        path, score=path.score + float(scores[path.row, token]), tokens=(*path.tokens, token), token=token
    )


def _better(held: Free | None, new: Free) -> Free:
    """On a tie, the one with more fixed words."""
    return new if held is None or new.score > held.score - 0.01 else held
