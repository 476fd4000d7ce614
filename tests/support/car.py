"""A car of typed players on a real session and store, and small stand-ins for sound, music and voices."""

import numpy as np

from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.ports import RATE, Cue, Finding, Match, Selection, Track
from roadtrip_voice.referee.keyboard import Keyboard
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.settings import Settings, load

FAMILY = ("Dad", "Sam", "Maya", "Oliver")
DOZEN = (*FAMILY, "Priya", "Wei", "Grandma", "Felix", "Nina", "Hugo", "Rosa", "Kit")
SUGGESTIONS = {
    "prop": "a rubber chicken",
    "character": "Doctor Zorblax the Unwashed",
    "genre": "a western",
    "setting": "the moon",
    "plot twist": "that the horse did it",
    "special effect": "a wobbly saucer",
    "finale": "a dance contest",
}


class Speakers:
    """Records what it is asked to play. Speech lasts until a test ends it, if `slow`."""

    def __init__(self):
        self.speaking = self.slow = self.dipped = self.paused = False
        self.parts, self.cues, self.tracks, self.finished = [], [], [], []
        self.levels = None

    def say(self, parts):
        self.parts += parts
        self.speaking = self.slow

    def cue(self, cue):
        self.cues.append(Cue(cue))

    def hush(self):
        self.speaking = False

    def set_levels(self, voice, music):
        assert 0 < voice <= 1 and 0 < music <= 1
        self.levels = voice, music

    def dip(self, down):
        self.dipped = down

    def play(self, track):
        self.tracks.append(track and track.title)
        self.paused = False

    def pause(self, paused):
        self.paused = paused

    def finished_track(self):
        return self.finished.pop() if self.finished else None


class Records:
    """Three tracks for each mood, in order, and none that is silly."""

    def __init__(self):
        self.words = {mood: mood for mood in ("adventure", "spooky", "chase", "silly")} | {"scary": "spooky"}
        self.played, self.broken, self.filed, self.talk = 0, [], [], None

    def moods(self):
        return self.words

    def mood_for(self, scene):
        return self.words.get(scene)

    def next_track(self, selection, taste=None, after=""):
        if selection.kind == "title":
            return track(selection.name)
        mood = selection.name
        tracks = [track(f"{mood} {n}") for n in range(3) if track(f"{mood} {n}") not in self.broken]
        self.played += 1
        return tracks[(self.played - 1) % len(tracks)] if tracks and mood != "silly" else None

    def spelt(self, words):
        return (
            Finding(Selection("title", "Moon River"), 100, words) if words.lower() == "moon river" else None
        )

    def likeliest(self, words):
        return [self.spelt("moon river")] if "moon" in words.lower() else []

    def chances(self, talk):
        return {}

    def file_under(self, track, mood):
        self.filed.append((track.title, mood))

    def skip_broken(self, track):
        self.broken.append(track)

    def suggest(self, talk):
        self.talk = talk
        return "spooky"


def track(title):
    return Track(f"/music/{title}.ogg", title, "The Band")


def seat(home, names, clips=lambda name: []):
    with SavedGame(Settings(home, home / "models")) as saved:
        for name in names:
            saved.apply(PlayerAdded(name, None, len(clips(name))), clips(name))


class Car:
    """`car("Sam: referee, ...", "wait 9")` types lines, and returns what the Referee said to the last."""

    def __init__(self, home, names=FAMILY, seed=1, **settings):
        self.home, self.seed = home, seed
        self.settings = Settings(home, **{"models": load().models, **settings})
        self.jukebox = Records()
        seat(home, names)
        self.start()

    def start(self):
        self.events, self.sound = [], Speakers()
        self.keyboard = Keyboard(self.settings, self.jukebox, self.events.append, self.seed, self.sound)
        return self.said

    def stop(self):
        self.keyboard.__exit__()

    def restart(self):
        self.stop()
        return self.start()

    def __call__(self, *lines):
        for line in lines:
            self.events.clear()
            self.keyboard.enter(line)
        return self.said

    def do(self, speaker, *commands):
        return self(*(f"{speaker}: {self.settings.wake_word}, {command}" for command in commands))

    def refuses(self, speaker, command):
        """The reason, having checked that the command was understood and changed nothing."""
        before = self.state
        reason = self.do(speaker, command)
        assert self.events[0]["type"] == "heard" and reason
        assert self.state == before
        return reason

    def suggest_all(self):
        for asset, idea in SUGGESTIONS.items():
            if asset not in self.state["movie"]["assets"]:
                self(f"{self.asked}: the {asset} is {idea}")
        return self.said

    def play_round(self, rating="three"):
        self.suggest_all()
        self(f"{self.asked}: the end")
        while self.asked:
            self(f"{self.asked}: {rating}")

    @property
    def said(self):
        return " ".join(event["text"] for event in self.events if event["type"] == "said")

    @property
    def state(self):
        return self.keyboard.session.state()

    @property
    def points(self):
        return {name: player["points"] for name, player in self.state["players"].items() if player["points"]}

    @property
    def order(self):
        return list(self.state["players"])

    @property
    def asked(self):
        return (self.state["asking"] or {}).get("player")

    @property
    def asking(self):
        return (self.state["asking"] or {}).get("for")


def hum(pitch_hz, seconds=2.0):
    """Stands in for a voice: `Pitches` tells people apart by it."""
    return (0.3 * np.sin(2 * np.pi * pitch_hz * np.arange(int(seconds * RATE)) / RATE)).astype(np.float32)


class Pitches:
    """Sure of a known pitch given a second and a half of it, and otherwise only suspects.

    From 1.3 s the suspicion is probable. Any other pitch is a stranger's.
    """

    def __init__(self):
        self.known, self.lessons = {}, []

    def know(self, enrolments, learnt=None):
        self.known = {_pitch(clips[0]): player for player, clips in enrolments.items()}

    def identify(self, recordings):
        longest = max(recordings, key=len)
        player = self.known.get(_pitch(longest))
        samples = sum(len(audio) for audio in recordings if _pitch(audio) == _pitch(longest))
        if player is None:
            return Match(stranger=True)
        return Match(player if samples >= 1.5 * RATE else None, player, probable=samples >= 1.3 * RATE)

    def learn(self, player, match, *, confirmed):
        self.lessons.append((player, confirmed))


def _pitch(audio):
    return round(np.abs(np.fft.rfft(audio)).argmax() * RATE / len(audio), -1)
