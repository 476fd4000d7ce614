"""The Referee as a critic. Of a story it keeps only which of the assets it has heard."""

from roadtrip_voice.games.b_movie.movie import ASSETS, Movie, the
from roadtrip_voice.games.core.events import Quote
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.text.keywords import ideas_in
from roadtrip_voice.text.words import number

FEWEST_ASSETS = {3: 6, 2: 4, 1: 0}  # for each rating. The best allows for one that road noise has drowned
_VERDICTS = {
    3: ("A masterpiece!", "I laughed, I cried, I rebooted.", "The film of the year!"),
    2: ("Well worth the popcorn.", "A cult classic.", "I'd watch the sequel."),
    1: ("Bold, but baffling.", "Straight to video.", "I may have been in the wrong cinema."),
}


def listen(step: Step, movie: Movie, talk: str) -> None:
    heard = ideas_in(talk, {asset: step.text(note) for asset, note in movie.assets.items()})
    movie.used = [asset for asset in ASSETS if asset in movie.used or asset in heard]


def review(step: Step, movie: Movie) -> int:
    """Says what it heard and what it missed, and returns its rating."""
    missing = movie.unused
    rating = next(rating for rating, fewest in FEWEST_ASSETS.items() if len(movie.used) >= fewest)
    if not missing:
        step.say("I heard all seven!")
    elif len(missing) == 1:
        step.say(f"I heard all but the {missing[0]}:", Quote(movie.assets[missing[0]]))
    else:
        heard = number(len(movie.used)) if movie.used else "none"
        step.say(f"I heard {heard} of the seven, and missed {the(missing)}.")
    step.aside(_VERDICTS[rating][(movie.title or 0) % len(_VERDICTS[rating])])
    step.say(f"I give it a {number(rating)}.")
    return rating
