"""Colours, spacing and text size. A colour keeps one meaning on every tab."""

from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

GAP = 8
MARGIN = 12
#: An exported chart has so many pixels for each one on screen.
PRINT_SCALE = 2
THEMES = ("System", "Light", "Dark")
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)


@dataclass(frozen=True)
class Colors:
    """The colours of one theme, by what they are for."""

    window: str
    surface: str
    stripe: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    tint: str
    #: Behind a selected row.
    chosen: str
    notice: str
    error: str
    caution: str
    # Series, after Okabe and Ito's palette for colour-blind readers.
    session: str
    history: str
    expected: str
    #: The session colour, pale enough for an expected line to show on top.
    soft: str
    # For marks that belong to one chart.
    green: str
    pink: str
    violet: str
    #: Bars that are there for context.
    quiet: str

    def of(self, name: str) -> QColor:
        """The colour that a figure or a table names."""
        return QColor(getattr(self, name))


LIGHT = Colors(
    window="#f5f6f8", surface="#ffffff", stripe="#f7f8fa", line="#e2e5e9", edge="#828b97",
    text="#1c2128", muted="#59636e", faint="#687280", accent="#0a6cb5", tint="#e2effa",
    chosen="#c9dcee",
    notice="#fdf0cd", error="#b8310f", caution="#7f5a00",
    session="#0a6cb5", history="#a35a00", expected="#1c2128",
    green="#007754", pink="#bd326d", violet="#6a45c4", quiet="#aebccb", soft="#6cb0e4",
)  # fmt: skip
DARK = Colors(
    window="#181b20", surface="#21252b", stripe="#262a31", line="#323841", edge="#727c89",
    text="#e8ebef", muted="#a5aeb9", faint="#8f99a6", accent="#1f74ba", tint="#233f59",
    chosen="#35506b",
    notice="#4a3c14", error="#ff9678", caution="#f2d15c",
    session="#5cb2f0", history="#eda93c", expected="#e8ebef",
    green="#3fcba0", pink="#f58ab5", violet="#b9a1ff", quiet="#566476", soft="#2f7fc0",
)  # fmt: skip
PAPER = replace(LIGHT, window="#ffffff")


def resource(name: str = "") -> str:
    """The path of a picture or style sheet that comes with the program."""
    return (Path(str(import_module("dicegui.resources").__file__)).parent / name).as_posix()


def colors() -> Colors:
    """The colours of the theme in use."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def scaled(font: QFont, factor: float, bold: bool = False) -> QFont:
    """A copy of the font, so many times as large."""
    result = QFont(font)
    result.setPointSizeF(max(font.pointSizeF() * factor, 1))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


@cache
def _template() -> Template:
    return Template(Path(resource("style.qss")).read_text(encoding="utf-8"))


def current_sheet() -> str:
    """The style sheet for the theme and text size in use.

    Each part of the window sets it for itself, so that hidden tabs can wait their turn.
    """
    return str(_application().property("sheet") or "")


def is_still() -> bool:
    """Whether the system or the user has asked for no animation."""
    hints = QApplication.styleHints()  # PySide drops what this hands out, unless it is held
    wish = hints.accessibility().motionPreference()
    return wish == Qt.MotionPreference.ReducedMotion or bool(_application().property("still"))


def set_still(still: bool) -> None:
    """Turns all animation off, or leaves that to the system."""
    _application().setProperty("still", still)


def _application() -> QObject:
    application = QApplication.instance()
    assert application is not None
    return application


def set_look(theme: str, zoom: int) -> None:
    """Sets the application's palette, and the sheet that goes with it."""
    system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "Dark" or (theme == "System" and system_dark) else LIGHT
    QApplication.setPalette(_palette(chosen))
    font = QApplication.font()
    body = max(font.pointSizeF(), 10) * zoom / 100
    font.setPointSizeF(body)
    line_height = QFontMetrics(font).height()
    sheet = _template().substitute(
        asdict(chosen),
        body=f"{body:.1f}",
        small=f"{body * 0.87:.1f}",
        figures=f"{min(body, 4 + body * 0.6):.1f}",
        heading=f"{body * 1.3:.1f}",
        answer=f"{body * 2.2:.1f}",
        line_height=line_height + 2,
        glyph=round(line_height * 0.7),
        resources=resource(),
    )
    _application().setProperty("sheet", sheet)


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(chosen.of("surface"), chosen.of("window"))
    for name, roles in {
        "surface": (role.Base, role.Button),
        "stripe": (role.AlternateBase,),
        "text": (role.Text, role.WindowText, role.ButtonText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent),
        "session": (role.Link,),
    }.items():
        for each in roles:
            palette.setColor(each, chosen.of(name))
            if name == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, each, chosen.of("edge"))
    palette.setColor(role.HighlightedText, QColor("white"))
    return palette
