"""The Referee as a critic. Of a story it keeps only which of the ideas it has heard."""

from roadtrip_voice.games.b_movie.movie import ASSETS, Movie, the
from roadtrip_voice.games.b_movie.titles import THINGS, noun_in
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.text.keywords import ideas_in
from roadtrip_voice.text.words import listed, number

FEWEST_ASSETS = {3: 6, 2: 4, 1: 0}  # for each rating. The best allows for one that road noise has drowned
MOST_NAMED, MOST_LISTED = 3, 4  # of the missing ideas: to a child, and to a grown-up
GROWN_UP_AGE = 18
_VERDICTS = {
    3: ("A masterpiece!", "I laughed, I cried, I rebooted.", "The film of the year!"),
    2: ("Well worth the popcorn.", "A cult classic.", "I'd watch the sequel."),
    1: ("Bold, but baffling.", "Straight to video.", "Short on plot, long on nerve."),
}
_CHEERS = {
    3: ("A masterpiece!", "The film of the year!", "Take a bow!"),
    2: ("Well worth the popcorn!", "I'd watch that again!", "What a storyteller!"),
    1: ("I want a sequel!", "What an imagination!", "That's a great start!"),
}
_LIKINGS = ("I loved {}!", "My favourite bit was {}!", "I really liked {}!")


def listen(step: Step, movie: Movie, talk: str) -> None:
    heard = ideas_in(talk, {asset: step.text(note) for asset, note in movie.assets.items()})
    movie.used = [asset for asset in ASSETS if asset in movie.used or asset in heard]


def is_gentle(step: Step, movie: Movie) -> bool:
    is_young = step.board.ages.get(movie.producer, GROWN_UP_AGE) < GROWN_UP_AGE
    return is_young or movie.producer not in step.grown_ups


def _called(step: Step, movie: Movie, asset: str) -> str:
    """A thing by its own name, which a child knows it by."""
    noun = noun_in(step.text(movie.assets[asset])) if asset in THINGS else ""
    return noun if noun[:1].isupper() else f"the {noun or asset}"


def praise(step: Step, movie: Movie) -> None:
    """It likes only what it has heard, and something else the second time."""
    heard = [asset for asset in THINGS if asset in movie.used] or movie.used
    liked = _called(step, movie, heard[-movie.offered_more]) if heard else "the way you told it"
    step.say(_LIKINGS[((movie.title or 0) + movie.offered_more) % len(_LIKINGS)].format(liked))


def still_missing(step: Step, movie: Movie) -> str:
    return listed((_called(step, movie, asset) for asset in movie.unused[:MOST_NAMED]), "or")


def review(step: Step, movie: Movie) -> int:
    """Returns its rating. A child has been told what was missing, and now hears only what was good."""
    missing = movie.unused
    rating = next(rating for rating, fewest in FEWEST_ASSETS.items() if len(movie.used) >= fewest)
    if not missing:
        step.say("I heard all seven!")
    if is_gentle(step, movie):
        praise(step, movie)
    elif len(missing) > MOST_LISTED:
        step.say(f"I heard {number(len(movie.used)) if movie.used else 'none'} of the seven.")
    elif missing:
        step.say(f"I missed {the(missing)}.")
    verdicts = (_CHEERS if is_gentle(step, movie) else _VERDICTS)[rating]
    step.aside(verdicts[(movie.title or 0) % len(verdicts)])
    step.say(f"I give it a {number(rating)}.")
    return rating
