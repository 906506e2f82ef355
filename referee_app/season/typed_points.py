"""A club's own points by place, as somebody types them."""

import re
import unicodedata
from decimal import Decimal

from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal, quoted
from referee_app.values.points import Given, as_given, exact


def points_by_place(typed: str) -> tuple[Given, ...]:
    """Read a list such as 10, 8, 6. Any usual mark may stand between the numbers, and nothing at all is no list."""
    points = []
    for word in re.findall(r"[^\s,、;/]+", unicodedata.normalize("NFKC", typed)):
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", word):
            raise Refusal(
                text("“{typed}” is not a number of points. Type them like 10, 8, 6.", typed=quoted(word)), "points"
            )
        points.append(as_given(exact(Decimal(word))))
    return tuple(points)
