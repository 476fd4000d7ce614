"""Filling the seven assets: each player's turn to suggest, and the questions that it may lead to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.b_movie import ideas, prompt, titles
from roadtrip_voice.games.b_movie.movie import (
    InRound,
    card,
    current_game,
    current_movie,
    read_trailer,
    the,
    what_is_left,
)
from roadtrip_voice.games.b_movie.story import Story
from roadtrip_voice.games.core.events import DICTATION, Heard, NoteId
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import LONGEST_REPLY, Refusal, Step, words_in
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import listed, plain, sentence


def ask_for_asset(step: Step, after: Question) -> None:
    movie = current_movie(step)
    if movie.free and (player := movie.next_suggester(step)) is not None:
        step.ask(Suggestion(player=player, starter=after.starter, move=after.move))
    else:
        do_the_rest(step, after)


def do_the_rest(step: Step, after: Question) -> None:
    """The trailer is about to read the cards out, so they are not read here."""
    movie = current_movie(step)
    for asset in movie.free:
        movie.assets[asset] = step.keep(card(step, asset))
    movie.listened_to = current_game(step).referee_plays(step.seats)
    movie.title = step.keep(titles.invent(step, movie))
    prompt.put_away(step)
    read_trailer(step, movie)
    step.ask(Story(player=movie.producer, starter=after.starter, move=after.move))


def offer_a_card(step: Step, wanted: str | None = None) -> str:
    """For whoever is stuck. A yes takes it, since no child could say a whole card back."""
    turn, asked = current_game(step).question, step.question
    offered = asked.offered_as(step) if isinstance(asked, WhichAsset) else None
    asset = wanted or (asked.asset if isinstance(asked, Idea) else offered or current_movie(step).free[0])
    idea = card(step, asset)
    if isinstance(turn, Suggestion) and (asked is turn or isinstance(asked, _FollowUp)):
        step.cabin.questions = [each for each in step.cabin.questions if not isinstance(each, _FollowUp)]
        step.moment.card_on_offer = (note := step.keep(idea)), asset
        turn.follow_up(step, WhichAsset(idea=note))
    return sentence(f"For the {asset}, you could have {idea}")


_INVITATIONS = (
    "{name}, give me an idea.",
    "Over to you, {name}.",
    "{name}, what have you got?",
    "{name}, dazzle us.",
    "Your turn, {name}.",
)
_APPLAUSE = (
    "Lovely.",
    "Box office gold.",
    "Ooh.",
    "Terrible. I love it.",
    "Sold.",
    "Genius.",
    "We can afford that.",
)
_HARDEST_FIRST = ("genre", "plot twist", "special effect", "finale", "setting", "prop", "character")
LONGEST_IDEA = 400


@dataclass(kw_only=True)
class Suggestion(InRound, tag="suggestion"):
    """Each suggestion is a move of its own, so that "undo that" takes back just one."""

    asks_for: ClassVar = "asset"
    answers: ClassVar = ("Suggest", "Asset", "Pass", "DoTheRest", "SwapIdea")
    also_hears: ClassVar = ("ReadList", "ReadIdea")
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0
    wait_s: ClassVar = 30.0
    reminds: ClassVar = True

    def prompt(self, step: Step) -> None:
        play, free = current_game(step), current_movie(step).free
        invitation = _INVITATIONS[(len(free) + len(play.had_turn)) % len(_INVITATIONS)]
        step.say(invitation.format(name=step.name(self.player)))
        if len(free) <= (1 if play.referee_plays(step.seats) else 3):  # its own turn makes the reply long
            step.say(what_is_left(free))
        elif len(free) == 7 and not (play.had_turn or play.laps_done):
            step.say("Any character?")
        else:
            step.aside(f"Perhaps the {free[0]}?")

    def free_answer(self, text: str) -> Meaning | None:
        return ideas.suggestion_in(text)

    def takes(self, step: Step, heard: Heard) -> bool:
        if _changes_an_idea(step, heard):
            return True
        is_theirs = super().takes(step, heard) and heard.intent != "SwapIdea"
        return is_theirs and not _only_calls_someone(step, heard)

    def referees_answer(self, step: Step) -> Heard:
        """It takes the hardest, and leaves people the character and the prop."""
        asset = min(current_movie(step).free, key=_HARDEST_FIRST.index)
        return Heard("Suggest", {"asset": asset, "idea": card(step, asset)}, REFEREE)

    def remind(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, name the {current_movie(step).free[0]}, or say pass.")

    def name_the_choices(self, step: Step) -> None:
        step.say(f"Say: the {current_movie(step).free[0]} is, and your idea. Or say pass.")

    def answered(self, step: Step, heard: Heard) -> None:
        if _changes_an_idea(step, heard):
            step.leave_open(self)
            step.wait_for(self)
            step.begin_move(heard.speaker, "ChangeIdea")
            step.obey(heard if heard.intent == "SwapIdea" else replace(heard, intent="ChangeIdea"))
        elif heard.intent == "Pass":
            self.pass_(step)
        elif heard.intent == "DoTheRest":
            step.begin_move(self.player, heard.intent)
            step.say("The rest are from the deck.")
            do_the_rest(step, self)
        elif heard.intent == "Asset":
            asset = _free(step, heard.slots["asset"])
            self.follow_up(step, Idea(asset=asset))
        else:
            self._suggested(step, heard)

    def _suggested(self, step: Step, heard: Heard) -> None:
        idea = heard.slots["idea"][:LONGEST_IDEA]
        asset = heard.slots.get("asset") or self._asset_asked_for(step, idea)
        if asset is None:
            self.follow_up(step, WhichAsset(idea=step.keep(idea, heard)))
            return
        _free(step, asset)
        if heard.speaker == REFEREE:
            wordings = (f"My turn: the {asset} is {idea}", f"My {asset}: {idea}")
            fitting = (each for each in wordings if words_in([*step.reply, each]) <= LONGEST_REPLY)
            step.say(
                sentence(next(fitting, f"My {asset} is a surprise"))
            )  # a card may have been read just before
        else:
            applause = len(current_movie(step).assets) + len(current_game(step).had_turn) * 3
            step.aside(_APPLAUSE[applause % len(_APPLAUSE)])
            step.say(f"That's the {asset}.")
        self.fill(step, asset, step.keep(idea, heard if step.is_person(heard.speaker) else None), self.player)

    def _asset_asked_for(self, step: Step, idea: str) -> str | None:
        free = current_movie(step).free
        return free[0] if (len(free) == 1 or step.moment.reminded) and ideas.is_spelt_out(idea) else None

    def follow_up(self, step: Step, question: Question) -> None:
        step.ask(self)
        step.ask(replace(question, player=self.player, starter=self.player, move=step.new_id()))

    def silence(self, step: Step) -> None:
        current_movie(step).note_silence(step, self.player)
        self.pass_(step)

    def pass_(self, step: Step) -> None:
        asset = current_movie(step).free[0]
        idea = card(step, asset)
        step.say(sentence(f"From the deck, the {asset} is {idea}"))
        self.fill(step, asset, step.keep(idea), None)

    def lapse(self, step: Step) -> None:
        """The pass belongs to the move that sent them to sleep, so that one undo takes back both."""
        move = step.move, step.maker, step.intent
        super().lapse(step)
        step.move, step.maker, step.intent = move

    def fill(self, step: Step, asset: str, note: NoteId, author: PlayerId | None) -> None:
        step.begin_move(self.player, "Suggest")
        current_movie(step).put(asset, note, author)
        prompt.put_away(step)
        ask_for_asset(step, self)


def _changes_an_idea(step: Step, heard: Heard) -> bool:
    """Second thoughts come just after one's turn, so their author needs no wake word."""
    movie = current_movie(step)
    if heard.intent == "SwapIdea":
        found = movie.swap_in(step, heard)
        return (
            found is not None and heard.speaker is not None and movie.authors.get(found[0]) == heard.speaker
        )
    return heard.intent == "Suggest" and heard.addressed and heard.slots.get("asset") in movie.assets


