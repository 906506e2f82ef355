"""Settings that an event's JSON gives where they have no effect."""

from collections.abc import Iterator

from referee_app.event.snapshot import Snapshot
from referee_app.formats.neighbours import settings_in_use
from referee_app.language.i18n import Words, text
from referee_app.play.where import stage_place


def idle_setting_texts(snapshot: Snapshot) -> Iterator[Words]:
    """Yield a sentence for each setting that has another value than its default, but has no effect there."""
    if not snapshot.event.is_tournament:
        return
    for key in (*snapshot.event.unused, *sorted(snapshot.game.idle_settings)):
        yield text("“{key}” has no effect in this game, and is ignored.", key=key)
    for index in range(len(snapshot.stages)):
        for key in _idle_keys(snapshot, index):
            why = text("“{key}” has no effect in this stage, and is ignored.", key=key)
            yield text("{place}: {why}", place=stage_place(index), why=why)


def _idle_keys(snapshot: Snapshot, index: int) -> list[str]:
    event = snapshot.event
    stage = event.stages[index]
    in_use = set(settings_in_use(event.stages, index, event.game, event.will_compete, rare=True))
    if event.awards:
        in_use.discard("prizes")
    # An upgrade writes this one into every stage, so nobody need have given it.
    in_use.add("absence")
    if getattr(stage, "play_out", None):
        # The places that are played out include third place.
        in_use.add("third_place")
    usual = type(stage)()
    idle = [name for name in stage.offered_settings(event.game) if name not in in_use]
    changed = [name for name in idle if getattr(stage, name) != getattr(usual, name)]
    return [*stage.unused, *changed]
