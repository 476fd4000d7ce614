"""What made-up evidence of noisy speech may and may not do, whatever the fitted weights say."""

import pytest

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Clarity, Evidence, Hypothesis, Utterance
from roadtrip_voice.understanding.decision import decide
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation
from roadtrip_voice.understanding.reading import Line, Reading
from roadtrip_voice.understanding.weighing import weigh

CAR = Situation.of(Vocabulary(("Gran", "Tariq", "Lotte"), (), game="adventure"))


@pytest.fixture
def understood(settings):
    def understood(transcripts, *hypotheses):
        evidence = Evidence(tuple(transcripts.split("|")), hypotheses, doubt=7, called=True)
        return Parser(settings).understand(Utterance("", True, evidence=evidence), CAR)

    return understood


@pytest.mark.parametrize(
    ("transcripts", "hypothesis"),
    [
        ("cast a store|has the stork|past us tore", Hypothesis("pass the story", 4.0, gap=2)),
        (
            "that wasn't pat for|that was a cat fur|that was a bat far",
            Hypothesis("that was bad form", 4.0, 3),
        ),
        ("hose tan visit|ooze ten in it|news tone as it", Hypothesis("whose turn is it", -0.1, gap=0)),
    ],
    ids=["a name may be lost", "a negation may be lost", "a poor fit"],
)
def test_a_hypothesis_that_no_transcript_bears_out_is_not_obeyed(understood, transcripts, hypothesis):
    assert understood(transcripts, hypothesis).outcome is not Outcome.OBEY


def test_one_garbled_pass_is_obeyed_only_if_more_passes_find_nothing_better(understood):
    parse = understood("hen pints to Tariq", Hypothesis("ten points to tariq", 6.0, gap=-1))
    assert parse.outcome is Outcome.OBEY
    assert not parse.clarity.settled


def test_a_good_fit_is_obeyed_though_its_transcripts_make_some_idle_sense(understood):
    parse = understood(
        "|".join(["two paintings to Lotte"] * 3), Hypothesis("two points to lotte", 3.5, gap=4)
    )
    assert parse.outcome is Outcome.OBEY
    assert parse.reading.meanings[0].slots == {"player": "Lotte", "points": 2}


def test_a_last_pronoun_that_only_a_transcript_has_costs_nobody_a_point_and_a_name_is_waited_for():
    def read(text):
        return [
            Reading((Meaning("Deduct", {"player": "Tariq"}),), 1.0, line=Line(text, CAR.vocabulary, True))
        ]

    parse = decide(weigh(Evidence(("dock one off him",) * 3, doubt=2), read))
    assert (parse.outcome, parse.clarity) == (Outcome.ASK, Clarity.UNFINISHED)


def test_a_command_that_every_pass_plainly_denies_is_not_even_asked_about(understood):
    parse = understood(
        "|".join(["don't pass the story"] * 3), Hypothesis("please pass the story", 2.0, gap=11)
    )
    assert parse.outcome is Outcome.MISS
