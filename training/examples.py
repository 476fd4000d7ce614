"""The training set: every wording in several forms, and sentences made from them that mean something else."""

import functools
import random
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from roadtrip_voice.language import templates
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.understanding.entities import Word
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from training.sampling import CLOSE, OPEN, PHRASES, PLAYERS, phrase, sample, unmarked, words_and_marks
from training.wordings import Section

_SAMPLES_A_LINE, _FEWEST_SAMPLES, _MOST_SAMPLES_A_LINE = 2, 90, 8
_CHOICES_A_SAMPLE, _MOST_EXTRA_SAMPLES = 2, 6
_MISHEARD_SHARE, _HOW_TO_SHARE, _GARBLED_SHARE = 0.45, 0.2, 0.1
_SHORT_BEFORE = ("openers", "openers", "interjections")
_BEFORE, _AFTER = ("remarks", "asides_before"), ("reasons", "asides_after", "asides_after")
_ASKED_BACK = frozenset({"answer:Help"})  # which "am I allowed to pass" would be, in mid-question
_PAST = dict(pair.split("/") for pair in PHRASES["verbs"].split())
_AUXILIARIES = {
    " is": "is",
    "'s": "is",
    " has": "has",
    " gets": "does",
    " loses": "does",
    " deserves": "does",
}
_STATEMENT = re.compile(rf"({'|'.join(PLAYERS)})({'|'.join(_AUXILIARIES)}) (.+)")
_NEGATIVE = re.compile(r"n't|\b(no|not|never)\b")


@dataclass(frozen=True)
class Example:
    words: list[Word]
    marks: list[bool]
    label: str | None  # None for a sentence that breaks off
    is_answer: bool
    also: frozenset[str] = frozenset()  # other labels that list the same wording
    misheard: bool = False

    @functools.cached_property
    def texts(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)

    @functools.cached_property
    def negative(self) -> bool:
        return bool(_NEGATIVE.search(" ".join(self.texts)))

    @property
    def is_fluent(self) -> bool:
        """Its neighbouring words are ones that people really say: it is whole, and has no free words."""
        has_free_words = any(
            mark and not word.kind for word, mark in zip(self.words, self.marks, strict=True)
        )
        is_run_together = self.label == SEVERAL and "and" not in self.texts
        return self.label is not None and not (self.misheard or has_free_words or is_run_together)


