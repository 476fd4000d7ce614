"""Hearing through our own sound, in a simulated cabin: python -m benchmarks.cabin

The real voice, music, mixer, canceller and hearing run in a closed loop. The cabin rings for 0.1 s, its
speakers are 50 or 250 ms late and drift by 100 ppm, and road noise is 15 dB below the talker. Music is as
loud at the microphone as the talker, which makes the Referee's own voice a few dB louder than either.
"""

import argparse
import itertools
import json
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks import rival_cancellers
from roadtrip_voice import recordings
from roadtrip_voice import settings as configuration
from roadtrip_voice.hearing.detect.own_voice import OwnVoice
from roadtrip_voice.hearing.listen.commands import WakeWord
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.language import decks
from roadtrip_voice.language.grammar import parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import RATE, Recording, Selection, Utterance
from roadtrip_voice.sound.echo.canceller import Canceller
from roadtrip_voice.sound.echo.residue import Residue
from roadtrip_voice.sound.offline import OfflineSound
from roadtrip_voice.sound.voices import synthesise
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation
from tests.support.cabin import Speakers, reverberation, rms, road_noise

DELAYS_S = (0.05, 0.25)
STEP = 512
WOKEN_S = 4
TALKER_RMS = 0.04
LEVELS = {"voice": 0.8, "music": 0.7}
NAMES = ("Dad", "Sam", "Maya", "Oliver")
VOICES = ("piper-john", "piper-kristin", "piper-norman", "piper-bryce")
MOODS = ("battle", "spooky", "silly", "epic", "sad", "chase", "adventure", "victory")
SENTENCES = (
    *("point to Maya", "give Oliver a point", "two points to Dad", "bad form Oliver", "what's the score"),
    *("I seize control", "play something spooky", "next track", "turn it down", "undo that"),
    *("give me a movie prompt", "whose turn is it", "pass the story to Sam", "that was bad form"),
)
CANCELLERS = {
    "ours": lambda delay_s: Canceller(),
    "none": lambda delay_s: rival_cancellers.Nothing(),
    "perfect": lambda delay_s: rival_cancellers.Nothing(),  # with no echo at all: what hearing alone allows
    "speex": rival_cancellers.Speex,
    "webrtc": lambda delay_s: rival_cancellers.WebRtc(),
}


@dataclass
class Command:
    sentence: str
    audio: np.ndarray


class Kit:
    """What every drive shares, so that each canceller meets the same talkers and the same tracks."""

    def __init__(self, settings, corpus, most_commands):
        self.settings, self.recognizer = settings, load_recognizer(settings)
        if corpus:
            script = json.loads((corpus / "script.json").read_text(encoding="utf-8"))
            names = tuple(player["name"] for player in script["players"])
            self.commands = [
                Command(
                    line["text"].split(maxsplit=1)[1], trimmed(recordings.read(corpus / line["file"], 20))
                )
                for line in script["lines"]
                if line["command"]
            ]
        else:
            names = NAMES
            pairs = list(itertools.product(SENTENCES, VOICES))[:most_commands]
            self.commands = [
                Command(text, trimmed(synthesise(settings, f"Referee, {text}.", voice)))
                for text, voice in pairs
            ]
        self.commands = self.commands[:most_commands]
        jukebox = open_jukebox(settings)
        shuffled = {jukebox.next_track(Selection("mood", mood)) for mood in MOODS * 50} - {None}
        self.tracks = sorted(shuffled, key=lambda track: track.title)[::3]
        self.music = self._sample_of_music()
        vocabulary = Vocabulary(names, tuple(jukebox.moods().items()), game="adventure")
        self.parser, self.unasked = Parser(settings), Situation.of(vocabulary)
        self.asked = Situation.of(vocabulary, "Yes", "No", "Counter", "Yield", "Cancel")
        self.cards = [card for deck in decks.load(settings.home).values() for card in deck]

    def _sample_of_music(self):
        mix = []
        with OfflineSound(self.settings, speakers=mix.append) as sound:
            sound.set_levels(**LEVELS)
            for track in self.tracks:
                sound.play(track)
                sound.advance(20 * RATE)
        return np.concatenate(mix).reshape(-1, RATE)[::4].ravel()


def trimmed(audio):
    loud = np.flatnonzero(np.abs(audio) > 0.03 * np.abs(audio).max())
    return audio[loud[0] : loud[-1]]


