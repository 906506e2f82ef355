"""Each command is a function here. It imports what it needs, since the heavy libraries cost more than the work."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from referee_app.desk.files.opening import ENDING, create_event, is_stored, read_event, read_pattern
from referee_app.event.as_json.summary import event_summary, pairing_summary, schedule_summary
from referee_app.event.model import Event
from referee_app.event.qualifiers import stale_draw_text
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import warnings_about
from referee_app.games.known import game_named
from referee_app.games.results import Result
from referee_app.language.i18n import Language, Words, render, system_language, text
from referee_app.language.printable import printable
from referee_app.language.refusal import Refusal
from referee_app.play.where import table_place

if TYPE_CHECKING:
    from referee_app.desk.desk import Desk
    from referee_app.reports.report import Report


def new(arguments: Namespace, language: Language) -> None:
    if arguments.pairs and arguments.like is None:
        raise Refusal(text("--pairs is only for use with --like."))
    if arguments.like is None:
        event = _from_options(arguments)
    else:
        event = _like(arguments)
    name = printable(arguments.event.stem) if arguments.name is None else arguments.name
    create_event(arguments.event, msgspec.structs.replace(event, name=name))
    _say(text("Created {path}", path=arguments.event), language)


def _like(arguments: Namespace) -> Event:
    from referee_app.desk.preparing.like import event_like

    for name in ("rules", "game", "system", "rounds"):
        if getattr(arguments, name) is not None:
            raise Refusal(text("--like takes the old event's rules and stages, so leave out --{option}.", option=name))
    old = read_pattern(arguments.like)
    try:
        return event_like(old, pairs=arguments.pairs)
    except Refusal as refusal:
        raise refusal.at(str(arguments.like)) from None


def _from_options(arguments: Namespace) -> Event:
    from referee_app.desk.preparing.details import new_event
    from referee_app.event.as_json.public import with_planned_rounds
    from referee_app.formats.known import format_named
    from referee_app.games.tractor.family import TractorFamily
    from referee_app.games.tractor.rules import preset

    game = game_named("tractor" if arguments.game is None else arguments.game)
    if arguments.rules is not None:
        if not isinstance(game, TractorFamily):
            raise Refusal(text("--rules is only for the kinds of Tractor, not for {game}.", game=game.title))
        game = game.with_rules(preset(arguments.rules))
    system = arguments.system
    if system is None:
        system = "swiss" if game.partnered else "mixer"
    stage = format_named(system)()
    if arguments.rounds is not None:
        stage = with_planned_rounds(stage, arguments.rounds)
    return new_event(game, stage)


def roster(arguments: Namespace, language: Language) -> None:
    from referee_app.cli.roster import Roster, roster_report

    read = partial(Roster, arguments.file, arguments.sheet, division=arguments.division, as_pairs=arguments.as_pairs)

    outcome = []
    if arguments.into:
        with _desk(arguments.into) as desk:
            found = read(desk.snapshot.event.entrants, players=desk.snapshot.event.is_club_night)
            change = found.entering(desk.snapshot)
            desk.do(change)
        warnings = [*found.warnings, *found.warnings_once_entered(desk.snapshot)]
        outcome.append(change.summary)
    else:
        found = read(())
        warnings = found.warnings
    if arguments.json:
        _print_json(found.as_json() | {"warnings": [render(why, arguments.lang or "en") for why in warnings]})
        return
    _print_reports([roster_report(arguments.file, found.pairs, found.divisions)], language)
    for words in [*warnings, *outcome]:
        _say(words, language)


def pair(arguments: Namespace, language: Language) -> None:
    from referee_app.desk.running.rounds import publish_round

    with _desk(arguments.event) as desk:
        desk.do(publish_round(desk.snapshot))
    snapshot = desk.snapshot
    if snapshot.league and arguments.json:
        _print_json(schedule_summary(snapshot, snapshot.league, arguments.lang or "en"))
        return
    if snapshot.league:
        from referee_app.reports.handouts.schedule import schedule_report

        _print_reports([schedule_report(snapshot)], language)
        return
    played = snapshot.rounds[-1]
    if arguments.json:
        _print_json(pairing_summary(snapshot, played, arguments.lang or "en"))
        return
    from referee_app.reports.results.rounds import pairing_notes, pairings_report

    _print_reports([pairings_report(snapshot)], language)
    for note in pairing_notes(snapshot, played):
        _say(note, language)


def result(arguments: Namespace, language: Language) -> None:
    from referee_app.desk.running.aftermath import newly_stale_draw
    from referee_app.desk.scoring.scores import AtTable

    with _desk(arguments.event) as desk:
        snapshot = desk.snapshot
        if snapshot.current is None:
            raise Refusal(text("No round has been published yet."))
        if arguments.round is None and len(snapshot.open_rounds) > 1:
            raise Refusal(text("In a league, every round is open. Say with --round which one the match is in."))
        round_number = snapshot.current.number if arguments.round is None else arguments.round
        at = AtTable(snapshot, round_number, arguments.table, game_number=arguments.game)
        standing = at.outcome_text()
        try:
            if arguments.winner and not arguments.figures:
                signed = Result(winner=arguments.winner)
            else:
                signed = at.read_result(arguments.figures, arguments.winner, arguments.by)
            change = at.enter_result(signed, shown=False)
            desk.do(change, arguments.reason)
        except Refusal as refusal:
            why = refusal.why
            if refusal.field == "reason" and not arguments.reason.strip():
                why = text("There is a result already ({result}). Changing it needs --reason.", result=standing)
                if at.scored.outcome is None:
                    why = text("Later rounds or the final places rest on this table, so its result needs --reason.")
            raise Refusal(why).at(table_place(at.round, at.table)) from None
    _say(change.summary, language)
    stale = newly_stale_draw(snapshot, desk.snapshot)
    if stale:
        _say(stale_draw_text(desk.snapshot, stale), language)
        _say(text("The draw stands. To change it, use “Mend the draw” under Standings in the window."), language)


def undo(arguments: Namespace, language: Language) -> None:
    from referee_app.desk.divisions.moving import replay_together

    with _desk(arguments.event) as desk:
        _say(text("Undone: {action}", action=replay_together(desk, [], undo=True).summary), language)


def redo(arguments: Namespace, language: Language) -> None:
    from referee_app.desk.divisions.moving import replay_together

    with _desk(arguments.event) as desk:
        _say(text("Redone: {action}", action=replay_together(desk, [], undo=False).summary), language)


def show(arguments: Namespace, language: Language) -> None:
    snapshot = Snapshot(read_event(arguments.event))
    if arguments.json:
        _print_json(event_summary(snapshot, arguments.lang or "en"))
        return
    from referee_app.reports.selection import ranking_reports

    _print_reports(ranking_reports(snapshot), language)
    for warning in warnings_about(snapshot):
        _say(warning.words, language)


def export(arguments: Namespace, language: Language) -> None:
    source = arguments.event
    target = arguments.out
    ending = target.suffix.lower()
    if ending == ENDING and is_stored(source):
        with _desk(source) as desk:
            desk.save_copy(target)
    elif ending == ENDING:
        create_event(target, read_event(source))
    elif ending == ".json":
        from referee_app.event.as_json.document import write_json

        write_json(read_event(source), target)
    else:
        from referee_app.cli.documents import write_document

        write_document(arguments, language)
    _say(text("Saved {path}", path=target), language)


def season(arguments: Namespace, language: Language) -> None:
    from referee_app.cli.season import season_summary, table_asked_for, write_table
    from referee_app.reports.results.season import season_report

    table, warnings = table_asked_for(arguments)
    if arguments.out:
        write_table(table, language, arguments.out)
    if arguments.json:
        _print_json(season_summary(table) | {"warnings": [render(why, arguments.lang or "en") for why in warnings]})
        return
    _print_reports([season_report(table)], language)
    for why in warnings:
        _say(why, language)
    if arguments.out:
        _say(text("Saved {path}", path=arguments.out), language)


def judge(arguments: Namespace, language: Language) -> None:
    from referee_app.cli.judge import answer_to

    for line in filter(bytes.strip, sys.stdin.buffer):
        _print_json(answer_to(line, arguments.lang or "en"))


def serve(arguments: Namespace, language: Language) -> None:
    from referee_app.phones.calls import call_text
    from referee_app.phones.keeper import Keeper
    from referee_app.phones.network import USUAL_PORT, base_url, card_url, listen
    from referee_app.phones.serving import addresses_of, serve_desk

    def warn(words: Words) -> None:
        print(printable(render(words, language)), file=sys.stderr, flush=True)

    with _desk(arguments.event) as desk:
        keeper = Keeper(desk, warn)
        port = arguments.port
        if port is None:
            port = keeper.access.port or USUAL_PORT
        with listen(arguments.host, port) as listener:
            # This gives a code to each pair that has none yet.
            keeper.grant(keeper.access)
            base = base_url(addresses_of(listener)[0], listener.getsockname()[1])
            cards = {number: card_url(base, code) for number, code in keeper.access.codes.items()}
            if arguments.json:
                _print_json({"url": base, "pairs": [{"number": number, "url": url} for number, url in cards.items()]})
            else:
                for number, url in cards.items():
                    _say(f"{url}  {number}  {desk.snapshot.name(number)}", language)
                _say(text("The board is at {url}. Ctrl+C stops it.", url=base), language)
                sys.stdout.flush()
            serve_desk(keeper, listener, lambda where: warn(call_text(desk.snapshot, where)))


@contextmanager
def _desk(path: Path) -> Iterator["Desk"]:
    """Open an event for changing. A file that is no event at all gets its own refusal from being read."""
    if not is_stored(path):
        read_event(path)
        why = text("An event's JSON cannot be changed in place. Export it to a .tractor file first.")
        raise Refusal(why).at(str(path))
    from referee_app.desk.desk import Desk

    with closing(Desk(path)) as desk:
        yield desk
    if desk.backups.trouble:
        print(render(desk.backups.trouble, system_language()), file=sys.stderr)


def _say(words: Words, language: Language) -> None:
    print(printable(render(words, language)))


def _print_reports(reports: Sequence["Report"], language: Language) -> None:
    from referee_app.reports.render.plain_text import as_plain_text

    print("\n\n".join(as_plain_text(report, language) for report in reports))


def _print_json(document: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(document) + b"\n")
    sys.stdout.buffer.flush()
