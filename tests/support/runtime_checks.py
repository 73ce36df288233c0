"""Checks a server's folder for another system, from its binaries' headers."""

import re
from pathlib import Path

from daisy.tools.shipping import conda_packages, interpreter
from support import binary_headers

# The libraries that the manylinux standard lets a wheel expect, and those of Windows itself.
ON_EVERY_LINUX = r"ld-linux.*|lib(c|m|dl|rt|util|pthread|gcc_s|stdc\+\+|z)\.so\.\d"
ON_EVERY_WINDOWS = (
    r"api-ms-win-.*|(advapi32|bcrypt|crypt32|iphlpapi|kernel32|ole32|oleaut32|propsys|rpcrt4"
    r"|cabinet|msi|shell32|user32|version|winmm|ws2_32)\.dll"
)
OLDEST = {"Linux": (2, 28), "macOS": (11, 0)}


def check(server, target):
    """Returns the target's binaries."""
    found = {
        path: header
        for path, header in binary_headers.read_all(server).items()
        if target.system != "macOS" or path.relative_to(server).parts[0].endswith(target.processor)
    }
    assert server / target.program in found and len(found) > 40
    for path, header in found.items():
        assert target.processor in header.processors, path
        if target.system != "Windows":
            assert header.oldest_system <= OLDEST[target.system], path
        if target.system == "macOS":
            assert header.oldest_system, path
            assert header.is_signed or target.processor != "arm64", f"macOS would kill {path}"
        for library in header.libraries:
            assert _is_found(library, path, header, found, target), f"{path} needs {library}"

    internal = server / target.internal
    pinned = map(conda_packages.name_of, conda_packages.pins_for(target, interpreter.VERSION))
    licensed = {each.parent.name for each in internal.glob("licenses/*/*")}
    assert licensed == {"daisy", *pinned} - {"libsqlite"}  # which is in the public domain
    for package in internal.glob("site-packages/*.dist-info"):
        assert any(re.match("LICEN[CS]E|COPYING", each.name) for each in package.rglob("*")), (
            package
        )
    assert not (internal / "site-packages/daisy/tools").exists()
    return found


def _is_found(library, path, header, shipped, target):
    if target.system == "Windows":
        names = {each.name.lower() for each in shipped}
        return library in names or re.fullmatch(ON_EVERY_WINDOWS, library)
    if re.fullmatch(ON_EVERY_LINUX, library) or library.startswith(("/usr/lib/", "/System/")):
        return True
    name = library.removeprefix("@rpath/")
    places = (
        [library] if name.startswith("@") else [f"{each}/{name}" for each in header.search_paths]
    )
    relative = (re.sub(r"^(\$ORIGIN|@loader_path)", str(path.parent), each) for each in places)
    return any(Path(each).resolve() in shipped for each in relative)
