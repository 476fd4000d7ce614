"""The music's fields of the `state` event."""

from typing import Any

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.step import Step


def view(step: Step) -> dict[str, Any]:
    music, taste, stop = step.cabin.music, step.board.taste, later.postponed(step, "StopMusic")
    track = music.track
    now = {
        "mood": music.mood,
        "track": track.path if track else None,
        "title": track.title if track else None,
        "paused": music.paused,
        "following": music.following,
    }
    return {
        "music": now if music.on else None,
        "stereo": {
            "from": music.selection.kind if music.on and music.selection else None,
            "queue": [each.title for each in music.queue],
            "repeating": music.repeating,
            "muted": music.on and music.muted,
            "last_track": music.last_track,
            "stops_in": round(later.seconds_left(step, stop)) if stop else None,
            "favourites": len(taste.favourites),
            "banned": len(taste.banned),
        },
    }
