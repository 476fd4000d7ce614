"""Rules that change a number in one of the games' own mechanics: "thievery uses d8s"."""

import re

from roadtrip_voice.games.house_rules.wording.clauses import Number, Tuning
from roadtrip_voice.games.table.reading.parts import names_in

_THE_OLD_ONE = re.compile(
    r"\b(?:not|instead of|rather than|from)(?: just| only)?(?: on| the(?: usual)?)?(?: an?)? d?\d+(?: sided)?"
    r"|\bd\d+s?(?= (?:for|with|to|into|becomes?) (?:an? )?d\d)"
)
_NO_TUNING = re.compile(r"\b(?:if|whenever|every|whoever|\w+n't|never|no|table|means)\b| , .* , ")
_DIE, _COUNT = r"\b(?:d|(?=\d+ side[dr]))(\d+)", r"(?<!\S)(\d+)\b"
# Each is known by its one number, and by the words that a sentence about it must have.
_SIGNS = {
    Number.THIEVERY_DIE: (_DIE, r"\b(?:thie[fv]|theft|steal|pickpocket)"),
    Number.STRANGER_DIE: (_DIE, r"\b(?:stranger|npc|s[ck]eptic|lies|lying|deception)"),
    Number.FATAL_WOUNDS: (r"(\d+) (?:wound|hit|injur)", r"\b(?:kill|die|dead|enem|foe|monster|npc|baddie)"),
    Number.SLEEPING_BAG_DIE: (_DIE, r"\bsleeping bag"),
    Number.TWIN_DIE: (_DIE, r"\btwin"),
    Number.QUEEN_DIE: (_DIE, r"\bqueen"),
    Number.WEALTH_DIE: (_DIE, r"\bwealth", r"\b(?:start|begin|new)"),
    Number.HEIGHT: (
        _COUNT,
        r"\d+ (?:feet|foot)\b",
        r"\b(?:tall|height)\b",
        r"start|begin|character|everyone",
    ),
    Number.BAD_FORM: (_COUNT, r"\bbad form\b", r"\b(?:costs?|loses?|takes?|is|worth|minus|be)\b"),
}


def tunings_in(text: str) -> tuple[Tuning, ...]:
    """With a counter in it, as in "stealing earns d6 gold", it is a rule of its own."""
    text = _THE_OLD_ONE.sub("", text)
    has_a_counter = set(names_in(text)) - {"wounds", "points", "reputation"}
    if has_a_counter or _NO_TUNING.search(text) or re.search(r"\bwhen (?!\w+ing\b|(?:you|we) steal)", text):
        return ()
    for which, (value, *signs) in _SIGNS.items():
        if len(values := re.findall(value, text)) == 1 and all(re.search(sign, text) for sign in signs):
            return (Tuning(which, int(values[0])),)
    return ()
