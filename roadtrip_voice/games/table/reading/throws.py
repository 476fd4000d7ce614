"""Dice, coins and random picks, as they are asked for."""

import re
from collections.abc import Iterator

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.table import holders
from roadtrip_voice.games.table.dice import Dice
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase, Slots
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME

_DIE = r"(?:d(?P<d>\d+)|(?P<sided>\d+) side(?:d|rs?)(?: die| dice)?|(?P<percent>percentile)(?: die| dice)?"
_DIE += r"|(?:die|dice)(?: with (?P<with>\d+) sides)?)(?: die| dice)?"
_GROUP = re.compile(
    rf"\b(?:(?P<count>\d+|an?|the|some|a pair of) )?(?:of the |normal |regular |ordinary )?{_DIE}\b"
)
_ANY_GROUP = re.sub(r"\?P<\w+>", "?:", _GROUP.pattern)
_PLUS = r"(?:and |with (?:a )?)?(plus|add|adding|minus|subtract|take away) (\d+)(?! d\d)"
_KEEP = (
    r"(?:with |at )?(?:dis)?advantage|(?:twice )?(?:and )?(?:tak|keep|drop)\w* the (?:high|low|be[st]t"
    r"|wors)\w*"
    r"(?: \d+)?"
)
_MODIFIER = rf"(?:{_PLUS}|{_KEEP}|twice|\d+ times)"
DICE = rf"{_ANY_GROUP}(?: (?:and |plus )?{_ANY_GROUP})*(?: {_MODIFIER})*"
_ROLL = r"(?:roll|throw|chuck|toss|cast)(?:s|ing)?"
_SUBJECT = (
    rf"(?:(?P<who>{WHO}) (?:(?:am|is|are|will|must|should|can|(?:has|have|needs?|wants?|gets?) to) )?)?"
)
_FOR = rf"(?: (?P<each>each)| for (?P<whom>{WHO}))?"
_WHY = (
    r"(?: (?:to (?:see|decide|determine|find out|pick|choose|check|hit|attack)(?: if)?|for)"
    r"(?: (?!(?:if|when|whenever|every|and|then)\b)\S+)*)?"
)
_ROLLS = (
    re.compile(rf"{_SUBJECT}{_ROLL} (?:me |us )?(?:{DICE}|{_KEEP})(?: each)?{_FOR}(?: {_MODIFIER})*{_WHY}"),
    re.compile(
        rf"(?:give me |i need )?(?=.*\bd\d|.*sided){DICE}(?: roll)?{_FOR}{_WHY}|(?:with |at )"
        r"(?:dis)?advantage"
    ),
    re.compile(rf"(?=everyone|each|all|we all){_SUBJECT}rolls?"),
)
_COINS = re.compile(rf"{_SUBJECT}(?:flip|toss)(?:e?s)? (?:me |us )?(?:\d+|an?) coins?{_FOR}{_WHY}")
_RANGE = r"(?:(?:from|between) )?(?P<least>(?:minus )?\d+) (?:to|and|through) (?P<most>(?:minus )?\d+)"
_RANGE += r"|(?:up to|out of|(?P<under>under|below)) (?P<top>\d+)"
_NUMBER = re.compile(
    rf"(?:(?:pick|choose|give (?:me|us)|think of|roll) )?an? (?:random )?number (?:{_RANGE})"
)
_SOMEONE = re.compile(r"(?:pick|choose) (?:someone|a (?:random )?player)(?: at random)?")
_OF_DICE_ONLY = re.compile(
    r"\b(?:rolled|threw|lost|bought|favou?rite|what|where|how|uses?|stranger|thievery|npc|table)\b|(?:my|your|that"
    r"|the) d\d+ (?:is|was)"
)
_PICKING = re.compile(
    r"(?:^|(?<!to) )(?:pick|choose|select|nominate) (?:someone(?! up| else's)|1 of us|a (?:\w+ )?"
    r"(?:victim|volunteer|player|person))"
    r"(?! up)|^(?:who|which of us) .*\b(?:at random|randomly)$"
)
_PERCENTILE, _WITH_ADVANTAGE = 100, 20


