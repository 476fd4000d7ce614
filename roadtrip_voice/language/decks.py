"""The decks: ours in `cards/`, plus a user's own lines in `decks/NAME.txt` of their home folder."""

import difflib
from pathlib import Path

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.language.user_files import files_in, read_text
from roadtrip_voice.language.words import plain, tidy

FOLDER = Path(__file__).parent / "cards"
LONGEST_CARD = 300


def built_in() -> dict[str, list[str]]:
    return {path.stem: path.read_text(encoding="utf-8").splitlines() for path in FOLDER.glob("*.txt")}


def load(home: Path) -> dict[str, list[str]]:
    decks = built_in()
    for path in files_in(home / "decks", ".txt"):
        names = {name.removesuffix("s"): name for name in decks}
        name = names.get(plain(path.stem).replace(" ", "-").removesuffix("s"))
        if name is None:
            nearest = difflib.get_close_matches(path.stem, decks, n=1, cutoff=0)[0]
            raise RefereeError(f"{path} is not named after a deck. Did you mean {nearest}.txt?")
        decks[name] = list(dict.fromkeys(decks[name] + _cards(path)))
    return decks


def _cards(path: Path) -> list[str]:
    """One card a line. Blank lines and those that start with # are skipped."""
    lines = [tidy(line) for line in read_text(path).split("\n")]
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_CARD:
            raise RefereeError(
                f"{path}, line {number}, is longer than {LONGEST_CARD} characters. Shorten it."
            )
    return [line for line in lines if plain(line) and not line.startswith("#")]
