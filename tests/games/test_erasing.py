"""What cannot be undone takes a grown-up's yes, and a forgotten name is then nowhere."""

import dataclasses
import random
import typing

import pytest

from roadtrip_voice.games.car.forgetting import field_kinds, forget
from roadtrip_voice.games.car.proof import LONG_YES
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.games.core.context import Context
from roadtrip_voice.games.core.play import Memory, Play
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import Board, Cabin, Player, State
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.core.tagged import Tagged
from roadtrip_voice.games.registry import COMMANDS, GAMES, TAGGED
from roadtrip_voice.language import templates
from roadtrip_voice.language.examples import example
from roadtrip_voice.ports import PlayerId, Taste
from roadtrip_voice.store.chronicle import read_trip
from roadtrip_voice.store.codec import encode
from tests.support import spoken_car
from tests.support.car import FAMILY

NAME, HER_ID = "Priya", 987_654


def grown_ups(state):
    return [name for name, player in state["players"].items() if player["grown_up"]]


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()


@pytest.fixture
def cabin(tmp_path):
    cabin = spoken_car.Cabin(tmp_path)
    yield cabin
    cabin.stop()


class TestConsent:
    def test_only_a_grown_ups_own_voice_erases_anyone(self, car):
        car("Dad: referee, Oliver is driving", "Sam: referee, point to Maya")
        for asker, whom in (("?", "Dad"), ("Oliver", "Maya"), ("Maya", "me"), ("Dad", "Sam")):
            car.do(asker, f"forget {whom}")
            for voice in ("?", "Oliver", "Sam", "Maya"):
                car(f"{voice}: yes", f"{voice}: referee, yes")
            assert car.asked == "Dad"
            car("wait 9")
        assert sorted(car.order) == sorted(FAMILY) and "Undone" in car.do("Sam", "undo that")
        car("Maya: referee, forget me", "Dad: yes")
        assert "Maya" not in car.order

    def test_with_no_grown_up_aboard_it_is_the_players_own_yes(self, car):
        car.do("Sam", "Dad got out", "I'm driving")
        assert "Dad" in car.refuses("Sam", "forget Dad")
        car("Sam: referee, forget Maya", "Sam: yes")
        assert "Maya" in car.order
        car("Maya: yes")
        assert "Maya" not in car.order

    def test_a_yes_is_for_the_player_who_was_named_in_the_question(self, car):
        car("Sam: referee, forget the shotgun", "Sam: referee, Maya has shotgun")
        assert "forget Maya for good?" in car("Dad: yes") and len(car.order) == len(FAMILY)

    def test_a_busy_driver_is_not_asked_but_may_ask(self, car):
        car.do("Dad", "I'm busy")
        assert "isn't free" in car.refuses("Sam", "forget Maya")
        car("Dad: referee, forget Maya", "Dad: yes")
        assert "Maya" not in car.order

    def test_a_yes_too_short_to_be_recognised_is_asked_for_at_length(self, cabin):
        cabin.start(FAMILY)
        for command, done in (("learn Maya's voice", "say after me"), ("forget Oliver", "forgotten")):
            cabin.say("Dad", f"referee, {command}")
            assert LONG_YES in cabin.say("Dad", "referee, yes", seconds=1.4)
            assert done in cabin.say("Dad", LONG_YES)
            cabin.wait(20)


class TestTheWheel:
    @pytest.mark.parametrize(
        "lines",
        [
            ["Sam: referee, I'm driving"],
            ["Sam: referee, Dad has shotgun"],
            ["Sam: referee, new trip", "Sam: yes", "Sam: I am"],
            ["Sam: referee, new trip", "Sam: yes", "?: Sam"],
        ],
    )
    def test_a_child_takes_it_only_with_a_grown_ups_yes(self, car, lines):
        car(*lines, "Sam: yes", "?: referee, yes")
        assert (car.order[0], car.asked) == ("Dad", "Dad")
        car("Dad: yes")
        assert car.order[0] == "Sam"

    def test_joining_again_as_a_new_driver_makes_nobody_a_grown_up(self, car):
        joining = ["?: referee, new player", "?: Hugo", "?: yes", "?: driver"]
        car(*joining, "?: referee, yes", "Sam: yes", "wait 9")
        assert car.order == [*FAMILY, "Hugo"]
        car("Sam: referee, Dad got out", *(line.replace("Hugo", "Felix") for line in joining))
        car("Dad: referee, I'm back", *(line.replace("Hugo", "Grandma") for line in joining), "Dad: yes")
        assert grown_ups(car.state) == ["Grandma", "Dad"]


class TestNamingGrownUps:
    @pytest.mark.parametrize(
        ("answer", "named"),
        [("Sam", ["Dad", "Sam"]), ("we're all adults", ["Dad", "Sam", "Maya"]), ("nobody", ["Dad"])],
    )
    def test_the_first_start_asks_who_else_is_one(self, cabin, answer, named):
        cabin.start()
        for name, place in (("Dad", "driver"), ("Sam", "shotgun"), ("Maya", "passenger")):
            cabin.say(name, name, "yes", place, *LINES, "no" if name == "Maya" else "yes")
        assert cabin.said == "Dad, who else is a grown-up?"
        cabin.say("Maya", "me")
        assert "start an adventure?" in cabin.say("Dad", answer) and grown_ups(cabin.state) == named

    def test_only_a_grown_up_says_that_they_all_are(self, car):
        car.refuses("Sam", "we're all adults")
        car.do("Dad", "we're all adults")
        assert grown_ups(car.state) == list(FAMILY)
        car.do("Dad", "undo that")
        assert grown_ups(car.state) == ["Dad"]


