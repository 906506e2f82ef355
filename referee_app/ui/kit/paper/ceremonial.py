"""Pages that are not tables: certificates, table cards, and a booklet's cover."""

from PySide6.QtCore import QPointF, QRectF

from referee_app.event.names import seat_number_name
from referee_app.games.seats import SEAT_NAMES
from referee_app.language.i18n import Language, Words, render, text
from referee_app.reports.report import Certificate, Report
from referee_app.ui.kit.paper.marks import (
    A4,
    CENTRE,
    LEFT,
    MARGIN,
    RIGHT,
    PaperPage,
    Shade,
    TextMark,
    Tone,
    a4_size,
    across,
    dashes,
    fitted,
    frame,
)

# A certificate's words keep this far from the edge, which is inside the ornament of ready-printed paper too.
_INSET = 120
_BODY_TOP = 276.0
_BODY_HEIGHT = 160
_BODY_SIZE = 20
_AWARD_SIZE = 44
_BODY_LEADING = 1.6


def certificate_page(certificate: Certificate, language: Language) -> PaperPage:
    """Lay out a certificate. Without a border it has no heading either, since ready-printed paper brings both."""
    page = PaperPage(*a4_size(landscape=True))
    if certificate.border:
        page.marks += _border(QRectF(0, 0, page.width, page.height))
        _add_centred(page, render(text("Certificate"), language), top=72, height=90, size=60, bold=True, tone="red")
        page.marks.append(across(page.width / 2 - 90, 170, 180, 1.2, "gold"))
    _add_centred(page, render(certificate.home, language), top=186, height=28, size=17)
    _add_centred(page, render(certificate.winner, language), top=214, height=52, size=32, bold=True)
    _add_body(page, render(certificate.body, language), render(certificate.award, language))
    for index, words in enumerate(certificate.closing):
        area = QRectF(page.width - _INSET - 260, 452 + 28 * index, 260, 28)
        page.marks.append(fitted(area, render(words, language), 17, align=CENTRE))
    return page


def _add_centred(
    page: PaperPage, words: str, *, top: float, height: float, size: float, bold: bool = False, tone: Tone = "ink"
) -> None:
    area = QRectF(_INSET, top, page.width - 2 * _INSET, height)
    page.marks.append(fitted(area, words, size, bold, CENTRE, tone))


def _add_body(page: PaperPage, body: str, award: str) -> None:
    """Add a certificate's wording, in which the award stands out if it has a line to itself."""
    lines = body.strip().splitlines()
    sizes = [_AWARD_SIZE if line.strip() == award else _BODY_SIZE for line in lines]
    # If there are many lines, all shrink alike.
    scale = min(1, _BODY_HEIGHT / max(1, _BODY_LEADING * sum(sizes)))
    top = _BODY_TOP
    for line, size in zip(lines, sizes, strict=True):
        height = _BODY_LEADING * size * scale
        if len(lines) == 1:
            height = _BODY_HEIGHT
        if size == _AWARD_SIZE:
            _add_centred(page, line, top=top, height=height, size=size * scale, bold=True, tone="red")
        else:
            _add_centred(page, line, top=top, height=height, size=size * scale)
        top += height


def _border(page: QRectF) -> list[Shade]:
    """Return two frames, joined by a knot in each corner."""
    outer = page.adjusted(30, 30, -30, -30)
    inner = page.adjusted(44, 44, -44, -44)
    return [
        *frame(outer, 5, "red"),
        *frame(inner, 1.2, "gold"),
        *_knot(inner.topLeft(), inward_x=1, inward_y=1),
        *_knot(inner.topRight(), inward_x=-1, inward_y=1),
        *_knot(inner.bottomLeft(), inward_x=1, inward_y=-1),
        *_knot(inner.bottomRight(), inward_x=-1, inward_y=-1),
    ]


def _knot(corner: QPointF, *, inward_x: int, inward_y: int) -> list[Shade]:
    """Return three squares along a corner's diagonal."""
    marks = []
    for start, side in ((-7, 14), (7, 14), (0, 32)):
        square = QRectF(corner.x() + inward_x * start, corner.y() + inward_y * start, inward_x * side, inward_y * side)
        marks += frame(square.normalized(), 1.2, "gold")
    return marks


def card_page(report: Report, table: int, language: Language) -> PaperPage:
    """Lay out a table's card. Folded across the middle, it shows one face to South and the other to North."""
    page = PaperPage(*A4)
    middle = page.height / 2
    width = page.width - 2 * MARGIN

    def face(near: Words, left: Words, right: Words) -> list[TextMark]:
        marks = [
            fitted(QRectF(MARGIN, middle + 16, width, 34), render(report.event, language), 20, False, CENTRE),
            fitted(QRectF(MARGIN + 120, middle + 36, width - 240, 290), str(table), 220, True, CENTRE),
        ]
        if left:
            marks.append(fitted(QRectF(MARGIN, middle + 160, 116, 50), f"◀ {render(left, language)}", 28, True, LEFT))
        if right:
            area = QRectF(MARGIN + width - 116, middle + 160, 116, 50)
            marks.append(fitted(area, f"{render(right, language)} ▶", 28, True, RIGHT))
        if near:
            area = QRectF(MARGIN, middle + 312, width, 50)
            marks.append(fitted(area, f"▼ {render(near, language)}", 32, True, CENTRE))
        return marks

    if report.compass:
        front = face(near=SEAT_NAMES["S"], left=SEAT_NAMES["W"], right=SEAT_NAMES["E"])
        back = face(near=SEAT_NAMES["N"], left=SEAT_NAMES["E"], right=SEAT_NAMES["W"])
    else:
        # Play goes to the right, so the first two seats tell a table of any size how to sit.
        front = face(near=seat_number_name(1), left="", right=seat_number_name(2))
        back = face(near="", left="", right="")
    page.marks += dashes(MARGIN, middle, width, 0.6, "rule")
    page.marks += front
    page.marks += [_turned(page, words) for words in back]
    return page


def _turned(page: PaperPage, words: TextMark) -> TextMark:
    """Return the words as they would be if the page were turned upside down."""
    area = words.area
    opposite = QRectF(page.width - area.right(), page.height - area.bottom(), area.width(), area.height())
    return words._replace(area=opposite, upside_down=True)


def cover_page(report: Report, language: Language) -> PaperPage:
    page = PaperPage(*A4)
    left = 2 * MARGIN
    width = page.width - 4 * MARGIN
    page.marks += [
        fitted(QRectF(left, 150, width, 130), render(report.event, language), 34, True, CENTRE),
        across(page.width / 2 - 60, 300, 120, 2, "red"),
        fitted(QRectF(left, 330, width, 100), render(report.name, language), 60, True, CENTRE, "red"),
    ]
    for index, words in enumerate(report.prose):
        page.marks.append(fitted(QRectF(left, 610 + 32 * index, width, 32), render(words, language), 15, False, CENTRE))
    return page
