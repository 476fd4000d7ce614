"""Printing events: one JSON object a line, or a coloured transcript for people."""

import json
from collections.abc import Callable
from typing import Any

from roadtrip_voice.text.words import listed, tidy

Event = dict[str, Any]
_COLOURS = ("cyan", "magenta", "yellow", "blue", "red", "bright_cyan")


def printer(as_json: bool) -> Callable[[Event], None]:
    return _print_json if as_json else _Transcript().print


def _print_json(event: Event) -> None:
    print(json.dumps(event), flush=True)


class _Transcript:
    """Everything goes through `Text`, so that nothing a player says is read as markup."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(soft_wrap=True, highlight=False)
        self._colours: dict[str, str] = {}
        self._summary = ""
        self._said: tuple[float, str] | None = None

    def print(self, event: Event) -> None:
        if event["type"] in ("heard", "guess"):
            if (said := (event["t"], event["text"])) == self._said:
                return  # one breath, with two commands in it
            self._said = said
            speaker = event["speaker"] or "?"
            colour = self._colours.setdefault(speaker, _COLOURS[len(self._colours) % len(_COLOURS)])
            self._line((f"{speaker}:", f"bold {colour}"), (event["text"] or "(wake word)", colour))
            return
        self._said = None
        if event["type"] == "talk":
            self._line((f"({event['speaker']}, in conversation: {event['text']})", "dim italic"))
        elif event["type"] == "said":
            self._line(("Referee:", "bold green"), (event["text"], "green"))
        elif event["type"] == "state" and (summary := _summary(event)) != self._summary:
            self._summary = summary
            self._line((f"[{summary}]", "dim"))

    def _line(self, *pieces: tuple[str, str]) -> None:
        from rich.text import Text

        self._console.print(Text(" ").join(Text(tidy(text), style) for text, style in pieces))


def _summary(state: Event) -> str:
    scored = state["game"] not in (None, "bedfellows") or state["winners"]
    players = ", ".join(
        f"{name} {player['points']}" if scored else name for name, player in state["players"].items()
    )
    return " | ".join(
        filter(None, [state["game"], players or "nobody aboard", _music(state), _asking(state)])
    )


def _music(state: Event) -> str:
    music = state["music"]
    if music is None:
        return ""
    return f"music: {music['mood'] or music['title']}{' (paused)' if music['paused'] else ''}"


def _asking(state: Event) -> str:
    asking = state["asking"]
    return f"asking {asking['player'] or 'everyone'}: {asking['for']}" if asking else ""


def describe(state: Event) -> list[str]:
    """The whole state, for `status`."""
    lines = [f"Trip {state['trip']}: {state['game'] or 'no game in play'}"]
    width = max(map(len, state["players"]), default=0)
    for name, player in state["players"].items():
        marks = {"GM": name == state["gm"], "asleep": not player["awake"], "busy": player["busy"]}
        notes = ", ".join(mark for mark, applies in marks.items() if applies)
        lines.append(f"  {name:<{width}}  {player['role']:<9} {player['points']:>3}  {notes}".rstrip())
    if movie := state["movie"]:
        lines.append(f"Producer: {movie['producer']}, lap {movie['lap']} of {movie['laps']}")
        lines += [f"  {asset}: {idea}" for asset, idea in movie["assets"].items()]
    if quiz := state["quiz"]:
        lines.append(f"Question: {quiz['question']} ({listed(quiz['choices'], 'or')})")
    for name, sheet in state["sheets"].items():
        counts = ", ".join(f"{key} {sheet[key]}" for key in ("danger", "damage", "tokens", "reputation"))
        lines.append(f"{name}'s sheet: {counts}")
    lines += [f"House rule {rule['number']}: {rule['text']}" for rule in state["house_rules"]]
    lists = {"Won by": state["winners"], "Shelved": state["shelved"], "Not aboard": state["away"]}
    lines += [f"{label}: {listed(items)}" for label, items in lists.items() if items]
    extras = [_music(state), _asking(state), "keeping quiet" if state["quiet"] else ""]
    lines += [extra[0].upper() + extra[1:] for extra in extras if extra]
    return lines if state["players"] else [*lines, "Nobody is aboard. Add someone with `player add NAME`."]
