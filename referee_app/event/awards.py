"""Prize tiers: which places each covers, their checks, and the usual ones."""

from collections.abc import Sequence

from referee_app.event import special_awards
from referee_app.event.model import Award
from referee_app.formats.knockout_names import TITLES
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.language.spelling import plain
from referee_app.values import limits
from referee_app.values.settings import Setting

GRADES = (text("First prize"), text("Second prize"), text("Third prize"), text("Merit prize"))
_USUAL_COUNTS = ((GRADES, (1, 2, 4)), (GRADES, (2, 2, 4, 8)), (TITLES, (1, 1, 1)), (TITLES, (1, 1, 2)))
USUAL_TIERS = [list(zip(names, counts, strict=False)) for names, counts in _USUAL_COUNTS]


def tiers_text(tiers: Sequence[tuple[Words, int]]) -> Words:
    if not tiers:
        return text("Not used")
    return listed(joined([name, count], " × ") for name, count in tiers)


def awards_text(awards: Sequence[Award]) -> Words:
    tiers = []
    for award in awards:
        name = f"{award.name} ({award.prize})" if award.prize else award.name
        tiers.append((name, award.count))
    return tiers_text(tiers)


PRIZES = {
    "awards": Setting(text("Prize tiers"), words=awards_text),
    "special_awards": Setting(special_awards.TITLE, words=special_awards.special_awards_text),
    "unit_ranking": Setting(
        text("Unit ranking"),
        choices={
            None: text("No unit ranking"),
            "places": text("By final places"),
            "place_sum": text("By the sum of the places, lowest first"),
            "points": text("By match points in the first stage"),
        },
    ),
}


def places_of(awards: Sequence[Award]) -> list[range]:
    """Return the run of places that each tier covers, from first place down."""
    runs = []
    first = 1
    for award in awards:
        runs.append(range(first, first + award.count))
        first += award.count
    return runs


def award_at(awards: Sequence[Award], place: int) -> Award | None:
    for award, places in zip(awards, places_of(awards), strict=True):
        if place in places:
            return award
    return None


def check_awards(awards: Sequence[Award]) -> None:
    limits.check_count(len(awards), limits.AWARDS, PRIZES["awards"].title)
    for index, award in enumerate(awards):
        try:
            _check_award(award, awards[:index])
        except Refusal as refusal:
            raise Refusal(refusal.why, "awards").at(text("Prize tier {n}", n=index + 1)) from None


def _check_award(award: Award, above: Sequence[Award]) -> None:
    limits.check_text(award.name, text("The tier's name"))
    limits.check_text(award.prize, text("The prize"))
    limits.check_range(award.count, 1, limits.PAIRS, text("The number of winners"))
    if not award.name.strip():
        raise Refusal(text("Give the tier a name."))
    if any(plain(each.name) == plain(award.name) for each in above):
        raise Refusal(text("Another tier is called “{name}” already.", name=quoted(award.name)))
