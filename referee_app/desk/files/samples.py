"""Knowing a copy of a sample, whatever has been done to it since."""

from functools import cache

import msgspec

from referee_app.event.model import Event
from referee_app.paths import SAMPLES


class _Named(msgspec.Struct):
    name: str = ""


class _Sample(msgspec.Struct):
    entrants: list[_Named] = []


@cache
def _names_in_samples() -> list[set[str]]:
    samples = [msgspec.json.decode(path.read_bytes(), type=_Sample) for path in SAMPLES.rglob("*.json")]
    return [{entrant.name for entrant in sample.entrants} for sample in samples]


def has_invented_people(event: Event) -> bool:
    """Say whether the event and one of the samples have more than half of their entrants in common."""
    names = {entrant.name for entrant in event.entrants}
    return any(2 * len(names & invented) > max(len(names), len(invented)) for invented in _names_in_samples())
