"""The session as `listen` drives it: utterances with audio, speech that takes time, and talk that goes on."""

import threading

import pytest

from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.ports import Cue, Recording
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.settings import Settings
from tests.support.car import FAMILY, SUGGESTIONS, seat
from tests.support.spoken_car import Cabin


@pytest.fixture
def empty(tmp_path):
    cabin = Cabin(tmp_path)
    yield cabin
    cabin.stop()


@pytest.fixture
def cabin(empty):
    empty.start(FAMILY)
    return empty


def test_a_first_start_enrols_everyone_by_voice_and_offers_an_adventure(empty):
    empty.start()
    assert "say referee" in empty.said and empty.session.attention.dictation
    for name, place in (("Dad", "driver"), ("Sam", "shotgun"), ("Maya", "passenger")):
        assert "Anyone else?" in empty.say(name, name, "yes", place, *LINES)
        empty.say(name, "no" if name == "Maya" else "yes")
    empty.say("Dad", "nobody")
    empty.say("Maya", "yes")
    empty.start()
    assert empty.say("Sam", "referee, point to Maya") == "Maya, one."
    assert "yourself" in empty.say("Maya", "referee, point to Maya")


def test_one_person_is_offered_a_game_at_every_start(empty):
    empty.start()
    assert "I can play too" in empty.say("Sam", "Sam", "yes", "driver", *LINES, "no")
    empty.start()
    assert "The adventure begins" in empty.say("Sam", "yes") and not empty.state["practice"]


def test_enrolment_resists_other_voices_other_words_and_short_lines(cabin):
    cabin.say("Wei", "referee, new player", "Wei", "yes", "passenger")
    assert "sounded like Oliver" in cabin.say("Oliver", LINES[0])
    assert "Not quite" in cabin.say("Wei", "can we stop for chips")
    assert "slower" in cabin.say("Wei", LINES[0], seconds=0.5)
    assert "Wei" not in cabin.state["players"]
    assert "You're Wei" in cabin.say("Wei", *LINES, "referee, who am I")


def test_an_abandoned_enrolment_leaves_nothing(cabin):
    before = cabin.state
    cabin.say("Wei", "referee, new player", "Wei", "yes", "passenger", LINES[0])
    cabin.wait(17)
    assert cabin.state == before


def test_relearning_needs_a_grown_ups_yes_and_keeps_seat_and_score(cabin):
    cabin.say("Sam", "referee, point to Maya")
    cabin.say("Maya", "referee, learn my voice again", "yes")
    assert cabin.state["asking"] == {"player": "Dad", "for": "confirm"}
    cabin.say("Dad", "yes")
    assert "You're Maya, a Passenger" in cabin.say("Wei", *LINES, "referee, who am I")
    assert "don't recognise" in cabin.say("Maya", "referee, who am I")
    assert cabin.state["players"]["Maya"]["points"] == 1


def test_a_player_added_with_no_voice_can_be_learned_though_nobody_can_vouch(empty):
    seat(empty.home, ["Dad", "Sam"])
    empty.start()
    assert "learn Dad's voice" in empty.said
    assert "Got it, Dad" in empty.say("Dad", "referee, learn my voice", "Dad", "yes", *LINES)


def test_replies_that_are_rendered_ahead_are_the_ones_said(cabin):
    for command in ("point to Maya", "two points to Maya", "take a point from Maya"):
        likely = cabin.session.likely_replies()
        assert cabin.say("Sam", f"referee, {command}").split(". ")[-1] in likely


def test_an_unclear_command_and_its_answer_are_judged_together(cabin):
    assert cabin.say("Sam", "referee, point to Maya", seconds=1.2) == "Sam, was that you?"
    assert cabin.events[0]["speaker"] is None
    assert "Maya, one." in cabin.say("Sam", "yes", seconds=0.5)


def test_suggestions_are_played_in_their_own_voices_after_a_power_cut_until_forgotten(cabin):
    cabin.say("Sam", "referee, start B Movie")
    assert (cabin.session.attention.pause_s, cabin.session.attention.limit_s) == (1.2, 20)
    authors = []
    for asset, idea in SUGGESTIONS.items():
        authors.append(cabin.state["asking"]["player"])
        cabin.say(authors[-1], f"the {asset} is {idea}")

    def clips_read_back():
        cabin.sound.parts.clear()
        assert "Zorblax" in cabin.say("Sam", "referee, read the list")
        return sum(isinstance(part, Recording) for part in cabin.sound.parts)

    cabin.start()
    assert cabin.session.attention.answers is None
    assert clips_read_back() == 7
    cabin.say("Dad", "referee, forget Maya", "yes")
    assert clips_read_back() == 7 - authors.count("Maya") < 7


