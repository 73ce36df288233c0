"""What an export needs to know of executables and libraries, without the target's own tools."""

import struct
from pathlib import Path

_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # 64-bit, and universal


def without_debug_info(contents: bytes) -> bytes:
    """Cuts a 64-bit ELF file after the last segment that is loaded. Other files stay as they are.

    What follows the segments is debug information, symbols and the table of sections.
    """
    if not contents.startswith(b"\x7fELF\2\1"):
        return contents
    table, entry_size, entries = struct.unpack_from("<Q14xHH", contents, 32)
    end = max(
        sum(struct.unpack_from("<8xQ16xQ", contents, table + index * entry_size))  # offset + size
        for index in range(entries)
    )
    kept = bytearray(contents[: max(end, table + entries * entry_size)])
    kept[40:48], kept[60:64] = bytes(8), bytes(4)  # the header's references to the sections
    return bytes(kept)


def find(folder: Path, system: str) -> list[Path]:
    """Returns the executables and libraries for Windows or macOS that are in the folder."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    if system == "Windows":
        return [file for file in files if file.suffix.lower() in (".exe", ".dll", ".pyd")]
    # Java's class files begin as universal binaries do.
    return [file for file in files if file.suffix != ".class" and _opening(file) in _MACH_O]


def _opening(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(4)
