"""One event's worth of work on a copy of the state, and the vocabulary that rules are written in."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias, TypeVar

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.core.context import Context
from roadtrip_voice.games.core.conversation import Exchange
from roadtrip_voice.games.core.copying import copied
from roadtrip_voice.games.core.events import (
    Effect,
    Heard,
    IfUnsaved,
    Keep,
    NoteId,
    Rolled,
    Speech,
    Undone,
    Wait,
)
from roadtrip_voice.games.core.play import Memory, Play
from roadtrip_voice.games.core.question import Confirm, Question
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.state import REFEREE, Profile, ScoreChange, State, open_question, who
from roadtrip_voice.language import follow_ups, vocabulary
from roadtrip_voice.ports import Cue, PlayerId
from roadtrip_voice.text.likeness import same_name
from roadtrip_voice.text.words import listed, sentence

MOST_OPEN_QUESTIONS = 6
LONGEST_REPLY = 25  # words, unless it is a story, a trailer or rules that were asked for
T = TypeVar("T")
PlayT = TypeVar("PlayT", bound=Play)
MemoryT = TypeVar("MemoryT", bound=Memory)
Handler: TypeAlias = Callable[["Step", Heard], None]


@dataclass(frozen=True)
class Command:
    """A rule, and the intents of the sentence files that call for it."""

    intents: tuple[str, ...]
    handler: Handler

    def __call__(self, step: "Step", heard: Heard) -> None:
        self.handler(step, heard)


def command(*intents: str) -> Callable[[Handler], Command]:
    """Marks a function, for `registry` to find."""
    return partial(Command, intents)


def words_in(reply: Iterable[Speech]) -> int:
    return sum(len(part.split()) for part in reply if isinstance(part, str) and not isinstance(part, Cue))


class Refusal(Exception):
    """An illegal move, which changes nothing. Its message is one short sentence, fit to say aloud."""


class Step:
    def __init__(self, state: State, context: Context) -> None:
        self.context = context
        self.before = state.board  # what undo would restore
        self.board, self.cabin = copied(state.board), copied(state.cabin)
        self.people = dict(state.people)
        self.people_before = state.people
        self.history = state.history
        self.moment = copy(state.moment)
        self.reply: list[Speech] = []
        self.effects: list[Effect] = []
        self.move = 0
        self.maker: PlayerId | None = None
        self.intent = ""
        self.joint = False  # several commands came in one breath
        self.mending = False  # a move was taken back only to be made afresh
        self.carried_out: Heard | None = None  # what the command came to, if that is not what was said
        self.refusal = ""  # the last that was spoken
        self.asides: list[str] = []  # the parts of the reply that it can do without

    def state(self) -> State:
        return State(self.board, self.cabin, self.people, self.history, self.moment)

    @property
    def now_s(self) -> float:
        return self.context.clock()

    @property
    def exchanges(self) -> list[Exchange]:
        """What has been said to the Referee in the last minute, the latest first."""
        return self.moment.conversation.recent(self.now_s)

    @property
    def mentioned(self) -> tuple[str, ...]:
        return self.moment.conversation.mentioned(self.now_s)

    # Moves

    def new_id(self) -> int:
        self.cabin.last_id += 1
        return self.cabin.last_id

    def begin_move(self, maker: PlayerId | None, intent: str) -> None:
        self.move, self.maker, self.intent = self.new_id(), maker, intent

    def obey(self, heard: Heard) -> None:
        """Each command of one breath stands or falls by itself."""
        first, rest = replace(heard, then=[]), heard.then
        try:
            self.attempt(lambda: self.perform(first))
        except Unclear as doubt:
            doubt.heard = replace(doubt.heard, then=rest)
            raise
        if rest:
            self.joint = True
            self.obey(replace(rest[0], speaker=heard.speaker, likeliest=heard.likeliest, then=rest[1:]))

    def perform(self, heard: Heard) -> None:
        """One command, for each of them if it names a group. A refusal is the caller's to deal with."""
        if groups.is_group(heard.slots.get("player")):
            self._perform_for_each(heard)
            return
        said = len(self.reply)
        self.context.commands[heard.intent](self, heard)
        if heard.intent in follow_ups.game_intents() and "player" in heard.slots:
            name = heard.slots["player"]
            self._say_for_whom(self.name(heard.speaker) if name == vocabulary.ME else name, said)

    def _say_for_whom(self, name: str, start: int) -> None:
        """A bare "you fail" would sound as if it were the speaker's, or the last player's."""
        told = [part for part in self.reply[start:] if isinstance(part, str)]
        if told and name not in " ".join(told):
            self.reply.insert(start, f"{name[0].upper()}{name[1:]}:")

    def _perform_for_each(self, heard: Heard) -> None:
        """All or none, but it skips the speaker if they may not, and anyone for whom nobody could."""
        if heard.intent in follow_ups.declared().one_player:
            raise Refusal("That's for one player at a time")
        if heard.intent in follow_ups.declared().whole_car:
            self.perform(replace(heard, slots={k: v for k, v in heard.slots.items() if k != "player"}))
            return
        members, skipped = groups.members(self, heard), {}
        for player in members:
            single, said = replace(heard, slots=heard.slots | {"player": self.name(player)}), len(self.reply)
            try:
                self._whole_or_not_at_all(partial(self.perform, single))
            except Unclear as doubt:
                doubt.heard = heard
                raise
            except Refusal as refusal:
                if player != heard.speaker and self.who_may(single):
                    raise
                skipped[player] = refusal
            self._say_for_whom(self.name(player), said)
        if len(skipped) == len(members):
            raise next(iter(skipped.values()), Refusal("I don't know who that means, so tell me their names"))
        self.joint = True

    def refusal_of(self, heard: Heard) -> str:
        """Tries a breath of commands on a copy. A doubt about who spoke is no refusal."""
        trial = Step(self.state(), self.context)
        trial.begin_move(heard.speaker, heard.intent)
        with suppress(Unclear):
            trial.obey(heard)
        return trial.refusal

    def who_may(self, heard: Heard) -> list[PlayerId]:
        return [player for player in self.seats.awake if not self.refusal_of(replace(heard, speaker=player))]

    def attempt(self, action: Callable[[], None]) -> bool:
        """Says a refusal and takes back all that the action did. Objects fetched before are then stale."""
        try:
            self._whole_or_not_at_all(action)
        except Unclear:
            raise
        except Refusal as refusal:
            self.refusal = sentence(str(refusal))
            self.say(self.refusal)
            return False
        return True

    def _whole_or_not_at_all(self, action: Callable[[], None]) -> None:
        saved = {name: copy(value) for name, value in vars(self).items() if name != "context"}
        saved["board"], saved["cabin"] = copied(self.board), copied(self.cabin)
        try:
            action()
        except Refusal:
            vars(self).update(saved)
            raise

    def take_back_last_move(self) -> None:
        move, self.history = self.history[-1], self.history[:-1]
        self.board = copied(move.before)
        self.cabin.music = copied(move.music or self.cabin.music)
        for player, profile in move.profiles.items():
            self._restore(player, profile)
        for deck, count in self.cabin.read_out.items():
            self.board.drawn[deck] = max(count, self.board.drawn.get(deck, 0))
        for player in self.cabin.woke_by_speaking:
            self.seats.wake(player)
        self.cabin.questions = [other for other in self.cabin.questions if other.move != move.origin]
        self.before, self.people_before = copied(self.board), dict(self.people)
        self.moment.asked = ()
        self.effects.append(Undone(move.number))

    def _restore(self, player: PlayerId, profile: Profile) -> None:
        """Leaves out any name that a newcomer has taken since."""
        taken = [name for other, person in self.people.items() if other != player for name in person.names]
        free = [n for n in (profile.name, *profile.nicknames) if not any(same_name(n, t) for t in taken)]
        name, *nicknames = free or [self.name(player)]
        sound = profile.sounds_like if name == profile.name else ""
        self.people[player] = replace(
            self.people[player], name=name, nicknames=nicknames, grown_up=profile.grown_up, sounds_like=sound
        )

    def changed_profiles(self) -> dict[PlayerId, Profile]:
        """As they were before this step."""
        return {
            player: person.profile
            for player, person in self.people_before.items()
            if self.people.get(player, person).profile != person.profile
        }

    # Speaking

    def say(self, *parts: Speech) -> None:
        self.reply.extend(parts)

    def say_once_saved(self, claim: str, until_then: str) -> None:
        self.say(claim)
        self.effects.append(IfUnsaved(claim, until_then))

    def aside(self, text: str) -> None:
        """Colour or a tip, which a brief Referee leaves out, and so does a reply that has grown too long."""
        if not self.context.brief:
            self.say(text)
            self.asides.append(text)

    def shorten(self, start: int = 0) -> None:
        """Drops asides from the reply, the last first, unless it is a long one even without them."""
        kept = self.reply[start:]
        if words_in(part for part in kept if part not in self.asides) > LONGEST_REPLY:
            return
        for aside in reversed(self.asides):
            if words_in(kept) > LONGEST_REPLY and aside in kept:
                kept.remove(aside)
        self.reply[start:] = kept

    def say_one_of(self, wordings: Sequence[str]) -> None:
        """In turn, so that nobody hears the same words twice running."""
        self.say(wordings[self.moment.chats % len(wordings)])
        self.moment.chats += 1

    def name(self, player: PlayerId | None) -> str:
        known = who(self.people, player)
        return known.name if known else "Nobody" if player is None else "Someone"

    def names(self, players: Iterable[PlayerId], last: str = "and") -> str:
        return listed(map(self.name, players), last)

    def tip(self, words: str) -> str:
        """How to teach a command, whatever the wake word is."""
        return f"say: {self.context.wake_word}, {words}"

    # Players

    @property
    def seats(self) -> Seats:
        return self.board.seats

    @property
    def shotgun(self) -> PlayerId | None:
        return self.seats.acting_shotgun

    @property
    def grown_ups(self) -> list[PlayerId]:
        return [player for player in self.seats.aboard if self.people[player].grown_up]

    def is_person(self, player: PlayerId | None) -> bool:
        known = who(self.people, player)
        return known is not None and known.is_person

    def able(self, player: PlayerId) -> bool:
        """Whether they can be asked: a person who is awake, and not a busy Driver."""
        busy = player == self.cabin.busy == self.seats.driver
        return self.is_person(player) and player in self.seats.awake and not busy

    def able_players(self, after: PlayerId | None = None) -> list[PlayerId]:
        return [player for player in self.seats.clockwise_from(after) if self.able(player)]

    def speaker(self, heard: Heard, presumed: PlayerId | None = None) -> PlayerId:
        """For a command that depends on who said it."""
        if heard.speaker is None:
            if not self.seats.aboard:
                raise Refusal(f"Nobody is aboard yet, so {self.tip('new player')}")
            raise Unclear(heard, presumed)
        if heard.speaker not in (*self.seats.aboard, REFEREE):
            tip = self.tip("I'm back")
            raise Refusal(f"{self.name(heard.speaker)}, you got out, so first {tip}")
        return heard.speaker

    def only(self, heard: Heard, allowed: Iterable[PlayerId | None], refusal: str) -> PlayerId:
        allowed = [player for player in allowed if player is not None]
        if heard.by_rule:
            return heard.speaker or REFEREE
        speaker = self.speaker(heard, next(filter(self.is_person, allowed), None))
        if speaker not in allowed:
            raise Refusal(refusal)
        return speaker

    def known_player(self, heard: Heard, slot: str = "player") -> PlayerId:
        """Whom a slot names, aboard or not; the speaker if it is empty."""
        said = heard.slots.get(slot, vocabulary.ME)
        if said == vocabulary.ME:
            return self.speaker(heard) if heard.speaker is None else heard.speaker
        players: dict[str, PlayerId | None] = {person.name: player for player, person in self.people.items()}
        players |= {vocabulary.DRIVER: self.seats.driver, vocabulary.SHOTGUN: self.shotgun}
        if (player := players.get(said)) is None:
            raise Refusal(f"Nobody is {said}")
        return player

    def player(self, heard: Heard, slot: str = "player") -> PlayerId:
        player = self.known_player(heard, slot)
        if player == heard.speaker:
            return self.speaker(heard)
        if player not in self.seats.aboard:
            raise Refusal(f"{self.name(player)} isn't in the car")
        return player

    # Questions

    @property
    def question(self) -> Question | None:
        return open_question(self.board, self.cabin)

    def ask(self, question: Question) -> None:
        """Opens a question, above any other. The engine asks it aloud at the end of the step."""
        if not question.move:
            question.move, question.starter = self.move, self.maker
        if question.in_game:
            assert self.board.play is not None
            self.board.play.question = question
        else:
            others = [other for other in self.cabin.questions if not question.repeats(other)]
            if len(others) >= MOST_OPEN_QUESTIONS:
                raise Refusal("One thing at a time, please")
            self.cabin.questions = [*others, question]

    def close_question(self) -> None:
        if self.cabin.questions:
            self.cabin.questions.pop()
        elif self.board.play:
            self.board.play.question = None
        self.moment.last_asked = None

    def wait_for(self, question: Question) -> None:
        self.effects.append(Wait(question.patience_s(self), restarts_on_talk=question.is_story))

    def leave_open(self, question: Question) -> None:
        """Keeps a question that has been heard, without asking it aloud again or starting its timer."""
        self.ask(question)
        self.moment.last_asked = copied(question)

    def ask_again(self) -> None:
        """At someone's wish, so it does not count as the question coming back by itself."""
        self.moment.last_asked, self.moment.asked = None, ()

    def agreed(
        self,
        heard: Heard,
        matter: str,
        by: Iterable[PlayerId | None] | None,
        question: str,
        outcome: str = "",
    ) -> bool:
        """Whether one of `by` (None for anyone) has said yes to this command. If not, it asks the first."""
        if heard.by_rule:
            return True
        deciders = [player for player in by or () if player is not None and self._can_decide(player, heard)]
        if matter in heard.yeses and (by is None or heard.yeses[matter] in deciders):
            return True
        if by is not None and not deciders:
            raise Refusal("Nobody who could agree to that is free")
        asked = next(iter(deciders), None)
        text = question if asked is None else f"{self.name(asked)}, {question}"
        later = replace(heard, seconds=0.0)
        self.ask(
            Confirm(
                player=asked,
                also=deciders[1:],
                command=later,
                matter=matter,
                text=sentence(text),
                outcome=outcome,
            )
        )
        return False

    def _can_decide(self, player: PlayerId, heard: Heard) -> bool:
        return self.able(player) or (player == heard.speaker and player in self.seats.awake)

    # Games

    def playing(self, kind: type[PlayT]) -> PlayT:
        if not isinstance(self.board.play, kind):
            raise Refusal(f"That only works in {kind.title}")
        return self.board.play

    def memory(self, kind: type[MemoryT]) -> MemoryT:
        found = next((each for each in self.cabin.memories if isinstance(each, kind)), None)
        if found is None:
            self.cabin.memories.append(found := kind())
        return found

    def score(self, player: PlayerId, points: int, by: Iterable[PlayerId]) -> int:
        """Scores never go below zero. Returns the change that was really made."""
        play = self.board.play
        assert play is not None
        had = play.points.get(player, 0)
        change = max(points, -had) if player in self.people else 0
        if change:
            play.points[player] = had + change
            play.score_changes += 1
            self.board.score_change = ScoreChange(list(by), player, change)
        return change

    def pick(self, choices: Sequence[T]) -> T:
        """At random, where no dice are seen to be thrown."""
        dice = random.Random(self.board.seed)
        chosen = choices[int(dice.random() * len(choices))]
        self.board.seed = dice.getrandbits(52)
        return chosen

    def throw(
        self, sides: list[int], total: Callable[[list[int]], int] = sum, player: PlayerId | None = None
    ) -> Rolled:
        """Dice or coins that fall together."""
        faces = [self.pick(range(1, each + 1)) for each in sides]
        thrown = Rolled(sides, faces, total(faces), player or self.maker)
        self.effects += [thrown] * bool(faces)
        return thrown

    def roll(self, sides: int) -> int:
        return self.throw([sides]).total

    def draw(self, deck: str) -> str:
        """No card comes twice until the deck has run out."""
        if self.cabin.deck_seed is None:
            self.cabin.deck_seed = self.board.seed if self.context.seed is None else self.context.seed
        cards: Sequence[str] = self.context.decks[deck]
        drawn = self.board.drawn.get(deck, 0)
        shuffles, place = divmod(drawn, len(cards))
        self.board.drawn[deck] = drawn + 1
        return random.Random(f"{self.cabin.deck_seed} {deck} {shuffles}").sample(cards, len(cards))[place]

    # Notes

    def keep(self, text: str, heard: Heard | None = None) -> NoteId:
        """Stores a text, with the recording of the player who has just said it, if there is one."""
        note = self.new_id()
        self.effects.append(Keep(note, text, heard.speaker if heard else None, bool(heard and heard.seconds)))
        return note

    def text(self, note: NoteId) -> str:
        new = (effect.text for effect in self.effects if isinstance(effect, Keep) and effect.note == note)
        return next(new, None) or self.context.note_text(note)


class Unclear(Refusal):
    """The command depends on who said it, and the voice was unclear. The engine asks."""

    def __init__(self, heard: Heard, presumed: PlayerId | None) -> None:
        super().__init__()
        self.heard, self.presumed = heard, presumed
