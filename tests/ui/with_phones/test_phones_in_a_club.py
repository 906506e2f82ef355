"""A club night, tables of individuals and a league, each played on phones in real Chromium against the real window."""

import asyncio
from urllib.parse import urljoin

import pytest
from msgspec.structs import replace

from referee_app.desk.people.comings_and_goings import missing, ways_for_newcomer
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.friends.game import Friends
from referee_app.games.known import game_named
from referee_app.language.i18n import render, text
from tests.phones.hall import send
from tests.phones.shapes import league_with_days, night_in_play
from tests.ui.browser import PhoneWithoutScripts, eventually, needs_chromium
from tests.ui.driver import cells
from tests.ui.phones import cards_of, link_of

pytestmark = [pytest.mark.anyio, needs_chromium]
NAMES = {
    "en": [
        "Ann",
        "Bartholomew Featherstonehaugh",
        "Cy",
        "Di Wu",
        "Edward Li",
        "Fay",
        "Guo Ming",
        "Hal",
        "Ivy",
        "Jo",
        "Kit",
        "Lu",
        "Max",
    ],
    "zh": [
        "张伟",
        "欧阳明月（退休办）",
        "李娜",
        "王芳",
        "刘洋",
        "陈静",
        "杨帆",
        "赵磊",
        "黄敏",
        "周杰",
        "吴迪",
        "徐强",
        "孙丽",
    ],
}
on_four_phones = pytest.mark.parametrize(("language", "size"), [("en", 100), ("en", 200), ("zh", 100), ("zh", 200)])


class Player:
    """Somebody who taps by the English words, in any language, and checks that every page is easy to read."""

    def __init__(self, phone, language):
        self.phone, self._language = phone, language

    @classmethod
    async def scanning(cls, hall, number, language, size):
        player = cls(await hall.phone(number, locale=language, text_size=size), language)
        await player.reads()
        return player

    def says(self, english, **arguments):
        return render(text(english, **arguments), self._language)

    async def reads(self, english="", **arguments):
        if english:
            await self.phone.shows(self.says(english, **arguments))
        assert await self.phone.hard_to_read() == []

    async def taps(self, *buttons):
        for button in buttons:
            await self.phone.tap(self.says(button) if isinstance(button, str) else button)
            await self.reads()

    async def taps_the_main_button(self):
        await self.taps(self.phone.page.locator(".primary"))

    async def looks_at_the_board(self):
        for view in ("tables", "standings", "find?q=2"):
            await self.phone.page.goto(urljoin(self.phone.card, f"/{view}"))
            await self.reads()


def named(now, language):
    entrants = zip(now.event.entrants, NAMES[language], strict=False)
    return replace(now.event, entrants=tuple(replace(entrant, name=name) for entrant, name in entrants))


@on_four_phones
async def test_a_player_keeps_the_sheet_with_a_partner_and_one_who_sat_out_is_called_in(hall, referee, language, size):
    now = night_in_play(9, Mixer(planned_rounds=3))
    hall.open(named(now, language))
    north, west, south, _ = now.match(1, 1).sides
    (resting,) = now.current.stored.byes
    player = await Player.scanning(hall, north, language, size)
    await player.reads("Rounds to come")
    await player.taps_the_main_button()
    await player.taps("North", "35", "Save")
    await asyncio.to_thread(send, hall.cards[west], "confirm")
    await player.reads("Your turn to confirm")
    await asyncio.to_thread(send, hall.cards[south], "confirm")
    await player.reads("Finished. Next: {place}", place="")
    assert hall.points == [35] and hall.match.closed

    waiting = await Player.scanning(hall, resting, language, size)
    await waiting.reads("You sit out round {round}", round=1)
    assert referee.window.open_event.attempt(lambda snapshot: missing(snapshot, snapshot.match(1, 2).sides[0]))
    await waiting.reads("The referee changed the seating.")
    await player.looks_at_the_board()


