"""Puts the table's readings before the parser, and fills the slots of those that the classifier chose."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.reading import reader, resolver, terms
from roadtrip_voice.games.core.state import CAR
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.table.counters import HEALTH, USUAL, Gauge, called, for_count
from roadtrip_voice.games.table.reading import counting, parts, throws, timing
from roadtrip_voice.games.table.reading.counting import Counting
from roadtrip_voice.games.table.reading.durations import DURATION, seconds_in
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase, names_of, phrase
from roadtrip_voice.games.table.timers import Countdown
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.patterns import compiled
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

MOST_WORDS = 30
_BY_WHOLE_LINE: dict[str, Callable[[Phrase], list[Meaning]]] = {
    "Roll": throws.roll,
    "FlipCoin": throws.coins,
    "PickNumber": throws.number,
    "PickPlayer": throws.player,
    "SetTimer": timing.set_timer,
    "ExtendTimer": timing.extend,
    "SetArrival": timing.arrival,
}
_OF_A_TIMER = ("TimeLeft", "CancelTimer", "PauseTimer", "ResumeTimer")
_OF_A_COUNTER = ("SetCounter", "ChangeCounter", "ReadCounter", "DropCounter")
_OF_POINTS = ("Award", "Deduct", "ClaimThing", "ReportDeed", "ScoreThing", "Start")
_LIKE_A_COUNTER = ("PickUp", "UseItem", "DropItems", "Define")  # templates that would take a counter's name
_FOR_WANT_OF_BETTER = ("CannotDo", "Remark", "Award", "Deduct")  # to a classifier that knows no counter
_DOUBT = re.compile(
    r"\b(?:\w+n't|not|no(?! \w+ left)|never|if|when(?! it's been| \d)|whenever|every|unless|said|says"
    r"|rule|later|kidding|cancel"
    r"|would|might|maybe|wish|nearly|almost|yesterday|earlier|ago|last time)\b|^(?:why|did|does|do(?! the"
    r"| our| us)"
    r"|should|is)\b"
)
_OF_THE_LAST_COUNTER = compiled(
    rf"(?:{WHO}) (?:lo|gain|regain|get|got|spen|use|take|drop|recover)\w* (?:another )?\d+(?: more| back)?"
)
_CHOICE = re.compile(
    r"(?i)(?:(?:should|shall|do) we )?(?P<options>[^?]+ or [^,?]+?)\W+you (?:pick|choose|decide)"
    r"(?: for us)?\W*"
)
_BETWEEN = re.compile(
    r"(?i)(?:\w+,? ){0,3}?(?:pick|choose|decide|eeny[\w ]*?)(?:(?: \w+)? between|[,:](?=.* or )) "
    r"(?P<options>\D+ (?:and"
    r"|or) \D+?)\W*"
)
_ASKS_HOW_MUCH = re.compile(
    r"^(?:how|what|where|who|read|tell|remind|check|(?:have|has|am|are) \S+ (?:got|out))(?!.*\b(?:mean"
    r"|work|happens)\b)"
)
_DROPS = re.compile(
    r"\b(?:(?:delete|scrap|remove|ditch|bin|get rid of|done with) .*(?:counter|tracker)"
    r"|^we don't need .* any ?more|(?:stop|quit) "
    r"(?:count|track))"
)
_KEEPS_SCORE = re.compile(
    r"^(?!who|what|how)(?:.* )?(?:(?:keep|do|handle) (?:the |our )?scor(?:e|es|ing)(?=$| for| of| in"
    r"| while)|(?:track|count"
    r"|tally) (?:the|our) (?:points|scores)"
    r"|tally of who|(?:be|need|want|up|start) (?:\w+ ){1,2}score ?(?:keeper|board))"
)
_BY_ITS_WORDS = 0.96  # obeyed even where a game would be shelved
_SOUND_AS_A_PAIR = 0.7  # from which two commands are not taken for one and a remark
_BESIDE_A_REMARK = 0.78  # obeyed, unless the classifier finds another command in the whole line
_JOINT = re.compile(r"[,;.!] |\b(?:and then|and|so|then)\b")


def _phrase(line: Line, text: str | None = None) -> Phrase:
    return phrase(line.text if text is None else text, names_of(line.vocabulary))


@terms("counter")
def counters(step: Step) -> list[tuple[str, str]]:
    """The car's own, so that the recogniser listens for them."""
    return [
        (said, name)
        for name in sorted(step.board.counters)
        for said in dict.fromkeys((name, for_count(name, 1)))
    ]


