"""Rules that change a number in one of the games' own mechanics: "thievery uses d8s"."""

import re

from roadtrip_voice.games.house_rules.wording.clauses import Number, Tuning

_COSTS = r"(?:now )?(?:costs?|loses?|takes?(?: away)?|is(?: worth)?(?: minus)?)(?: you)? (\d+)(?: points?)?"
_DIE = r"(?<!not )(?<!not a )(?<!of )(?<!of a )(?<!than a )\b(?:d|(?=\d+ sided))(\d+)"
_NO_TRIGGER = r"(?!.*\b(?:if|when|whenever|every|whoever|don't|doesn't|never|can't)\b)(?!.* , .* , )"
_NOT = r"(?: now)?(?: (?:, )?(?:not|instead of|rather than) \d+)?"
_FOE = r"(?:an? |the )?(?:enem(?:y|ies)|foes?|monsters?|npcs?)"
_FORMS = {
    Number.THIEVERY_DIE: (rf"{_NO_TRIGGER}(?=.*\b(?:thie[fv]|theft|steal|pickpocket)).*?{_DIE}.*",),
    Number.STRANGER_DIE: (rf"{_NO_TRIGGER}(?=.*\b(?:stranger|npc|s[ck]eptic)).*?{_DIE}.*",),
    Number.FATAL_WOUNDS: (
        rf"it (?:now |only )?takes (\d+) wounds? to kill(?: {_FOE})?{_NOT}",
        rf"(\d+) wounds? (?:to )?kills?(?: {_FOE})?{_NOT}",
        rf"{_FOE} (?:takes?|needs?|dies? after|ha(?:s|ve)) (\d+) wounds?(?: to (?:kill|die))?{_NOT}",
    ),
    Number.BAD_FORM: (rf"(?:a )?bad form {_COSTS}{_NOT}", r"you lose (\d+) points? for (?:a )?bad form"),
}


def tunings_in(text: str) -> list[Tuning]:
    found = ((which, re.fullmatch(form, text)) for which, forms in _FORMS.items() for form in forms)
    return [Tuning(which, int(match[1])) for which, match in found if match][:1]
