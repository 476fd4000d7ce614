"""Each kind of talk, typed, with the real encoder and the shipped classifier."""

import random
import shutil
import string
from pathlib import Path

import numpy as np
import pytest

from roadtrip_voice import models
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.music.moods import MEANINGS
from roadtrip_voice.ports import Evidence, Hypothesis, Utterance
from roadtrip_voice.settings import load
from roadtrip_voice.understanding import classifier
from roadtrip_voice.understanding.encoder import MODEL
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation
from training import overlap, wordings

MOODS = tuple((mood, mood) for mood in MEANINGS.values())
VOCABULARY = Vocabulary(("Dad", "Ines", "Tariq", "Lotte"), MOODS, game="adventure")
PARSER, UNASKED = Parser(load()), Situation.of(VOCABULARY)


def obeyed(utterance, situation=UNASKED):
    understood = PARSER.understand(utterance, situation)
    return list(understood.reading.meanings) if understood.outcome is Outcome.OBEY else []


def typed(*sentences):
    return [meaning for each in sentences for meaning in obeyed(Utterance(each, True))]


def test_the_classifier_was_trained_on_these_sentences_and_wordings():
    with np.load(classifier.HEAD) as file:
        assert file["source"].tobytes().decode() == wordings.digest(wordings.read()), (
            "Run: python -m training"
        )


def test_a_comment_or_the_order_of_lines_needs_no_training():
    sections = wordings.read()
    digest = wordings.digest(sections)
    sections[0].lines.reverse()
    assert wordings.digest(sections[::-1]) == digest
    sections[0].lines.pop()
    assert wordings.digest(sections) != digest


def test_no_held_out_line_of_the_benchmark_is_among_the_wordings():
    rows = (Path(__file__).parents[2] / "benchmarks/data/wordings-held-out.tsv").read_text().splitlines()
    lines, known = [row.split("\t")[2] for row in rows[1:]], "Chalk one up for Rosa!"
    vocabulary = Vocabulary(("Mum", "Priya", "Felix", "Rosa"), (*MEANINGS.items(), *MOODS))
    assert overlap.trained_on([*lines, known], vocabulary) == [known]


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("er, could you give Lotte a point, because that was clever", ["point to Lotte"]),
        ("award Tariq -3 points", ["take three points from Tariq"]),
        ("Tariq plus three", ["three points to Tariq"]),
        ("knock a couple of points off Ines", ["take two points from Ines"]),
        ("this song is much too loud", ["turn it down"]),
        ("the music is far too quiet", ["turn it up"]),
        ("a point for Ines, sorry, Tariq", ["point to Tariq"]),
        ("give Dad two, no, three points", ["three points to Dad"]),
        ("Ines and Lotte get a point each", ["point to Ines", "point to Lotte"]),
        ("give Tariq a point and put on something sad", ["point to Tariq", "play something sad"]),
        ("remind us who's ahead", ["what's the score"]),
        ("Lotte has nodded off", ["Lotte is asleep"]),
        ("give Tarik a point", ["point to Tariq"]),
        ("four for Lotte, sorry, four for Tariq", ["four points to Tariq"]),
        ("award Lotte a point for this tune", ["point to Lotte"]),
        ("Daddy gets a point", ["point to Dad"]),
        ("Why is that so loud? Turn it down", ["turn it down"]),
    ],
)
def test_a_wording_means_what_its_plain_sentence_means(words, plain):
    assert typed(words) == typed(*plain) != []


@pytest.mark.parametrize(
    "words",
    [
        "please don't skip this song",
        "Ines doesn't get a point for that",
        "should we take a point from Dad",
        "did Lotte get two points",
        "Tariq awarded Ines three points",
        "Dad said to stop the music",
        "if you kick my seat again you lose a point",
        "the wizard turned up at the castle",
        "what's the point of socks",
        "let's not start a new game",
        "how is Ines doing for points",
        "fair point, Tariq",
        "Lotte wants two points",
    ],
)
def test_talk_about_a_command_is_not_obeyed(words):
    assert {each.intent for each in typed(words)} <= {"Score", "WhoScored", "CannotDo", "Define"}


@pytest.mark.parametrize(
    "words", ["put on the one before this", "skip back a song", "shall we try another one"]
)
def test_a_track_is_not_skipped_for_words_that_may_mean_something_else(words):
    assert "NextTrack" not in [each.intent for each in typed(words)]


