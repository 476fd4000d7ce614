"""A new player: the name, said back; the seat; then a few lines. Nobody joins until all three are done."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games import lobby
from roadtrip_voice.games.car import names, practice
from roadtrip_voice.games.car.relearning import Lines
from roadtrip_voice.games.car.seating import check_room
from roadtrip_voice.games.core.events import Heard, Keep, NoteId, PlayerAdded
from roadtrip_voice.games.core.play import games
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.seats import DRIVER, MOST_ABOARD, PASSENGER, SHOTGUN
from roadtrip_voice.games.core.state import Person
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.language.words import listed, tidy
from roadtrip_voice.ports import PlayerId

MOST_KNOWN = 60
MISSES_BEFORE_SPELLING = 2


@dataclass
class Newcomer:
    first_start: bool = False  # "Anyone else?" follows
    name: str = ""
    seat: str = PASSENGER
    misses: int = 0


@command("NewPlayer")
def new_player(step: Step, heard: Heard) -> None:
    first_start = not step.people or any(
        isinstance(question, Enrolling) and question.newcomer.first_start for question in step.cabin.questions
    )
    enrol(step, first_start=first_start and step.context.listening)


def enrol(step: Step, *, first_start: bool) -> None:
    check_room(step)
    if len(step.people) >= MOST_KNOWN:
        raise Refusal("I know too many people, so forget someone first")
    step.ask(Name(newcomer=Newcomer(first_start)))


@dataclass(kw_only=True)
class Enrolling(Question, tag=None):
    newcomer: Newcomer

    def repeats(self, other: Question) -> bool:
        return isinstance(other, Enrolling)

    def silence(self, step: Step) -> None:
        step.say(f"When you're ready, {step.tip('new player')}.")

    def _missed(self, step: Step) -> None:
        """The name is asked twice, then spelled, then nicknames are offered until they run out."""
        newcomer = replace(self.newcomer, misses=self.newcomer.misses + 1)
        nicknames = names.free_nicknames(step)[:3]
        offers = newcomer.misses - MISSES_BEFORE_SPELLING - 1
        if offers < 0:
            step.ask(Name(newcomer=newcomer))
        elif offers < len(nicknames):
            step.ask(SayBack(newcomer=replace(newcomer, name=nicknames[offers])))
        else:
            Enrolling.silence(self, step)


@dataclass(kw_only=True)
class Name(Enrolling, tag="newcomer-name"):
    asks_for: ClassVar = "name"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 0.9

    @property
    def spelling(self) -> bool:
        return self.newcomer.misses >= MISSES_BEFORE_SPELLING

    def prompt(self, step: Step) -> None:
        if self.spelling:
            step.say("Spell it for me, or give me a nickname.")
        else:
            step.say("What shall I call you?" if self.newcomer.misses else "What's your name?")

    def takes(self, step: Step, heard: Heard) -> bool:
        """A parent may give a child's name, but other talk from a known voice is not a miss."""
        return heard.speaker is None or self._name(heard) is not None

    def _name(self, heard: Heard) -> str | None:
        text = heard.slots["text"]
        letters = self.spelling or all(len(word.strip(".,")) == 1 for word in text.replace("-", " ").split())
        return (names.spelled(text) if letters else None) or names.name_in(text)

    def answered(self, step: Step, heard: Heard) -> None:
        name = self._name(heard)
        if name is None:
            step.say("I missed that.")
            self._missed(step)
        elif not _is_returning(step, name) and (objection := names.objection(step, name)):
            step.say(f"{objection}, so you need a nickname.")
            self._missed(step)
        else:
            step.ask(SayBack(newcomer=replace(self.newcomer, name=name)))


def _is_returning(step: Step, name: str) -> bool:
    known = names.find(step, name)
    return known is not None and known not in step.seats.aboard


@dataclass(kw_only=True)
class SayBack(Enrolling, tag="confirm-name"):
    def prompt(self, step: Step) -> None:
        name = self.newcomer.name
        if _is_returning(step, name):
            step.say(f"The {name} I've met before?")
        else:
            offered = self.newcomer.misses > MISSES_BEFORE_SPELLING
            step.say(f"Shall I call you {name}?" if offered else f"{name}. Is that right?")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            step.ask(Seat(newcomer=self.newcomer))
        else:
            self._missed(step)

    def silence(self, step: Step) -> None:
        if self.newcomer.misses > MISSES_BEFORE_SPELLING:
            super().silence(step)
        else:
            self._missed(step)


@dataclass(kw_only=True)
class Seat(Enrolling, tag="newcomer-seat"):
    asks_for: ClassVar = "seat"
    answers: ClassVar = ("Seat", "Cancel")

    def prompt(self, step: Step) -> None:
        step.say("Driver, shotgun or passenger?")

    def answered(self, step: Step, heard: Heard) -> None:
        newcomer = replace(self.newcomer, seat=heard.slots["seat"])
        if (holder := step.seats.holder(newcomer.seat)) is None:
            _seated(step, newcomer)
        else:
            step.ask(GiveUpSeat(player=holder, newcomer=newcomer))

    def silence(self, step: Step) -> None:
        _seated(step, self.newcomer)


