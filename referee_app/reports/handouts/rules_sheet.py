"""The rules sheet: this event's own settings."""

from collections.abc import Iterator

from referee_app.event.describe import stage_name
from referee_app.event.snapshot import Snapshot
from referee_app.formats.neighbours import settings_in_use
from referee_app.formats.notice import notice
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.reports.common import report
from referee_app.reports.report import Report
from referee_app.tournament.tiebreaks import tiebreaks
from referee_app.values.settings import settings_table, shown


def rules_report(snapshot: Snapshot) -> Report:
    game = snapshot.game
    stages = _stages_with_settings(snapshot)
    # Where a stage allows no draw, each stage says for itself what equal figures come to.
    has_knockout = any(stage.settings.DECISIVE for stage in stages)
    tables, notes = game.paper.rules_tables(draws=not has_knockout)
    for stage in stages:
        in_use = settings_in_use(snapshot.event.stages, stage.index, game, snapshot.competing)
        lines = shown(in_use, stage.settings.in_force(stage.field.game))
        if has_knockout and not stage.settings.DECISIVE and "equal_levels" in game.settings:
            lines += shown({"equal_levels": game.settings["equal_levels"]}, game.values)
        tables.append(settings_table(stage_name(snapshot, stage), lines))
    if len(stages) > 1 or snapshot.event.teams or any(stage.settings.level_points for stage in stages):
        notes = [*event_notice(snapshot), *notes]
    status = [game.words.rules_title]
    if stages:
        status.append(text("as in round {round}", round=max(len(snapshot.published), 1)))
    return report(snapshot, text("Rules"), joined(status), tables, notes)


def event_notice(snapshot: Snapshot) -> list[Words]:
    """Describe the event's format in the paragraphs with which an organiser would announce it."""
    event = snapshot.event
    return notice(event.stages, snapshot.likely_field, snapshot.game, event.will_compete, seeded=event.seeded)


def stages_in_words(snapshot: Snapshot) -> Iterator[tuple[Words, Words]]:
    """Yield each stage's name and its settings in sentences, with what its tie-breaks mean."""
    described = tiebreaks(snapshot.measures)
    for stage in _stages_with_settings(snapshot):
        in_use = settings_in_use(snapshot.event.stages, stage.index, snapshot.game, snapshot.competing)
        lines = [
            text("{who}: {what}.", who=title, what=value)
            for title, value in shown(in_use, stage.settings.in_force(stage.field.game))
        ]
        if "tiebreaks" in in_use:
            for name in stage.settings.tiebreaks:
                lines.append(text("{place}: {why}", place=described[name].title, why=described[name].help))
        yield stage_name(snapshot, stage), sentences(lines)


def _stages_with_settings(snapshot: Snapshot) -> list[ScoredStage]:
    """Return a tournament's stages. A single table has a stage too, but nobody sets or sees its settings."""
    if snapshot.event.is_tournament:
        return snapshot.stages
    return []
