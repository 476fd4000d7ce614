"""Scoring by a house rule: "I saw a yellow car", "two cows for Maya", "Oliver swore"."""

from roadtrip_voice.games.adventure import rules as adventure
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host.lobby import tally
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Scoring
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number, sentence

MOST_AT_ONCE = 12


@command("ClaimThing", "ReportDeed")
def claim(step: Step, heard: Heard) -> None:
    """Anyone may say what they, or anyone else, saw or did."""
    player = step.player(heard)
    _score(step, heard, _scoring_for(step, heard, player), player, by=step.speaker(heard))


@command("ScoreThing")
def score_thing(step: Step, heard: Heard) -> None:
    """Handing a thing to somebody else is an award like any other, unless it costs them."""
    player = step.player(heard)
    scoring = _scoring_for(step, heard, player)
    by = step.speaker(heard, presumed=None if player == step.shotgun else step.shotgun)
    if scoring.points > 0 and by != player and by not in adventure.awarders(step, player):
        raise Refusal(f"{adventure.who_scores(step, player)}, but {step.name(player)} can claim it")
    _score(step, heard, scoring, player, by)


@command("ThingWorth")
def thing_worth(step: Step, heard: Heard) -> None:
    step.say(*(sentence(scoring.in_words) for scoring in _scorings(step, heard)))


def _scorings(step: Step, heard: Heard) -> list[Scoring]:
    """Those for the thing that was named, the latest for each player or group."""
    thing, scorings = heard.slots["thing"], [scoring for _, scoring in rulings.scorings(step)]
    named = next((each for each in scorings if thing in (each.thing, each.reported)), None)
    if named is None:
        raise Refusal(f"No house rule scores {thing}")
    return list({each.who: each for each in scorings if rulings.about_the_same(each, named)}.values())


def _scoring_for(step: Step, heard: Heard, player: PlayerId) -> Scoring:
    """A rule of their own comes before a rule for everyone."""
    if (play := step.board.play) and not play.scored:
        raise Refusal(f"{play.title} has no score")
    scorings = sorted(_scorings(step, heard), key=lambda each: each.who == ANYONE)
    for scoring in scorings:
        if rulings.covers(step, scoring.who, player):
            return scoring
    raise Refusal(f"That rule is only for {scorings[0].who}")


def _score(step: Step, heard: Heard, scoring: Scoring, player: PlayerId, by: PlayerId) -> None:
    count: int = 1 if scoring.once else heard.slots.get("count", 1)
    if count > MOST_AT_ONCE:
        raise Refusal(f"{number(MOST_AT_ONCE)} is the most at once")
    play = adventure.game_to_score(step, heard)
    if scoring.once:
        if scoring.thing in play.claimed:
            raise Refusal("Only the first scores that, and it has been claimed")
        play.claimed.append(scoring.thing)
    if not step.score(player, count * scoring.points, by=[by]):
        raise Refusal(f"{step.name(player)} has no points to lose")
    step.say(tally(step, player))
