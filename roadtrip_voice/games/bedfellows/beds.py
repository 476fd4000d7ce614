"""Rule 15: each sleeper rolls the bed's die. Matching dice fall out, and triples break the bed."""

from collections import Counter

from roadtrip_voice.games.bedfellows.table import Bedfellows, mechanic, new_sheet, own_sheet, whole_party
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Number
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number

BED_DICE = {
    "sleeping bag": (Number.SLEEPING_BAG_DIE, 4),
    "rickety twin": (Number.TWIN_DIE, 6),
    "queen": (Number.QUEEN_DIE, 20),
}


@mechanic("15", "SleepInBed")
def sleep_in_bed(step: Step, heard: Heard, play: Bedfellows) -> None:
    party = whole_party(step, play)
    hosts = {player: host for player in party if (host := play.peek(player).pocket) in party}
    sleepers = [player for player in party if player not in hosts]
    die = rulings.tuned(step, *BED_DICE[heard.slots["bed"]])
    rolls = dict(zip(sleepers, step.throw([die] * len(sleepers)).faces, strict=True))
    matches = Counter(rolls.values())
    broken = max(matches.values()) >= 3
    fallen = [player for player, roll in rolls.items() if broken or matches[roll] > 1]
    squished = [player for player, host in hosts.items() if host in fallen]
    rested = [player for player in party if player not in fallen and player not in squished]

    step.say(*(f"{step.name(player)}, {number(roll)}." for player, roll in rolls.items()))
    if fallen:
        step.say("Crack! The bed breaks." if broken else f"Thud! {step.names(fallen)} fall out.")
        step.aside("That's a danger coin each.")
    if squished:
        step.say(f"{step.names(squished)}: squished dead, in a pocket.")
    if rested:
        step.say(f"A good night for {step.names(rested)}.")

    for player in rested:
        play.sheet(player).damage = play.sheet(player).drinks = 0
    for player in squished:
        play.sheets[player] = new_sheet(step)
    _morning(play, without_bed=fallen)


@mechanic("15", "SleepOnGround")
def sleep_on_ground(step: Step, heard: Heard, play: Bedfellows) -> None:
    _morning(play, without_bed=whole_party(step, play))
    step.say("A cold, lumpy night. That's a danger coin each.")


def _morning(play: Bedfellows, without_bed: list[PlayerId]) -> None:
    for player in without_bed:
        play.sheet(player).danger += 1
    for sheet in play.sheets.values():
        sheet.pocket = sheet.heist = None


@mechanic("15", "SleepInPocket")
def sleep_in_pocket(step: Step, heard: Heard, play: Bedfellows) -> None:
    """A pocket sleeper does not roll, and is squished dead if the host falls out or the bed breaks."""
    player, sheet = own_sheet(step, heard, play)
    host = step.player(heard, "host")
    if host == player:
        raise Refusal("You don't fit in your own pocket")
    for someone in (player, host):
        if someone not in play.party(step):
            raise Refusal(f"{step.name(someone)} won't be in the bed")
    if play.peek(host).pocket is not None or any(other.pocket == player for other in play.sheets.values()):
        raise Refusal("No pockets inside pockets")
    sheet.pocket = host
    step.say(f"{step.name(player)} curls up in {step.name(host)}'s pocket.")
