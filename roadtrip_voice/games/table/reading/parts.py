"""The parts of a sentence about a counter, wherever they stand: who, how much, which way, and of what."""

import functools
import re
from dataclasses import dataclass, replace

from roadtrip_voice.games.table.counters import POINTS, USUAL, called
from roadtrip_voice.games.table.reading.phrases import WHO
from roadtrip_voice.text.inflection import one_or_many, stem
from roadtrip_voice.text.lexicon import GRAMMATICAL, word_list
from roadtrip_voice.text.patterns import compiled

_NEVER = word_list("not-counters") | GRAMMATICAL
_PHRASES = {
    "aside": r"(?:not|instead of|rather than) \d+|(?:points?|pieces?) of|a notch|the game|(?:a )?scale"
    r"|can (?:go|be)(?= between| from)"
    r"|(?:has|have|needs?|gets?) to(?! \d| nothing)|down (?=for \d|as )\w+|for (?:it|that)$|^can(?= i )"
    r"|so far|head(?= start)",
    "shared": r"between (?:(?:all|the \w+) of )?(?:us|them)|to share|in total|together|shared|communal"
    r"|for the group",
    "who": WHO,
    "lose": r"sets?(?= \w+ back)|(?:mark|cross|tick)\w* off|(?:give|gave)s? (?:up|away)|hands? (?:in"
    r"|back)|parts? with|(?:cough|stump)s? up|forks? (?:out|over)"
    r"|hands? over(?!.* to )|(?:get|go(?:e)?|burn|run|chew|work)s? through",
    "gain": r"pick\w* up|hands? over",
    "wipe": r"(?:r[au]n|runs|are|is|am) out of(?! \d| the game)|^(?:0 out|0|clear|wipe|empty)(?= (?:the"
    r"|my|our|@"
    r"|everyone))",
    "range": r"(?:from |between )?\d+ (?:to|and|through) \d+",
    "most": r"max(?:imum|es(?: out)?)?|out of(?= \d)|cap(?:ped)?|tops out|(?:can't|never) go(?:es)? (?:above"
    r"|over|past)"
    r"|no more than",
    "dice": r"(?:\d+ |an? )?d\d+(?: plus \d+)?",
    "number": r"\d+|nothing|none|no",
    "one": r"another|an?",
    "have": r"(?:has|have) got",
    "start": r"(?:start|begin|kick)\w* (?:off|out)",
    "track": r"keep\w* (?:track|count|tabs|a (?:running )?tally) o[fn]|set up|start (?:counting|tracking)",
    "drop": r"(?:stop|quit) (?:counting|tracking|keeping track of)|get rid of",
    "ask": r"^(?:how(?:'s| much| many| high)?|what(?:'s)?|where(?:'s)?|who(?:'s)?|check|read|(?:tell"
    r"|remind) (?:me|us))",
    "reset": r"(?:back )?to (?:full|the start)|tops? up",
}
_WORDS = {
    "gain": "gain get earn find win receive collect suffer take worth award grant deal inflict grab nick"
    " pinch transfer "
    "regain recover heal restore steal borrow give hand lend score net reward prize bag pocket claim",
    "raise": "add raise increase rise rose grow climb bump advance boost tick push nudge crank",
    "lose": "lose forfeit fine penalty punishment penalise penalize surrender sacrifice",
    "lower": "drop fall decrease reduce lower subtract remove dock knock deduct drain shrink sink sap"
    " dip strip",
    "pay": "spend pay use eat drink burn fire shoot redeem cash cost waste owe blow price charge",
    "up": "up plus more extra bonus",
    "down": "down minus off away less fewer",
    "start": "start begin initial",
    "have": "have be carry share",
    "set": "set put make change bring mark open",
    "reset": "reset refill",
    "track": "track count create",
    "drop": "delete scrap forget ditch bin",
    "new": "new need want",
    "unit": "counter tracker meter level total stat pool pot kitty tally",
    "each": "each apiece",
}
_KINDS = {stem(word): kind for kind, words in _WORDS.items() for word in words.split()}
_FILLERS = """the of to at on onto with by for from in it it's its that's this there there's now just also
only all both will must should back again then go goes went gone move moves runs ranges do does did called
named currently left immediately automatically always instantly whole own still stands"""
_NO_NOUN = compiled(
    r"whenever|unless|except|once|twice|first|last|next|\w{3,}(?:[^e]ed|ly)|(?!ceil|build|farth|shill)\w{3,}ing|.*'(?!s$).*"
)
_PART = compiled("|".join(rf"(?P<{kind}>{words})(?!\S)" for kind, words in _PHRASES.items()) + r"|\S+")
PRICES = ("fine", "penalty", "reward", "prize")
VERBS, AMOUNTS = ("gain", "raise", "lose", "lower", "pay"), ("number", "dice", "one")


