"""The second hearing of a spoken request, with a recogniser whose scores are set by the test."""

import numpy as np
import pytest

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.music import by_ear
from roadtrip_voice.ports import Evidence, Utterance
from roadtrip_voice.referee.requests import Requests
from roadtrip_voice.understanding.decision import Outcome, decide
from roadtrip_voice.understanding.reading import Line, Reading


class Scores:
    """The first text is the one to beat. The others trail it as is listed, or else by far."""

    def __init__(self, behind):
        self.behind, self.asked = behind, 0

    def score(self, audio, texts):
        self.asked += 1
        return [0.0, *(-self.behind.get(text.removeprefix("referee "), 40.0) for text in texts[1:])]


def heard(car, recogniser, transcripts, *meanings):
    """The outcome, and each intent with its title."""
    utterance = Utterance(transcripts[0], True, audio=np.zeros(1), evidence=Evidence(tuple(transcripts)))
    first = decide(Reading(meanings, float(bool(meanings)), line=Line(transcripts[0])))
    parse = Requests(car.jukebox, recogniser, "referee").heard_again(utterance, first)
    return parse.outcome, [(each.intent, each.slots.get("title")) for each in parse.reading.meanings]


def title(words, intent="PlayTitle"):
    return Meaning(intent, {"title": words}, free=True)


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        ("Could you play Vertigo?", ("could you play", "vertigo")),
        ("played under pressure", ("play", "under pressure")),
        ("Playvertigo.", ("play", "vertigo")),
        ("can be here vertigo", ("can we hear", "vertigo")),
        ("playlists are boring", None),
        ("two points to Maya", None),
        ("play", None),
    ],
)
def test_the_asking_is_parted_from_the_name_even_when_it_is_misheard(sentence, parts):
    assert by_ear.request_in(sentence) == parts


def test_a_misspelt_name_is_played_asked_about_or_let_be_as_it_fits_the_sound(car):
    def outcome(behind):
        return heard(car, Scores({"play vertigo": behind}), ["play further go"], title("further go"))

    assert outcome(1) == (Outcome.OBEY, [("PlayTitle", "vertigo")])
    assert outcome(9) == (Outcome.ASK, [("PlayTitle", "vertigo")])
    assert outcome(35) == (Outcome.OBEY, [("PlayTitle", "further go")])


def test_a_miss_can_become_a_request_and_a_queued_name_stays_queued(car):
    scores = Scores({"put on vertigo": 1, "queue vertigo": 1})
    assert heard(car, scores, ["but I'm further go", "put on further go"]) == (
        Outcome.OBEY,
        [("PlayTitle", "vertigo")],
    )
    assert heard(car, scores, ["queue further go"], title("further go", "QueueTitle"))[1] == [
        ("QueueTitle", "vertigo")
    ]


def test_another_command_gives_way_only_when_its_transcripts_differ_and_a_name_fits_as_well(car):
    def intent(behind, *transcripts):
        return heard(car, Scores({"play vertigo": behind}), transcripts, Meaning("Shuffle"))[1][0][0]

    assert intent(1, "play vertigo", "play ver to go") == "PlayTitle"
    assert intent(5, "play vertigo", "play ver to go") == "Shuffle"
    assert intent(1, "play vertigo", "Play Vertigo.") == "Shuffle"


def test_a_name_that_is_sure_already_is_not_scored(car):
    scores = Scores({})
    for name in ("vertigo", "some bowie"):
        assert heard(car, scores, [f"play {name}"], title(name)) == (Outcome.OBEY, [("PlayTitle", name)])
    assert scores.asked == 0


def test_a_recogniser_that_cannot_score_changes_nothing(car):
    class Deaf:
        def score(self, audio, texts):
            return [0.0] * len(texts)

    assert heard(car, Deaf(), ["play further go"], title("further go"))[1] == [("PlayTitle", "further go")]