def planted(kind, name, player, depth=0):
    """A value of that type, with the name in every text and the id in every place for a player."""
    inner = typing.get_args(kind)
    if kind == PlayerId:
        return player
    if type(None) in inner:
        return planted(inner[0], name, player, depth)
    if typing.get_origin(kind) is list:
        return [planted(inner[0], name, player, depth)] if depth < 4 else []
    if typing.get_origin(kind) is dict:
        return {planted(inner[0], "key", player, depth): planted(inner[1], name, player, depth)}
    if kind is Taste:  # it holds only hashes
        name = "a hash"
    if dataclasses.is_dataclass(kind):
        if issubclass(kind, Tagged) and not kind.tag:
            kind = next(each for each in TAGGED.values() if issubclass(each, kind))
        fields = field_kinds(kind).items()
        return kind(**{field: planted(each, name, player, depth + 1) for field, each in fields})
    return f"Is {name} here?" if kind in (str, typing.Any) else kind()


@pytest.mark.parametrize(
    "tag", [tag for tag, kind in TAGGED.items() if issubclass(kind, Question | Memory | Play)]
)
def test_no_kind_of_question_game_or_memory_keeps_a_forgotten_player(tag):
    for name, player in ((NAME, 1), ("Sam", HER_ID)):
        thing, board, cabin = planted(TAGGED[tag], name, player), planted(Board, name, player), Cabin()
        in_game = isinstance(thing, Play) or getattr(thing, "in_game", False)
        board.game, board.plays = None, {}
        if in_game:
            host = thing if isinstance(thing, Play) else GAMES["adventure"](number=1, question=thing)
            board.plays[host.game] = host
        else:
            (cabin.questions if isinstance(thing, Question) else cabin.memories).append(thing)
        people = {1: Player("Sam"), HER_ID: Player(NAME)}
        step = Step(State(board, cabin, people), Context(GAMES, COMMANDS, lambda note: ""))
        forget(step, HER_ID)
        stored = encode(step.board) + encode(step.cabin)
        assert NAME not in stored and f'"{HER_ID}"' not in stored
        assert in_game or str(HER_ID) not in stored  # a game moves on from its turn or its Producer by itself


def test_her_name_goes_from_what_others_said_and_no_rule_of_hers_passes_to_them(car):
    for rule in ("maya can give points too", "Maya loses a point if she sings", "we all wave at a bear"):
        car(f"Sam: referee, new rule, {rule}", "wait 9")
    car("Dad: referee, Maya also answers to Bear", "Dad: referee, forget Maya", "Dad: yes")
    assert [rule["text"] for rule in car.state["house_rules"]] == [
        "Anon can give points too",
        "Anon loses a point if she sings",
        "we all wave at a bear",
    ]
    car.do("Sam", "two points to Oliver", "Oliver sang")
    car.refuses("Oliver", "point to Dad")
    assert car.points == {"Oliver": 2} and b"maya" not in on_disk(car.home)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_was_going_on_she_is_not_in_the_state_on_the_disk_or_in_speech(cars, seed):
    chance, car = random.Random(seed), cars((*FAMILY, NAME), seed=seed)
    blocks = [block for block in templates.built_in().blocks if not block.is_answer]
    lines = [
        (block.game, example(block.data.sentence_texts[0]).replace("{player}", NAME))
        for block in blocks
        if block.intent not in ("Quiet", "Forget", "Rename", "GrownUp", "NotGrownUp", "Busy", "NewTrip")
    ]
    car.do(NAME, f"start {('B Movie', 'a quiz', 'Strange Bedfellows', 'an adventure')[seed]}")
    for _ in range(25):
        if car.state["quiet"]:
            car.do("Dad", "carry on")
        usable = [line for game, line in lines if game in (None, car.state["game"])]
        line = chance.choice([line for line in usable if NAME in line] if chance.random() < 0.6 else usable)
        car.do(chance.choice(["Oliver", "Sam", NAME, NAME, "?"]), line)
        if car.asked and chance.random() < 0.6:
            car(f"{car.asked}: {chance.choice(['yes', f'the prop is {NAME}', f'{NAME} sings to us all'])}")
    car.do("Dad", "carry on", "I'm back", "cancel", "cancel", f"forget {NAME}")
    assert "for good?" in car.said
    afterwards = [car("Dad: yes")]
    assert NAME.lower().encode() not in on_disk(car.home)
    for line in (
        "say that again",
        "give her a point",
        "I meant two points",
        "what's the score",
        "read the list",
    ):
        afterwards += [car.do("Sam", line), str(car.state), car("wait 31")]
    assert NAME not in " ".join([*afterwards, car.restart(), car.do("Sam", "who won last time")])


def test_her_name_goes_from_the_souvenir_pages_lines(car):
    (car.home / "decks").mkdir()
    (car.home / "decks/ours.txt").write_text("Topic: Maya\nWhat is her cat called? | Tom | Smudge")
    car.restart()
    car.do("Dad", "start a quiz about Maya")
    (car.home / "decks/ours.txt").unlink()
    assert read_trip(car.home, 1).games[0].highlights == ["Questions on maya."]
    car("Dad: referee, end the game", "Dad: yes", "Dad: referee, forget Maya", "Dad: yes")
    assert read_trip(car.home, 1).games[0].highlights == ["Questions on Anon."]
