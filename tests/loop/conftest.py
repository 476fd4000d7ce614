import shutil

import pytest
import soundfile

from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.ports import RATE
from roadtrip_voice.referee.identity import Identity
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.settings import load
from tests.support import program
from tests.support.speech import drive, say


@pytest.fixture(scope="session")
def _enrolled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("enrolled")
    for name in ("Dad", "Sam", "Maya", "Oliver"):
        lines = [*LINES, "Referee, how many points have I got?"]
        soundfile.write(
            folder / "lines.flac", drive(*(p for line in lines for p in (say(name, line), 0.6))), RATE
        )
        program.run(folder / "home", "player", "add", name, folder / "lines.flac")
    # This leaves the voiceprints in their cache. Otherwise every test would spend seconds working them out.
    settings = load(home=folder / "home")
    with SavedGame(settings) as saved:
        Identity(voices := load_voices(settings), saved.store).follow(saved.state)
    voices.identify([drive(say("Dad", LINES[0]))])
    assert (settings.home / "voiceprints.json").exists()
    return settings.home


@pytest.fixture
def home(_enrolled, tmp_path):
    """Dad drives, Sam has shotgun, and Maya and Oliver are Passengers. Their voices are known."""
    return shutil.copytree(_enrolled, tmp_path / "home")
