"""A car that says every sentence it knows, in any order and any voice."""

import random
from collections import Counter

import pytest

from roadtrip_voice.games import engine
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import LONGEST_REPLY, words_in
from roadtrip_voice.games.registry import COMMANDS
from roadtrip_voice.language import templates
from roadtrip_voice.language.examples import example
from roadtrip_voice.ports import Cue
from tests.support.car import DOZEN, FAMILY

BLOCKS = templates.built_in().blocks
FREE_TALK = ["Priya", "a cow is worth two points", "W E I", "eggs", "we never stop", "yes", "yes", "the end"]
# These read out rules that were asked for, a movie's seven ideas, a scene, or the car's own words.
AT_LENGTH = {
    *("HowToPlay", "DescribeGame", "Explain", "ReadRule", "ReadRules", "Repeat"),
    *("MoviePrompt", "ReadList", "ShortList", "StillToUse", "RecallFilm"),
    *("NextScene", "Opener", "RefereeLeads", "ReadNotes", "ReadPacts", "ReadSheet"),
}


@pytest.fixture
def too_long(monkeypatch):
    """Replies over the limit, not counting the question that follows. A roll call of twelve is let off."""
    found, ask_aloud = [], engine._ask_aloud

    def measure(step, *more):
        play = step.board.play
        is_new = step.board.games_started > step.before.games_started
        sets_a_scene = play and play.game == "bedfellows" and (is_new or play.gm == REFEREE)
        is_story = sets_a_scene or Cue.TRAILER in step.reply
        asked_for = any(each.command and each.command.intent in AT_LENGTH for each in step.exchanges[:1])
        at_length = is_story or asked_for or step.intent == "game" or len(step.people) > len(FAMILY) + 1
        if words_in(step.reply) > LONGEST_REPLY and not at_length:
            found.append(" ".join(map(str, step.reply)))
        ask_aloud(step, *more)

    monkeypatch.setattr(engine, "_ask_aloud", measure)
    return found


def sentences(blocks):
    return [example(text) for block in blocks for text in block.data.sentence_texts[:2]]


def test_every_sentence_has_a_rule_and_every_rule_a_sentence(car):
    assert set(COMMANDS) == {block.intent for block in BLOCKS if not block.is_answer}


@pytest.mark.parametrize("seed", range(4))
def test_nothing_breaks_the_rules_or_wedges_the_referee(cars, seed, too_long):
    chance, car = random.Random(seed), cars(DOZEN[: (1, 2, 4, 12)[seed % 4]], seed=seed)
    answers = sentences(block for block in BLOCKS if block.is_answer) + FREE_TALK
    for _ in range(400):
        state, luck = car.state, chance.random()
        names = [*state["players"], *state["away"]] or ["?"]
        commands = sentences(
            b for b in chance.sample(BLOCKS, 20) if not b.is_answer and b.game in (None, state["game"])
        )
        if state["quiet"] and luck < 0.7:
            line = "?: referee, carry on"
        elif state["asking"] and luck < 0.55:
            answer = chance.choice(["yes", "two", *chance.sample(answers, 3)])
            line = f"{car.asked or chance.choice(names)}: {answer}"
        elif luck > 0.93:
            line = f"wait {chance.choice([4, 9, 31])}"
        else:
            speaker = chance.choice([*names, *names[:2], "?"])
            line = f"{speaker}: referee, {chance.choice([*commands, 'undo that'])}"
        car(line.replace("{player}", chance.choice(names)))

        state = car.state
        players, roles = state["players"].values(), Counter(p["role"] for p in state["players"].values())
        assert all(p["points"] >= 0 and (p["awake"] or p["role"] != "driver") for p in players), line
        assert roles["driver"] <= 1 and roles["shotgun"] <= 1 and len(players) <= 12, line
        if chance.random() < 0.02 and not state["practice"]:
            car.restart()
            assert car.state == state
    car("?: referee, carry on", "wait 3600")
    assert car.asking in (None, "story", "quiz") and not car.sound.dipped
    assert too_long == []
