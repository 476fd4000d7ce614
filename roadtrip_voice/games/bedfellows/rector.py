"""The Referee as Die Rector: a quest, told as scenes in which each player in turn tries something.

It calls for each roll with the command that a person would use, so the game's own rules decide.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, cast

from roadtrip_voice.games.bedfellows import deeds
from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import Cue, PlayerId
from roadtrip_voice.text.words import counted, number, sentence

if TYPE_CHECKING:
    from roadtrip_voice.games.bedfellows.table import Bedfellows

SUCCESSES_A_QUEST = 3  # and one more for each further player
SCENES_A_DAY = 3  # the last is by night
_ROLLS = {
    "thievery": ("13", "Thievery"),
    "lie": ("3", "Lie"),
    "craft": ("16", "Craft"),
    None: ("10", "DangerCheck"),
}
_BEDS = ("sleeping bag", "rickety twin", "queen")


@dataclass
class Quest:
    goal: NoteId
    to_go: int  # successes
    scenes: int = 0

    @property
    def is_night(self) -> bool:
        return self.scenes % SCENES_A_DAY == 0


def _play(step: Step) -> "Bedfellows":
    return cast("Bedfellows", step.board.play)


def _call_for(step: Step, rule: str, intent: str, **slots: str) -> bool:
    """False if the rule has been repealed."""
    if rule in step.board.rulebook.repealed_bedfellows:
        return False
    step.obey(Heard(intent, slots, REFEREE))
    return True


def next_scene(step: Step, after: PlayerId | None = None) -> None:
    play = _play(step)
    player = next(iter(step.able_players(after)), None)
    play.scene, play.awaits_a_player = None, player is None
    if player is None:
        return
    if play.quest is None:
        play.quest = Quest(step.keep(step.draw("quests")), SUCCESSES_A_QUEST + len(step.able_players()) - 1)
        _tell_quest(step, play.quest)
    play.quest.scenes += 1
    scene = (
        f"Night falls. {step.draw('night-encounters')}" if play.quest.is_night else step.draw("day-scenes")
    )
    play.strikes = 0  # whoever they meet is a new stranger
    play.scene = Scene(step.keep(scene), player)
    step.ask(Deed(player=player))


def _tell_quest(step: Step, quest: Quest) -> None:
    step.say(f"Your quest is to {step.text(quest.goal)}.")
    step.say(f"You need {counted(quest.to_go, 'success', 'successes')}.")


def carry_on(step: Step) -> None:
    """From where the story has been waiting, or with a new quest."""
    play, players = _play(step), step.able_players()
    play.awaits_a_player = not players
    if play.quest is None or play.scene is None:
        next_scene(step)
    elif players:
        _tell_quest(step, play.quest)
        if play.question is None:
            step.ask(Deed(player=play.scene.player if play.scene.player in players else players[0]))
        step.ask_again()


@dataclass
class Scene:
    words: NoteId
    player: PlayerId


@dataclass(kw_only=True)
class Deed(Question, tag="deed"):
    """Whatever the player tries is rolled for, and not kept. They may also call for a roll themselves."""

    asks_for: ClassVar = "deed"
    answers: ClassVar = ("Act", "Pass", "Repeat")
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0
    wait_s: ClassVar = 30.0
    reminds: ClassVar = True
    in_game: ClassVar = True

    def prompt(self, step: Step) -> None:
        scene = _play(step).scene
        assert scene is not None
        step.say(Quote(scene.words), f"{step.name(self.player)}, what do you do?")

    def remind(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, try anything you like, or say pass.")

    def name_the_choices(self, step: Step) -> None:
        step.say("Say: I try to, and what you do. Or say pass.")

    def free_answer(self, text: str) -> Meaning | None:
        return deeds.deed_in(text)

    def moot(self, step: Step) -> bool:
        return _play(step).gm != REFEREE

    def lapse(self, step: Step) -> None:
        scene, others = _play(step).scene, step.able_players(after=self.player)
        _play(step).awaits_a_player = not others
        if scene and others:
            scene.player = others[0]
            step.ask(Deed(player=scene.player))

    def silence(self, step: Step) -> None:
        step.say("The story can wait.")
        step.aside(f"To go on, {step.tip('what happens next')}.")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Repeat":
            step.ask(self)
            return
        step.begin_move(self.player, heard.intent)
        if heard.intent == "Pass":
            step.say("You tiptoe past.")
            self._travel_on(step)
            return
        step.ask(self)  # for the roll to find
        name = step.name(self.player)
        rule, roll = _ROLLS[deeds.kind_of(heard.slots.get("deed", ""))]
        if roll == "DangerCheck":
            step.aside("Danger check.")
        if not _call_for(step, rule, roll, player=name):
            self.rolled(step, succeeded=step.roll(2) == 2)

    def rolled(self, step: Step, succeeded: bool) -> None:
        """A failure hurts by night. By day it earns a token, so that bad luck does not last."""
        play, name = _play(step), step.name(self.player)
        assert play.quest is not None and self.player is not None
        play.question = None
        step.say(sentence(step.draw("triumphs" if succeeded else "mishaps")))
        if succeeded:
            play.quest.to_go -= 1
            if not play.quest.to_go:
                _end_quest(step, play.quest)
                return
            step.say(sentence(f"{number(play.quest.to_go)} to go"))
        elif play.quest.is_night:
            _call_for(step, "14", "Damage", player=name)
        elif _call_for(step, "10", "GiveToken", player=name) and _play(step).peek(self.player).tokens == 1:
            step.aside(f"To be sure of success, {step.tip('spend a token')}.")
        self._travel_on(step)

    def _travel_on(self, step: Step) -> None:
        quest = _play(step).quest
        if quest and quest.is_night and "15" not in step.board.rulebook.repealed_bedfellows:
            bed = _BEDS[step.roll(len(_BEDS)) - 1]
            step.say(f"You bed down in a {bed}{' bed' * (bed != 'sleeping bag')}.")
            _call_for(step, "15", "SleepInBed", bed=bed)
        next_scene(step, after=self.player)

    def cancelled(self, step: Step) -> None:
        step.aside(f"To go on, {step.tip('what happens next')}.")


def _end_quest(step: Step, quest: Quest) -> None:
    """Nobody alone has anyone else to lift a curse, so this does."""
    play = _play(step)
    play.quest = play.scene = None
    step.say(Cue.FANFARE, f"And so, against all odds, you {step.text(quest.goal)}!")
    for player in play.party(step):
        if play.peek(player).cursed:
            _call_for(step, "1", "LiftCurse", player=step.name(player))
    step.aside(f"For another quest, {step.tip('what happens next')}.")


def notes(play: "Bedfellows") -> Iterable[NoteId]:
    yield from [play.quest.goal] if play.quest else []
    yield from [play.scene.words] if play.scene else []
