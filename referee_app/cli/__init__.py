"""The `referee` command: arguments in, text out."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from referee_app.cli.arguments import chosen_language, parse
from referee_app.cli.streams import prepare_streams
from referee_app.language.i18n import Language, Words, render, sentences, system_language, text
from referee_app.language.refusal import Refusal
from referee_app.phones import FOR_THE_WINDOW
from referee_app.system import log
from referee_app.system.progress import without_collector

FAILED = 1
REFUSED = 2
_LONG_COMMANDS = ("serve", "judge", "export", "season")
_ERROR_ICON = 0x10


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, or open the window, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    language = chosen_language(words) or system_language()
    prepare_streams()
    try:
        if words[:1] == [FOR_THE_WINDOW]:
            from referee_app.phones.serving import serve_window

            serve_window(words[1], int(words[2]))
            return 0
        arguments = parse(words, language)
        if arguments.command == "window":
            return _window(arguments.event, arguments.lang)
        _run_command(arguments, language)
        return 0
    except Refusal as refusal:
        _complain(refusal.why, language)
        return REFUSED
    except Exception as error:
        what = text("An unexpected error occurred: {error}", error=repr(error))
        _complain(sentences([what, log.record(error)]), language)
        return FAILED


def _run_command(arguments: Namespace, language: Language) -> None:
    # A short command keeps nearly all that it makes, so collecting garbage would only slow it down.
    with nullcontext() if arguments.command in _LONG_COMMANDS else without_collector():
        from referee_app.cli import commands

        getattr(commands, arguments.command)(arguments, language)


def _window(event: Path | None, language: Language | None) -> int:
    from referee_app.ui.system_libraries import check_qt

    # Collecting garbage while hundreds of modules load is wasted time. `run` turns it on again.
    with without_collector():
        check_qt(window=True)
        if event:
            # PySide reads the source of every module that is imported after it.
            import referee_app.desk.desk  # noqa: F401
        from referee_app.ui.shell.application import run

        return run(event, language)


def _complain(why: Words, language: Language) -> None:
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        # Started without a console, and Qt may be the very thing that failed.
        ctypes.windll.user32.MessageBoxW(None, render(why, language), "Tractor Referee", _ERROR_ICON)
    print(f"referee: {render(why, language)}", file=sys.stderr)
