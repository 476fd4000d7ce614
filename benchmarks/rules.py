"""How the time for a typed command grows with the rulebook: 20 rules against 200.

A quarter of the rules each score a thing, score a deed, change a counter, and roll on a table.
"""

import argparse
import itertools
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from roadtrip_voice import settings
from roadtrip_voice.games.core.events import Heard, PlayerAdded, TimedOut
from roadtrip_voice.ports import Utterance
from roadtrip_voice.referee.keyboard import Keyboard
from roadtrip_voice.referee.saved_game import SavedGame
from tests.support.car import FAMILY, Records

SIZES = (20, 200)
COLOURS = ("red", "blue", "green", "pink", "black")
THINGS = ("tractor", "barn", "van", "bus", "boat", "tent", "kite", "crane", "flag", "gate")
DEEDS = ("kick", "drop", "lick", "hide", "throw")
POSSESSIONS = ("seat", "map", "shoe", "sock", "tablet", "bottle", "pillow", "book", "hat", "straw")
PLACES = ("cave", "tavern", "swamp", "tower", "market", "forest", "crypt", "mill", "harbour", "maze")
MONSTERS = ("dragon", "goblin", "ghost", "troll", "witch", "wolf", "giant", "spider", "pirate", "robot")
LINES = {
    "A claim": "ooh I just spotted {n} red tractors",
    "A deed": "Oliver kicked the seat {n} times",
    "An event": "we are walking into the red cave {filler}",
    "A plain command": "roll {n} d six",
    "A loose command": "I reckon Oliver has earned {n} of those points",
}
FILLERS = ("now", "again", "at last", "then", "here", "too", "as well", "just now", "together")


def rules() -> Iterator[str]:
    for at, colour in itertools.product(range(len(THINGS)), range(len(COLOURS))):
        yield f"a {COLOURS[colour]} {THINGS[at]} is worth one point"
        yield f"if you {DEEDS[colour]} the {POSSESSIONS[at]} you get a point"
        yield f"when a {COLOURS[colour]} {MONSTERS[at]} appears, doom goes up by one"
        yield f"whenever we enter the {COLOURS[colour]} {PLACES[at]}, roll a d4: wet, dry, hot or cold"


def measure(home: Path, size: int) -> dict[str, tuple[float, float]]:
    """By kind of line, the median CPU milliseconds to understand it, and to carry it out and save it too."""
    chosen = replace(settings.load(), home=home)
    with SavedGame(chosen) as saved:
        for name in FAMILY:
            saved.apply(PlayerAdded(name, None, 0))
        for rule in itertools.islice(rules(), size):
            saved.apply(Heard("NewRule", {"text": rule}, saved.state.board.seats.driver))
            saved.apply(TimedOut())
        assert len(saved.state.board.rulebook.rules) == size
    found = {}
    with Keyboard(chosen, Records(), lambda event: None, seed=1) as keyboard:
        for kind, line in LINES.items():
            understanding, whole = [], []
            for n, filler in enumerate(FILLERS, 2):  # no line comes twice, so none is answered from a cache
                text, start = line.format(n=n, filler=filler), time.process_time()
                assert keyboard.session.attention.understand(Utterance(text, True)).reading.meanings, text
                understanding.append(time.process_time() - start)
                keyboard.enter(f"Sam: referee, {text}")
                whole.append(time.process_time() - start)
            found[kind] = 1000 * statistics.median(understanding), 1000 * statistics.median(whole)
    return found


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        few, many = (measure(Path(folder, str(size)), size) for size in SIZES)
    print("| Line | Understood, 20 rules | 200 rules | Ratio | Carried out and saved, 20 rules | 200 rules |")
    for kind in LINES:
        (small, small_whole), (big, big_whole) = few[kind], many[kind]
        times = (
            f"{small:.1f} ms | {big:.1f} ms | {big / small:.1f} | {small_whole:.0f} ms | {big_whole:.0f} ms"
        )
        print(f"| {kind} | {times} |")


if __name__ == "__main__":
    main()