class Drive:
    """Reacts as the Referee does: the wake word stops a reply, dips the music and lets a command follow."""

    def __init__(self, kit, canceller, delay_s):
        self.rng = np.random.default_rng(round(delay_s * 1000))
        self.situation, self._parser = kit.unasked, kit.parser
        self.sound = OfflineSound(kit.settings, speakers=self._hear)
        self.sound.set_levels(**LEVELS)
        self._residue = Residue()
        own_voice = OwnVoice(self.sound.spoken_between, self._residue.explains)
        self.ears = Ears(kit.settings, own_voice, kit.recognizer)
        self.reactions, self.obeyed = [], []  # the words of all that it would react to; the meanings obeyed
        self.cpu_s = self.now_s = self._woken_until_s = 0.0
        self._tracks = itertools.cycle(kit.tracks)
        self._canceller, self._speakers = CANCELLERS[canceller](delay_s), Speakers(self.rng, delay_s)
        if canceller == "perfect":
            self._speakers.gain = 0
        else:
            self._speakers.gain = TALKER_RMS / rms(np.convolve(kit.music, self._speakers.response))
        self._road = road_noise(self.rng, STEP * 2000) * TALKER_RMS / 10 ** (15 / 20)
        self._talk = np.zeros(0, np.float32)
        self._music_power, self._dipped_until_s = [], 0.0

    def next_track(self):
        self.sound.play(next(self._tracks))

    def warm_up(self):
        """Ten seconds of greeting and music, as at the start of a trip."""
        self.sound.say(["Hello! I keep the score. To talk to me, say my name first."])
        self.next_track()
        self.run(10)
        self._music_power.clear()

    @property
    def music_db(self):
        """At the microphone, against the talker, while it is not turned down."""
        return 10 * np.log10(np.mean(self._music_power) / TALKER_RMS**2 + 1e-10)

    def talk(self, audio):
        """Starts someone talking, and gives the time at which they will have finished."""
        heard = np.convolve(audio, reverberation(self.rng, direct_db=6))
        self._talk = heard * TALKER_RMS / rms(heard[: len(audio)])
        return self.now_s + len(audio) / RATE

    def run(self, seconds):
        for _ in range(round(seconds * RATE / STEP)):
            self.sound.advance(STEP)
            self.sound.dip(self.now_s < self._dipped_until_s)
            if self.sound.finished_track():
                self.next_track()

    def _hear(self, mix):
        echo = self._speakers.echo(mix)
        if self.now_s > self._dipped_until_s + 1:
            self._music_power.append(rms(echo) ** 2)
        talk, self._talk = self._talk[:STEP], self._talk[STEP:]
        road = self._road[round(self.now_s * RATE) % len(self._road) :][:STEP]
        microphone = (echo + road + np.pad(talk, (0, STEP - len(talk)))).astype(np.float32)
        self.now_s += STEP / RATE
        began_s = time.process_time()
        self._canceller.played(mix)
        clean = self._canceller.cancel(microphone)
        self.cpu_s += time.process_time() - began_s
        # A rival measures no delay, so hearing is told the true one.
        self.sound.delay.measured(getattr(self._canceller, "delay_s", self._speakers.delay_s))
        self._residue.add(clean, self._canceller.removed, round(self.now_s * RATE))
        woken = self.now_s < self._woken_until_s
        for event in self.ears.feed(clean, self._parser.attention(self.situation, woken)):
            if isinstance(event, WakeWord):
                self._react("(wake word)", dip_s=WOKEN_S)
            elif isinstance(event, Utterance):
                self._understand(event, woken)

    def _understand(self, utterance, woken):
        if utterance.addressed and not (utterance.text or utterance.evidence):
            self._woken_until_s = self.now_s + WOKEN_S
            self._react("(wake word alone)", dip_s=WOKEN_S)
            return
        understood = self._parser.understand(utterance, self.situation, woken)
        if understood.outcome is Outcome.OBEY:
            self.obeyed += understood.reading.meanings
        if understood.outcome is Outcome.OBEY or not utterance.tentative:
            self._woken_until_s = 0.0
            self._react(utterance.text, dip_s=0)

    def _react(self, words, dip_s):
        self.reactions.append(words)
        self.sound.hush()
        self._dipped_until_s = self.now_s + dip_s


