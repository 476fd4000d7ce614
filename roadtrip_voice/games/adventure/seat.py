"""The Referee's part in an Adventure of one or two: a Passenger, and for someone alone the Shotgun too.

It speaks only in a lull that follows some of the story. Of the story it keeps only the scenery it has scored.
"""

from dataclasses import dataclass, field, replace

from roadtrip_voice.games.adventure.scenery import scenery_in
from roadtrip_voice.games.core.events import Heard, Overheard, Wait
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.seats import Seats
from roadtrip_voice.games.core.state import REFEREE, Telling
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host.lobby import tally
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.text.words import plain, sentence

LULL_ALONE_S, LULL_IN_COMPANY_S = 4.0, 6.0
FEWEST_WORDS = 4  # of story before a question
MORE_WORDS, MOST_WORDS = 20, 150  # two people need it less and less, and may only be chatting
TIP_AFTER = 3  # questions
TIPS_ALONE = (
    "Tell the story aloud, and work in things that you pass. Each new one earns a point.",
    "If you're stuck, ask me for a twist or a question, or pass the story to me.",
    "When the story is over, tell me to end the game.",
)


@dataclass(kw_only=True)
class RefereeAsPassenger(Play, tag=None):
    scenery_used: list[str] = field(default_factory=list)
    questions_wanted: bool = True

    def take_seat(self, step: Step) -> None:
        step.moment.telling = Telling()
        if self.referee_plays(step.seats):
            step.say(f"We're short of players, so {self.referees_part(step.seats)}.")

    def referees_part(self, seats: Seats) -> str:
        if len(seats.awake) == 1:
            return "I'll ask questions, and give points for scenery"
        return "I'll ride along as a Passenger, and ask questions"

    def follows_story(self, seats: Seats) -> bool:
        return self.referee_plays(seats) and (self.questions_wanted or len(seats.awake) == 1)

    def overhear(self, step: Step, talk: Overheard) -> None:
        if not step.able_players():
            return
        so_far, alone = step.moment.telling, len(step.seats.awake) == 1
        scenery = [thing for thing in scenery_in(talk.text) if thing not in self.scenery_used]
        words = so_far.words + len(plain(talk.text).split())
        step.moment.telling = replace(so_far, words=words, scenery=next(iter(scenery), so_far.scenery))
        step.effects.append(Wait(LULL_ALONE_S if alone else LULL_IN_COMPANY_S, restarts_on_talk=True))

    def lull(self, step: Step) -> None:
        so_far, players = step.moment.telling, step.able_players()
        alone = len(step.seats.awake) == 1
        enough = FEWEST_WORDS if alone else min(FEWEST_WORDS + MORE_WORDS * so_far.questions, MOST_WORDS)
        if not players or so_far.words < enough:
            return
        step.moment.telling = Telling(questions=so_far.questions + 1)
        if alone and so_far.scenery:
            step.begin_move(players[0], "Award")
            self.scenery_used.append(so_far.scenery)
            step.score(players[0], 1, by=[REFEREE])
            step.say(f"A point for the {so_far.scenery}.", tally(step, players[0]))
        if self.questions_wanted and not self._is_won(step):
            self.ask(step, so_far.scenery if alone else None)
            if so_far.questions == TIP_AFTER:
                step.aside(f"If that's too nosy, {step.tip('stop asking questions')}.")

    def _is_won(self, step: Step) -> bool:
        winning = rulings.winning_score(step)
        return winning is not None and max(self.points.values(), default=0) >= winning[1].points

    def ask(self, step: Step, about: str | None = None) -> None:
        card = (
            step.draw("scenery-questions").replace("THING", about)
            if about
            else step.draw("passenger-questions")
        )
        step.say(sentence(card))

    def pass_to_referee(self, step: Step) -> None:
        """It cannot follow an answer as a GM must, so it sets a scene and hands the story on."""
        self.gm = next(iter(step.able_players(after=self.gm)), self.gm)
        step.moment.telling = Telling(questions=step.moment.telling.questions)
        step.say(
            "My turn.", sentence(step.draw("adventure-scenes")), f"{step.name(self.gm)}, what happens next?"
        )


def _adventure(step: Step) -> RefereeAsPassenger:
    if not isinstance(step.board.play, RefereeAsPassenger):
        raise Refusal("That only works in the Adventure")
    return step.board.play


@command("AskUs")
def ask_us(step: Step, heard: Heard) -> None:
    play = _adventure(step)
    play.questions_wanted, step.moment.telling = True, Telling(scenery=step.moment.telling.scenery)
    play.ask(step)


@command("StopAsking")
def stop_asking(step: Step, heard: Heard) -> None:
    play = _adventure(step)
    if not play.referee_plays(step.seats):
        raise Refusal("With this many players, I only ask when you tell me to")
    play.questions_wanted = False
    step.say("No more questions.")
    step.aside(f"To start me off again, {step.tip('ask a question')}.")
