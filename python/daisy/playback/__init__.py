"""Reading recordings and running them again. No game gets this."""


class RecordingError(Exception):
    """Its message names the cause and the fix."""
