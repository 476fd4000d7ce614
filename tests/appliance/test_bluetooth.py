"""Pairing and reconnecting, against python-dbusmock's BlueZ and a real sound server."""

import asyncio
import re
import shlex
import subprocess
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from roadtrip_voice import config
from roadtrip_voice.appliance import speaker_search, units
from roadtrip_voice.appliance.bluetooth import outputs, pairing
from roadtrip_voice.appliance.bluetooth.caller import Caller
from roadtrip_voice.ports import RATE, Match, Utterance
from roadtrip_voice.referee.session import Session
from roadtrip_voice.tools import demo
from roadtrip_voice.tools.doctor.service import check_bluetooth
from tests.support.bluetooth import HCI, HEADPHONES, KEYBOARD, PHONE, RECEIVER, Bluetooth
from tests.support.bus import Bus
from tests.support.car import FAMILY, Car, Records, Speakers, seat
from tests.support.listener import Listener
from tests.support.pipewire import PipeWireCard
from tests.support.soundcard import SoundCard, wait_until


@pytest.fixture
def air(monkeypatch):
    monkeypatch.setattr(pairing, "LOOK_AROUND_S", 0)
    monkeypatch.setattr(pairing, "SOUND_WITHIN_S", 0)
    monkeypatch.setattr(pairing, "FAREWELL_S", 0)
    monkeypatch.setattr(outputs, "APPEARS_WITHIN_S", 0.25)
    with Bus() as bus, SoundCard(microphone=False, hiss=False) as card, Bluetooth(bus, card) as air:
        for name, value in (bus.env | card.env).items():
            monkeypatch.setenv(name, value)
        yield air


class Referee:
    def __init__(self):
        self.used, self.said, self.speaker, self.chosen = [], [], "speaker", ""
        self.pairing = pairing.Pairing(lambda: self.speaker, self.used.append, lambda: self.chosen)

    def says(self, words):
        return wait_until(
            lambda: self.said.extend(self.pairing.news()) or words in " ".join(self.said), what=words
        )

    def pair(self):
        """All that it says until it has finished."""
        self.pairing.start()
        wait_until(lambda: not self.pairing.open)
        return " ".join(self.pairing.news())


@pytest.fixture
def referee(air):
    referee = Referee()
    with closing(referee.pairing):
        yield referee


def is_closed(air):
    return not any(air.get(HCI, name) for name in ("Discoverable", "Pairable", "Discovering"))


@pytest.mark.parametrize(
    ("method", "code"),
    [
        ("compare", "zero, four, zero, nine, one, seven. If Golf shows the same"),
        ("enter", "zero, four, zero, nine, one, seven. Enter it on Golf"),
        ("pin", "one, two, three, four"),
    ],
)
def test_it_finds_the_stereo_reads_out_the_code_and_uses_its_output(air, referee, method, code):
    others = [air.add("Earbuds", kind=HEADPHONES, signal=-30), air.add("Phone", kind=PHONE, signal=-30)]
    others += [air.add("Picnic speaker", kind=RECEIVER), air.add("The next car", signal=-70)]
    car = air.add("Golf", method=method)
    said = referee.pair()
    assert code in said and "I'm paired with Golf, and" in said
    assert referee.used == ["AA_BB_CC_DD_EE_05"]
    assert air.get(car, "Trusted") and is_closed(air)
    assert [air.calls(other) for other in others] == [[]] * 4


def test_a_stereo_that_does_the_searching_finds_us_only_when_asked_and_a_phone_never(air, referee):
    car, phone = air.add("Golf", signal=None, method="just works"), air.add("Phone", kind=PHONE)
    assert not air.pairs_by_itself(car)
    referee.pairing.start()
    referee.says(pairing.OPEN)
    assert air.get(HCI, "Alias") == "Referee"
    assert air.get(HCI, "DiscoverableTimeout") == air.get(HCI, "PairableTimeout") == 120
    assert not air.pairs_by_itself(phone)
    assert air.pairs_by_itself(car)
    referee.says("I'm paired with Golf, and")
    assert not air.pairs_by_itself(air.add("The next car"))


def test_it_gives_up_in_time_and_leaves_a_distant_car_alone(air, referee, monkeypatch):
    monkeypatch.setattr(pairing, "WINDOW_S", 1)
    far = air.add("The next car", signal=-85)
    assert pairing.NONE_FOUND in referee.pair()
    assert is_closed(air) and not air.pairs_by_itself(far)
    assert referee.used == []


