"""The one kind of error that users are meant to see."""


class RefereeError(Exception):
    """Its message is one line that names the cause and the fix. It is shown without a traceback."""
