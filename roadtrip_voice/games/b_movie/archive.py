"""Past films, from any trip, found by what was in them."""

from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.b_movie.movie import Movie, read_trailer
from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.past import PastFilm
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import counted, plain

_ABOUT_ANY_FILM = {"film", "movie", "called", "last", "made"}


@command("RecallFilm")
def recall_film(step: Step, heard: Heard) -> None:
    """The film that has most of the words asked for, and of those the latest."""
    films = step.context.past.films()
    if not films:
        raise Refusal("We haven't finished a film yet")
    if wanted := _stems(heard.slots.get("idea", "")):
        film = max(reversed(films), key=lambda each: len(wanted & _stems_of(step, each)))
        if not wanted & _stems_of(step, film):
            raise Refusal("I don't remember a film of ours with that in it")
        step.say(f"That was {_billing(step, film)}.")
    else:
        film = films[-1]
        step.aside(f"We've made {counted(len(films), 'film')}.")
        step.say(f"The latest was {_billing(step, film)}.")
    if step.question is None:  # or else its yes would get in the way of the game's own question
        step.ask(TrailerOffer(title=film.title))


def _billing(step: Step, film: PastFilm) -> str:
    return step.text(film.title) + (
        f", by {step.name(film.producer)}" if film.producer in step.people else ""
    )


def _stems(text: str) -> set[str]:
    return {stem(word) for word in plain(text).split() if word not in GRAMMATICAL | _ABOUT_ANY_FILM}


def _stems_of(step: Step, film: PastFilm) -> set[str]:
    return _stems(" ".join(map(step.text, [film.title, *film.assets.values()])))


@dataclass(kw_only=True)
class TrailerOffer(Question, tag="trailer-offer"):
    title: NoteId

    choices: ClassVar = "the trailer, yes or no"

    def prompt(self, step: Step) -> None:
        step.say("Want the trailer?")

    def repeats(self, other: Question) -> bool:
        return isinstance(other, TrailerOffer)

    def answered(self, step: Step, heard: Heard) -> None:
        film = next((each for each in step.context.past.films() if each.title == self.title), None)
        if film and heard.intent == "Yes":
            read_trailer(step, Movie(film.producer, assets=film.assets, title=film.title))

    def silence(self, step: Step) -> None:
        """An offer that nobody takes up needs no comment."""
