"""Brings the Chinese catalogue in step with the source: python -m tests.catalogue

New messages are added untranslated, and those no longer used are dropped.
"""

import ast
from pathlib import Path

import polib

import referee_app
from referee_app.i18n import CATALOGUE


def source_messages():
    """(context, message) -> plural, in the order of the source."""
    found = {}
    for path in sorted(Path(referee_app.__file__).parent.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            name = getattr(call.func, "id", None)
            if name in ("text", "text_in", "counted"):
                first, *rest = (ast.literal_eval(argument) for argument in call.args[:2])
                key = (first, rest[0]) if name == "text_in" else (None, first)
                found[key] = rest[0] if name == "counted" else found.get(key)
    return found


def translations():
    entries = polib.pofile(str(CATALOGUE), encoding="utf-8")
    return {(entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural.get(0, "") for entry in entries}


def write(known):
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Language": "zh_CN",
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": "nplurals=1; plural=0;",
    }
    for (context, message), plural in source_messages().items():
        chinese = known.get((context, message), "")
        forms = {"msgid_plural": plural, "msgstr_plural": {0: chinese}} if plural else {"msgstr": chinese}
        catalogue.append(polib.POEntry(msgctxt=context, msgid=message, **forms))
    catalogue.save(str(CATALOGUE))


if __name__ == "__main__":
    write(translations())