def dice_in(text: str) -> Dice | None:
    """Wherever they are in a figured line."""
    found = list(_GROUP.finditer(text))
    exact = [each for each in found if each["d"] or each["sided"] or each["with"] or each["percent"]]
    if not re.search(rf"(?:and|plus|,) {_ANY_GROUP}", text):
        exact = exact[-1:]  # the same dice, named twice
    kinds = [(_count(each["count"]), _sides(each)) for each in exact or found[-1:]]
    keeping, plus = re.search(_KEEP, text), re.search(_PLUS, text)
    if not kinds and (keeping or re.search(r"initiative|saving throw|\b(?:save|check)\b", text)):
        kinds = [(1, _WITH_ADVANTAGE)]
    if not kinds:
        return None
    added = int(plus[2]) * (1 if plus[1] in ("plus", "add", "adding") else -1) if plus else 0
    (count, sides), *others = kinds
    if times := re.search(r"\b(?:twice|(\d+) times)\b", text):
        count *= int(times[1] or 2)
    if not keeping:
        return Dice(((count, sides), *others), added)
    count, is_low = max(count, 2), bool(re.search("dis|low|wors", keeping[0]))
    how_many = int(keeping[0].split()[-1]) if keeping[0][-1].isdigit() else 1
    keep = how_many - count if "drop" in keeping[0] else how_many
    return Dice(((count, sides), *others), added, -keep if is_low else keep)


def _count(words: str | None) -> int:
    return int(words) if words and words.isdigit() else 2 if words in ("some", "a pair of") else 1


def _sides(group: re.Match[str]) -> int:
    return _PERCENTILE if group["percent"] else int(group["d"] or group["sided"] or group["with"] or 6)


def _throwers(said: Phrase) -> list[Slots]:
    """A throw is the speaker's unless it is plainly someone else's, or everyone's."""
    verb = r"(?:roll|throw|flip|toss)"
    named = re.search(rf"(?<!\S)({WHO}) (?:\S+ ){{0,2}}?{verb}|\bfor ({WHO})$", said.text)
    found = (said.whom(named[1] or named[2]) if named else None) or [{}]
    if found in ([{"player": ME}], [{"group": holders.WE}]):
        found = [{}]
    is_for_all = re.search(
        r" (?:each|apiece)$|all a?round|per (?:person|player)|(?:for|^) ?everyone|everyone$"
        r"|(?:^|\bwe )(?:all|each) ",
        said.text,
    )
    return [{"group": groups.EVERYONE}] if found == [{}] and is_for_all else found


def roll(said: Phrase) -> list[Meaning]:
    dice = dice_in(said.text)
    return [Meaning("Roll", whom | ({"dice": str(dice)} if dice else {})) for whom in _throwers(said)]


def coins(said: Phrase) -> list[Meaning]:
    count = re.search(r"\b(\d+) coins\b", said.text)
    return [
        Meaning("FlipCoin", whom | ({"count": int(count[1])} if count else {})) for whom in _throwers(said)
    ]


def number(said: Phrase) -> list[Meaning]:
    if (found := re.search(_RANGE, said.text)) is None:
        return [Meaning("PickNumber")]
    if found["top"]:
        return [Meaning("PickNumber", {"least": 1, "most": int(found["top"]) - bool(found["under"])})]
    return [Meaning("PickNumber", {end: int(found[end].replace("minus ", "-")) for end in ("least", "most")})]


def player(said: Phrase) -> list[Meaning]:
    slots: Slots = {}
    left_out = re.search(rf"\b(?:not|except|but|other than|apart from|besides) ({WHO})$", said.text)
    among = re.search(rf"\b(?:of|from|among) ({WHO})(?!\S)", said.text)
    if left_out and (whom := said.whom(left_out[1])) and "player" in whom[0]:
        slots["except"] = whom[0]["player"]
    if among and (whom := said.whom(among[1])) and "group" in whom[0]:
        slots["group"] = whom[0]["group"]
    if "someone else" in said.text:
        slots["group"] = groups.OTHERS
    return [Meaning("PickPlayer", slots)]


def mentioned(said: Phrase) -> list[Meaning]:
    """Dice by their sides, a coin, or a call to pick somebody, among any other words."""
    if _OF_DICE_ONLY.search(said.text):
        return []
    if re.search(r"\bd\d|\d side[dr]|^\d+ dice", said.text):
        return roll(said)
    if re.search(r"\b(?:flip|toss|be) a coin\b|\bcoin\b.*\b(?:flip|toss|heads|tails)\b", said.text):
        return coins(said)
    return player(said) if _PICKING.search(said.text) else []


def read(said: Phrase) -> Iterator[Meaning]:
    """Only what is plain enough to need no classifier."""
    for forms, meanings in ((_ROLLS, roll), ((_COINS,), coins), ((_NUMBER,), number), ((_SOMEONE,), player)):
        if any(form.fullmatch(said.text) for form in forms):
            yield from meanings(said)
            return
