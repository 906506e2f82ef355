"""Filling the templates, in a phone's language. Everything that goes into one is escaped."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from markupsafe import Markup

from referee_app import __version__
from referee_app.event.describe import event_name
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Language, Words, render_alone, text, text_in
from referee_app.language.printable import printable
from referee_app.paths import RESOURCES
from referee_app.phones.codes import has_cards
from referee_app.phones.seating import opens_as_a_league

FOLDER = RESOURCES / "phones"
# The values with which a template is filled, by name.
Context = dict[str, Any]
_HTML_LANGUAGES = {"zh": "zh-CN", "en": "en"}


class Said(NamedTuple):
    """The answer to what the phone has just done, which stands at the very top of the page."""

    words: Words
    tone: str = "warn"


_TABS = {
    "mine": text("My table"),
    "tables": text_in("board", "Tables"),
    "standings": text("Standings"),
    "bracket": text("Bracket"),
}
_LEAGUE_TABS = _TABS | {"mine": text("Our matches"), "tables": text_in("board", "Rounds")}
# The templates hold no words, so that all of them are in the one catalogue.
_WORDS = {
    "left": text("Still to play"),
    "open_match": text("Open the match"),
    "all_matches": text("All our matches"),
    "back": text("Back"),
    "to_sheet": text("Back to the sheet"),
    "offline": text("No connection to the laptop, so this page may be out of date. Trying again…"),
    "sending": text("Sending…"),
    "finding_out": text("No answer yet. Finding out whether that was saved… It is kept on this phone until then."),
    "called": text("The referee has been called."),
    "leave": text("Leave this entry?"),
    "unsaved": text("It has not been saved. If you leave, what you have entered is lost."),
    "go_on": text("Go on with it"),
    "discard": text("Leave without saving"),
    "next": text("Continue"),
    "table": text("Table"),
    "results": text("Results so far"),
    "to_come": text("Rounds to come"),
    "may_change": text("These may change if anybody arrives or leaves."),
    "deals": text_in("board", "Deals so far"),
    "code": text("The code on your card"),
    "scan": text("Scan your card. If that does not open, type the code that is under its QR code."),
    "open": text("Open"),
    "find": text_in("board", "Find"),
    "find_hint": text_in("board", "Name, number or initials"),
}


@cache
def _environment(language: Language) -> Environment:
    def shown(value: object) -> object:
        if isinstance(value, Markup | Undefined):
            return value
        return printable(render_alone(value, language))

    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"words": _WORDS, "lang": _HTML_LANGUAGES[language], "query": urlencode}
    # A phone keeps the script and the style for an hour, and must not use an older release's with these pages.
    environment.globals["version"] = __version__
    return environment


def filled(template: str, language: Language, context: Context) -> str:
    return _environment(language).get_template(f"{template}.html").render(context)


def frame(snapshot: Snapshot, tab: str) -> Context:
    """Return the context for what is above and below every page. Each page then fills in the last five as it needs."""
    return {
        "event": event_name(snapshot),
        "announcement": snapshot.event.announcement,
        "tabs": _tabs(snapshot),
        "tab_titles": _tab_titles(snapshot),
        "tab": tab,
        "clock": _clock(snapshot),
        # The answer to what the phone has just done.
        "said": None,
        # The state that the page shows, if it follows the event.
        "live": None,
        # The seconds after which a page without scripts asks for the next state.
        "reload": None,
        # The address of the card's first page, if this page is behind a card.
        "card": None,
        # The address of the step, if this page is part of an entry.
        "step": None,
    }


def _tabs(snapshot: Snapshot) -> list[str]:
    tabs = ["mine", "tables", "standings"]
    if not has_cards(snapshot):
        tabs = ["standings"]
    if snapshot.begun_brackets:
        tabs.append("bracket")
    return tabs


def _tab_titles(snapshot: Snapshot) -> Mapping[str, Words]:
    if opens_as_a_league(snapshot):
        return _LEAGUE_TABS
    return _TABS


def _clock(snapshot: Snapshot) -> Context | None:
    played = snapshot.current
    if played is None or played.stored.clock is None or not played.missing:
        return None
    reading = played.stored.clock.read(datetime.now(UTC))
    paused: Words = ""
    if played.stored.clock.paused_at is not None:
        paused = text("paused")
    return {"digits": reading.digits, "seconds": reading.seconds, "paused": paused, "over": text("finish this deal")}
