"""What sets a rule off."""

import re
from dataclasses import replace

from roadtrip_voice.games.house_rules.wording import things
from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Scoring
from roadtrip_voice.games.house_rules.wording.draft import Cast, spelt_out
from roadtrip_voice.games.house_rules.wording.mechanisms import Event, Every, Reaching, Start, Throw, Trigger
from roadtrip_voice.games.house_rules.wording.phrases import person_in
from roadtrip_voice.games.table.counters import POINTS
from roadtrip_voice.games.table.dice import BIGGEST_NUMBER, HEADS
from roadtrip_voice.games.table.reading import counting
from roadtrip_voice.games.table.reading.durations import DURATION, seconds_of
from roadtrip_voice.language.vocabulary import ME

MOST_WORDS = 12
IF = r"(?:if|when|whenever|once|as soon as|after|(?:every|each|any) time(?: that)?)"
WHOEVER = (
    r"(?:whoever|(?:anyone|everyone|the (?:one|person|player)|any player|a player) (?:who|that)"
    r"|(?:the )?first(?: one| person| player)? (?:to|who))"
)
_ANYBODY = r"you|someone|anyone|they|a player|a person|a character|your character|(?:one|any) of us"
_EVERY = re.compile(
    rf"(?:once |after )?(?:every|each) (?:(?P<length>{DURATION})|(?P<unit>hour|minute)|(?P<half>0.5 hour))"
)
_START = re.compile(
    r"(?:at|from) the (?:start|beginning)(?: of (?:the|a|each|every|any) (?:new )?(?:game|adventure))?"
    rf"|{IF} (?:(?:the|a|each|every) (?:new )?(?:game|adventure) (?:starts|begins)"
    r"|we (?:start|begin)(?: (?:the|a|an) (?:new )?(?:game|adventure))?)|(?:every|each) (?:new )?game"
)
_NAME = r"(?P<name>[a-z]+(?: [a-z]+)??)(?: counter| meter| tracker| level)?"
_AMOUNT = r"(?:(?P<over>over|above|past|more than) |(?P<under>under|below|less than) )?(?P<value>\d+|nothing)"
_OR_SO = r"(?: or (?:more|higher|less|lower|below))?"
_REACHES = (
    r"(?:reach(?:es)?|hits?|(?:gets?|go(?:es)?|comes?|is|are)(?: (?:up|(?P<down>down)))?(?: to| at| on)?"
    r"|(?P<drops>drops?|falls?)(?: down)?(?: to)?|(?:rises?|climbs?) to)"
)
_OWNER = r"(?:(?P<who>.+?)'s |(?P<my>my) |your |their |the |our |his |her )?"
_THRESHOLDS = (
    re.compile(rf"{_OWNER}{_NAME} (?:{_REACHES} {_AMOUNT}{_OR_SO}|runs? out|(?:is|are) (?:all )?gone)"),
    re.compile(
        rf"(?P<who>.+?) (?:(?:{_REACHES}|has(?: got)?|have(?: got)?|collects?|earns?)"
        rf" (?:{_AMOUNT}|no){_OR_SO}"
        r"|(?:runs?|is|are) out of|loses? (?:all|(?:your|their|his|her) last)"
        r"(?: (?:of )?(?:your|their|his|her))?)"
        rf"(?: {_NAME})?(?: left)?"
    ),
)
_THROW = re.compile(
    r".+? (?:roll|throw|flip|toss)s? (?P<words>(?:an? )?(?:natural |nat )?"
    r"(?:(?P<face>\d+)(?: or (?:(?P<up>more|higher|above)"
    r"|(?P<down>less|lower|under)))?|doubles?|(?P<side>heads|tails))(?: on (?:an?|the) d(?P<sides>\d+))?)"
    r"(?: on (?:an?|the) (?:die|dice))?"
)
_BROKEN_OFF = re.compile(
    r"\b(?:\w+n't|not|no|never|nobody|and|or|but|to|a|an|the|of|for|with|can|will|must|might|should|may|is"
    r"|are"
    r"|your|their|my|our|they|we|he|she|i|then|also|both|all|everyone|says?|roll|gets?|loses?"
    r"|(?<!know )(?<!thank )(?<!love )you)$"
)
_QUALIFIED = re.compile(rf"\b(?:unless|except|but|until|only|{IF})\b|,")
_TO_WHOM = re.compile(r"(?: ,)? to (?:someone|anyone|an? (?:new )?(?:character|stranger|npc))$")
_QUOTING = re.compile(
    r"(?:say|says|shouts?|yells?|tells? (?:someone|an? (?:character|stranger|npc))) (?:, )?"
    r"(?:that |the (?:word|words|phrase|name) (?:, )?)?(.+)"
)