@on_four_phones
async def test_a_table_of_finding_friends_enters_a_deal_and_four_of_six_confirm(hall, language, size):
    hall.open(named(night_in_play(12, Mixer(seating="standing"), game=Friends()), language))
    player = await Player.scanning(hall, 3, language, size)
    await player.taps_the_main_button()
    await player.taps(
        NAMES[language][1], NAMES[language][4], "Nobody else", "35", "Save", "End the match here", "Confirm"
    )
    for other in (1, 2):
        await asyncio.to_thread(send, hall.cards[other], "confirm")
    assert not hall.match.closed
    await asyncio.to_thread(send, hall.cards[6], "confirm")
    await player.reads("Your match is over")
    assert hall.match.closed and (hall.match.entries[0].dealer, hall.match.entries[0].friends) == (2, (5,))
    await player.looks_at_the_board()


@on_four_phones
async def test_a_table_of_gong_zhu_types_its_scores_and_one_player_disagrees(hall, language, size):
    hall.open(named(night_in_play(9, Mixer(seating="standing"), game=game_named("gongzhu")), language))
    player = await Player.scanning(hall, 1, language, size)
    await player.taps_the_main_button()
    for seat, score in enumerate(("-1200", "340", "0", "-60"), 1):
        await player.phone.page.fill(f"input[name='{seat}']", score)
    await player.taps("Continue", "Confirm and send")
    other = await Player.scanning(hall, 4, language, size)
    await other.taps("I disagree", "Tell them")
    await player.reads("{name} disagrees", name=NAMES[language][3])
    await player.taps_the_main_button()
    assert hall.match.phones.finals.finals == (-1200, 340, 0, -60) and hall.match.result is None


@on_four_phones
async def test_a_pair_chooses_one_of_its_league_matches_and_sends_its_levels(hall, referee, language, size):
    hall.open(named(league_with_days(6), language))
    ours = await Player.scanning(hall, 1, language, size)
    theirs = await Player.scanning(hall, 2, language, size)
    assert await ours.phone.page.locator("#fixtures li").count() == 5
    assert await ours.phone.page.locator("#fixtures li.overdue").count() == 1
    await ours.taps(ours.phone.page.locator("#fixtures a").nth(1))
    await ours.taps(ours.phone.page.locator("a[href*='do=finals']"), "9", "5", "Confirm and send")
    await theirs.reads("Your turn to confirm")
    await theirs.taps("Open the match", "Check and confirm", "Confirm", "All our matches")
    assert await theirs.phone.page.locator("#fixtures li").count() == 4
    assert referee.snapshot.match(2, referee.snapshot.round(2).table_of[1]).match.result.finals == ("9", "5")
    await ours.looks_at_the_board()


async def test_a_league_match_is_kept_without_scripts(hall):
    hall.open(league_with_days(4).event)
    phone = await hall.phone(1, PhoneWithoutScripts)
    await phone.tap("Against 队4", "Enter deal 1", "North", "85", "Save")
    assert hall.points == [85] and "Round 1" in await phone.page.inner_text(".seat")


async def test_a_league_s_call_names_the_match_and_leads_to_it(hall, referee):
    hall.open(league_with_days(4).event)
    phone = await hall.phone(1)
    await phone.tap("Against 队2", "Call the referee")
    assert referee.screen.banner.words.text() == "The referee is called to 队1 v 队2."
    referee.click("Phones")
    assert cells(referee.page.pairs)[0] == ["1", "队1", "3", "Scanned"]
    referee.click("Open the match")
    assert "Round 2" in referee.words
    referee.click("Dealt with")
    await phone.shows("The referee has dealt with the call.")


async def test_a_late_arrival_s_card_is_on_the_phones_page_and_works_at_once(hall, referee):
    hall.open(night_in_play(8).event)
    referee.click("Phones")
    assert referee.window.open_event.attempt(lambda snapshot: ways_for_newcomer(snapshot, "迟到")[-1].change)
    await eventually(lambda: 9 in link_of(referee).keeper.access.codes)
    hall.cards = cards_of(referee)
    phone = await hall.phone(9)
    await phone.shows("Planned for round 2")
    await eventually(lambda: cells(referee.page.pairs)[-1][-1] == "Scanned")
    assert "pair" not in referee.words.lower()
