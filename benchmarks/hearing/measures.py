"""The measures. Each gives every system the same audio, and returns rows of the table."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from roadtrip_voice.hearing.grammar import Grammar

from benchmarks.hearing import live
from benchmarks.hearing.corpus import Corpus, Line
from benchmarks.hearing.systems import Heard, Ours, System
from roadtrip_voice.hearing.audition import read_sentences
from roadtrip_voice.hearing.denoise import rms
from roadtrip_voice.hearing.enrolment import speech_in
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.language import grammar as language
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.language.words import after_wake_word
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import RATE, Attention, Audio, Voices
from roadtrip_voice.settings import Settings

_QUESTIONS = (("Counter", "Yield", "Yes", "No", "Cancel"), ("Number", "Cancel"), ("TheEnd",))
Spans = list[tuple[float, float]]


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    cells: list[str]  # one a system, or ours alone
    curve: tuple[str, float, list[float]] | None = None  # its plot, its noise level, and each system's share


class Measures:
    def __init__(self, settings: Settings, corpus: Corpus, systems: Sequence[System]) -> None:
        self._settings, self._corpus, self._systems = settings, corpus, systems
        self._language = language.Grammar()

    def orders(self) -> Iterator[Row]:
        """Mixed and scored as in Picovoice's speech-to-intent benchmark."""
        for path in self._corpus.files("commands/sentences.yaml"):
            intents, orders = read_sentences(path), list(self._corpus.orders())
            grammar = Grammar(intents)
            for snr_db, target in ((24, "99%"), (12, "98%"), (6, "94%")):
                right = np.zeros(len(self._systems))
                for seed, (speech, slots) in enumerate(orders):
                    noise = self._corpus.noise("kitchen", len(speech), seed)
                    mix = _level(
                        speech + noise * np.sqrt(_loudest(speech) / _loudest(noise) / 10 ** (snr_db / 10))
                    )
                    for index, system in enumerate(self._systems):
                        found = grammar.parse(system.sentence(mix, intents) or "")
                        right[index] += bool(found) and slots.items() <= {
                            (k, v.value) for k, v in found.entities.items()
                        }
                shares = list(right / len(orders))
                title = f"{len(orders)} coffee orders, kitchen noise at {snr_db} dB"
                yield Row(title, target, [f"{each:.1%}" for each in shares], ("orders", snr_db, shares))

    def trip(self) -> Iterator[Row]:
        for snr_db, target in ((20, ""), (10, "97%, 0 wrong"), (5, ""), (0, "85%, 0 wrong")):
            cells, shares = self._drive(snr_db, crowded=False)
            yield Row(f"Trip commands, road noise at {snr_db} dB", target, cells, ("trip", snr_db, shares))

    def crowded(self) -> Iterator[Row]:
        yield Row("Trip commands 0.2 s after other talk, 10 dB", "90%, 0 misnamed", self._drive(10, True)[0])

    def chatter(self) -> Iterator[Row]:
        if (talk := self._corpus.chatter) is None:
            return
        audio, _ = self._recording([(talk, 1)], 10)
        counts, before_s = np.zeros(len(self._systems), int), [each.cpu_s for each in self._systems]
        # A minute each in turn, so that a machine whose speed wanders is fair to all.
        for minute in np.array_split(audio, max(1, len(audio) // (60 * RATE))):
            counts += [
                len(each.stream(minute, self._attention, "referee", self._voices)) for each in self._systems
            ]
        used_s = np.subtract([each.cpu_s for each in self._systems], before_s)
        triggers, costs = list(map(str, counts)), [f"{each * RATE / len(audio):.3f}" for each in used_s]
        yield Row(f"False triggers and chimes in {len(talk) / RATE / 60:.0f} minutes of talk", "0", triggers)
        yield Row("CPU seconds for each second of that talk", "PocketSphinx's", costs)

    def answers(self) -> Iterator[Row]:
        commands, choose = self._attention.commands, random.Random(0)
        questions = [Attention(commands, self._language.answers((), each)) for each in _QUESTIONS]
        right, taken, scraps = np.zeros(len(self._systems)), np.zeros(len(self._systems)), 0
        for question in questions:
            real = [each for each in self._corpus.answers if language.parse(each[0], question.answers)]
            audio, spans = self._recording([(speech, 1.5) for _, speech in real], 10)
            for index, system in enumerate(self._systems):
                heard = system.stream(audio, question, "referee", None)
                for (text, _), found in zip(real, _within(spans, heard, 1.4), strict=True):
                    meanings = [language.parse(each.text, question.answers) for each in found]
                    right[index] += meanings == [language.parse(text, question.answers)]
            if (talk := self._corpus.chatter) is not None:
                starts = [choose.randrange(len(talk) - 2 * RATE) for _ in range(len(talk) // RATE // 8)]
                cut = [(talk[start : start + choose.randint(RATE // 2, 2 * RATE)], 1.5) for start in starts]
                (audio, spans), scraps = self._recording(cut, 10), scraps + len(cut)
                for index, system in enumerate(self._systems):
                    heard = system.stream(audio, question, "referee", None)
                    taken[index] += sum(map(bool, _within(spans, heard, 1.5)))
        count = len(self._corpus.answers)
        yield Row(f"{count} bare answers heard, 10 dB", "95%", [f"{each / count:.1%}" for each in right])
        if scraps:
            yield Row(
                f"{scraps} scraps of talk taken as an answer",
                "1%",
                [f"{each / scraps:.1%}" for each in taken],
            )

    def wake_word(self) -> Iterator[Row]:
        if clips := self._corpus.wake_words():
            audio, spans = self._recording([(clip, 2) for clip in clips], 10)
            found = [
                _within(spans, each.stream(audio, self._attention, "jarvis", None), 1.9)
                for each in self._systems
            ]
            cells = [
                f"{np.mean([[each.text for each in heard] == [''] for heard in system]):.1%}"
                for system in found
            ]
            yield Row(f'{len(clips)} people\'s "Jarvis" woke it, 10 dB', "95%", cells)

    def voices(self) -> Iterator[Row]:
        """Cars of five and a stranger. Four recordings enrol; the loudest 1.5 s of each other is judged."""
        people, tally, voices = self._corpus.people(), Counter(), load_voices(self._settings)
        names = np.random.default_rng(0).permutation(list(people))[: len(people) // 6 * 6]
        for car in names.reshape(-1, 6):
            voices.know(
                {i: [speech_in(self._settings, c)[0] for c in people[n][:4]] for i, n in enumerate(car[:5])}
            )
            for seat, name in enumerate(car):
                group = "strangers" if seat == 5 else "children" if name.startswith("child") else "adults"
                for clip in people[name][4:]:
                    audio, _ = self._recording(
                        [(_loudest_part(clip, 1.5), 0)], 10, lead_in_s=0, seed=tally.total()
                    )
                    guess = voices.identify([speech_in(self._settings, audio)[0]]).speaker
                    tally.update([group, (group, guess == seat, guess is None)])
        for group in ("adults", "children"):
            if count := tally[group]:
                cell = (
                    f"{tally[group, True, False] / count:.1%}, {tally[group, False, False] / count:.1%} wrong"
                )
                yield Row(f"Who spoke: {count} clips of {group}, 10 dB", "95%, 0.5% wrong", [cell])
        if count := tally["strangers"]:
            cell = f"{tally['strangers', False, False] / count:.1%}"
            yield Row(f"Who spoke: {count} clips of strangers taken for a player", "10%", [cell])

    def live(self) -> Iterator[Row]:
        greetings_s, delays_s, peak_mb = live.measure(self._settings.recognizer)
        chimed_s = delays_s[np.isfinite(delays_s)]
        yield Row(
            f"End of speech to chime, {len(chimed_s)} of {len(delays_s)} chimed: median, 95th percentile",
            "0.45 s, 0.7 s",
            ["{:.2f} s, {:.2f} s".format(*np.percentile(chimed_s, [50, 95]))],
        )
        yield Row(f"Start to greeting, slowest of {len(greetings_s)}", "5 s", [f"{max(greetings_s):.1f} s"])
        yield Row("Peak memory of `listen`, PSS of all processes", "650 MB", [f"{peak_mb:.0f} MB"])

    @cached_property
    def _attention(self) -> Attention:
        moods = tuple(open_jukebox(self._settings).moods().items())
        return Attention(
            self._language.commands(Vocabulary(tuple(self._corpus.car[0]), moods, game="adventure"))
        )

    @cached_property
    def _voices(self) -> Voices:
        voices = load_voices(self._settings)
        voices.know(dict(enumerate(self._corpus.car[0].values())))
        voices.identify([])  # waits until they are learnt
        return voices

    def _drive(self, snr_db: float, crowded: bool) -> tuple[list[str], list[float]]:
        players, lines = self._corpus.car
        played: list[tuple[Line, float]] = []
        for number, line in enumerate(lines):
            others = [each for each in lines if not each.command and each.speaker != line.speaker]
            if crowded and line.command and others:
                played.append((others[number % len(others)], 0.2))
            played.append((line, 2.5))
        audio, spans = self._recording([(line.audio, pause_s) for line, pause_s in played], snr_db)
        asked = [(line, span) for (line, _), span in zip(played, spans, strict=True) if line.command]
        cells, shares = [], []
        for system in self._systems:
            heard = [
                each for each in system.stream(audio, self._attention, "referee", self._voices) if each.text
            ]
            right = named = misnamed = 0
            for (line, _), found in zip(asked, _within([span for _, span in asked], heard, 2.4), strict=True):
                meant = language.parse(after_wake_word(line.text, "referee") or "", self._attention.commands)
                right += any(language.parse(each.text, self._attention.commands) == meant for each in found)
                speakers = [list(players)[each.speaker] for each in found if each.speaker is not None]
                named, misnamed = (
                    named + (line.speaker in speakers),
                    misnamed + sum(s != line.speaker for s in speakers),
                )
            shares.append(right / len(asked))
            cells.append(f"{right}/{len(asked)}, {len(heard) - right} wrong")
            if isinstance(system, Ours):
                cells[-1] += f"; {named} named, {misnamed} misnamed"
        return cells, shares

    def _recording(
        self, clips: Sequence[tuple[Audio, float]], snr_db: float, lead_in_s: float = 2, seed: int = 0
    ) -> tuple[Audio, Spans]:
        """Clips at one level, each followed by its pause, in road noise."""
        parts, spans, now_s = [np.zeros(int(lead_in_s * RATE), np.float32)], [], lead_in_s
        for clip, pause_s in clips:
            parts += [clip / rms(clip), np.zeros(int(pause_s * RATE), np.float32)]
            spans.append((now_s, now_s + len(clip) / RATE))
            now_s = spans[-1][1] + pause_s
        speech = np.concatenate(parts)
        return _level(speech + self._corpus.noise("road", len(speech), seed) / 10 ** (snr_db / 20)), spans


def _within(spans: Spans, heard: list[Heard], late_s: float) -> list[list[Heard]]:
    return [[each for each in heard if start_s <= each.at_s <= end_s + late_s] for start_s, end_s in spans]


def _level(audio: Audio) -> Audio:
    return (0.5 * audio / np.abs(audio).max()).astype(np.float32)


def _loudest(audio: Audio) -> float:
    return float(np.square(audio[: len(audio) // 2048 * 2048]).reshape(-1, 2048).sum(axis=1).max())


def _loudest_part(audio: Audio, length_s: float) -> Audio:
    size, energy = min(len(audio) - 1, int(length_s * RATE)), np.cumsum(np.square(audio), dtype=np.float64)
    start = int(np.argmax(energy[size:] - energy[:-size]))
    return audio[start : start + size]
