"""Counters, as they are set, changed and asked about. Any noun can be a counter."""

import re
from dataclasses import dataclass, replace

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.table import holders
from roadtrip_voice.games.table.counters import POINTS, SHARED, USUAL, called
from roadtrip_voice.games.table.reading.parts import AMOUNTS, PRICES, VERBS, Part, is_usual, name_of, parts_of
from roadtrip_voice.games.table.reading.phrases import DOER, WHO, Phrase, Slots
from roadtrip_voice.games.table.reading.throws import dice_in
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.inflection import is_past, stem
from roadtrip_voice.text.patterns import compiled

_JOINTS = ("and", "that", "which")  # within one setting up, as in "a doom counter that starts at two"
_BE = ("is", "are", "am", "be")
_OF_A_MASS = re.compile(  # only in a game has anyone "five grit"
    r"(?:s|has|have|got|get|lose|on|@\d+) \d+ (?!sheep|deer|fish|people|children|f[eo]+t|teeth|\w*men$"
    r"|mice|geese)[a-z]+[^s]$"
)
_IN_A_QUESTION = {"much", "many", "most", "least", "highest", "lowest", "high", "doing", "looking", "any"}
_HANDS_OVER = set(map(stem, ("give", "pay", "hand", "lend", "transfer")))
_TAKES_OVER = set(map(stem, ("steal", "take", "borrow", "win", "get", "grab", "nick", "pinch")))
_CLAUSE = re.compile(r" (?:and then|and(?! @|\s(?:i|me) )|so|then|because|cos|but|after|when|since) ")
_WHAT_CAUSED_IT = re.compile(
    r"^(?:th\w+|an?) (?:[a-z]+ ){1,2}(?=(?:cost|drain|deal|earn|heal|restore)s? |gives |does \d)"
)
_ANYONE = compiled(rf"(?<!\S)(?:{WHO})(?!\S)")
_REASON = re.compile(r" (?:from|for|on|in|at|to|by|with|while|\w+ing) ")


@dataclass(frozen=True)
class Counting:
    meanings: tuple[Meaning, ...]  # one for each of "Maya and Oliver"
    name: str  # empty in "Ben loses one"
    is_telling: bool = False  # nobody says it of anything but a counter
    is_bare: bool = False  # it has no verb of its own, as in "two gold"


