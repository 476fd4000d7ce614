"""The real dice against exact odds, within four standard errors, from a fixed seed."""

import math
from dataclasses import replace

import pytest

from roadtrip_voice.games import engine
from roadtrip_voice.games.core.events import Heard, Say
from roadtrip_voice.referee.saved_game import SavedGame

TRIALS = 1000
THREE_DICE = ["I don't know you", "I don't know you"]


@pytest.mark.parametrize(
    ("set_up", "intent", "slots", "odds"),
    [
        ([], "DangerCheck", {}, {"succeed": 1 / 2}),
        (["I take damage", "we sleep on the ground"], "DangerCheck", {}, {"succeed": 1 / 8}),
        ([], "Thievery", {}, {"fail": 1 / 2, "mixed": 1 / 3, "succeed": 1 / 6, "critical": 0}),
        (
            THREE_DICE,
            "Thievery",
            {"tokens": 2},
            {"fail": 27 / 216, "mixed": 98 / 216, "succeed": 75 / 216, "critical": 16 / 216},
        ),
        ([], "Lie", {}, {"sceptical": 4 / 8}),
        (["new suspicious stranger", "lower my reputation"], "Lie", {}, {"sceptical": 9 / 12}),
        ([], "SleepInBed", {"bed": "sleeping bag"}, {"breaks": 4 / 64, "fall out": 36 / 64}),
        ([], "SleepInBed", {"bed": "rickety twin"}, {"breaks": 6 / 216, "fall out": 90 / 216}),
        ([], "SleepInBed", {"bed": "queen"}, {"breaks": 20 / 8000, "fall out": 1140 / 8000}),
    ],
)
def test_odds(car, set_up, intent, slots, odds):
    car.do("Sam", "start Strange Bedfellows")
    car.do("Maya", "who am I", *set_up)
    with SavedGame(car.settings) as saved:
        state, context = saved.state, saved.context
    heard = Heard(intent, slots, speaker=state.board.seats.passengers[0])
    replies = []
    for _ in range(TRIALS):
        after, effects = engine.apply(state, heard, context)
        replies += [" ".join(effect.parts) for effect in effects if isinstance(effect, Say)]
        state = replace(state, board=replace(state.board, seed=after.board.seed))
    for words, exact in odds.items():
        share = sum(words in reply for reply in replies) / TRIALS
        assert abs(share - exact) <= 4 * math.sqrt(exact * (1 - exact) / TRIALS), words
