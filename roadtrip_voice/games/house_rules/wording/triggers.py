"""What sets a rule off."""

import functools
import re
from dataclasses import replace

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.house_rules.wording import things
from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Scoring
from roadtrip_voice.games.house_rules.wording.draft import Cast, has_only, spelt_out
from roadtrip_voice.games.house_rules.wording.mechanisms import Event, Every, Reaching, Start, Throw, Trigger
from roadtrip_voice.games.house_rules.wording.phrases import person_in
from roadtrip_voice.games.table import holders
from roadtrip_voice.games.table.counters import POINTS
from roadtrip_voice.games.table.dice import BIGGEST_NUMBER, HEADS
from roadtrip_voice.games.table.reading.durations import DURATION, seconds_of
from roadtrip_voice.games.table.reading.parts import is_usual, name_of, parts_of
from roadtrip_voice.games.table.reading.phrases import WHO
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.inflection import is_gerund
from roadtrip_voice.text.lexicon import GRAMMATICAL, word_list
from roadtrip_voice.text.patterns import compiled

MOST_WORDS = 12
IF = (
    r"(?:if|when|whenever|once(?! an? \w+\b(?<=hour|nute))|as soon as|after|(?:every|each|any) time"
    r"(?: that)?)"
)
WHOEVER = (
    r"(?:whoever(?!(?:'s| is) (?:the )?first)|(?:anyone|everyone|people|(?:the|any|a) (?:one|1|person"
    r"|player)|players) (?:whose|who|that)"
    r"|anyone(?= caught| \w+ing\b| (?:on|at|with) )|(?:whoever(?:'s| is) )?(?:the )?first(?: one| 1"
    r"| person| player)?(?: of us)? (?:to|who|with))"
)
OPENER = rf"(?:{IF}|{WHOEVER}|(?:at |on )?(?:every|each)|(?:once|twice) an?|on the hour|on an? nat\w*"
OPENER += r"|at (?:kick ?off|the (?:start|beginning|top|outset)|\d+)|before|hourly)\b"
_ANYBODY = r"you|someone|anyone|they|a player|a person|a character|your character|(?:one|1|any) of us"
_REPEATS = r"every|each|per|intervals?|hourly|(?:once|twice) an?|on the(?= hour)"
_LENGTH = rf"{DURATION}|hour|minute"
_GAME, _STARTS = (
    "games?|adventure|session",
    r"(?:start|begin|kick|open)\w*|before|top|outset|first thing|new|every|each",
)
_REACHES = compiled(
    r"\b(?:reach\w*|hits?(?! points)|hitting|get\w*|got|go(?:es)?|comes?|is|are|has|have|having|collect\w*"
    r"|earn\w*|drop\w*|fall\w*|rises?|climbs?|fills?|(?:sav|gather|amass|rack|hold|own|stor)\w*(?= up"
    r"| \d)|with|at|on|max\w* out)\b"
)
_RUNS_OUT = compiled(r"\b(?:runs? out|running out|out(?= of)|gone|empty|los\w+ (?:all|(?:\w+ )last))\b")
_BESIDE_A_LEVEL = compiled(
    r"\b(?:(?:some|any)one(?:'s)?|an? (?:player|character)(?:'s)?|ever|full|as \w+ as|finally|first"
    r"|all the way|up|down|over"
    r"|above|past|under|below|(?:more|less|fewer) than|or (?:more|higher|less|lower|fewer|below)"
    r"|score of)(?!\S)"
)
_VERBS = word_list("deeds") | {"see", "spot", "spill", "drop", "touch", "mention"}
_BREAKS = compiled(r"\b(?:break|brok|violat|breach|disobey|ignor|against)\w*")
_RULE = compiled(
    r"\brule (?:number )?(\d+)|\b(the (?!house |rule)(?:\w+ ){1,6}rule)\b|\b(?:(?:an?|any|the) )?"
    r"(?:house )?rules?\b(?! (?:number )?\d)"
)
_HAS_A_VERB = compiled(
    r"(?!was|is \d+$|(?:an?|the|your|you|everyone|\d+) )[a-z]+ (?:you|us|everyone|the|an?|d?\d+|worth"
    r"|\w+ music)|[a-z]+s "
)
_PLURAL_FACES = {"ones": "1", "sixes": "6", "twenties": "20", "snake eyes": "double 1", "crit": "natural 20"}
_THROW = compiled(
    r"(?:(?:\S+ ){0,3}?(?:roll|throw|flip|toss)(?:e?s|p?ing)? |(?:\S+ gets? |on )?(?=(?:an? )?(?:nat"
    r"|double)))"
    r"(?P<words>(?:an? )?(?:natural |nat )?(?:(?P<doubles>doubles?)(?: |$))?(?:(?P<face>\d+)"
    r"(?: or (?:(?P<up>more|higher|above|better)|(?P<down>less|lower|under)))?|(?P<side>heads|tails))?"
    r"(?: on (?:an?|the) d(?P<sides>\d+))?)(?: on (?:an?|the|any) (?:die|dice|roll))?"
)
_BROKEN_OFF = re.compile(
    r"\b(?:\w+n't|not|no|never|nobody|and|or|but|to|a|an|the|of|for|with|can|will|must|might|should|may|is"
    r"|are"
    r"|your|their|my|our|they|we|he|she|i|then|it's|that's|also|both|all|everyone|says?|roll|gets?|loses?"
    r"|(?<!know )(?<!thank )(?<!love )you)$"
)
_QUALIFIED = re.compile(rf"\b(?:unless|except|but|until|only|{IF})\b|,")
_NOT_KNOWING = compiled(  # however a rule puts it, this is what a player will say
    r"(?:\w+ ){1,5}(?:don't|do not|not to) (?:know|recogni[sz]e) (?:you|them|him|her|someone|an? "
    r"(?:\w+ )?(?:character|npc))"
    r"(?: (?:, )?to .+)?"
)
_TO_WHOM = re.compile(r"(?: ,)? to (?:someone|anyone|an? (?:new )?(?:character|stranger|npc))$")
_QUOTING = re.compile(
    r"(?:say|says|shouts?|yells?|go(?:es)?(?= i )|uses?(?= the word)|tells? (?:someone|an? (?:character"
    r"|stranger"
    r"|npc))) (?:, )?"
    r"(?:that |the (?:word|words|phrase|name) (?:, )?)?(.+)"
)


