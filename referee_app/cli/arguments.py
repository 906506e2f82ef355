"""The command line's grammar and its help, in the user's language."""

import argparse
import gettext
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from referee_app import __version__
from referee_app.language.i18n import DOMAIN, LANGUAGES, LOCALE, Language, Words, render, sentences, text
from referee_app.language.refusal import Refusal

COMMANDS = ("new", "roster", "pair", "result", "undo", "redo", "show", "export", "season", "judge", "serve")


def chosen_language(words: Sequence[str]) -> Language | None:
    """`--lang` is needed before parsing, for the help and the parser's own complaints."""
    given = {*words, *(f"{option}={value}" for option, value in pairwise(words))}
    return next((language for language in LANGUAGES if f"--lang={language}" in given), None)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(sentences([text("{complaint}.", complaint=message), _see_help(self)]))


def _see_help(parser: argparse.ArgumentParser) -> Words:
    return text("See: {command} --help", command=parser.prog)


@contextmanager
def _speaking(language: Language) -> Iterator[None]:
    """argparse words its complaints through gettext, which goes by the process's domain and LANGUAGE."""
    domain, asked = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALE)
    os.environ["LANGUAGE"] = language
    try:
        yield
    finally:
        gettext.textdomain(domain)
        del os.environ["LANGUAGE"]
        if asked is not None:
            os.environ["LANGUAGE"] = asked


def parse(words: list[str], language: Language) -> argparse.Namespace:
    with _speaking(language):
        return _parse(words, language)


