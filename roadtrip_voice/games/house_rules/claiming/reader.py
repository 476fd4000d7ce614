"""Claims under the house rules, whose things no classifier has met: "I just saw two yellow cars"."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from roadtrip_voice.games.core.reading import reader, terms
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.claiming import claim_forms as forms
from roadtrip_voice.games.house_rules.claiming import scored_things
from roadtrip_voice.games.house_rules.wording.clauses import Scoring
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import DRIVER, ME, SHOTGUN, THEM, Vocabulary
from roadtrip_voice.text.inflection import one_or_many
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding import entities
from roadtrip_voice.understanding.entities import Kind, Word
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

MOST_WORDS = 30
_STAND_INS = {
    **dict.fromkeys(("i", "me", "myself", "mine"), ME),
    **{"driver": DRIVER, "shotgun": SHOTGUN},
}
_PRONOUNS = ("he", "she", "him", "her")
_NOBODY_IN_PARTICULAR = ("we", "someone", "somebody")
_CONTRACTED = {"'s": "is", "'ve": "have", "'m": "am", "'re": "are", "'d": "would"}


@dataclass(frozen=True)
class Claim:
    found: Reading
    bare: bool = False  # it only names a thing, or denies one, so it may be about something else


@dataclass(frozen=True)
class _Claimable:
    things: list[tuple[str, str]]
    deeds: list[tuple[str, str]]
    index: scored_things.Index


@functools.lru_cache(maxsize=2)
def _claimable(in_force: rulings.InForce) -> _Claimable:
    scorings = [scoring for _, scoring in in_force.scorings]
    scored = dict.fromkeys(scoring.thing for scoring in scorings)
    return _Claimable(
        [(said, thing) for thing in scored for said in one_or_many(plain(thing))],
        [(said, each.reported) for each in scorings for said in each.ways_to_report()],
        scored_things.Index(scorings),
    )


@terms("thing")
def things(step: Step) -> list[tuple[str, str]]:
    return _claimable(rulings.in_force(step)).things


@terms("deed")
def deeds(step: Step) -> list[tuple[str, str]]:
    """Each way to report a deed, and the plainest: "is swearing" is "swore"."""
    return _claimable(rulings.in_force(step)).deeds


@reader
def claims(step: Step, line: Line) -> Iterator[Reading]:
    scorings = _claimable(rulings.in_force(step)).index
    if line.addressed and (claim := claim_in(line.text, line.vocabulary, scorings)):
        yield (
            replace(claim.found, chance=LIKELY)
            if claim.bare and claim.found.chance != WORTH_ASKING
            else claim.found
        )


def claim_in(line: str, vocabulary: Vocabulary, scorings: scored_things.Index) -> Claim | None:
    """None if the line is for the classifier to judge. A denial or a question is a claim of nothing."""
    words = entities.words_in(forms.OATH.sub("", line))
    if not (scorings and 0 < len(words) <= MOST_WORDS):
        return None
    pattern, values = _reduced(words, vocabulary, scorings)
    if not re.search(r"[%!]\d", pattern):
        return None
    if worth := forms.WORTH.fullmatch(pattern):
        meaning = Meaning("ThingWorth", {"thing": values[worth["items"]].thing})
        return Claim(Reading((meaning,), SURE))
    if claim := _claim(pattern, values) or _with_reward(pattern, values) or _several(pattern, values):
        asked = line.endswith("?") and not re.search(r"\b(?:can|could|will|would)\b", pattern)
        return replace(claim, found=replace(claim.found, chance=WORTH_ASKING if asked else SURE))
    if forms.DOUBTED.match(pattern) and not forms.ORDER.search(pattern):
        return Claim(Reading(idle=1.0, only_talk=True), bare=True)
    return None


def _reduced(
    words: Sequence[Word], vocabulary: Vocabulary, scorings: scored_things.Index
) -> tuple[str, dict[str, Any]]:
    """The pattern, and what each of its marks stands for."""
    others = replace(vocabulary, moods=(), terms=())
    last_named = THEM
    words = entities.mended(entities.marked(words, others))
    pattern: list[str] = []
    values: dict[str, Any] = {}

    def mark(sign: str, value: object) -> None:
        pattern.append(f"{sign}{at}")
        values[pattern[-1]] = value

    at = 0
    while at < len(words):
        word, size = words[at], 1
        ending = next((ending for ending in _CONTRACTED if word.text.endswith(ending)), "")
        text = word.text.removesuffix(ending)
        if found := scored_things.starting(words[at:], scorings):
            size, scoring, as_deed = found
            mark("!" if as_deed else "%", scoring)
            ending = ""
        elif word.kind is Kind.NAME or text in (*_STAND_INS, *_PRONOUNS, *_NOBODY_IN_PARTICULAR):
            if pattern[-1:] == ["the"]:
                pattern.pop()
            last_named = str(word.values[0]) if word.kind is Kind.NAME else last_named
            is_named = word.kind is Kind.NAME or text in _PRONOUNS
            mark("@", last_named if is_named else _STAND_INS.get(text))
        elif word.kind is Kind.NUMBER and word.values:
            mark("#", word.values[0])
        else:
            pattern.append(text)
        pattern += [_CONTRACTED[ending]] if ending else []
        at += size
    said = " ".join(pattern)
    for slip in re.finditer(r"(?:^|(?<=saw )|(?<=spotted )|(?<=see ))(?:to|too|for)(?= %)", said):
        values["#99"], said = (4 if slip[0] == "for" else 2), f"{said[: slip.start()]}#99{said[slip.end() :]}"
    return said, values


def _claim(pattern: str, values: dict[str, Any]) -> Claim | None:
    for intent, form in forms.FORMS:
        if not (match := form.fullmatch(pattern)):
            continue
        parts = match.groupdict()
        counts = dict(_counted(match["items"], match["times"], values))
        costs = any(scoring.is_deed or scoring.points < 0 for scoring in counts)
        speaker = None if "unnamed" in parts or (costs and "bare" in parts) else ME
        players = [values[who] for who in re.findall(r"@\d+", parts.get("who") or "")] or [speaker]
        if 0 in counts.values():
            return None
        meanings = [
            _meaning(intent, scoring, count, player)
            for player in dict.fromkeys(players)
            for scoring, count in counts.items()
        ]
        uncounted = re.search(rf"\b{forms.SOME} ", match["items"]) and "#" not in match["items"]
        missing = "player" if None in players else "count" if uncounted else ""
        if missing and len(meanings) > 1:
            return None
        bare = "bare" in parts or (not parts.get("who") and "unnamed" in parts)
        return Claim(Reading(tuple(meanings), missing=missing, unfinished=float(bare)), bare)
    return None


def _several(pattern: str, values: dict[str, Any]) -> Claim | None:
    """Two claims in one breath, or one said twice."""
    for joint in forms.JOINT.finditer(pattern):
        parts = [_claim(part, values) for part in (pattern[: joint.start()], pattern[joint.end() :])]
        found = [part.found for part in parts if part and not (part.bare or part.found.missing)]
        if len(found) == len(parts):
            first, second = (each.meanings for each in found)
            return Claim(Reading(first if first == second else first + second))
    return None


def _counted(items: str, times: str | None, values: dict[str, Any]) -> Iterator[tuple[Scoring, int]]:
    """The last count of a thing holds, so that "cow cow cow" is one excited cow."""
    repeats = 1 if times is None else 2 if times == "twice" else values[times.split()[0]]
    for before, thing in re.findall(r"(.*?)([%!]\d+)", items):
        number = re.search(r"#\d+", before)
        yield values[thing], repeats * (values[number[0]] if number else 2 if "pair" in before else 1)


def _meaning(intent: str, scoring: Scoring, count: int, player: str | None) -> Meaning:
    if intent == "ReportDeed" and not scoring.is_deed:
        intent = "ScoreThing" if scoring.points < 0 else "ClaimThing"
    thing = scoring.reported if intent == "ReportDeed" else scoring.thing
    slots = {"count": count if count > 1 else None, "player": player, "thing": thing}
    return Meaning(intent, {slot: value for slot, value in slots.items() if value is not None})


def _with_reward(pattern: str, values: dict[str, Any]) -> Claim | None:
    """As in "Oliver swore, take a point off him", or "I get two points for the horse"."""
    for match in filter(None, (form.fullmatch(pattern) for form in forms.WITH_REWARD)):
        said, to = match["claim"], match["to"]
        if to and match.groupdict().get("reason"):
            said = f"{said} for {to}"
        if (claim := _claim(said, values)) is None or len(claim.found.meanings) > 1 or claim.found.missing:
            continue
        slots = claim.found.meanings[0].slots
        scoring = next(values[mark] for mark in re.findall(r"[%!]\d+", said))
        due = scoring.points * slots.get("count", 1)
        is_theirs = to is None or values[to] in (slots["player"], None) or "@" not in said.replace(to, "")
        taken = bool(
            re.search(r"\b(?:loses?|take|minus|penalty|off|away|from)\b", pattern.replace(match["claim"], ""))
        )
        asked = values.get(
            match["amount"], abs(due) if re.search(r"\b(?:(?:my|the) point|penalty)", pattern) else 1
        )
        if is_theirs and taken == (due < 0) and (asked == abs(due) or slots["player"] == ME):
            return replace(claim, bare=False)
    return None
