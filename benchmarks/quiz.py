"""How spoken quiz answers fare: Piper's voices in road noise, in the loop that `replay` runs.

.venv/bin/python -m benchmarks.quiz [--snr 10] [--each 12] [--seed 1] [--verbose]
"""

import argparse
import random
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from roadtrip_voice import settings
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.ports import Match, Utterance
from tests.support.car import FAMILY, seat
from tests.support.speech import drive, say

CHATTER = (
    *("Are we nearly there?", "Look at that tractor.", "I need the toilet.", "Pass me the water."),
    *("Stop kicking my seat.", "That's a big truck.", "I was first.", "Can you see the sea?"),
    *("It's too hot in here.", "Two more hours.", "Where's my book?", "Oh dear."),
)
# Each gives a line's parts, with pauses in seconds, from the choice, another choice, and the place.
WAYS = {
    "words": lambda text, other, at, dice: [f"{text}."],
    "a sentence": lambda text, other, at, dice: [
        dice.choice(["I think it's {}.", "Um, is it {}?", "I'll go with {}.", "It must be {}."]).format(text)
    ],
    "a change of mind": lambda text, other, at, dice: dice.choice(
        [[f"Not {other}, {text}."], [f"{other}, no, {text}."], [f"Not {other}.", 0.5, f"{text}."]]
    ),
    "position": lambda text, other, at, dice: [f"The {('first', 'second', 'third')[at]} one."],
    "letter": lambda text, other, at, dice: [f"{'ABC'[at]}."],
    "chatter": lambda text, other, at, dice: [dice.choice(CHATTER)],
}
OUTCOMES = ("taken", "checked", "asked again", "ignored", "mistaken")


def trial(loop, events, way, dice, snr_db):
    """A check counts as such only if it names the choice that was meant."""
    session = loop.session
    if session.state()["game"] is None:
        session.hear(Utterance("start a quiz", True), Match(session.players()["Dad"]))
    while loop.sound.speaking:
        loop.feed(drive(0.5, snr_db=snr_db))
    state = session.state()
    name, choices, at = state["asking"]["player"], state["quiz"]["choices"], dice.randrange(3)
    parts = WAYS[way](choices[at], choices[at - 1], at, dice)
    events.clear()
    speech = [say(name, part[0].upper() + part[1:]) if isinstance(part, str) else part for part in parts]
    loop.feed(drive(0.5 + dice.random(), *speech, 1.6, snr_db=snr_db))
    said = " ".join(event["text"] for event in events if event["type"] == "said")
    heard = [event["slots"].get("choice") for event in events if event["type"] == "heard"]
    if session.state()["quiz"] != state["quiz"]:
        return "taken" if heard[:1] == [at + 1] and way != "chatter" else "mistaken", parts, said
    session.hear(Utterance("pass", False), Match(session.players()[name]))
    if f"is {choices[at]} your answer" in said and way != "chatter":
        return "checked", parts, said
    return "asked again" if said else "ignored", parts, said


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--snr", type=float, default=10, help="in dB")
    parser.add_argument("--each", type=int, default=12, help="answers of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="show each that was not simply taken")
    asked = parser.parse_args()
    dice, events, counts = random.Random(asked.seed), [], Counter()
    with tempfile.TemporaryDirectory() as folder:
        seat(Path(folder), FAMILY, lambda name: [drive(say(name, line)) for line in LINES])
        with offline_loop(
            replace(settings.load(), home=Path(folder)), events.append, seed=asked.seed
        ) as loop:
            for way in [way for way in WAYS for _ in range(asked.each)]:
                outcome, parts, said = trial(loop, events, way, dice, asked.snr)
                counts[way, outcome] += 1
                if asked.verbose and outcome != "taken":
                    print(f"{outcome}: {parts} -> {said}", flush=True)
    print("| Said as |", " | ".join(OUTCOMES), "|")
    for way in WAYS:
        print(f"| {way} |", " | ".join(str(counts[way, outcome]) for outcome in OUTCOMES), "|")


if __name__ == "__main__":
    main()
