"""Text as a value: made anywhere, translated only where it is shown."""

import gettext
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Literal, Protocol

from referee_app.paths import RESOURCES

Language = Literal["zh", "en"]
LANGUAGES: dict[Language, str] = {"zh": "中文", "en": "English"}
DOMAIN = "referee"
LOCALE = RESOURCES / "locale"


@dataclass(frozen=True, slots=True)
class Text:
    """An English message and its arguments. Arguments are never read as templates."""

    message: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    context: str | None = None
    plural: str | None = None

    def render(self, language: Language) -> str:
        translations = catalogue(language)
        if self.plural:
            # gettext takes only whole numbers, and a count of points need not be one.
            count = 1 if self.arguments["n"] == 1 else 2
            template = translations.ngettext(self.message, self.plural, count)
        elif self.context:
            template = translations.pgettext(self.context, self.message)
        else:
            template = translations.gettext(self.message)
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
    """Make a message whose English has several Chinese meanings. The context tells them apart."""
    return Text(message, arguments, context)


def counted(one: str, many: str, n: int | Decimal, /, **arguments: object) -> Text:
    """Make a message that has a singular and a plural in English."""
    return Text(one, {"n": n, **arguments}, plural=many)


def joined(parts: Iterable[object], separator: Words = " · ") -> Joined:
    """Join the parts, and leave out those that are empty."""
    kept = []
    for part in parts:
        is_empty = part is None or part == "" or (isinstance(part, Joined) and not part.parts)
        if not is_empty:
            kept.append(part)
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
    if hasattr(value, "render"):
        return str(value.render(language))
    return str(value)


def render_alone(value: object, language: Language) -> str:
    """A phrase that stands alone begins with a capital, unless it begins with somebody's name."""
    shown = render(value, language)
    if _begins_with_a_message(value):
        return shown[:1].upper() + shown[1:]
    return shown


@dataclass(frozen=True, slots=True)
class _Capitalised:
    words: Words

    def render(self, language: Language) -> str:
        return render_alone(self.words, language)


def capitalised(words: Words) -> Words:
    """Return a phrase as it begins a sentence."""
    return _Capitalised(words)


def _begins_with_a_message(value: object) -> bool:
    if isinstance(value, Joined):
        return bool(value.parts) and _begins_with_a_message(value.parts[0])
    if isinstance(value, Text) and value.message.startswith("{"):
        first_argument = value.message[1 : value.message.index("}")]
        return _begins_with_a_message(value.arguments[first_argument])
    return isinstance(value, Text)


@cache
def catalogue(language: Language) -> gettext.NullTranslations:
    """Load a language's translations. English is the source, and has none."""
    return gettext.translation(DOMAIN, LOCALE, [language], fallback=language == "en")


def language_of(locale_name: str) -> Language:
    if locale_name.lower().startswith("zh"):
        return "zh"
    return "en"


def system_language() -> Language:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        locale_name = os.environ.get(variable)
        if locale_name:
            return language_of(locale_name)
    if sys.platform == "win32":
        import ctypes
        import locale

        language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return language_of(locale.windows_locale.get(language_id, ""))
    return "en"