@dataclass(frozen=True)
class Part:
    kind: str  # a key of the tables above; "noun" for words that may be a name, or "stray"
    words: str
    after: str = ""  # the word before it, if that says nothing by itself: "to", "from"


@functools.lru_cache(maxsize=2048)
def parts_of(text: str) -> tuple[Part, ...]:
    parts, before = list[Part](), ""
    for found in _PART.finditer(text):
        word, last = found[0], parts[-1] if parts else Part("", "")
        kind = found.lastgroup or _kind(word, last, before, {each.kind for each in parts})
        if kind == "noun" == last.kind and not before:
            parts[-1] = replace(last, words=f"{last.words} {word.removesuffix(chr(39) + 's')}")
        elif kind != "aside":
            parts.append(Part(kind, word.removesuffix("'s") if kind == "noun" else word, before))
        before = (before if word in ("the", "all") and before else word) if kind == "aside" else ""
    is_led_by_a_verb = re.match(r"[a-z]+[^s]s (?:\d+|an? \w+) (?:off|away)", text)  # "chips one off"
    return tuple(parts[1:] if is_led_by_a_verb and parts[0].kind == "noun" else parts)


def _kind(word: str, last: Part, before: str, so_far: set[str]) -> str:
    if word in _FILLERS.split():
        is_a_question = not (so_far or before) and word in ("should", "did")
        return "stray" if is_a_question or (word in ("that's", "it's") and last.kind == "noun") else "aside"
    if word in ("track", "score", "clock", "count", "bar") and is_usual(last.words) and not before:
        return "unit"
    if re.fullmatch("(?:track|count)s?", word) and (before not in ("", "to") or so_far - {"who", "new"}):
        return "stray"  # it is a verb only at the start
    kind = _KINDS.get(stem(word), "stray" if _NO_NOUN.fullmatch(word) or word in GRAMMATICAL else "noun")
    if word.endswith("ing") and kind == "stray" and last.kind == "one" and not before:
        return "noun"  # "a warning"
    is_counted = last.kind in AMOUNTS and not before and not so_far.isdisjoint((*VERBS, "have", "start"))
    is_counted |= last.words in ("my", "your", "their", "our") and not before
    return (
        "noun"
        if word in USUAL
        or (is_counted and (word.startswith("level") or kind in VERBS) and word not in PRICES)
        else kind
    )


def name_of(said: str, amount: str = "") -> str | None:
    """As it will be kept: "a token" is one of the tokens, and "sanity points" are sanity."""
    if said in ("point", POINTS):
        return POINTS
    words = said.split()
    if len(words) > 2 or any(w in _NEVER or one_or_many(w)[1] in _NEVER - GRAMMATICAL for w in words):
        return None
    if words[1:] and USUAL & set(one_or_many(words[0])) and not re.match("p[io]|coin|token", words[1]):
        return None  # the name has run on into the next words
    if (bare := re.sub(" points?$", "", said)) in USUAL:
        return bare
    plural = one_or_many(said)[1] if not said.endswith("s") else said
    return plural if amount in ("a", "an", "another") or is_usual(plural) else said


def is_usual(name: str | None) -> bool:
    return bool(name and (name in USUAL or name.split()[-1] in (*USUAL, POINTS)))


def names_in(text: str, known: tuple[str, ...] = ()) -> list[str]:
    """The counters that are mentioned: those that are known, or else the usual ones."""
    words = [word.removesuffix("'s") for word in text.split() if word not in GRAMMATICAL]
    names = (called(word, known) if known else name_of(word) for word in words)
    return [name for name in dict.fromkeys(names) if name and (known or is_usual(name))]
