"""What the classifier chooses between: each intent with its fixed slots, as the templates define them."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hassil import parse_sentence

from roadtrip_voice.language import templates
from roadtrip_voice.language.examples import example
from roadtrip_voice.language.options import CHOOSE
from roadtrip_voice.understanding import guard

NOTHING, SEVERAL = "nothing", "several"  # no command at all; more than one
_ANSWER = "answer:"


@dataclass
class Label:
    intent: str
    is_answer: bool
    game: str | None
    fixed: dict[str, Any]
    lists: dict[str, list[str]] = field(default_factory=dict)  # by slot, those that can fill it
    forms: list[frozenset[str]] = field(default_factory=list)  # the slots that may be filled together
    is_worded_as_talk: bool = False  # its own templates are negations or questions: "never play this again"

    @property
    def acts(self) -> bool:
        """It is a command that does more than draw a reply."""
        return not self.is_answer and templates.built_in().stakes.get(self.intent) != "none"

    @property
    def is_guarded(self) -> bool:
        return self.acts and not self.is_worded_as_talk

    @functools.cached_property
    def pool(self) -> object:
        """Shared by labels of which any would serve: intents that are alike, or kinds of one mere reply."""
        shipped = templates.built_in()
        kin = next((each for each in shipped.alike if self.intent in each), None)
        return kin or (self.intent if shipped.stakes.get(self.intent) == "none" else None)


def key(intent: str, is_answer: bool, fixed: Mapping[str, Any]) -> str:
    """Such as "Start game=b-movie" or "answer:Yes"."""
    return " ".join([_ANSWER * is_answer + intent, *(f"{slot}={value}" for slot, value in fixed.items())])


@functools.cache
def labels() -> Mapping[str, Label]:
    """A fixed slot that words can also fill, like the player in "I'll drive", makes no label of its own.

    Nor does choosing one of a question's own options, which is the job of a reader.
    """
    blocks = [block for block in templates.built_in().blocks if block.intent != CHOOSE]
    spoken = {(block.intent, slot) for block in blocks for form in _forms(block) for _, slot in form}
    found: dict[str, Label] = {}
    for block in blocks:
        fixed = {
            slot: value for slot, value in block.data.slots.items() if (block.intent, slot) not in spoken
        }
        name = key(block.intent, block.is_answer, fixed)
        label = found.setdefault(name, Label(block.intent, block.is_answer, block.game, fixed))
        label.is_worded_as_talk |= any(guard.is_talk(example(text)) for text in block.data.sentence_texts)
        for form in _forms(block):
            label.forms.append(frozenset([*(slot for _, slot in form), *block.data.slots.keys() - fixed]))
            for list_name, slot in form:
                label.lists[slot] = list(dict.fromkeys([*label.lists.get(slot, []), list_name]))
    return found


@functools.lru_cache(maxsize=16)
def on_offer(intents: frozenset[str], is_answer: bool) -> frozenset[str]:
    names = {
        name for name, label in labels().items() if label.is_answer == is_answer and label.intent in intents
    }
    return frozenset(names if is_answer else {*names, SEVERAL})


def _forms(block: templates.Block) -> Iterator[templates.Form]:
    for text in block.data.sentence_texts:
        yield from templates.forms(parse_sentence(text).expression)
