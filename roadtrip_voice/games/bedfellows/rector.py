"""The Referee as Die Rector: a quest, told as scenes in which each player in turn tries something.

Every deed ends its scene, well or badly. It calls for each roll with the command that a person would use, so
the game's own rules decide.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, cast

from roadtrip_voice.games.bedfellows import deeds, prices, quests
from roadtrip_voice.games.bedfellows.quests import OTHER, Outcome, Script
from roadtrip_voice.games.core.events import Heard, Highlight, NoteId, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.ports import Cue, PlayerId
from roadtrip_voice.text.words import listed, sentence

if TYPE_CHECKING:
    from roadtrip_voice.games.bedfellows.table import Bedfellows

SCENES_DRAWN = 4  # from the decks, for a quest that is only a goal
PERILOUS_SCENES = 2  # the last ones, in which even a harmless deed is a risk
SETBACKS_FOR_A_ROUGH_ENDING = 2
_HARMLESS = ("talk", OTHER)
_DANGER = ("10", "DangerCheck")
_ROLLS = {"stealth": ("13", "Thievery"), "trick": ("3", "Lie"), "craft": ("16", "Craft")}
_SUGGESTIONS = {
    **{"talk": "talk", "force": "use your muscles", "stealth": "sneak", "trick": "play a trick"},
    **{"daring": "be daring", "craft": "build something", "magic": "use magic"},
}


@dataclass
class Quest:
    goal: NoteId
    to_go: int  # scenes, counting the one in play
    scenes: int = 0  # that have begun
    script: NoteId | None = None  # a copy, so that editing its file does not upset a quest in play
    setbacks: int = 0
    has_respite: bool = False  # the scene after a setback is safe, so that bad luck does not last

    @property
    def ended(self) -> bool:
        return not self.to_go

    def written(self, step: Step) -> Script:
        return (
            Script(step.text(self.goal)) if self.script is None else quests.script_of(step.text(self.script))
        )

    def outcomes(self, step: Step) -> dict[str, Outcome]:
        """Of the scene in play."""
        scenes = self.written(step).scenes
        return scenes[self.scenes - 1].outcomes if scenes else {}


@dataclass
class Scene:
    words: NoteId
    player: PlayerId


def _play(step: Step) -> "Bedfellows":
    return cast("Bedfellows", step.board.play)


def _quest(step: Step) -> Quest:
    quest = _play(step).quest
    assert quest is not None
    return quest


def new_quest(step: Step, about: str = "") -> None:
    card = quests.about(about, step.context.decks["quests"]) if about else step.draw("quests")
    if card is None:
        raise Refusal("I don't know a quest about that")
    script = quests.script_of(card)
    scenes = len(script.scenes) or SCENES_DRAWN
    _play(step).quest = Quest(step.keep(script.goal), scenes, script=step.keep(card))
    step.say(f"Your quest is to {script.goal}.")
    _next_scene(step)


def _next_scene(step: Step) -> None:
    play, quest = _play(step), _quest(step)
    if scenes := quest.written(step).scenes:
        words = scenes[quest.scenes].words
    else:
        words = step.draw("day-scenes" if quest.to_go > 1 else "night-encounters")
    quest.scenes += 1
    play.strikes = 0  # whoever they meet is a new stranger
    last = play.scene.player if play.scene else None
    player = next(iter(step.able_players(after=last)), last or step.seats.aboard[0])
    play.scene = Scene(step.keep(sentence(words)), player)
    step.ask(Deed(player=player))


def carry_on(step: Step) -> None:
    """From where the story has been waiting, or with a new quest."""
    play, players = _play(step), step.able_players()
    play.awaits_a_player = not players
    if not isinstance(play.question, Deed):
        play.question = None
    if not players:
        return
    if play.quest is None or play.quest.ended:
        new_quest(step)
        return
    step.say(f"Your quest is to {step.text(play.quest.goal)}.")
    if play.scene is None:
        _next_scene(step)
    elif play.question is None:
        step.ask(Deed(player=play.scene.player if play.scene.player in players else players[0]))
    step.ask_again()


def suggestion(step: Step) -> str:
    """The approaches that the scene was written for."""
    written = [approach for approach in _quest(step).outcomes(step) if approach != OTHER]
    ideas = [_SUGGESTIONS[approach] for approach in written or ("talk", "stealth", "trick")]
    return f"You could {listed([*ideas[:3], 'try anything else'], 'or')}."


@dataclass(kw_only=True)
class Deed(Question, tag="deed"):
    """What the player tries is not kept. They may also call for a roll themselves."""

    passes: int = 0  # by the players who were asked before

    asks_for: ClassVar = "deed"
    answers: ClassVar = ("Act", "SpendToken", "Pass", "Repeat")
    pause_s: ClassVar = 1.2
    limit_s: ClassVar = 20.0
    wait_s: ClassVar = 30.0
    reminds: ClassVar = True
    in_game: ClassVar = True

    def prompt(self, step: Step) -> None:
        scene, is_alone = _play(step).scene, len(step.seats.awake) == 1
        assert scene is not None
        step.say(Quote(scene.words))
        if is_alone:
            step.say("What do you do?" if _quest(step).scenes == 1 else "What now?")
        else:
            step.say(
                f"{step.name(self.player)}, {'what do you do' if _quest(step).scenes == 1 else 'your go'}?"
            )

    def remind(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}?", suggestion(step))

    def name_the_choices(self, step: Step) -> None:
        step.say(suggestion(step), "Start with: I try to.")

    def moot(self, step: Step) -> bool:
        return _play(step).gm != REFEREE

    def lapse(self, step: Step) -> None:
        scene, others = _play(step).scene, step.able_players(after=self.player)
        _play(step).awaits_a_player = not others
        if scene and others:
            scene.player = others[0]
            step.ask(Deed(player=scene.player, passes=self.passes))

    def silence(self, step: Step) -> None:
        step.say("The story can wait.")
        self.cancelled(step)

    def cancelled(self, step: Step) -> None:
        step.aside(f"To go on, {step.tip('what happens next')}.")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Repeat":
            step.ask(self)
            return
        step.begin_move(self.player, heard.intent)
        if heard.intent != "Pass":
            self._attempt(step, heard)
        elif self.passes + 1 < len(step.able_players()):
            replace(self, passes=self.passes + 1).lapse(step)
        else:
            step.say("You wait and see.")
            self._move_on(step, OTHER, succeeded=False, pays=False)

    def _attempt(self, step: Step, heard: Heard) -> None:
        quest, repealed = _quest(step), step.board.rulebook.repealed_bedfellows
        deed, approach = heard.slots.get("deed", ""), heard.slots.get("approach", OTHER)
        written = quest.outcomes(step).get(approach) if approach != OTHER else None
        is_risky = written.failure if written else approach not in _HARMLESS or quest.to_go <= PERILOUS_SCENES
        is_risky = is_risky and not quest.has_respite
        if not written and (echo := deeds.said_back(deed)):
            step.say(echo)
        rule, roll = _ROLLS.get(approach, _DANGER)
        if heard.intent == "SpendToken" or deeds.spends_a_token(deed):
            roll = "SpendToken"
        elif not is_risky or rule in repealed:
            self._move_on(step, approach, deed, succeeded=not is_risky or step.roll(2) == 2)
            return
        step.ask(self)  # for the roll to find
        slots = {"player": step.name(self.player), "approach": approach, "deed": deed}
        step.context.commands[roll](step, Heard(roll, slots, REFEREE))

    def rolled(self, step: Step, heard: Heard, succeeded: bool) -> None:
        """A roll that the player called for themselves stands for its own approach."""
        own = next((approach for approach, (_, roll) in _ROLLS.items() if roll == heard.intent), OTHER)
        if heard.speaker == REFEREE:
            step.say("Token spent." if heard.intent == "SpendToken" else "Yes!" if succeeded else "Oh no!")
        self._move_on(
            step, heard.slots.get("approach", own), heard.slots.get("deed", ""), succeeded=succeeded
        )

    def _move_on(
        self, step: Step, approach: str, deed: str = "", *, succeeded: bool, pays: bool = True
    ) -> None:
        play, quest = _play(step), _quest(step)
        assert self.player is not None
        play.question = None
        written = (quest.outcomes(step).get(each, Outcome()) for each in (approach, OTHER))
        words = next(filter(None, (each.success if succeeded else each.failure for each in written)), None)
        words = words or step.draw("triumphs" if succeeded else "mishaps")
        step.say(sentence(deeds.with_what_was_made(words, deed)))
        quest.to_go -= 1
        quest.setbacks += not succeeded
        quest.has_respite = not succeeded
        if quest.ended:
            _end_quest(step, quest)
            return
        if pays and not succeeded:
            prices.pay(step, play.sheet(self.player), approach)
        _next_scene(step)


def _end_quest(step: Step, quest: Quest) -> None:
    play, script = _play(step), quest.written(step)
    is_rough = quest.setbacks >= SETBACKS_FOR_A_ROUGH_ENDING
    ending = (script.rough_ending if is_rough else "") or script.ending
    step.say(Cue.FANFARE, sentence(ending or f"And so, against all odds, you {script.goal}!"))
    step.effects.append(Highlight(play.number, sentence(f"A quest to {script.goal}") + f" {ending}".rstrip()))
    prices.rest(step, play)
    if not is_rough:
        prices.give_tokens(step, play)
    step.ask(AnotherQuest())


@dataclass(kw_only=True)
class AnotherQuest(Question, tag="another-quest"):
    answers: ClassVar = ("Yes", "No")
    in_game: ClassVar = True

    def prompt(self, step: Step) -> None:
        step.say("Another quest?")

    def moot(self, step: Step) -> bool:
        return _play(step).gm != REFEREE

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            step.begin_move(heard.speaker, "NextScene")
            carry_on(step)
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        step.say(f"When you want one, {step.tip('new quest')}.")


@dataclass(kw_only=True)
class RectorOffer(Question, tag="rector-offer"):
    """To a grown-up and one child, one of whom would otherwise be left to run the world for the other."""

    rector: PlayerId  # if they say no

    answers: ClassVar = ("Yes", "No")
    in_game: ClassVar = True

    def prompt(self, step: Step) -> None:
        step.say("Shall I be the Die Rector, and tell the story, so you can both play?")

    def moot(self, step: Step) -> bool:
        return _play(step).gm != self.rector

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            _play(step).pass_to_referee(step)
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        step.say(_play(step).whose_turn(step), _play(step).opener(step))


def notes(play: "Bedfellows") -> Iterable[NoteId]:
    yield from filter(None, [play.quest.goal, play.quest.script] if play.quest else [])
    yield from [play.scene.words] if play.scene else []
