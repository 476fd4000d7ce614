"""Learning cannot drift, on made-up embeddings of twins."""

import numpy as np
import pytest

from roadtrip_voice.hearing.speakers.campplus import THRESHOLDS
from roadtrip_voice.hearing.speakers.lineup import MOST_LEARNT, Lineup, unit


def twins(seed):
    """A line-up, and a way to make either twin speak on a road that neither enrolled on."""
    random = np.random.default_rng(seed)

    def anything(*shape):
        return unit(random.standard_normal((*shape, 192)).astype(np.float32))

    family, road = anything(), anything()
    voices = {who: unit(family + 0.6 * anything()) for who in (1, 2)}
    lineup = Lineup({who: unit(voice + 0.6 * anything(4, 4)) for who, voice in voices.items()}, THRESHOLDS)
    return lineup, lambda who, count: unit(voices[who] + 0.7 * road + 1.7 * anything(count))


@pytest.mark.parametrize("seed", range(5))
def test_a_twin_who_claims_every_command_never_takes_over_the_other(seed):
    lineup, speak = twins(seed)
    tests = {who: speak(who, 100) for who in (1, 2)}
    nearest = [lineup.match(each).likeliest for each in tests[2]]
    named = sum(lineup.match(each).speaker == 1 for each in tests[1])
    learnt = []
    for turn in range(400):
        voice = speak(1 + turn % 2, 1)[0]
        if lineup.admits(1, voice, confirmed=True):
            learnt = [*learnt, voice][-MOST_LEARNT:]
            lineup.adapt(1, np.array(learnt))
    assert sum(lineup.match(each).speaker == 1 for each in tests[1]) > named
    assert [lineup.match(each).likeliest for each in tests[2]] == nearest
    assert sum(lineup.match(each).speaker == 1 for each in tests[2]) <= 2


def test_one_lively_line_is_not_outvoted_by_many_calm_ones():
    calm, lively, other = np.eye(192, dtype=np.float32)[:3]
    lineup = Lineup({1: np.array([*[[calm]] * 8, [lively]]), 2: np.array([[other]])}, THRESHOLDS)
    assert lineup.match(lively).speaker == lineup.match(calm).speaker == 1
