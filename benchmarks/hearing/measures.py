"""The measures. Each gives every system the same audio, and returns rows of the table."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from benchmarks.hearing import live
from benchmarks.hearing.canceller import BusyCanceller
from benchmarks.hearing.corpus import Corpus, Line
from benchmarks.hearing.mixing import Spans, below, in_a_row, levelled, loudest_frame, trimmed
from benchmarks.hearing.systems import Ours, Response, System
from roadtrip_voice.hearing.recognise.audition import read_sentences
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.language.grammar import parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.language.wake_word import address_in
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import RATE, Audio, Voices
from roadtrip_voice.settings import Settings
from roadtrip_voice.understanding.parser import Situation
from tests.support.seated import DOOR_SPEAKER, Cabin

_QUESTIONS = (("Yes", "No", "Cancel"), ("Counter", "Yield", "Cancel"), ("Number", "Cancel"), ("TheEnd",))
_OTHER_TALK_DB = 12
_MICROPHONES, _TURNS_A_MINUTE = 4, 6


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    cells: list[str]  # one a system, or ours alone
    curve: tuple[str, float, list[float]] | None = None  # its plot, its noise level, and each system's share


class Measures:
    def __init__(self, settings: Settings, corpus: Corpus, systems: Sequence[System], stretches: int) -> None:
        """In the hardest rows ours gets `stretches` of noise. Otherwise a system gets one."""
        self._settings, self._corpus, self._systems, self._stretches = settings, corpus, systems, stretches

    def _seeds(self, system: System, hard: bool) -> range:
        return range(self._stretches if hard and isinstance(system, Ours) else 1)

    def orders(self) -> Iterator[Row]:
        for path in self._corpus.files("commands/sentences.yaml"):
            grammar, orders = WordGraph(read_sentences(path)), list(self._corpus.orders())
            for snr_db, target in ((24, "99%"), (12, "98%"), (6, "96%")):
                shares = [
                    [
                        self._order(system, grammar, orders, snr_db, seed)
                        for seed in self._seeds(system, snr_db < 12)
                    ]
                    for system in self._systems
                ]
                title = f"{len(orders)} coffee orders, kitchen noise at {snr_db} dB"
                yield Row(
                    title, target, list(map(_spread, shares)), ("orders", snr_db, list(map(np.mean, shares)))
                )

    def _order(self, system: System, grammar: WordGraph, orders: list, snr_db: float, seed: int) -> float:
        """Mixed and scored as in Picovoice's speech-to-intent benchmark."""
        right = 0
        for number, (speech, slots) in enumerate(orders):
            noise = self._corpus.noise("kitchen", len(speech), 1000 * seed + number)
            gain = np.sqrt(loudest_frame(speech) / loudest_frame(noise) / 10 ** (snr_db / 10))
            found = grammar.parse(system.sentence(levelled(speech + gain * noise), *grammar.sentences) or "")
            right += bool(found) and slots.items() <= {(k, v.value) for k, v in found.entities.items()}
        return right / len(orders)

    def trip(self) -> Iterator[Row]:
        for snr_db, target in ((20, ""), (10, "97%, 0 wrong"), (5, ""), (0, "90%, 0 wrong")):
            cells, shares = self._drive(snr_db, hard=snr_db == 0)
            yield Row(f"Trip commands, road noise at {snr_db} dB", target, cells, ("trip", snr_db, shares))

    def crowded(self) -> Iterator[Row]:
        yield Row("Trip commands 0.2 s after other talk, 10 dB", "90%", self._drive(10, crowded=True)[0])

    def over_talk(self) -> Iterator[Row]:
        if self._corpus.chatter is not None:
            cells = self._drive(15, hard=True, over_talk=True)[0]
            yield Row(f"Trip commands over talk {_OTHER_TALK_DB} dB below them, 15 dB", "90%", cells)

    def chatter(self) -> Iterator[Row]:
        if (talk := self._corpus.chatter) is None:
            return
        audio, _ = self._recording([(talk, 1)], 10)
        counts, before_s = np.zeros(len(self._systems), int), [each.cpu_s for each in self._systems]
        canceller_s = array_s = 0.0
        array_count = 0
        array, cabin = Ours(self._settings), Cabin(_MICROPHONES)
        array_canceller = BusyCanceller(self._settings, _MICROPHONES)
        minutes = max(1, len(audio) // (60 * RATE))
        # A minute each in turn, so that a machine whose speed wanders is fair to all.
        for at, minute in enumerate(np.array_split(audio, minutes)):
            counts += [
                len(each.stream(minute, self._unasked, "referee", self._voices, go_on=at > 0))
                for each in self._systems
            ]
            canceller_s += self._canceller.cpu_s(minute)
            turns = np.array_split(np.array_split(talk, minutes)[at], _TURNS_A_MINUTE)
            lines = [(n * len(turns[0]) / RATE, turn, n % DOOR_SPEAKER) for n, turn in enumerate(turns)]
            seated = cabin.scene(len(minute) / RATE, *lines)
            array_count += len(array.stream(seated, self._unasked, "referee", self._voices, go_on=at > 0))
            array_s += array_canceller.cpu_s(seated)
        used_s = np.subtract([each.cpu_s for each in self._systems], before_s)
        used_s[0] += canceller_s
        triggers, costs = list(map(str, counts)), [f"{each * RATE / len(audio):.4f}" for each in used_s]
        costs[0] += f", of which the canceller {canceller_s * RATE / len(audio):.3f}"
        yield Row(f"Replies and chimes in {len(talk) / RATE / 60:.0f} minutes of talk", "0", triggers)
        yield Row("CPU seconds for each second of that talk", "0.9 of PocketSphinx's", costs)
        total, part = ((array.cpu_s + array_s) * RATE / len(audio), array_s * RATE / len(audio))
        cell = f"{total:.4f}, of which the canceller {part:.3f}; {array_count} replies and chimes"
        yield Row(
            "The same talk from each seat in turn, with four microphones", "1.5 of PocketSphinx's", [cell]
        )

    def answers(self) -> Iterator[Row]:
        """Every word is said to a question that wants a yes or a no."""
        question, words = Situation.of(self._unasked.vocabulary, *_QUESTIONS[0]), self._corpus.answers
        meant = [parse(text, question.answers) for text, _ in words]
        cells = []
        for system in self._systems:
            tallies = []
            for seed in self._seeds(system, hard=True):
                audio, spans = self._recording([(trimmed(speech), 1.5) for _, speech in words], 10, seed)
                tallies.append(tally := Counter())
                for meaning, found in zip(
                    meant, _within(spans, system.stream(audio, question, "referee", None), 1.4), strict=True
                ):
                    heard = [each for response in found for each in response.meanings]
                    tally[bool(meaning), "right" if heard == [meaning] else "wrong" if heard else "none"] += 1
            cells.append(
                [
                    _spread([each[True, "right"] / sum(map(bool, meant)) for each in tallies])
                    + f"; {sum(each[True, 'wrong'] for each in tallies)} reversed",
                    _spread([each[False, "wrong"] / max(meant.count(None), 1) for each in tallies]),
                ]
            )
        yield Row(
            f"{sum(map(bool, meant))} yeses and noes heard, 10 dB",
            "95%, 0 reversed",
            [each[0] for each in cells],
        )
        yield Row(f"{meant.count(None)} other words taken for one", "2%", [each[1] for each in cells])

    def scraps(self) -> Iterator[Row]:
        if (talk := self._corpus.chatter) is None:
            return
        choose, taken, count = random.Random(0), np.zeros(len(self._systems)), len(talk) // RATE // 16
        for answers in _QUESTIONS:
            starts = [choose.randrange(len(talk) - 2 * RATE) for _ in range(count)]
            cut = [(talk[start : start + choose.randint(RATE // 2, 2 * RATE)], 1.5) for start in starts]
            (audio, spans), question = (
                self._recording(cut, 10),
                Situation.of(self._unasked.vocabulary, *answers),
            )
            for index, system in enumerate(self._systems):
                acted = [each for each in system.stream(audio, question, "referee", None) if each.meanings]
                taken[index] += sum(map(bool, _within(spans, acted, 1.5)))
        count *= len(_QUESTIONS)
        yield Row(
            f"{count} scraps of talk taken as an answer", "1%", [f"{each / count:.1%}" for each in taken]
        )

    def wake_word(self) -> Iterator[Row]:
        if clips := self._corpus.wake_words():
            audio, spans = self._recording([(clip, 2) for clip in clips], 10)
            found = [
                _within(spans, each.stream(audio, self._unasked, "jarvis", None), 1.9)
                for each in self._systems
            ]
            woke = [[[each.woken for each in heard] == [True] for heard in system] for system in found]
            yield Row(
                f'{len(clips)} people\'s "Jarvis" woke it, 10 dB',
                "95%",
                [f"{np.mean(each):.1%}" for each in woke],
            )

    def live(self) -> Iterator[Row]:
        greetings_s, delays_s, peak_mb = live.measure(self._settings.recognizer)
        for kind, target in (("plain", "0.35 s"), ("loose", "0.9 s")):
            chimed_s = delays_s[kind][np.isfinite(delays_s[kind])]
            title = f"End of a {kind} command to the chime, {len(chimed_s)} of {len(delays_s[kind])} chimed"
            cell = "{:.2f} s, {:.2f} s".format(*np.percentile(chimed_s, [50, 95]))
            yield Row(f"{title}: median, 95th percentile", target, [cell])
        yield Row(f"Start to greeting, slowest of {len(greetings_s)}", "5 s", [f"{max(greetings_s):.1f} s"])
        yield Row("Peak memory of `listen`, PSS of all processes", "550 MB", [f"{peak_mb:.0f} MB"])

    @cached_property
    def _unasked(self) -> Situation:
        moods = tuple(open_jukebox(self._settings).moods().items())
        return Situation.of(Vocabulary(tuple(self._corpus.car[0]), moods, game="adventure"))

    @cached_property
    def _canceller(self) -> BusyCanceller:
        return BusyCanceller(self._settings)

    @cached_property
    def _voices(self) -> Voices:
        voices = load_voices(self._settings)
        voices.know(dict(enumerate(self._corpus.car[0].values())))
        voices.identify([])  # waits until they are learnt
        return voices

    def _drive(
        self, snr_db: float, hard: bool = False, crowded: bool = False, over_talk: bool = False
    ) -> tuple[list[str], list[float]]:
        lines, played = self._corpus.car[1], list[tuple[Line, float]]()
        for number, line in enumerate(lines):
            others = [each for each in lines if not each.command and each.speaker != line.speaker]
            if crowded and line.command and others:
                played.append((others[number % len(others)], 0.2))
            played.append((line, 3.0))
        cells, shares, count = [], [], sum(line.command for line in lines)
        for system in self._systems:
            tallies = [
                self._tally(system, played, snr_db, seed, over_talk) for seed in self._seeds(system, hard)
            ]
            total, rights = sum(tallies, Counter()), [each["right"] / count for each in tallies]
            shares.append(float(np.mean(rights)))
            cells.append(f"{_spread(rights)}; {total['acted'] - total['right']} wrong")
            if isinstance(system, Ours):
                cells[-1] += f"; {total['named']} of {total['acted']} named, {total['misnamed']} misnamed"
        return cells, shares

    def _tally(
        self, system: System, played: list[tuple[Line, float]], snr_db: float, seed: int, over_talk: bool
    ) -> Counter[str]:
        audio, spans = self._recording(
            [(line.audio, pause_s) for line, pause_s in played], snr_db, seed, over_talk
        )
        acted = [
            each for each in system.stream(audio, self._unasked, "referee", self._voices) if each.meanings
        ]
        tally, names = Counter(acted=len(acted)), list(self._corpus.car[0])
        for (line, _), found in zip(played, _within(spans, acted, 2.9), strict=True):
            if line.command:
                meant = parse(address_in(line.text, "referee").text, self._unasked.commands)
                speakers = [names[each.speaker] for each in found if each.speaker is not None]
                tally.update(
                    right=int(any(each.meanings == (meant,) for each in found)),
                    named=int(line.speaker in speakers),
                    misnamed=sum(each != line.speaker for each in speakers),
                )
        return tally

    def _recording(
        self, clips: Sequence[tuple[Audio, float]], snr_db: float, seed: int = 0, over_talk: bool = False
    ) -> tuple[Audio, Spans]:
        audio, spans = in_a_row(clips)
        if over_talk:
            talk = np.roll(self._corpus.chatter, -seed * len(audio))
            audio += below(np.resize(talk, len(audio)), _OTHER_TALK_DB)
        return levelled(audio + below(self._corpus.noise("road", len(audio), seed), snr_db)), spans


def _spread(shares: Sequence[float]) -> str:
    return f"{np.mean(shares):.1%}" + (
        f" ({min(shares):.0%} to {max(shares):.0%})" if len(shares) > 1 else ""
    )


def _within(spans: Spans, responses: list[Response], late_s: float) -> list[list[Response]]:
    return [
        [each for each in responses if start_s <= each.at_s <= end_s + late_s] for start_s, end_s in spans
    ]
