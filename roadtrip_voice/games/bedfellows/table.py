"""The game's state, and who may change whose sheet."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, ClassVar

from roadtrip_voice.games.bedfellows import quests, rector
from roadtrip_voice.games.bedfellows.sheet import Sheet
from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Command, Refusal, Step, command
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Number
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number, sentence

MOST_AT_ONCE = 12

_BOUNDS = {"danger": (1, 100), "damage": (0, 100), "tokens": (0, 100), "reputation": (1, 12)}


@dataclass(kw_only=True)
class Bedfellows(Play, tag="bedfellows"):
    sheets: dict[PlayerId, Sheet] = field(default_factory=dict)
    stranger_die: int = 8
    strikes: int = 0
    rumour_is_true: bool | None = None  # otherwise only partly true; None before the first
    journeys: int = 0
    foe_wounds: int = 0
    quest: rector.Quest | None = None  # of the Referee's making, like the scene
    scene: rector.Scene | None = None
    awaits_a_player: bool = False  # the Referee had a scene to play, and nobody was free
    taught_tokens: bool = False

    game: ClassVar = "bedfellows"
    title: ClassVar = "Strange Bedfellows"
    fewest_players: ClassVar = 2
    scored: ClassVar = False
    counters: ClassVar = ("danger", "damage", "tokens", "reputation")
    gm_title: ClassVar = "Die Rector"
    blank_view: ClassVar = {"sheets": {}, "quest": None}
    deck_readers: ClassVar = {"quests": quests.read}
    pitch: ClassVar = "you go on a silly quest, and I roll the dice"
    lesson: ClassVar = (
        "It's a story game with no score. The Die Rector runs the world, and I'm the dice and the sheets. "
        "When you try something risky, ask me for a danger check. I flip all your coins, and you need all "
        "heads. Success adds a coin, so luck runs out. Damage adds more coins, until you sleep in a bed. "
        "Tokens buy success, and you earn one by telling a character, I don't know you. To learn any rule, "
        "say {wake}, and ask me to explain it."
    )

    def begin(self, step: Step, heard: Heard) -> None:
        if (tuned := new_sheet(step)) != Sheet():
            self.sheets = {player: deepcopy(tuned) for player in step.seats.aboard}
        if self.referee_plays(step.seats):
            self.gm = REFEREE
            step.say("Strange Bedfellows.", f"We're short of players, so {self.referees_part(step.seats)}.")
            rector.carry_on(step)
            return
        self.gm = step.speaker(heard)
        step.say("Strange Bedfellows.")
        if sorted(player in step.grown_ups for player in step.seats.awake) == [False, True]:
            step.ask(rector.RectorOffer(rector=self.gm))
            return
        step.say(self.whose_turn(step))
        if len(step.seats.awake) == self.fewest_players:
            step.aside(f"If you'd both rather play, {step.tip('you be the Die Rector')}.")
        step.say(self.opener(step))

    def opener(self, step: Step) -> str:
        """A scene, and one thing to do in it."""
        if self.gm == REFEREE and isinstance(self.question, rector.Deed):
            return rector.suggestion(step)
        if self.gm == REFEREE:
            return f"To go on, {step.tip('what happens next')}."
        scene = sentence(step.draw("opening-scenes"))
        hero = next((player for player in step.able_players(after=self.gm) if player != self.gm), None)
        if hero is None or "10" in step.board.rulebook.repealed_bedfellows:
            return f"{scene} Who will try?"
        return f"{scene} {step.name(hero)}, to try it, ask me for a danger check."

    def tips(self, step: Step, player: PlayerId | None) -> Iterator[str]:
        sheet = self.peek(player or 0)
        if self.gm == REFEREE:
            is_a_turn = isinstance(self.question, rector.Deed)
            yield rector.suggestion(step) if is_a_turn else "Ask me what happens next."
        if player == self.gm:
            tips = [
                ("", "You say what happens. If you're stuck, ask me for an opener."),
                ("10", "When someone takes a risk, ask me for a danger check for them."),
                ("14", "Tell me when someone takes damage, or earns a token."),
            ]
        else:
            tips = [
                *[("10", "Say what you do. If it's risky, ask me for a danger check.")]
                * (self.gm != REFEREE),
                *[("10", "You can spend a token to succeed for sure.")] * bool(sheet.tokens),
                *[("15", "Tell me you all sleep in a bed, and your damage heals.")] * bool(sheet.damage),
                ("18", "Tell me what you pick up, and I'll put it on your sheet."),
                ("", "Ask me to read your sheet."),
            ]
        tips += [
            ("7", "Tell me when you travel, by day or by night."),
            ("6", "Ask if there are any rumours."),
        ]
        yield from (tip for rule, tip in tips if rule not in step.board.rulebook.repealed_bedfellows)

    def referees_part(self, seats: Seats) -> str:
        return "I'm the Die Rector"

    def whose_turn(self, step: Step) -> str:
        if self.gm != REFEREE:
            return super().whose_turn(step)
        return "I'm the Die Rector." + (
            "" if self.question else f" To go on, {step.tip('what happens next')}."
        )

    def pass_to_referee(self, step: Step) -> None:
        self.gm = REFEREE
        step.say("I'm the Die Rector.")
        rector.carry_on(step)

    def settle(self, step: Step) -> None:
        """Someone left alone has nobody to run the world for, so the Referee runs it for them."""
        if self.gm == REFEREE:
            if self.awaits_a_player and step.able_players():
                rector.carry_on(step)
            return
        if self.referee_plays(step.seats):
            self.gm = REFEREE
            rector.carry_on(step)
        else:
            super().settle(step)

    def sheet(self, player: PlayerId) -> Sheet:
        return self.sheets.setdefault(player, Sheet())

    def peek(self, player: PlayerId) -> Sheet:
        """For reading, which must not count as a move."""
        return self.sheets.get(player, Sheet())

    def read_counter(self, name: str, player: PlayerId) -> int:
        return int(getattr(self.peek(player), name))

    def set_counter(self, name: str, player: PlayerId, value: int) -> None:
        least, most = _BOUNDS[name]
        setattr(self.sheet(player), name, max(least, min(value, most)))

    def party(self, step: Step) -> list[PlayerId]:
        """Who "we" are: every awake player but the Die Rector."""
        return [player for player in step.seats.awake if player != self.gm]

    def winnings(self, player: PlayerId) -> int:
        sheet = self.peek(player)
        return sheet.tokens + sheet.reputation + sheet.wealth - sheet.damage - sheet.cursed

    def forget(self, player: PlayerId) -> None:
        self.sheets.pop(player, None)

    def notes(self) -> Iterator[NoteId]:
        yield from rector.notes(self)
        for sheet in self.sheets.values():
            yield from sheet.pacts

    def view(self, step: Step) -> dict[str, Any]:
        shown = ("danger", "damage", "tokens", "reputation", "wealth", "height_feet", "drinks", "cursed")
        return {
            "quest": self.quest and {"goal": step.text(self.quest.goal), "ended": self.quest.ended},
            "sheets": {
                step.name(player): {name: getattr(sheet, name) for name in shown}
                | {
                    "pacts": [step.text(note) for note in sheet.pacts],
                    "inventory": {thing: count for count, thing in sorted(sheet.inventory.items())},
                }
                for player in step.seats.aboard
                for sheet in [self.peek(player)]
            },
        }


def new_sheet(step: Step) -> Sheet:
    """As the house rules have a character start."""
    usual = Sheet()
    return Sheet(
        wealth=rulings.tuned(step, Number.WEALTH_DIE, usual.wealth),
        height_feet=rulings.tuned(step, Number.HEIGHT, usual.height_feet),
    )


Mechanic = Callable[[Step, Heard, Bedfellows], bool | None]  # a roll returns whether it succeeded


def mechanic(rule: str, intent: str) -> Callable[[Mechanic], Command]:
    """A command that works in this game only, and only while its rule stands."""

    def mark(play_out: Mechanic) -> Command:
        def handler(step: Step, heard: Heard) -> None:
            play = step.playing(Bedfellows)
            if rule in step.board.rulebook.repealed_bedfellows:
                raise Refusal(f"Rule {rule} was repealed")
            succeeded, deed = play_out(step, heard, play), play.question
            if succeeded is not None and isinstance(deed, rector.Deed) and step.player(heard) == deed.player:
                deed.rolled(step, heard, succeeded)

        return command(intent)(handler)

    return mark


def is_for_a_deed(heard: Heard) -> bool:
    """The Referee called for this roll in a quest."""
    return "approach" in heard.slots


def verdict(step: Step, heard: Heard, words: str) -> None:
    """What a roll means, unless a quest is about to tell that as a story."""
    if not is_for_a_deed(heard):
        step.say(words)


def sheet_owner(step: Step, heard: Heard, play: Bedfellows) -> PlayerId:
    """A player changes only their own sheet, and the Die Rector anyone's."""
    player = step.player(heard)
    step.only(heard, [play.gm, player], f"Only {step.name(player)} or the Die Rector changes that sheet")
    return player


def own_sheet(step: Step, heard: Heard, play: Bedfellows) -> tuple[PlayerId, Sheet]:
    player = sheet_owner(step, heard, play)
    return player, play.sheet(player)


def whole_party(step: Step, play: Bedfellows) -> list[PlayerId]:
    if not play.party(step):
        raise Refusal("There's nobody awake but the Die Rector")
    return play.party(step)


def how_many(heard: Heard) -> int:
    """Of drinks, wounds or damage."""
    count: int = heard.slots.get("count", 1)
    if count not in range(1, MOST_AT_ONCE + 1):
        raise Refusal(f"From one to {number(MOST_AT_ONCE)} at a time, please")
    return count


def flip(step: Step, coins: int) -> list[bool]:
    """True for heads."""
    return [face == 2 for face in step.throw([2] * coins).faces]


def drum_out(faces: list[str]) -> str:
    """Holds back the last of them, as in "Heads, heads... tails"."""
    *first, last = faces
    return (f"{', '.join(first)}... {last}." if first else f"{last}.").capitalize()


@dataclass(kw_only=True)
class SheetQuestion(Question, tag=None):
    game_number: int

    def moot(self, step: Step) -> bool:
        return step.board.play is None or step.board.play.number != self.game_number
