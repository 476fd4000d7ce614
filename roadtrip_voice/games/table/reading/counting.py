"""Counters, as they are set, changed and asked about. Any noun can be a counter."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.table import holders
from roadtrip_voice.games.table.counters import POINTS, USUAL
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase, Slots
from roadtrip_voice.games.table.reading.throws import dice_in
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.inflection import one_or_many
from roadtrip_voice.text.lexicon import GRAMMATICAL, word_list

_NEVER = word_list("not-counters") | GRAMMATICAL
_DOWNWARD = (
    r"\b(?:los[et]|losing|spen[dt]|pa(?:y|id)|cost|drop|down|minus|off|away|less|fewer|dock|deduct|knock"
    r"|us(?:e|ing)"
    r"|drain|reduc|lower)"
)
_UPWARD = (
    r"\b(?:gain|earn|f(?:i|ou)nd|up\b|plus|add|more|another|extra|g[ia]ve|award|back|increas|rais|heal|bump)"
)
_UNITS = r"(?: (?:counter|tracker|meter|track|level|total|score))?"
_PARTS = {
    "WHO": rf"(?P<who>{WHO})(?: (?:will|must|should|can|also|just|now|each|all|both|only|(?:has|have) to))*",
    "WHOM": rf"(?P<who>{WHO})",
    "OWNER": rf"(?:(?:(?P<who>{WHO})|the) )?",
    "TO": rf"(?P<to>{WHO})",
    "HOWMANY": r"(?:an extra |another )?(?P<amount>\d+(?! d\d)|an?(?! d\d)|another|no|(?:\d+ |a )?d\d+"
    r"(?: plus \d+)?)"
    r"(?: more| extra)?",
    "NAME": rf"(?:(?:of )?(?:the|my|your|their|his|her|our) )?(?:(?:points?|pieces?) of )?"
    rf"(?P<name>[a-z]+(?: [a-z]+)??){_UNITS}",
    "START": r"(?:starts?|begins?|starting)(?: off| out| the game)?(?: with| on| at| from)",
    "CREATE": r"(?:(?:make|add|start|create|set up|keep|give us|we need|there is|there's) an?|(?:an? )?new)",
    "OPENING": r"(?: for (?:us|(?P<whom>everyone|each of us|the (?:party|car))))?(?: (?:and |that |it )*"
    r"(?:(?P<all>everyone|we all|we each) )?(?:(?:start|begin)\w*(?: it| us)?(?: off)? |has |have |gets? )?"
    r"(?:at |on |with |from )?(?P<amount>\d+))?",
    "CEILING": r"(?: (?:and |with a )?(?:max(?:imum)?(?: of| is)?|up to|out of|capped at) (?P<most>\d+))?",
    "RANGE": r"(?:from |between )?(?P<least>\d+) (?:to|and) (?P<most>\d+)",
    "UP": r"(?:(?:go(?:es)?|went|ticks?|moves?|is) up|(?:up|plus)(?= by| \d)|rises?|rose|increases?|grows?)",
    "DOWN": r"(?:(?:go(?:es)?|went|ticks?|moves?|is) down|(?:down|minus)(?= by| \d)|drops?|dropped|falls?"
    r"|fell|decreases?)",
}
_TAIL = r"(?: (?P<each>each|apiece)| (?P<shared>between us|to share|in total|together))?"
_TAIL += r"(?: (?:back|left|now|to (?:start|begin)(?: with)?))?"
_REASON = (
    r"(?: (?P<reason>because|from|for|on|in|at|after) (?!.*\b(?:if|when|whenever|every|each|and|then)\b).+)?"
)


@dataclass(frozen=True)
class _Form:
    intent: str
    words: str
    is_telling: bool = False  # nobody says it of anything but a counter
    way: str = ""
    pays: bool = False


_FORMS = (
    _Form("SetCounter", "WHO START HOWMANY NAMECEILING", True),
    _Form("SetCounter", "WHO START a NAME of HOWMANY", True),
    _Form("SetCounter", "WHO (?:has|have|gets?) a NAME (?:of|(?:that |which |and it )?START) HOWMANY", True),
    _Form(
        "SetCounter",
        "WHO (?:has|have|gets?) a NAME RANGE(?: (?:and |that |which )?(?:it )?START HOWMANY)?",
        True,
    ),
    _Form(
        "SetCounter",
        "(?=everyone|each|every|we (?:all|each))WHO (?:has|have)(?: got)? (?!an? |no )HOWMANY NAME",
        True,
    ),
    _Form(
        "SetCounter",
        "WHO (?:has|have|(?:is|are|am) (?:now )?(?:on|at|(?:down|up|back) to))(?: got)? HOWMANY NAME",
    ),
    _Form("SetCounter", "WHO (?P<zero>loses?) all NAME"),
    _Form("SetCounter", "(?:set|reset|put|make|start) OWNERNAME (?:back )?(?:to|at) HOWMANY", True),
    _Form("SetCounter", "OWNERNAME START HOWMANY(?: for (?P<whom>everyone))?CEILING", True),
    _Form(
        "SetCounter",
        "OWNERNAME (?:is(?: now)?(?: at| on)?|(?:goes|drops|resets)(?: back)?(?: up| down)? to) HOWMANY",
    ),
    _Form(
        "SetCounter",
        "OWNERNAME (?:goes|runs|ranges|is(?: on)?(?: a scale(?: of)?)?) RANGE"
        "(?: (?:and )?(?:it |you |everyone |we all )?START HOWMANY)?",
        True,
    ),
    _Form("SetCounter", "OWNERNAME START HOWMANY (?:and )?(?:it )?(?:goes|runs|ranges) RANGE", True),
    _Form(
        "SetCounter",
        "OWNERNAME (?:START HOWMANY and )?(?:can't go (?:above|over|past)|(?:only )?goes up to a max\\w* of"
        "|maxes out at|is capped at) (?P<most>\\d+)",
        True,
    ),
    _Form("SetCounter", "(?:the )?max(?:imum)? NAME is (?P<most>\\d+)", True),
    _Form("SetCounter", "WHOM (?:down|up|back) to HOWMANY NAME"),
    _Form("SetCounter", "reset OWNERNAME"),
    _Form("SetCounter", "WHO gets? (?:all )?(?=their|your|our|my|his|her)NAME(?= back$)"),
    _Form("SetCounter", "OWNERNAME resets"),
    _Form("SetCounter", "HOWMANY NAME(?= each)"),
    _Form("SetCounter", "CREATE (?=.* (?:counter|tracker|meter|track))NAMEOPENING", True),
    _Form("SetCounter", "CREATE counter (?:for |called )?NAMEOPENING", True),
    _Form(
        "SetCounter",
        "WHO (?:shares?|has|have|gets?) (?:a|1) (?=.* (?:counter|tracker|meter|track))NAMEOPENING",
        True,
    ),
    _Form("SetCounter", "WHO shares? HOWMANY NAME", True),
    _Form(
        "SetCounter",
        "(?P<fresh>keep (?:track|count) of|track|start (?:counting|tracking)) OWNERNAMEOPENING",
        True,
    ),
    _Form("SetCounter", "(?:start|put) WHOM(?: off)? (?:with|on|at) HOWMANY NAME", True),
    _Form("ChangeCounter", "WHO (?:gives?|gave|pays?|paid|hands?) TO HOWMANY NAME", way="down"),
    _Form("ChangeCounter", "WHO (?:gives?|gave|pays?|paid|hands?) HOWMANY NAME to TO", way="down"),
    _Form("ChangeCounter", "WHO (?:gains?|gained|regains?|recovers?|recovered) HOWMANY(?: NAME)?", True),
    _Form(
        "ChangeCounter",
        "WHO (?:gets?|got|earns?|earned|finds?|found|takes?|took|wins?|won|receives?|collects?|picks? up"
        "|suffers?) HOWMANY(?: NAME)?",
    ),
    _Form("ChangeCounter", "WHO (?P<heals>heals?|healed) HOWMANY(?: NAME)?"),
    _Form(
        "ChangeCounter",
        "WHO (?:loses?|lost|drops?|dropped|(?:go(?:es)?|is|are|am) down) HOWMANY(?: NAME)?",
        way="down",
    ),
    _Form(
        "ChangeCounter",
        "WHO (?:spends?|spent|pays?|paid|uses?|used|eats?|ate|drinks?|burns?|fires?|shoots?|redeems?|cash"
        "(?:es)? in)(?: up)? HOWMANY(?: NAME)?",
        way="down",
        pays=True,
    ),
    _Form("ChangeCounter", "(?:that|it) costs (?:WHOM )?HOWMANY NAME", way="down", pays=True),
    _Form("ChangeCounter", "OWNERNAME UP(?: (?:by )?HOWMANY)?", True),
    _Form("ChangeCounter", "OWNERNAME DOWN(?: (?:by )?HOWMANY)?", way="down"),
    _Form(
        "ChangeCounter",
        "(?:raise|increase|bump|bump up|advance|tick up) OWNERNAME(?: up)?(?: (?:by )?HOWMANY)?",
    ),
    _Form("ChangeCounter", "(?:lower|reduce|decrease|drop) OWNERNAME(?: (?:by )?HOWMANY)?", way="down"),
    _Form("ChangeCounter", "(?:add|put) HOWMANY (?:to|on|onto) OWNERNAME"),
    _Form(
        "ChangeCounter", "(?:take|knock|subtract|remove) HOWMANY (?:off|from|away from) OWNERNAME", way="down"
    ),
    _Form("ChangeCounter", "(?:give|award|hand) WHOM HOWMANY NAME"),
    _Form(
        "ChangeCounter",
        "(?:(?:give|award|add|plus|gain|get|take(?= .*(?:token|damage|coin))) )?HOWMANY NAME (?:to|for) WHOM",
    ),
    _Form(
        "ChangeCounter",
        "(?:add|plus|gain|get|earn|take(?= .*(?:token|damage|coin))|(?=\\d+ more|another)) ?HOWMANY NAME",
    ),
    _Form("ChangeCounter", "(?:gain|earn) HOWMANY"),
    _Form(
        "ChangeCounter",
        "(?:take|knock|remove|subtract|dock|minus|lose)(?: away| off)? HOWMANY(?: NAME)?"
        "(?: (?:away )?(?:from|off|for|to) WHOM)?",
        way="down",
    ),
    _Form("ReadCounter", "how (?:much|many) NAME (?:has|have|do|does) WHO(?: got| have| has)?"),
    _Form("ReadCounter", "how (?:much|many) NAME(?: (?:is|are)(?: there)?)?"),
    _Form(
        "ReadCounter",
        "(?:what's|what is|what are|where's|where is|how's|how is|how high is|check|read|tell (?:me|us)) "
        "OWNERNAME(?: at| on| up to)?",
    ),
    _Form("ReadCounter", "who has(?: got)? the (?:most|least|highest|lowest) NAME"),
    _Form("DropCounter", "stop (?:counting|tracking|keeping track of) NAME"),
    _Form(
        "DropCounter",
        "(?:get rid of|delete|remove|scrap|forget(?: about)?) (?=.* (?:counter|tracker|meter))NAME",
    ),
)


@functools.cache
def _compiled(form: _Form) -> re.Pattern[str]:
    words = re.sub("|".join(sorted(_PARTS, key=len, reverse=True)), lambda part: _PARTS[part[0]], form.words)
    return re.compile(f"(?:{words}){_TAIL}{_REASON if form.intent == 'ChangeCounter' else ''}")


@dataclass(frozen=True)
class Counting:
    meanings: tuple[Meaning, ...]  # one for each of "Maya and Oliver"
    name: str  # empty in "Ben loses one"
    is_telling: bool


def read(said: Phrase) -> Iterator[Counting]:
    """Every way that the whole phrase is about a counter. Points are read only in a rule."""
    for form in _FORMS:
        if not (match := _compiled(form).fullmatch(said.text)):
            continue
        parts = {key: value for key, value in match.groupdict().items() if value}
        name = name_of(parts.get("name", "health" if "heals" in parts else ""), parts.get("amount", ""))
        whom, to = (
            said.whom(parts.get("who") or parts.get("whom") or parts.get("all")),
            said.whom(parts.get("to")),
        )
        if name is None or (name == POINTS and not said.in_rule) or whom is None or to is None:
            continue
        if said.in_rule and "reason" in parts:
            continue  # it may be a condition
        if "to" in parts and (len(to) > 1 or "player" not in to[0]):
            continue
        if "each" in parts and whom in ([{}], [{"group": holders.WE}]):
            whom = [{"group": groups.EVERYONE}]
        if "shared" in parts:
            whom = [{"group": holders.WE}]
        slots = _slots(form, parts) | ({"to": to[0]["player"]} if "to" in parts else {})
        slots |= {"counter": name} if name else {}
        if said.in_rule and whom == [{}] and re.match("(?:gain|get|earn|take|lose) ", said.text):
            whom = [{"player": ME}]
        meanings = (Meaning(form.intent, dict(sorted((slots | each).items()))) for each in whom)
        yield Counting(tuple(meanings), name, form.is_telling)


def name_of(said: str, amount: str = "") -> str | None:
    """As it will be kept: "a token" is one of the tokens, and "sanity points" are sanity."""
    if said in ("point", POINTS, "bonus point", "bonus points", "extra points"):
        return POINTS
    if any(word in _NEVER or one_or_many(word)[1] in _NEVER - GRAMMATICAL for word in said.split()):
        return None
    if (bare := re.sub(" points?$", "", said)) in USUAL:
        return bare
    plural = one_or_many(said)[1] if said and not said.endswith("s") else said
    return plural if amount in ("a", "an", "another") or is_usual(plural) else said


def is_usual(name: str) -> bool:
    return bool(name) and (name in USUAL or name.split()[-1] in (*USUAL, POINTS))


def loosely(said: Phrase, name: str, intent: str) -> Meaning | None:
    """For a line that the classifier says is about a counter, with one number and at most one holder."""
    amounts, holders_named = (
        re.findall(r"(?<![@d\d])\d+", said.text),
        re.findall(rf"(?<!\S)({WHO})(?!\S)", said.text),
    )
    named = [each for each in holders_named if each.startswith("@")] or holders_named
    whom = said.whom(named[0] if named else None)
    down, up = (bool(re.search(way, said.text)) for way in (_DOWNWARD, _UPWARD))
    if len(set(amounts)) > 1 or len(set(named)) > 1 or not whom or len(whom) > 1:
        return None
    if (intent == "SetCounter" and not amounts) or (
        intent == "ChangeCounter" and (down == up or re.search(r"\bto \d", said.text))
    ):
        return None
    way = {"way": "down"} if down and intent == "ChangeCounter" else {}
    return Meaning(intent, {"amount": int(amounts[0]) if amounts else 1, "counter": name} | whom[0] | way)


def _slots(form: _Form, parts: dict[str, str]) -> Slots:
    amount = parts.get("amount", "no" if "zero" in parts else "")
    slots: Slots = {end: int(parts[end]) for end in ("least", "most") if end in parts}
    if re.search(r"d\d", amount):
        slots["dice"] = str(dice_in(amount))
    elif amount:
        slots["amount"] = int(amount) if amount.isdigit() else int(amount != "no")
    if "fresh" in parts and not amount:
        slots["fresh"] = True
    return slots | ({"way": form.way} if form.way else {}) | ({"pays": True} if form.pays else {})
