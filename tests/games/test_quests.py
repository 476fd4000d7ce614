"""The Referee as Die Rector, and the form that quests are written in."""

import itertools
import re
from pathlib import Path

import pytest

from roadtrip_voice.bundled import game_files
from roadtrip_voice.games.bedfellows import deeds, quests
from roadtrip_voice.games.core.step import Step

(OUR_FILE,) = game_files("cards/quests.txt")
OURS = [quests.script_of(card) for card in quests.read(OUR_FILE, pytest.fail)]
MANUAL = Path(__file__).parents[2] / "docs" / "quests.md"
HAT = """
Quest: fetch the wombat's hat
Scene: A gate.
  force: It bursts. | It bites.
  stealth: Unseen. | Seen.
  talk: It opens.
  craft: Your [crowbar] works. | It snaps.
  other: It shrugs. | It sulks.
Scene: A wall.
  force: It falls. | It stays.
Scene: A ditch.
  force: It fills. | It soaks.
Scene: A hat.
  force: It yields. | It flaps.
Ending: Hooray.
Rough ending: Phew.
"""


@pytest.fixture
def luck(monkeypatch):
    """Makes every die land on its top face, or on one. It returns the sides of the dice that get rolled."""

    def load(*, top):
        rolled = []
        monkeypatch.setattr(Step, "pick", lambda step, faces: rolled.append(len(faces)) or faces[-top])
        return rolled

    return load


@pytest.fixture
def hat(cars):
    car = cars(["Dad"])
    write(car, HAT)
    car.do("Dad", "start Strange Bedfellows", "the quest about the wombat")
    return car


def write(car, text):
    (car.home / "decks").mkdir(exist_ok=True)
    (car.home / "decks" / "quests.txt").write_text(text)
    return car.restart()


def sheet(car):
    return car.state["sheets"]["Dad"]


def read(folder, text, name="quests.txt"):
    (folder / name).write_text(text)
    faults = []
    return [quests.script_of(card) for card in quests.read(folder / name, faults.append)], faults


def test_we_have_twenty_whole_quests_in_short_lines():
    assert len({script.goal for script in OURS}) >= 20
    for script in OURS:
        assert script.ending and script.rough_ending and len(script.scenes) == 4
        for scene in script.scenes:
            assert len(scene.outcomes) == 5 and scene.outcomes["other"].failure, scene.words
            lines = [scene.words, *(line for each in scene.outcomes.values() for line in vars(each).values())]
            assert max(len(line.split()) for line in lines) <= 20, scene.words


def test_each_approach_has_its_own_outcome_and_only_a_risk_is_rolled_for(hat, luck):
    for deed, outcome, dice in [
        ("I kick it down", "It bursts.", [2]),
        ("we creep past it", "Unseen.", [6]),
        ("I ask it politely", "It opens.", []),
        ("I tickle my toes", "You tickle your toes. It shrugs.", []),
    ]:
        rolled = luck(top=True)
        assert hat(f"Dad: {deed}").endswith(f"{outcome} A wall. What now?") and rolled == dice
        hat.do("Dad", "undo that")


def test_deeds_are_told_from_talk_and_sorted_by_approach(hat):
    talk = [
        "I need a coffee",
        "I'm hungry",
        "we missed the exit",
        "I'll take the next exit",
        "let's pull over",
    ]
    talk += ["I'm going to change lanes", "we're running low on fuel", "give me that", "I'll call you back"]
    before = hat.state
    assert not any(hat(f"Dad: {line}") and hat.state != before for line in talk)
    anything = ["I serenade the troll", "Run away!", "I fly away", "I lie down", "I run down the lane"]
    sorted_ = {"um, I'm going to sneak past": "stealth", "we pretend to be inspectors": "trick"}
    sorted_ |= {"let's build a raft": "craft"}
    for line in [*anything, "I try to overtake the dragon", *sorted_]:
        assert "A wall." in hat(f"Dad: {line}"), line
        assert line not in sorted_ or hat.events[0]["slots"]["approach"] == sorted_[line]
        hat.do("Dad", "undo that")


def test_what_was_built_takes_the_place_of_the_words_in_brackets(hat, luck):
    luck(top=True)
    for deed, thing in [("I build a huge ladder out of bones", "huge ladder"), ("I use tools", "crowbar")]:
        assert f"Your {thing} works." in hat(f"Dad: {deed}")
        hat.do("Dad", "undo that")


def test_the_end_gives_back_only_what_setbacks_cost(hat, luck):
    luck(top=False)
    hat.do("Dad", "lower my reputation")
    hat("Dad: I use stealth", "Dad: I use force", "Dad: I use magic")
    assert (sheet(hat)["reputation"], sheet(hat)["wealth"]) == (2, 4)
    hat("Dad: pass")
    assert (sheet(hat)["reputation"], sheet(hat)["wealth"]) == (3, 6)


