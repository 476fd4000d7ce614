"""The game, and one player's turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from roadtrip_voice.games.core.events import Heard, Highlight
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.host import lobby
from roadtrip_voice.games.quiz import cards, dealing, files, levels, subjects
from roadtrip_voice.games.quiz.cards import Level
from roadtrip_voice.language.options import CHOICE, CHOOSE, ORDINALS, Options
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import counted, number, plain, sentence

FEWEST_QUESTIONS, MOST_QUESTIONS = 5, 10  # for each player
THINKING_TIME, DRIVERS_THINKING_TIME = 1.5, 4  # times the answer time in the settings
_PRAISE = ("Right!", "Correct!", "That's it!", "Yes!", "Spot on!", "You've got it!", "Well done!")


@dataclass(kw_only=True)
class Quiz(Play, tag="quiz"):
    length: int = FEWEST_QUESTIONS  # for each player
    had: dict[PlayerId, int] = field(default_factory=dict)  # questions answered or passed
    right: dict[PlayerId, int] = field(default_factory=dict)  # which house rules' points are no part of
    topic: str | None = None
    off_topic: list[PlayerId] = field(default_factory=list)  # who has been told that it has run out for them
    last: PlayerId | None = None  # to be asked
    silences: int = 0  # turns in a row
    swapped: list[PlayerId] = field(default_factory=list)  # who has swapped one by changing level or topic

    game: ClassVar = "quiz"
    title: ClassVar = "the quiz"
    fewest_players: ClassVar = 1
    led_by_starter: ClassVar = False
    blank_view: ClassVar = {"quiz": None}
    deck_readers: ClassVar = {cards.DECK: files.read}
    pitch: ClassVar = "I ask the questions"
    lesson: ClassVar = (
        "I ask each of you in turn, and read out the choices. Just say the one you think is right. "
        "You can also say pass, or, say that again, or ask for a clue. "
        "A right answer scores a point, and a wrong one costs nothing. The Driver is never hurried. "
        "The questions get harder or easier as you go, and you can pick a topic. Most points wins."
    )

    @classmethod
    def ready(cls, step: Step, heard: Heard) -> bool:
        """A quiz that nobody has answered in makes way for one on a topic."""
        if "topic" not in heard.slots:
            return True
        unfinished = step.board.plays.get(cls.game)
        if not subjects.is_known(step, heard):
            return False
        if isinstance(unfinished, Quiz) and not unfinished.had and not unfinished.points:
            del step.board.plays[cls.game]
        return True

    def begin(self, step: Step, heard: Heard) -> None:
        alone = len(step.seats.awake) == 1
        wanted = heard.slots.get("questions", MOST_QUESTIONS if alone else FEWEST_QUESTIONS)
        self.length = int(min(max(wanted, FEWEST_QUESTIONS), MOST_QUESTIONS))
        self.topic = subjects.chosen(step, heard)
        if self.topic:
            step.effects.append(Highlight(self.number, f"Questions on {self.topic}."))
        about = f", on {self.topic}" if self.topic else ""
        limit = "" if wanted == self.length else f", the {'most' if wanted > self.length else 'fewest'} I do"
        each = "" if alone else " each"
        step.say(f"Quiz time{about}! {number(self.length).capitalize()} questions{each}{limit}.")
        if not step.memory(dealing.QuizMemory).asked:
            step.aside("Just say the answer, or ask for a clue.")
        if heard.speaker in step.seats.aboard:
            self.last = [heard.speaker, *step.seats.clockwise_from(heard.speaker)][-2]

    def left(self, player: PlayerId) -> int:
        return self.length - self.had.get(player, 0)

    def waiting(self, step: Step) -> list[PlayerId]:
        """Who is free and has questions to come, the next first."""
        order = dict.fromkeys([*step.before.seats.clockwise_from(self.last), *step.seats.aboard])
        return [player for player in order if step.able(player) and self.left(player) > 0]

    def settle(self, step: Step) -> None:
        """It is over when everyone who is free has had their questions."""
        if self.question:
            return
        if waiting := self.waiting(step):
            self.ask(step, waiting[0])
        elif step.able_players():
            self.finish(step)

    def ask(self, step: Step, player: PlayerId) -> None:
        card, self.last = dealing.deal(step, player, self._topic_for(step, player)), player
        choices = dealing.in_reading_order(step, card)
        move = step.move if step.intent == "Start" else step.new_id()  # "cancel" takes back no answer
        step.ask(
            Turn(
                player=player,
                starter=step.maker,
                move=move,
                text=card.question,
                offered=choices,
                right=card.right,
                sets_level=card.is_ours,
            )
        )

    def _topic_for(self, step: Step, player: PlayerId) -> str | None:
        if self.topic is None or dealing.fresh_on_topic(step, player, self.topic):
            return self.topic
        if not any(dealing.fresh_on_topic(step, other, self.topic) for other in step.able_players()):
            step.say(f"That's all I have on {self.topic}, so now it's a mix.")
            self.topic = None
        elif player not in self.off_topic:
            step.say(f"I have no more on {self.topic} for {step.name(player)}.")
            self.off_topic.append(player)
        return None

    def swap(self, step: Step, player: PlayerId | None) -> None:
        """Replaces the open question if it is theirs: once a quiz, or anyone could dodge them all."""
        if player is not None and player == self.asked and player not in self.swapped:
            self.swapped.append(player)
            self.ask(step, player)
        else:
            step.ask_again()

    @property
    def asked(self) -> PlayerId | None:
        return self.question.player if self.question else None

    def finish(self, step: Step) -> None:
        step.say("That's the quiz!")
        if len(self.had) == 1:
            ((player, had),) = self.had.items()
            step.say(sentence(f"{number(self.right.get(player, 0))} out of {number(had)}"))
        else:
            step.say(lobby.standings(step, self.points))
        lobby.finish(step, self)

    def whose_turn(self, step: Step) -> str:
        if self.question and (player := self.question.player) is not None:
            return f"It's {step.name(player)}'s turn, with {counted(self.left(player), 'question')} to go."
        return "Nobody is free to answer."

    def tips(self, step: Step, player: PlayerId | None) -> Iterator[str]:
        if self.question and player not in (None, self.question.player):
            yield f"It's {step.name(self.question.player)}'s question, so no telling."
        is_driving = player is not None and player == step.seats.driver
        unhurried = ", and take as long as you like" * is_driving
        yield f"Just say your answer, or pass{unhurried}. A pass, clue or miss costs nothing."
        yield "Ask for a clue, and I'll take away a wrong answer."
        if player is not None:
            level = levels.level(step, player)
            ways = ["easier"] * (level > Level.SMALL) + ["harder"] * (level < Level.HARD)
            yield f"Ask me for {' or '.join(ways)} questions."
        yield "Tell me how old a child is, and I'll pick questions to suit."
        yield "Ask what topics there are."
        yield "Ask to hear the question again."
        yield "You can end the quiz whenever you like."

    def forget(self, player: PlayerId) -> None:
        super().forget(player)
        self.had.pop(player, None)
        self.right.pop(player, None)
        self.swapped = [other for other in self.swapped if other != player]
        self.off_topic = [other for other in self.off_topic if other != player]

    def view(self, step: Step) -> dict[str, Any]:
        turn = self.question
        if not isinstance(turn, Turn) or turn.player is None:
            return {}
        level = levels.level(step, turn.player).name.lower()
        return {
            "quiz": {
                "question": turn.text,
                "choices": list(turn.offered),
                "topic": self.topic,
                "level": level,
            }
        }


@dataclass(kw_only=True)
class Turn(Question, tag="quiz-turn"):
    """Each answer is a move of its own, so that "undo that" asks the same question again."""

    text: str
    offered: list[str]
    right: str
    sets_level: bool = True  # nobody knows how hard a family's own question is

    asks_for: ClassVar = "quiz"
    answers: ClassVar = (CHOOSE, "Pass", "DontKnow", "Repeat", "Clue")
    reading_s: ClassVar = 3.0
    reminds: ClassVar = True
    in_game: ClassVar = True

    @property
    def options(self) -> Options:
        return Options(self.text, tuple(self.offered))

    def patience_s(self, step: Step) -> float:
        driving = self.player == step.seats.driver
        return step.context.answer_s * (DRIVERS_THINKING_TIME if driving else THINKING_TIME)

    def prompt(self, step: Step) -> None:
        play = step.playing(Quiz)
        assert self.player is not None
        last = "your last question" if play.left(self.player) == 1 else ""
        name = step.name(self.player) if len(step.seats.awake) > 1 else ""
        if call := ", ".join(filter(None, [name, last])):
            step.say(sentence(call))
        stop = (
            "" if self.text.endswith(("?", ".", "!", '"', ":")) else "." if self.options.is_yes_or_no else "?"
        )
        step.say(f"{self.text}{stop}", self._choices())

    def _choices(self) -> str:
        """With no letters, so that people answer in words, which carry better over the noise."""
        listed = f"{', '.join(self.offered[:-1])}, or {self.offered[-1]}?"
        return listed[:1].upper() + listed[1:]

    @property
    def _to_pass(self) -> str:
        return "skip it" if any(plain(choice) == "pass" for choice in self.offered) else "pass"

    def give_clue(self, step: Step, by: PlayerId | None) -> None:
        """It is a move, so that undo puts the choice back. The point is worth the same."""
        wrong = [choice for choice in self.offered if choice != self.right]
        if len(wrong) == 1:
            step.say("No more clues: there are only two left.", self._choices())
            self.keep_waiting(step)
            return
        step.begin_move(by, "Clue")
        gone = step.pick(wrong)
        turn = replace(self, offered=[choice for choice in self.offered if choice != gone])
        step.say(f"It isn't {gone}.", turn._choices())
        turn.keep_waiting(step)

    def remind(self, step: Step) -> None:
        clue = " ask for a clue," if len(self.offered) > cards.FEWEST_CHOICES else ""
        step.say(f"Have a guess, {step.name(self.player)},{clue} or say {self._to_pass}.", self._choices())
        step.moment.asked_again = False

    def name_the_choices(self, step: Step) -> None:
        """The second time it suggests the places, in case it is the words that cannot be made out."""
        if step.moment.last_reply[:1] == ("Which one?",):
            *others, last = ORDINALS[: len(self.offered)]
            step.say(f"Try {', '.join(others)} or {last}.", self._choices())
        else:
            step.say("Which one?", self._choices())
            step.moment.asked_again = False

    def takes(self, step: Step, heard: Heard) -> bool:
        """Anyone may hear it again, and the Shotgun may move things along for anyone but the Driver."""
        by_shotgun = heard.addressed and heard.speaker == step.shotgun and self.player != step.seats.driver
        return (
            super().takes(step, heard) or heard.intent == "Repeat" or (heard.intent == "Pass" and by_shotgun)
        )

    def half_heard(self, step: Step, heard: Heard) -> None:
        if CHOICE not in heard.slots:
            self.name_the_choices(step)
            return
        step.cabin.questions = [each for each in step.cabin.questions if not isinstance(each, Check)]
        step.ask(
            Check(
                player=self.player,
                starter=self.player,
                move=step.new_id(),
                turn=self,
                choice=heard.slots[CHOICE],
            )
        )

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Repeat":
            self._repeat(step, whole_reply=heard.addressed)
        elif heard.intent == "Clue":
            self.give_clue(step, heard.speaker)
        elif heard.intent == "DontKnow" and not step.moment.reminded:  # which is often only thinking aloud
            step.moment.reminded = True
            self.remind(step)
            self.keep_waiting(step)
        elif heard.intent != CHOOSE:
            self.mark(step, heard.speaker, None)
        elif self._may_be_a_heckle(step, heard):
            step.ask(self)
            self.half_heard(step, heard)
        else:
            self.mark(step, heard.speaker, heard.slots[CHOICE])

    def _repeat(self, step: Step, whole_reply: bool) -> None:
        """As often as anyone likes. After the wake word, "that" is all that was last said."""
        last = step.moment.last_reply if whole_reply else ()
        if any(isinstance(part, str) and part.startswith(self.text) for part in last):
            step.say(*last)
        else:
            step.say(*(part for part in last if self._choices() not in last))
            self.prompt(step)
        self.keep_waiting(step)

    def _may_be_a_heckle(self, step: Step, heard: Heard) -> bool:
        """The voice was unclear, and more like that of someone else who is awake, or of the radio."""
        assert self.player is not None
        someone_else = heard.likeliest in step.seats.awake and heard.likeliest != self.player
        return (someone_else or heard.stranger) and bool(step.people[self.player].voice)

    def keep_waiting(self, step: Step) -> None:
        step.leave_open(self)
        step.wait_for(self)

    def mark(self, step: Step, by: PlayerId | None, choice: int | None) -> None:
        """A wrong answer is said back, so that a mishearing shows. Silence says nothing of their level."""
        play = step.playing(Quiz)
        assert self.player is not None
        step.begin_move(by or self.player, "Pass" if choice is None else CHOOSE)
        play.question, play.silences = None, 0
        play.had[self.player] = play.had.get(self.player, 0) + 1
        is_right = choice is not None and self.offered[choice - 1] == self.right
        if self.sets_level and by == self.player:
            levels.follow(step, self.player, is_right)
        if choice is None:
            step.say(sentence(f"The answer is {self.right}"))
        elif is_right:
            play.right[self.player] = play.right.get(self.player, 0) + 1
            step.score(self.player, 1, by=[REFEREE])
            step.say(_PRAISE[sum(play.points.values()) % len(_PRAISE)], lobby.tally(step, self.player))
        else:
            step.say(f"Not {self.offered[choice - 1]}.", sentence(f"The answer is {self.right}"))

    def silence(self, step: Step) -> None:
        """It passes, unless nobody seems to be playing any more: then the quiz waits for the wake word."""
        play = step.playing(Quiz)
        silences = play.silences + 1
        if self.player == step.seats.driver:
            self._spare_the_driver(step, play)
        elif silences >= min(len(step.able_players()), 3):
            step.say(f"I'll keep the question. When you're ready, {step.tip('carry on')}.")
            step.ask(self)
            step.moment.dormant = True
        else:
            self.mark(step, None, None)
            play.silences = silences

    def _spare_the_driver(self, step: Step, play: Quiz) -> None:
        """Silence costs the Driver no turn. One who has let every turn go by is sitting the quiz out."""
        if play.waiting(step) != [self.player]:
            step.begin_move(self.player, "Pass")
            step.say(f"We'll come back to {step.name(self.player)}.")
            play.silences += 1
            return
        if play.had and self.player not in play.had:
            step.begin_move(self.player, "Pass")
            play.finish(step)
            return
        if len(step.able_players()) > 1 and not step.moment.reminded:
            step.say(
                f"No hurry, {step.name(self.player)}. To finish here instead, {step.tip('end the quiz')}."
            )
        step.leave_open(self)
        step.moment.reminded = step.moment.asked_again = True

    def lapse(self, step: Step) -> None:
        """Someone who drops out keeps the turn, for a new question if they are back before the end."""

    def cancelled(self, step: Step) -> None:
        raise Refusal(f"You can say {self._to_pass}. To stop playing, {step.tip('end the quiz')}")


@dataclass(kw_only=True)
class Check(Question, tag="quiz-check"):
    """Asks whether a half-heard choice was meant. Any answer to the turn itself will do as well."""

    turn: Turn
    choice: int

    asks_for: ClassVar = "quiz"
    answers: ClassVar = ("Yes", "No", *Turn.answers)

    @property
    def options(self) -> Options | None:
        """Where yes and no would pick a choice, they are needed for the check itself."""
        return None if self.turn.options.is_yes_or_no else self.turn.options

    def patience_s(self, step: Step) -> float:
        return self.turn.patience_s(step)

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, is {self.turn.offered[self.choice - 1]} your answer?")

    def moot(self, step: Step) -> bool:
        return step.board.play is None or step.board.play.question != self.turn

    def half_heard(self, step: Step, heard: Heard) -> None:
        if heard.slots.get(CHOICE) == self.choice:
            self.name_the_choices(step)
        else:
            self.turn.half_heard(step, heard)

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            self.turn.mark(step, heard.speaker, self.choice)
        elif heard.intent == "No":
            self.turn.name_the_choices(step)
            self.turn.keep_waiting(step)
        else:
            self.turn.answered(step, replace(heard, likeliest=None, stranger=False))

    def silence(self, step: Step) -> None:
        self.turn.keep_waiting(step)

    def lapse(self, step: Step) -> None:
        pass
