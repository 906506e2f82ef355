"""Refuses an event that cannot be. Whatever passes can be stored, exported and read again."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from referee_app import limits
from referee_app.event.model import Details, Entrant, Event, Match, Round
from referee_app.event.places import entry_place, pair_place, round_name, table_place
from referee_app.i18n import Text, text
from referee_app.limits import check_count, check_range, check_text
from referee_app.refusal import Refusal, quoted
from referee_app.scoring.checks import check_entry, check_reason, check_result, check_rules
from referee_app.scoring.entries import needs_dealer
from referee_app.scoring.rules import Rules
from referee_app.tournament.settings import check_settings

DETAIL_NAMES = {
    "name": text("Event name"),
    "date": text("Date"),
    "venue": text("Venue"),
    "organiser": text("Organiser"),
    "chief_referee": text("Chief referee"),
}
_LAST_ROUND = limits.ROUNDS * limits.STAGES + 1
_LONGEST_WORDING = 1_000_000


def check_event(event: Event) -> None:
    check_details(event)
    check_range(event.seed, 0, 2**63 - 1, text("The seed"))
    check_rules(event.rules)
    check_entrants(event.entrants)
    _check_stages(event)
    if event.single_match and [len(played.matches) for stage in event.stages for played in stage.rounds] != [1]:
        raise Refusal(text("A single match has one round with one table."))
    for correction in event.corrections:
        check_text(correction.at, text("Time"))
        check_reason(correction.reason)
        for wording in (correction.what, correction.was, correction.now):
            check_text(wording.zh + wording.en, text("Correction"), limit=_LONGEST_WORDING)


def check_details(details: Details) -> None:
    for name, label in DETAIL_NAMES.items():
        check_text(getattr(details, name), label, name)


def check_entrants(entrants: Sequence[Entrant]) -> None:
    check_count(len(entrants), limits.PAIRS, text("Pairs"))
    for entrant in entrants:
        try:
            check_entrant(entrant)
        except Refusal as refusal:
            raise refusal.at(pair_place(entrant.number)) from None
    if (number := _repeated(entrant.number for entrant in entrants)) is not None:
        raise Refusal(text("Two pairs have the number {number}.", number=number))
    if (lot := _repeated(entrant.lot for entrant in entrants if entrant.lot is not None)) is not None:
        raise Refusal(text("Two pairs have lot {lot}.", lot=lot), "lot")
    if (table := _repeated(pair.fixed_table for pair in entrants if pair.fixed_table is not None)) is not None:
        raise Refusal(text("Table {table} is already another pair's fixed table.", table=table), "table")


def check_entrant(entrant: Entrant) -> None:
    check_range(entrant.number, 1, limits.NUMBER, text("A pair's number"), "number")
    if not entrant.name.strip():
        raise Refusal(text("Give the pair a name, or its players' names."), "name")
    check_count(len(entrant.players), limits.PLAYERS, text("Players"))
    for player in entrant.players:
        check_text(player, text("A player's name"), "players")
    check_text(entrant.name, text("The pair's name"), "name")
    check_text(entrant.unit, text("The unit's name"), "unit")
    if entrant.lot is not None:
        check_range(entrant.lot, 1, limits.NUMBER, text("A lot number"), "lot")
    if entrant.fixed_table is not None:
        check_range(entrant.fixed_table, 1, limits.NUMBER, _TABLE_NUMBER, "table")
    for change in entrant.substitutions:
        check_text(change.leaves, text("A player's name"))
        check_text(change.joins, text("A player's name"), "joins")
    for number in (*entrant.absent, entrant.withdrawn_from, *(change.round for change in entrant.substitutions)):
        if number is not None:
            check_range(number, 1, _LAST_ROUND, text("A round's number"))


def _repeated(values: Iterable[int]) -> int | None:
    return next((value for value, times in Counter(values).items() if times > 1), None)


def _check_stages(event: Event) -> None:
    if not event.stages:
        raise Refusal(text("An event needs at least one stage."))
    check_count(len(event.stages), limits.STAGES, text("Stages"))
    known = {entrant.number for entrant in event.entrants}
    last = sum(len(stage.rounds) for stage in event.stages)
    number = 0
    for stage in event.stages:
        check_count(len(stage.rounds), limits.ROUNDS, text("Rounds in one stage"))
        check_settings(stage)
        if len(stage.rounds) > stage.planned_rounds:
            why = text(
                "{paired} rounds are already paired, so there cannot be only {planned}.",
                paired=len(stage.rounds),
                planned=stage.planned_rounds,
            )
            raise Refusal(why, "planned_rounds")
        for played in stage.rounds:
            number += 1
            if played.draft and (number != last or any(match.started for match in played.matches)):
                why = text("Only the last round can be a draft, and only while it has no results.")
                raise Refusal(why).at(round_name(number))
            check_round(event.rules, known, number, played)
        if number < last and len(stage.rounds) < stage.planned_rounds:
            raise Refusal(text("A stage has rounds although the one before it is unfinished."))


def check_round(rules: Rules, known: Collection[int], number: int, played: Round) -> None:
    seated = [*played.byes, *(pair for match in played.matches for pair in (match.ns, match.ew))]
    if (table := _repeated(match.table for match in played.matches)) is not None:
        raise Refusal(text("There are two tables numbered {table}.", table=quoted(table))).at(round_name(number))
    if (twice := _repeated(seated)) is not None:
        raise Refusal(text("Pair {number} is seated twice.", number=quoted(twice))).at(round_name(number))
    if unknown := [pair for pair in played.byes if pair not in known]:
        raise Refusal(no_such_pair(unknown[0])).at(round_name(number))
    for match in played.matches:
        try:
            if unknown := [pair for pair in (match.ns, match.ew) if pair not in known]:
                raise Refusal(no_such_pair(unknown[0]))
            check_match(rules, match)
        except Refusal as refusal:
            raise refusal.at(table_place(number, match.table)) from None


def no_such_pair(number: int) -> Text:
    return text("There is no pair {number}.", number=quoted(number))


_TABLE_NUMBER, _ENTRIES = text("A table's number"), text("Entries in one match")


def check_match(rules: Rules, match: Match) -> None:
    check_range(match.table, 1, limits.NUMBER, _TABLE_NUMBER)
    check_count(len(match.deals), limits.ENTRIES, _ENTRIES)
    for index, entry in enumerate(match.deals):
        try:
            check_entry(rules, entry)
        except Refusal as refusal:
            raise refusal.at(entry_place(index)) from None
    if match.first_dealer is None and any(map(needs_dealer, match.deals)):
        raise Refusal(text("Deals cannot be scored without the first dealer."), "first_dealer")
    if match.result:
        check_result(rules, match.result)
