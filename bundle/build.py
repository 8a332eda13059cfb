"""Builds a folder that runs without Python, and its archive, under dist/."""

import platform
import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from dicegui import __version__

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / "build", ROOT / "dist"


def draw_icon() -> None:
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    WORK.mkdir(exist_ok=True)
    reader.read().save(str(WORK / ("icon.icns" if sys.platform == "darwin" else "icon.ico")))


def main() -> None:
    shutil.rmtree(DIST, ignore_errors=True)
    draw_icon()
    spec = ROOT / "bundle" / "dicegui.spec"
    PyInstaller.__main__.run(
        [str(spec), "--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    )
    name = f"dicegui-{__version__}-{platform.system()}-{platform.machine()}".lower()
    # Only tar keeps the links between libraries that Linux and macOS builds have.
    kind = "zip" if sys.platform == "win32" else "gztar"
    folder = "dicegui.app" if sys.platform == "darwin" else "dicegui"
    if sys.platform != "darwin":
        shutil.copy(WORK / "licences.txt", DIST / folder / "LICENCES.txt")
    print(shutil.make_archive(str(DIST / name), kind, DIST, folder))


if __name__ == "__main__":
    main()
