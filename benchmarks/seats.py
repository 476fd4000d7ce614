"""Hearing by seat, in a simulated cabin: python -m benchmarks.seats trips|words [CORPUS]

`trips` counts commands and their speakers, front and back. `words` names single excited words, and needs a
corpus of real voices. docs/measurements.md has the method.
"""

import argparse
import itertools
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.hearing.corpus import Corpus, read
from benchmarks.hearing.mixing import trimmed
from benchmarks.speakers import WORD_S, Remembered
from roadtrip_voice import settings as configuration
from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.hearing.seats.microphones import in_recording
from roadtrip_voice.hearing.seats.seating import Placed, Seat, Seating
from roadtrip_voice.hearing.speakers import load_encoder
from roadtrip_voice.hearing.speakers.voiceprints import CACHE_FILE, Voiceprints, loudest_part
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.ports import RATE, Match, Utterance
from roadtrip_voice.raw_channels import first
from roadtrip_voice.referee.saved_game import SavedGame
from tests.support.seated import BACK_LEFT, DOOR_SPEAKER, Cabin

PARKED_DB = 26  # the noise at enrolment
SEATS = ("driver", "shotgun", "passenger", "passenger")
SWAPPED = (0, 1, 3, 2)
BEFORE_S, AFTER_S, TALK_S = 2.0, 3.0, 1.5  # round each command, and how long before it a rival begins
CONDITIONS = {"quiet": (10, False), "noisy": (5, False), "across": (10, True)}
WORD_DB, MARGIN_S, ENROLLED = 8, 0.18, 6


def enrolment(cabin, microphones, lines, place):
    """Each line as the first microphone heard it, and the seat that they make."""
    heard = [cabin.said(line, place, enrolling=True) for line in lines]
    heard = [(each + cabin.noise(len(each), PARKED_DB))[:, :microphones] for each in heard]
    bearings = [in_recording(each)[1] for each in heard if each.shape[1] > 1]
    return [first(each) for each in heard], Seat.from_recordings(bearings)


def trip(settings, corpus, microphones, snr_db, across):
    """Fewer microphones are the first of four, so that they hear the very same trip. No game is in play."""
    (players, lines), cabin, tally, events = corpus.car, Cabin(max(microphones, 4)), Counter(), []
    names = list(players)
    with SavedGame(settings) as saved:
        for place, name in enumerate(names):
            clips, seat = enrolment(cabin, microphones, players[name], place)
            saved.apply(PlayerAdded(name, SEATS[place], len(clips)), clips)
            if seat:
                saved.store.keep_place(max(saved.state.people), seat.packed())
        saved.store.save(saved.state, [])

    def heard():
        found = [each for each in events if each["type"] == "heard" and each["intent"] != "Wake"]
        if loop.session.state()["asking"]:
            loop.session.hear(Utterance("cancel", addressed=True), Match())
        loop.session.hear(Utterance("carry on", addressed=True), Match())
        loop.sound.hush()
        events.clear()
        return [(each["intent"], each["slots"]) for each in found], {each["speaker"] for each in found}

    with offline_loop(settings, events.append) as loop:
        for line in (each for each in lines if each.command):
            place, speech = names.index(line.speaker), trimmed(line.audio)
            parts, seconds = [(BEFORE_S, speech, place)], len(speech) / RATE
            if across:
                stories = [each for each in lines if not each.command and each.speaker != line.speaker]
                story = stories[cabin.random.integers(len(stories))]
                talk = np.resize(trimmed(story.audio), round((TALK_S + seconds + 0.5) * RATE))
                parts.append((BEFORE_S - TALK_S, talk, names.index(story.speaker)))
            sound = cabin.scene(BEFORE_S + seconds + AFTER_S, *parts, snr_db=snr_db)
            began_s = time.process_time()
            loop.feed(sound[:, :microphones] if microphones > 1 else first(sound))
            tally.update(cpu_s=time.process_time() - began_s, seconds=len(sound) / RATE)
            meanings, speakers = heard()
            typist = Match(loop.session.players()[line.speaker])
            loop.session.hear(Utterance(line.text.split(maxsplit=1)[1], addressed=True), typist)
            right, row = meanings == heard()[0], "back" if place >= BACK_LEFT else "front"
            tally.update({row: 1, f"{row} right": right, "wrong": bool(meanings) and not right})
            tally.update(acted=bool(meanings), named=speakers == {line.speaker})
            tally.update(misnamed=bool(speakers - {None, line.speaker}))
    return tally


