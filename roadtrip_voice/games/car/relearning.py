"""Learning a voice from a few repeated lines, for a newcomer or for a player who is often unclear."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from rapidfuzz import fuzz

from roadtrip_voice.games.car import consent, practice
from roadtrip_voice.games.core.events import DICTATION, Heard, NoteId
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import plain

LINES = (
    "The purple dragon is hiding behind the bridge.",
    "Who put a giant sandwich on the roof?",
    "My rocket goes much faster than your bicycle.",
    "A monkey drove the yellow tractor.",
)
CALM_LINES = 2  # the rest are lively, as voices are in a game, and may be skipped
_MANNERS = {2: "Now shout:", 3: "Now laughing:"}
SHORTEST_LINE_S = 1.2
LEAST_LIKENESS = 55  # out of 100; low, because a child's line in road noise is transcribed roughly
LEAST_LIVELY_LIKENESS = 40
MOST_SLIPS = 5
MOST_MIX_UPS = 2  # after which the two are taken to sound alike, as siblings do


@dataclass(kw_only=True)
class Lines(Question, tag=None):
    """Nobody is asked by id, since the voice is the very thing that is not known."""

    name: str
    owner: PlayerId | None = None
    clips: list[NoteId] = field(default_factory=list)
    slips: int = 0
    mix_ups: int = 0
    skipped: int = 0
    slipped_on: int | None = None  # the line

    asks_for: ClassVar = "line"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 0.7
    reminds: ClassVar = True

    @property
    def line(self) -> int:
        return len(self.clips) + self.skipped

    @property
    def lively(self) -> bool:
        return self.line >= CALM_LINES

    def prompt(self, step: Step) -> None:
        lead = "Next:" if self.clips and not self.slips else f"{self.name}, say after me:"
        step.say(_MANNERS.get(self.line, lead), LINES[self.line])

    def remind(self, step: Step) -> None:
        if self.lively:
            step.say("Any voice will do:", LINES[self.line])
        else:
            self.prompt(step)

    def silence(self, step: Step) -> None:
        """Someone too shy to shout is known by their calm lines."""
        if self.lively:
            self.learned(step)
        else:
            super().silence(step)

    def answered(self, step: Step, heard: Heard) -> None:
        assert heard.intent == DICTATION
        if not (slip := self._slip(step, heard)):
            self.clips.append(step.keep(LINES[self.line], replace(heard, speaker=self.owner)))
        elif self.lively and self.slipped_on == self.line:
            self.skipped += 1
        elif self.lively or self.slips < MOST_SLIPS:
            self.slips, self.slipped_on = self.slips + 1, self.line
            step.say(slip)
        else:
            step.say("It's too hard to hear. Let's try again later.")
            return
        if self.line < len(LINES):
            step.ask(self)
        else:
            self.learned(step)

    def _slip(self, step: Step, heard: Heard) -> str | None:
        likeness = fuzz.ratio(plain(heard.slots["text"]), plain(LINES[self.line]))
        if likeness < (LEAST_LIVELY_LIKENESS if self.lively else LEAST_LIKENESS):
            return "Not quite."
        if heard.seconds < SHORTEST_LINE_S:
            return "A little slower, please."
        if heard.speaker not in (None, self.owner) and self.mix_ups < MOST_MIX_UPS:
            self.mix_ups += 1
            return f"That sounded like {step.name(heard.speaker)}."
        return None

    def learned(self, step: Step) -> None:
        raise NotImplementedError

    def notes(self) -> Iterable[NoteId]:
        return self.clips


@dataclass(kw_only=True)
class RelearnLines(Lines, tag="relearn-lines"):
    def moot(self, step: Step) -> bool:
        return self.owner not in step.seats.aboard

    def learned(self, step: Step) -> None:
        assert self.owner is not None
        step.people[self.owner] = replace(step.people[self.owner], voice=self.clips)
        step.cabin.unclear.pop(self.owner, None)
        step.say_once_saved(
            f"Got it, {self.name}.", f"I know your voice for now, {self.name}, but I can't save it yet."
        )


@command("Relearn")
def relearn(step: Step, heard: Heard) -> None:
    """Whoever says the lines becomes that player, so somebody has to agree."""
    practice.end(step)
    player = step.player(heard)
    if not _agreed(step, heard, player):
        return
    if not step.context.listening:
        raise Refusal("I can't learn a voice from typing")
    step.ask(RelearnLines(name=step.name(player), owner=player))


def _agreed(step: Step, heard: Heard, player: PlayerId) -> bool:
    """A first voice replaces nothing, so any other player will do, unless it would make a new grown-up."""
    person, question = step.people[player], f"shall I learn {step.name(player)}'s voice?"
    if person.voice or (person.grown_up and any(step.people[each].voice for each in step.grown_ups)):
        return consent.given(step, heard, question, owner=player)
    everyone = dict.fromkeys([step.shotgun, *step.able_players(after=step.seats.driver)])
    others = [other for other in everyone if other != player]
    witnesses = [other for other in others if other != heard.speaker] or others
    return len(step.seats.aboard) == 1 or step.agreed(heard, "first voice", witnesses, question)


@dataclass(kw_only=True)
class RelearnOffer(Question, tag="relearn-offer"):
    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, I keep missing your voice. Shall I learn it again?")

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            step.obey(Heard("Relearn", speaker=self.player))

    def silence(self, step: Step) -> None:
        """An offer that nobody takes up needs no comment."""
