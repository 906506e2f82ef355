"""Text as a value: made anywhere, translated only where it is shown."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, Protocol

from referee_app.paths import RESOURCES

Language = Literal["zh", "en"]
LANGUAGES: dict[Language, str] = {"zh": "中文", "en": "English"}
CATALOGUE = RESOURCES / "locale" / "zh.po"


@dataclass(frozen=True, slots=True)
class Text:
    """An English message and its arguments. Arguments are never read as templates."""

    message: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    context: str | None = None
    plural: str | None = None

    def render(self, language: Language) -> str:
        template = self.plural if self.plural and self.arguments["n"] != 1 else self.message
        if language == "zh":
            template = chinese().get((self.context, self.message), template)
        return template.format_map({name: render(value, language) for name, value in self.arguments.items()})


@dataclass(frozen=True, slots=True)
class Joined:
    parts: tuple[object, ...]
    separator: "Words"

    def render(self, language: Language) -> str:
        return render(self.separator, language).join(render(part, language) for part in self.parts)


class Renderable(Protocol):
    def render(self, language: Language) -> str: ...


Words = Renderable | str


def text(message: str, /, **arguments: object) -> Text:
    return Text(message, arguments)


def text_in(context: str, message: str, /, **arguments: object) -> Text:
    """For an English word with several Chinese meanings."""
    return Text(message, arguments, context)


def counted(one: str, many: str, n: int, /, **arguments: object) -> Text:
    return Text(one, {"n": n, **arguments}, plural=many)


def joined(parts: Iterable[object], separator: Words = " · ") -> Joined:
    """Leaves out the parts that are empty."""
    kept = (part for part in parts if part is not None and part != "" and getattr(part, "parts", None) != ())
    return Joined(tuple(kept), separator)


def listed(parts: Iterable[object]) -> Joined:
    return joined(parts, text_in("between items", ", "))


class _SentenceGap:
    # Not in the catalogue, where an empty translation means a missing one.
    def render(self, language: Language) -> str:
        return "" if language == "zh" else " "


def sentences(parts: Iterable[object]) -> Joined:
    return joined(parts, _SentenceGap())


def render(value: object, language: Language) -> str:
    return str(value.render(language) if hasattr(value, "render") else value)


def render_alone(value: object, language: Language) -> str:
    """A phrase that stands alone begins with a capital, unless it begins with somebody's name."""
    shown = render(value, language)
    return shown[:1].upper() + shown[1:] if _begins_with_ours(value) else shown


def _begins_with_ours(value: object) -> bool:
    if isinstance(value, Joined):
        return bool(value.parts) and _begins_with_ours(value.parts[0])
    if isinstance(value, Text) and value.message.startswith("{"):
        return _begins_with_ours(value.arguments[value.message[1 : value.message.index("}")]])
    return isinstance(value, Text)


_QUOTED = r'((?:".*"\n)+)'
_ENTRY = re.compile(
    rf"^(?:msgctxt {_QUOTED})?msgid {_QUOTED}(?:msgid_plural {_QUOTED})?msgstr(?:\[0\])? {_QUOTED}", re.M
)


@cache
def chinese() -> dict[tuple[str | None, str], str]:
    """A full parser of the catalogue would add a sixth to start-up; a test holds this one to it."""

    def plain(quoted: str) -> str:
        joined_up = quoted[1:-2].replace('"\n"', "")
        if "\\" not in joined_up:
            return joined_up
        return re.sub(r"\\(.)", lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), joined_up)

    entries = _ENTRY.findall(CATALOGUE.read_text(encoding="utf-8"))
    return {
        (plain(context) or None, plain(english)): plain(words)
        for context, english, _, words in entries
        if plain(english) and plain(words)
    }


def language_of(locale_name: str) -> Language:
    return "zh" if locale_name.lower().startswith("zh") else "en"


def system_language() -> Language:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return language_of(name)
    if sys.platform == "win32":
        import ctypes
        import locale

        return language_of(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return "en"
