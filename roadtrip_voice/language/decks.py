"""The decks: ours in each game's `cards/`, plus a user's own in `decks/` of their home folder."""

import difflib
import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from roadtrip_voice.bundled import game_files
from roadtrip_voice.language import rows
from roadtrip_voice.text.words import plain
from roadtrip_voice.user_files import BadFile, Skip, files_in

LONGEST_CARD = 300
# For a deck whose cards are more than a line of text. It reads every file with the deck's name in its own.
Reader: TypeAlias = Callable[[Path, Skip], Iterable[Any]]
_HEADINGS = ("card", "idea", "text", "name", "item", "suggestion")  # of a column of cards
_NEAR_NAME = 0.75  # as difflib scores them: porp is this near to prop
_NO_READERS: Mapping[str, Reader] = {}


class _Decks(Mapping[str, list[Any]]):
    """Each of ours is read when it is first wanted, since most starts never deal from the big ones."""

    def __init__(self, readers: Mapping[str, Reader]) -> None:
        self._readers = readers
        self._files: dict[str, list[Path]] = {}
        self._cards: dict[str, list[Any]] = {}
        for path in game_files("cards/*.txt"):
            self._files.setdefault(_read_by(path, readers) or path.stem, []).append(path)

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self._cards:
            reader = self._readers.get(name)
            self._cards[name] = [card for path in self._files[name] for card in _ours(path, reader)]
        return self._cards[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def built_in(readers: Mapping[str, Reader] = _NO_READERS) -> Mapping[str, list[Any]]:
    """A card is a line of text, unless its deck is given a reader."""
    return _Decks(readers)


def load(
    home: Path, skip: Skip = lambda fault: None, readers: Mapping[str, Reader] = _NO_READERS
) -> Mapping[str, list[Any]]:
    """Every file is either read or reported to `skip`."""
    decks = built_in(readers)
    for path in files_in(home / "decks", skip):
        try:
            name, cards = _own(path, skip, list(decks), readers)
        except BadFile as fault:
            skip(fault)
        else:
            deck = decks[name]
            deck += [card for card in cards if not (isinstance(card, str) and card in deck)]
    return decks


@functools.cache
def _ours(path: Path, reader: Reader | None) -> tuple[Any, ...]:
    def fail(fault: BadFile) -> None:
        raise fault

    if reader:
        return tuple(reader(path, fail))
    lines = path.read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


def _own(path: Path, skip: Skip, decks: list[str], readers: Mapping[str, Reader]) -> tuple[str, list[Any]]:
    if name := _read_by(path, readers):
        return name, list(readers[name](path, skip))
    if name := next((deck for deck in decks if _key(deck) == _key(path.stem)), None):
        return name, list(dict.fromkeys(_lines(path, skip, name)))
    return _by_content(path, skip, decks, readers)


def _key(name: str) -> str:
    """The same for "plot-twist" and "Plot Twists (2).txt"."""
    return re.sub(r"s?(?: txt| \d+| copy)*$", "", plain(name))


def _read_by(path: Path, readers: Mapping[str, Reader]) -> str | None:
    return next((name for name in readers if _key(name) in map(_key, plain(path.stem).split())), None)


def _by_content(
    path: Path, skip: Skip, decks: list[str], readers: Mapping[str, Reader]
) -> tuple[str, list[Any]]:
    """A file with a name of its own, such as dinosaurs.csv, goes to the reader that finds cards in it."""
    causes: list[BadFile] = []
    for name, read in readers.items():
        faults: list[BadFile] = []
        try:
            cards = list(read(path, faults.append))
        except BadFile as fault:
            cards, faults = [], [fault]
        if cards:
            for each in faults:
                skip(each)
            return name, cards
        causes = faults or causes
    if near := difflib.get_close_matches(path.stem.lower(), decks, n=1, cutoff=_NEAR_NAME):
        raise BadFile(path, f"is not named after a deck. Did you mean {near[0]}{path.suffix}?")
    if causes and causes[0].line is None:
        raise causes[0]
    cause = f"On line {causes[0].line}, {causes[0].problem}" if causes else "Rename or remove it."
    raise BadFile(path, f"is not named after a deck, and holds no quiz questions. {cause}")


def _lines(path: Path, skip: Skip, deck: str) -> Iterator[str]:
    """One card a line, or a row."""
    headings = {_key(deck), *_HEADINGS}
    for sheet in rows.sheets(path, split_lines=False):
        listed = [row for row in sheet.rows if not row.is_comment]
        heads = (
            (at, column)
            for at, row in enumerate(listed[:3])  # a title may come first
            for column, cell in enumerate(row.cells)
            if re.sub("^(our|my) ", "", _key(cell)) in headings
        )
        at, column = next(heads, (-1, None))
        is_lettered = {"A. ", "B. "} <= {row.cells[0][:3] for row in listed}
        for row in listed[at + 1 :]:
            cells = row.filled if column is None else row.cells[column : column + 1]
            cells = [cell for cell in cells if len(cells) == 1 or not cell.isdigit()]
            texts = [re.sub(r"^[A-Z]\. ", "", cell) if is_lettered else cell for cell in cells]
            texts = [text for text in map(rows.without_list_mark, texts) if text]
            if len(texts) > 1:
                skip(BadFile(path, "it has several cells. Keep one card to a row, in one cell.", row.line))
            elif any(len(text) > LONGEST_CARD for text in texts):
                skip(BadFile(path, f"it is longer than {LONGEST_CARD} characters. Shorten it.", row.line))
            else:
                yield from texts
