"""What the corpus says: commands, answers, near misses, talk and nonsense, in cars of many names."""

import csv
import functools
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from roadtrip_voice.language import decks, templates
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.labels import NOTHING, labels
from training import wordings
from training.sampling import PHRASES, PLAYERS, sample, unmarked

TUNING = Path(__file__).parents[2] / "benchmarks/data/wordings-tuning.tsv"
_TUNING_PLAYERS = ("Mum", "Priya", "Felix", "Rosa")
QUESTIONS = {
    "confirm": ("Yes", "No", "Cancel", "HoldOn"),
    "counter": ("Counter", "Yield", "Yes", "No", "Cancel", "HoldOn"),
    "throw": ("Number", "Cancel", "HoldOn"),
    "rating": ("Number", "Cancel", "HoldOn"),
    "who": ("Who", "No", "Cancel", "HoldOn"),
    "asset": ("Suggest", "Pass", "Asset", "DoTheRest", "HoldOn"),
    "quiz": ("Choose", "Pass", "DontKnow", "Repeat", "HoldOn"),
}
_OFTEN_SAID = (*sorted(templates.built_in().often_said), *["Award"] * 4, "Deduct", "BadForm", "PlayMood")


@dataclass(frozen=True)
class Line:
    words: str
    names: tuple[str, ...]
    game: str = "adventure"
    question: str = ""  # that it follows, with no wake word
    label: str = ""  # of the wording that it came from
    plain: str = ""  # or else its plain sentence: `a + b` for two
    options: tuple[str, ...] = ()  # of a quiz question


def lines(count: int) -> Iterator[Line]:
    """The tuning half of the benchmark, which the classifier has never met, among lines drawn at random."""
    tuning = list(_tuning())
    random.Random(0).shuffle(tuning)
    kinds = (
        *[_plain] * 3,
        _worded,
        _worded,
        _near_miss,
        _nonsense,
        *[_answer] * 3,
        _scrap,
        _scrap,
        _idea,
        _choice,
    )
    for number in range(count):
        dice = random.Random(number)
        if number % 4 == 0 and tuning:
            yield tuning.pop()
            continue
        names = (dice.choice(["Dad", "Mum", "Grandpa"]), *dice.sample(PHRASES["names"].split(), 3))
        words, rest = dice.choice(kinds)(dice)
        for stand_in, name in zip(PLAYERS, dice.sample(names, 3), strict=True):
            words = re.sub(rf"\b{stand_in}\b", name, unmarked(words))
        yield Line(words, names, **rest)


def bare_words(count: int) -> Iterator[Line]:
    """The commonest answers of all, and words that are none."""
    dice, names = random.Random(0), _TUNING_PLAYERS
    answers = {"yes": "Yes", "no": "No"}, {"yeah": "Yes", "yep": "Yes", "okay": "Yes", "nope": "No"}
    for _ in range(count):
        if (kind := dice.choice([0, 0, 0, 1, None, None, None])) is None:
            yield Line(dice.choice(PHRASES["short_words"].split()), names, question="confirm", label=NOTHING)
        else:
            word = dice.choice(list(answers[kind]))
            yield Line(word, names, question="confirm", label=f"answer:{answers[kind][word]}")


def _tuning() -> Iterator[Line]:
    rows = (row for row in TUNING.read_text(encoding="utf-8").splitlines() if not row.startswith("#"))
    for situation, _, words, meant in csv.reader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
        where = {"question" if situation in QUESTIONS else "game": situation}
        what = {"label": NOTHING} if meant == "NONE" else {"plain": meant}
        yield Line(words, _TUNING_PLAYERS, **where, **what)


@functools.cache
def _sections() -> dict[tuple[str, bool], wordings.Section]:
    return {(each.label, each.is_answer): each for each in wordings.read()}


def _command(dice: random.Random) -> str:
    anything = [
        name for name, label in labels().items() if not label.is_answer and "thing" not in label.lists
    ]
    return dice.choice(_OFTEN_SAID if dice.random() < 0.55 else anything)