@dataclass(kw_only=True)
class GiveUpSeat(Enrolling, tag="give-up-seat"):
    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, is {self.newcomer.name} taking your seat?")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            _seated(step, self.newcomer)
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        _seated(step, replace(self.newcomer, seat=PASSENGER))


def _seated(step: Step, newcomer: Newcomer) -> None:
    known = names.find(step, newcomer.name)
    if step.context.listening and not (known and step.people[known].voice):
        step.ask(FirstLines(newcomer=newcomer, name=newcomer.name, owner=known))
    else:
        _welcome(step, newcomer, [])


@dataclass(kw_only=True)
class FirstLines(Lines, Enrolling, tag="first-lines"):
    def learned(self, step: Step) -> None:
        _welcome(step, self.newcomer, self.clips)


def _welcome(step: Step, newcomer: Newcomer, voice: list[NoteId]) -> None:
    """Checks again, since the car may have changed while the questions were asked."""
    known = names.find(step, newcomer.name)
    if known in step.seats.aboard or len(step.seats.aboard) >= MOST_ABOARD:
        step.say(f"There's no longer a place for {newcomer.name}.")
        return
    player = known or step.new_id()
    person = step.people.get(player, Person(newcomer.name))
    step.people[player] = replace(person, voice=voice or person.voice)
    if newcomer.first_start:
        _settle_in(step, player, newcomer.seat)
    else:
        step.seats.join(player, newcomer.seat)
    role = "a Passenger" if newcomer.seat == PASSENGER else f"the {newcomer.seat.title()}"
    step.say(f"Welcome, {person.name}. You're {role}.")
    if newcomer.first_start:
        step.ask(AnyoneElse(newcomer=Newcomer(first_start=True), move=step.new_id()))


@dataclass(kw_only=True)
class AnyoneElse(Enrolling, tag="anyone-else"):
    answers: ClassVar = ("Yes", "No", "Nobody", "ItWasMe")

    def prompt(self, step: Step) -> None:
        step.say("Anyone else?")

    def lapsed(self, step: Step) -> bool:
        return len(step.seats.aboard) >= MOST_ABOARD

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent in ("Yes", "ItWasMe"):
            enrol(step, first_start=True)
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        step.ask(GameOffer(move=step.new_id()))


@dataclass(kw_only=True)
class GameOffer(Question, tag="game-offer"):
    def prompt(self, step: Step) -> None:
        alone = len(step.seats.aboard) == 1
        step.say(
            "Would you like to practise, with two pretend players?"
            if alone
            else "Shall we start an adventure?"
        )

    def moot(self, step: Step) -> bool:
        return step.board.play is not None or not step.seats.aboard

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "No":
            self.silence(step)
        elif len(step.seats.aboard) == 1:
            practise(step, heard)
        else:
            step.obey(Heard("Start", {"game": "adventure"}, heard.speaker))

    def silence(self, step: Step) -> None:
        step.say(f"For ideas, {step.tip('help')}.")


@command("Practise")
def practise(step: Step, heard: Heard) -> None:
    if len(step.seats.aboard) != 1:
        raise Refusal("Practice is for one person alone")
    practice.begin(step)
    lobby.begin(step, replace(heard, intent="Start"), games()["adventure"])


@command("EndPractice")
def end_practice(step: Step, heard: Heard) -> None:
    step.say(lobby.front_seats(step))


@command("Rename")
def rename(step: Step, heard: Heard) -> None:
    name = names.name_in(heard.slots["name"])
    if name is None:
        raise Refusal("That's too long for a name")
    player = step.speaker(heard)
    if objection := names.objection(step, name, own=player):
        raise Refusal(f"{objection}, so pick a nickname")
    step.people[player] = replace(step.people[player], name=name)
    step.say(f"Hello, {name}.")


def add_from_files(step: Step, added: PlayerAdded) -> None:
    """With no seat given, takes the first that is free."""
    name = tidy(added.name)
    if objection := names.objection(step, name, spoken=False):
        raise RefereeError(f"{objection}. Choose another name or a nickname.")
    if len(step.seats.aboard) >= MOST_ABOARD or len(step.people) >= MOST_KNOWN:
        raise RefereeError(
            f"The limit is {MOST_ABOARD} players aboard, {MOST_KNOWN} known. Make room with `player forget`."
        )
    free = [seat for seat in (DRIVER, SHOTGUN, PASSENGER) if step.seats.holder(seat) is None]
    if added.seat and added.seat not in free:
        holder = step.name(step.seats.holder(added.seat))
        raise RefereeError(f"{holder} has the {added.seat}'s seat. Use --seat {listed(free, 'or')}.")
    player, voice = step.new_id(), [step.new_id() for _ in range(added.clips)]
    step.effects += [Keep(note, "", player, recorded=True) for note in voice]
    step.people[player] = Person(name, voice)
    _settle_in(step, player, added.seat or free[0])


def _settle_in(step: Step, player: PlayerId, seat: str) -> None:
    """Setting up the car is no move, so no amount of undoing puts this player out again."""
    step.history, step.before = deepcopy((step.history, step.before))
    for board in (step.before, *(move.before for move in step.history)):
        if len(board.seats.aboard) < MOST_ABOARD:
            board.seats.join(player, seat if board.seats.holder(seat) is None else PASSENGER)
    step.seats.join(player, seat)
