"""Rules 2, 3, 3.5 and 6: wealth, lies, reputation and rumours."""

from roadtrip_voice.games.bedfellows.sheet import BROKE, REPUTATIONS, WEALTH_BANDS
from roadtrip_voice.games.bedfellows.table import Bedfellows, mechanic, own_sheet, verdict
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Number
from roadtrip_voice.text.words import number, sentence

USUAL_STRANGER_DIE = 8


def band(wealth: int) -> str:
    return f"a d {number(wealth)}" if wealth else "broke"


@mechanic("2", "BigPurchase")
def big_purchase(step: Step, heard: Heard, play: Bedfellows) -> None:
    """Rolls the band's usage die; a one or a two drops a band."""
    player, sheet = own_sheet(step, heard, play)
    if sheet.wealth == BROKE:
        raise Refusal(f"{step.name(player)} is broke")
    roll = step.roll(sheet.wealth)
    step.say(sentence(number(roll)))
    if roll > 2:
        step.say("The purse holds.")
        return
    sheet.wealth = WEALTH_BANDS[WEALTH_BANDS.index(sheet.wealth) - 1]
    step.say(f"Ouch. {step.name(player)} is {'down to ' if sheet.wealth else ''}{band(sheet.wealth)}.")


@mechanic("2", "GetRicher")
def get_richer(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, sheet = own_sheet(step, heard, play)
    if sheet.wealth == WEALTH_BANDS[-1]:
        raise Refusal(f"{step.name(player)} is as rich as can be")
    sheet.wealth = WEALTH_BANDS[WEALTH_BANDS.index(sheet.wealth) + 1]
    step.say(f"{step.name(player)} is up to {band(sheet.wealth)}.")


def _strangers_die(step: Step, play: Bedfellows) -> int:
    is_usual = play.stranger_die == USUAL_STRANGER_DIE
    return rulings.tuned(step, Number.STRANGER_DIE, USUAL_STRANGER_DIE) if is_usual else play.stranger_die


@mechanic("3", "Lie")
def lie(step: Step, heard: Heard, play: Bedfellows) -> bool:
    """The stranger's die against reputation: higher once is sceptical, and twice is disbelief."""
    _, sheet = own_sheet(step, heard, play)
    roll = step.roll(_strangers_die(step, play))
    strike = roll > sheet.reputation
    play.strikes += strike
    step.say(sentence(f"{number(roll)}, against {number(sheet.reputation)}"))
    if play.strikes >= 2:
        verdict(step, heard, "The stranger doesn't believe a word.")
    elif strike:
        verdict(step, heard, "The stranger is sceptical.")
    else:
        verdict(
            step, heard, "The stranger believes that one." if play.strikes else "The stranger believes you."
        )
    return not strike


@mechanic("3", "NewStranger")
def new_stranger(step: Step, heard: Heard, play: Bedfellows) -> None:
    play.stranger_die, play.strikes = heard.slots.get("die", USUAL_STRANGER_DIE), 0
    step.say(f"A new stranger, with a d {number(_strangers_die(step, play))}.")


@mechanic("3.5", "Reputation")
def reputation(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, sheet = own_sheet(step, heard, play)
    if sheet.reputation + heard.slots["by"] not in REPUTATIONS:
        raise Refusal(f"{step.name(player)}'s reputation stays at {number(sheet.reputation)}, the limit")
    sheet.reputation += heard.slots["by"]
    step.say(f"{step.name(player)}'s reputation is {number(sheet.reputation)}.")


@mechanic("6", "Rumour")
def rumour(step: Step, heard: Heard, play: Bedfellows) -> None:
    """Even odds of true or partly true, which is secret until asked."""
    play.rumour_is_true = step.pick((False, True))
    step.say(sentence(f"They say {step.draw('rumours')}"))


@mechanic("6", "RumourTruth")
def rumour_truth(step: Step, heard: Heard, play: Bedfellows) -> None:
    if play.rumour_is_true is None:
        raise Refusal("You haven't heard a rumour yet")
    step.say("True, every word." if play.rumour_is_true else "Only partly true.")