def _template(name: str, dice: random.Random) -> str:
    label = labels()[name]
    blocks = [
        block
        for block in templates.built_in().blocks
        if (block.intent, block.is_answer) == (label.intent, label.is_answer)
        and label.fixed.items() <= block.data.slots.items()
    ]
    return dice.choice(dice.choice(blocks).data.sentence_texts)


def _plain(dice: random.Random) -> tuple[str, dict]:
    name = _command(dice)
    words = sample(_template(name, dice), dice, _sections()[name, False].free_words)
    return words, {"label": name, "game": labels()[name].game or "adventure"}


def _worded(dice: random.Random) -> tuple[str, dict]:
    name = _command(dice)
    section = _sections()[name, False]
    words = sample(dice.choice(section.lines), dice, section.free_words)
    return words, {"label": name, "game": labels()[name].game or "adventure"}


def _near_miss(dice: random.Random) -> tuple[str, dict]:
    """Half are a plain order, negated, reported or asked about, which is what the grammar forces wrongly."""
    order = sample(_template(dice.choice(_OFTEN_SAID), dice), dice)
    turned = (
        f"{sample(dice.choice(PHRASES[dice.choice(['negations', 'questions', 'reports'])]), dice)} {order}"
    )
    is_order = order.split()[0] in ("give", "take", "play", "stop", "skip", "turn", "pass", "undo")
    listed = sample(dice.choice(_sections()[NOTHING, False].lines), dice)
    return turned if is_order else listed, {"label": NOTHING}


@functools.cache
def _talk() -> list[list[str]]:
    cards = (card for name, deck in sorted(decks.built_in().items()) if "quiz" not in name for card in deck)
    return [words for card in cards if "{" not in card and len(words := plain(card).split()) > 2]


def _nonsense(dice: random.Random) -> tuple[str, dict]:
    words = [dice.choice(dice.choice(_talk())) for _ in range(dice.randint(2, 4))]
    if dice.random() < 0.4:
        words.insert(dice.randint(0, len(words)), dice.choice([*PLAYERS, "two", "points", "music"]))
    return " ".join(words), {"label": NOTHING}


def _answer(dice: random.Random) -> tuple[str, dict]:
    question = dice.choice(["confirm", "confirm", "counter", "throw", "who", "asset"])
    name = "answer:" + dice.choice([*QUESTIONS[question][:2] * 4, *QUESTIONS[question]])
    section = _sections()[name, True]
    wording = _template(name, dice) if dice.random() < 0.7 else dice.choice(section.lines)
    words = sample(wording, dice, section.free_words)
    barest = {"answer:Yes": "yes", "answer:No": "no", "answer:Pass": "pass"}.get(name, words)
    return barest if dice.random() < 0.5 else words, {"label": name, "question": question}


def _idea(dice: random.Random) -> tuple[str, dict]:
    idea = dice.choice(decks.built_in()[dice.choice(["prop", "character", "setting", "genre"])])
    words = idea.split()[-1] if dice.random() < 0.3 else idea
    return words, {"label": "answer:Suggest", "question": "asset", "game": "b-movie"}


def _choice(dice: random.Random) -> tuple[str, dict]:
    options = tuple(dice.sample(sorted({card[-1] for card in _talk() if len(card[-1]) > 3}), 3))
    form = dice.choice(["{}", "{}", "{}", "I think it's {}", "is it {}", "B", "the last one", "um, {}"])
    return form.format(dice.choice(options)), {
        "label": "answer:Choose",
        "question": "quiz",
        "options": options,
    }


def _scrap(dice: random.Random) -> tuple[str, dict]:
    """Talk that a question might take for its answer."""
    card = dice.choice(_talk())
    start = dice.randrange(len(card))
    words = " ".join(card[start : start + dice.choice([1, 1, 2, 3])])
    words = dice.choice(PHRASES["short_words"].split()) if dice.random() < 0.55 else words
    return words, {"label": NOTHING, "question": dice.choice(["confirm", "confirm", "counter", "throw"])}
