"""A club's rules, stages and prizes under a name. Its file is an event's JSON with nobody entered, so any can serve."""

from pathlib import Path

from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.files.opening import read_pattern
from referee_app.desk.preparing.details import change_game, change_prizes
from referee_app.desk.running.stages import change_stages
from referee_app.event.arrangements import Regulations, Timetable
from referee_app.event.as_json.document import write_json
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import joined, text
from referee_app.language.refusal import Refusal
from referee_app.paths import set_ups_folder
from referee_app.system.files import explained, file_stem


def set_up_of(event: Event) -> Event:
    """Return the event's rules, stages, prizes and timetable, and those parts of its regulations that name nobody."""
    stages = tuple(stage.bare for stage in event.stages)
    said = Regulations(who_may_enter=event.regulations.who_may_enter, other_matters=event.regulations.other_matters)
    return Event(
        game=event.game,
        stages=stages,
        entrants=(),
        awards=event.awards,
        unit_ranking=event.unit_ranking,
        start_time=event.start_time,
        timetable=event.timetable,
        regulations=said,
    )


def path_for(name: str) -> Path:
    if not name.strip():
        raise Refusal(text("Give the set-up a name."), "name")
    return set_ups_folder() / f"{file_stem(name, '.json')}.json"


def save_set_up(event: Event, path: Path) -> None:
    with explained(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_json(set_up_of(event), path)


def read_set_up(path: Path) -> Event:
    event = read_pattern(path)
    if not event.is_tournament:
        raise Refusal(text("A single match has no stages to start from.")).at(str(path))
    return set_up_of(event)


def take_set_up(snapshot: Snapshot, set_up: Event, name: str) -> Change:
    """Take a set-up's rules, its stages and any prizes that it has, as one action."""
    if set_up.is_club_night != snapshot.event.is_club_night:
        why = text(
            "Fixed pairs and changing partners cannot be swapped in one event. Start a new event from this set-up."
        )
        raise Refusal(why)
    staged = change_stages(snapshot, set_up.stages)
    ruled = change_game(Snapshot(staged.event, snapshot), set_up.game)
    awards = set_up.awards or snapshot.event.awards
    unit_ranking = set_up.unit_ranking or snapshot.event.unit_ranking
    prized = change_prizes(Snapshot(ruled.event, snapshot), awards, unit_ranking)
    corrects = staged.corrects or (ruled.corrects and set_up.game != snapshot.game)
    was = joined([ruled.was, staged.was, prized.was])
    now = joined([ruled.now, staged.now, prized.now])
    event = _with_arrangements(prized.event, set_up)
    return Change(snapshot, event, text("Set up as “{name}”", name=name), was=was, now=now, corrects=corrects)


def _with_arrangements(event: Event, set_up: Event) -> Event:
    """Take a set-up's timetable, if it has one, and its words wherever the event has none of its own."""
    if set_up.timetable != Timetable():
        event = replace(event, timetable=set_up.timetable)
    said = replace(
        event.regulations,
        who_may_enter=event.regulations.who_may_enter or set_up.regulations.who_may_enter,
        other_matters=event.regulations.other_matters or set_up.regulations.other_matters,
    )
    return replace(event, start_time=event.start_time or set_up.start_time, regulations=said)
