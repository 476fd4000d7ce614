import shutil

import pytest

from roadtrip_voice.music.jukebox import Jukebox
from roadtrip_voice.music.library import Library
from roadtrip_voice.music.scan import scan
from tests.support.car import Car
from tests.support.tracks import make_track

SONGS = (
    ("Side One", "Beta Band", "Long Player", "Rock", 1),
    ("Closer", "Beta Band", "Long Player", "Rock", 10),
    ("Middle Eight", "Beta Band", "Long Player", "Rock", 2),
    ("Help!", "The Beatles", "Help!", "Rock", 1),
    ("Thank You", "Dido", "No Angel", "Pop", 1),
    ("Happy", "Pharrell Williams", "Girl", "Pop", 1),
    ("Hello", "Adele", "25", "Pop", 1),
    ("Hello", "Lionel Richie", "Can't Slow Down", "Soul", 1),
    ("1999", "Prince", "The Hits", "Funk", 1),
    ("Vertigo", "U2", "Bomb", "Rock", 1),
    ("So What", "P!nk", "Funhouse", "Pop", 1),
    ("Thunderstruck", "AC/DC", "The Razors Edge", "Rock", 1),
    ("Under Pressure", "Queen & David Bowie", "Hot Space", "Rock", 1),
    ("Oxygene, Pt. I", "Jarre", "Oxygene", "Synth", 1),
    ("Oxygene, Pt. II", "Jarre", "Oxygene", "Synth", 2),
    ("Stay (feat. Mikky Ekko)", "Rihanna", "Unapologetic", "R&B", 1),
    ("Yellow Submarine", "The Beatles", "Revolver", "Rock", 1),
    ("Mambo No. 5", "Lou Bega", "A Little Bit", "Pop", 1),
    ("Carry Me Back, Old Virginia", "Fern Hill", "Porch", "Folk", 1),
    ("Morning Train to Memphis Town", "Fern Hill", "Porch", "Folk", 2),
    ("Drunken Sailor", "The Crew", "Ahoy", "Pirate", 1),
)


@pytest.fixture(scope="session")
def _index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("songs")
    for at, (title, artist, album, genre, number) in enumerate(SONGS):
        tags = {"title": title, "artist": artist, "album": album, "genre": genre, "tracknumber": number}
        make_track(folder / f"Music/{at}.flac", **tags)
    library = Library(folder)
    library.replace(folder / "Music", scan(folder / "Music", library).listings)
    return library.path


class MusicalCar(Car):
    """With the real jukebox, which is opened afresh at each start."""

    def start(self):
        self.jukebox = Jukebox(self.settings)
        return super().start()

    @property
    def music(self):
        return self.state["music"]

    @property
    def title(self):
        return self.music and self.music["title"]

    def finish_track(self, played=True):
        self.sound.finished.append((self.keyboard.session._state.cabin.music.track, played))
        self("wait 1")
        return self.title


@pytest.fixture
def car(tmp_path, _index):
    shutil.copy(_index, tmp_path)
    car = MusicalCar(tmp_path)
    yield car
    car.stop()
