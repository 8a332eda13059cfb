# PyInstaller's recipe. build.py runs it, after drawing the icon.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

sys.path.insert(0, SPECPATH)
from licences import licences
from slimming import slimmed

root = Path(SPECPATH).parent
icon = {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform)
icon = icon and str(root / "build" / icon)

# Libraries import these if they find them, and dicegui never calls that code.
UNUSED_MODULES = [
    *("scipy", "numba", "llvmlite", "matplotlib", "PIL", "yaml", "psutil", "tkinter"),
    *("pytest", "hypothesis", "mypy", "setuptools", "flint.test", "ssl", "_ssl", "_hashlib"),
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtTest"),
    *("readline", "curses", "_curses", "PySide6.QtDBus"),  # readline is under the GPL
]
# Software OpenGL, GTK, translations, and plugins for hardware and formats that are never used.
UNUSED_FILES = re.compile(
    r"opengl32sw|/translations/|egl(fs|devic)|/generic/|virtualkeyboard"
    r"|gtk3|lib(gtk|gdk|atk|atspi|cairo|pango|epoxy|pixman)"
    r"|q(linuxfb|minimal|vnc|vkkhr|direct2d|gif|jpeg|tga|tiff|wbmp|webp|pdf)"
    r"|Qt6(Test|Network|Qml|Quick|Pdf)|pyqtgraph/(colors/maps|icons/peegee/peegee_)",
    re.IGNORECASE,
)


def needed(files):
    return [each for each in files if not UNUSED_FILES.search(Path(each[0]).as_posix())]


def program(name, console):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# The commands and tabs are imported by name, where PyInstaller cannot follow.
own_modules = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for path in (root / "dicegui").rglob("*.py")
]
found = Analysis(
    [str(root / "dicegui" / "__main__.py")],
    pathex=[str(root)],
    hiddenimports=[*own_modules, *collect_submodules("flint", lambda name: ".test" not in name)],
    datas=[(str(root / "resources"), "dicegui/resources"), (str(root / "docs/tabs.md"), "dicegui/docs")],
    excludes=UNUSED_MODULES,
)
code = PYZ(found.pure)
programs = [program("dicegui", console=sys.platform == "linux")]
if sys.platform == "win32":
    # A Windows program has a console always or never, so the commands get their own.
    programs.append(program("dicegui-cli", console=True))
binaries, notices = needed(found.binaries), root / "build" / "licences.txt"
if sys.platform == "linux":
    binaries = slimmed(binaries, root / "build")
names = {name for name, *_ in binaries}
shipped = [*found.pure, *(each for each in found.binaries if each[0] in names)]
notices.write_text(licences([source for _, source, _ in shipped if source]), encoding="utf-8")
data = [*needed(found.datas), ("dicegui/resources/licences.txt", str(notices), "DATA")]
folder = COLLECT(*programs, binaries, data, name="dicegui")
if sys.platform == "darwin":
    BUNDLE(folder, name="dicegui.app", icon=icon)