def is_self_evident(trigger: Trigger) -> bool:
    """Nobody need report it."""
    return isinstance(trigger, Start | Every | Reaching | Throw)


@functools.lru_cache(maxsize=4096)
def triggers_in(text: str, cast: Cast) -> list[Trigger]:
    """From words such as "when we go underground". There are two in "if you see a cow or a pig"."""
    text = re.sub(rf"^(?:for|to|from|at|on) (?={WHOEVER}|(?:every|each) time)", "", text.removesuffix(" ,"))
    if clockwork := _clockwork(text):
        return [clockwork]
    if re.match(rf"{OPENER}|for ", text) and (breach := _breach(text)):
        return [breach]
    if re.match(r"at \d+ (?!and |or |to )[a-z]|on an? nat", text):
        return list(filter(None, [_throw(text) or _reaching(text, cast)]))
    if found := re.fullmatch(rf"{WHOEVER} (.+)", text):
        reaches = f"someone reaches {found[1]}" if found[1][0].isdigit() else f"someone {found[1]}"
        reaches = reaches.replace("someone caught", "someone is caught")
        reaches += " points" * (reaches[-1].isdigit() and not (_throw(reaches) or _reaching(reaches, cast)))
        once = "first" in text.split()
        conditions = _condition(reaches.removesuffix(" first"), cast)
        return [
            replace(each, once=once and each.once) if isinstance(each, Scoring) else each
            for each in conditions
        ]
    if found := re.fullmatch(rf"{IF} (.+)", text):
        conditions = _condition(found[1], cast)
        return [replace(each, once=False) if isinstance(each, Scoring) else each for each in conditions]
    found = re.fullmatch(
        r"(?:(?:for|by|upon|on)(?= \w+ing\b)|for(?= an? )|(?:for|at|on)(?= every| each)|per) (.+)", text
    )
    return _named(found[1], cast) if found else []


