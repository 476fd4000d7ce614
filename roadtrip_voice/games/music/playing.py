"""What plays and what comes next. The jukebox picks each track, so that goes by an effect and an event."""

from roadtrip_voice.games.core import events
from roadtrip_voice.games.core.events import Heard, Purpose, TrackChosen
from roadtrip_voice.games.core.state import Music
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.music.names import ALBUM, MOOD
from roadtrip_voice.ports import FAVOURITES, Selection, Taste, Track
from roadtrip_voice.text.words import listed, sentence

MOST_QUEUED = 20
_MOST_REMEMBERED = 20
_MOST_WORDS = 25


def in_charge(step: Step, heard: Heard) -> Music:
    step.only(heard, [step.shotgun, *step.grown_ups], "The Shotgun runs the music, and so do grown-ups")
    return step.cabin.music


def playing(step: Step) -> Music:
    if not step.cabin.music.on:
        raise Refusal("No music is playing")
    return step.cabin.music


def current_track(step: Step) -> Track:
    music = playing(step)
    if music.track is None:
        raise Refusal(f"I have no {music.mood} music")
    return music.track


def credit(track: Track, *, with_album: bool = False) -> str:
    """As much as fits in a reply."""
    parts = [track.title, track.artist and f"by {listed(track.artist.split('; '))}"]
    parts += [f"from the album {track.album}"] if with_album and track.album else []
    words = ", ".join(filter(None, parts)).split()
    return sentence(" ".join(words[:_MOST_WORDS]).rstrip(","))


def source(music: Music) -> Selection | None:
    return music.selection or (Selection(MOOD, music.mood) if music.mood else None)


def choose(step: Step, selection: Selection, purpose: Purpose) -> None:
    """A ban keeps a track from coming up by itself, and not from being asked for."""
    by_title = purpose in (Purpose.INTERLUDE, Purpose.QUEUE)
    after = step.cabin.music.place if purpose is Purpose.GO_ON else ""
    step.effects.append(
        events.ChooseTrack(selection, purpose, Taste() if by_title else step.board.taste, after)
    )


def cue(step: Step, mood: str) -> None:
    music = step.cabin.music
    _start_afresh(music)
    music.mood, music.selection, music.on = mood, None, True
    step.aside(sentence(mood))
    choose(step, Selection(MOOD, mood), Purpose.GO_ON)


def _start_afresh(music: Music) -> None:
    music.queue = []
    music.following = music.repeating = music.last_track = music.paused = music.muted = False


def put_on(step: Step, track: Track) -> None:
    """From its beginning."""
    music = step.cabin.music
    if track != music.track:
        _leave_track(music)
    music.track, music.on, music.paused, music.muted = track, True, False, False
    step.effects.append(events.Rewind())


def _leave_track(music: Music) -> None:
    music.earlier = [*music.earlier, *filter(None, [music.track])][-_MOST_REMEMBERED:]
    music.track, music.repeating = None, False


def go_on(step: Step, otherwise: Selection | None = None) -> None:
    music = step.cabin.music
    if music.queue:
        put_on(step, music.queue.pop(0))
    elif selection := source(music) or otherwise:
        music.selection = None if selection.kind == MOOD else selection
        choose(step, selection, Purpose.GO_ON)
    else:
        _run_out(music)


def _run_out(music: Music) -> None:
    _leave_track(music)
    music.selection, music.on = None, music.mood is not None


def happened(step: Step, event: events.MusicEvent) -> None:
    music = step.cabin.music
    match event:
        case TrackChosen():
            _track_chosen(step, event)
        case events.TrackEnded() if music.last_track:
            _leave_track(music)
            music.on = music.last_track = music.following = False
        case events.TrackEnded(played=True) if music.repeating:
            step.effects.append(events.Rewind())
        case events.TrackEnded():
            go_on(step)
        case events.SceneChanged(mood) if music.following:
            choose(step, Selection(MOOD, mood), Purpose.FOLLOW)
        case events.TrackFiled(mood, saved=True):
            step.say(f"Filed under {mood}.")
        case events.TrackFiled(mood):
            step.say(f"It's {mood} music for now, but I can't save that yet. I'll keep trying.")


def _track_chosen(step: Step, chosen: TrackChosen) -> None:
    music, track, selection = step.cabin.music, chosen.track, chosen.selection
    if track is None:
        _nothing_to_play(step, chosen)
        return
    match chosen.purpose:
        case Purpose.QUEUE:
            music.queue, music.following = [*music.queue, track], False
            step.say(f"{'Next' if len(music.queue) == 1 else 'Queued'}: {credit(track)}")
            return
        case Purpose.INTERLUDE:  # what was on carries on after it
            if not music.on:
                music.mood, music.selection, music.queue = None, None, []
            music.following = music.last_track = False
            step.say(credit(track))
        case Purpose.START:
            _start_afresh(music)
            music.mood, music.selection, music.place = None, selection, track.path
            is_album = selection.kind == ALBUM
            step.say(credit(Track("", track.album, track.artist) if is_album else track))
        case Purpose.FOLLOW:
            music.mood, music.selection = selection.name, None
        case Purpose.GO_ON:
            music.place = track.path
    held = music.paused, music.muted
    put_on(step, track)
    if chosen.purpose is Purpose.GO_ON:  # "next song, then pause"
        music.paused, music.muted = held


def _nothing_to_play(step: Step, chosen: TrackChosen) -> None:
    music = step.cabin.music
    if chosen.purpose is Purpose.GO_ON:
        _run_out(music)
        if music.mood:
            step.say(f"I have no {music.mood} music.")
    elif chosen.selection.kind == FAVOURITES:
        step.say("None of your favourites is here to play.")
    elif chosen.purpose is not Purpose.FOLLOW:
        step.say("I can't play that one just now.")
