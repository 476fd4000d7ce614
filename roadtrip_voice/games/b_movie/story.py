"""The end of a round: the story, and its ratings."""

import re
from copy import deepcopy
from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.b_movie import critic
from roadtrip_voice.games.b_movie.movie import InRound, Rated, current_game, current_movie, read_assets
from roadtrip_voice.games.b_movie.titles import THINGS
from roadtrip_voice.games.core.events import Heard, MovieMade, Overheard
from roadtrip_voice.games.core.question import RollCall
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.host import lobby
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import counted, sentence

_CLOSES_WITH_THE_END = re.compile(r"[.!?,] +the end[.!]*$", re.IGNORECASE)


@dataclass(kw_only=True)
class Story(InRound, tag="story"):
    asks_for: ClassVar = "story"
    answers: ClassVar = ("TheEnd",)
    also_hears: ClassVar = ("ReadIdea",)
    pause_s: ClassVar = 0.9  # so that "the end... of the road" is not the end
    wait_s: ClassVar = 8.0
    is_story: ClassVar = True

    def prompt(self, step: Step) -> None:
        play = current_game(step)
        if current_movie(step).offered_more:
            step.say("Go on, and finish with: the end.")
            return
        if not (play.rated or step.context.brief):
            step.say("Use all seven, and finish with: the end.")
        step.say(f"{step.name(self.player)}, action!")

    def overhear(self, step: Step, talk: Overheard) -> None:
        """Hearing an asset is no move, so undo never takes it back by itself."""
        if talk.speaker not in (None, self.player):
            return
        critic.listen(step, current_movie(step), talk.text)
        step.before = deepcopy(step.board)
        if _CLOSES_WITH_THE_END.search(talk.text):
            self.answered(step, Heard("TheEnd", speaker=self.player))

    def answered(self, step: Step, heard: Heard) -> None:
        step.begin_move(heard.speaker, "TheEnd")
        end_story(step)


@dataclass(kw_only=True)
class LastScene(InRound, tag="last-scene"):
    """Before the critic rates a child's story, it gives them one chance to work in what it missed."""

    answers: ClassVar = ("Yes", "No", "TheEnd")
    wait_s: ClassVar = 12.0

    def prompt(self, step: Step) -> None:
        step.say(f"Want to add {critic.still_missing(step, current_movie(step))}?")

    def name_the_choices(self, step: Step) -> None:
        """Any other words are most likely more of the story."""

    def overhear(self, step: Step, talk: Overheard) -> None:
        if talk.speaker in (None, self.player):
            story = Story(player=self.player, starter=self.starter, move=self.move)
            step.leave_open(story)
            step.wait_for(story)
            story.overhear(step, talk)

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            movie = current_movie(step)
            unnamed = [asset for asset in movie.unused[: critic.MOST_NAMED] if asset not in THINGS]
            read_assets(step, movie, unnamed[:1])
            step.ask(Story(player=self.player))
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        end_story(step)

    def lapsed(self, step: Step) -> bool:
        return super().lapsed(step) or not current_game(step).follows_story(step.seats)

    def lapse(self, step: Step) -> None:
        """The story has been told, so it is rated even if its teller has dropped off."""
        self.silence(step)


def end_story(step: Step) -> None:
    play, movie = current_game(step), current_movie(step)
    may_add_more = movie.unused and not movie.offered_more and critic.is_gentle(step, movie)
    if may_add_more and movie.listened_to and play.referee_plays(step.seats):
        critic.praise(step, movie)
        movie.offered_more = True
        step.ask(LastScene(player=movie.producer))
        return
    ratings = Ratings(exempt=[movie.producer, *movie.left_in_peace(step)])
    step.say("Cut!")
    if raters := [player for player in step.able_players() if player not in ratings.exempt]:
        step.say(f"{'Ratings on your fingers' if raters[1:] else 'Rate it'}: one, two or three.")
    play.question = None
    ratings.call_next(step)


@dataclass(kw_only=True)
class Ratings(InRound, RollCall, tag="ratings"):
    """Each two or three scores the Producer one point, even if they have nodded off since the story."""

    asks_for: ClassVar = "rating"
    answers: ClassVar = ("Number",)
    choices: ClassVar = "one, two or three"
    reminds: ClassVar = True

    def roll(self, step: Step) -> list[PlayerId]:
        """The Referee rates last, so that it sways nobody, and only a story that it has listened to."""
        listened = current_game(step).referee_plays(step.seats) and current_movie(step).listened_to
        return [*super().roll(step), *[REFEREE] * listened]

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}?" if self.replies else f"{step.name(self.player)}, your rating?")

    def explanation(self, step: Step) -> str:
        producer = step.name(current_movie(step).producer)
        return (
            f"Rate {producer}'s movie: one is so-so, two is good, three is great. Two or more scores a point."
        )

    def referees_answer(self, step: Step) -> Heard:
        return Heard("Number", {"number": critic.review(step, current_movie(step))}, REFEREE)

    def remind(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}: one, two or three?")

    def lapsed(self, step: Step) -> bool:
        return RollCall.lapsed(self, step)

    def lapse(self, step: Step) -> None:
        self.silence(step)

    def finish(self, step: Step) -> None:
        play, movie = current_game(step), current_movie(step)
        assert movie.title is not None
        ratings = {player: rating for player, rating in self.replies.items() if rating}
        fans = [player for player, rating in ratings.items() if rating >= 2]
        play.had_turn.append(movie.producer)
        play.rated.append(Rated(movie.title, movie.producer, list(ratings.values())))
        step.effects.append(
            MovieMade(play.number, movie.title, movie.producer, dict(movie.assets), len(fans))
        )
        if movie.producer in step.people:
            step.score(movie.producer, len(fans), by=fans)
            if len(step.seats.aboard) > 1 or play.laps_done + 1 < play.laps:  # or else the result says it all
                step.say(sentence(counted(len(fans), "point")), lobby.tally(step, movie.producer))
        if (producer := play.next_producer(step)) is not None:
            step.aside(f"For {step.name(producer)}'s turn, {step.tip('next round')}.")
