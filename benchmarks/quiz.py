"""How spoken quiz answers fare, in Piper's voices and road noise; or how simulated players' levels settle.

.venv/bin/python -m benchmarks.quiz [--snr 10] [--each 12] [--seed 1] [--verbose]
.venv/bin/python -m benchmarks.quiz --levels [--each 12] [--seed 1]
"""

import argparse
import math
import random
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from roadtrip_voice import settings
from roadtrip_voice.games import engine
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.quiz.cards import DECK, Level
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.ports import Match, Utterance
from roadtrip_voice.referee.saved_game import SavedGame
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
# On the levels' own scale, where 0 is the small children's: each knows half the answers at that level.
ABILITIES = (-0.5, 0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5)
STEEPNESS, CARD_SPREAD = 2.5, 0.4  # assumed: the log odds lost with each level, and how cards vary in one
QUESTIONS, SETTLING = 60, 10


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


def chance(ability, difficulty):
    """Of a right answer, by knowing it or by guessing among three."""
    knows = 1 / (1 + math.exp(STEEPNESS * (difficulty - ability)))
    return knows + (1 - knows) / 3


def play(saved, ability, dice):
    """The level and the outcome of each question, for a child of unknown age, through the real rules."""
    state = replace(saved.state, board=replace(saved.state.board, seed=dice.getrandbits(52)))
    driver, child = state.people
    levels = {card.question: card.levels[0] for card in saved.context.decks[DECK]}
    state, _ = engine.apply(state, Heard("Busy", speaker=driver), saved.context)
    for _ in range(QUESTIONS):
        if state.question is None:
            state, _ = engine.apply(state, Heard("Start", {"game": "quiz"}, child), saved.context)
        turn = state.question
        is_right = dice.random() < chance(ability, dice.gauss(levels[turn.text], CARD_SPREAD))
        choice = next(at for at, text in enumerate(turn.offered, 1) if (text == turn.right) == is_right)
        answer = Heard("Choose", {"choice": choice}, child, is_answer=True)
        state, _ = engine.apply(state, answer, saved.context)
        yield levels[turn.text], is_right


def settle_levels(each, dice):
    print("| Ability | Right if the level stayed | Right as it adapts | Commonest level |")
    with tempfile.TemporaryDirectory() as folder:
        seat(Path(folder), FAMILY[:2])
        with SavedGame(replace(settings.load(), home=Path(folder))) as saved:
            for ability in ABILITIES:
                turns = [turn for _ in range(each) for turn in list(play(saved, ability, dice))[SETTLING:]]
                fixed = sum(chance(ability, dice.gauss(Level.CHILDREN, CARD_SPREAD)) for _ in turns)
                right = sum(is_right for _, is_right in turns)
                level = Counter(level for level, _ in turns).most_common(1)[0][0].name.lower()
                print(f"| {ability} | {fixed / len(turns):.0%} | {right / len(turns):.0%} | {level} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--snr", type=float, default=10, help="in dB")
    parser.add_argument(
        "--each", type=int, default=12, help="answers of each kind, or players of each ability"
    )
    parser.add_argument("--levels", action="store_true", help="simulate players, with no audio")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="show each that was not simply taken")
    asked = parser.parse_args()
    dice, events, counts = random.Random(asked.seed), [], Counter()
    if asked.levels:
        settle_levels(asked.each, dice)
        return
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
