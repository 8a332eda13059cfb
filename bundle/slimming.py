"""Leaves out of the Linux folder what is never loaded. It needs binutils, as PyInstaller does."""

import re
import struct
import subprocess
import sysconfig
from itertools import pairwise
from pathlib import Path

#: Every desktop has these, and its graphics driver and fonts need its own.
ON_EVERY_DESKTOP = re.compile(
    r"lib(X11|Xau|Xdmcp|Xext|stdc\+\+|gcc_s|fontconfig|freetype|glib-2|gthread-2|dbus-1|gbm)\W"
)
#: Names of currencies, languages, regions, units and zones; word breaks; old encodings; formats.
UNUSED_IN_ICU = re.compile(
    rb"/(curr|lang|region|unit|zone|brkitr|rbnf|translit)/|\.cnv$|\dl/[a-z]{2,3}(_\w+)?\.res$"
)


def slimmed(binaries: list[tuple[str, str, str]], work: Path) -> list[tuple[str, str, str]]:
    """Each is PyInstaller's name in the folder, source and kind."""
    # Libraries from outside Python's packages stay only if something links them.
    loose = {
        name: source
        for name, source, kind in binaries
        if kind == "BINARY" and re.fullmatch(r"lib(?!python)[^/]*", name)
    }
    waiting = [source for name, source, kind in binaries if name not in loose and kind != "SYMLINK"]
    while waiting:
        for name in _linked(waiting.pop()):
            if name in loose and not ON_EVERY_DESKTOP.match(name):
                waiting.append(loose.pop(name))
    return [
        (name, _smaller(Path(source), work) if kind != "SYMLINK" else source, kind)
        for name, source, kind in binaries
        if name not in loose
    ]


def _linked(binary: str) -> list[str]:
    headers = subprocess.check_output(["objdump", "-p", binary], text=True)
    return re.findall(r"NEEDED\s+(\S+)", headers)


def _smaller(source: Path, work: Path) -> str:
    copy = work / source.name
    if source.name.startswith("libicudata"):
        _relink_icu(source, copy)
    elif (
        source.is_relative_to(sysconfig.get_config_var("installed_base"))
        and "site-packages" not in source.parts
    ):
        # Only Python's own. The libraries of wheels have been patched, and stripping breaks them.
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
    else:
        return str(source)
    return str(copy)


def _relink_icu(source: Path, copy: Path) -> None:
    """Qt must link ICU's data, and reads only the sort orders and the tables of Unicode.

    The data is a header, then a count, an offset for each name and item, the names and the items.
    """
    raw = copy.with_suffix(".bin")
    subprocess.run(["objcopy", "-O", "binary", "-j", ".rodata", source, raw], check=True)
    whole = raw.read_bytes()
    (header,) = struct.unpack_from("<H", whole)
    data = whole[header:]
    (count,) = struct.unpack_from("<I", data)
    offsets = [*struct.iter_unpack("<II", data[4 : 4 + 8 * count]), (0, len(data))]
    items = {
        data[at : data.index(0, at)]: data[start:end] for (at, start), (_, end) in pairwise(offsets)
    }
    items = {name: item for name, item in items.items() if not UNUSED_IN_ICU.search(name)}
    names = b"".join(name + b"\0" for name in items)
    at = 4 + 8 * len(items)
    names += bytes(-(at + len(names)) % 16)
    table, start = struct.pack("<I", len(items)), at + len(names)
    for name, item in items.items():
        table += struct.pack("<II", at, start)
        at, start = at + len(name) + 1, start + len(item)
    raw.write_bytes(whole[:header] + table + names + b"".join(items.values()))
    symbol = f"icudt{source.suffix[1:]}_dat"
    assembly = f'.section .rodata\n.balign 16\n.globl {symbol}\n{symbol}: .incbin "{raw}"\n'
    linkable = copy.with_suffix(".o")
    subprocess.run(["as", "--noexecstack", "-o", linkable], input=assembly.encode(), check=True)
    subprocess.run(["ld", "-shared", "-soname", source.name, "-o", copy, linkable], check=True)
