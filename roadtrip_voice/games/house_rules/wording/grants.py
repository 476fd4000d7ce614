"""Rules about who may award: "the driver can give points too"."""

import re

from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Change, Grant, Power
from roadtrip_voice.games.house_rules.wording.phrases import Names, person_in
from roadtrip_voice.text.patterns import compiled

_GIVE = r"(?:(?:gives?|giving|hands?|dish(?:es)?|deals?)(?: out)?|awards?|adds?|do|does)"
_TAKE = r"(?:takes?(?: away| off)?|deducts?|removes?|docks?)"
_POINTS = (
    r"(?:(?:people|each other|anyone|everyone|other people|others|us) )?(?:the |a |any )?(?:points?|scoring)"
)
_POWERS = {
    rf"{_GIVE} {_POINTS}(?: out)?": (Power.GIVE,),
    r"scores? (?:people|others|other people|everyone|us)": (Power.GIVE,),
    rf"{_TAKE} {_POINTS}(?: away| off)?": (Power.TAKE,),
    rf"{_GIVE}(?: {_POINTS})? (?:and|or) {_TAKE} (?:{_POINTS}|them)(?: away| off)?": (Power.GIVE, Power.TAKE),
    r"(?:calls?|says?|gives?) bad form": (Power.BAD_FORM,),
    rf"{_GIVE} {_POINTS} (?:and|or) calls? bad form": (Power.GIVE, Power.BAD_FORM),
}
_POWER = f"(?P<power>{'|'.join(_POWERS)})"
_BUT = r"(?:but(?: not)?|except(?: for)?|apart from|other than)"
_ASIDE = compiled(
    rf" (?:(?:just not|not|{_BUT}) (?:to )?(?:themselves|themself|yourself|himself|herself)"
    r"|(?:to|from) (?:anyone|everyone|each other|people|other people|others)(?: else)?"
    r"|any ?more|if they (?:want|like)(?: to)?|whenever they (?:want|like))\b"
)
_ALSO = compiled(
    r"^not (?:only|just) (?:the )?shot ?gun but (?:also )?| (?:"
    r"(?:as well as|not just|not only|(?:just )?like) (?:the )?shot ?gun|too|also|as well(?: as \w+)?)\b"
)
_MAY = (
    r"(?:can|may|could|should|(?:is|are|am|should be|will be) (?:now |all )?(?:allowed|able|permitted) to"
    r"|gets? to|(?:has|have) (?:the (?:power|right)|permission) to)(?: now| all| both)?"
)
_MAY_NOT = (
    r"(?:can't|(?:may|must|should) not|mustn't|shouldn't|can (?:never|no longer)|(?:doesn't|don't) get to"
    r"|(?:(?:is|are|am) (?:not|no longer)|isn't|aren't) allowed to)"
)
_RULES = tuple(
    (compiled(pattern), change)
    for pattern, change in (
        (rf"(?P<who>.+?) {_MAY_NOT} {_POWER}", Change.NOT),
        (rf"(?:only|just|nobody {_BUT}) (?P<who>.+?) (?:{_MAY} )?{_POWER}", Change.ONLY),
        (
            rf"(?P<who>.+?) (?:is|are) the only (?:ones?|person) (?:who|that) (?:{_MAY} )?{_POWER}",
            Change.ONLY,
        ),
        (
            rf"(?P<who>.+?) (?:is|are|am) (?:in charge of (?:giving (?:out )?)?{_POINTS}|the score ?keeper)",
            Change.ONLY,
        ),
        (rf"(?P<who>.+?) (?=\w+ (?:out )?the ){_POWER}(?: instead of (?:the )?shot ?gun)?", Change.ONLY),
        (rf"(?P<who>.+?) (?:{_MAY} )?{_POWER}(?: {_BUT} (?P<but>.+))?", Change.ALSO),
        (rf"(?:let|allow) (?P<who>.+?) (?:to )?{_POWER}", Change.ALSO),
        (
            r"points (?:can|may) (?:be (?:given(?: out)?|awarded|handed out) by|come from) (?P<who>.+)",
            Change.ALSO,
        ),
        (r"you don't (?:have|need) to be (?:the )?shot ?gun to " + _POWER, Change.ALSO),
    )
)


def grants_in(text: str, names: Names) -> list[Grant]:
    text, too = _ALSO.subn("", _ASIDE.sub("", re.sub(r"^i'm\b", "i am", text)))
    for rule, change in _RULES:
        if match := rule.fullmatch(text):
            found = match.groupdict()
            said = found.get("power", "give points")
            powers = next(powers for pattern, powers in _POWERS.items() if re.fullmatch(pattern, said))
            who, *but = re.split(rf" {_BUT} ", found.get("who", "anyone"), maxsplit=1)
            but += [found["but"]] if found.get("but") else []
            granted, *barred = (_people(each, names) for each in (who, *but))
            if granted and all(barred) and (change is Change.ALSO or not (barred or ANYONE in granted)):
                first = Grant(granted, powers, Change.ALSO if too and change is Change.ONLY else change)
                return [first, *(Grant(each, powers, Change.NOT) for each in barred)]
    return []


def _people(words: str, names: Names) -> tuple[str, ...]:
    """Empty unless every one of them is known."""
    people = [person_in(each, names) for each in re.split(" (?:and|or) ", words.removeprefix("both "))]
    return () if None in people else tuple(filter(None, people))
