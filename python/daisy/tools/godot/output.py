"""Reading Godot's output. Godot exits with 0 after a script error, so this is how to find one."""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MESSAGE = re.compile(
    r"^(?:(?:USER |SCRIPT |SHADER )*(ERROR|WARNING): |Traceback \(most recent call last\)).*"
    r"(?:\n[ \t]+.*)*",
    re.MULTILINE,
)
# A busy machine starves Godot's thread pool, which has to release Jolt's jobs. Jolt waits for it.
_BUSY_MACHINE = "Jolt Physics job system exceeded the maximum number of jobs"


def errors_in(output: str) -> list[str]:
    """Engine errors, script errors and Python tracebacks, each with its indented lines."""
    return [each[0] for each in _messages(output) if each[1] != "WARNING"]


def warnings_in(output: str) -> list[str]:
    warnings = [each[0] for each in _messages(output) if each[1] == "WARNING"]
    return [each for each in warnings if _BUSY_MACHINE not in each]


def _messages(output: str) -> list[re.Match[str]]:
    return list(_MESSAGE.finditer(_COLOUR.sub("", output)))