@reader
def on_the_table(step: Step, line: Line) -> Iterator[Reading]:
    if not line.addressed or len(line.text.split()) > MOST_WORDS:
        return
    said, last = _phrase(line), _phrase(line, line.text.rpartition(", ")[2]).text
    if found := _plainly(step, said) or _several(step, line, line.text):
        yield Reading(found, SURE)
    elif found := _beside_a_remark(step, line, said):
        yield Reading(found, _BESIDE_A_REMARK)
    elif choice := _CHOICE.fullmatch(line.text) or (
        not re.search(r"(?<!@)\d", said.text) and _BETWEEN.fullmatch(line.text)
    ):
        yield Reading((Meaning("PickOption", {"options": choice["options"]}),), LIKELY)
    elif re.fullmatch(DURATION, said.text) and not step.question:
        is_more = re.search(r"\b(?:more|another|extra)\b", said.text)
        yield Reading(tuple(timing.extend(said) if is_more else timing.set_timer(said)), LIKELY)
    elif (counted := _counted(step, said)) and _is_new(step, counted) and _is_a_noun(said, counted):
        yield Reading(counted.meanings, LIKELY)
    elif _KEEPS_SCORE.search(last) and not _DOUBT.search(last) and step.board.game != "scoreboard":
        yield Reading((Meaning("Start", {"game": "scoreboard"}),), _BY_ITS_WORDS)
    elif not _DOUBT.search(said.text.removeprefix("we don't need")):
        yield from _among_other_words(step, said)


def _is_new(step: Step, found: Counting) -> bool:
    """Whether it is enough to start a counter. A game that counts things itself has an inventory for gold."""
    slots, has_its_own = found.meanings[0].slots, step.board.play is not None and step.board.play.counters
    is_someones = slots.keys() & {"amount", "dice"} and slots.keys() & {"player", "group"}
    return bool(found.is_telling or (found.name in USUAL and is_someones and not has_its_own))


def _is_a_noun(said: Phrase, found: Counting) -> bool:
    """In "she deserves two more", the strange word stands between a person and the amount, as a verb does."""
    as_a_verb = rf"(?:^|(?:{WHO})(?<!'s)(?<!my)(?<!our) ){re.escape(found.name)} (?:(?:{WHO}) (?:have )?)?\d"
    return parts.is_usual(found.name) or not re.search(as_a_verb, said.text)


def _among_other_words(step: Step, said: Phrase) -> Iterator[Reading]:
    known = (*step.board.counters, *["damage"] * any(each in step.board.counters for each in HEALTH))
    named = parts.names_in(said.text, known) if known else []
    labels = [timer.label for timer in later.pending(step, Countdown)]
    counted = _counted(step, said, counting.within)
    is_moved = named and re.search(
        rf"\b\d+ (?:{re.escape(named[0])}|off|away)|(?:up|down) (?:by )?\d", said.text
    )
    if counted is None and len(named) == 1 and is_moved:
        counted = _counted(step, counting.essence(said, named[0]))
        counted = counted if counted and counted.meanings[0].intent == "ChangeCounter" else None
    if counted and counted.name in known and counted.meanings[0].slots.keys() & {"amount", "dice"}:
        yield Reading(counted.meanings, LIKELY)
    elif len(named) == 1 and _ASKS_HOW_MUCH.search(said.text) and not re.search(r"(?<![@\d])\d", said.text):
        whom = (said.whom(who[0]) if (who := re.search(r"@\d+|\b(?:i|my)\b", said.text)) else None) or [{}]
        yield Reading((Meaning("ReadCounter", {"counter": named[0]} | whom[0]),), LIKELY)
    elif len(named) == 1 and _DROPS.search(said.text) and not re.search(r"[@\d]", said.text):
        yield Reading((Meaning("DropCounter", {"counter": named[0]}),), LIKELY)
    elif found := timing.mentioned(said, labels) or ([] if named else throws.mentioned(said)):
        yield Reading(tuple(found), LIKELY)


def _beside_a_remark(step: Step, line: Line, said: Phrase) -> tuple[Meaning, ...]:
    """One clause is plainly a command, as in "everybody roll, highest goes first"."""
    clauses = [_phrase(line, each) for each in re.split(r"[,;.!] | so ", line.text)]
    if len(clauses) == 1 or _DOUBT.search(said.text):
        return ()
    found = [meanings for clause in clauses if (meanings := _plainly(step, clause))]
    if len(found) != 1 or len(set(re.findall(r"@\d", said.text))) > len(found[0]):
        return ()
    by_whole_line = _BY_WHOLE_LINE.get(found[0][0].intent)
    is_alone = by_whole_line and "group" not in found[0][0].slots
    return tuple(by_whole_line(said)) if by_whole_line and is_alone else found[0]


def _several(step: Step, line: Line, text: str) -> tuple[Meaning, ...]:
    for joint in _JOINT.finditer(text):
        rest = text[joint.end() :]
        if (first := _plainly(step, _phrase(line, text[: joint.start()]))) and (
            others := _plainly(step, _phrase(line, rest)) or _several(step, line, rest)
        ):
            return first + others
    return ()


def _plainly(step: Step, said: Phrase) -> tuple[Meaning, ...]:
    if meanings := (*throws.read(said), *timing.read(said)):
        return meanings
    if (found := _counted(step, said)) is None:
        return ()
    is_plain = found.name in step.board.counters or (parts.is_usual(found.name) and found.is_telling)
    return found.meanings if is_plain else ()


