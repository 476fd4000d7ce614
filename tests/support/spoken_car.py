"""A session as `listen` drives it, with hums in place of voices."""

from roadtrip_voice.ports import Utterance
from roadtrip_voice.referee.session import Session
from roadtrip_voice.settings import Settings
from tests.support.car import Pitches, Records, Speakers, hum, seat

PITCH = {"Dad": 100, "Sam": 200, "Maya": 300, "Oliver": 400, "Wei": 500}


class Cabin:
    def __init__(self, home):
        self.home, self.session, self.jukebox = home, None, Records()

    def start(self, names=(), **options):
        self.stop()
        seat(self.home, names, lambda name: [hum(PITCH[name])])
        self.now_s, self.events, self.sound, self.voices = 0.0, [], Speakers(), Pitches()
        settings = Settings(self.home, self.home / "models")
        self.session = Session(
            settings, self.sound, self.jukebox, self.events.append, voices=self.voices, **options
        )
        self.session.start()

    def stop(self):
        if self.session:
            self.session.__exit__()

    def say(self, name, *texts, seconds=2.0):
        for text in texts:
            self.events.clear()
            command = text.removeprefix("referee, ")
            self.session.hear(
                Utterance(command, command != text, self.now_s, audio=hum(PITCH[name], seconds))
            )
        return self.said

    def wait(self, seconds, talking_since_s=None):
        for _ in range(int(seconds * 4)):
            self.now_s += 0.25
            self.session.advance(self.now_s, talking_since_s)

    @property
    def said(self):
        return " ".join(event["text"] for event in self.events if event["type"] == "said")

    @property
    def state(self):
        return self.session.state()
