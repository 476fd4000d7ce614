"""The one kind of error that users are meant to see."""

import re


class RefereeError(Exception):
    """Its message is one line that names the cause and the fix. It is shown without a traceback."""

    @property
    def spoken(self) -> str:
        """Without the folders that nobody could follow by ear."""
        without_places = re.sub(r" (in|at) /\S*[^\s.,:]", "", str(self))
        return re.sub(r"/\S*/|`", "", without_places)
