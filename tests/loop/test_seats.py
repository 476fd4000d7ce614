"""Four microphones in the simulated cabin, through the real command line and models."""

import json

import numpy as np
import soundfile

from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.games.core.events import PlayerForgotten
from roadtrip_voice.ports import RATE
from roadtrip_voice.referee.saved_game import SavedGame
from tests.support import program
from tests.support.seated import BACK_LEFT, DOOR_SPEAKER, DRIVER, Cabin
from tests.support.speech import say

STORY = "At the end of the road stood a chicken, and it would not move for anyone, not even the king."


def test_the_back_seat_is_heard_under_talk_a_loudspeaker_is_not_and_forget_erases_the_place(
    settings, tmp_path
):
    cabin = Cabin()

    def recorded(name, seconds, *lines, snr_db=12):
        """As a six-channel array gives it, with processed speech first and a copy of the speakers last."""
        raw = cabin.scene(seconds, *lines, snr_db=snr_db)
        soundfile.write(tmp_path / name, np.column_stack([2 * raw.mean(axis=1), raw, 0 * raw[:, 0]]), RATE)
        return str(tmp_path / name)

    for name, place in (("Dad", DRIVER), ("Maya", BACK_LEFT)):
        files = [recorded(f"{n}.wav", 3, (0.2, say(name, LINES[n]), place), snr_db=25) for n in range(3)]
        program.run(settings.home, "player", "add", name, *files)
    trip = recorded(
        "trip.wav",
        27,
        (2, say("Dad", STORY), DRIVER),
        (3.5, say("Maya", "Referee, what's the score?"), BACK_LEFT),
        (11, say("Dad", "Referee, start a new trip."), DRIVER),
        (19, say("Oliver", "No."), DOOR_SPEAKER),
        (23, say("Dad", "No."), DRIVER),
    )
    events = map(json.loads, program.run(settings.home, "replay", trip, "--json").stdout.splitlines())
    heard = [each for each in events if each["type"] == "heard"]
    assert [(each["intent"], each["speaker"]) for each in heard] == [
        ("Score", "Maya"),
        ("NewTrip", "Dad"),
        ("No", "Dad"),
    ]
    assert heard[-1]["t"] > 23

    with SavedGame(settings) as saved:
        place = saved.store.place(max(saved.state.people))
        saved.apply(PlayerForgotten("Maya"))
    files = [path for path in settings.home.rglob("*") if path.is_file()]
    assert place and not any(place[2000:2064] in path.read_bytes() for path in files)
