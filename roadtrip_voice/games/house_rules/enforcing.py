"""Carrying out a rule's effects, and watching for the triggers that nobody need report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.events import Heard, Rolled, Undone
from roadtrip_voice.games.core.later import Appointment
from roadtrip_voice.games.core.state import CAR
from roadtrip_voice.games.core.step import Refusal, Step, Unclear
from roadtrip_voice.games.host import lobby
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.mechanisms import (
    DOER,
    Again,
    Effect,
    Every,
    Line,
    Order,
    Points,
    Reaching,
    Rule,
    Slots,
    Start,
    Table,
    Throw,
    Win,
)
from roadtrip_voice.games.table import holders
from roadtrip_voice.games.table.counters import POINTS, Gauge
from roadtrip_voice.games.table.dice import HEADS, Dice
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import listed, number, sentence

MOST_REPEATS = 4  # of one rule for one player, in the chain that one move sets off
LONGEST_CHAIN = 100


def is_about_the_doer(rule: Rule) -> bool:
    slots = (
        each.slots if isinstance(each, Order) else getattr(each, "whom", None) for each in rule.every_effect
    )
    return any(DOER[0] in (each or ()) for each in slots)


def is_a_penalty(rule: Rule) -> bool:
    """Anything but a plain reward."""
    return not (rule.only_scores and rule.points > 0)


@dataclass(frozen=True)
class Firing:
    step: Step
    doer: PlayerId | None  # who set it off. With nobody, "you" is everyone
    by: PlayerId | None = None  # who reported it
    count: int = 1  # as in "three cows"
    tables: tuple[Table, ...] = ()  # the rolls that led here

    def carry_out(self, effects: Sequence[Effect]) -> None:
        """An effect that cannot be done is passed over. If none can, that is the refusal."""
        step, refusals = self.step, []
        for effect in effects:
            said = len(step.reply)
            if not step.attempt(partial(self._do, effect)):
                refusals.append(str(step.reply[-1]))
                del step.reply[said:]
        if len(refusals) == len(effects):
            raise Refusal(refusals[0])
        step.refusal = ""

    def _do(self, effect: Effect) -> None:
        match effect:
            case Points():
                self._score(effect)
            case Order(intent, slots):
                self.step.perform(self._heard(intent, slots))
            case Line(text):
                self.step.say(sentence(text))
            case Table():
                self._roll_on(effect)
            case Again():
                self._roll_again()
            case Win(whom):
                self._end_game(whom)

    def _heard(self, intent: str, slots: Slots) -> Heard:
        given = dict(slots)
        if given.get("player") == ME and self.doer is None:
            given = {slot: value for slot, value in given.items() if slot != "player"} | {"group": holders.WE}
        if intent == "ChangeCounter":
            given["amount"] = given.get("amount", 1) * self.count
        return Heard(intent, given, self.doer, by_rule=True)

    def _players(self, whom: Slots) -> list[PlayerId]:
        return holders.players(self.step, self._heard("", whom))

    def _score(self, effect: Points) -> None:
        step, play = self.step, self.step.board.play
        if play is None or not play.scored:
            raise Refusal(f"{play.title} has no score" if play else "No game is in play")
        players, changed = self._players(effect.whom), []
        for player in players:
            points = (
                effect.points - play.points.get(player, 0) if effect.is_total else effect.points * self.count
            )
            changed += [player] * bool(step.score(player, points, by=[self.by or player]))
        if not changed:
            raise Refusal(f"{step.names(players)} {'have' if players[1:] else 'has'} no points to lose")
        step.say(*(lobby.tally(step, player) for player in changed))

    def _roll_on(self, table: Table) -> None:
        step = self.step
        if len(self.tables) > MOST_REPEATS:
            raise Refusal("The tables keep calling for more rolls, so I've stopped them")
        if not table.rows and (other := rulings.table_called(step, table.name)):
            table = replace(other, whom=table.whom)
        for thrower in self._players(table.whom) if table.whom else [self.doer]:
            total = table.dice.throw(step, thrower).total
            step.say(sentence(f"{step.name(thrower)}, " * bool(table.whom) + table.face(total)))
            for row in table.rows:
                gauge = Gauge.of(step.board, row.above)
                if row.above and not gauge.exists:
                    raise Refusal(f"I'm not counting {row.above} yet, so tell me how much everyone has")
                if (
                    total - (gauge.read(CAR if gauge.is_shared else thrower or CAR) if row.above else 0)
                    in row.totals
                ):
                    result = replace(self, doer=thrower, count=1, tables=(*self.tables, table))
                    step.attempt(partial(result.carry_out, row.effects))
                    break

    def _roll_again(self) -> None:
        if self.tables:
            self._roll_on(replace(self.tables[-1], whom=()))
            return
        throws = [each for each in self.step.effects if isinstance(each, Rolled) and each.player == self.doer]
        if not throws:
            raise Refusal("There's no throw to repeat")
        dice = Dice(tuple((count, sides) for sides, count in Counter(throws[-1].sides).items()))
        is_a_coin = dice.sides == [HEADS]
        self._do(Order("FlipCoin") if is_a_coin else Order("Roll", (("dice", str(dice)),)))

    def _end_game(self, whom: Slots | None) -> None:
        step, play = self.step, self.step.board.play
        if play is None:
            if not whom:
                step.say("Game over.")
                return
            winners = self._players(whom)
            step.say(f"{step.names(winners)} {'win' if winners[1:] else 'wins'}!")
            return
        play.bank()
        lobby.finish(step, play, winners=None if whom is None else self._players(whom) if whom else [])


def _unbidden(step: Step, rule_number: int, rule: Rule, doer: PlayerId | None) -> None:
    """Says which rule it is, since nobody asked for it. One that can do nothing says nothing."""
    said = len(step.reply)
    needs_a_name = doer is not None and isinstance(rule.effects[0], Line)
    step.say(f"House rule {number(rule_number)}" + (f", for {step.name(doer)}." if needs_a_name else "."))
    try:
        if step.attempt(partial(Firing(step, doer).carry_out, rule.effects)):
            return
    except Unclear:
        pass  # it needed a speaker, and there is none to ask for
    step.refusal = ""
    del step.reply[said:]


@dataclass(kw_only=True)
class Interval(Appointment, tag="rule-interval"):
    rule: int

    def keep(self, step: Step) -> None:
        for rule_number, rule in rulings.in_force(step).rules:
            if rule_number == self.rule and rule.trigger == Every(round(self.every_s)):
                _unbidden(step, rule_number, rule, None)


def begin(step: Step, adopted: int) -> None:
    """Starts a new rule's clock, and sets up its counters without waiting for the next game."""
    stop(step, adopted)
    rules = [rule for rule_number, rule in rulings.whole_book(step).rules if rule_number == adopted]
    for seconds in {rule.trigger.seconds for rule in rules if isinstance(rule.trigger, Every)}:
        later.schedule(step, Interval(rule=adopted, every_s=seconds), seconds)
    starts = [rule for rule in rules if rule.trigger == Start() and rule.game in (None, step.board.game)]
    effects = (each for rule in starts for each in rule.effects)
    for effect in effects:
        if now := _without_loss(step, effect):
            step.attempt(partial(Firing(step, None).carry_out, [now]))


