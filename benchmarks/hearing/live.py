"""The real `listen` on a virtual sound card.

The greeting and the chime are timed at the speaker, and the memory of all its processes is watched. Synthetic
talkers speak over road noise at 15 dB while music plays.
"""

import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from roadtrip_voice import settings as configuration
from roadtrip_voice.ports import RATE, Cue
from roadtrip_voice.sound import cues
from roadtrip_voice.tools import demo
from tests.support.cabin import rms, road_noise
from tests.support.listener import Listener, start_an_adventure
from tests.support.processes import family_pss_mb
from tests.support.soundcard import SoundCard, wait_until

SENTENCES = {
    "plain": (
        *("point to Maya", "what's the score", "give Oliver a point", "next track", "whose turn is it"),
        *(
            "two points to Dad",
            "give me a movie prompt",
            "play something spooky",
            "undo that",
            "give us a twist",
        ),
    ),
    "loose": (
        *("I think Maya has earned a point for that", "remind me how we're all doing", "Oliver plus two"),
        *("I'm getting tired of this song", "we could do with a twist about now"),
    ),
}
AFTER_S = 3.0
STARTS = 5


class Memory(threading.Thread):
    def __init__(self, process):
        super().__init__(daemon=True)
        self._process, self.peak = process, []
        self.start()

    def run(self):
        while self._process.poll() is None:
            self.peak = max(self.peak, family_pss_mb(self._process.pid), key=sum)
            time.sleep(0.2)


def find(wanted, within):
    """Where a sound starts, or None."""
    size = len(within) + len(wanted)
    match = np.fft.irfft(np.fft.rfft(within, size) * np.fft.rfft(wanted, size).conj(), size)
    return int(np.argmax(match)) if match.max() > 0.3 * (wanted @ wanted) else None


def chime_delay_s(card, air, speaker, speech, rng):
    """From the last sample within 30 dB of the command's peak, at the microphone, to the chime's first."""
    end = np.flatnonzero(np.abs(speech) > 0.03 * np.abs(speech).max())[-1]
    padded = np.pad(speech, (RATE, round(AFTER_S * RATE)))
    # The two recordings arrive in small bursts, so their offset is the median of many looks.
    offset = int(np.median([time.sleep(0.003) or speaker.position - air.position for _ in range(50)]))
    start = air.position
    card.speak(padded + road_noise(rng, len(padded)) * rms(speech) / 10 ** (15 / 20))
    began = find(speech, air.audio(start))
    chimed = find(cues.render(Cue.CHIME, RATE), speaker.audio(start + offset))
    return np.inf if began is None or chimed is None else (chimed - began - end) / RATE


def measure(recognizer):
    """The seconds to each greeting, those to each chime (infinite if none came), and the peak memory."""
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as home, SoundCard() as card:
        settings = configuration.load(home=Path(home))
        start_an_adventure(settings)
        music = [demo.speak(settings, "Sam", "Referee, play something epic.") for _ in range(3)]
        commands = {
            kind: [
                demo.speak(settings, name, f"Referee, {each}.") for name in demo.CAST for each in sentences
            ]
            for kind, sentences in SENTENCES.items()
        }
        air, speaker = card.record("air"), card.record()
        greetings_s = []
        for _ in range(STARTS):
            time.sleep(1)
            start, began_s = speaker.position, time.monotonic()
            with Listener(card, home, "--recognizer", recognizer):
                wait_until(lambda start=start: speaker.audio(start).any(), 60, "the greeting")
                greetings_s.append(time.monotonic() - began_s)
        with Listener(card, home, "--recognizer", recognizer) as referee:
            memory = Memory(referee.process)
            referee.says("")
            referee.tell(music)
            delays_s = {
                kind: np.array([chime_delay_s(card, air, speaker, speech, rng) for speech in clips])
                for kind, clips in commands.items()
            }
    return greetings_s, delays_s, sum(memory.peak)
