"""The record of unexpected errors."""

from datetime import datetime

from referee_app import __version__
from referee_app.i18n import Text, text
from referee_app.paths import state_folder

_LARGEST = 1_000_000


def record(error: BaseException) -> Text:
    """Log the error, and say where. Never raises: it is the last resort."""
    import traceback

    path = state_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} version {__version__}\n")
            log.writelines(traceback.format_exception(error))
    except OSError:
        return text("The log could not be written.")
    return text("The details are in {path}", path=path)
