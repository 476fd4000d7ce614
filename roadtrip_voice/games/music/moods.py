"""Moods: asking for one, moving from one to the next, and letting the Referee pick."""

from dataclasses import dataclass

from roadtrip_voice.games.b_movie.rounds import BMovie
from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.music.playing import cue, current_track, in_charge
from roadtrip_voice.music.moods import BUILT_IN, USUAL
from roadtrip_voice.text.words import listed

# From each mood: a calmer one, and a more intense one. None is the end of the scale.
_NEIGHBOURS: dict[str | None, tuple[str | None, str | None]] = {
    "peaceful": (None, "adventure"),
    "romantic": ("peaceful", "epic"),
    "sad": ("peaceful", "epic"),
    "silly": ("peaceful", "chase"),
    "mysterious": ("peaceful", "spooky"),
    "adventure": ("peaceful", "chase"),
    "spooky": ("mysterious", "chase"),
    "victory": ("adventure", "epic"),
    "epic": ("adventure", "battle"),
    "chase": ("adventure", "battle"),
    "battle": ("adventure", None),
}
_FROM_ANY_OTHER = ("peaceful", "chase")
_MOST_OWN_NAMED = 4


@command("PlayMood")
def play_mood(step: Step, heard: Heard) -> None:
    in_charge(step, heard)
    cue(step, heard.slots["mood"])


@command("Calmer", "Livelier")
def change_intensity(step: Step, heard: Heard) -> None:
    music = in_charge(step, heard)
    calmer, livelier = _NEIGHBOURS.get(music.mood if music.on else None, _FROM_ANY_OTHER)
    if not (mood := calmer if heard.intent == "Calmer" else livelier):
        raise Refusal(f"That's as {'calm' if heard.intent == 'Calmer' else 'intense'} as it gets")
    cue(step, mood)


@command("ListMoods")
def list_moods(step: Step, heard: Heard) -> None:
    own = [mood for mood in dict.fromkeys(step.context.jukebox.moods().values()) if mood not in BUILT_IN]
    if own:
        step.say(
            f"I have spooky, epic, peaceful, silly and more, and your own {listed(own[:_MOST_OWN_NAMED])}."
        )
    else:
        step.say(f"I have {listed(BUILT_IN)}.")
    step.aside("Or just name a scene.")


@command("FileTrack")
def file_track(step: Step, heard: Heard) -> None:
    track = current_track(step)
    in_charge(step, heard)
    step.effects.append(events.FileTrack(track, heard.slots["mood"]))


@command("FollowStory")
def follow_story(step: Step, heard: Heard) -> None:
    music = in_charge(step, heard)
    if music.on and music.following:
        step.say("I'm picking it already.")
    else:
        step.say("I'm listening to the story, and I'll pick the music to fit.")
    if not (music.on and music.track):
        said = len(step.reply)
        cue(step, music.mood or USUAL)
        del step.reply[said:]
    music.following, music.repeating, music.paused, music.muted = True, False, False, False


@command("StopFollowing")
def stop_following(step: Step, heard: Heard) -> None:
    """Anyone may, since it is their talk that is being listened to."""
    music = step.cabin.music
    step.say(
        "I've stopped picking the music." if music.on and music.following else "I'm not picking the music."
    )
    music.following = False


@command("SuggestMusic")
def suggest(step: Step, heard: Heard) -> None:
    if not _shotgun_is_free(step):
        raise Refusal("There's no Shotgun free to play it")
    play = step.board.play
    genre = play.movie.assets.get("genre") if isinstance(play, BMovie) and play.movie else None
    step.effects.append(events.SuggestMood(step.text(genre) if genre else None))


def _shotgun_is_free(step: Step) -> bool:
    return step.shotgun is not None and step.able(step.shotgun)


def mood_suggested(step: Step, mood: str) -> None:
    """It may come some seconds after it was asked for."""
    if step.cabin.quiet or not _shotgun_is_free(step):
        return
    step.begin_move(step.shotgun, "SuggestMusic")
    step.attempt(lambda: step.ask(MoodOffer(player=step.shotgun, mood=mood)))


@dataclass(kw_only=True)
class MoodOffer(Question, tag="mood-offer"):
    mood: str

    def prompt(self, step: Step) -> None:
        if not (step.board.play or step.cabin.music.on):  # "what should we play" may have meant a game
            step.aside("If you want a game, tell me you're bored.")
        step.say(f"{step.name(self.player)}, how about {self.mood} music?")

    def takes(self, step: Step, heard: Heard) -> bool:
        return super().takes(step, heard) or heard.speaker in step.grown_ups

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "Yes":
            cue(step, self.mood)

    def silence(self, step: Step) -> None:
        """An offer that nobody takes up needs no comment."""
