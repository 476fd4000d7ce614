"""Picking one of a question's own options, through the real parser."""

from dataclasses import replace
from functools import partial

import pytest

from roadtrip_voice import settings
from roadtrip_voice.games.quiz.choosing import choose, readings
from roadtrip_voice.language.options import Options
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Utterance
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation

PARSER = Parser(settings.load())
CITIES = Options("What is the capital of France?", ("Rome", "Paris", "Berlin"))
OCEANS = Options("Which is largest?", ("the Indian Ocean", "the Red Sea", "the Pacific Ocean"))
BABIES = Options("What is a baby cow called?", ("a cub", "a foal", "a calf"))
NUMBERS = Options("How many cousins has Maya?", ("3", "twenty-one", "1"))
YEARS = Options("When was Gran born?", ("1969", "2001", "1,000"))
VITAMINS = Options("What are oranges rich in?", ("vitamin C", "iron", "salt"))
COLD = Options("How cold?", ("-40", "2019", "3.14"))
ROUND = Options("How many?", ("40", "100", "1/2", "3/4"))
KINGS = Options("Who?", ("Henry VIII", "Henry V", "World War II"))
TRUTH = Options("Bats are blind.", ("True", "False"))
ODD = Options("What is the dog called?", ("Pass", "(Rex|Max) {x}", "Not Me"))


def taken_as(line, options, addressed=False):
    """A place; "2?" for one that is checked first; "which"; another intent; or None."""
    situation = Situation.of(Vocabulary(("Maya",)), "Choose", "Repeat", "HoldOn", options=options)
    situation = replace(situation, readers=(partial(readings, options),))
    understood = PARSER.understand(Utterance(line, addressed), situation)
    if not understood.reading.meanings:
        return None
    (meaning,) = understood.reading.meanings
    if meaning.intent != "Choose":
        return meaning.intent
    if understood.outcome is Outcome.OBEY:
        return meaning.slots["choice"]
    return f"{meaning.slots['choice']}?" if meaning.slots else "which"


@pytest.mark.parametrize(
    ("options", "expected", "lines"),
    [
        (CITIES, 2, "Paris|B|b.|bee|the second one|second|the middle one|number two|2|option B|the 2nd one"),
        (
            CITIES,
            2,
            "I think it's Paris|um, Paris?|is it Paris|Paris, isn't it|I'll go with B|B, Paris|Pariss",
        ),
        (CITIES, 2, "not Rome, Paris|Paris, not Rome|Rome, no wait, Paris|A, sorry, I mean B|no, Paris"),
        (CITIES, 2, "I don't know, Paris?|Paris because Rome is in Italy|the capital of France is Paris"),
        (CITIES, 2, "it can't be Rome or Berlin so it's Paris|Rome is wrong, it's Paris|Paris, final answer"),
        (CITIES, 1, "A|it's A|A, I think|I'm going to say A please|the first one|one|not B, A|A not B"),
        (CITIES, 3, "C|see|the last one|three|third|hmm, let me see, Berlin"),
        (CITIES, "which", "Paris or Rome|A or B|B, Rome|Rome, Paris, Berlin"),
        (CITIES, "2?", "Paris, we went there once|Gran loves Paris|not Rome or Berlin|Paris or"),
        (CITIES, "2?", "my teacher told us it was Paris|stick me down for B|I said the second one"),
        (CITIES, "HoldOn", "um|hmm, let me see|not Rome|I don't think it's Paris|one second|Paris, no"),
        (CITIES, "Repeat", "say that again|what was B|what was the second one|did you say Berlin"),
        (CITIES, None, "Madrid|I need a wee|me first|two more hours|look, a cow|I see|D|that's a good song"),
        (CITIES, None, "we should drive down to Paris some summer|I had the last one yesterday|it must be"),
        (OCEANS, 3, "Pacific|the Pacific|pacific ocean|it's the Pacific one"),
        (OCEANS, 2, "the sea|red"),
        (OCEANS, None, "the ocean"),
        (BABIES, 3, "a calf|calf|it's a calf|a baby cow is called a calf|not a cub, a calf|a calf, I think"),
        (BABIES, 1, "A|cubs|A, a cub"),
        (BABIES, None, "a puppy"),
        (NUMBERS, 1, "three|3|the first one"),
        (NUMBERS, 2, "21|twenty one|the second one|option two"),
        (NUMBERS, 3, "one|C"),
        (NUMBERS, None, "two|twenty"),
        (YEARS, 1, "nineteen sixty-nine|1969|in 1969"),
        (YEARS, 3, "one thousand|1000"),
        (COLD, 1, "minus forty|negative 40|-40|it's minus 40"),
        (COLD, 2, "twenty nineteen|two thousand and nineteen|two thousand nineteen|2019|the 2019 one"),
        (COLD, 3, "three point one four|three point fourteen|3.14"),
        (
            COLD,
            None,
            "forty|40|minus|twenty eighteen|minus fourteen|three|three point one five|minus forty one",
        ),
        (ROUND, 1, "forty|the forty one|not a hundred, forty|forty, forty"),
        (ROUND, 2, "a hundred|one hundred|100"),
        (ROUND, 3, "a half|half|one half|1/2|one over two"),
        (ROUND, 4, "three quarters|three fourths|¾|D|the last one"),
        (ROUND, None, "minus forty|-40|forty one|a hundred and one|two hundred|a quarter"),
        (KINGS, 1, "Henry the eighth|henry the 8th|Henry VIII|the eighth|Henry eight"),
        (KINGS, 3, "World War Two|the second world war|WW2"),
        (KINGS, None, "Henry the sixth|Henry"),
        (TRUTH, 1, "true|yes|yeah, that's true|A"),
        (TRUTH, 2, "false|no|it's false|nope"),
        (VITAMINS, 1, "vitamin C|C"),
        (VITAMINS, 3, "the third one|letter C"),
        (ODD, 1, "pass"),
        (ODD, 2, "Rex Max"),
        (ODD, 3, "not me|I think it's Not Me"),
    ],
)
def test_what_a_line_picks(options, expected, lines):
    assert {line: taken_as(line, options) for line in lines.split("|")} == dict.fromkeys(
        lines.split("|"), expected
    )


@pytest.mark.parametrize("line", ["um, yes", "hmm, no idea"])
def test_a_hesitation_does_not_hide_another_answer(line):
    assert choose(line, CITIES) is None


def test_a_command_that_holds_an_option_is_still_a_command():
    options = Options("What does a referee keep?", ("the score", "bees", "Maya"))
    assert taken_as("what's the score", options, addressed=True) == "Score"
    assert taken_as("could Maya have a point", options, addressed=True) == "Award"
    assert taken_as("the score", options, addressed=True) == 1
