"""A club night on A4, on the wall and on the Standings page."""

import pytest
from PySide6.QtCore import QRectF

from referee_app.formats.mixer.settings import Mixer
from referee_app.games.shangyou import ShangyouDeal
from referee_app.reports.selection import PRINTOUTS, Scope, printouts_on_offer
from referee_app.ui.features.hall.slides import Slides
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import TextMark
from referee_app.ui.kit.paper.picture import picture_pages
from tests.reports.club_nights import KINDS, club_night, dealt, moments, published, with_entries
from tests.ui.driver import cells


def words_on(page):
    return ["".join(mark.lines).replace(" ", "") for mark in page.marks if isinstance(mark, TextMark)]


def assert_on_the_paper(pages):
    assert pages
    for page in pages:
        paper = QRectF(10, 10, page.width - 20, page.height - 20)
        assert [
            mark.lines
            for mark in page.marks
            if isinstance(mark, TextMark) and mark.lines and not paper.contains(mark.area.center())
        ] == []


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_printout_is_laid_out(application, kind, language):
    *_, over = moments(kind)
    for name in printouts_on_offer(over):
        assert_on_the_paper(lay_out(PRINTOUTS[name].make(over, Scope()), language))
    (picture,) = picture_pages(PRINTOUTS["by_pair"].make(over, Scope(round=1)), language)
    assert "王芳" in words_on(picture)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_slip_for_twelve_lies_sideways_and_keeps_clear_of_the_footer(application, language):
    now = published(club_night("friends", 12, seats=12))
    (page,) = lay_out(PRINTOUTS["slips"].make(now, Scope()), language)
    assert page.landscape
    *slip, printed_at, _ = page.marks
    assert max(mark.area.bottom() for mark in slip) < printed_at.area.top()


def test_a_card_of_many_rounds_goes_on_in_a_second_one(application):
    now = club_night("shangyou", 20, Mixer(planned_rounds=18), seats=10)
    pages = lay_out(PRINTOUTS["player_cards"].make(now, Scope()), "en")
    assert_on_the_paper(pages)
    assert sum(words_on(page).count("欧阳明华") for page in pages) == 2


@pytest.mark.parametrize("game", ["tractor", "shangyou"])
def test_the_wall_has_everybody_on_one_page_that_stays(application, game):
    now = published(club_night(game, 14))
    (page,) = Slides(now, "follow", "zh", 1280).pages
    words = words_on(page)
    assert "第1轮座位表（按人）" in words
    assert {"王芳", "欧阳明华", "张伟(财务处)", "张伟(图书馆)"} <= set(words)


def test_the_wall_shows_a_rotation_from_the_round_in_play(application):
    now = published(dealt(club_night("tractor", 8), 1))
    (page,) = Slides(now, "schedule", "en", 1280).pages
    assert words_on(page).count("王芳") == 2


def test_a_tie_at_a_table_is_decided_on_the_standings_page(referee):
    stages = (Mixer(planned_rounds=1, seating="standing", advance=2), Mixer(planned_rounds=1))
    clear = (ShangyouDeal((1, 2, 3, 4)),)
    level = (*clear, ShangyouDeal((1, 3, 2, 4)))
    now = with_entries(club_night("shangyou", 8, *stages), lambda scored: level if scored.match.table == 1 else clear)
    referee.open(now.event)
    referee.click("Standings")
    with referee.answering(lambda dialog: (referee.click("Draw lots"), referee.click("Record"))) as seen:
        referee.click("Decide…")
    assert "equally well at table 1" in seen[0]
    remarks = [row[-1] for row in cells(referee.page.table)]
    assert (remarks.count("Goes on from table 1"), remarks.count("Goes on from table 2")) == (2, 2)

    referee.pick(referee.page.table, 0, 2)
    with referee.answering("<Esc>") as seen:
        referee.click("Player's card, and why…")
    assert "mean of the match points against each other player" in seen[0]
