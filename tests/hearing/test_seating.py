"""Voice and place together. The places are the simulated cabin's, and the voices' verdicts are made up."""

import functools
import itertools
from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice.hearing.seats.microphones import in_recording
from roadtrip_voice.hearing.seats.seating import Placed, Seat, Seating, Trust
from roadtrip_voice.ports import RATE, Match
from tests.support.seated import BACK_LEFT, BACK_RIGHT, DOOR_SPEAKER, DRIVER, SHOTGUN, Cabin

ABOARD = DAD, SAM, MAYA, OLIVER = (DRIVER, SHOTGUN, BACK_LEFT, BACK_RIGHT)
UNCLEAR = Match(behind=dict.fromkeys(ABOARD, 0.0))
STRANGER = Match(stranger=True)
cabin = functools.cache(Cabin)


@functools.cache
def bearing(place, take=0, microphones=4, turned=0.0):
    car = cabin(microphones, turned=turned)
    car.random = np.random.default_rng([place, take])
    return in_recording(car.scene(1, (0.5, car.random.standard_normal(RATE // 3), place), snr_db=15))[1]


def named(player):
    return Match(player, player, probable=True, behind={player: 0.0})


@pytest.fixture
def seating():
    seating = Seating()
    for player in ABOARD:
        seating.enrol(player, [bearing(player, take) for take in range(1, 5)])
    return seating


def word(seating, place, voice=UNCLEAR, **how):
    return seating.judge(voice, Placed(bearing(place, **how), one_word=True), ABOARD)


def sentence(seating, place, voice, take=5, **how):
    return seating.judge(voice, Placed(bearing(place, take, **how)), ABOARD)


def test_a_place_names_a_word_that_the_voice_allows_and_no_other(seating):
    assert [word(seating, place).speaker for place in ABOARD] == list(ABOARD)
    assert word(seating, BACK_LEFT, Match(behind={OLIVER: 0.0, MAYA: 4.0})).speaker is None
    assert word(seating, BACK_LEFT, STRANGER).speaker is None
    assert seating.told_apart(4) == list(ABOARD)


def test_the_voice_outranks_the_place_which_is_then_learnt_again(seating):
    assert sentence(seating, BACK_LEFT, named(OLIVER)).speaker == OLIVER
    assert word(seating, BACK_LEFT).speaker == OLIVER
    assert word(seating, BACK_RIGHT).speaker is None, "it may be Maya, but she has not been heard there"
    sentence(seating, BACK_RIGHT, named(MAYA))
    assert word(seating, BACK_RIGHT).speaker == MAYA


def test_one_word_that_voice_and_place_disagree_about_names_nobody(seating):
    assert word(seating, BACK_LEFT, named(OLIVER)).speaker is None
    assert word(seating, BACK_LEFT).speaker is None


def test_knocked_microphones_name_nobody_wrongly_and_are_learnt_again(seating):
    sentence(seating, DRIVER, named(DAD), turned=np.pi / 2)
    heard = [word(seating, place, turned=np.pi / 2) for place in ABOARD]
    assert all(each.speaker in (None, place) for each, place in zip(heard, ABOARD, strict=True))
    assert not any(each.nobodys for each in heard)
    for take, player in itertools.product((5, 6, 7), ABOARD):
        sentence(seating, player, named(player), take, turned=np.pi / 2)
    assert [word(seating, place, turned=np.pi / 2).speaker for place in ABOARD] == list(ABOARD)


def test_a_loudspeaker_is_nobodys_even_in_a_players_voice(seating):
    assert word(seating, DOOR_SPEAKER).nobodys
    assert sentence(seating, DOOR_SPEAKER, STRANGER).nobodys
    assert sentence(seating, DOOR_SPEAKER, named(DAD)) == Match(stranger=True, nobodys=True)


def test_nothing_is_nobodys_while_a_player_has_no_place(seating):
    seating.keep_only([DAD, SAM, MAYA])
    assert not word(seating, BACK_RIGHT).nobodys


def test_a_stereo_memo_names_nobody_until_the_voice_bears_it_out():
    seating = Seating()
    seating.seats[MAYA] = Seat.from_recordings([bearing(DRIVER, take, 2) for take in range(1, 5)])
    for microphones in (2, 4):
        assert word(seating, DRIVER, microphones=microphones) == UNCLEAR
    sentence(seating, BACK_LEFT, named(MAYA))
    assert word(seating, BACK_LEFT, take=5).speaker == MAYA


def test_a_seat_is_saved_whole_but_trusted_less_and_damage_is_no_seat(seating):
    seat = seating.seats[SAM]
    saved = Seat.unpacked(seat.packed())
    assert saved.trust is Trust.ASSUMED
    assert saved.place.directions == pytest.approx(seat.place.directions, abs=1e-3)
    assert Seat.unpacked(replace(seat, trust=Trust.UNPROVEN).packed()).trust is Trust.UNPROVEN
    for damaged in (b"", seat.packed()[:-1], b"\xff" * len(seat.packed())):
        assert Seat.unpacked(damaged) is None
