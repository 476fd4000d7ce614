"""How often a deed in a quest is taken, and with the right approach: `python -m benchmarks.deeds [FILE]`."""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.car import Car

LINES = Path(__file__).parent / "data" / "deeds.tsv"
TALK = "talk of the car"


def play(car: Car, deeds: list[str]) -> None:
    """Whole quests, with the deeds in any order and no tokens spent."""
    car.do("Dad", "new quest")
    replies = []
    for deed in random.Random(1).sample(deeds, len(deeds)):
        reply = car(f"Dad: {deed}")
        replies += [reply] * any(event["type"] == "heard" for event in car.events)
        if car.state["quest"]["ended"]:
            car("Dad: yes")
    words = sum(len(reply.split()) for reply in replies) / len(replies)
    failed = sum("Oh no!" in reply for reply in replies)
    print(f"{len(replies)} turns, {failed} failed, {words:.0f} words a turn")


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else LINES
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as home:
        car = Car(Path(home), ["Dad"])
        car.do("Dad", "start Strange Bedfellows")
        for meant, line in rows:
            car.do("Dad", "new quest")
            car(f"Dad: {line}")
            heard = next((event for event in car.events if event["type"] == "heard"), {})
            taken = heard.get("slots", {}).get("approach", TALK)
            kind = "talk" if meant == TALK else "deeds"
            counts[f"{kind} {'right' if taken == meant else 'missed' if taken == TALK else 'wrong'}"] += 1
            if taken != meant:
                print(f"{line}: {taken}, not {meant}")
        play(car, [line for meant, line in rows if meant != TALK])
        car.stop()
    print(", ".join(f"{count} {name}" for name, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
