"""A new player: the name, said back; the seat; then a few lines. Nobody joins until all three are done."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from roadtrip_voice.games.car import consent, grown_ups, name_sounds, names, practice, roster
from roadtrip_voice.games.car.nicknames import MOST_NICKNAMES
from roadtrip_voice.games.car.relearning import Lines
from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.seats import DRIVER, MOST_ABOARD, PASSENGER
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import lobby
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.text.likeness import same_name
from roadtrip_voice.text.words import number

MISSES_BEFORE_SPELLING = 2


@dataclass
class Newcomer:
    first_start: bool = False  # "Anyone else?" follows
    name: str = ""
    seat: str = PASSENGER
    misses: int = 0
    sounds_like: str = ""
    rejected: list[str] = field(default_factory=list)  # ways of saying it that got a no
    vouched_for: bool = False  # as a grown-up, by one


@command("NewPlayer")
def new_player(step: Step, heard: Heard) -> None:
    if lobby.back_from_busy(step, heard.speaker):  # whose "can I play" is about themselves
        step.aside(f"For somebody new, {step.tip('new player')}.")
        return
    first_start = not step.people or any(
        isinstance(question, Enrolling) and question.newcomer.first_start for question in step.cabin.questions
    )
    enrol(step, first_start=first_start and step.context.listening)


def enrol(step: Step, *, first_start: bool) -> None:
    roster.check_place(step)
    step.ask(Name(newcomer=Newcomer(first_start)))


@dataclass(kw_only=True)
class Enrolling(Question, tag=None):
    newcomer: Newcomer

    def repeats(self, other: Question) -> bool:
        return isinstance(other, Enrolling)

    def respellings(self) -> dict[str, str]:
        return {self.newcomer.name: self.newcomer.sounds_like} if self.newcomer.sounds_like else {}

    def silence(self, step: Step) -> None:
        step.say(f"When you're ready, {step.tip('new player')}.")

    def _missed(self, step: Step) -> None:
        """The name is asked twice, then spelled, then nicknames are offered until they run out."""
        was = self.newcomer
        rejected = [*was.rejected, was.sounds_like or was.name]
        newcomer = replace(was, misses=was.misses + 1, sounds_like="", rejected=rejected)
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

    def could_take_down(self, text: str) -> bool:
        return bool(names.name_in(text) or names.spelled(text))

    def _name(self, heard: Heard) -> str | None:
        text = heard.slots["text"]
        letters = self.spelling or all(len(word.strip(".,")) == 1 for word in text.replace("-", " ").split())
        return (names.spelled(text, asked=self.spelling) if letters else None) or names.name_in(text)

    def answered(self, step: Step, heard: Heard) -> None:
        name = self._name(heard)
        if name is None:
            step.say("I missed that.")
            self._missed(step)
        elif not _is_returning(step, name) and (objection := names.objection(step, name)):
            step.say(f"{objection}, so you need a nickname.")
            self._missed(step)
        else:
            sound = self._sound(step, heard, name)
            step.ask(SayBack(newcomer=replace(self.newcomer, name=name, sounds_like=sound)))

    def _sound(self, step: Step, heard: Heard, name: str) -> str:
        """A name that is right but was said back wrongly is said another way the second time."""
        if name != names.name_in(heard.slots["text"]) or _is_returning(step, name):
            return ""
        untried = (
            each for each in name_sounds.usable(step, heard.sounds) if each not in self.newcomer.rejected
        )
        return names.respelling(name, next(untried, name))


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
    choices: ClassVar = "driver, shotgun or passenger"

    def prompt(self, step: Step) -> None:
        step.say("Driver, shotgun or passenger?")

    def answered(self, step: Step, heard: Heard) -> None:
        newcomer = replace(self.newcomer, seat=heard.slots["seat"])
        if newcomer.seat == DRIVER and step.grown_ups:
            asked = min(step.grown_ups, key=lambda player: not step.able(player))
            step.ask(NewDriver(player=asked, newcomer=newcomer))
        elif (holder := step.seats.holder(newcomer.seat)) is None:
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


@dataclass(kw_only=True)
class NewDriver(consent.KnownYes, GiveUpSeat, tag="new-driver"):
    """Or a child could join again under another name, and come out of it a grown-up."""

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, is {self.newcomer.name} a grown-up, and driving?")

    def takes(self, step: Step, heard: Heard) -> bool:
        return heard.speaker in (None, *step.grown_ups)

    def answered(self, step: Step, heard: Heard) -> None:
        self.newcomer = replace(self.newcomer, vouched_for=heard.intent == "Yes")
        super().answered(step, heard)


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
    first_driver = newcomer.seat == DRIVER and not any(person.grown_up for person in step.people.values())
    grown_up = first_driver or newcomer.vouched_for
    try:
        player = roster.add(
            step, newcomer.name, newcomer.seat, voice, setting_up=newcomer.first_start, grown_up=grown_up
        )
    except Refusal:
        step.say(f"There's no longer a place for {newcomer.name}.")
        return
    if newcomer.sounds_like:
        step.people[player] = replace(step.people[player], sounds_like=newcomer.sounds_like)
    role = "a Passenger" if newcomer.seat == PASSENGER else f"the {newcomer.seat.title()}"
    step.say(f"Welcome, {step.name(player)}. You're {role}.")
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
        grown_ups.ask_who_else(step)


@dataclass(kw_only=True)
class GameOffer(Question, tag="game-offer"):
    def prompt(self, step: Step) -> None:
        step.say(*["I can play too."] * (len(step.seats.aboard) == 1), "Shall we start an adventure?")

    def moot(self, step: Step) -> bool:
        return step.board.play is not None or not step.seats.aboard

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "No":
            self.silence(step)
        else:
            step.obey(Heard("Start", {"game": "adventure"}, heard.speaker))

    def silence(self, step: Step) -> None:
        step.say(f"For ideas, {step.tip('help')}.")


@command("Practise")
def practise(step: Step, heard: Heard) -> None:
    if len(step.seats.aboard) != 1:
        raise Refusal("Practice is for one person alone")
    practice.begin(step)
    lobby.begin(step, replace(heard, intent="Start"), step.context.games["adventure"])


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
    person = step.people[player]
    rule = None if same_name(name, person.name) else rulings.rule_that_needs(step, player, person.name)
    nicknames = names.without(person.nicknames, name) + ([person.name] if rule else [])
    if rule and len(nicknames) > MOST_NICKNAMES:
        raise Refusal(
            f"House rule {number(rule)} needs your old name, so drop a nickname to make room for it"
        )
    step.people[player] = replace(
        person,
        name=name,
        nicknames=nicknames,
        sounds_like=person.sounds_like if name == person.name else "",
    )
    step.say(f"Hello, {name}.")
    if rule:
        step.say(f"House rule {number(rule)} calls you {person.name}, so you still answer to that.")