def test_between_two_cars_it_chooses_neither_and_it_can_be_stopped(air, referee):
    cars = air.add("Golf"), air.add("Polo\x1b[2J\n", signal=-55)
    referee.pairing.start()
    referee.says("I can see Golf and Polo [2J.")
    referee.pairing.stop()
    referee.says(pairing.STOPPED)
    assert is_closed(air) and [air.calls(car) for car in cars] == [[], []]


def test_a_stereo_that_says_no_is_not_pestered(air, referee, monkeypatch):
    monkeypatch.setattr(pairing, "WINDOW_S", 1)
    car = air.add("Golf", refuses=True)
    assert "Golf wouldn't pair" in referee.pair()
    assert air.calls(car) == ["Pair"]


def test_a_link_that_drops_while_pairing_is_tried_again(air, referee):
    car = air.add("Golf", drops=2)
    assert "I'm paired with Golf, and" in referee.pair()
    assert air.calls(car).count("Pair") == 3


def test_a_stereo_that_was_reset_pairs_again_but_only_while_that_is_asked_for(air, referee, monkeypatch):
    monkeypatch.setattr(pairing, "SOUND_WITHIN_S", 10)
    car = air.add("Golf", paired=True, reset=True, signal=None, method="just works")
    air.pairs_by_itself(car)
    assert not asyncio.run(Caller(None).call())
    referee.pairing.start()
    referee.says(pairing.OPEN)
    air.pairs_by_itself(car)
    referee.says("I'm paired with Golf, and")


def test_forgetting_takes_the_connected_stereo_or_else_the_chosen_and_keeps_a_wired_setting(air, referee):
    for name in ("Golf", "Polo", "Van"):
        air.add(name, paired=True, stuck=name == "Van")
    for chosen, words, used in [
        ("AA_BB_CC_DD_EE_02", "I've forgotten Van.", []),
        ("AA_BB_CC_DD_EE_02", "I've forgotten Polo.", [""]),
        ("USB Audio", "I've forgotten Golf.", [""]),
        ("", pairing.NOT_PAIRED, [""]),
    ]:
        referee.chosen = chosen
        referee.pairing.forget()
        wait_until(lambda: not referee.pairing.open)
        assert (referee.pairing.news()[-1], referee.used) == (words, used)


def test_connected_with_no_output_is_not_success(air, referee):
    car = air.add("Golf", mute=True)
    assert "takes no sound" in referee.pair()
    assert air.get(car, "Connected") and referee.used == []


def test_a_paired_stereo_is_taken_up_again_and_one_that_forgot_us_is_paired_afresh(air, referee):
    car = air.add("Golf", paired=True, signal=None)
    assert "I'm paired with Golf, and" in referee.pair()
    assert "Pair" not in air.calls(car)

    referee.speaker = f"bluez_output.{referee.used[0]}.1"
    air.add("Polo", paired=True, reachable=False)
    referee.pairing.start()
    wait_until(lambda: "RemoveDevice" in air.calls(HCI))
    air.add("Polo")
    referee.says("I'm paired with Polo, and")


def test_asked_aloud_in_a_new_car_it_pairs_moves_to_the_stereo_and_greets_again(air, settings):
    air.add("Golf")
    takes = (demo.speak(settings, name, "Referee, pair with the car.") for name in ["Sam", "Dad"] * 3)
    air.card.plug_microphone()
    air.card.hiss()
    config.save(settings.home, "speech_rate", "2")
    with Listener(air.card, settings.home, "--voice", "pyttsx3") as referee:
        greeting = referee.says("Hello")["text"]
        assert is_closed(air)
        while not any(event["intent"] == "Pair" for event in referee.heard()):
            air.card.speak(np.pad(next(takes), (0, 2 * RATE)))
        referee.says("The code is zero, four")
        referee.says("I'm paired with Golf")
        stereo = air.card.record(outputs.speakers()[-1].name)
        wait_until(lambda: stereo.audio().any(), what="its voice on the stereo")
        wait_until(lambda: [e["text"] for e in referee.events].count(greeting) == 2, what="the greeting")
    assert config.read(settings.home)[0]["speaker"] == "AA_BB_CC_DD_EE_01"


@pytest.mark.parametrize("words", ["stop pairing", "cancel", "stop"])
def test_any_voice_can_start_it_and_call_it_off(air, referee, settings, words):
    events = []
    with Session(settings, Speakers(), Records(), events.append, pairing=referee.pairing) as session:

        def says(text):
            session.advance(0)
            return any(event["text"] == text for event in events)

        session.hear(Utterance("connect to the stereo", addressed=True), Match())
        wait_until(lambda: says(pairing.OPEN))
        session.hear(Utterance(words, addressed=True), Match())
        wait_until(lambda: says(pairing.STOPPED))
    assert is_closed(air)


