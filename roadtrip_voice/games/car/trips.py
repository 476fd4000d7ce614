"""Trips: the greeting at every start, a new trip, and how this one went."""

from dataclasses import dataclass, field
from typing import ClassVar

from roadtrip_voice.games.car import names, seating, standings
from roadtrip_voice.games.car.enrolment import GameOffer, enrol
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.seats import DRIVER, MOST_ABOARD, SHOTGUN
from roadtrip_voice.games.core.state import Board
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.games.host.lobby import front_seats
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import counted, listed, sentence

_BACK = "I'm back"


def greet(step: Step, invite: bool) -> None:
    """After a power cut: the Driver, the Shotgun and the game, in one sentence. Quiet survives."""
    play, wake_word = step.board.play, step.context.wake_word
    step.moment.dormant = True
    if step.cabin.quiet:
        return
    if not step.people:
        step.say(f"Hello! I keep the score. To talk to me, say {wake_word} first, and then what you want.")
        if invite:
            step.moment.dormant, step.cabin.questions = False, []
            step.begin_move(None, "NewPlayer")
            enrol(step, first_start=True)
        else:
            step.say(f"To join, {step.tip('new player')}.")
        return
    step.say(front_seats(step, f"we're playing {play.title}") if play else front_seats(step))
    busy = step.cabin.busy is not None and step.cabin.busy == step.seats.driver
    if busy:
        step.say(f"{step.name(step.cabin.busy)} is still down as busy.")
    voiceless = [player for player in step.seats.aboard if not step.people[player].voice]
    if voiceless and invite and step.context.listening:
        name = step.name(voiceless[0])
        tip = step.tip(f"learn {name}'s voice")
        step.say(f"I haven't heard {name} yet, so {tip}.")
    elif step.question or step.cabin.music.on:
        step.aside(f"When you're ready, {step.tip('carry on')}.")
    elif busy:
        step.aside(f"To join in, {step.tip(_BACK)}.")
    elif step.board.arrived:
        step.aside("For fresh scores, tell me it's a new trip.")
    elif len(step.seats.aboard) == 1 and play is None and invite:
        step.moment.dormant = False
        step.ask(GameOffer(move=step.new_id()))


@command("NewTrip")
def new_trip(step: Step, heard: Heard) -> None:
    """Unfinished games end with the trip. The rulebook is kept, and the seats until others are named."""
    outcome = "This trip's scores are kept, and the next starts from nothing."
    if not step.agreed(heard, "trip", None, "File this trip and start a new one?", outcome):
        return
    standings.close_trip(step)
    old = step.board
    step.board = Board(
        seed=old.seed,
        trip=old.trip + 1,
        seats=old.seats,
        games_started=old.games_started,
        rulebook=old.rulebook,
        jottings=old.jottings,
        appointments=old.appointments,
        taste=old.taste,
        ages=old.ages,
        quiz_rungs=old.quiz_rungs,
        drawn=old.drawn,
        last_won=old.last_won,
        last_trip_winners=old.last_trip_winners,
    )
    step.seats.asleep = []
    step.cabin.questions, step.cabin.busy, step.cabin.unclear, step.cabin.woke_by_speaking = [], None, {}, []
    step.say("A new trip!")
    step.ask(WhoSits(seat=DRIVER))


@dataclass(kw_only=True)
class WhoSits(Question, tag="who-sits"):
    seat: str

    asks_for: ClassVar = "seat"
    answers: ClassVar = ("Who", "Nobody", "Everyone", "SomeoneNew", "Cancel")
    choices: ClassVar = "which name, or is it someone new"

    def prompt(self, step: Step) -> None:
        step.say("Who's driving?" if self.seat == DRIVER else "Who has shotgun?")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Everyone":
            step.say(front_seats(step))
            return
        if heard.intent == "Who":
            if heard.speaker is None and heard.slots["player"] == ME:
                step.say("Tell me your name.")
                step.ask(self)
                return
            player = step.known_player(heard)
            if player not in step.seats.aboard and len(step.seats.aboard) >= MOST_ABOARD:
                step.seats.leave(step.seats.aboard[-1])
            changes_driver = self.seat == DRIVER and player != step.seats.driver
            if changes_driver and seating.needs_leave_to_drive(step, player, heard.speaker):
                self._ask_for_leave(step, player, heard)
                return
            step.seats.join(player, self.seat)
        elif (holder := step.seats.holder(self.seat)) is not None:
            step.seats.join(holder)
        self.silence(step)
        if heard.intent == "SomeoneNew":
            enrol(step, first_start=False)

    def _ask_for_leave(self, step: Step, player: PlayerId, heard: Heard) -> None:
        """Whatever the grown-up says, the next seat is asked about afterwards."""
        if player not in step.seats.aboard:
            step.seats.join(player)
        self.silence(step)
        step.obey(Heard("TakeSeat", {"player": step.name(player), "seat": DRIVER}, heard.speaker))

    def silence(self, step: Step) -> None:
        step.ask(WhoSits(seat=SHOTGUN) if self.seat == DRIVER else WhoElse(were_aboard=step.seats.aboard))


@dataclass(kw_only=True)
class WhoElse(Question, tag="who-else"):
    """The back seat stays as it was until somebody is named for it."""

    were_aboard: list[PlayerId]
    named: list[PlayerId] = field(default_factory=list)

    asks_for: ClassVar = "aboard"
    answers: ClassVar = ("Aboard", "Everyone", "Nobody", "No", "SomeoneNew", "Cancel")
    choices: ClassVar = "which names, or is that all"

    def prompt(self, step: Step) -> None:
        step.say("Anyone else?" if self.named else "Who else is aboard?")

    def answered(self, step: Step, heard: Heard) -> None:
        seats = step.seats
        if heard.intent == "Everyone":
            self.silence(step)
            return
        front = [player for player in seats.aboard if player not in seats.passengers]
        joined = [player for player in seats.passengers if player not in self.were_aboard]
        everyone = dict.fromkeys([*self.named, *joined, *names.everyone_named(step, heard)])
        self.named = [player for player in everyone if player in step.people and player not in front]
        self.named = self.named[: MOST_ABOARD - len(front)]
        seats.passengers = list(self.named)
        seats.asleep = [player for player in seats.asleep if player in seats.aboard]
        if heard.intent in ("Nobody", "No"):
            self.silence(step)
            return
        step.ask(self)
        if heard.intent == "SomeoneNew":
            enrol(step, first_start=False)

    def silence(self, step: Step) -> None:
        step.say(front_seats(step))
        if step.seats.passengers:
            step.say(f"In the back: {step.names(step.seats.passengers)}.")


@command("TripReport")
def trip_report(step: Step, heard: Heard) -> None:
    board = step.board
    step.say(sentence(f"{counted(board.games_finished, 'game')} finished on this trip"))
    has_a_leader = board.games_finished > 1 and bool(standings.leaders(board.standings))
    if has_a_leader:
        step.say(standings.lead(step))
    if unfinished := [play.title for play in board.plays.values()]:
        step.aside(sentence(f"{listed(unfinished)} {'are' if unfinished[1:] else 'is'} still going"))
    for place, result in enumerate(reversed(board.results)):
        title = step.context.games[result.game].title
        say = step.aside if place or has_a_leader else step.say
        say(f"{step.names(result.winners)} won {title}." if result.winners else f"We played {title}.")