def commands_over_music(kit, drive, minutes):
    right = wrong = 0
    for number, command in enumerate(kit.commands):
        if number % 4 == 3:
            drive.next_track()
        drive.run(2.5)
        drive.obeyed.clear()
        drive.run(drive.talk(command.audio) - drive.now_s + 1.5)
        meant = drive.obeyed == [parse(command.sentence, kit.unasked.commands)]
        right += meant
        wrong += bool(drive.obeyed) and not meant
    return (
        f"{right} of {len(kit.commands)} commands right ({right / len(kit.commands):.0%}), {wrong} wrong; "
        f"music at {drive.music_db:+.1f} dB; canceller's CPU {drive.cpu_s / drive.now_s:.3f} s/s"
    )


def self_triggers(kit, drive, minutes):
    rng = np.random.default_rng(0)
    drive.reactions.clear()
    until_s = drive.now_s + 60 * minutes
    for turn in itertools.takewhile(lambda _: drive.now_s < until_s, itertools.count()):
        first, second = rng.choice(SENTENCES, 2)
        played_back = kit.commands[rng.integers(len(kit.commands))]
        replies = [
            [f"To do that, say Referee, {first}.", f"Referee, {second}."],
            [*map(str, rng.choice(kit.cards, 2))],
            ["The rule is:", Recording(played_back.audio, f"referee {played_back.sentence}")],
            ["Do you counter, or yield? Say yes, or no. Yes. No. Cancel."],
            ["Say referee, and then one of these.", f"{first}.", f"{second}.", "Referee."],
        ]
        drive.situation = kit.asked if turn % 2 else kit.unasked
        drive.sound.say(replies[turn % len(replies)])
        while drive.sound.speaking:
            drive.run(0.1)
        drive.run(rng.uniform(1.5, 6))
        if turn % 5 == 4:
            drive.next_track()
    texts = drive.reactions
    return f"{len(texts)} self-triggers in {minutes:g} minutes {sorted(set(texts))[:5] if texts else ''}"


def wake_word_length_s(audio):
    """Up to the first quiet 20 ms after 0.4 s, or None for a command that runs on without a gap."""
    levels = [rms(frame) for frame in np.resize(audio, RATE).reshape(50, -1)]
    return next((n / 50 for n in range(20, 45) if levels[n] < max(levels) / 10), None)


def interruptions(kit, drive, minutes):
    rng = np.random.default_rng(0)
    delays_s = []
    for command in [command for command in kit.commands if wake_word_length_s(command.audio)][:30]:
        drive.sound.say(kit.cards[:40:4])
        drive.run(rng.uniform(1, 3))
        wake_end_s = drive.now_s + wake_word_length_s(command.audio)
        drive.talk(command.audio)
        while drive.sound.speaking and drive.now_s < wake_end_s + 3:
            drive.run(STEP / RATE)
        delays_s.append(np.inf if drive.sound.speaking else drive.now_s + 0.01 - wake_end_s)
        drive.sound.hush()
        drive.run(4)
    in_time = sum(delay_s <= 0.5 for delay_s in delays_s)
    return (
        f"{in_time} of {len(delays_s)} replies stopped within 0.5 s of the wake word, "
        f"{np.isfinite(delays_s).sum()} at all; median {np.median(delays_s):.2f} s"
    )


MEASURES = {"commands": commands_over_music, "self": self_triggers, "interruptions": interruptions}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--corpus", type=Path, help="recorded commands and their script.json, not Piper's")
    parser.add_argument("--cancellers", nargs="+", choices=CANCELLERS, default=["ours", "none"])
    parser.add_argument("--measures", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument(
        "--minutes", type=float, default=30, help="of our own sound, shared between the delays"
    )
    parser.add_argument(
        "--delays", type=float, nargs="+", default=DELAYS_S, help="of the speakers, in seconds"
    )
    parser.add_argument("--commands", type=int, help="use only this many, for a quick look")
    parser.add_argument("--recognizer")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        settings = configuration.load(home=Path(home), recognizer=arguments.recognizer)
        kit = Kit(settings, arguments.corpus, arguments.commands)
        for measure, canceller, delay_s in itertools.product(
            arguments.measures, arguments.cancellers, arguments.delays
        ):
            drive = Drive(kit, canceller, delay_s)
            with drive.sound:
                drive.warm_up()
                result = MEASURES[measure](kit, drive, arguments.minutes / len(arguments.delays))
            print(f"{canceller:7}{delay_s * 1000:4.0f} ms  {result}", flush=True)


if __name__ == "__main__":
    main()