def test_a_late_unclear_answer_is_not_put_down_to_the_next_player(cabin):
    cabin.say("Sam", "referee, we throw our own numbers", "referee, start B Movie")
    cabin.wait(8)
    cabin.say("Dad", "three", seconds=0.5)
    assert cabin.state["asking"]["player"] == "Sam"
    cabin.wait(1)
    cabin.say("Sam", "two", seconds=0.5)
    assert cabin.state["asking"]["player"] == "Maya"


class TestTimers:
    @pytest.fixture
    def cabin(self, cabin):
        cabin.sound.slow = True
        cabin.say("Sam", "referee, point to Maya", "referee, end the game")
        return cabin

    def test_the_clock_starts_when_the_question_has_been_spoken(self, cabin):
        cabin.wait(20)
        cabin.sound.speaking = False
        cabin.wait(7.75)
        assert cabin.state["asking"]
        cabin.wait(0.25)
        assert not cabin.state["asking"]

    def test_it_waits_for_speech_that_began_in_time_but_not_for_ever(self, cabin):
        cabin.sound.speaking = False
        cabin.wait(7)
        cabin.wait(3, talking_since_s=7)
        assert cabin.state["asking"]
        cabin.wait(3, talking_since_s=7)
        assert not cabin.state["asking"]

    def test_a_question_that_was_cut_off_is_asked_again(self, cabin):
        cabin.session.interrupted()
        assert not cabin.sound.speaking
        assert cabin.say("Maya", "referee, what's the score").endswith("end the Adventure?")


def test_the_dip_for_a_wake_word_ends_by_itself(cabin):
    cabin.session.interrupted()
    assert cabin.sound.dipped
    cabin.wait(12, talking_since_s=0)
    assert not cabin.sound.dipped


def test_a_command_chimes_before_it_is_saved_and_is_saved_before_it_is_said(cabin):
    saved = []

    def look(_):
        with SavedGame(Settings(cabin.home, cabin.home)) as game:
            saved.append(game.state.board.game)

    cabin.sound.cue = cabin.sound.say = look
    cabin.say("Sam", "referee, start an adventure")
    assert saved == [None, "adventure"]


def test_an_answer_from_the_wrong_voice_draws_no_sound(cabin):
    cabin.say("Maya", "referee, new rule")
    cabin.say("Oliver", "are we there yet")
    assert (cabin.events, cabin.sound.cues) == ([], [Cue.CHIME])


def test_the_grammar_is_the_same_object_until_its_sentences_change(cabin):
    commands = cabin.session.attention.commands
    cabin.say("Sam", "referee, point to Maya", "referee, play something scary")
    cabin.wait(3)
    assert cabin.session.attention.commands is commands
    cabin.say("Sam", "referee, call me Max")
    assert cabin.session.attention.commands is not commands


def test_a_long_rulebook_is_handed_to_the_speakers_a_little_at_a_time(cabin):
    for rule in range(5):
        cabin.say("Maya", "referee, new rule", f"rule {rule} goes on", seconds=29)
        cabin.wait(8)
    cabin.sound.parts.clear()
    cabin.say("Sam", "referee, read the house rules")
    first = len(cabin.sound.parts)
    cabin.wait(1)
    assert first < len(cabin.sound.parts) == 10


def test_a_sound_check_reports_once_it_has_heard_itself(cabin):
    cabin.sound.sound_check = lambda: "The microphone is too quiet."
    assert "I hear you, Sam." in cabin.say("Sam", "referee, sound check")
    cabin.wait(1)
    assert cabin.said.endswith("too quiet.")


class TestSuggestingMusicLive:
    @pytest.fixture
    def transcribed(self, empty):
        """Set it to let the transcription finish."""
        done = threading.Event()
        empty.start(FAMILY, background=True, recent_talk=lambda since_s: done.wait(10) and "a ghost")
        assert empty.say("Sam", "referee, start an adventure", "referee, what should I play") == ""
        yield done
        done.set()

    @staticmethod
    def finish(cabin, transcribed):
        transcribed.set()
        cabin.session._dj._worker.submit(str).result()
        cabin.wait(1)
        return cabin.said

    def test_commands_are_obeyed_while_the_talk_is_transcribed(self, empty, transcribed):
        assert empty.say("Sam", "referee, point to Maya") == "Maya, one."
        assert "how about spooky" in self.finish(empty, transcribed) and empty.jukebox.talk == "a ghost"

    def test_the_offer_waits_for_an_answer_that_is_due(self, empty, transcribed):
        empty.say("Sam", "referee, end the game")
        assert "spooky" not in self.finish(empty, transcribed)
        empty.say("Sam", "no")
        assert "spooky" in self.finish(empty, transcribed)

    def test_no_offer_comes_once_the_shotgun_has_chosen(self, empty, transcribed):
        empty.say("Sam", "referee, play chase music")
        assert "spooky" not in self.finish(empty, transcribed)