def _only_calls_someone(step: Step, heard: Heard) -> bool:
    """ "Careful, Maya" is talk, although "a giant Maya" may well be an idea."""
    if "asset" in heard.slots or "idea" not in heard.slots or ideas.is_spelt_out(heard.slots["idea"]):
        return False
    said = f" {plain(heard.slots['idea'])} "
    return any(f" {plain(name)} " in said for player in step.people.values() for name in player.names)


def _free(step: Step, asset: str) -> str:
    if asset not in (free := current_movie(step).free):
        raise Refusal(f"The {asset} is taken. {what_is_left(free)}")
    return asset


@dataclass(kw_only=True)
class _FollowUp(Question, tag=None):
    """Asked on top of a player's turn to suggest, which stays open beneath it."""

    asks_for: ClassVar = "asset"
    also_hears: ClassVar = ("ReadList", "Define")
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0

    def turn(self, step: Step) -> Suggestion | None:
        turn = step.board.play.question if step.board.play else None
        return turn if isinstance(turn, Suggestion) and turn.player == self.player else None

    def moot(self, step: Step) -> bool:
        return self.turn(step) is None

    def silence(self, step: Step) -> None:
        """The turn is still theirs, except that a silent Driver is not asked again."""
        turn = self.turn(step)
        if turn and self.player == step.seats.driver:
            turn.silence(step)

    def lapse(self, step: Step) -> None:
        """The turn lapses by itself."""


