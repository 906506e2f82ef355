"""What the import preview says above the lists: their warnings, and what will not be imported."""

from referee_app.language.i18n import Words, counted, sentences, text
from referee_app.rosters.account import leftover_warning
from referee_app.rosters.doubts import old_lots_warning
from referee_app.rosters.preview.batch import Batch


def notes_on(batch: Batch) -> list[Words]:
    return [*_notes_on_imported_sheets(batch), *_notes_on_other_sheets(batch), *_notes_on_lots(batch)]


def _notes_on_imported_sheets(batch: Batch) -> list[Words]:
    sheets_with_pairs = {reviewed.row.sheet for reviewed in batch.reviewed if not reviewed.row.line.left_out}
    notes: list[Words] = []
    for sheet, place in batch.places.items():
        warnings = sheet.warnings + leftover_warning(batch.leftovers(sheet))
        for old_lots in old_lots_warning(sheet.layout):
            warnings.insert(warnings.index(old_lots) + 1, text("To keep them, set that column to “Lot”."))
        if sheet not in sheets_with_pairs:
            warnings.append(sheet.trouble or text("Nobody was found in the list."))
        if not warnings:
            continue
        if place:
            notes.append(text("{place}: {why}", place=place, why=sentences(warnings)))
        else:
            notes.append(sentences(warnings))
    return notes


def _notes_on_other_sheets(batch: Batch) -> list[Words]:
    notes: list[Words] = []
    for sheet in batch.sheets:
        if sheet.edits and sheet not in batch.places:
            name = sheet.layout.grid.name
            notes.append(
                text("Your changes to the sheet “{name}” are kept, but that sheet is not imported.", name=name)
            )
    return notes


def _notes_on_lots(batch: Batch) -> list[Words]:
    count = len([reviewed for reviewed in batch.entering if reviewed.candidate.pair.lot is not None])
    if count == 0:
        return []
    read = counted("{n} pair takes its lot from the list.", "{n} pairs take their lots from the list.", count)
    return [sentences([read, text("For a new draw, set that column to “Not imported”.")])]
