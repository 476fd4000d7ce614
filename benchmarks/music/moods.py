"""How often a request for a scene, or "what should I play", gets a mood that fits."""

from collections import Counter

from benchmarks.music.car import home, rows_of
from roadtrip_voice.music.jukebox import Jukebox
from roadtrip_voice.referee.keyboard import Keyboard


def scenes(*, tuning: bool) -> None:
    tally: Counter[str] = Counter()
    with home() as settings, Keyboard(settings, Jukebox(settings), lambda event: None) as keyboard:
        for fitting, request in rows_of("scenes-tuning.tsv" if tuning else "scenes.tsv"):
            for line in ("referee, cancel", "referee, stop the music", f"referee, {request}"):
                keyboard.enter(f"Sam: {line}")
            mood = (keyboard.session.state()["music"] or {}).get("mood") or "none"
            verdict = "right" if mood in fitting.split("|") else "missed" if mood == "none" else "wrong"
            tally[verdict] += 1
            if verdict != "right":
                print(f"{verdict}: {request} -> {mood}")
    print(
        f"Of {tally.total()} scenes: {tally['right']} right, {tally['missed']} missed, {tally['wrong']} wrong"
    )


def suggestions() -> None:
    cases = rows_of("story-lines.tsv")
    with home() as settings:
        jukebox = Jukebox(settings)
        right = sum(jukebox.suggest(line) == mood for mood, line in cases)
    commonest, count = Counter(mood for mood, _ in cases).most_common(1)[0]
    print(f"Always {commonest}: {count} of {len(cases)} ({count / len(cases):.0%})")
    print(f"Suggested: {right} of {len(cases)} ({right / len(cases):.0%})")
