"""Progress as the editor reads it: lines that begin with a percentage."""


def say(percent: int, what: str) -> None:
    print(f"[{percent:3}%] {what}", flush=True)