def is_self_evident(trigger: Trigger) -> bool:
    """Nobody need report it."""
    return isinstance(trigger, Start | Every | Reaching | Throw)


def triggers_in(text: str, cast: Cast) -> list[Trigger]:
    """From words such as "when we go underground". There are two in "if you see a cow or a pig"."""
    text = text.removesuffix(" ,")
    if every := _EVERY.fullmatch(text):
        return [Every(seconds_of(every["length"] or every["half"] or f"1 {every['unit']}"))]
    if text == "on the hour":
        return triggers_in("every hour", cast)
    if _START.fullmatch(text):
        return [Start()]
    if found := re.fullmatch(rf"{WHOEVER} (.+)", text):
        reaches = f"someone reaches {found[1]}" if found[1][0].isdigit() else f"someone {found[1]}"
        reaches += " points" * (reaches[-1].isdigit() and not _THROW.fullmatch(reaches))
        once = "first" in text.split()
        conditions = _condition(reaches.removesuffix(" first"), cast)
        return [
            replace(each, once=once and each.once) if isinstance(each, Scoring) else each
            for each in conditions
        ]
    if found := re.fullmatch(rf"{IF} (.+)", text):
        conditions = _condition(found[1], cast)
        return [replace(each, once=False) if isinstance(each, Scoring) else each for each in conditions]
    found = re.fullmatch(r"(?:for (?=\w+ing |\w+ing$|every |each |an? )|per )(.+)", text)
    if found and (quoted := re.fullmatch("saying (.+)", found[1])):
        return _condition(f"you say {quoted[1]}", cast)
    return list(things.named(spelt_out(found[1]))) if found else []


def _condition(text: str, cast: Cast) -> list[Trigger]:
    if throw := _THROW.fullmatch(text):
        return [_throw(throw)]
    if reaching := _reaching(text, cast):
        return [reaching]
    if re.fullmatch(r"under\w+|(?:in|inside|at|on) (?:an?|the) \w+", text):
        return [Event(f"we are {text}")]
    who, deed = _doer(text, cast)
    if who and (quoted := _QUOTING.fullmatch(_TO_WHOM.sub("", deed))) and not _QUALIFIED.search(quoted[1]):
        is_whole = not _BROKEN_OFF.search(quoted[1]) or quoted[1] in ("no", "never")
        return [Scoring(f"saying {spelt_out(quoted[1])}", 0, is_deed=True, who=who)] if is_whole else []
    if _BROKEN_OFF.search(text) or _QUALIFIED.search(text) or not 1 < len(text.split()) <= MOST_WORDS:
        return []
    acts = things.done(spelt_out(deed)) if who else []
    if acts and not (text.startswith("we ") and acts[0].is_deed):
        return [replace(each, who=who) for each in acts]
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
    for found in filter(None, (pattern.fullmatch(text) for pattern in _THRESHOLDS)):
        parts = found.groupdict()
        who = _person("i" if parts.get("my") else parts["who"] or "you", cast)
        name = cast.counter if parts["name"] in ("it", None) else counting.name_of(parts["name"])
        name = POINTS if parts["name"] == "score" else name
        if not (who and name):
            continue
        value = int(parts["value"]) if (parts["value"] or "").isdigit() else 0
        value += 1 if parts["over"] else -1 if parts["under"] else 0
        falls = (
            parts["down"]
            or parts["drops"]
            or parts["under"]
            or value == 0
            or re.search("or (?:l|below)", text)
        )
        return Reaching(name, value, -1 if falls else 1 if name == POINTS or parts["over"] else 0, who)
    return None


def _throw(found: re.Match[str]) -> Throw:
    words, sides = spelt_out(found["words"]), int(found["sides"] or 0)
    if found["side"]:
        return Throw(words, range(HEADS, HEADS + 1) if found["side"] == "heads" else range(1, HEADS), HEADS)
    if not found["face"]:
        return Throw(words, None, sides)
    face = int(found["face"])
    return Throw(
        words, range(1 if found["down"] else face, BIGGEST_NUMBER if found["up"] else face + 1), sides
    )