def _without_loss(step: Step, effect: Effect) -> Effect | None:
    """What can be set up in the middle of a game: nothing that players have already won or lost."""
    play = step.board.play
    if isinstance(effect, Points):
        return effect if effect.is_total and play and play.scored and not any(play.points.values()) else None
    if not (isinstance(effect, Order) and effect.intent in ("SetCounter", "ChangeCounter")):
        return None
    slots = dict(effect.slots)
    gauge = Gauge.of(step.board, slots["counter"])
    is_untouched = not gauge.is_shared and len({gauge.read(player) for player in step.seats.aboard}) == 1
    if not gauge.exists or (is_untouched and effect.intent == "SetCounter"):
        return effect
    bounds = tuple(slot for slot in effect.slots if slot[0] != "amount")
    return replace(effect, slots=bounds) if "most" in slots else None


def stop(step: Step, rule: int) -> None:
    for interval in later.pending(step, Interval):
        if interval.rule == rule:
            later.cancel(step, interval)


class Watch:
    """Fires the rules that a step has set off, and those that they set off in turn."""

    def __init__(self, step: Step) -> None:
        self._step, self._seen, self._effects_seen = step, step.before, 0
        self._fired: Counter[tuple[int, Rule, PlayerId | None]] = Counter()

    def run(self) -> None:
        """A chain that would never end is taken back whole, and the move that began it stands."""
        step = self._step
        is_an_undo = any(isinstance(effect, Undone) for effect in step.effects) and not step.mending
        if not is_an_undo and any(self._set_off()):
            step.attempt(self._fire_all)
            step.refusal = ""
            self._catch_up()

    def _catch_up(self) -> None:
        self._seen, self._effects_seen = deepcopy(self._step.board), len(self._step.effects)

    def _fire_all(self) -> None:
        while due := list(self._set_off()):
            self._catch_up()
            self._fired.update(due)
            if max(self._fired.values()) > MOST_REPEATS or self._fired.total() > LONGEST_CHAIN:
                rules = sorted({each[0] for each, count in self._fired.items() if count > 1 or each in due})
                raise Refusal(_endless(rules))
            for each in due:
                _unbidden(self._step, *each)

    def _set_off(self) -> Iterator[tuple[int, Rule, PlayerId | None]]:
        step, board = self._step, self._step.board
        throws = [each for each in step.effects[self._effects_seen :] if isinstance(each, Rolled)]
        has_started = board.play is not None and board.games_started > self._seen.games_started
        for rule_number, rule in rulings.in_force(step).rules:
            match trigger := rule.trigger:
                case Start() if has_started:
                    yield rule_number, rule, None
                case Throw():
                    for each in throws:
                        if trigger.is_met(each.sides, each.faces, each.total):
                            yield rule_number, rule, each.player
                case Reaching():
                    yield from ((rule_number, rule, doer) for doer in self._reached(trigger))

    def _reached(self, trigger: Reaching) -> Iterator[PlayerId | None]:
        step, gauge = self._step, Gauge.of(self._step.board, trigger.counter)
        covered = [player for player in step.seats.aboard if rulings.covers(step, trigger.who, player)]
        for holder in [CAR] if gauge.is_shared else covered:
            change = self._points(holder) if trigger.counter == POINTS else self._counted(gauge, holder)
            if change and trigger.is_crossed(*change, gauge.start):
                yield None if holder == CAR else holder

    def _points(self, player: PlayerId) -> tuple[int, int] | None:
        """Before and now. A game that comes off the shelf has not changed."""
        if (play := self._step.board.play) is None:
            return None
        was = self._seen.plays.get(play.game)
        had = was.points.get(player, 0) if was and was.number == play.number else 0
        return had, play.points.get(player, 0)

    def _counted(self, gauge: Gauge, holder: PlayerId) -> tuple[int, int] | None:
        was, play = Gauge(self._seen, gauge.name), self._step.board.play
        is_the_same_game = self._seen.play and play and self._seen.play.number == play.number
        if not gauge.exists or (gauge.is_the_games and not is_the_same_game):
            return None
        return was.read(holder) if was.exists else gauge.start, gauge.read(holder)


def _endless(rules: list[int]) -> str:
    if len(rules) == 1:
        return f"House rule {number(rules[0])} keeps setting itself off, so I've stopped it"
    which = f"House rules {listed(map(number, rules))}" if len(rules) <= MOST_REPEATS else "Some house rules"
    return f"{which} keep setting each other off, so I've stopped them"
