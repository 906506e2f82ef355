"""Tractor Referee. Its public surface is the `referee` command and its files; modules are internal."""

__version__ = "0.1.0"
