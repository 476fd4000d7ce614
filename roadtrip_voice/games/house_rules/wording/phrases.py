"""What all kinds of rule share: a transcript without its padding, numbers, and people."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, CHILDREN, GM, GROWN_UPS, PASSENGERS
from roadtrip_voice.language.vocabulary import DRIVER, ME, SHOTGUN
from roadtrip_voice.text import numbers
from roadtrip_voice.text.lexicon import FILLER, HESITATION
from roadtrip_voice.text.likeness import sounds_same
from roadtrip_voice.text.patterns import compiled
from roadtrip_voice.text.words import number, plain

Names: TypeAlias = Mapping[str, str]  # each player's name, by the plain words that call them

_IN_WORDS = [plain(number(value)) for value in range(99, 0, -1)]  # `unpadded` puts the rest in figures
_AS_TRANSCRIBED = {"a": 1, "an": 1, "another": 1, "won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4}
NUMBER = rf"(?:{'|'.join(_IN_WORDS)}|[1-9]\d{{0,12}})"
AMOUNT = rf"(?:{NUMBER}|(?:{'|'.join(_AS_TRANSCRIBED)})(?= (?:(?:extra|bonus|whole|penalty|minus) )?point))"

OPENERS = (
    rf"{FILLER}|also|like|yeah|hey|please|basically|actually|maybe|referee"
    r"|from now on|from here on|starting now|today|(?:for|on|in) (?:the rest of )?(?:this|the) (?:trip|game)"
    r"|(?:(?:the|my|our|a) )?(?:new )?(?:house )?rule(?: is| should be| says)?|that(?! is)|i know"
    r"|i've got one"
    r"|i (?:think|say|propose|reckon|want it so)|how about|what about|what if(?= \w+ (?:get|lose|can))"
    r"|let's say|(?:let's |can we )?make it(?: so)?|it is(?= first| if| whoever)"
)
_CLOSERS = (
    r"ok|okay|alright|right(?<!the right)(?<!it right)|please|thanks|yeah|now|from now on|today|each|apiece"
    r"|(?:each|every) time|a time|(?:for|on|in) (?:the rest of )?(?:this|the) (?:trip|game|journey)"
    r"|(?:and )?that is (?:it|all|final|(?:the|my) rule)|the end|got it|for ever|forever|instead"
)
_SAID = "(?<!say )(?<!says )(?<!saying )(?<!word )"  # what follows is being quoted
_REWRITES = tuple(
    (compiled(pattern), replacement)
    for pattern, replacement in (
        (rf"{_SAID}\b{HESITATION}\b ?", ""),
        (r"\b(if|a|the|and|is|get|when|(?<!thank )you|if you|you get|you lose|see a)(?: \1\b)+", r"\1"),
        (r"\b(gets?|loses?|is|are|worth|it's|that's) like\b", r"\1"),
        (
            r"(?<!the)(?<!it)(?<!turn) (?:right|yeah|okay|ok|like|well|means(?: that)?)(?= (?:then )?"
            r"(?:you|they) (?:get|lose))",
            "",
        ),
        (r"\bappoint\b|(?<=get )the point\b|(?<=gets )the point\b", "a point"),
        (r"\b(points?) (?=an? \w+$)", r"\1 for "),
        (r"^((?:see|spot|find) .+) for (?=\w+ points?$)", r"\1 and get "),
        (r"^(?:people|players) ((?:get|lose) .+) they ", r"you \1 you "),
        (r"\bshould all be\b", "all should be"),
        (r"^should you\b", "if you"),
        (r"\bpts\b", "points"),
        (r"\b1st\b", "first"),
        (r"\b(every|any)time\b", r"\1 time"),
        (r"\bwho ever\b", "whoever"),
        (r"\bno one\b", "nobody"),
        (r"\b(any|every|some)(?:body| one(?= who| can| that))\b", r"\1one"),
        (r"\b(?:cannot|can not)\b", "can't"),
        (rf"{_SAID}\b(you|they|we)'re\b", r"\1 are"),
        (r"\b(you|they|we|he|she|it|that)'ll\b", r"\1 will"),
        (r"\b(you|they)'ve\b", r"\1 have"),
        (rf"{_SAID}\b(that|it|there|who|whoever|he|she|game)'s\b", r"\1 is"),
        (r"'s (?=wor(?:th|se)|allowed|not |in charge|minus)", " is "),
        (rf"'s (?={AMOUNT} points?\b)", " is "),
        (rf"^(?:(?:{OPENERS}) )+", ""),
        (r"^i (?:want|would like) to be (?=able|allowed)", "i am "),
        (r"^(?:i want|i'd like|(?:let's |can we )?make|let|can) (.+?) (?:to be |be |(?=worth ))", r"\1 is "),
        (r"^(?:can we have|can we get|let's have|let's do|i want) (?=\S+ points?)", ""),
        (r"^no (\w{3})\w*ing(?: \w+){0,3}? (?=if (?:you|anyone|someone) \1)", ""),
        (r"^(?=(?:bonus |extra )?point (?:for|if|off|per|to) )", "a "),
        (rf"(?:{_SAID}(?:(?<= )(?:{_CLOSERS}) ?))+$", ""),
    )
)
_GROUPS = {
    ANYONE: r"anyone(?: else)?|everyone(?: else)?|(?:all|any|each) of us|we(?: all)?|you all"
    r"|(?:any|every|each) (?:player|person)|all(?: the)? players|(?:anyone|everyone) in the car"
    r"|the whole car",
    DRIVER: r"(?:the )?drivers?|(?:whoever is|the (?:person|one)(?: who is)?) driving|whoever drives",
    SHOTGUN: r"(?:the )?shot ?gun",
    GROWN_UPS: r"(?:(?:all )?the |all |any |a )?(?:grown ?ups?|adults?|parents?)",
    CHILDREN: r"(?:(?:all )?the |all |any |us )?(?:kids?|children)",
    PASSENGERS: r"(?:(?:all )?the |all |any )?passengers?|the back ?seats?"
    r"|(?:(?:the )?(?:people|kids)|anyone|everyone) in the back(?: seat)?",
    GM: r"(?:whoever is )?(?:the )?(?:g ?m|game ?master|story ?teller)",
    ME: r"i|me",
}


def unpadded(rule: str) -> str:
    """Plain words, without hesitations, stammers, or the words that only lead in and out."""
    for found in reversed(numbers.numbers_in(rule)):
        if plain(rule[found.start : found.end]) not in (*_IN_WORDS, "half", "quarter", "zero"):
            figures = f"{'minus ' * (found.value < 0)}{float(abs(found.value)):.15g}"
            rule = f"{rule[: found.start]}{figures}{rule[found.end :]}"
    text = plain(rule.replace("=", " is worth "))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text).strip()
    return text


def value_of(amount: str) -> int:
    return _AS_TRANSCRIBED.get(amount) or int(numbers.value_of(amount) or 0)


def person_in(words: str, names: Names) -> str | None:
    """A player's name, a seat or a group."""
    group = next((group for group, pattern in _GROUPS.items() if re.fullmatch(pattern, words)), None)
    alike = (name for said, name in names.items() if sounds_same(said, words))
    return names.get(words) or group or next(alike, None)
