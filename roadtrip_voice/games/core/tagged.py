"""The name under which a game, a question or a motion is saved, which is not the name of its class."""

from typing import ClassVar


class Tagged:
    """Every subclass gives a tag, as in `class Vote(RollCall, tag="vote")`, or None if it is only a base.

    A class may be renamed freely. Its tag and its fields are the stored format: see docs/storage.md.
    """

    tag: ClassVar[str | None] = None

    def __init_subclass__(cls, *, tag: str | None) -> None:
        super().__init_subclass__()
        cls.tag = tag