@pytest.mark.parametrize("words", ["give three points to", "take a point off from", "two points to the"])
def test_a_line_that_breaks_off_is_asked_for_its_name(words):
    understood = PARSER.understand(Utterance(words, True), UNASKED)
    assert (understood.outcome, understood.reading.missing) == (Outcome.ASK, "player")


@pytest.mark.parametrize("amount", ["1/2 a point", "1.5 points", "half a point"])
def test_a_part_of_a_point_is_asked_about(amount):
    understood = PARSER.understand(Utterance(f"give Lotte {amount}", True), UNASKED)
    assert (understood.outcome, understood.reading.missing) == (Outcome.ASK, "points")


def test_an_utterance_is_parsed_again_only_in_another_situation():
    first = PARSER.understand(Utterance("yes", False), question := Situation.of(VOCABULARY, "Yes", "No"))
    carried = Utterance("yes", False, parse=first)
    assert PARSER.understand(carried, question) is first and obeyed(carried, question)
    assert obeyed(carried, UNASKED) == []


def test_a_forced_sentence_loses_to_transcripts_that_make_other_sense():
    forced = (Hypothesis("stop the music", confidence=1.5, gap=7),)
    negated = Evidence(("don't stop the music",) * 3, forced, doubt=2)
    garbled = Evidence(("stub them you sick", "top the muse", "stop them using"), forced, doubt=7)
    assert obeyed(Utterance("", True, evidence=negated)) == []
    assert obeyed(Utterance("", True, evidence=garbled)) == typed("stop the music")


@pytest.mark.parametrize(
    ("transcript", "sentence", "gap"),
    [
        ("did you give Ines two points", "could you give ines two points", 9),
        ("I gave Lotte a point", "i give lotte a point", 0.5),
        ("who turned it down", "turn it down", 1),
        ("nobody give Dad a point", "would you give dad a point", 10),
        ("that's minus three points for Tariq", "that's three points for tariq", 6),
        ("pass the story to mark", "pass the story along", 6),
        ("the driver is Ines", "the driver is back", 6),
    ],
)
def test_a_sentence_forced_out_of_words_that_turn_its_meaning_is_not_obeyed(transcript, sentence, gap):
    forced = (Hypothesis(sentence, confidence=4.0, gap=gap),)

    def heard(words):
        return obeyed(Utterance("", True, evidence=Evidence((words,), forced, doubt=3)))

    assert heard(transcript) != heard(sentence) == typed(sentence)


def test_a_forced_sentence_that_leaves_out_a_second_thought_is_not_obeyed():
    forced = (Hypothesis("pass the story to ines", confidence=1.0, gap=8),)
    evidence = Evidence(("pass this story to Ines, no, do Tariq",), forced, doubt=5)
    assert obeyed(Utterance("", True, evidence=evidence)) == typed("pass the story to Tariq")


@pytest.mark.parametrize(
    ("transcript", "meant"),
    [
        ("to to Lotte, thanks", "give Lotte two points"),
        ("re-points for Tariq", "give Tariq three points"),
        ("subtract to from Ines", "take two points from Ines"),
        ("give Ines for, that was brilliant", "give Ines four points"),
        ("has the story to Lotte", "pass the story to Lotte"),
        ("at form Tariq", "bad form Tariq"),
        ("a point to to Lotte", "give Lotte a point"),
    ],
)
def test_a_word_that_is_transcribed_as_another_still_counts(transcript, meant):
    assert obeyed(Utterance("", True, evidence=Evidence((transcript,) * 3, doubt=3))) == typed(meant)


@pytest.mark.parametrize(
    ("transcript", "meant"),
    [
        ("I reckon my deserves three points", "give Maya three points"),
        ("am I think Maya should get a point", "give Maya a point"),
        ("take a point off me", "take a point from me"),
    ],
)
def test_a_pronoun_that_makes_bad_english_is_taken_for_the_word_it_sounds_like(transcript, meant):
    situation = Situation.of(Vocabulary(("Dad", "Maya"), MOODS, game="adventure"))
    heard = obeyed(Utterance("", True, evidence=Evidence((transcript,) * 3, doubt=3)), situation)
    assert heard == obeyed(Utterance(meant, True), situation) != []