class _Sentence:
    def __init__(self, said: Phrase) -> None:
        self.said, self.parts = said, parts_of(said.text)
        self.kinds = {part.kind for part in self.parts}
        self.verbs = self.of(*VERBS)
        if self.verbs[1:] and (is_past(self.verbs[1].words) or self.verbs[1].words in PRICES):
            self.verbs = self.verbs[self.verbs[0].kind == "gain" :]  # "you get docked a life"
        self.verb = stem(self.verbs[0].words.split()[0]) if self.verbs else ""
        self.bounds = dict[str, int]()
        self.amounts = self._numbers() or self._articles()
        self.amount = self.amounts[0] if self.amounts else Part("", "")

    def _numbers(self) -> list[Part]:
        """Those that are no bounds, which it notes."""
        numbers = self.of("number", "dice")
        if "unit" in self.kinds and re.search(r"(?:'s|is|ha\w+|share\w*) 1 \w+ \w", self.said.text):
            del numbers[0]  # "there's one doom counter"
        for part in self.of("range"):
            self.bounds = dict(zip(("least", "most"), map(int, re.findall(r"\d+", part.words)), strict=True))
        is_capped = "most" in self.kinds or (numbers[1:] and numbers[-1].after == "to" and not self.verbs)
        if is_capped and numbers and numbers[-1].words.isdigit():
            self.bounds["most"] = int(numbers.pop().words)
        return numbers

    def _articles(self) -> list[Part]:
        """Those that count one: in "lose a life", but not in "a tree falls" or "we have a reputation"."""
        if re.search(r"\bha(?:s|ve)(?: got)? an? \w+$", self.said.text) and self.parts[-1].words in USUAL:
            self.kinds.add("unit")
        is_a_subject = re.match("an? ", self.said.text) and self.kinds & {"up", "down", "lower", "raise"}
        return [] if self.kinds & {"unit", "range", "most"} else self.of("one")[bool(is_a_subject) :]

    def of(self, *kinds: str) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def intent(self) -> str | None:
        kinds, strays = self.kinds, {part.words for part in self.of("stray")}
        if "ask" in kinds:
            return "ReadCounter" if not self.amounts and self.verb in ("", "get") else None
        if "drop" in kinds or (self.verb == stem("remove") and "unit" in kinds and not self.amounts):
            is_plain = "unit" in kinds or "ing" in self.parts[0].words
            return "DropCounter" if is_plain and not (strays or self.amounts) else None
        if (
            self.amounts[1:]
            or self.verbs[1:]
            or ("new" in kinds and not kinds & {"unit", "track", "start"})
            or strays - set(_JOINTS)
        ):
            return None
        is_new = {"unit", "one"} <= kinds and self.verb in ("add", stem("give"), "get")
        if self.bounds and re.match(r"(?:from |between )?\d", self.said.text):
            return None  # "one to six, at random"
        if "start" in kinds and not (self.amounts or self.bounds or kinds & {"unit", "track"}):
            return None
        if "start" in kinds or self.bounds or (is_new and self.amount.after != "by"):
            return "SetCounter" if is_new or self.verb in ("", "get", stem("give")) else None
        is_two_clauses = strays - {self.parts[0].words} if self.parts else set()
        if self.amount.after in ("to", "at") and self.amount.kind == "number":
            is_a_trigger = self.parts[0] == self.amount  # "at five doom"
            return None if is_a_trigger or (is_two_clauses and self.verbs) else "SetCounter"
        if kinds & {"reset", "wipe"} or self.is_wholly:
            return "SetCounter"
        is_put_in = re.match(rf"puts? (?:an?|\d+) .+ (?:in|into) (?:{WHO})", self.said.text)
        if self.verbs or is_put_in or kinds & {"up", "down"} or self.amount.words == "another":
            is_a_mere_verb = self.of("gain", "lose", "pay") and not (self.amounts or kinds & {"up", "down"})
            return None if is_two_clauses or is_a_mere_verb else "ChangeCounter"
        if "track" in kinds or ("unit" in kinds and kinds & {"one", "set", "new"}):
            return "SetCounter"
        return self._verbless() if self.amounts and ("unit" in kinds or not strays) else None

    def _verbless(self) -> str | None:
        """Of "Ben has two gold", "doom is five", "three lives each" and "two gold for Ben"."""
        if self.is_bare and ("shared" in self.kinds or ("each" in self.kinds and not self.said.in_rule)):
            return "SetCounter"
        if self.is_bare:
            is_given = self.said.in_rule or any(part.after in ("to", "for") for part in self.of("who"))
            return "ChangeCounter" if is_given else None
        lead = [part.kind for part in self.parts[: self.parts.index(self.amount)]]
        is_stated = "noun" in lead and "one" not in lead
        is_held = any(is_stated or part.words not in _BE for part in self.of("have", "set"))
        return "SetCounter" if is_held or self.amount.after == "on" else None

    @property
    def is_wholly(self) -> bool:
        """As in "loses all her gold" and "get their lives back"."""
        is_all = re.search(r"\ball (?:of )?(?:my|your|his|her|their|our|the) | back$", self.said.text)
        return bool(is_all and self.verbs and not self.amounts)

    @property
    def is_bare(self) -> bool:
        """The amount leads, or follows only "it's" or "is"."""
        lead = self.parts[: self.parts.index(self.amount)] if self.amounts else self.parts
        is_led = all(part.words in _BE for part in lead)
        return is_led and not (self.verbs or self.kinds & {"up", "down", "start", "track", "unit"})

    def name(self, known: tuple[str, ...]) -> str | None:
        nouns = [part.words for part in self.of("noun") if part.words not in _IN_A_QUESTION]
        if not nouns:
            return "health" if self.verb == "heal" else ""
        is_a_purpose = "pay" in self.kinds and self.of("noun")[0].after in ("to", "on", "for")
        acts = [] if re.search(r" (?:up|down) by ", self.said.text) else self.of("gain", "lose", "pay")
        is_the_doer = acts and self.parts.index(self.of("noun")[0]) < self.parts.index(acts[0])
        if is_the_doer and not is_past(acts[0].words) and acts[0].words not in ("get", *PRICES):
            return None  # "the trap costs two"
        if is_a_purpose or len(set(nouns)) > 1 or not nouns[0].replace(" ", "").isalpha():
            return None
        first, _, last = nouns[0].partition(" ")
        if last == "damage" and (is_usual(first) or called(first, known)):
            return first
        return name_of(nouns[0], self.amount.words)

    def way(self) -> Slots | None:
        is_up, is_down = "up" in self.kinds, bool(self.kinds & {"down", "lose", "lower"})
        if re.match(rf"pays |pay (?:{WHO}) ", self.said.text):
            return {}  # it is they who are paid
        if "pay" in self.kinds:
            return {"way": "down", "pays": True}
        if re.search(r"(?:penalty|punishment|fine) .*(?:damage|strike|wound)", self.said.text):
            return {}
        if self.verb == "heal" and "damage" in self.said.text:
            return {"way": "down"}
        is_harmed = any(part.words.endswith(" damage") for part in self.of("noun"))
        is_taken = self.verb == stem("take") and any(part.after == "from" for part in self.parts)
        if is_down and is_up and re.search(r"\b(?:up|plus)\b", self.said.text):
            return None
        return {"way": "down"} if is_down or is_harmed or is_taken else {}

    def holders(self) -> tuple[list[Slots] | None, Slots]:
        """Whose it is; and whom it goes to, when it changes hands."""
        people = self.of("who")
        others = [p for p in people[1:] if not re.fullmatch("my|your|their|his|her|our|us", p.words)]
        is_from_the_bank = (
            others and self.said.in_rule and self.said.whom(people[0].words) == [{"group": holders.GM}]
        )
        people = others if is_from_the_bank else people[:1] + others
        found = [self.said.whom(part.words) for part in people] or [[{}]]
        if len(people) < 2 or found[0] == found[1]:
            is_doubled = people[1:] and self.parts.index(people[0]) == 0 and self.parts[1].kind == "who"
            return None if is_doubled else found[0], {}
        if not self.verbs or (self.verb == "get" and "unit" in self.kinds):
            return found[-1] if people[0].words in ("we", "us") else None, {}
        is_taken = self.verb in _TAKES_OVER and (people[1].after == "from" or "down" in self.kinds)
        giver, taker = found[:2][:: -1 if is_taken else 1]
        if (is_taken or self.verb in _HANDS_OVER) and taker and len(taker) == 1 and "player" in taker[0]:
            return giver, {"way": "down", "to": taker[0]["player"]}
        return None, {}


