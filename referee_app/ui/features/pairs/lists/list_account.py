"""The preview's account of a list: how many names it has, where they went, and what else was not used."""

from collections import Counter
from typing import NamedTuple

from referee_app.language.i18n import Words, counted, listed, text
from referee_app.rosters.preview.batch import Batch
from referee_app.rosters.preview.editing import PreviewSheet
from referee_app.ui.features.pairs.lists.list_cells import CellView, Look
from referee_app.ui.kit.look.language import tr

NUMBER_WIDTH = 38
_ROW_HEIGHT = 22


class Leftover(NamedTuple):
    """Something in a row of the source that is in no pair. `has_line` means that it is among the pairs, unticked."""

    row: int
    words: str
    why: Words = ""
    doubtful: bool = False
    has_line: bool = False


def account_of(batch: Batch, sheet: PreviewSheet) -> tuple[Words, list[Leftover]]:
    """Return a sentence that counts the sheet's names, and the leftovers with those that lack a reason first."""
    counts = Counter[str]()
    leftovers = []
    for reviewed in batch.reviewed:
        line = reviewed.row.line
        if reviewed.row.sheet is not sheet or not line.players:
            continue
        if reviewed.enters and batch.players:
            counts["players"] += len(line.players)
        elif reviewed.enters and len(line.players) == 1:
            counts["single"] += 1
        elif reviewed.enters:
            counts["paired"] += len(line.players)
        else:
            counts[line.post or "left out"] += len(line.players)
            why = line.left_out or reviewed.candidate.notes[0]
            leftovers.append(Leftover(reviewed.row.key.row, tr(listed(line.players)), why, has_line=True))
    for mention in batch.leftovers(sheet):
        if mention.mark:
            counts["left out"] += 1
        else:
            counts["unexplained"] += 1
        leftovers.append(Leftover(mention.row, mention.name, mention.why, doubtful=not mention.mark))
    leftovers.sort(key=lambda leftover: (not leftover.doubtful, leftover.row))
    shown = {leftover.row for leftover in leftovers}
    leftovers += [Leftover(row, words, text("Not used.")) for row, words in sheet.unused if row not in shown]
    return _in_words(counts), leftovers


def _in_words(counts: Counter[str]) -> Words:
    parts = {
        "players": text("{n} to enter", n=counts["players"]),
        "paired": text("{n} in pairs", n=counts["paired"]),
        "single": text("{n} without a partner", n=counts["single"]),
        "reserve": counted("{n} reserve", "{n} reserves", counts["reserve"]),
        "leader": counted("{n} team leader", "{n} team leaders", counts["leader"]),
        "left out": text("{n} not entered", n=counts["left out"]),
        "unexplained": text("{n} not accounted for", n=counts["unexplained"]),
    }
    total = counted("{n} name in the list", "{n} names in the list", counts.total())
    where = [words for kind, words in parts.items() if counts[kind]]
    if not where:
        return total
    return text("{place}: {why}", place=total, why=listed(where))


class LeftoverTable(CellView):
    """Each leftover has a row here, with its row number in the source and the reason."""

    def __init__(self) -> None:
        super().__init__(text("What is not entered"), _ROW_HEIGHT)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.leftovers: list[Leftover] = []

    def show_leftovers(self, leftovers: list[Leftover], most: int) -> None:
        self.leftovers = leftovers
        self.reshape(["", "", ""], len(leftovers))
        self.setFixedHeight(_ROW_HEIGHT * min(len(leftovers), most))
        self.setVisible(bool(leftovers))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.setColumnWidth(0, NUMBER_WIDTH)
        self.setColumnWidth(1, (self.viewport().width() - NUMBER_WIDTH) * 11 // 20)

    def look(self, row: int, column: int) -> Look:
        leftover = self.leftovers[row]
        ground = ""
        reason_ink = "muted"
        if leftover.doubtful:
            ground = "warn_tint"
            reason_ink = "warn"
        if column == 0:
            return Look(str(leftover.row or ""), "muted", ground, size=12, centred=True)
        if column == 1:
            return Look(leftover.words, "ink", ground, size=13)
        return Look(tr(leftover.why), reason_ink, ground, size=12)
