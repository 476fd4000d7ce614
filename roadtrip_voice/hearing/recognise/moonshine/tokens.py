"""Which of Moonshine's tokens can spell the next word of a grammar."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.recognise.spelling import spellings
from roadtrip_voice.hearing.recognise.word_graph import GraphState

_PIECE = re.compile(r" ?[A-Za-z0-9]+")
_BETWEEN_WORDS = {",", ".", "!", "?", " ", "-", "...", ":", ";", " -", '"', ' "'}
_INSIDE_WORDS = {"'", "-"}
_SPLIT_WORD_COST = 2.0  # "shot gun"
_FIRST_TEXT_TOKEN, _FIRST_CONTROL_TOKEN = 3, 32_000


@dataclass(frozen=True)
class Moves:
    """The tokens allowed at one place, and where each leads. The arrays and `targets` run in step."""

    tokens: NDArray[np.intp]
    costs: NDArray[np.float32]
    letters: NDArray[np.float32]  # how many it spells; punctuation spells none
    targets: list[tuple[str, str]]  # the word it finishes, or else the letters spelt so far


class Tokens:
    def __init__(self, path: Path) -> None:
        self._bytes = [each.replace("▁".encode(), b" ") for each in _entries(path.read_bytes())]
        self._pieces: dict[str, list[int]] = defaultdict(list)
        self._marks: dict[str, int] = {}
        for token in range(_FIRST_TEXT_TOKEN + 256, _FIRST_CONTROL_TOKEN):  # past the raw bytes
            text = self._bytes[token].decode(errors="replace")
            if _PIECE.fullmatch(text):
                self._pieces[text.lower()].append(token)
            elif text in _BETWEEN_WORDS | _INSIDE_WORDS:
                self._marks[text] = token
        self.comma = self._marks[","]
        self.boundaries = np.array([not re.match(rb"[\w'\x80-\xff]", each) for each in self._bytes])
        self._moves: WeakKeyDictionary[GraphState, dict[str, Moves]] = WeakKeyDictionary()

    def text(self, tokens: Iterable[int]) -> str:
        spoken = (self._bytes[token] for token in tokens if _FIRST_TEXT_TOKEN <= token < _FIRST_CONTROL_TOKEN)
        return " ".join(b"".join(spoken).decode(errors="ignore").split())

    def moves(self, state: GraphState, spelt: str) -> Moves:
        known = self._moves.setdefault(state, {})
        if spelt not in known:
            known[spelt] = self._find_moves(state, spelt)
        return known[spelt]

    def _find_moves(self, state: GraphState, spelt: str) -> Moves:
        marks = sorted(_INSIDE_WORDS if spelt else _BETWEEN_WORDS)
        found = {(self._marks[mark], "", spelt): (0.0, 0) for mark in marks}
        for word in state.words:
            for spelling in spellings(word):
                if not spelling.startswith(spelt):
                    continue
                for end in range(len(spelt) + 1, len(spelling) + 1):
                    whole = end == len(spelling)
                    piece = spelling[len(spelt) : end]
                    for token, cost in self._spell(piece, inside_word=bool(spelt)):
                        move = (token, word, "") if whole else (token, "", spelling[:end])
                        found.setdefault(move, (cost, len(piece)))
        costs, letters = np.array(list(found.values()), np.float32).T
        return Moves(np.array([move[0] for move in found]), costs, letters, [move[1:] for move in found])

    def _spell(self, piece: str, inside_word: bool) -> Iterator[tuple[int, float]]:
        for token in self._pieces.get(piece, ()):
            yield token, 0.0
        if not inside_word or len(piece) > 1:
            for token in self._pieces.get(" " + piece, ()):
                yield token, _SPLIT_WORD_COST * inside_word


def _entries(data: bytes) -> Iterator[bytes]:
    """Each entry is a length of one byte, or of two when the first has its top bit set, then its bytes."""
    position = 0
    while position < len(data):
        size = data[position]
        position += 1
        if size >= 128:
            size = size - 128 + 128 * data[position]
            position += 1
        yield data[position : position + size]
        position += size
