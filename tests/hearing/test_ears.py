"""Hearing as a stream, with the real models on synthetic voices in road noise."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.listen.commands import WakeWord
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.language.grammar import parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.loop.turn import frames
from roadtrip_voice.ports import RATE, Utterance
from roadtrip_voice.settings import load
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation
from tests.support.speech import drive, say

NAMES = ("Dad", "Sam", "Maya", "Xiomara", "Zorblax")
VOCABULARY = Vocabulary(NAMES, (("spooky", "spooky"), ("sad", "sad")), game="adventure")
PARSER, UNASKED = Parser(load()), Situation.of(VOCABULARY)
COMMANDS, IDLE = UNASKED.commands, PARSER.attention(UNASKED)
VOICES = ("Dad", "Sam", "Maya", "Oliver")
TALK = (
    "The referee at that match needed new glasses.",
    "That's a good point, Maya, but the tunnel is flooded.",
    "Referees are always wrong about dragons.",
    "What's the score in the cricket?",
    "I would prefer to stop the music and have lunch.",
    "Yes, and then no one could find the three goats.",
    "At the end of the road stood a chicken.",
)


def asking(*answers, **rest):
    return replace(PARSER.attention(Situation.of(VOCABULARY, *answers)), **rest)


def dictating(**rest):
    return replace(PARSER.attention(replace(UNASKED, dictation=True)), **rest)


def obeyed(utterances, *answers, woken=False):
    """The meanings that the session would act on."""
    understood = [PARSER.understand(each, Situation.of(VOCABULARY, *answers), woken) for each in utterances]
    return [
        meaning for each in understood if each.outcome is Outcome.OBEY for meaning in each.reading.meanings
    ]


def meanings(*sentences):
    return [parse(sentence, COMMANDS) for sentence in sentences]


@pytest.fixture
def hear(settings, moonshine):
    def hear(audio, attention=IDLE, wake_word="referee", chimes=False, **parts):
        """With `chimes`, the wake word alone lets a command follow, as it does in a session."""
        ears, heard = Ears(replace(settings, wake_word=wake_word), recognizer=moonshine, **parts), []
        for frame in frames(audio):
            chimed = chimes and heard and not (heard[-1].text or heard[-1].evidence)
            events = ears.feed(frame, PARSER.attention(UNASKED, woken=True) if chimed else attention)
            heard += [event for event in events if isinstance(event, Utterance)]
        return heard

    return hear


def texts(utterances):
    return [utterance.text for utterance in utterances]


def test_commands_in_road_noise_are_nearly_all_right_and_none_is_wrong(hear):
    sentences = [
        "give Dad three points", "point to Maya", "take a point from Sam", "bad form Maya", "undo that",
        "what's the score", "I seize control", "play something spooky", "turn it up", "turn it down",
        "pass the story to Dad", "give me a movie prompt", "point to Xiomara", "Zorblax is asleep",
        "whose turn is it", "stop the music please", "start an adventure", "say that again", "go to sleep",
        "Sam is driving",
    ]  # fmt: skip
    right = 0
    for number, sentence in enumerate(sentences):
        heard = hear(
            drive(0.5, say(VOICES[number % 4], f"Referee, {sentence}."), 1.2, snr_db=10), chimes=True
        )
        found = obeyed([each for each in heard if each.text], woken=True)
        assert found in ([], meanings(sentence)), sentence
        right += len(found)
    assert right >= 18


def test_conversation_is_not_heard_and_answers_no_question(hear):
    lines = [part for number, text in enumerate(TALK) for part in (say(VOICES[number % 4], text), 1.0)]
    audio, answers = drive(0.5, *lines, snr_db=15), ("Yes", "No", "Number", "TheEnd")
    assert hear(audio) == []
    heard = hear(audio, asking(*answers))
    assert not any(each.addressed for each in heard) and obeyed(heard, *answers) == []


def test_a_command_is_picked_out_from_between_other_peoples_talk(hear):
    before, command = say("Dad", TALK[5]), say("Maya", "Referee, whose turn is it?")
    (heard,) = hear(drive(0.5, before, 0.2, command, 0.25, say("Sam", TALK[3]), 1))
    assert parse(heard.text, COMMANDS).intent == "Turn"
    assert heard.start_s == pytest.approx(0.7 + len(before) / RATE, abs=0.2)
    assert heard.end_s - heard.start_s == pytest.approx(len(command) / RATE, abs=0.3)


def test_a_short_pause_does_not_split_a_sentence(hear):
    audio = drive(0.5, say("Maya", "Referee, pass the story"), 0.3, say("Maya", "to Sam."), 1.2)
    assert texts(hear(audio)) == ["pass the story to sam"]


def test_a_pause_after_the_wake_word_loses_few_commands_in_loud_noise(hear):
    sentences, right = ("give Sam two points", "play something spooky", "pass the story to Maya"), 0
    for voice, sentence in itertools.product(VOICES, sentences):
        audio = drive(0.5, say(voice, "Referee,"), 0.35, say(voice, f"{sentence}."), 2, snr_db=2)
        found = obeyed([each for each in hear(audio, chimes=True) if each.text], woken=True)
        assert found in ([], meanings(sentence)), (voice, sentence)
        right += len(found)
    assert right >= 9


def test_the_wake_word_is_reported_before_its_sentence_ends(settings, moonshine):
    command = say("Maya", "Referee, give me a movie prompt.")
    first, *_, last = Ears(settings, recognizer=moonshine).feed(drive(0.5, command, 1), IDLE)
    assert isinstance(first, WakeWord)
    assert first.at_s < last.end_s - 0.5


def test_the_wake_word_can_be_changed_and_can_stand_alone(hear):
    audio = drive(0.5, say("Maya", "Computer."), 1.5, say("Maya", "Referee, undo that."), 1.5)
    (heard,) = hear(audio, wake_word="computer")
    assert (heard.text, heard.addressed, heard.evidence) == ("", True, None)


def test_a_command_needs_no_wake_word_just_after_the_chime(hear):
    audio = drive(0.5, say("Dad", "Give Maya a point."), 1.8)
    assert texts(hear(audio, PARSER.attention(UNASKED, woken=True))) == ["give maya a point"]
    assert hear(audio) == []


def test_a_sentence_that_is_no_command_is_handed_over_as_it_was_said(hear):
    (heard,) = hear(drive(0.5, say("Maya", "Referee, the purple elephant has lost his trousers."), 2.2))
    assert "elephant" in heard.text and heard.addressed and not heard.tentative and obeyed([heard]) == []


def test_loose_wordings_are_heard(hear):
    wordings = {
        "um, I think Maya has earned a point for that": ["point to Maya"],
        "this music is far too loud": ["turn it down"],
        "two points to Sam, no, sorry, to Dad": ["two points to Dad"],
        "give Dad a point, and play something spooky": ["point to Dad", "play something spooky"],
        "don't stop the music": [],
        "Dad gave Maya two points": [],
        "turn it off": ["stop the music"],
    }
    for number, (words, plain) in enumerate(wordings.items()):
        heard = hear(drive(0.5, say(VOICES[number % 2 * 2], f"Referee, {words}."), 2.2))
        assert heard and obeyed(heard) == meanings(*plain), words


@pytest.mark.parametrize(
    ("first", "second"),
    [("give two points to", "Maya"), ("take a point", "from Dad"), ("pass the story", "to Maya")],
)
def test_a_pause_for_thought_does_not_end_a_sentence(hear, first, second):
    audio = drive(0.5, say("Maya", f"Referee, {first}"), 1.1, say("Maya", f"{second}."), 2.2)
    assert obeyed(hear(audio)) == meanings(f"{first} {second}")


@pytest.mark.parametrize("line", ["Give Maya a point, referee.", "Okay referee, referee, give Maya a point."])
def test_the_wake_word_may_come_last_or_twice(hear, line):
    heard = hear(drive(1, say("Maya", line), 2.2), chimes=True)
    assert obeyed([each for each in heard if each.text], woken=True) == meanings("point to Maya")


@pytest.mark.parametrize(
    ("voice", "parts", "plain"),
    [
        ("Dad", ["What's the score referee?"], "what's the score"),
        ("Sam", ["Skip this song,", 0.35, "referee."], "next track"),
        ("Oliver", ["Can you give a point to", 0.8, "Sam, referee?"], "point to Sam"),
        ("Maya", ["So referee give Dad", 0.7, "two points."], "give Dad two points"),
    ],
)
def test_a_wake_word_that_is_not_first_needs_no_comma_and_allows_a_pause(hear, voice, parts, plain):
    speech = [say(voice, each) if isinstance(each, str) else each for each in parts]
    assert obeyed(hear(drive(1, *speech, 2.4, snr_db=10))) == meanings(plain)


@pytest.mark.parametrize("line", ["Give Maya a point like a referee.", "Tell the referee to skip this song."])
def test_talk_about_a_referee_is_no_command(hear, line):
    assert obeyed(hear(drive(1, say("Maya", line), 2.2))) == []


def test_free_words_follow_fixed_ones(hear):
    (heard,) = hear(drive(0.5, say("Maya", "Referee, play Yellow Submarine."), 1.5))
    assert heard.text.lower().startswith("play yellow sub")


def test_bare_answers_are_heard_only_when_asked_for(hear):
    audio = drive(0.5, say("Maya", "Yes."), 1, say("Oliver", "No."), 1, say("Maya", "Three."), 1, snr_db=15)
    question = asking("Yes", "No", "Number")
    assert [parse(text, question.answers) for text in texts(hear(audio, question))] == [
        parse(text, question.answers) for text in ("yes", "no", "three")
    ]
    assert hear(audio) == []


def test_a_word_that_only_resembles_an_answer_is_not_one_when_talk_follows(hear):
    audio = drive(0.5, say("Dad", "Free."), 0.6, say("Dad", TALK[6]), 1.5)
    assert obeyed(hear(audio, asking("Number")), "Number") == []


def test_the_end_followed_by_more_story_is_not_the_end(hear):
    story, words = asking("TheEnd", pause_s=0.9), say("Oliver", "The end.")
    heard = hear(drive(0.5, words, 0.5, say("Oliver", "of the world was near."), 1.5), story)
    assert obeyed(heard, "TheEnd") == []
    assert texts(hear(drive(0.5, words, 1.5), story)) == ["the end"]


def test_a_suggestion_survives_a_pause_for_thought_and_ends_when_someone_else_talks(hear, settings):
    voices = load_voices(settings)
    voices.know(
        {number: [say(name, text) for text in TALK[:3]] for number, name in enumerate(["Dad", "Maya"])}
    )
    idea = [say("Maya", "The character is a very old wizard"), 0.8, say("Maya", "who is afraid of cheese.")]
    audio = drive(0.5, say("Dad", TALK[3]), 0.5, *idea, 0.5, say("Dad", TALK[1]), 2)
    answers = ("Suggest", "Asset", "Pass")
    utterances = hear(audio, asking(*answers, pause_s=1.2, limit_s=20), voices=voices)
    (heard,) = [each for each in utterances if obeyed([each], *answers)]
    assert heard.text.startswith("the character is")
    assert "afraid" in heard.text
    assert len(heard.audio) == pytest.approx(len(drive(*idea)), abs=0.6 * RATE)


def test_a_long_dictation_is_transcribed_in_pieces_and_cut_at_its_limit(hear):
    lines = [part for text in TALK for part in (say("Maya", text), 0.4)]
    first, *_ = hear(drive(0.5, *lines, 2), dictating(pause_s=1, limit_s=14))
    assert first.cut_short
    assert first.end_s - first.start_s == pytest.approx(14, abs=0.5)
    assert "glasses" in first.text
    assert "score" in first.text


def test_a_command_wins_over_a_dictation(hear):
    (heard,) = hear(drive(0.5, say("Maya", "Referee, undo that."), 2), dictating(pause_s=0.7))
    assert (heard.text, heard.addressed) == ("undo that", True)


def test_its_own_words_are_ignored_but_an_interruption_is_not(hear):
    audio = drive(0.5, say("Oliver", "Referee, point to Maya."), 1.2)
    assert hear(audio, own_voice=OwnVoice(lambda *span: "Say: referee, point to Maya.")) == []
    assert texts(hear(audio, own_voice=OwnVoice(lambda *span: "Maya has four points."))) == ["point to maya"]


def test_recent_talk_is_the_last_half_minute_without_its_commands(settings, moonshine):
    ears = Ears(settings, recognizer=moonshine)
    command = say("Maya", "Referee, what should I play?")
    list(ears.feed(drive(say("Maya", TALK[0]), 31, say("Maya", TALK[6]), 1, command, 1), IDLE))
    talk = ears.recent_talk().lower()
    assert "end of the road" in talk
    assert "glasses" not in talk
    assert "play" not in talk


def test_lost_audio_moves_the_clock_and_hearing_goes_on(settings, moonshine):
    ears, command = Ears(settings, recognizer=moonshine), say("Maya", "Referee, undo that.")
    list(ears.feed(drive(0.5, command)[:RATE], IDLE))
    ears.skip(100 * RATE + 7)
    *_, heard = ears.feed(drive(0.5, command, 1.8), IDLE)
    assert (heard.text, round(heard.start_s - 0.5)) == ("undo that", 101)


@pytest.mark.parametrize("gain", [0.03, 25])
def test_a_faint_or_clipping_microphone_still_works(hear, gain):
    audio = np.clip(gain * drive(0.5, say("Maya", "Referee, undo that."), 1.2), -1, 1)
    assert texts(hear(audio)) == ["undo that"]


def test_single_words_are_still_heard_after_minutes_of_road_noise(hear):
    words = [part for name in VOICES for word in ("Yes.", "No.") for part in (15.0, say(name, word))]
    heard = hear(drive(*words, 1.2, snr_db=8), asking("Yes", "No"))
    found = [[meaning.intent for meaning in obeyed([each], "Yes", "No")] for each in heard]
    # Each is noticed. One that is not understood is asked for again.
    assert all(each in ([], [said]) for each, said in zip(found, ["Yes", "No"] * 4, strict=True))
    assert sum(map(len, found)) >= 7


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("take a point from Dad", "take a point from Dad"),
        ("I think Dad has earned a point", "point to Dad"),
        ("this music is far too loud", "turn it down"),
    ],
)
def test_a_command_is_heard_over_quieter_talk_that_never_stops(hear, words, plain):
    talk = np.concatenate([say("Dad", text) for text in TALK[3:]]) / 4
    command = np.concatenate([np.zeros(3 * RATE, np.float32), say("Maya", f"Referee, {words}.")])
    heard = hear(drive(talk + np.pad(command, (0, len(talk) - len(command))), 1))
    assert obeyed(heard) == meanings(plain)
    assert heard[0].end_s == pytest.approx(len(command) / RATE, abs=0.5)
