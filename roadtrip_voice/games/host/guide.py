"""Help for people who never read the manual: what to ask for, what a word means, and how to begin."""

from collections.abc import Iterator
from itertools import accumulate

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import LONGEST_REPLY, Refusal, Step, command, words_in
from roadtrip_voice.games.host import how_to
from roadtrip_voice.language import glossary
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import plain, sentence

_MORE, _ALL = "Ask for more.", "That's all my tips."


@command("Help")
def help_(step: Step, heard: Heard) -> None:
    step.moment.tips_given = ()
    if how_to.ABOUT in heard.slots:
        how_to.teach(step, heard)
        back_to_the_question(step)
    else:
        more_help(step, heard)


@command("MoreHelp")
def more_help(step: Step, heard: Heard) -> None:
    player = heard.speaker if heard.speaker in step.seats.aboard else None
    given = step.moment.tips_given
    fresh = [tip for tip in dict.fromkeys(_tips(step, player)) if tip not in given]
    lengths = accumulate(words_in([tip]) for tip in fresh)
    room = 0 if step.question and not step.question.is_story else LONGEST_REPLY - words_in([_ALL])
    told = fresh[: max(1, sum(length <= room for length in lengths))]  # an open question needs the rest
    step.say(*told, _MORE if len(told) < len(fresh) else _ALL)
    step.moment.tips_given = (*given, *told) if len(told) < len(fresh) else ()
    back_to_the_question(step)


def back_to_the_question(step: Step) -> None:
    if step.question and not step.question.is_story:
        step.ask_again()


def _tips(step: Step, player: PlayerId | None) -> Iterator[str]:
    """The most pressing first. `player` is None for a voice that is not known to be aboard."""
    play, grown_up = step.board.play, player in step.grown_ups
    question = step.question
    if question and question.player in (None, player) and (explanation := question.explanation(step)):
        yield explanation
    if step.cabin.questions:
        yield f"Answer my question without saying {step.context.wake_word}, or ask me to cancel it."
    if not step.seats.aboard:
        yield "Tell me you want to play, and I'll learn your name."
        yield "You can ask me for a movie idea, or a joke."
        return
    if play:
        yield from play.tips(step, player)
        yield "Ask me how to play, or what any word means."
    else:
        yield "Ask me what we can play."
    for game, shelved in step.board.plays.items():
        if game != step.board.game:
            yield f"You can go back to {shelved.title}."
    if player is None:
        yield "If we haven't met, tell me you want to join."
    if player == step.shotgun or grown_up:
        playing = step.cabin.music.on
        yield "Ask me to skip, pause or turn up the music." if playing else "Ask for music, spooky or silly."
    elif step.cabin.music.on:
        yield "Anyone can turn the music down, or stop it."
    if player is not None and player == step.seats.driver:
        yield "Tell me when you're busy, and I'll leave you be."
    yield "Tell me you have a new rule, like a point for every cow."
    if step.board.rulebook.rules:
        yield "Ask me to read the house rules, and tell me when you spot something that scores."
    yield "Ask for a drum roll, a fanfare or a sad trombone."
    yield "If I get something wrong, tell me to undo it."
    if play and play.scored:
        yield "Ask me the score, or to end the game."
    yield "Tell me when someone swaps seats, falls asleep or wants to join."
    if grown_up:
        yield "Tell me who else is a grown-up."
    yield "Tell me your nickname, and I'll know you by both names."
    yield "Ask who's winning the trip, and tell me when we've arrived."
    yield "You can tell me to speak up, or to be quiet."


@command("HowToPlay")
def how_to_play(step: Step, heard: Heard) -> None:
    game = step.context.games[heard.slots.get("game") or step.board.game or "adventure"]
    step.say(game.lesson.format(wake=step.context.wake_word))
    if game.game != step.board.game:
        step.say(f"When you're ready, ask me to start {game.title}.")
    back_to_the_question(step)


@command("HowToScore")
def how_to_score(step: Step, heard: Heard) -> None:
    step.say(glossary.look_up("scoring", step.board.game).meaning)
    back_to_the_question(step)


@command("DescribeGame")
def describe_game(step: Step, heard: Heard) -> None:
    game = step.context.games[heard.slots["game"]]
    step.say(sentence(f"{game.title} is a game where {game.pitch}"))
    step.aside("For the rules, ask me how to play it.")
    back_to_the_question(step)


@command("Define")
def define(step: Step, heard: Heard) -> None:
    term = heard.slots.get("term") or _hardest_word(step)
    if term is None:
        raise Refusal("I only know the words of our games, so tell me which one you mean")
    step.say(glossary.look_up(term, step.board.game).meaning.format(wake=step.context.wake_word))
    back_to_the_question(step)


def _hardest_word(step: Step) -> str | None:
    """For "what does that mean": of the words just used, the game's own before others, and the longest."""
    said = f" {plain(' '.join(part for part in step.moment.last_reply if isinstance(part, str)))} "
    used = [
        (entry.topic == step.board.game, len(form), entry.forms[0])
        for entry in glossary.entries()
        for form in entry.forms
        if f" {form} " in said
    ]
    return max(used)[-1] if used else None


@command("Opener")
def opener(step: Step, heard: Heard) -> None:
    """Where there is no story to open, being stuck calls for help."""
    if step.board.play and (idea := step.board.play.opener(step)):
        step.say(idea)
        if step.question:
            step.wait_for(step.question)
    else:
        help_(step, heard)