def trips(options) -> Iterator[str]:
    yield "| Microphones | Condition | Front | Back | Wrong actions | Speakers named | Wrongly | CPU s/s |"
    corpus = Corpus(configuration.load(), options.corpus, options.every)
    voiceprints = b""  # slow to make, and the same for every trip
    for microphones, condition in itertools.product(options.microphones, options.conditions):
        with tempfile.TemporaryDirectory() as home:
            settings = configuration.load(home=Path(home), voice="pyttsx3")  # its replies go unheard
            (settings.home / CACHE_FILE).write_bytes(voiceprints)
            t = trip(settings, corpus, microphones, *CONDITIONS[condition])
            voiceprints = (settings.home / CACHE_FILE).read_bytes()
        yield (
            f"| {microphones} | {condition} | {t['front right']} of {t['front']} | {t['back right']} of "
            f"{t['back']} | {t['wrong']} | {t['named']} of {t['acted']} | {t['misnamed']} | "
            f"{t['cpu_s'] / t['seconds']:.3f} |"
        )


class Words:
    """Cars of four real people, each of whom has a turn in every seat."""

    def __init__(self, options, microphones, home):
        encoder, model, thresholds = load_encoder(configuration.load())
        self.voices = Voiceprints(Remembered(encoder, {}), model, thresholds, home)
        self.cabin, self.microphones = Cabin(microphones), microphones
        folders = sorted(each for each in options.corpus.iterdir() if each.is_dir())
        half = [each for at, each in enumerate(folders) if at // 2 % 2 == (options.half == "report")]
        self.people = [[trimmed(read(path)) for path in sorted(each.iterdir())] for each in half]
        # A voiceprint is slow to make and hardly depends on the seat, so each person has only one.
        self.clips = [
            enrolment(self.cabin, microphones, lines[:ENROLLED], person % len(SEATS))[0]
            for person, lines in enumerate(self.people)
        ]

    def hear(self, speech, place):
        """With enough of the road round it to know the noise by."""
        sound = self.cabin.scene(2 + len(speech) / RATE, (1, speech, place), snr_db=WORD_DB)
        audio, bearing = in_recording(sound) if sound.shape[1] > 1 else (first(sound), None)
        edge = round((1 - MARGIN_S) * RATE)
        return self.voices.identify([audio[edge:-edge]]), bearing

    def words(self, person, place):
        return [self.hear(loudest_part(line, WORD_S), place) for line in self.people[person][ENROLLED:]]

    def rows(self) -> Iterator[tuple[str, int | None, Match]]:
        """What was measured, who spoke, and what was made of it. No word is helped by an earlier one."""
        for car in range(len(self.people)):
            *aboard, stranger = [(car + at) % len(self.people) for at in range(len(SEATS) + 1)]
            self.voices.know({person: self.clips[person] for person in aboard})
            seats = {
                person: enrolment(self.cabin, self.microphones, self.people[person][:ENROLLED], place)[1]
                for place, person in enumerate(aboard)
            }

            def judged(word, earlier=(), seats=seats):
                seating = Seating()
                seating.seats = {person: seat for person, seat in seats.items() if seat}
                for each in (*earlier, word):
                    voice, bearing = each
                    match = seating.judge(voice, Placed(bearing, each is word), seats) if bearing else voice
                return match

            for moved, places in (("", range(len(SEATS))), (", the back two swapped", SWAPPED)):
                sitting = list(zip(aboard, places, strict=True))
                commands = [self.hear(self.people[person][ENROLLED - 1], place) for person, place in sitting]
                for person, place in sitting[BACK_LEFT if moved else 0 :]:
                    for word in self.words(person, place):
                        yield f"First word after a start{moved}", person, judged(word)
                        yield f"Once everyone has said a sentence{moved}", person, judged(word, commands)
            for word in self.words(stranger, DOOR_SPEAKER):
                yield "A stranger, from the door speaker", None, judged(word)


def words(options) -> Iterator[str]:
    yield "| Microphones | Word | Count | Named | Wrongly | Nobody's |"
    for microphones in options.microphones:
        tallies = {}
        with tempfile.TemporaryDirectory() as home:
            for row, person, match in Words(options, microphones, Path(home)).rows():
                named = match.speaker is not None
                tallies.setdefault(row, Counter()).update(
                    count=1,
                    right=named and match.speaker == person,
                    wrong=named and match.speaker != person,
                    nobodys=match.nobodys,
                )
        for row, t in tallies.items():
            shares = " | ".join(f"{t[each] / t['count']:.1%}" for each in ("right", "wrong", "nobodys"))
            yield f"| {microphones} | {row} | {t['count']} | {shares} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["trips", "words"])
    parser.add_argument("corpus", type=Path, nargs="?", help="without one, trips are in Piper's voices")
    parser.add_argument("--microphones", type=int, nargs="+", choices=range(1, 9), default=[1, 4])
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use an Nth of the commands")
    parser.add_argument("--half", choices=["tune", "report"], default="report", help="of the people")
    options = parser.parse_args()
    if options.measure == "words" and not options.corpus:
        parser.error("words needs a folder with a folder of recordings for each person")
    for row in (trips if options.measure == "trips" else words)(options):
        print(row, flush=True)


if __name__ == "__main__":
    main()
