"""The Shotgun and the grown-ups run the music; anyone can turn it down or stop it. It never scores."""

from dataclasses import dataclass

from roadtrip_voice.games.b_movie.rounds import BMovie
from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import ChooseTrack, Heard, TrackChosen
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import Music
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.ports import Cue, Track
from roadtrip_voice.text.words import sentence

MUSIC_LEVELS = (0.2, 0.3, 0.42, 0.55, 0.7, 0.85, 1.0)


def _in_charge(step: Step, heard: Heard) -> Music:
    step.only(heard, [step.shotgun, *step.grown_ups], "The Shotgun runs the music, and so do grown-ups")
    return step.cabin.music


def _playing(step: Step) -> Music:
    if not step.cabin.music.on:
        raise Refusal("No music is playing")
    return step.cabin.music


def _track(step: Step) -> Track:
    music = _playing(step)
    if music.track is None:
        raise Refusal(f"I have no {music.mood} music")
    return music.track


@command("PlayMood")
def play_mood(step: Step, heard: Heard) -> None:
    _in_charge(step, heard)
    _cue(step, heard.slots["mood"])


def _cue(step: Step, mood: str) -> None:
    music = step.cabin.music
    music.mood, music.on, music.paused = mood, True, False
    step.aside(sentence(mood))
    step.effects.append(ChooseTrack(mood))


@command("PlayTitle")
def play_title(step: Step, heard: Heard) -> None:
    _in_charge(step, heard)
    step.effects.append(events.FindTrack(heard.slots["title"]))


def track_chosen(step: Step, chosen: TrackChosen) -> None:
    """A track asked for by title is an interlude: the mood that was on carries on after it."""
    music = step.cabin.music
    if chosen.by_title and chosen.track is None:
        step.say("I can't find that one.")
    elif chosen.by_title and chosen.track:
        music.mood = music.mood if music.on else None
        music.track, music.on, music.paused = chosen.track, True, False
        step.say(_credit(chosen.track))
    else:
        music.track, music.on = chosen.track, music.mood is not None
        if chosen.track is None and music.mood:
            step.say(f"I have no {music.mood} music.")


def _credit(track: Track) -> str:
    return sentence(f"{track.title}, by {track.artist}" if track.artist else track.title)


@command("NextTrack")
def next_track(step: Step, heard: Heard) -> None:
    music = _playing(step)
    _in_charge(step, heard)
    if music.mood is None:
        raise Refusal("Give me a mood first")
    music.paused = False
    step.effects.append(ChooseTrack(music.mood))


@command("StopMusic")
def stop(step: Step, heard: Heard) -> None:
    _playing(step).on = False
    step.aside("Music off.")


@command("PauseMusic")
def pause(step: Step, heard: Heard) -> None:
    _playing(step).paused = True
    step.aside("Paused.")


@command("ResumeMusic")
def resume(step: Step, heard: Heard) -> None:
    music = _in_charge(step, heard)
    if music.track:
        music.on, music.paused = True, False
    else:
        _cue(step, music.mood or "adventure")


@command("MusicUp")
def turn_up(step: Step, heard: Heard) -> None:
    music = _in_charge(step, heard)
    if music.volume == len(MUSIC_LEVELS) - 1:
        raise Refusal("That's as loud as it goes")
    music.volume += 1
    step.aside("Louder.")


@command("MusicDown")
def turn_down(step: Step, heard: Heard) -> None:
    if step.cabin.music.volume == 0:
        raise Refusal("That's as soft as it goes")
    step.cabin.music.volume -= 1
    step.aside("Softer.")


@command("NowPlaying")
def now_playing(step: Step, heard: Heard) -> None:
    step.say(_credit(_track(step)))
    if mood := step.cabin.music.mood:
        step.say(f"The mood is {mood}.")


@command("FileTrack")
def file_track(step: Step, heard: Heard) -> None:
    track = _track(step)
    _in_charge(step, heard)
    step.effects.append(events.FileTrack(track, heard.slots["mood"]))


def track_filed(step: Step, filed: events.TrackFiled) -> None:
    if filed.saved:
        step.say(f"Filed under {filed.mood}.")
    else:
        step.say(f"It's {filed.mood} music for now, but I can't save that yet. I'll keep trying.")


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
            _cue(step, self.mood)

    def silence(self, step: Step) -> None:
        """An offer that nobody takes up needs no comment."""


@command("Sting")
def sting(step: Step, heard: Heard) -> None:
    step.effects.append(events.Sting(Cue(heard.slots["sting"])))
