"""What a setback in a quest costs, and what its end gives back. A repealed rule costs and gives nothing."""

from typing import TYPE_CHECKING

from roadtrip_voice.games.bedfellows.sheet import BROKE, REPUTATIONS, WEALTH_BANDS, Sheet
from roadtrip_voice.games.core.step import Step

if TYPE_CHECKING:
    from roadtrip_voice.games.bedfellows.table import Bedfellows

_HURTS, _SHAMES = ("force", "daring"), ("stealth", "trick", "talk")


def _stands(step: Step, rule: str) -> bool:
    return rule not in step.board.rulebook.repealed_bedfellows


def pay(step: Step, sheet: Sheet, approach: str) -> None:
    """In the coin that fits the approach, or else in gold, or else in damage."""
    if approach in _SHAMES and sheet.reputation - 1 in REPUTATIONS and _stands(step, "3.5"):
        sheet.reputation -= 1
        sheet.reputation_paid += 1
        step.say("Lose one reputation.")
    elif approach not in _HURTS and sheet.wealth != BROKE and _stands(step, "2"):
        sheet.wealth = WEALTH_BANDS[WEALTH_BANDS.index(sheet.wealth) - 1]
        sheet.bands_paid += 1
        step.say("Lose some gold.")
    elif _stands(step, "14"):
        sheet.damage += 1
        step.say("One damage.")


def give_tokens(step: Step, play: "Bedfellows") -> None:
    """To those who have none, so that a token stays worth having."""
    given = [player for player in play.party(step) if not play.peek(player).tokens and _stands(step, "10")]
    for player in given:
        play.sheet(player).tokens += 1
    if given:
        step.say("Have a token." if len(step.seats.awake) == 1 else f"A token for {step.names(given)}.")
    if given and not play.taught_tokens:
        play.taught_tokens = True
        step.say("To be sure of a deed, say: I use my token.")


def rest(step: Step, play: "Bedfellows") -> None:
    """It lifts curses too, since nobody alone has anyone else to do that."""
    mended = False
    for sheet in (play.sheets[player] for player in play.party(step) if player in play.sheets):
        before = vars(sheet).copy()
        sheet.damage, sheet.drinks, sheet.cursed = 0, 0, False
        sheet.reputation = min(sheet.reputation + sheet.reputation_paid, REPUTATIONS[-1])
        sheet.wealth = WEALTH_BANDS[
            min(WEALTH_BANDS.index(sheet.wealth) + sheet.bands_paid, len(WEALTH_BANDS) - 1)
        ]
        sheet.reputation_paid = sheet.bands_paid = 0
        mended |= vars(sheet) != before
    if mended:
        step.say("Sleep mends everything.")