def build(sections: list[Section]) -> list[Example]:
    """Each line has dice of its own, so that a new one leaves the other examples as they were."""
    listed_under, plain = defaultdict(set), []
    for section in sections:
        for line in section.lines:
            listed_under[line].add(section.label)
    examples = []
    for section in sections:
        times = min(max(_SAMPLES_A_LINE, _FEWEST_SAMPLES // max(len(section.lines), 1)), _MOST_SAMPLES_A_LINE)
        times += section.label in templates.built_in().often_said
        for line in section.lines:
            dice = random.Random(f"{section.label} {line}")
            for number in range(_samples_of(line, times)):
                sentence = sample(line, dice, section.free_words)
                if number == 0 and not section.is_answer and section.label in labels():
                    plain.append((section.label, sentence))
                if number:
                    sentence = _wrapped(sentence, section.label, section.is_answer, dice)
                examples.append(
                    Example(
                        *words_and_marks(sentence),
                        section.label,
                        section.is_answer,
                        frozenset(listed_under[line]),
                    )
                )
    for label, sentence in _derived(plain):
        examples.append(Example(*words_and_marks(sentence), label, False, _ASKED_BACK))
    examples += [*_misheard(plain), *_garbled(plain)]
    examples += _changes_of_mind(sections, listed_under)
    examples = [each for each in examples if each.words]
    return examples + list(_broken_off(examples))


def _samples_of(line: str, usual: int) -> int:
    """A line with choices stands for several sentences. Of the others, the shortest are said most."""
    if "{term}" in line:
        return usual + _MOST_EXTRA_SAMPLES
    if choices := line.count("|"):
        return usual + min(1 + choices // _CHOICES_A_SAMPLE, _MOST_EXTRA_SAMPLES)
    return usual + (len(line.split()) < 4)


def _is_order(sentence: str) -> bool:
    return sentence.split()[0] in _PAST and not sentence.startswith(("do you", "do i", "do we", "do not"))


def _wrapped(sentence: str, label: str, is_answer: bool, dice: random.Random) -> str:
    """With fillers, manners and reasons, none of which changes what it means."""
    free = label in labels() and any("words" in lists for lists in labels()[label].lists.values())
    long = len(sentence.split()) > 9 or label == SEVERAL
    if is_answer and label != NOTHING and not (free or long) and dice.random() < 0.2:
        return f"{sentence} {phrase('reasons', dice)}"
    if is_answer:
        opener = dice.choice(
            ["", "", "oh", "well", "hmm", "i think", "ah", "actually", "honestly", "oh well"]
        )
        closer = dice.choice(["", "", "", "please", "thanks", "i guess", "then", "i think"])
        return f"{opener} {sentence} {closer}"
    if label != NOTHING and _is_order(sentence) and dice.random() < 0.55:
        sentence = f"{phrase('requests', dice)} {sentence}"
    if dice.random() < 0.45:
        kinds = _SHORT_BEFORE if long or dice.random() < 0.55 else _BEFORE
        sentence = f"{phrase(dice.choice(kinds), dice)} {sentence}"
    if dice.random() < 0.4:
        kinds = ("closers",) if free or long or dice.random() < 0.3 else _AFTER
        sentence = f"{sentence} {phrase(dice.choice(kinds), dice)}"
    if f"{PLAYERS[0]}{CLOSE}" in sentence and not free and dice.random() < 0.1:
        sentence += f" not {PLAYERS[1]}"
    return sentence


def _derived(plain: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Negations, questions and reports of orders; commands taken back; and two in one breath."""
    acts = [
        (label, text)
        for label, text in plain
        if labels()[label].acts and label not in ("Cancel", "Mend", "Stop")
    ]
    short = [(label, text) for label, text in acts if len(text.split()) <= 7 and " and " not in text]
    closed = [
        each for each in short if not any("words" in lists for lists in labels()[each[0]].lists.values())
    ]
    queries = [(label, text) for label, text in plain if label in ("Score", "Turn", "NowPlaying")]
    for _, text in acts:
        dice = random.Random(text)
        if len(text.split()) > 8:
            continue
        if _is_order(text):
            verb, _, rest = unmarked(text).partition(" ")
            teller = dice.choice(
                [*PLAYERS, "he", "she", "they", f"{PLAYERS[0]} just", "someone", "last time we"]
            )
            yield NOTHING, f"{phrase('negations', dice)} {verb} {rest}"
            yield NOTHING, _wrapped(f"{phrase('questions', dice)} {verb} {rest}", NOTHING, False, dice)
            if dice.random() < _HOW_TO_SHARE:
                yield "Help", f"{phrase('how_to', dice)} {verb} {rest}"
            report = f"{teller} {_PAST[verb]}" if dice.random() < 0.5 else f"{phrase('reports', dice)} {verb}"
            yield NOTHING, _wrapped(f"{report} {rest}", NOTHING, False, dice)
        elif (statement := _STATEMENT.fullmatch(unmarked(text))) and not _NEGATIVE.search(text):
            who, verb, rest = statement.groups()
            rest = f"{verb[:-1]} {rest}" if _AUXILIARIES[verb] == "does" else rest
            yield NOTHING, f"{_AUXILIARIES[verb]} {who} {rest}"
            yield NOTHING, f"{who} {_AUXILIARIES[verb]}n't {rest}"
        elif dice.random() < 0.4:
            doubt = dice.choice(
                ["i don't think", "what if", f"{PLAYERS[0]} said", "who says", "i never said", "imagine if"]
            )
            yield NOTHING, f"{doubt} {unmarked(text)}"
    closed.sort(key=lambda each: zlib.crc32(each[1].encode()))
    for at, (label, text) in enumerate(closed):
        dice = random.Random(f"{label} {text}")
        later = closed[at + 1 : at + 200] or closed
        kin = [each for each in later if each[0] == label] if OPEN in text and dice.random() < 0.3 else []
        other_label, other = dice.choice(queries) if dice.random() < 0.08 else [*kin, *later][0]
        if other_label != label or OPEN in text:
            yield SEVERAL, _wrapped(f"{text} {phrase('joints', dice)} {other}", SEVERAL, False, dice)
        chance = dice.random()
        if chance < 0.25:
            yield label, f"{unmarked(other)} {phrase('restarts', dice)} {text}"
        elif chance < 0.35:
            yield NOTHING, f"{unmarked(text)} {phrase('retractions', dice)}"
        elif chance < 0.6 and _is_order(other):
            yield label, f"don't {unmarked(other)} {dice.choice(['', 'just'])} {text}"


def _misheard(plain: list[tuple[str, str]]) -> Iterator[Example]:
    """As a recogniser tends to write them in noise."""
    for label, text in plain:
        dice = random.Random(f"misheard {text}")
        slips = [
            (right, wrong) for right, wrong in PHRASES["mishearings"].items() if f" {right} " in f" {text} "
        ]
        if slips and dice.random() < _MISHEARD_SHARE:
            right, wrong = dice.choice(slips)
            written = f" {text} ".replace(f" {right} ", f" {sample(wrong, dice)} ", 1)
            yield Example(*words_and_marks(written), label, is_answer=False, misheard=True)


def _garbled(plain: list[tuple[str, str]]) -> Iterator[Example]:
    """Nonsense in the shape of a request, which would otherwise be taken for one that cannot be served."""
    for label, text in plain:
        dice, words = random.Random(f"garbled {text}"), unmarked(text).split()
        if len(words) <= 6 and dice.random() < _GARBLED_SHARE * (4 if label.startswith("CannotDo") else 1):
            garbled = [word if word in GRAMMATICAL else phrase("nonsense", dice) for word in words]
            if garbled != words:
                yield Example(*words_and_marks(" ".join(garbled)), NOTHING, is_answer=False, misheard=True)


def _changes_of_mind(sections: list[Section], listed_under: dict[str, set[str]]) -> Iterator[Example]:
    """The last answer counts."""
    short = [
        (section.label, line)
        for section in sections
        for line in section.lines
        if section.is_answer and section.label != NOTHING and len(line.split()) < 4 and "{" not in line
    ]
    first = [line for _, line in short if len(line.split()) == 1]
    for label, line in short:
        dice = random.Random(f"{label} {line} again")
        sentence = f"{sample(dice.choice(first), dice)} {phrase('restarts', dice)} {sample(line, dice)}"
        yield Example(*words_and_marks(sentence), label, True, frozenset(listed_under[line]))


def _broken_off(examples: list[Example]) -> Iterator[Example]:
    """The first words of a command, unless they are a whole one."""
    whole = {tuple(word.text for word in each.words) for each in examples if each.label != NOTHING}
    for example in examples:
        dice = random.Random(" ".join(word.text for word in example.words))
        if (
            example.label != NOTHING
            and not example.is_answer
            and len(example.words) > 1
            and dice.random() < 0.15
        ):
            size = dice.randrange(1, min(len(example.words), 9))
            texts = tuple(word.text for word in example.words[:size])
            if not any(texts[start:] in whole for start in range(min(size - 1, 4) or 1)):
                yield Example(example.words[:size], example.marks[:size], None, is_answer=False)
