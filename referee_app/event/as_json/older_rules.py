"""The rules that formats 1 and 2 took for granted. Reading such an event writes them out as ordinary settings."""

from typing import Any

from msgspec.structs import replace

from referee_app.event.as_json.errors import converted
from referee_app.event.model import Event
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.tractor.game import Tractor

LAST_FORMAT_WITH_OLD_RULES = 2
_OLD_TIEBREAKS = ("level_diff", "latest_level")


def write_out_old_rules(stage: dict[str, Any]) -> None:
    """Make a stage's JSON say the rules that it was played by. It is for an event that has published a round."""
    stage.setdefault("absence", "forfeit_diff")
    stage.setdefault("tiebreaks", list(_OLD_TIEBREAKS))
    if stage.get("system") == Knockout.system():
        # It had no effect in a knock-out, and would have one now.
        stage.pop("unit_rounds", None)


def reset_old_groups(stage: dict[str, Any]) -> None:
    """Take `groups` out of a Swiss, where it had no effect and would have one now. It is not for a lone table."""
    if stage.get("system") == Swiss.system() and "groups" in stage:
        # A value that was refused then is refused still.
        converted({"groups": stage.pop("groups")}, Swiss, "stages").check(Tractor(), None, None)


def with_todays_defaults(event: Event) -> Event:
    """Give an event of an older format today's rules, so that it can be the pattern for a new one."""
    stages = []
    for stage in event.stages:
        stage = stage.without("absence")
        if isinstance(stage, RoundRobin) and stage.tiebreaks == _OLD_TIEBREAKS:
            stage = stage.without("tiebreaks")
        stages.append(stage)
    return replace(event, stages=tuple(stages))