def test_a_forced_sentence_that_ends_in_a_pronoun_nobody_transcribed_is_only_a_guess():
    forced = (Hypothesis("pass the story to you", confidence=2.2, gap=5),)

    def heard(transcript):
        return obeyed(Utterance("", True, evidence=Evidence((transcript,) * 3, forced, doubt=5)))

    assert (heard("has the story to wind"), heard("past a story to you")) == ([], typed(forced[0].text))


def test_a_driver_who_may_be_busy_is_never_asked_whether_they_are():
    forced = (Hypothesis("i'm busy", confidence=confidence, gap=3) for confidence in np.linspace(-3, 2, 21))
    heard = [Utterance("", True, evidence=Evidence(("qum qizzy",), (each,), doubt=6)) for each in forced]
    assert {PARSER.understand(each, UNASKED).outcome for each in heard} == {Outcome.MISS, Outcome.OBEY}


def test_a_long_word_is_an_answer_though_the_grammar_lacks_it():
    evidence = Evidence(("Affirmative.",) * 3, (Hypothesis("absolutely", -3.0, chance=0.001),), doubt=0.5)
    heard = obeyed(Utterance("", False, evidence=evidence), Situation.of(VOCABULARY, "Yes", "No"))
    assert [each.intent for each in heard] == ["Yes"]


def test_a_no_that_comes_out_as_yeah_and_you_know_is_not_a_yes():
    evidence = Evidence(("Yeah", "You know?", "Yeah"), (Hypothesis("yeah", 1.0, chance=0.8),), doubt=0.5)
    assert obeyed(Utterance("", False, evidence=evidence), Situation.of(VOCABULARY, "Yes", "No")) == []


def test_two_names_that_fit_about_equally_are_put_to_the_speaker():
    rivals = (Hypothesis("take a point from ines", 2.0, 3), Hypothesis("take a point from dad", 1.6))
    evidence = Evidence(("take a point from Dennis",) * 2, rivals, doubt=6)
    understood = PARSER.understand(Utterance("", True, evidence=evidence), UNASKED)
    assert (understood.outcome, understood.reading.choices) == (Outcome.ASK, ("Ines", "Dad"))


def test_one_word_is_an_answer_only_if_the_recogniser_gives_it_a_fair_chance():
    question = Situation.of(VOCABULARY, "Yes", "No")

    def heard(chance):
        evidence = Evidence(("Okay.", "Up.", "Okay."), (Hypothesis("okay", 2.0, chance=chance),), doubt=2.5)
        return [each.intent for each in obeyed(Utterance("", False, evidence=evidence), question)]

    assert (heard(0.6), heard(0.1)) == (["Yes"], [])


@pytest.mark.parametrize("fault", ["missing", "model", "tokenizer"])
def test_the_templates_work_without_the_encoder(cars, tmp_path, fault):
    encoder, folder = models.path(load(), MODEL), tmp_path / "models"
    if fault != "missing":
        copy = shutil.copytree(encoder.parent, folder / encoder.parent.name)
        damaged = copy / (encoder.name if fault == "model" else "tokenizer.json")
        damaged.write_bytes(bytes(damaged.stat().st_size))
    car = cars(models=folder)
    car.do("Sam", "point to Maya")
    assert car.do("Sam", "Maya plus one") and car.points == {"Maya": 1}


def test_gibberish_of_any_length_gets_a_reply_and_changes_nothing(car):
    car.do("Sam", "start an adventure", "point to Maya")
    dice, letters = random.Random(0), string.ascii_lowercase + "éß龍🙂%{}[]'\\\x07"
    for count in [1, 2, 3, 5, 8, 40, 200, 2000] * 3:
        words = " ".join("q" + "".join(dice.choices(letters, k=dice.randint(2, 7))) for _ in range(count))
        before = car.state | {"asking": None}
        assert car.do("Sam", words), words
        assert car.state | {"asking": None} == before, words


@pytest.mark.parametrize(
    "name", ["Dad", "Mum", "Granny", "Sam", "Will", "Grace", "Mark", "Rose", "Ben", "Max"]
)
def test_a_name_that_is_also_a_word_is_found(name):
    situation = Situation.of(Vocabulary((name, "Ines"), MOODS, game="adventure"))
    for words in (f"two points to Ines, no, sorry, to {name}", f"okay, that's two more points for {name}"):
        (meaning,) = obeyed(Utterance(words, True), situation)
        assert meaning.slots == {"player": name, "points": 2}, words
