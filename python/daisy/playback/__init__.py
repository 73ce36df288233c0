"""Reading recordings and running them again. No game gets this."""


class RecordingError(Exception):
    """A recording cannot be read or played. The message names the cause and the fix."""
