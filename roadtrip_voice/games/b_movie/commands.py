"""B Movie's commands."""

from roadtrip_voice.games.b_movie import prompt
from roadtrip_voice.games.b_movie.movie import ASSETS, Movie, read_assets, read_short_list, read_trailer
from roadtrip_voice.games.b_movie.rounds import BMovie
from roadtrip_voice.games.b_movie.story import LastScene, Ratings, Story, end_story
from roadtrip_voice.games.b_movie.suggestions import Suggestion, do_the_rest
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import lobby


@command("MoviePrompt")
def movie_prompt(step: Step, heard: Heard) -> None:
    prompt.deal(step, *ASSETS)


@command("OwnThrows")
def own_throws(step: Step, heard: Heard) -> None:
    step.cabin.own_throws = True
    step.say("You throw your own numbers.")


@command("RefereeThrows")
def referee_throws(step: Step, heard: Heard) -> None:
    step.cabin.own_throws = False
    step.say("I'll throw for you.")


def _movie_to_read(step: Step) -> Movie:
    movie = step.playing(BMovie).movie
    if movie is None or not movie.assets:
        raise Refusal("Nothing has been suggested yet")
    return movie


@command("ReadList")
def read_list(step: Step, heard: Heard) -> None:
    movie = step.playing(BMovie).movie or _movie_to_read(step)
    (read_short_list if movie.free else read_trailer)(step, movie)


@command("ShortList")
def short_list(step: Step, heard: Heard) -> None:
    read_short_list(step, _movie_to_read(step))


@command("StillToUse")
def still_to_use(step: Step, heard: Heard) -> None:
    """Only a Referee who is a critic has been listening. Otherwise it can but read them all."""
    movie = _movie_to_read(step)
    if not step.playing(BMovie).follows_story(step.seats):
        read_short_list(step, movie)
    elif movie.unused:
        step.say("Still to use.")
        read_assets(step, movie, movie.unused)
    else:
        step.say("I've heard all seven. Finish with: the end.")


@command("DoTheRest")
def the_rest(step: Step, heard: Heard) -> None:
    turn = step.playing(BMovie).question
    if not isinstance(turn, Suggestion):
        raise Refusal("Nobody is being asked for an idea just now")
    step.say("The rest are from the deck.")
    do_the_rest(step, turn)


@command("TheEnd")
def the_end(step: Step, heard: Heard) -> None:
    if not isinstance(step.playing(BMovie).question, Story | LastScene):
        raise Refusal("No story is being told")
    end_story(step)


@command("NextRound")
def next_round(step: Step, heard: Heard) -> None:
    play = step.playing(BMovie)
    if play.question:
        raise Refusal("This round isn't over yet")
    lobby.back_from_busy(step, heard.speaker)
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
