import daisy


class Looping(daisy.Commander):
    """Hangs the server on any event."""

    def on_event(self, name: str) -> None:
        while True:
            pass