def _parse(words: list[str], language: Language) -> argparse.Namespace:
    def say(words: Words) -> str:
        return render(words, language)

    shared = _Parser(add_help=False)
    shared.add_argument("-h", "--help", action="help", help=say(text("show this help")))
    shared.add_argument("--lang", choices=list(LANGUAGES), help=say(text("the language; by default the system's")))
    parser = _Parser(
        prog="referee",
        usage="referee [EVENT]\n       referee COMMAND ...",
        description=say(text("Runs a Tractor tournament. With no command it opens the window, and EVENT in it.")),
        parents=[shared],
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"referee {__version__}", help=say(text("show the version"))
    )

    operands = [word for word in words if not word.startswith("-") and word not in LANGUAGES]
    if not ({"-h", "--help"} & set(words)) and not (operands and operands[0] in COMMANDS):
        parser.add_argument("event", nargs="?", type=Path)
        if len(operands) > 1:
            raise Refusal(sentences([text("There is no command “{word}”.", word=operands[0]), _see_help(parser)]))
        parser.set_defaults(command="window")
        return parser.parse_args(words)

    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="referee", title=say(text("commands")))

    def command(name: str, summary: Words, *, json: bool = False) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=say(summary), description=say(summary), parents=[shared], add_help=False, allow_abbrev=False
        )
        if name == "roster":
            sub.add_argument("file", metavar="FILE", type=Path, nargs="+", help="xlsx, xls, ods, docx, csv, txt")
        elif name == "season":
            events = say(text("events' files, folders of them, or one season's file"))
            sub.add_argument("events", metavar="EVENT", type=Path, nargs="+", help=events)
        elif name != "judge":
            sub.add_argument("event", metavar="EVENT", type=Path, help=say(text("the event's file")))
        if json:
            sub.add_argument("--json", action="store_true", help=say(text("print only JSON, in UTF-8")))
        return sub

    new = command("new", text("create an event, never over an existing file"))
    new.add_argument("--rules", metavar="PRESET", help="tournament-3, titanic-3, standard-2, quick-2, standard-4")
    new.add_argument(
        "--game",
        help="tractor, cardpoints, duplicate, gongzhu-pairs, baifen-forty, baifen-fixed-partners; in a mixer also "
        "friends, gongzhu, shangyou, baifen-open-friend, baifen-secret-friend, baifen-called-friend, "
        "baifen-three-players",
    )
    new.add_argument("--system", help="swiss, round_robin, knockout, mixer")
    new.add_argument(
        "--rounds", metavar="N", type=int, help=say(text("how many rounds a Swiss or a mixer has; by default 4"))
    )
    new.add_argument("--name", help=say(text("the event's name; by default the file's")))
    new.add_argument("--like", metavar="OLD", type=Path, help=say(text("take this event's rules, stages and prizes")))
    new.add_argument("--pairs", action="store_true", help=say(text("with --like, take its pairs and teams too")))

    roster = command("roster", text("read a sign-up list and show it"), json=True)
    roster.add_argument("--into", metavar="EVENT", type=Path, help=say(text("enter its pairs in this event")))
    roster.add_argument("--division", metavar="NAME", help=say(text("take only this division of the list")))
    roster.add_argument(
        "--as-pairs", action="store_true", help=say(text("each single name stands for a pair, as a captain's does"))
    )
    roster.add_argument("--sheet", metavar="NAME", help=say(text("the sheet to read; by default the likeliest")))

    command("pair", text("pair and publish the next round"), json=True)

    result = command("result", text("record a table's final levels"))
    result.add_argument("table", metavar="TABLE", type=int, help=say(text("the table's number")))
    figures = result.add_argument(
        "figures",
        default=[],
        metavar="FIGURE",
        nargs="+",
        help=say(text("a level (2 to A, or A+) or a score for North-South and East-West, or for each seat in turn")),
    )
    # They may be left out with --winner. With nargs="*" instead, they could no longer come after an option.
    figures.required = False
    result.add_argument(
        "--winner",
        choices=["ns", "ew"],
        type=str.lower,
        help=say(text("who won, where the levels are equal or are not known")),
    )
    result.add_argument(
        "--by", choices=["holder", "extra_deal", "lot"], help=say(text("in a knock-out, how equal levels were decided"))
    )
    result.add_argument(
        "--game", metavar="N", type=int, help=say(text("the game of a best of three; by default the one in play"))
    )
    result.add_argument("--reason", default="", help=say(text("why a result is changed")))
    result.add_argument("--round", metavar="N", type=int, help=say(text("the round; by default the current one")))

    command("undo", text("take back the last action"))
    command("redo", text("do again what was undone"))
    command("show", text("print the standings"), json=True)

    season = command("season", text("add up finished events, person by person"), json=True)
    season.add_argument("--points", metavar="10,8,6", help=say(text("the points for first place, second and so on")))
    season.add_argument("--best", metavar="N", type=int, help=say(text("count only each person's best N events")))
    season.add_argument("--out", metavar="FILE", type=Path, help=".xlsx, .docx, .pdf, .html, .png")

    serve = command("serve", text("serve the pages for phones, until it is stopped"), json=True)
    serve.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help=say(text("by default 127.0.0.1")))
    serve.add_argument("--port", metavar="N", type=int, help=say(text("0 takes a free one")))

    command("judge", text("answer questions about cards: one line of JSON in, one out"))
    export = command("export", text("write the event to another file"))
    endings = say(text("its ending decides: .xlsx, .docx, .pdf, .html, .png, .json or .tractor"))
    export.add_argument("out", metavar="OUT", type=Path, help=endings)
    export.add_argument(
        "--report",
        metavar="NAME",
        help="standings, round, pairings, by_pair, slips, results, sheet, boards, pair_standings, bracket, schedule, "
        "league, to_play, places, units, notice, certificates, prize_receipt, news, regulations, booklet, "
        "player_cards, table_cards, check_in, rules, blank_slips, pairs, teams, deals, penalties, corrections",
    )
    export.add_argument("--round", metavar="N", type=int, help=say(text("the round; by default the current one")))
    export.add_argument("--table", metavar="N", type=int, help=say(text("one table's slip or score sheet")))
    export.add_argument("--order", choices=["number", "name"], help=say(text("of the pairings by pair")))
    export.add_argument("--stage", metavar="N", type=int, help=say(text("the stage; by default the current one")))
    arguments, left_over = parser.parse_known_args(words)
    if arguments.command == "result" and not any(word.startswith("--") for word in left_over):
        # An option may stand between two figures, where argparse ends their list.
        arguments.figures = [*arguments.figures, *left_over]
        return arguments
    return parser.parse_args(words)
