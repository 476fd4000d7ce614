"""The manual says only what works."""

import re
import runpy
from pathlib import Path

import pytest

from roadtrip_voice.language import templates
from roadtrip_voice.language.grammar import Grammar, parse
from roadtrip_voice.language.vocabulary import Vocabulary
from tests.support.car import FAMILY, Car

ROOT = Path(__file__).parents[2]
GRAMMAR = Grammar()
MOODS = (("spooky", "spooky"), ("chase", "chase"))
TERMS = tuple((name, said, said) for name, all_ in templates.built_in().terms.items() for said in all_)
COMMANDS = [
    GRAMMAR.commands(Vocabulary(FAMILY, MOODS, TERMS, 2, game)) for game in ("b-movie", "bedfellows", "quiz")
]
ANSWERS = GRAMMAR.answers(
    Vocabulary(FAMILY, MOODS), tuple(block.intent for block in templates.built_in().blocks)
)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_sentence_reference_is_current(capsys):
    runpy.run_path(str(ROOT / "scripts/sentence_reference.py"), run_name="__main__")
    assert capsys.readouterr().out == page("sentences.md"), (
        "Run scripts/sentence_reference.py > docs/sentences.md"
    )


def test_everything_on_the_glovebox_card_is_understood():
    commands, answers = (
        re.findall(r'"(.+?)"', page("glovebox.md")),
        re.findall(r" \*(\w.+?)\*", page("glovebox.md")),
    )
    assert len(commands) > 50 and len(answers) == 5
    assert [text for text in commands if not any(parse(text, intents) for intents in COMMANDS)] == []
    assert [text for text in answers if not parse(text, ANSWERS)] == []


@pytest.mark.parametrize(
    "name",
    [
        "car.md",
        "adventure.md",
        "b-movie.md",
        "house-rules.md",
        "strange-bedfellows.md",
        "one-or-two.md",
        "quiz.md",
    ],
)
def test_every_sentence_in_a_table_of_things_to_say_is_understood(name):
    cells = re.findall(r'^(?:\|[^|"\n]*)?\| (".*?) \|', page(name), re.MULTILINE)
    sentences = [text for cell in cells for text in re.findall(r'"(.+?)"', cell)]
    assert len(sentences) > 5
    assert [text for text in sentences if not any(parse(text, each) for each in (*COMMANDS, ANSWERS))] == []


def test_the_example_of_own_sentences_works(tmp_path):
    (tmp_path / "sentences").mkdir()
    (tmp_path / "sentences/ours.yaml").write_text(page("settings.md").split("```yaml")[1].split("```")[0])
    car = Car(tmp_path)
    assert car.do("Sam", "once upon a time", "a gold star for Maya") == "Maya, one."
    car.stop()