def _clockwork(text: str) -> Every | Start | None:
    length, bare = re.search(_LENGTH, re.sub("^(?:once|twice) an? ", "", text)), re.sub(rf"^{IF} ", "", text)
    repeats = ("hourly",) if "hourly" in text else (_REPEATS, _LENGTH)
    if length and has_only(
        text, repeats, "at on once after or so that pass go by dot play drive hour he she they"
    ):
        seconds = seconds_of(length[0] if " " in length[0] else f"1 {length[0]}")
        return Every(seconds // 2 if text.startswith("twice") else seconds)
    bare = re.sub(r"\bgets? (?:going|under ?way)", "starts", bare)
    is_a_start = has_only(
        bare, (_GAME, _STARTS), "at in off with any every each new start begin kick open always"
    )
    return (
        Start()
        if is_a_start
        or re.fullmatch("(?:at|from) (?:the )?(?:start|beginning|kick ?off|outset)|we (?:start|begin)", bare)
        else None
    )


def implied_by(cause: str, link: str, outcome: str, cast: Cast) -> list[Trigger]:
    """Of a cause with no "if": "swearing costs", "a cow is worth", "sneeze and", "no whining or"."""
    first, second, *_ = (*cause.split(), "a")
    if cause == "i don't know you":
        return _named(f"saying {cause}", cast)
    choice = re.search(r"(?:you|players|anyone|a player) (?:can|may) (?:choose to )?(.+?)(?: to)?$", cause)
    if choice and re.match("(?:you )?(?:take|get|gain|earn) ", outcome) and (link or cause.endswith(" to")):
        return _condition(f"you {choice[1]}", cast)
    if (
        choice
        or re.match(rf"{IF} |each$|(?:{WHO})(?: |$)", cause)
        or not (link or _HAS_A_VERB.match(outcome))
    ):
        return []
    if (
        found := _throw(cause)
        or _breach(cause)
        or _reaching(cause if "out" in cause else f"at {cause}", cast)
    ):
        return [found]
    if (
        link
        and "and" not in link
        and (ban := re.fullmatch(r"no(?: more)? (.+?)(?: allowed)?|(?:don't|never) (.+)", cause))
    ):
        return _named(ban[1], cast) if ban[1] else _condition(f"you {ban[2]}", cast)
    if is_gerund(first) or first in ("a", "an", "every", "each", "any"):
        cause = re.sub(r" is(?: [a-z]+){1,3}$", "", cause)  # "is bad luck, so"
        is_a_deed = is_gerund(first) and not (_BROKEN_OFF.search(cause) or _QUALIFIED.search(cause))
        return _named(cause, cast) or [Event(f"someone is {spelt_out(cause, cast)}")] * is_a_deed
    if (
        first in GRAMMATICAL
        or _person(first, cast)
        or is_usual(cause)
        or not re.fullmatch(r"[a-z]+(?<!ly)", first)
    ):
        return []
    if re.fullmatch("(?:,|and|then| )+", link):
        is_an_order = first in _VERBS or second in GRAMMATICAL or _person(second, cast)
        if re.search("[^s]s$", first):
            return _named(cause, cast) if first == cause and link == "," else []
        return _condition(f"you {cause}", cast) if is_an_order else []
    is_a_person = re.match(
        r"(?:get|gain|lose|ha[sv]e?|take|start|roll|earn|win)s? (?!you|away|off|.*(?:music|fanfare|drum"
        r"|trombone))",
        outcome,
    )
    return [] if is_a_person else _named(cause, cast)


def _breach(text: str) -> Scoring | None:
    """In the words by which a broken rule's penalty is looked up."""
    found, odd = _RULE.search(text), _BREAKS.sub("", _RULE.sub("", re.sub(rf"^(?:{OPENER}|for)", "", text)))
    may = "someone anyone caught ever by who player they any house go"
    if not (found and _BREAKS.search(text) and has_only(odd, (), may)):
        return None
    which = f"rule {spelt_out(found[1])}" if found[1] else found[2] or found[0]
    return Scoring(f"breaking {'a rule' if which in ('rule', 'rules') else which}", 0, is_deed=True)


def _named(words: str, cast: Cast) -> list[Trigger]:
    if "," in words:
        return []
    if quoted := re.fullmatch("saying (.+)", words):
        return _condition(f"you say {quoted[1]}", cast)
    if throw := _throw(words):
        return [throw]
    is_a_deed = re.match(r"\w+ing (?:an?|the) ", words)  # as "crossing" and "building" are only then
    return list((things.done if is_a_deed else things.named)(spelt_out(words)))


def _condition(text: str, cast: Cast) -> list[Trigger]:
    if found := _throw(text) or _reaching(text, cast):
        return [found]
    if is_gerund(text.split()[0]) and not _QUALIFIED.search(text) and (acts := _named(text, cast)):
        return acts
    if re.fullmatch(r"under\w+|(?:in|inside|at|on) (?:an?|the) \w+", text):
        return [Event(f"we are {text}")]
    who, deed = _doer(text, cast)
    deed = re.sub(r"^(?:ever )?(?:clocks?|glimpses?|catch(?:es)? sight of|lays? eyes on) ", "see ", deed)
    if who and _NOT_KNOWING.fullmatch(deed):
        return [Scoring("saying i don't know you", 0, is_deed=True, who=who)]
    if who and (quoted := _QUOTING.fullmatch(_TO_WHOM.sub("", deed))) and not _QUALIFIED.search(quoted[1]):
        is_whole = not _BROKEN_OFF.search(quoted[1]) or quoted[1] in ("no", "never")
        return [Scoring(f"saying {spelt_out(quoted[1])}", 0, is_deed=True, who=who)] if is_whole else []
    if _BROKEN_OFF.search(text) or _QUALIFIED.search(text) or not 1 < len(text.split()) <= MOST_WORDS:
        return []
    if re.fullmatch(rf"(?:the|an?) \w+|{DURATION}", text):
        return []
    done = things.done(spelt_out(deed)) if who else []
    if done and not (text.startswith("we ") and done[0].is_deed):
        return [replace(each, who=who) for each in done]
    return [Event(spelt_out(text, cast))]


def _doer(text: str, cast: Cast) -> tuple[str, str]:
    """Who is meant, if it is a player, and what they do."""
    if anybody := re.fullmatch(rf"(?:{_ANYBODY}|we) (.+)", text):
        return ANYONE, anybody[1]
    words = text.split()
    for size in (1, 2):
        if who := _person(" ".join(words[:size]), cast):
            return who, " ".join(words[size:])
    return "", ""


def _person(words: str, cast: Cast) -> str | None:
    who = ANYONE if re.fullmatch(f"{_ANYBODY}|we", words) else person_in(words, dict(cast.names))
    return cast.author if who == ME else who


def _reaching(text: str, cast: Cast) -> Reaching | None:
    """A counter, a number and perhaps whose it is, with only words of getting there between them."""
    is_out = bool(_RUNS_OUT.search(text))
    if re.search(r",| it\b| by ", text) or not (is_out or _REACHES.search(text)):
        return None
    said = cast.phrase(" ".join(_REACHES.sub("", _BESIDE_A_LEVEL.sub("", _RUNS_OUT.sub("0", text))).split()))
    parts = [
        part for part in parts_of(said.text) if part.kind != "unit" and part.words not in ("your", "their")
    ]
    words = {part.kind: part.words for part in parts}
    if any(part.kind == "noun" and part.after in ("to", "at") for part in parts):
        return None  # "when we get to junction five"
    is_in_order = not {"who", "noun"} <= words.keys() or list(words).index("who") < list(words).index("noun")
    if (
        len(words) < len(parts)
        or not is_in_order
        or not {"number"} <= words.keys() <= {"number", "noun", "who"}
    ):
        return None
    name = name_of(words["noun"]) if "noun" in words else POINTS if "score" in text else cast.counter
    whom = (said.whom(words.get("who")) or [{"group": ""}])[0]
    is_vague = not (re.search(r"\d|\b(?:your|my|our|their) ", text) or is_usual(name) or name == cast.counter)
    if not name or is_vague or whom.get("group", holders.WE) not in (holders.WE, groups.EVERYONE):
        return None
    over, under = (
        bool(re.search(rf"\b(?:{way})\b", text))
        for way in ("over|above|past|more than", "under|below|(?:less|fewer) than")
    )
    value = (int(words["number"]) if words["number"].isdigit() else 0) + over - (under and " or " not in text)
    falls = under or value == 0 or re.search(r"\b(?:down|drop|fall|or l|or fewer)", text)
    who = ANYONE if whom.get("player", ME) == ME else whom["player"]
    return Reaching(name, value, -1 if falls else 1 if name == POINTS or over else 0, who)


def _throw(text: str) -> Throw | None:
    text = re.sub(rf"\b(?:{'|'.join(_PLURAL_FACES)})\b", lambda found: _PLURAL_FACES[found[0]], text)
    if not (found := _THROW.fullmatch(text)) or not (found["face"] or found["side"] or found["doubles"]):
        return None
    words, sides = spelt_out(found["words"]), int(found["sides"] or 0)
    if found["side"]:
        return Throw(words, range(HEADS, HEADS + 1) if found["side"] == "heads" else range(1, HEADS), HEADS)
    least = int(found["face"]) if found["face"] and not found["down"] else 1
    most = int(found["face"]) if found["face"] and not found["up"] else BIGGEST_NUMBER
    return Throw(words, range(least, most + 1), sides, bool(found["doubles"]))
