"""The name under which a game, a question or a motion is saved, which is not the name of its class."""

from typing import ClassVar

TAGGED: dict[str, type["Tagged"]] = {}


class Tagged:
    """Every subclass gives a tag, as in `class Vote(RollCall, tag="vote")`, or None if it is only a base.

    A class may be renamed freely. Its tag and its fields are the stored format: see docs/storage.md.
    """

    tag: ClassVar[str | None]

    def __init_subclass__(cls, *, tag: str | None) -> None:
        super().__init_subclass__()
        cls.tag = tag
        if tag is not None and TAGGED.setdefault(tag, cls) is not cls:
            raise TypeError(f"{cls.__name__} and {TAGGED[tag].__name__} are both tagged {tag}")
