"""Rules 9, 10, 13, 14, 14.5 and 17: tokens, danger coins, thievery, damage, retiring and drink."""

from itertools import cycle, islice

from roadtrip_voice.games.bedfellows.sheet import Heist, Sheet
from roadtrip_voice.games.bedfellows.table import (
    Bedfellows,
    drum_out,
    flip,
    how_many,
    is_for_a_deed,
    mechanic,
    new_sheet,
    own_sheet,
    sheet_owner,
    verdict,
)
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Number
from roadtrip_voice.text.words import counted, listed, number, sentence

MIXED_SUCCESS = 4  # the lowest die of thievery that does not fail
FULL_SUCCESS = 6


@mechanic("9", "DontKnowYou")
def dont_know_you(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, sheet = own_sheet(step, heard, play)
    sheet.tokens += 1
    step.say(f"{step.name(player)}, {counted(sheet.tokens, 'token')}.")


@mechanic("10", "GiveToken")
def give_token(step: Step, heard: Heard, play: Bedfellows) -> None:
    """The reward for a tough choice."""
    step.only(heard, [play.gm], "Only the Die Rector hands out tokens")
    dont_know_you(step, heard)


@mechanic("10", "DangerCheck")
def danger_check(step: Step, heard: Heard, play: Bedfellows) -> bool:
    """Flips every danger coin and damage coin. All heads succeeds and adds one; failure goes back to one."""
    player, sheet = own_sheet(step, heard, play)
    heads = flip(step, sheet.danger + max(0, sheet.damage - sheet.drinks))
    told = heads if all(heads) else heads[: heads.index(False) + 1]
    step.say(drum_out(["heads" if head else "tails" for head in told]))
    sheet.heist = None
    if all(heads):
        _succeed(step, heard, sheet)
    else:
        play.set_counter("danger", player, rulings.starting(step, "danger", 1))
        verdict(step, heard, "You fail.")
    return all(heads)


@mechanic("10", "SpendToken")
def spend_token(step: Step, heard: Heard, play: Bedfellows) -> bool:
    _, sheet = own_sheet(step, heard, play)
    _spend(sheet, 1)
    sheet.heist = None
    _succeed(step, heard, sheet)
    return True


def _succeed(step: Step, heard: Heard, sheet: Sheet) -> None:
    sheet.danger += 1
    verdict(step, heard, "You succeed!")
    if not is_for_a_deed(heard):
        step.aside(sentence(f"{counted(sheet.danger, 'danger coin')} now"))


def _spend(sheet: Sheet, tokens: int) -> None:
    if tokens > sheet.tokens:
        raise Refusal(f"You have {'only ' if sheet.tokens else ''}{counted(sheet.tokens, 'token')}")
    sheet.tokens -= tokens


@mechanic("13", "Thievery")
def thievery(step: Step, heard: Heard, play: Bedfellows) -> bool:
    """One d6, plus one for each token, less one for each drink."""
    _, sheet = own_sheet(step, heard, play)
    tokens = heard.slots.get("tokens", 0)
    _spend(sheet, tokens)
    dice = 1 + tokens - sheet.drinks
    sheet.heist = Heist(list(step.throw([_thieves_die(step)] * dice).faces), drinks_to_cancel=max(0, -dice))
    _judge_thievery(step, heard, sheet.heist.dice, may_be_critical=True)
    return max(sheet.heist.dice, default=0) >= MIXED_SUCCESS


@mechanic("13", "OneMoreDie")
def one_more_die(step: Step, heard: Heard, play: Bedfellows) -> None:
    """A die bought afterwards rules out a critical."""
    _, sheet = own_sheet(step, heard, play)
    if sheet.heist is None:
        raise Refusal("Roll for thievery first")
    _spend(sheet, 1)
    if sheet.heist.drinks_to_cancel:
        sheet.heist.drinks_to_cancel -= 1
    else:
        sheet.heist.dice.append(step.roll(_thieves_die(step)))
    _judge_thievery(step, heard, sheet.heist.dice, may_be_critical=False)


def _thieves_die(step: Step) -> int:
    return rulings.tuned(step, Number.THIEVERY_DIE, 6)


def _judge_thievery(step: Step, heard: Heard, dice: list[int], *, may_be_critical: bool) -> None:
    step.say(drum_out([number(die) for die in dice]) if dice else "The potions leave you no dice.")
    highest = max(dice, default=0)
    if may_be_critical and sum(die >= FULL_SUCCESS for die in dice) >= 2:
        verdict(step, heard, "A critical success!")
    elif highest >= FULL_SUCCESS:
        verdict(step, heard, "You succeed!")
    else:
        verdict(step, heard, "A mixed success." if highest >= MIXED_SUCCESS else "You fail.")


@mechanic("14", "Damage")
def damage(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, sheet = own_sheet(step, heard, play)
    sheet.damage += how_many(heard)
    step.say(f"{step.name(player)}, {counted(sheet.damage, 'damage coin')}.")


@mechanic("14", "SatOut")
def sat_out(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, sheet = own_sheet(step, heard, play)
    sheet.damage = 0
    step.say(f"{step.name(player)} is rested, with no damage.")


@mechanic("14.5", "Height")
def height(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, sheet = own_sheet(step, heard, play)
    sheet.height_feet = heard.slots["feet"]
    step.say(f"{step.name(player)}, {counted(sheet.height_feet, 'foot', 'feet')} tall.")


@mechanic("14.5", "Retire")
def retire(step: Step, heard: Heard, play: Bedfellows) -> None:
    """More damage than height in feet is death. Dead or not, the damage becomes the party's tokens."""
    player = sheet_owner(step, heard, play)
    if not step.agreed(
        heard,
        f"retire {play.number}",
        [player],
        "retire your character for good?",
        "Your damage becomes the others' tokens.",
    ):
        return
    sheet, name = play.peek(player), step.name(player)
    step.say(
        f"{name} dies. Tell us how." if sheet.damage > sheet.height_feet else f"{name} retires. Tell us how."
    )
    heirs = [
        other for other in step.seats.clockwise_from(player) if other in play.party(step) and other != player
    ]
    dealt = list(islice(cycle(heirs), sheet.damage))
    for heir in dealt:
        play.sheet(heir).tokens += 1
    if dealt:
        shares = (
            f"{counted(dealt.count(heir), 'token')} to {step.name(heir)}" for heir in dict.fromkeys(dealt)
        )
        step.say(sentence(listed(shares)))
    play.sheets[player] = new_sheet(step)


@mechanic("17", "Drink")
def drink(step: Step, heard: Heard, play: Bedfellows) -> None:
    """Each drink cancels a damage coin and a thievery die, until the next bed."""
    player, sheet = own_sheet(step, heard, play)
    sheet.drinks += how_many(heard)
    step.say(f"Glug. {step.name(player)}, {counted(sheet.drinks, 'potion')}.")
