"""The decks: ours in each game's `cards/`, plus a user's own in `decks/` of their home folder."""

import difflib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from roadtrip_voice.bundled import game_files
from roadtrip_voice.text.words import plain, tidy
from roadtrip_voice.user_files import BadFile, Skip, files_in, read_text

LONGEST_CARD = 300
Check: TypeAlias = Callable[[str], object]  # raises ValueError, saying what is wrong with a card


def built_in() -> dict[str, list[str]]:
    return {
        path.stem: [line for line in path.read_text(encoding="utf-8").splitlines() if _is_card(line)]
        for path in game_files("cards/*.txt")
    }


def load(
    home: Path, skip: Skip = lambda fault: None, checks: Mapping[str, Check] | None = None
) -> dict[str, list[str]]:
    """`checks` are for the decks whose cards must have a certain form."""
    decks = built_in()
    for path in files_in(home / "decks", skip, ".txt"):
        try:
            name = _deck_named_by(path, list(decks))
            decks[name] = list(
                dict.fromkeys([*decks[name], *_cards(path, skip, (checks or {}).get(name, str))])
            )
        except BadFile as fault:
            skip(fault)
    return decks


def _deck_named_by(path: Path, decks: list[str]) -> str:
    names = {name.removesuffix("s"): name for name in decks}
    if name := names.get(plain(path.stem).replace(" ", "-").removesuffix("s")):
        return name
    nearest = difflib.get_close_matches(path.stem, decks, n=1, cutoff=0)[0]
    raise BadFile(path, f"is not named after a deck. Did you mean {nearest}.txt?")


def _is_card(line: str) -> bool:
    return any(map(str.isalnum, line)) and not line.startswith("#")


def _cards(path: Path, skip: Skip, check: Check) -> Iterator[str]:
    """One card a line. Blank lines and those that start with # are not cards."""
    for number, line in enumerate(map(tidy, read_text(path).split("\n")), 1):
        if not _is_card(line):
            continue
        try:
            if len(line) > LONGEST_CARD:
                raise ValueError(f"it is longer than {LONGEST_CARD} characters. Shorten it.")
            check(line)
        except ValueError as error:
            skip(BadFile(path, str(error), number))
        else:
            yield line