def _counted(
    step: Step, said: Phrase, read: Callable[[Phrase, tuple[str, ...]], Counting | None] = counting.read
) -> Counting | None:
    """With the counter by its own name. What the game in play counts is for its own commands."""
    counters = tuple(step.board.counters)
    if (found := read(said, counters)) is None:
        return None
    slots = found.meanings[0].slots
    name = called(found.name, counters) or found.name
    if not name and _OF_THE_LAST_COUNTER.fullmatch(said.text):
        name = _last_counter(step, "player" in slots) or ""
    if not name or Gauge.of(step.board, name).is_the_games:
        return None
    meanings = tuple(replace(each, slots={**each.slots, "counter": name}) for each in found.meanings)
    return replace(found, meanings=meanings, name=name)


def _last_counter(step: Step, is_a_players: bool) -> str | None:
    """What "Ben loses one" is about, unless points have been talked of since."""
    latest = next((m.intent for m in reversed(step.history) if m.intent in (*_OF_A_COUNTER, *_OF_POINTS)), "")
    if latest not in _OF_A_COUNTER and step.board.play and step.board.play.scored:
        return None
    counters = reversed(step.board.counters.items())
    return next((name for name, each in counters if not (is_a_players and CAR in each.values)), None)


@partial(resolver, order=-1)  # before pronouns are resolved
def from_the_whole_line(step: Step, reading: Reading) -> Reading:
    """The classifier knows what kind of thing was asked for, and the line says which dice, or how long."""
    is_a_length = [each.intent for each in reading.meanings] == ["Duration"]
    if is_a_length and (seconds := seconds_in(reading.line.text)):
        return replace(reading, meanings=(Meaning("Duration", {"seconds": seconds}),), missing="")
    is_a_readers_own = reading.chance < 1 and not (reading.idle or reading.unfinished)
    if reading.is_answer or is_a_readers_own or not reading.meanings:
        return reading
    if len(reading.meanings) == 1:
        return _completed(step, reading)
    if not any(each.intent in (*_OF_A_COUNTER, *_BY_WHOLE_LINE) for each in reading.meanings):
        return reading
    singly = [_completed(step, replace(reading, meanings=(each,))) for each in reading.meanings]
    meanings = {repr(meaning): meaning for each in singly for meaning in each.meanings}
    chance = min(0 if each.missing else each.chance for each in singly)
    chance = max(chance, _BY_ITS_WORDS) if chance > _SOUND_AS_A_PAIR else chance
    return replace(reading, meanings=tuple(meanings.values()), chance=chance)


def _completed(step: Step, reading: Reading) -> Reading:
    meaning, said = reading.meanings[0], _phrase(reading.line)
    intent = meaning.intent
    if (
        intent in _FOR_WANT_OF_BETTER
        and "point" not in said.text
        and any(on_the_table.read(step, reading.line))
    ):
        return replace(reading, chance=min(reading.chance, WORTH_ASKING))
    if intent in _LIKE_A_COUNTER:
        found = _counted(step, said, counting.within)
        is_counted = found and found.name in step.board.counters
        return replace(reading, meanings=found.meanings, missing="") if found and is_counted else reading
    if intent in _OF_A_COUNTER:
        return _as_counted(step, reading)
    if intent in _BY_WHOLE_LINE:
        return replace(reading, meanings=tuple(_BY_WHOLE_LINE[intent](said)), missing="")
    if intent == "Cancel" and not step.question and _was_about_a_timer(step):
        return replace(reading, meanings=(Meaning("CancelTimer"),))
    if intent in _OF_A_TIMER:
        return replace(reading, meanings=(Meaning(intent, timing.which(said)),))
    return reading


def _was_about_a_timer(step: Step) -> bool:
    latest = step.history[-1].intent if step.history and step.exchanges else ""
    return latest in ("SetTimer", "ExtendTimer", "duration", *_OF_A_TIMER)


def _as_counted(step: Step, reading: Reading) -> Reading:
    """It is asked about if the line's parts do not bear the classifier out."""
    said, meaning = _phrase(reading.line), reading.meanings[0]
    named = parts.names_in(said.text, tuple(step.board.counters)) if step.board.counters else []
    if found := _counted(step, said) or _counted(step, said, counting.within):
        kinds = {"ReadCounter", "DropCounter"} & {meaning.intent, found.meanings[0].intent}
        is_borne_out = not kinds or meaning.intent == found.meanings[0].intent
        chance = reading.chance if is_borne_out else min(reading.chance, WORTH_ASKING)
        return replace(reading, meanings=found.meanings, missing="", chance=chance)
    if meaning.intent in ("ReadCounter", "DropCounter"):
        slots = {**meaning.slots, **({"counter": named[0]} if named else {})}
        slots |= {"player": said.names[0]} if len(said.names) == 1 and meaning.intent == "ReadCounter" else {}
        return replace(reading, meanings=(replace(meaning, slots=slots),))
    if len(named) == 1 and (found := _counted(step, counting.essence(said, named[0]))):
        chance = reading.chance if found.meanings[0].intent == meaning.intent else WORTH_ASKING
        return replace(reading, meanings=found.meanings, missing="", chance=min(chance, reading.chance))
    return replace(reading, missing="counter", meanings=(Meaning(meaning.intent),))
