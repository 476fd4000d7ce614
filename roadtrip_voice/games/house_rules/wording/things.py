"""What a scoring rule is about: a thing to spot, or a deed. Each comes back as a `Scoring` of no points."""

import re

from roadtrip_voice.games.house_rules.wording.clauses import Scoring
from roadtrip_voice.games.house_rules.wording.phrases import NUMBER
from roadtrip_voice.text import inflection
from roadtrip_voice.text.patterns import compiled

MOST_WORDS_A_THING, MOST_WORDS_A_DEED = 7, 8
_SPOT = r"(?:see|spot|find|notice|spy|count|pass|(?:drive|go) past|point out|call(?: out)?(?= an? (?!name)))"
_ARTICLE = r"(?:a|an|the|each|every|any|one|some|another|all the|all)"
_WHILE_SPOTTING = compiled(
    r"(?: (?:first|outside|(?:out|out of|from|through|on) (?:the|your) (?:window|car|side)|go(?:ing)? "
    r"(?:by|past)"
    r"|on the (?:road|way|motorway|highway)|before (?:anyone|everyone)(?: else)?(?: does)?|spotted|seen"
    r"|(?:that )?(?:i|you|we|they|someone) (?:can )?(?:see|spot|find|pass|count|cross|(?:go|drive) "
    r"(?:under|over|past|through))s?"
    r"|(?:and|you have to|you must|you)(?: you)? (?:shout|say|call|yell)s?"
    r"(?: (?!you\b|not\b|never\b)\w+){0,3}"
    r"|(?<!that )(?<!which )(?<!to )(?:shout|say|yell)(?: (?!you\b|not\b|never\b)\w+){1,3}))+$"
)
_COLOUR = r"(?:black|white|red|blue|green|yellow|orange|pink|purple|brown|grey|gray|silver|gold)"
_NEGATIONS = r"\w+n't|not|no|never|nobody|nothing|none|neither"
# Words that show a phrase to be more than one thing or deed, or to hold a condition that cannot be checked.
_BEYOND_US = (
    rf"{_NEGATIONS}|if|unless|except|but|until|only|then|because|so|whoever|who|points?|double|triple|half"
    r"|twice"
    r"|times|row|i|you|he|she|we|they|will|would|should|must|gets|loses?|gives|wins?|worth|costs?|minus"
    r"|bad form|seiz\w+ control|countering|(?:right|correct|wrong) answers?|answering|questions? "
    r"(?:right|wrong)"
)
_JUDGED = r"^(?:best(?! buy| western)|worst|\w{3,}iest|biggest|smallest|longest|tallest|loudest|coolest) "
_NOT_A_THING = compiled(
    rf"\b(?:{_BEYOND_US}|is|are|was|be|has|have|get|can(?= \w)|do|does|when|than|before|after|during|every"
    rf"|first|last|most|least|everyone|anyone|everything|anything|it(?<!on it)(?<!in it))\b"
    rf"|(?:^|(?<!formula)(?<!with) ){NUMBER}\b(?! wheeler| decker| by )|^"
    r"(?:that|this|them|one|to|for|of|in|on|at|with|and|or|me|us)\b"
    r"|\b(?:make|let|let's|want|need|say|says|think|give|put|try|take|keep|see|sees|spot|spots|lose"
    r"|swap)\b(?= )"
    rf"|{_JUDGED}"
    r"|^(?:turn|round|game|lap|question|answer|hour|minute|mile|day|time|go|free|rule|start|end|score|limit"
    r"|twist|hint|clue|skip|max|maximum|prize|penalty|winner|loser|player|passenger|youngest|oldest)s?$"
    r"|^(?:steal|borrow|lend|buy|sell|pay|spend|share|swap|bet)$"  # what may be done with a point
)
_NOT_A_DEED = compiled(
    rf"\b(?:{_BEYOND_US}|is|are|first|last|most|longest|and|or|{NUMBER} for)\b"
    r"|^(?:(?:seeing|spotting|finding)$|winning|losing|canning|wanting|scoring|starting with|being$"
    r"|having to|(?:doing|getting) (?:it|that)$"
    r"|doing$|saying(?: it| that)?$|being (?:the|worth))"
)
_UNFINISHED = compiled(
    rf"\b(?:{_NEGATIONS}|and|or|to|a|an|the|of|for|with|can|will|might|gets?|loses?|gives?|is|are|they|we"
    r"|(?<!thank )(?<!love )(?<!hate )you)$"
)
_NOUNS_IN_ING = compiled(
    r"(?:building|ceiling|duckling|starling|lightning|viking|wedding|crossing|sibling)\b"
    r"|\w+ing (?:pool|boat|car|van|truck|lorry|ball|machine|saucer|station|lot|cent(?:er|re)|alley|site)s?$"
)
_NO_NAME = compiled(
    rf"\b(?:{_NEGATIONS}|if|who\w*|points?|bad form|control|answers?|make|is)\b|(?<!^)\bare\b"
    rf"|^(?:it|that|this|they|i|you|we|everything|anything)\b|^{NUMBER} \w+s$|{_JUDGED}"
)
_COMPOUNDS = compiled(r"double decker|half moon|first aid|no entry|give way|take away|row boat|times square")
_QUOTING = ("saying", "asking", "shouting", "yelling", "mentioning")


