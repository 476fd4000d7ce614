"""Rules that change a number in one of the games' own mechanics: "thievery uses d8s"."""

import re

from roadtrip_voice.games.house_rules.wording.clauses import Number, Tuning

_USES = (
    r"(?:(?:rolls?|checks?|die|dice) )?(?:now )?"
    r"(?:uses?|rolls?|gets?|is|are|has|have|should (?:use|be)|(?:is|are) rolled (?:with|on))"
)
_DIE = r"(?:an? )?d(\d+)(?: dice)?(?: now)?(?: (?:, )?(?:instead of|not|rather than) (?:an? )?d\d+)?"
_COSTS = r"(?:now )?(?:costs?|loses?|takes?(?: away)?|is(?: worth)?(?: minus)?)(?: you)? (\d+)(?: points?)?"
_THIEVERY, _STRANGERS = r"(?:thievery|stealing|thieves|theft)", r"(?:strangers?|npcs?|(?:the )?s[ck]epticism)"
_FOE = r"(?:an? |the )?(?:enem(?:y|ies)|foes?|monsters?|npcs?)"
_FORMS = {
    Number.THIEVERY_DIE: (
        rf"{_THIEVERY} {_USES} {_DIE}",
        rf"(?:we |you )?(?:use|roll) {_DIE} for {_THIEVERY}(?: instead of d\d+)?",
        rf"for {_THIEVERY} (?:, )?(?:we |you )?(?:use|roll) {_DIE}",
    ),
    Number.STRANGER_DIE: (rf"{_STRANGERS} (?:{_USES}|starts? (?:with|on|at)) {_DIE}",),
    Number.FATAL_WOUNDS: (
        rf"it takes (\d+) wounds? to kill(?: {_FOE})?",
        rf"(\d+) wounds? (?:to )?kills?(?: {_FOE})?",
        rf"{_FOE} (?:takes?|needs?|dies? after|ha(?:s|ve)) (\d+) wounds?(?: to (?:kill|die))?",
    ),
    Number.BAD_FORM: (rf"(?:a )?bad form {_COSTS}", r"you lose (\d+) points? for (?:a )?bad form"),
}


def tunings_in(text: str) -> list[Tuning]:
    found = ((which, re.fullmatch(form, text)) for which, forms in _FORMS.items() for form in forms)
    return [Tuning(which, int(match[1])) for which, match in found if match][:1]