def read(said: Phrase, known: tuple[str, ...] = ()) -> Counting | None:
    """Every word must be accounted for. Points are read only in a rule."""
    found = _Sentence(said)
    intent = found.intent()
    name = found.name(known) if intent else None
    if not intent or name is None or (name == POINTS and not said.in_rule):
        return None
    is_a_change, is_familiar = intent == "ChangeCounter", is_usual(name) or called(name, known)
    has_a_verb = found.verbs or re.search(r"\b(?:go|goes|went|plus|minus)\b", said.text)
    if not (found.amounts or is_familiar or (has_a_verb if is_a_change else name or said.in_rule)):
        return None  # "a ghost shows up"
    (whom, handing), way = found.holders(), found.way() if is_a_change else {}
    goes_either_way = re.match(r"take (?!.*(?:token|damage|coin))", said.text) and not (said.in_rule or way)
    if whom is None or way is None or goes_either_way:
        return None
    whom, slots = _unless_said(found, intent, name, whom), found.bounds | _amount(found) | (handing or way)
    slots |= {"fresh": True} if intent == "SetCounter" and "track" in found.kinds and not slots else {}
    slots |= {"counter": name} if name else {}
    meanings = tuple(Meaning(intent, dict(sorted((slots | each).items()))) for each in whom)
    return Counting(meanings, name, _is_telling(found, intent, whom), found.is_bare)


