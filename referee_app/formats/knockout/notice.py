"""A knock-out's settings in sentences, for its notice and for the referee's help on pairing."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from referee_app.formats.knockout_names import round_in_a_sentence
from referee_app.formats.stage import rounds_text, units_apart_text
from referee_app.language.i18n import Words, text

if TYPE_CHECKING:
    from referee_app.formats.knockout.settings import Knockout


def opponents_text(stage: "Knockout", *, by_lot: bool) -> Words:
    if stage.crossing:
        return text("The tree is fixed: A1 meets B2 in the top half, B1 meets A2 in the bottom half, and so on.")
    if stage.pairing == "tree" and by_lot:
        return text("The places in the tree are drawn by lot, and so are any byes.")
    if stage.pairing == "tree":
        return text("The tree is seeded, the first meeting the last, and the top seeds get any byes.")
    if stage.pairing == "in_order" and by_lot:
        return text("In each round those still in meet in the order of their lots, first with second.")
    if stage.pairing == "in_order":
        return text("In each round those still in meet in the order of their lots or seeds, first with second.")
    return text("Opponents are drawn by lot for each round.")


def _byes_and_units_text(stage: "Knockout") -> Iterator[Words]:
    if stage.pairing != "tree":
        yield text("With an odd number, the last of those with the fewest byes has a bye.")
    if stage.unit_rounds:
        yield units_apart_text(stage.unit_rounds)


def _best_of_text(stage: "Knockout", field_size: int) -> Iterator[Words]:
    *before_each_round, _ = stage.still_in(field_size)
    games = [stage.series(field_size).games(can_win) for can_win in before_each_round]
    if 3 not in games:
        return
    tree_round = games.index(3) + 1
    if tree_round == 1:
        yield text("Each pairing is the best of three.")
    elif before_each_round[tree_round - 1] == 2:
        yield text("The final is the best of three.")
    else:
        first = round_in_a_sentence(stage.key(field_size, tree_round))
        yield text("From {round} on, each pairing is the best of three.", round=first)


def _other_series_text(stage: "Knockout") -> Iterator[Words]:
    placing_best_of = stage.placing_best_of_in_force
    if placing_best_of == 3:
        yield text("Each placing match is the best of three.")
    elif placing_best_of == 1 and stage.best_of == 3:
        yield text("Each placing match is a single game.")
    if stage.has_sittings:
        yield text("The games of a best of three are played at one sitting, and the third only at 1–1.")
        yield text("A forfeit in any game loses the whole pairing, and counts for two games.")


def knockout_notice(stage: "Knockout", field_size: int) -> Iterator[Words]:
    yield from _byes_and_units_text(stage)
    yield from _best_of_text(stage, field_size)
    yield from _other_series_text(stage)
    *before_each_round, survivors = stage.still_in(field_size)
    last_place = min(stage.last_place, field_size)
    if survivors > 1:
        yield text("The losers go out, and it ends after {rounds}.", rounds=rounds_text(len(before_each_round)))
    elif last_place > 4:
        yield text("The losers play on for every place down to {n}.", n=last_place)
    elif last_place == 4:
        yield text("The losers of the semi-finals play for third place.")


def knockout_pairing_help(stage: "Knockout") -> list[Words]:
    opponents = opponents_text(stage, by_lot=False)
    if stage.pairing == "tree" and not stage.crossing:
        opponents = text(
            "Pairs are seeded by the stage before, or else by lot, and the top seeds get any byes. "
            "Pairs of one group meet as late as possible."
        )
    needs_a_winner = text("Every match needs a winner: if it ends level, you record who goes on, and how.")
    return [opponents, *_byes_and_units_text(stage), needs_a_winner]
