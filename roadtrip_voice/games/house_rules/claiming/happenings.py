"""Finds a rule's trigger in a report of the story, however it is put: "we're heading down underground"."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from roadtrip_voice.games.core.reading import reader, resolver, terms
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.rulings import InForce
from roadtrip_voice.games.house_rules.wording.clauses import Act
from roadtrip_voice.games.house_rules.wording.mechanisms import Event, Rule
from roadtrip_voice.games.house_rules.wording.triggers import IF, is_self_evident
from roadtrip_voice.games.table.reading.phrases import Phrase, figured, names_of, phrase
from roadtrip_voice.language import follow_ups
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL, word_list
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

MOST_WORDS, MOST_OTHER_WORDS = 20, 3
_WITH_OTHER_WORDS = 0.8  # obeyed, unless they make it clearly another command
_ANY_WAY = frozenset(map(stem, word_list("happening")))  # verbs that all come to "it happens"
_UNDOING = frozenset(map(stem, word_list("not-happening")))
_DOUBTFUL = re.compile(
    rf"^(?:what|who|why|how|where|which|did|does|do|is|are|was|should|{IF})\b|\b"
    r"(?:\w+n't|not|never|no|nobody|nearly"
    r"|almost|might|maybe|wish|want|yesterday|ago|later|rules?|points?|music|song|out of|away from)\b"
)
_ANYONE = re.compile(
    r"\b(?:you|him|her|them|(?:a|an|this|that|the) (?:character|guy|man|woman|lady|person|npc|stranger))\b"
)
_LIKE_A_RULE = re.compile(
    r"^(?:if|when|from now on) |\b(?:whenever|(?:every|each|any) time|every (?:\d|hour|minute))"
)
_SAYING = re.compile(r"^(?:saying|shouting|yelling) ")


@functools.lru_cache(maxsize=1024)
def key(words: str) -> frozenset[str]:
    """The stems that tell this happening from any other."""
    stems = {stem(word) for word in plain(words).split() if word not in GRAMMATICAL and not word.isdigit()}
    return frozenset(stems - _ANY_WAY or stems)


def _quoted(words: str) -> str:
    """The same for "I don't know you" and "Maya doesn't know this guy"."""
    words = re.sub(r"^(?:i|you|they) ", "", words)
    return _ANYONE.sub("them", re.sub(r"\b(?:don't|doesn't|do not|does not)\b", "not", words))


@dataclass(frozen=True)
class _Index:
    by_stem: dict[str, list[tuple[frozenset[str], Act | Event]]]
    quotes: list[tuple[str, Act]]
    events: list[tuple[str, str]]  # in plain words, and as the rule has them


@functools.lru_cache(maxsize=2)
def _index(in_force: InForce) -> _Index:
    """A rule that only scores is claimed in the stricter forms, since its points can be argued over."""
    index = _Index(defaultdict(list), [], [])
    for trigger in dict.fromkeys(rule.trigger for _, rule in in_force.rules if not rule.only_scores):
        if isinstance(trigger, Act) and _SAYING.match(trigger.thing):
            index.quotes.append((_quoted(_SAYING.sub("", trigger.thing)), trigger))
        elif isinstance(trigger, Act | Event):
            stems = key(trigger.thing if isinstance(trigger, Act) else trigger.words)
            index.by_stem[min(stems, default="")].append((stems, trigger))
        if isinstance(trigger, Event):
            index.events.append((plain(trigger.words), trigger.words))
    return index


@terms("event")
def events(step: Step) -> list[tuple[str, str]]:
    return _index(rulings.in_force(step)).events


@reader
def reports(step: Step, line: Line) -> Iterator[Reading]:
    index = _index(rulings.in_force(step))
    if not (line.addressed and (index.by_stem or index.quotes)) or len(line.text.split()) > MOST_WORDS:
        return
    said = phrase(line.text, names_of(line.vocabulary))
    if reading := _as_a_quote(said, index) or _as_a_report(said, index, line):
        yield reading


def _as_a_quote(said: Phrase, index: _Index) -> Reading | None:
    for quote, act in index.quotes:
        lead = r"(?:(?:@\d+|i) )?(?:just )?(?:(?:say|says|said|tells? \w+(?: \w+)?) (?:(?:i|he|she|they) )?)?"
        if re.fullmatch(rf"{lead}{re.escape(quote)}(?: \w+){{0,2}}", _quoted(said.text)):
            return Reading((_meaning(act, _doer(said)),), SURE)
    return None


def _as_a_report(said: Phrase, index: _Index, line: Line) -> Reading | None:
    words = [word for word in said.text.split() if not word.startswith("@")]
    stems = {stem(word) for word in words if word not in GRAMMATICAL and not word.isdigit()}
    stems |= {stem(plain(name)) for name in said.names}
    found = [each for one in stems for each in index.by_stem.get(one, ()) if each[0] <= stems]
    if not found:
        return None
    wanted, trigger = max(found, key=lambda each: len(each[0]))
    own_words = trigger.thing if isinstance(trigger, Act) else plain(trigger.words)
    others = stems - wanted - _ANY_WAY - {stem(plain(name)) for name in said.names}
    doubts = {each[0] for each in _DOUBTFUL.finditer(said.text)} - set(own_words.split())
    if doubts or others & _UNDOING or len(others) > MOST_OTHER_WORDS:
        return None
    first = next((stem(word) for word in words if word not in GRAMMATICAL), "")
    is_another_deed = first in others and re.match(
        r"(?:(?:@\d+|i|we)(?: \w+)? )?" + re.escape(first[:3]), said.text
    )
    is_sighting = isinstance(trigger, Act) and not trigger.is_deed
    if is_sighting and (others or re.search(r"(?<!@)\d", said.text)):
        return None  # for the forms of a claim, which can count
    chance = (
        WORTH_ASKING
        if is_another_deed or line.text.endswith("?")
        else _WITH_OTHER_WORDS
        if others
        else LIKELY
    )
    return Reading((_meaning(trigger, _doer(said)),), chance)


def _doer(said: Phrase) -> str | None:
    subject = re.match(r"@(\d+)", said.text)
    return said.names[int(subject[1])] if subject else None


def _meaning(trigger: Act | Event, doer: str | None) -> Meaning:
    if isinstance(trigger, Event):
        return Meaning("Happened", {"event": trigger.words} | ({"player": doer} if doer else {}))
    if trigger.is_deed:
        return Meaning("ReportDeed", {"player": doer or ME, "thing": trigger.reported})
    return Meaning("ClaimThing", {"player": doer or ME, "thing": trigger.thing})


@resolver
def beside_the_games_own(step: Step, reading: Reading) -> Reading:
    """A game's own command sets off a house rule too, or gives way to one that is about just those words."""
    if len(reading.meanings) != 1 or reading.meanings[0].intent not in follow_ups.game_intents():
        return reading
    report = next((each for each in reports.read(step, reading.line) if each.chance > WORTH_ASKING), None)
    if report is None:
        return reading
    is_rewritten = reading.meanings[0].intent in ("Underground", "DontKnowYou", "Weather")
    gives_way = is_rewritten or (reading.chance < 1 and report.chance >= LIKELY)
    return replace(reading, meanings=(*reading.meanings * (not gives_way), *report.meanings))


@reader
def proposals(step: Step, line: Line) -> Iterator[Reading]:
    """A whole rule needs no "new rule" before it, when it could be nothing else."""
    if not line.addressed or step.question or not _LIKE_A_RULE.search(figured(line.text)):
        return
    rules = [each for each in rulings.understood(step, line.text, None).clauses if isinstance(each, Rule)]
    is_a_threat = plain(line.text).startswith("if ") and not (rules and is_self_evident(rules[0].trigger))
    if rules and not is_a_threat:
        yield Reading((Meaning("NewRule", {"text": line.text}, free=True),), SURE)
