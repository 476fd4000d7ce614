"""Hears the takes as the Referee would, in a throwaway home, and marks what it made of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.ports import Match, Utterance
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.settings import Settings
from roadtrip_voice.tools.measure.corpus import Corpus
from roadtrip_voice.tools.measure.script import Line


@dataclass
class Marks:
    commands: int = 0
    commands_right: int = 0
    commands_wrong: int = 0  # taken for another; the rest were missed, or asked about
    speakers_right: int = 0
    speakers_wrong: int = 0  # the rest were not named
    talk: int = 0
    talk_obeyed: int = 0
    mistakes: list[str] = field(default_factory=list)

    def add(self, line: Line, events: Sequence[Mapping[str, Any]]) -> None:
        heard = [event for event in events if event["type"] == "heard" and event["intent"] != "Wake"]
        meanings = [(event["intent"], event["slots"]) for event in heard]
        speakers = {event["speaker"] for event in events if event.get("speaker")}
        if line.intent is None:
            self.talk += 1
            self.talk_obeyed += bool(heard)
            perfect = not heard
        else:
            right, named = meanings == [(line.intent, line.slots)], speakers == {line.speaker}
            self.commands += 1
            self.commands_right += right
            self.commands_wrong += bool(heard) and not right
            self.speakers_right += named
            self.speakers_wrong += bool(speakers) and not named
            perfect = right and named
        if not perfect:
            taken = ", ".join(f'"{e["text"]}" from {e["speaker"] or "an unknown voice"}' for e in heard)
            self.mistakes.append(f'{line.speaker} said "{line.text}" I heard {taken or "no command"}.')

    def in_words(self) -> str:
        return (
            f"I got {self.commands_right} of {self.commands} commands right, "
            f"and {self.commands_wrong} wrong. I named the right speaker for {self.speakers_right}, "
            f"and the wrong one for {self.speakers_wrong}. "
            f"I obeyed {self.talk_obeyed} of {self.talk} lines of talk."
        )


def mark(settings: Settings, corpus: Corpus) -> Marks:
    """No game is in play, so that no take changes how the next is heard."""
    marks = Marks()
    events: list[dict[str, Any]] = []
    with TemporaryDirectory() as home:
        settings = replace(settings, home=Path(home), voice="pyttsx3")  # its replies go unheard
        with SavedGame(settings) as saved:
            for each in corpus.passengers:
                saved.apply(PlayerAdded(each.name, each.seat, len(each.enrolment)), each.enrolment)
                if each.place:
                    saved.store.keep_place(max(saved.state.people), each.place)
            saved.store.save(saved.state, [])
        with offline_loop(settings, events.append) as loop:
            loop.finish()
            for line, audio in corpus.takes:
                events.clear()
                loop.feed(corpus.noise)
                loop.feed(audio)
                loop.finish()
                marks.add(line, events)
                if loop.session.state()["asking"]:
                    loop.session.hear(Utterance("cancel", addressed=True), Match())
                    loop.finish()
    return marks