def _unless_said(found: _Sentence, intent: str, name: str, whom: list[Slots]) -> list[Slots]:
    """Whose it is, when that goes without saying."""
    is_a_rules_change = found.said.in_rule and intent == "ChangeCounter"
    if "each" in found.kinds and whom in ([{}], [{"group": holders.WE}]) and not is_a_rules_change:
        return [{"group": groups.EVERYONE}]
    if "shared" in found.kinds:
        return [{"group": holders.WE}]
    is_personal = name not in SHARED and (found.is_bare or found.of("gain", "lose", "pay"))
    return [{"player": ME}] if is_a_rules_change and whom == [{}] and is_personal else whom


def _amount(found: _Sentence) -> Slots:
    words = found.amount.words
    if found.amount.kind == "dice":
        return {"dice": str(dice_in(words))}
    if not words:
        is_emptied = "wipe" in found.kinds or (found.is_wholly and found.kinds & {"lose", "pay"})
        return {"amount": 0} if is_emptied else {}
    return {"amount": int(words) if words.isdigit() else int(found.amount.kind == "one")}


def _is_telling(found: _Sentence, intent: str, whom: list[Slots]) -> bool:
    text, amount = found.said.text, found.amount.words
    if found.bounds or re.search(r"\b(?:track |counting|count of|counter|tracker|stat\b|tally of)", text):
        return intent != "ReadCounter"
    if not (amount.isdigit() or found.amount.kind == "dice" or (amount == "no" and "start" in found.kinds)):
        return found.verb in ("gain", "regain", "recover")
    is_a_mass = _OF_A_MASS.search(text) and (amount != "1" or text[0] == "@") and found.of("who")
    is_for_all = whom == [{"group": groups.EVERYONE}] and not found.is_bare
    is_moved = re.search(r"^\D+ (?:goes|go|went|ticks) (?:up|down) |^(?:set|reset) (?:\S+ )?\w+ to \d", text)
    is_begun = "start" in found.kinds or "shared" in found.kinds
    return bool(
        is_a_mass or is_for_all or is_moved or is_begun or found.verb in ("gain", "regain", "recover")
    )


def within(said: Phrase, known: tuple[str, ...]) -> Counting | None:
    """The one clause about a counter, less its reason: "the troll bit Ben, so he loses two for that"."""
    clauses = [each for each in _CLAUSE.split(said.text) if re.search(r"(?<!@)\d", each)] or _CLAUSE.split(
        said.text
    )
    found = [(each, counted) for each in clauses if (counted := _less_its_reason(said, each, known))]
    if len(found) != 1:
        return None
    clause, counted = found[0]
    named = {each for each in _ANYONE.findall(said.text.replace(clause, "")) if not re.fullmatch(DOER, each)}
    own = _ANYONE.search(clause)
    if not named or (own and not re.fullmatch(DOER, own[0])) or (not own and counted.name in SHARED):
        return counted
    who = named.pop().removesuffix("'s")
    whole = clause.replace(own[0], who, 1) if own else f"{who} {clause}"
    return None if named else _less_its_reason(said, whole, known)


def _less_its_reason(said: Phrase, clause: str, known: tuple[str, ...]) -> Counting | None:
    """A reason may name no other amount, and the rest must name the counter or have a verb."""
    clause = _WHAT_CAUSED_IT.sub("", clause)
    for end in (len(clause), *reversed([each.start() for each in _REASON.finditer(clause)])):
        reason = parts_of(clause[end:])
        if any(p.kind == "number" or (p.kind == "noun" and called(p.words, known)) for p in reason):
            return None
        found = read(replace(said, text=clause[:end]), known)
        is_whole = not reason or any(part.kind in AMOUNTS for part in parts_of(clause[:end]))
        is_for_another = reason and reason[0].kind == "who" and not _ANYONE.search(clause[:end])
        if found and is_whole and not is_for_another:
            return found
    return None


def essence(said: Phrase, name: str) -> Phrase:
    """Without the words that are no part of counting it: "the trap saps two of Ben's luck away"."""
    text = re.sub(r"\b(?:buy|buys|bought) .* for\b", "pays", said.text)
    kept = [f"{part.after} {part.words}" for part in parts_of(text) if part.kind not in ("noun", "stray")]
    is_a_gain = name == "damage" or re.search(rf"\d+ {re.escape(name)} (?:on|to) (?:{WHO})$", text)
    return replace(said, text=" ".join(" ".join([*kept, name, "more" if is_a_gain else ""]).split()))