@dataclass(kw_only=True)
class Idea(_FollowUp, tag="idea"):
    """The player said just "prop", and the idea follows."""

    asset: str

    answers: ClassVar = ("Suggest", "Asset", "Pass", "DoTheRest", "Cancel")
    dictation: ClassVar = True
    wait_s: ClassVar = 30.0

    def prompt(self, step: Step) -> None:
        step.say(f"The {self.asset} is?")

    def moot(self, step: Step) -> bool:
        return super().moot(step) or self.asset in current_movie(step).assets

    def answered(self, step: Step, heard: Heard) -> None:
        turn = self.turn(step)
        assert turn is not None
        if heard.intent == DICTATION:
            idea = heard.slots["text"].rstrip(" .")
            heard = replace(heard, intent="Suggest", slots={"asset": self.asset, "idea": idea})
        turn.answered(step, heard)


@dataclass(kw_only=True)
class WhichAsset(_FollowUp, tag="which-asset"):
    """The player said just "a dinosaur". It may have been mere talk, so nothing is filled until they say."""

    idea: NoteId
    declined: bool = False  # they said no to the first free asset

    answers: ClassVar = ("Asset", "Suggest", "Yes", "No", "Pass", "DoTheRest", "Cancel")
    wait_s: ClassVar = 15.0

    def offered_as(self, step: Step) -> str | None:
        """The asset, if the idea is a card that the Referee has just offered."""
        note, asset = step.moment.card_on_offer or (None, None)
        return asset if note == self.idea else None

    def prompt(self, step: Step) -> None:
        first, *others = current_movie(step).free
        if self.offered_as(step):
            step.say(f"{step.name(self.player)}, will that do?")
            return
        if self.declined:
            step.say(f"Then is it {the(others, 'or')}?")
            return
        choices = [f"the {first}", "something else"] if len(others) > 2 else [the([first, *others], "or")]
        step.say(sentence(step.text(self.idea)), f"Is that {', or '.join(choices)}?")

    def name_the_choices(self, step: Step) -> None:
        if self.offered_as(step):
            step.say("Say yes to use it, or tell me your own idea.")
        else:
            step.say(f"Say which it is: {listed(current_movie(step).free, 'or')}.")

    def free_answer(self, text: str) -> Meaning | None:
        return ideas.asset_in(text) or ideas.suggestion_in(text)

    def takes(self, step: Step, heard: Heard) -> bool:
        return super().takes(step, heard) and not _only_calls_someone(step, heard)

    def answered(self, step: Step, heard: Heard) -> None:
        turn, free = self.turn(step), current_movie(step).free
        assert turn is not None
        if heard.intent in ("Asset", "Yes"):
            proposed = self.offered_as(step) or free[self.declined and len(free) > 1]
            asset = _free(step, heard.slots.get("asset") or proposed)
            step.say(f"That's the {asset}.")
            turn.fill(step, asset, self.idea, None if self.offered_as(step) else self.player)
        elif heard.intent != "No":
            turn.answered(step, heard)
        elif len(free) > 1 and not (self.declined or self.offered_as(step)):
            step.ask(replace(self, declined=True))

    def notes(self) -> Iterable[NoteId]:
        return (self.idea,)
