"""One idea at a time: hearing it again, changing it, or drawing its card again."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.b_movie import prompt, titles
from roadtrip_voice.games.b_movie.movie import ASSETS, Movie, card, read_assets
from roadtrip_voice.games.b_movie.rounds import BMovie
from roadtrip_voice.games.b_movie.story import Ratings
from roadtrip_voice.games.b_movie.suggestions import LONGEST_IDEA, offer_a_card
from roadtrip_voice.games.core.events import Heard, NoteId
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.text.words import sentence


@command("ReadIdea")
def read_idea(step: Step, heard: Heard) -> None:
    asset, play = heard.slots["asset"], step.board.play
    movie = play.movie if isinstance(play, BMovie) else None
    if asset in prompt.cards(step):
        prompt.read(step, asset)
    elif movie is None:
        raise Refusal(f"There's no {asset} yet, so ask me for a movie prompt")
    elif asset in movie.assets:
        read_assets(step, movie, [asset])
    else:
        step.say(f"Nobody has picked the {asset} yet.")


def _open_movie(step: Step) -> Movie:
    play = step.playing(BMovie)
    if play.movie is None or play.question is None or isinstance(play.question, Ratings):
        raise Refusal("That film is finished, so save it for the sequel")
    return play.movie


@command("ChangeIdea")
def change_idea(step: Step, heard: Heard) -> None:
    movie = _open_movie(step)
    asset = heard.slots.get("asset") or _latest_idea(step, movie, heard)
    if asset not in movie.assets:
        raise Refusal(f"Nobody has picked the {asset} yet")
    _change(step, heard, asset, heard.slots.get("idea", ""))


def _latest_idea(step: Step, movie: Movie, heard: Heard) -> str:
    speaker = step.speaker(heard)
    if not (own := [asset for asset, author in movie.authors.items() if author == speaker]):
        raise Refusal("You haven't given an idea for this film")
    return own[-1]


@command("SwapIdea")
def swap_idea(step: Step, heard: Heard) -> None:
    if (found := _open_movie(step).swap_in(step, heard)) is None:
        raise Refusal("That isn't in this film. You can say: change the prop to, and your idea")
    _change(step, heard, *found)


def _may_change(step: Step, heard: Heard, asset: str) -> bool:
    """A card is anyone's. An idea is its author's, though a grown-up can overrule them."""
    author = _open_movie(step).authors.get(asset)
    if author is None or step.speaker(heard, presumed=author) in (author, *step.grown_ups):
        return True
    deciders = [author, *step.grown_ups]
    return step.agreed(heard, "idea", deciders, f"may {step.name(heard.speaker)} change the {asset}?")


def _change(step: Step, heard: Heard, asset: str, idea: str) -> None:
    if not _may_change(step, heard, asset):
        return
    if idea:
        _put(step, asset, idea, replace(heard, seconds=0.0))  # its recording is of the whole command
    else:
        step.ask(NewIdea(player=step.speaker(heard), asset=asset, old=_open_movie(step).assets[asset]))


def _put(step: Step, asset: str, idea: str, heard: Heard | None) -> None:
    movie, idea = _open_movie(step), idea[:LONGEST_IDEA]
    old = titles.noun_in(step.text(movie.assets[asset]))
    movie.put(asset, step.keep(idea, heard), heard.speaker if heard else None)
    prompt.put_away(step)
    step.say(sentence(f"Now the {asset} is {idea}"))
    if movie.title is not None and old.lower() in step.text(movie.title).lower():
        movie.title = step.keep(titles.invent(step, movie))
        step.aside(f"The new title: {step.text(movie.title)}!")


@dataclass(kw_only=True)
class NewIdea(Question, tag="new-idea"):
    asset: str
    old: NoteId

    asks_for: ClassVar = "asset"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0
    wait_s: ClassVar = 15.0

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, what's the new {self.asset}?")

    def moot(self, step: Step) -> bool:
        play = step.board.play
        movie = play.movie if isinstance(play, BMovie) and play.question else None
        return movie is None or movie.assets.get(self.asset) != self.old

    def answered(self, step: Step, heard: Heard) -> None:
        _put(step, self.asset, heard.slots["text"].rstrip(" ."), heard)

    def silence(self, step: Step) -> None:
        step.say("No change.")


@command("Redraw")
def redraw(step: Step, heard: Heard) -> None:
    """All of a round's cards means those from the deck. The players' own ideas stay."""
    asset, play = heard.slots.get("asset"), step.board.play
    if prompt.cards(step) or not (isinstance(play, BMovie) and play.question):
        prompt.deal(step, *([asset] if asset else ASSETS))
        return
    movie = _open_movie(step)
    if asset in movie.free:
        step.say(offer_a_card(step, asset))
    elif asset:
        if _may_change(step, heard, asset):
            _put(step, asset, card(step, asset), None)
    elif dealt := [each for each in movie.assets if each not in movie.authors]:
        for each in dealt:
            movie.put(each, step.keep(card(step, each)), None)
        read_assets(step, movie, dealt)
        if movie.title is not None and not movie.authors:
            movie.title = step.keep(titles.invent(step, movie))
            step.say(f"The new title: {step.text(movie.title)}!")
    else:
        raise Refusal("None of this film's ideas came from the deck")
