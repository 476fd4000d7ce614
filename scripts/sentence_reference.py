"""Prints docs/sentences.md from the templates.

.venv/bin/python scripts/sentence_reference.py > docs/sentences.md
"""

from collections.abc import Iterator

import yaml

from roadtrip_voice.bundled import game_files
from roadtrip_voice.language import templates
from roadtrip_voice.language.examples import example

FOLDERS = {
    "core": "Anywhere",
    "host": "Talking to it",
    "car": "The car",
    "adventure": "The Adventure",
    "b_movie": "B Movie",
    "bedfellows": "Strange Bedfellows",
    "quiz": "The quiz",
    "house_rules": "House rules",
    "table": "Dice, counters, timers and notes",
    "music": "Music",
}
INTRODUCTION = """\
# Every sentence

Generated from the templates by `scripts/sentence_reference.py`; do not edit it by hand.

Start a command with the wake word. It may also start with "please", "can you" or "could you", and end with
"please" or "thanks". A star marks sentences that are heard only while their game is in play. The intent and
the slots are what `--json` reports, and what [your own sentences](settings.md#your-own-sentences) name.

| Notation | Means |
|---|---|
| `(a\\|b)` | One of these |
| `[a]` | Optional |
| `<name>` | A [shared phrase](#shared-phrases-and-lists) |
| `{list}`, `{list:slot}` | A word from a list, reported in the slot of that name |
| `{name}` | A player's name, "the driver" or "shotgun" |
| `{player}`, `{subject}`, `{owner}`, `{player_is}` | The same or the speaker: "me", "I", "my", "I'm" |
| `{mood}`, `{thing}` | A mood of music; something that a house rule scores |
| `{points}`, `{count}`, `{rule_number}` | 2 to 10; 1 to 12; the number of a house rule |
| `{option}` | An option that a question has read out, by its words, its letter or its place |
| `{game}`, `{term}` | The name of a game; a word that the Referee [can explain](hosting.md#words) |
| `{words}` | Any words |
"""


def code(text: str) -> str:
    return "`" + text.replace("|", "\\|") + "`"


def sentence_rows(topic: str) -> Iterator[str]:
    for block in templates.built_in().blocks:
        if block.topic == topic:
            texts = block.data.sentence_texts
            say = example(texts[0]).replace("{player}", "Maya") + (" \\*" if block.game else "")
            slots = "".join(f", {slot}: {value}" for slot, value in block.data.slots.items())
            yield f"| {say} | {'<br>'.join(map(code, texts))} | {block.intent}{slots} |"


def shared_rows() -> Iterator[str]:
    for path in game_files("sentences/*.yaml"):
        content = yaml.safe_load(path.read_text(encoding="utf-8"))
        for name, phrase in content.get("expansion_rules", {}).items():
            yield f"| `<{name}>` | {code(phrase)} |"
        for name, entry in content.get("lists", {}).items():
            wordings = [value if isinstance(value, str) else value["in"] for value in entry.get("values", [])]
            if wordings:
                yield f"| `{{{name}}}` | {', '.join(map(code, wordings))} |"


def main() -> None:
    print(INTRODUCTION)
    paths = game_files("sentences/*.yaml")
    for folder in sorted({path.parents[1].name for path in paths}, key=list(FOLDERS).index):
        topics = [path.stem for path in paths if path.parents[1].name == folder]
        for is_answer, title in ((False, ""), (True, ": answers, which need no wake word")):
            rows = [
                r for each in topics if each.endswith("answers") == is_answer for r in sentence_rows(each)
            ]
            if rows:
                print(f"## {FOLDERS[folder]}{title}\n\n| Example | Wordings | Intent and fixed slots |")
                print("|---|---|---|", *rows, "", sep="\n")
    print("## Shared phrases and lists\n\n| Name | Stands for |\n|---|---|", *shared_rows(), sep="\n")


if __name__ == "__main__":
    main()
