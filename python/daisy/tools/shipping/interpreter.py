"""Lays out a trimmed CPython for a target, which runs from wherever its folder is put.

The packages' binaries are not patched, as conda would, so those for macOS keep their signatures.
"""

import marshal
import posixpath
import re
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from daisy.protocol.constants import RUNTIME_VERSIONS
from daisy.tools.shipping import binaries, conda_packages, progress
from daisy.tools.shipping.targets import Target

OWN_VERSION = "{}.{}".format(*sys.version_info)
VERSION = OWN_VERSION if OWN_VERSION in RUNTIME_VERSIONS else RUNTIME_VERSIONS[-1]
"""What a game gets: the version that its scripts were written and tested on, if that is pinned."""

LEFT_OUT = frozenset(
    (
        *("readline", "crypt", "_crypt", "nis"),  # they need libraries under the GPL or LGPL
        *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib"),
        *("curses", "_curses", "_curses_panel"),
        *("ensurepip", "venv", "lib2to3", "pydoc_data", "test"),
    )
)
"""The modules of the standard library that no game gets."""

_ONLY_ON_WINDOWS = frozenset(("msilib", "msvcrt", "nt", "winreg", "winsound", "_winapi"))
_NOT_ON_WINDOWS = frozenset(
    ("fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty")
)
_CPYTHONS_TESTS = re.compile(r"_test|_ctypes_test|_?xx")
_SOURCE = re.compile(r"(?:Lib|lib/python3\.\d+)/(?!site-packages|config-)(.+\.py)")
_EXTENSION = re.compile(r"(?:DLLs|lib/python3\.\d+/lib-dynload)/([^/]+\.(?:pyd|so))")
_LIBRARY = re.compile(r"lib/lib(?!python)\w+(?:\.so[.\d]*|[.\d]*\.dylib)")
_WINDOWS_LIBRARY = re.compile(
    r"(?:python3\d*|ucrtbase|vcruntime140(?:_1)?|msvcp140(?:_\d)?)\.dll"
    r"|Library/bin/(?!api-ms|ucrt|vc|msvcp|concrt)[^/]+\.dll"
)


def lay_out(target: Target, folder: Path) -> None:
    """Raises SetupError if a download fails."""
    (folder / target.internal).mkdir(parents=True, exist_ok=True)
    pins = conda_packages.pins_for(target, VERSION)
    with zipfile.ZipFile(folder / _archive(target), "w") as standard_library:
        for done, (package, sha256) in enumerate(pins.items()):
            name = conda_packages.name_of(package)
            progress.say(10 + 35 * done // len(pins), f"Getting {name} for {target}")
            file = conda_packages.fetch(package, sha256)
            files = conda_packages.read(file, lambda each: _source(each) or _place(each, target))
            for path, contents in sorted(files.items()):
                if module := _source(path):
                    _add_module(standard_library, module, contents)
                else:
                    copy = folder / _place(path, target).format(package=name)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(binaries.without_debug_info(contents))
    _remove_unused_libraries(target, folder)
    (folder / target.program).chmod(0o755)
    # This file is all of sys.path. With it, Python ignores the player's environment and packages.
    search_path = [_archive(target), _extensions(target), f"{target.internal}/site-packages"]
    name = target.program.removesuffix(".exe") + "._pth"
    (folder / name).write_text("".join(f"{each}\n" for each in search_path), newline="\n")


def has_module(name: str, target: Target) -> bool:
    """Returns whether a game for the target gets that module of the standard library."""
    foreign = _NOT_ON_WINDOWS if target.system == "Windows" else _ONLY_ON_WINDOWS
    return name not in LEFT_OUT and name not in foreign


def _remove_unused_libraries(target: Target, folder: Path) -> None:
    """A package has a library under several names, of which a module uses one."""
    modules = b"".join(file.read_bytes() for file in (folder / _extensions(target)).iterdir())
    for library in (folder / target.internal).glob("lib/lib*"):
        if f"{library.name}\0".encode() not in modules:
            library.unlink()


def _archive(target: Target) -> str:
    return f"{target.internal}/standard_library.zip"


def _extensions(target: Target) -> str:
    """On Linux and macOS, extension modules look for their libraries two folders up."""
    inside = "DLLs" if target.system == "Windows" else f"lib/python{VERSION}/lib-dynload"
    return f"{target.internal}/{inside}"


def _source(path: str) -> str:
    """Returns the path of a module of the standard library within it, or "" for any other file."""
    found = _SOURCE.fullmatch(path)
    return found[1] if found and _is_kept(found[1]) else ""


def _is_kept(path: str) -> bool:
    module = re.split(r"[./]", path)[0]
    return module not in LEFT_OUT and not _CPYTHONS_TESTS.match(module)


def _place(path: str, target: Target) -> str:
    """Returns where a package's file goes in the server's folder, or "" if it is left out."""
    name = posixpath.basename(path)
    if path in ("python.exe", f"bin/python{VERSION}"):
        return target.program
    if _EXTENSION.fullmatch(path) and _is_kept(name):
        return f"{_extensions(target)}/{name}"
    if _WINDOWS_LIBRARY.fullmatch(path):
        return name
    if _LIBRARY.fullmatch(path) or path == "ssl/cacert.pem":
        return f"{target.internal}/{path}"
    if path.startswith("info/licenses/") and not name.lower().endswith((".docx", ".rtf")):
        return f"{target.internal}/licenses/{{package}}/{name}"
    return ""


def _add_module(archive: zipfile.ZipFile, path: str, source: bytes) -> None:
    if VERSION == OWN_VERSION:
        code = compile(source, f"<frozen>/{path}", "exec", dont_inherit=True, optimize=0)
        path, source = path + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    # Python reads the encodings before it can load zlib.
    is_plain = path.startswith("encodings/")
    method = zipfile.ZIP_STORED if is_plain else zipfile.ZIP_DEFLATED
    archive.writestr(zipfile.ZipInfo(path), source, method)
