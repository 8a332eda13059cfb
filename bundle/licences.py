"""Gathers the licence of every library that the standalone program ships."""

import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

OPENING = """\
dicegui is shipped with the libraries below, each under its own licence.

Qt, PySide6, Shiboken6, FLINT, GMP and MPFR are used under the GNU LGPL, version 3, whose text \
is below with that of the GPL. They are unchanged, and are separate files in this folder, which \
you may replace. Their sources are at code.qt.io, flintlib.org, gmplib.org and mpfr.org.

Qt is copyright The Qt Company Ltd. and other contributors. The notices of the code that is built \
into Qt are at doc.qt.io/qt-6/licenses-used-in-qt.html."""
_NOTICE = re.compile(r"(?i)dist-info/(licenses/|licen[cs]e|copying|notice)")


def _of_wheels(shipped: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    for wheel in distributions():
        files = [Path(str(each.locate())) for each in wheel.files or ()]
        if wheel.name != "dicegui" and (wheel.name == "pyinstaller" or shipped & {*files}):
            terms = wheel.metadata.get("License-Expression") or wheel.metadata.get("License", "")
            title = f"{wheel.name} {wheel.version}: {terms.partition(chr(10))[0]}".strip(": ")
            yield title, [each for each in files if _NOTICE.search(each.as_posix())]
            shipped -= {*files}


def _of_system(library: Path) -> tuple[str, list[Path]]:
    """On Debian and its kin. Elsewhere the build stops, since it would ship without a notice."""
    owner = subprocess.check_output(["dpkg", "-S", f"*/{library.resolve().name}"], text=True)
    package = owner.partition(":")[0]
    return package, _with_common(Path("/usr/share/doc", package, "copyright"))


def _of_conda(shipped: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """A Python from conda brings its own SQLite, zlib and so on."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if shipped & {Path(sys.base_prefix, each) for each in package["files"]}:
            texts = Path(package.get("extracted_package_dir", ""), "info/licenses").rglob("*")
            title = f"{package['name']} {package['version']}: {package.get('license', '')}"
            yield title, list(filter(Path.is_file, texts))


def _with_common(notice: Path) -> list[Path]:
    named = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", notice.read_text(errors="replace"))
    return [notice, *filter(Path.exists, map(Path, sorted(set(named))))]


def licences(sources: list[str]) -> str:
    """For these files, as they lie on the building machine. A text that repeats is given once."""
    shipped = {Path(each) for each in sources}
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    found = {
        f"Python {sys.version.split()[0]}": [f for home in homes for f in home.glob("LICENSE*")]
    }
    found |= dict(_of_wheels(shipped)) | dict(_of_conda(shipped))
    if sys.platform == "linux":
        system = (f for f in shipped if ".so" in f.name and f.parts[1:2] in (("lib",), ("usr",)))
        found |= dict(map(_of_system, system))
        found["ICU, with its data cut down"] = _with_common(
            Path("/usr/share/doc/libicu-dev/copyright")
        )
    parts, first = [OPENING], dict[str, str]()
    for title, files in sorted(found.items(), key=lambda item: item[0].casefold()):
        parts.append(f"{'=' * 40}\n{title}\n{'=' * 40}")
        for file in (each for each in files if each.suffix not in (".docx", ".rtf")):
            text = file.read_text(encoding="utf-8", errors="replace")
            parts.append(f"See the text under {first[text]}." if text in first else text)
            first.setdefault(text, title)
    whole = "\n\n".join(parts)
    if "GNU LESSER GENERAL PUBLIC LICENSE" not in whole:
        raise SystemExit("No library came with the text of the LGPL, which Qt needs.")
    return whole