def test_forgetting_the_car_takes_a_grown_ups_recognised_yes(air, referee, settings):
    air.add("Golf", paired=True)
    seat(settings.home, FAMILY)
    with Session(settings, Speakers(), Records(), lambda event: None, pairing=referee.pairing) as session:
        players = session.players()
        session.hear(Utterance("forget the car", addressed=True), Match(players["Maya"]))
        for voice in (players["Maya"], None):
            session.hear(Utterance("yes", addressed=True), Match(voice))
        assert not referee.pairing.open and "RemoveDevice" not in air.calls(HCI)
        session.hear(Utterance("yes", addressed=False), Match(players["Dad"]))
        referee.says("I've forgotten Golf.")
    assert "RemoveDevice" in air.calls(HCI)


def test_a_typed_game_does_not_pair(tmp_path):
    car = Car(tmp_path)
    assert "only while I'm listening" in car.refuses("Maya", "pair with the car")
    car.stop()


def test_the_search_for_a_speaker_pairs_when_asked_and_shows_the_code(air, settings, monkeypatch):
    air.add("Golf")
    keyboard, shown = [[Utterance("pair with the car", addressed=True)]], []
    monkeypatch.setattr(speaker_search, "_typed", lambda: keyboard.pop() if keyboard else [])
    assert speaker_search.find(replace(settings, voice="pyttsx3"), shown.append) == "AA_BB_CC_DD_EE_01"
    assert "The code is zero, four" in shown[-2] and "I'm paired with Golf" in shown[-1]


def test_with_no_bluetooth_it_says_so():
    assert Referee().pair() == pairing.NO_BLUETOOTH
    assert not asyncio.run(Caller(None).call())


def test_only_a_paired_speaker_is_called_and_again_whenever_it_has_gone(air):
    others = air.add("Keyboard", kind=KEYBOARD, paired=True), air.add("The next car")
    car, caller = air.add("Golf", paired=True, reachable=False), Caller(None)
    for reachable in (False, True, False, True, True):
        air.reachable(car, reachable)
        assert asyncio.run(caller.call()) == reachable
    assert air.calls(car).count("ConnectProfile") == 4
    assert air.get(HCI, "Powered") and is_closed(air)
    assert [air.calls(other) for other in others] == [[], []]


def test_nobody_is_called_while_a_wired_output_is_chosen(air, settings):
    car, caller = air.add("Golf", paired=True), Caller(settings.home)
    for wired in ("alsa_output.usb-C-Media_USB_Audio_Device-00.analog-stereo", "USB Audio"):
        config.save(settings.home, "speaker", wired)
        assert not asyncio.run(caller.call()) and air.calls(car) == []
    for wireless in ("golf", "bluez_output.AA_BB_CC_DD_EE_01.1", "11:22:33:44:55:66", ""):
        config.save(settings.home, "speaker", wireless)
        assert asyncio.run(caller.call())


def test_a_link_with_no_output_is_named_by_doctor_hung_up_on_and_made_again(air, settings, monkeypatch):
    monkeypatch.setattr("roadtrip_voice.appliance.service.installed", lambda _: True)
    air.add("Golf", paired=True, stuck=True)
    assert "connected, but is no output" in list(check_bluetooth(settings))[-1].detail
    caller = Caller(None)
    assert [asyncio.run(caller.call()) for _ in range(3)] == [False, False, True]
    assert [finding.status for finding in check_bluetooth(settings)] == ["ok"]


def test_the_units_command_calls_the_chosen_stereo_first(air, settings):
    old, new = air.add("Old car", paired=True), air.add("Golf", paired=True)
    config.save(settings.home, "speaker", "AA_BB_CC_DD_EE_02")
    unit = next(text for path, text in units.files(settings).items() if path.name == units.BLUETOOTH)
    with subprocess.Popen(shlex.split(re.search("ExecStart=(.*)", unit)[1])) as process:
        try:
            wait_until(lambda: air.get(new, "Connected"))
        finally:
            process.kill()
    assert air.calls(old) == []


def test_our_files_make_wireplumber_register_a_player():
    with Bus() as bus, Bluetooth(bus) as air, PipeWireCard(bus, microphone=False, hiss=False):
        wait_until(lambda: "RegisterPlayer" in air.calls(HCI), what="WirePlumber")