def test_failures_move_the_story_on_at_a_price_to_a_rough_ending(hat, luck):
    luck(top=False)
    assert "It bites. One damage. A wall." in hat("Dad: I use force")
    assert hat("Dad: I use force").startswith("It falls.")  # with no roll, after a setback
    assert "It soaks." in hat("Dad: I use force")
    assert (sheet(hat)["damage"], hat.state["quest"]["ended"]) == (2, False)
    assert "It yields. Phew." in hat("Dad: I use force")
    assert hat.state["quest"] == {"goal": "fetch the wombat's hat", "ended": True}
    assert sheet(hat)["damage"] == 0
    hat("Dad: yes")
    assert not hat.state["quest"]["ended"]


@pytest.mark.parametrize(
    "lines",
    [("I use my token", "I spend a token and kick it down"), ("referee, I use my token to smash the gate",)],
)
def test_a_token_is_spent_alone_or_inside_a_deed(hat, luck, lines):
    rolled = luck(top=False)
    for line in lines:
        hat.do("Dad", "I don't know you")
        assert "Token spent" in hat(f"Dad: {line}")
        assert (sheet(hat)["tokens"], sheet(hat)["damage"], rolled) == (0, 0, [])
    before = hat.state
    assert "no tokens" in hat("Dad: I use my token") and hat.state == before


def test_a_quest_in_play_outlasts_a_power_cut_and_the_loss_of_its_file(hat, luck):
    luck(top=True)
    hat("Dad: I use force")
    write(hat, "")
    assert "A wall." in hat.do("Dad", "what happens next")
    assert "can wait" in hat("wait 30") and "A wall." in hat.do("Dad", "carry on")
    assert "It yields. Hooray." in hat(*["Dad: I use force"] * 3)


def test_every_quest_ends_in_four_turns_whatever_is_tried(cars):
    car, goals = cars(["Dad"]), set()
    tries = itertools.cycle([f"I use {way}" for way in ("force", "stealth", "trickery", "tools")] + ["pass"])
    car.do("Dad", "start Strange Bedfellows")
    for _ in OURS:
        goals.add(car.state["quest"]["goal"])
        assert [car(f"Dad: {next(tries)}") and car.state["quest"]["ended"] for _ in range(4)] == [0, 0, 0, 1]
        car("Dad: yes")
    assert len(goals) == len(OURS)


def test_a_grown_up_and_a_child_are_offered_a_die_rector_and_take_turns(cars):
    pair = cars(["Dad", "Maya"])
    assert "Shall I be the Die Rector" in pair.do("Maya", "start Strange Bedfellows")
    assert "Maya is the Die Rector" in pair("Dad: no") and pair.state["quest"] is None
    pair.do("Dad", "undo that", "start Strange Bedfellows")
    scene = pair("Maya: yes").partition(". Your quest")[2].partition(". ")[2].partition(" Dad,")[0]
    assert (pair.state["gm"], pair.asked) == ("the Referee", "Dad")
    assert pair("Dad: pass").startswith(scene) and pair.asked == "Maya"
    assert scene not in pair("Maya: pass") and pair.asked == "Dad"


def test_a_grown_up_can_always_hand_over_the_job_and_another_child_cannot(car):
    car.do("Maya", "start Strange Bedfellows")
    car.refuses("Oliver", "you be the Die Rector")
    car.do("Dad", "you be the Die Rector")
    assert car.state["gm"] == "the Referee"


def test_a_bare_goal_is_played_with_scenes_from_the_decks(cars):
    car = cars(["Dad"])
    write(car, "polish the wombat\n")
    car.do("Dad", "start Strange Bedfellows", "the quest about a wombat")
    assert "against all odds, you polish the wombat!" in car(*["Dad: I use force"] * 4)
    assert "don't know" in car.refuses("Dad", "the quest about trigonometry")


def test_the_manuals_example_can_be_copied(tmp_path):
    (script,), faults = read(tmp_path, re.search("```\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    assert (len(script.scenes), faults) == (2, [])


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("  froce: Bang.", "must begin with"),
        ("  trick: a | b | c", "only one"),
        ("  talk: Again.", "already"),
    ],
)
def test_a_faulty_quest_is_skipped_with_its_line_and_the_rest_are_kept(tmp_path, slip, cause):
    scripts, (fault,) = read(tmp_path, HAT.replace("Scene: A wall.", f"{slip}\nScene: A wall.") + HAT)
    assert (len(scripts), fault.line) == (1, 9) and cause in str(fault)


def test_only_a_file_named_for_quests_holds_bare_goals(tmp_path):
    assert read(tmp_path, "milk\neggs", "shopping.txt") == ([], [])


@pytest.mark.parametrize(
    ("deed", "said_back"),
    [
        ("Um, I try to lose my hat", "You lose your hat."),
        ("can we hide ourselves please", "You hide yourselves."),
        ("Run away!", "You run away."),
        ("I use my token to juggle", "You juggle."),
        ("I juggle with my token", "You juggle."),
        ("I use my token", None),
        ("abracadabra", None),
    ],
)
def test_a_deed_is_said_back_only_as_a_sentence(deed, said_back):
    assert deeds.said_back(deed) == said_back


@pytest.mark.parametrize(
    "deed", ["I jump without my token", "I save my token and jump", "I don't use a token"]
)
def test_a_token_that_is_kept_is_not_spent(deed):
    assert not deeds.spends_a_token(deed)
