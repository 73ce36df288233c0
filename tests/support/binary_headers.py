"""What executables and libraries say of themselves, read with other parsers than Daisy's."""

import re
from dataclasses import dataclass

import pefile
from elftools.elf.elffile import ELFFile
from macholib import MachO, mach_o


@dataclass
class Header:
    processors: set
    libraries: list  # that it needs
    oldest_system: tuple = ()  # the version of glibc or macOS
    search_paths: tuple = ()
    is_signed: bool = False


def read_all(folder):
    """Returns the header of each binary in the folder, by its path."""
    readers = {
        b"\x7fELF": _elf,
        b"\xcf\xfa\xed\xfe": _mach_o,
        b"\xca\xfe\xba\xbe": _mach_o,
        b"MZ": _pe,
    }
    found = {}
    for path in filter(lambda each: each.is_file(), folder.rglob("*")):
        with path.open("rb") as file:
            opening = file.read(4)
            if reader := readers.get(opening) or readers.get(opening[:2]):
                found[path] = reader(path)
    return found


def _elf(path):
    with path.open("rb") as file:
        elf = ELFFile(file)
        tags = list(next(elf.iter_segments("PT_DYNAMIC")).iter_tags())
        versions = re.findall(rb"\0GLIBC_(\d+)\.(\d+)", path.read_bytes())
        paths = [getattr(tag, "rpath", "") or getattr(tag, "runpath", "") for tag in tags]
        return Header(
            {{"x64": "x86_64", "AArch64": "arm64"}[elf.get_machine_arch()]},
            [tag.needed for tag in tags if tag.entry.d_tag == "DT_NEEDED"],
            max((tuple(map(int, each)) for each in versions), default=()),
            tuple(each for path in paths if path for each in path.split(":")),
        )


def _mach_o(path):
    header = Header(set(), [])
    for part in MachO.MachO(path, allow_unknown_load_commands=True).headers:
        header.processors.add(mach_o.CPU_TYPE_NAMES[part.header.cputype].lower())
        header.libraries += [name for _, _, name in part.walkRelocatables()]
        for load, command, data in part.commands:
            if load.cmd in (mach_o.LC_BUILD_VERSION, mach_o.LC_VERSION_MIN_MACOSX):
                version = command.minos if load.cmd == mach_o.LC_BUILD_VERSION else command.version
                header.oldest_system = max(
                    header.oldest_system, (version >> 16, version >> 8 & 255)
                )
            elif load.cmd == mach_o.LC_RPATH:
                header.search_paths += (data.rstrip(b"\0").decode(),)
            header.is_signed |= load.cmd == mach_o.LC_CODE_SIGNATURE
    return header


def _pe(path):
    with pefile.PE(path, fast_load=True) as pe:
        pe.parse_data_directories([1], import_dllnames_only=True)
        needed = [each.dll.decode().lower() for each in getattr(pe, "DIRECTORY_ENTRY_IMPORT", ())]
        return Header({{0x8664: "x86_64"}.get(pe.FILE_HEADER.Machine)}, needed)
