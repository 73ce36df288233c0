"""What a game's file holds. Godot sends the bytes, and each format's own reader decodes them."""

from importlib.util import decode_source
from typing import Any

from daisy.decision.origins import DefinitionError, Origin

Content = bytes | str
"""A file's contents. They are text only in recordings of format 1."""


def from_message(value: Any) -> Content | None:
    return bytes.fromhex(value["hex"]) if isinstance(value, dict) else value


def to_message(content: Content | None) -> Any:
    return {"hex": content.hex()} if isinstance(content, bytes) else content


def python_text(file: str, content: Content) -> str:
    try:
        return content if isinstance(content, str) else decode_source(content)
    except UnicodeDecodeError as error:
        line, cause = error.object.count(b"\n", 0, error.start) + 1, str(error)
    except (SyntaxError, LookupError) as error:
        line, cause = 1, str(error)
    message = f"Python cannot decode this file: {cause}. Save it as UTF-8."
    raise DefinitionError(message, Origin(file, line))
