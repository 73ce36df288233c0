"""Reading Godot's output. Godot exits with 0 after a script error, so this is how to find one."""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MESSAGE = re.compile(
    r"^(?:(?:USER |SCRIPT |SHADER )*(ERROR|WARNING): |Traceback \(most recent call last\)).*"
    r"(?:\n[ \t]+.*)*",
    re.MULTILINE,
)


def errors_in(output: str) -> list[str]:
    """Engine errors, script errors and Python tracebacks, each with its indented lines."""
    return [each[0] for each in _messages(output) if each[1] != "WARNING"]


def warnings_in(output: str) -> list[str]:
    return [each[0] for each in _messages(output) if each[1] == "WARNING"]


def _messages(output: str) -> list[re.Match[str]]:
    return list(_MESSAGE.finditer(_COLOUR.sub("", output)))
