"""Long work says how far it has got, and may be stopped there."""

from collections.abc import Callable

# Takes the share done, from 0 to 1. It may raise Cancelled.
Tick = Callable[[float], None]


class Cancelled(Exception):
    """The referee stopped the work. Nothing was written."""


def unwatched(done: float) -> None:
    pass


def part_of(tick: Tick, start: float, end: float) -> Tick:
    return lambda done: tick(start + done * (end - start))
