"""What only the film being made, or the prompt just read, can settle about a line."""

import math
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.b_movie import ideas, prompt, swaps
from roadtrip_voice.games.b_movie.movie import current_movie
from roadtrip_voice.games.b_movie.rounds import BMovie
from roadtrip_voice.games.b_movie.story import Ratings
from roadtrip_voice.games.b_movie.suggestions import Suggestion
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.numbers import value_of
from roadtrip_voice.understanding.reading import SURE, Line, Reading

BEST_RATING = 3


@reader
def second_thoughts(step: Step, line: Line) -> Iterator[Reading]:
    """While ideas are being given, "make my dinosaur a shark" needs no wake word if there is a dinosaur."""
    if not isinstance(step.question, Suggestion):
        return
    movie = current_movie(step)
    change = ideas.change_in(line.text)
    if change is None and " instead of " in line.text:
        change = swaps.change_in(line.text, {asset: step.text(note) for asset, note in movie.assets.items()})
    found = movie.swap_in(step, Heard("SwapIdea", {"change": change})) if change else None
    if found and found[1]:
        yield Reading((Meaning("SwapIdea", {"change": change}, True),), SURE, is_answer=not line.addressed)


@reader
def half_marks(step: Step, line: Line) -> Iterator[Reading]:
    """A half that is written in figures, which no template can hold."""
    mark = value_of(line.text) if isinstance(step.question, Ratings) else None
    if mark and mark.denominator > 1 and 1 < mark < BEST_RATING:
        yield Reading((Meaning("Number", {"number": math.ceil(mark)}),), SURE, is_answer=True)


@resolver
def terse_idea(step: Step, reading: Reading) -> Reading:
    """Where a line names its asset at one end, the idea is all the rest, whichever words were marked."""
    match reading.meanings:
        case (Meaning("Suggest" | "Asset"),) if reading.chance < 1:
            if named := ideas.with_its_asset(reading.line.text):
                return replace(reading, meanings=(named,), missing="")
    return reading


@resolver
def idea_to_swap(step: Step, reading: Reading) -> Reading:
    """The change starts where one of the film's ideas is named."""
    play = step.board.play
    match reading.meanings:
        case (Meaning("SwapIdea"),) if isinstance(play, BMovie) and play.movie:
            had = {asset: step.text(note) for asset, note in play.movie.assets.items()}
            if change := swaps.change_in(reading.line.text, had):
                return replace(reading, meanings=(Meaning("SwapIdea", {"change": change}, True),), missing="")
    return reading


@resolver
def twist_of_a_story(step: Step, reading: Reading) -> Reading:
    """With no card to draw again, "a different twist" asks for one of the Adventure's."""
    match reading.meanings:
        case (Meaning("Redraw", {"asset": "plot twist"}),):
            if not (prompt.cards(step) or isinstance(step.board.play, BMovie)):
                return replace(reading, meanings=(Meaning("Twist", {}),))
    return reading