def named(words: str) -> list[Scoring]:
    """From "a yellow car", "cows and sheep", "burping" or "spotting a windmill"."""
    verb, _, rest = words.removeprefix("not ").partition(" ")
    if inflection.is_gerund(verb) and not _NOUNS_IN_ING.match(words):
        return _doing(verb, rest, negated=words.startswith("not "))
    return _things(words)


def priced(words: str) -> list[Scoring]:
    """Any few words will do before "is worth" or "costs": "are we there yet", "a three legged dog"."""
    thing = re.sub(rf"^{_ARTICLE} ", "", words)
    return [] if len(thing.split()) > 4 or _NO_NAME.search(thing) else [Scoring(thing, 0)]


def done(words: str) -> list[Scoring]:
    """From what follows "if you" or "whoever": "see a cow", "kicks the seat", "don't say please"."""
    words = re.sub(
        r"^(?:(?:can|ever|even|just|manages? to|(?:is|are) (?:the )?first(?: \w+)? to) )+", "", words
    )
    words, negated = re.subn(r"^(?:don't|doesn't|do not|does not|forgets? to) ", "", words)
    words = re.sub(r"^(?:is|are|am|gets?|keeps?|starts?) (?:caught |heard |on )?(?=\w{2,}ing\b)", "", words)
    verb, _, rest = words.partition(" ")
    if not verb.isalpha() or (re.fullmatch(rf"{_BEYOND_US}|{_ARTICLE}", verb) and verb != "gets"):
        return []
    is_gerund = inflection.is_gerund(verb)
    if not is_gerund:
        verb = inflection.gerund(inflection.base_of_present({"saw": "see", "said": "say"}.get(verb, verb)))
    return [] if verb.endswith("eding") and len(verb) > 8 else _doing(verb, rest, bool(negated))


def _doing(verb: str, rest: str, negated: bool) -> list[Scoring]:
    base = {"noticing": "notice"}.get(verb) or inflection.base_of_gerund(verb)
    if spotted := re.fullmatch(rf"{_SPOT} (.+)", f"{base} {rest}"):
        return [] if negated else _things(spotted[1])
    words = re.sub(r"\b(?:their|his|her)\b(?= )", "your", f"{verb} {rest}".strip())
    words = re.sub(r" in the car$|(?<=^saying) the word(?= )", "", words)
    if (
        verb in _QUOTING
        and rest
        and not re.search(r"\b(?:if|unless|points?|times|or|and)\b|^(?:it|that)$", rest)
    ):
        sound = len(rest.split()) == 1 or not _UNFINISHED.search(rest)
    elif len(parts := re.split(r" or | and (?=\w+ing\b)", words, maxsplit=1)) > 1:
        first, others = named(parts[0]), done(parts[1])
        if verb in _QUOTING and " " in parts[0] and not re.match(r"\w+ing\b", parts[1]):
            others = _doing(verb, parts[1], negated=False)
        return [*first, *others] if first and others and not negated else []
    else:
        sound = not (_NOT_A_DEED.search(words) or _UNFINISHED.search(words))
    if not sound or len(words.split()) > MOST_WORDS_A_DEED:
        return []
    return [Scoring("not " * negated + words, 0, is_deed=True)]


def _things(words: str) -> list[Scoring]:
    words = _WHILE_SPOTTING.sub("", words)
    if re.search(rf" and {_ARTICLE} ", words):
        return []  # it may take both to score
    joined = re.sub(
        rf"\b({_COLOUR}|fish|bed|horse) and ({_COLOUR}|chips?|breakfast|cart|carriage|buggy)\b",
        r"\1 & \2",
        words,
    )
    parts = [part.replace("&", "and") for part in re.split(" (?:or|and) ", joined)]
    things = [re.sub(rf"^(?:the next|{_ARTICLE}) ", "", part) for part in parts]
    if len(things) == 2 and re.fullmatch(_COLOUR, things[0]):  # "a red or blue car"
        things[0] += " " + things[1].split()[-1]
    for thing in (_COMPOUNDS.sub("thing", thing) for thing in things):
        if _NOT_A_THING.search(thing) or _UNFINISHED.search(thing) or len(thing.split()) > MOST_WORDS_A_THING:
            return []
    return [
        Scoring(thing, 0, once=part.startswith("the ")) for part, thing in zip(parts, things, strict=True)
    ]
