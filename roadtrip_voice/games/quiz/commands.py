"""The quiz's commands: levels, ages and topics."""

from dataclasses import replace

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host.guide import back_to_the_question
from roadtrip_voice.games.quiz import dealing, levels, subjects, topics
from roadtrip_voice.games.quiz.cards import Level
from roadtrip_voice.games.quiz.turns import Quiz, Turn
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.numbers import numbers_in
from roadtrip_voice.text.words import counted, listed, number, sentence
from roadtrip_voice.understanding.reading import Reading

OLDEST = 120
_STEPS = {"easier": -1, "harder": 1}
_MOST_OWN_TOPICS_NAMED = 3


@command("QuizLevel")
def change_level(step: Step, heard: Heard) -> None:
    """It lasts from quiz to quiz, and their answers go on moving it."""
    player, asked_for = _about_whom(step, heard, to_change=True), heard.slots["level"]
    was = levels.level(step, player)
    levels.put(step, player, was + _STEPS[asked_for] if asked_for in _STEPS else Level[asked_for.upper()])
    now = levels.level(step, player)
    if now != was:
        step.say(f"{step.name(player)} now gets {levels.NAMES[now]}.")
    else:
        questions = "my easiest questions" if asked_for == "easier" else levels.NAMES[now]
        step.say(f"{step.name(player)} already gets {questions}.")
    _go_on(step, player if now != was or asked_for == "easier" else None)


@command("WhichLevel")
def which_level(step: Step, heard: Heard) -> None:
    player = _about_whom(step, heard)
    step.say(f"{step.name(player)} gets {levels.NAMES[levels.level(step, player)]}.")
    back_to_the_question(step)


@resolver
def whole_years(step: Step, reading: Reading) -> Reading:
    """Six and three quarters is six."""
    if reading.missing != "age" or len(said := numbers_in(reading.line.text)) != 1:
        return reading
    (meaning,) = reading.meanings
    in_years = replace(meaning, slots={**meaning.slots, "age": int(said[0].value)})
    return replace(reading, meanings=(in_years,), missing="")


@command("Age")
def age(step: Step, heard: Heard) -> None:
    """It sets their level afresh, unless it is only a birthday. It makes nobody a grown-up."""
    player, years = step.known_player(heard), heard.slots["age"]
    _check_may_change(step, heard, player)
    if years not in range(1, OLDEST + 1):
        raise Refusal("Tell me their age in whole years")
    was, known = levels.level(step, player), step.board.ages.get(player)
    step.board.ages[player] = int(years)
    if known is None or levels.for_age(known) != levels.for_age(years):
        step.board.quiz_rungs.pop(player, None)
    now = levels.level(step, player)
    step.say(f"{step.name(player)} is {number(years)}, and gets {levels.NAMES[now]} in the quiz.")
    _go_on(step, player if now != was else None)


@command("HowOld")
def how_old(step: Step, heard: Heard) -> None:
    player = step.known_player(heard)
    years = step.board.ages.get(player)
    name = step.name(player)
    step.say(f"{name} is {number(years)}." if years else f"Nobody has told me how old {name} is.")


@command("Clue")
def clue(step: Step, heard: Heard) -> None:
    """For someone else. The player who is asked has only to answer with "a clue"."""
    turn = step.playing(Quiz).question
    if not isinstance(turn, Turn) or turn.player is None:
        raise Refusal("Nobody has a question just now")
    if "player" in heard.slots and step.player(heard) != turn.player:
        raise Refusal(f"It's {step.name(turn.player)}'s question")
    _check_may_change(step, heard, turn.player)
    turn.give_clue(step, heard.speaker)


@command("QuizTopic")
def change_topic(step: Step, heard: Heard) -> None:
    """The points stay. With no quiz in play, it starts one."""
    play = step.board.play
    if not isinstance(play, Quiz):
        step.context.commands["Start"](
            step, replace(heard, intent="Start", slots=heard.slots | {"game": "quiz"})
        )
    elif subjects.is_known(step, heard):
        was, play.topic, play.off_topic = play.topic, subjects.chosen(step, heard), []
        when = "After this question," if play.asked in play.swapped else "On to"
        step.say(f"{when} {play.topic or 'a bit of everything'}.")
        _go_on(step, play.asked if play.topic != was else None)


@command("QuizTopics")
def list_topics(step: Step, heard: Heard) -> None:
    own = topics.own(dealing.deck(step))
    if len(own) > _MOST_OWN_TOPICS_NAMED:
        own[_MOST_OWN_TOPICS_NAMED:] = [counted(len(own) - _MOST_OWN_TOPICS_NAMED, "other")]
    step.say(sentence(f"I have {listed(topics.OURS)}"), *[f"You've added {listed(own)}."] * bool(own))
    if heard.speaker in step.seats.aboard:
        subjects.await_choice(step, heard)


def _go_on(step: Step, swap_for: PlayerId | None) -> None:
    if isinstance(play := step.board.play, Quiz):
        play.swap(step, swap_for)


def _about_whom(step: Step, heard: Heard, *, to_change: bool = False) -> PlayerId:
    if "player" not in heard.slots:
        play = step.board.play
        return step.speaker(heard, presumed=play.asked if isinstance(play, Quiz) else None)
    player = step.player(heard)
    if to_change:
        _check_may_change(step, heard, player)
    return player


def _check_may_change(step: Step, heard: Heard, player: PlayerId) -> None:
    if heard.speaker not in (None, player):
        allowed = [step.shotgun, step.seats.driver, *step.grown_ups]
        step.only(heard, allowed, f"That's up to {step.name(player)}, the Shotgun or a grown-up")
