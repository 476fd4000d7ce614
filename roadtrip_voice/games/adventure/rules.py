"""The Adventure: a story told in turns, where the Shotgun gives points and calls Bad Form."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.adventure.seat import TIPS_ALONE, RefereeAsPassenger
from roadtrip_voice.games.b_movie import prompt
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.play import Memory, Play
from roadtrip_voice.games.core.question import Question, RollCall
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import lobby
from roadtrip_voice.games.host.lobby import tally
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Number, Power
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number, sentence


@dataclass
class Call:
    """A call of Bad Form, open to appeal until the score next changes."""

    by: PlayerId
    on: PlayerId
    took: int
    score_changes: int
    appealed: bool = False


@dataclass
class LateCounter:
    """A Driver who was silent may still counter, until the next move."""

    driver: PlayerId
    move: int


@dataclass(kw_only=True)
class TwistOffered(Memory, tag="twist-offered"):
    """Outside the game, so that no undo brings a second offer."""

    game_number: int = 0


@dataclass(kw_only=True)
class Adventure(RefereeAsPassenger, tag="adventure"):
    call: Call | None = None
    late_counter: LateCounter | None = None

    game: ClassVar = "adventure"
    title: ClassVar = "the Adventure"
    fewest_players: ClassVar = 3
    led_by_starter: ClassVar = False
    pitch: ClassVar = "you tell a tall tale about this drive"
    lesson: ClassVar = (
        "You tell one fantastic story, as yourselves, taking turns as GM. The Driver scores by using the "
        "scenery, Passengers by asking interesting questions, and the Shotgun by playing fitting music. "
        "The Shotgun gives the points: say {wake}, and tell me who gets one. Anyone else can reward the "
        "Shotgun. Boring bits are Bad Form, and cost a point. Pay a point to seize control of the story, "
        "unless the GM pays one to counter. Most points wins."
    )

    def begin(self, step: Step, heard: Heard) -> None:
        driver = step.seats.driver
        pretend = driver is not None and not step.is_person(driver)
        self.gm = driver if pretend else next(iter(step.able_players() or step.seats.awake), None)
        step.say("The adventure begins.")
        self.take_seat(step)
        if heard.intent != "Start":
            return
        if pretend:
            step.say(f"To give a point, {step.tip(f'point to {step.name(driver)}')}.")
        else:
            step.say(f"{step.name(self.gm)}, something strange happens. What is it?")

    def tips(self, step: Step, player: PlayerId | None) -> Iterator[str]:
        call = self.open_call()
        if len(step.seats.awake) == 1:
            yield from TIPS_ALONE
            return
        if call and not call.appealed and player != call.by:
            yield "If that Bad Form was unfair, you can appeal."
        if player == self.gm:
            yield "You're telling the story. Ask me for an opener or a twist, or pass the story on."
        givers = rulings.holders(step, Power.GIVE, _shotgun(step))
        if player in givers:
            yield f"You {'can give' if givers[1:] else 'give the'} points: just tell me who deserves one."
        if player in rulings.holders(step, Power.BAD_FORM, _shotgun(step)):
            yield "If someone's boring, call Bad Form on them."
        if player == step.shotgun:
            yield "You earn points by asking me for music that fits."
            return
        giver = next((step.name(other) for other in givers if other != player), "someone")
        if player is not None and player == step.seats.driver:
            yield f"Work the scenery into the story, and {giver} may give you a point."
        elif player != self.gm:
            yield f"Ask {step.name(self.gm)} good questions about the story, and {giver} gives you points."
        if player != self.gm and self.points.get(player or 0):
            yield "You can spend a point to seize control of the story."
        if step.shotgun is not None and player in (None, *awarders(step, step.shotgun)):
            yield f"If the music fits, tell me {step.name(step.shotgun)} gets a point."

    def opener(self, step: Step) -> str:
        return sentence(f"Try this: {step.draw('openers')}")

    def stalled(self, step: Step) -> None:
        """Once a game. A Driver with nobody awake beside them may well want the silence."""
        offered = step.memory(TwistOffered)
        if offered.game_number != self.number and set(step.seats.awake) - {step.seats.driver}:
            offered.game_number = self.number
            step.say("How about a twist?", sentence(step.draw("twists")))

    def open_call(self) -> Call | None:
        return self.call if self.call and self.call.score_changes == self.score_changes else None

    def forget(self, player: PlayerId) -> None:
        super().forget(player)
        if self.call and player in (self.call.by, self.call.on):
            self.call = None


@command("Award")
def award(step: Step, heard: Heard) -> None:
    """In another game, points are handed out only by those whom a house rule names."""
    play = step.board.play
    elsewhere = play is not None and not isinstance(play, Adventure)
    named = rulings.holders(step, Power.GIVE, _scorers(step)) if play and play.scored else []
    if elsewhere and not named:
        raise Refusal("Points are only handed out in the Adventure, or on the scoreboard")
    points, player = _points(step, heard), step.player(heard)
    giver = step.speaker(heard, presumed=None if player == step.shotgun else step.shotgun)
    if giver == player:
        raise Refusal("You can't score yourself")
    if elsewhere and giver not in named:
        raise Refusal(f"In this game, only {step.names(named, 'or')} can give points")
    if giver not in awarders(step, player):
        raise Refusal(who_scores(step, player))
    game_to_score(step, heard)
    step.score(player, points, by=[giver])
    step.say(tally(step, player))


def awarders(step: Step, player: PlayerId) -> list[PlayerId]:
    """The Shotgun awards the others, and anyone else awards the Shotgun, unless a house rule differs."""
    others = [other for other in step.seats.aboard if other != player]
    usual = others if player == step.shotgun or _scorers(step) else _shotgun(step)
    allowed = rulings.holders(step, Power.GIVE, usual)
    return others if allowed == [player] else [other for other in allowed if other != player]


def who_scores(step: Step, player: PlayerId) -> str:
    return f"{_only(step, awarders(step, player))} scores {step.name(player)}"


def _scorers(step: Step) -> list[PlayerId]:
    """Everyone, in a game where anyone may score anyone else."""
    return step.seats.aboard if step.board.play and step.board.play.anyone_scores else []


def _shotgun(step: Step) -> list[PlayerId]:
    return [] if step.shotgun is None else [step.shotgun]


def _only(step: Step, players: list[PlayerId]) -> str:
    if players == [step.shotgun]:
        return "Only the Shotgun"
    return (
        f"By the house rules, only {step.names(players, 'or')}" if players else "By the house rules, nobody"
    )


def _using(step: Step, heard: Heard, power: Power, doing: str) -> PlayerId:
    allowed = rulings.holders(step, power, _scorers(step) or _shotgun(step))
    return step.only(heard, allowed, f"{_only(step, allowed)} {doing}")


def game_to_score(step: Step, heard: Heard) -> Play:
    """With no game in play, a point resumes the Adventure or starts one."""
    if step.board.play is None:
        if Adventure.game in step.board.plays:
            lobby.resume(step, replace(heard, slots={"game": Adventure.game}))
        else:
            lobby.begin(step, heard, Adventure)
    assert step.board.play is not None
    return step.board.play


def _points(step: Step, heard: Heard) -> int:
    points: int = heard.slots.get("points", 1)
    most = (step.board.play or Adventure).most_points
    if points > most:
        raise Refusal(f"{number(most)} points is the most at once")
    if points < 1:
        raise Refusal("One point is the least")
    return points


@command("Deduct")
def deduct(step: Step, heard: Heard) -> None:
    play = step.board.play
    is_named = play and play.scored and heard.speaker in rulings.holders(step, Power.TAKE, [])
    if not (is_named or _scorers(step)):
        step.playing(Adventure)
    taker = _using(step, heard, Power.TAKE, "takes points away")
    player = step.player(heard)
    if not step.score(player, -_points(step, heard), by=[taker]):
        raise Refusal(f"{step.name(player)} has no points to take")
    step.say(tally(step, player))


@command("BadForm")
def bad_form(step: Step, heard: Heard) -> None:
    play = step.playing(Adventure)
    caller = _using(step, heard, Power.BAD_FORM, "calls Bad Form")
    player = step.player(heard)
    if player == caller:
        raise Refusal("You can't call Bad Form on yourself")
    took = -step.score(player, -rulings.tuned(step, Number.BAD_FORM, 1), by=[caller])
    play.call = Call(caller, player, took, play.score_changes)
    step.say("Bad Form.", tally(step, player))


@command("Appeal")
def appeal(step: Step, heard: Heard) -> None:
    play = step.playing(Adventure)
    call = play.open_call()
    if call is None:
        raise Refusal("There's no call to appeal")
    if call.appealed:
        raise Refusal("That call has been appealed already")
    appellant = step.speaker(heard, presumed=call.on)
    if appellant == call.by:
        raise Refusal("You can't appeal your own call")
    call.appealed = True
    Appeal(game_number=play.number, call=replace(call), replies={appellant: 1}, exempt=[call.by]).call_next(
        step
    )


@dataclass(kw_only=True)
class Appeal(RollCall, tag="appeal"):
    """Everyone else must agree. Silence is a no, except that a silent Driver abstains."""

    game_number: int
    call: Call

    asks_for: ClassVar = "vote"
    explained: ClassVar = "Yes means the call was unfair. If everyone agrees, the point goes back."

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, was {step.name(self.call.by)}'s call Bad Form?")

    def moot(self, step: Step) -> bool:
        return step.board.play is None or step.board.play.number != self.game_number

    def silence(self, step: Step) -> None:
        self.record(step, None if self.player == step.seats.driver else 0)

    def decided(self, step: Step) -> bool:
        return 0 in self.replies.values()

    def finish(self, step: Step) -> None:
        if self.decided(step):
            step.say("The call stands.")
            return
        ayes = [player for player, reply in self.replies.items() if reply]
        step.score(self.call.by, -1, by=ayes)
        step.score(self.call.on, self.call.took, by=ayes)
        step.say("Overturned.", tally(step, self.call.on), tally(step, self.call.by))

    def cancelled(self, step: Step) -> None:
        if call := step.playing(Adventure).open_call():
            call.appealed = False


@command("Seize")
def seize(step: Step, heard: Heard) -> None:
    play = step.playing(Adventure)
    challenger = step.speaker(heard)
    if challenger == play.gm:
        raise Refusal("You're already the GM")
    if not play.points.get(challenger):
        raise Refusal("You need a point to pay for that")
    if any(isinstance(question, Seizure) for question in step.cabin.questions):
        raise Refusal("One seizure at a time")
    lobby.back_from_busy(step, challenger)
    step.ask(Seizure(player=play.gm, game_number=play.number, challenger=challenger))


@dataclass(kw_only=True)
class Seizure(Question, tag="seizure"):
    """No point changes hands until the GM has answered."""

    game_number: int
    challenger: PlayerId

    asks_for: ClassVar = "counter"
    answers: ClassVar = ("Counter", "Yield", "Cancel")
    choices: ClassVar = "counter to keep the story, or yield"
    explained: ClassVar = "Counter, and you each lose a point. Yield the story, and you get their point."

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.challenger)} seizes control. {step.name(self.player)}, counter or yield?")

    def moot(self, step: Step) -> bool:
        play = step.board.play
        if play is None or play.number != self.game_number or play.gm in (None, self.challenger):
            return True
        return self.challenger not in step.seats.awake or not play.points.get(self.challenger)

    def lapsed(self, step: Step) -> bool:
        play = step.playing(Adventure)
        return super().lapsed(step) or play.gm != self.player or not play.points.get(play.gm or 0)

    def lapse(self, step: Step) -> None:
        """Passing the story on does not dodge a seizure: the new GM is asked instead."""
        play = step.playing(Adventure)
        if play.gm != self.player:
            step.ask(replace(self, player=play.gm))
        elif play.points.get(play.gm or 0):
            self.silence(step)
        else:
            self._hand_over(step)

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yield":
            self._hand_over(step)
            return
        assert self.player is not None
        step.score(self.challenger, -1, by=[self.challenger])
        step.score(self.player, -1, by=[self.player])
        step.say("Countered.", tally(step, self.player), tally(step, self.challenger))

    def silence(self, step: Step) -> None:
        self._hand_over(step)
        if self.player is not None and self.player == step.seats.driver:
            step.playing(Adventure).late_counter = LateCounter(self.player, step.move)

    def _hand_over(self, step: Step) -> None:
        assert self.player is not None
        play = step.playing(Adventure)
        step.score(self.challenger, -1, by=[self.challenger])
        step.score(self.player, 1, by=[self.challenger])
        play.gm = self.challenger
        step.say(play.whose_turn(step), tally(step, self.player), tally(step, self.challenger))


@command("Counter")
def counter_late(step: Step, heard: Heard) -> None:
    play = step.playing(Adventure)
    if any(isinstance(question, Seizure) for question in step.cabin.questions):
        raise Refusal("Only the GM counters, when asked")
    late = play.late_counter
    if late is None or not step.history or step.history[-1].origin != late.move:
        raise Refusal("There's nothing to counter")
    driver = step.only(heard, [late.driver], "Only the Driver may counter late")
    step.score(driver, -2, by=[driver])  # the point they were handed, and the one a counter costs
    play.gm, play.late_counter = driver, None
    step.say("Countered.", play.whose_turn(step), tally(step, driver))


@command("Twist")
def twist(step: Step, heard: Heard) -> None:
    """With no Adventure to twist, "another twist" after a movie prompt is about that prompt's card."""
    if prompt.cards(step) and not isinstance(step.board.play, Adventure):
        prompt.deal(step, "plot twist")
    else:
        step.say(sentence(step.draw("twists")))


@command("CarAction")
def car_action(step: Step, heard: Heard) -> None:
    step.say(sentence(step.draw("car-actions")))
