"""The light and dark themes, and the icons. Both themes have one accent, the green of a card table."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from referee_app.paths import RESOURCES


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    field: str
    hover: str
    line: str
    edge: str
    ink: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    on_accent: str
    tint: str
    warn: str
    warn_tint: str
    danger: str
    danger_tint: str
    felt: str
    felt_raised: str = "#24513F"
    on_felt: str = "#FFFFFF"
    felt_muted: str = "#B4CFC3"
    gold: str = "#EBC877"


# fmt: off
LIGHT = Colours(
    window="#F3F5F3", surface="#FFFFFF", field="#FFFFFF", hover="#EDF2EF", line="#E1E7E3", edge="#C3CEC8",
    ink="#1B2622", muted="#5A6963", faint="#98A49F",
    accent="#15704F", accent_hover="#105C41", on_accent="#FFFFFF", tint="#E1F2EA",
    warn="#7D4A00", warn_tint="#FFF2D9", danger="#AE241C", danger_tint="#FDEBE9", felt="#133A2D",
)
DARK = Colours(
    window="#121715", surface="#1B2220", field="#141A18", hover="#252F2B", line="#2A3431", edge="#45534E",
    ink="#E7EDEA", muted="#9DABA5", faint="#66746F",
    accent="#55CDA0", accent_hover="#74DDB6", on_accent="#06231A", tint="#1C3B30",
    warn="#F3C572", warn_tint="#3A2F16", danger="#FF9F96", danger_tint="#43201D", felt="#0E261E",
)
# fmt: on

# Icons are drawn this many times larger than they are shown, so that they are sharp on any screen.
_SHARPNESS = 3

_current = LIGHT


def colours() -> Colours:
    return _current


def system_is_dark() -> bool:
    return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def choose(*, dark: bool) -> None:
    """Choose the colours of whatever is drawn from now on. Qt's own widgets follow when `apply` is called."""
    global _current
    _current = DARK if dark else LIGHT


def apply() -> None:
    """Give the application the chosen colours, unless it has them already: restyling every widget is slow."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    style_sheet = _style_sheet(_current)
    if style_sheet == application.styleSheet():
        return
    if application.styleSheet():
        # Qt takes about twice as long to replace one style sheet with another as to remove it and then set a new one.
        application.setStyleSheet("")
    application.setPalette(_palette(_current))
    application.setStyleSheet(style_sheet)


@cache
def _style_sheet(theme: Colours) -> str:
    template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    return template.substitute(asdict(theme), icons=(RESOURCES / "icons").as_posix())


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    colour_by_role = {
        role.WindowText: theme.ink,
        role.Text: theme.ink,
        role.ButtonText: theme.ink,
        role.ToolTipText: theme.ink,
        role.Base: theme.surface,
        role.ToolTipBase: theme.surface,
        role.AlternateBase: theme.hover,
        role.Highlight: theme.accent,
        role.Link: theme.accent,
        role.Accent: theme.accent,
        role.HighlightedText: theme.on_accent,
        role.PlaceholderText: theme.faint,
        role.Dark: theme.edge,
    }
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    for colour_role, colour in colour_by_role.items():
        palette.setColor(colour_role, QColor(colour))
    return palette


def icon(name: str, colour: str | None = None) -> QIcon:
    """Return an icon that turns faint when it is disabled, unless it is in the sidebar's colour."""
    result = QIcon(picture(name, colour or _current.ink))
    if colour != _current.felt_muted:
        result.addPixmap(picture(name, _current.faint), QIcon.Mode.Disabled)
    return result


@cache
def picture(name: str, colour: str = "", size: int = 18) -> QPixmap:
    """Return the drawing of that name in `resources/icons`, in the given colour."""
    source = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(size * _SHARPNESS, size * _SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source)).render(painter)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    return pixmap
