"""B Movie's commands."""

from roadtrip_voice.games.b_movie.movie import ASSETS, card, read_so_far, read_trailer
from roadtrip_voice.games.b_movie.rounds import BMovie, Ratings, Story, end_story
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.language.words import sentence


@command("MoviePrompt")
def movie_prompt(step: Step, heard: Heard) -> None:
    step.say(*(sentence(f"The {asset} is {card(step, asset)}") for asset in ASSETS))


@command("OwnThrows")
def own_throws(step: Step, heard: Heard) -> None:
    step.cabin.own_throws = True
    step.say("You throw your own numbers.")


@command("RefereeThrows")
def referee_throws(step: Step, heard: Heard) -> None:
    step.cabin.own_throws = False
    step.say("I'll throw for you.")


@command("ReadList")
def read_list(step: Step, heard: Heard) -> None:
    movie = step.playing(BMovie).movie
    if movie is None or not movie.assets:
        raise Refusal("Nothing has been suggested yet")
    (read_so_far if movie.free else read_trailer)(step, movie)


@command("TheEnd")
def the_end(step: Step, heard: Heard) -> None:
    if not isinstance(step.playing(BMovie).question, Story):
        raise Refusal("No story is being told")
    end_story(step)


@command("NextRound")
def next_round(step: Step, heard: Heard) -> None:
    play = step.playing(BMovie)
    if play.question:
        raise Refusal("This round isn't over yet")
    if (producer := play.next_producer(step)) is None:
        raise Refusal("Nobody is free to be the Producer")
    play.start_round(step, producer)


@command("SkipMe")
def skip_me(step: Step, heard: Heard) -> None:
    """For the Producer, or between rounds for whoever is next."""
    play = step.playing(BMovie)
    if isinstance(play.question, Ratings):
        raise Refusal("The story has been told")
    producer = play.movie.producer if play.question and play.movie else play.next_producer(step)
    play.had_turn.append(step.only(heard, [producer], "Only the Producer can skip a turn"))
    step.say(f"{step.name(producer)} skips.")
    play.move_on(step)
