"""Help for each part of a round, and a first line for a Producer who is stuck."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from roadtrip_voice.games.b_movie.suggestions import offer_a_card
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import sentence

if TYPE_CHECKING:
    from roadtrip_voice.games.b_movie.rounds import BMovie

_OPENERS = (
    "It was a dark and stormy night. Into town came {character}, carrying {prop}",
    "Picture the scene: {setting}. All was quiet, until along came {character}",
    "Nobody believed in {prop}. Nobody, that is, but {character}",
    "Our story starts with {character}, who woke up one morning and found {prop}",
)


def tips(step: Step, play: BMovie, player: PlayerId | None) -> Iterator[str]:
    if play.question is None or play.movie is None:
        yield "Tell me when you're ready for the next round."
        if step.cabin.own_throws:
            yield "I can throw the numbers for you."
        else:
            yield "You can ask to throw your own numbers, on your fingers."
        return
    stage, producer = play.question.asks_for, play.movie.producer
    if stage == "confirm":
        yield "Say yes to tell a little more of the story, or no to have it rated."
    elif stage == "throw":
        yield "When I say your name, pick one, two or three."
    elif stage == "rating":
        yield "When I say your name, rate the movie one, two or three."
    elif stage == "story" and player == producer:
        yield "Tell a story with all seven ideas in it, and finish with the words, the end."
        yield "If you're stuck, ask me for an opener, or for the short list."
        if play.follows_story(step.seats):
            yield "I'm listening for all seven, so you can ask what you've missed."
    elif stage == "story":
        yield f"Listen to {step.name(producer)}'s story. You get to rate it afterwards."
    elif player == producer:
        yield "The others are giving ideas, and then you make a story of them."
        yield "Ask me for the list so far, or to skip your turn."
    else:
        yield f"On your turn, tell me any idea for the {play.movie.free[0]}, or pass."
        yield "Ask me for an idea, or what's left, or to do the rest."
        yield "You can change an idea of yours, or ask me to draw a card again."


def opener(step: Step, play: BMovie) -> str | None:
    """Before the story, it is whoever must suggest an asset that is stuck."""
    movie, stage = play.movie, play.question and play.question.asks_for
    if movie and stage == "asset":
        return offer_a_card(step)
    if movie and stage == "story":
        line = _OPENERS[step.moment.chats % len(_OPENERS)]
        step.moment.chats += 1
        ideas = {asset: step.text(note).rstrip(".!?") for asset, note in movie.assets.items()}
        return sentence(f"Try this: {line.format_map(ideas)}")
    return None
