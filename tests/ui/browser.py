"""Chromium as a phone. It is driven from an event loop that also keeps the window answering."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright, expect
from PySide6.QtWidgets import QApplication

WIDTH, HEIGHT = 360, 740
PATIENCE = 30_000
_PATH = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
_RELOAD = re.compile("[?&]reload=")
# What sticks out of the screen or of its own box. Only a `.wide` table may scroll, within itself.
_OVERFLOWING = """width => [
    ...document.querySelectorAll("html, body *:not(.wide, .wide *, input, .unseen)")
].filter(each => {
    const box = each.getBoundingClientRect();
    const wider = each.clientWidth && each.scrollWidth > each.clientWidth + 4;
    const cut = getComputedStyle(each).overflowY === "hidden" && each.scrollHeight > each.clientHeight + 1;
    return box.left < 0 || box.right > width + 0.5 || wider || cut;
}).map((each) => each.outerHTML.slice(0, 120))"""
# Numbers, and scores such as 8:5, that stand on more than one line.
_WRAPPED_NUMBERS = """() => {
    const found = [], texts = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const number of texts.currentNode.data.matchAll(/−?\\d+(:−?\\d+)?/g)) {
        const range = document.createRange();
        range.setStart(texts.currentNode, number.index);
        range.setEnd(texts.currentNode, number.index + number[0].length);
        if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) found.push(number[0]);
    }
    return found;
}"""
# Which of the state's heading and the main button are not wholly on the screen, with nothing over them.
_OUT_OF_VIEW = """height => [...document.querySelectorAll("#state h2, h2#state, .primary, .danger")].filter((each) => {
    const box = each.getBoundingClientRect(), footer = document.querySelector("footer");
    return box.top < 0 || box.bottom > (footer.contains(each) ? height : footer.getBoundingClientRect().top) + 1;
}).map((each) => each.textContent)"""

needs_chromium = pytest.mark.skipif(
    not _PATH and os.environ.get("REFEREE_NEEDS_BROWSER") != "1",
    reason="the phones' pages were not tried in a real browser: there is no Chromium on PATH",
)


@asynccontextmanager
async def chromium():
    assert _PATH, "there is no Chromium on PATH, and REFEREE_NEEDS_BROWSER asks for one"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=_PATH, args=_FLAGS)
        yield browser
        await browser.close()


@asynccontextmanager
async def window_answering():
    async def answer():
        while True:
            QApplication.processEvents()
            await asyncio.sleep(0.005)

    answering = asyncio.create_task(answer())
    yield
    answering.cancel()


async def eventually(condition):
    async with asyncio.timeout(PATIENCE / 1000):
        while not condition():
            await asyncio.sleep(0.01)


class Phone:
    """`faults` are its requests to any other address, and its pages' errors and breaches of their policy."""

    SCRIPTS = True

    def __init__(self, page, card):
        self.page, self.card = page, card
        self.faults = []
        page.set_default_timeout(PATIENCE)
        page.on("request", self._check_address)
        page.on("console", self._check_message)
        page.on("pageerror", self._check_error)

    @classmethod
    async def scanning(cls, browser, card, locale="en-GB", screen=(WIDTH, HEIGHT), text_size=100):
        """`text_size` is the phone's own setting, in per cent."""
        screen = dict(zip(("width", "height"), screen, strict=True))
        context = await browser.new_context(
            viewport=screen, is_mobile=True, has_touch=True, locale=locale, java_script_enabled=cls.SCRIPTS
        )
        phone = cls(await context.new_page(), card)
        if text_size != 100:
            settings = await context.new_cdp_session(phone.page)
            await settings.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * text_size // 100}})
        await phone.prepare()
        await phone.page.goto(card)
        return phone

    async def prepare(self):
        """Make this the kind of phone that it is, before it scans its card."""

    def _check_error(self, error):
        self.faults.append(error)

    def _check_address(self, request):
        if urlsplit(request.url)[:2] != urlsplit(self.card)[:2]:
            self.faults.append(request.url)

    def _check_message(self, message):
        # A refusal or a dropped connection is logged as an error too.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def button(self, words):
        """By its title, without the small print."""
        return self.page.locator("a, button").get_by_text(words, exact=True)

    async def press(self, button):
        """Tap a button without waiting for the answer."""
        await self.skip_settling()
        await (self.button(button) if isinstance(button, str) else button).tap()

    async def tap(self, *buttons):
        for button in buttons:
            await self.page.evaluate("document.getElementById('page').classList.add('left')")
            await self.press(button)
            await self.page.locator("#page:not(.left, .busy)").wait_for()

    async def shows(self, words, where="#page"):
        await expect(self.page.locator(where)).to_contain_text(words, timeout=PATIENCE)

    async def has_levels(self, *levels):
        await expect(self.page.locator(".score b")).to_have_text(list(levels), timeout=PATIENCE)

    async def says_offline(self, offline=True):
        await expect(self.page.locator("#link")).to_be_visible(visible=offline, timeout=PATIENCE)

    async def settled(self):
        """Wait until the page has been on the screen long enough to take a tap."""
        await expect(self.page.locator("#settling")).to_be_hidden(timeout=PATIENCE)

    async def until(self, script, argument=None):
        """Wait until a script gives true. Playwright's own wait can be stopped by the page's security policy."""
        async with asyncio.timeout(PATIENCE / 1000):
            while not await self.page.evaluate(script, argument):
                await asyncio.sleep(0.01)

    async def at_rest(self):
        """Wait until the page has finished with the browser's history, so that Back can be pressed."""
        await self.until("!unwinding")

    async def skip_settling(self):
        """End at once the moment in which a new page takes no tap. The test of double taps waits it out instead."""
        await self.page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")

    async def touch(self, box):
        """Touch the middle of a box on the screen, whatever is there."""
        await self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def overflowing(self):
        return await self.page.evaluate(_OVERFLOWING, self.page.viewport_size["width"])

    async def hard_to_read(self):
        """Whatever overflows, wraps in the middle of a number, or should be in view and is not."""
        out_of_view = await self.page.evaluate(_OUT_OF_VIEW, self.page.viewport_size["height"])
        return await self.overflowing() + await self.page.evaluate(_WRAPPED_NUMBERS) + out_of_view


class PlainPhone(Phone):
    """A phone on which page.js does not run, so that a page follows the event by loading itself again.

    The server holds such a reload until there is news. A player can use the page meanwhile, but Playwright cannot
    look at a page that is being left. So each reload is put off here, until the test asks for it.
    """

    async def prepare(self):
        # The address from which the page on the screen has asked to be loaded again.
        self._reload = None
        self._being_put_off = None
        self._lets_one_through = False
        self.page.on("requestfailed", self._note_reload)
        self.page.on("framenavigated", self._forget_reload)
        await self.page.route(_RELOAD, self._put_off)

    async def _put_off(self, route):
        if self._lets_one_through:
            await route.continue_()
            self._lets_one_through = False
        else:
            self._being_put_off = route.request
            await route.abort("aborted")

    def _note_reload(self, request):
        # Until the browser has reported the reload as aborted, Playwright would blame that on the test's next step.
        if request == self._being_put_off:
            self._reload = request.url

    def _forget_reload(self, frame):
        self._reload = None
        self._being_put_off = None

    async def at_rest(self):
        # A pair's own page asks to reload after a second, which must not fall in the middle of the next tap.
        if await self.page.locator("#page[data-card][data-reload]").count():
            await eventually(lambda: self._reload)

    async def press(self, button):
        await self.at_rest()
        await super().press(button)

    async def hears_news(self):
        """Send the reload that the page has asked for, and wait for its answer."""
        await eventually(lambda: self._reload)
        self._lets_one_through = True
        await self.page.goto(self._reload)

    async def tap_while_waiting_for_news(self, words):
        """Tap as a player mostly does, while the server is holding the page's reload."""
        await eventually(lambda: self._reload)
        await self.skip_settling()
        box = await self.button(words).bounding_box()
        self._lets_one_through = True
        reloading = asyncio.create_task(self.page.evaluate("address => location.replace(address)", self._reload))
        await eventually(lambda: not self._lets_one_through)
        async with self.page.expect_event("load"):
            await self.touch(box)
        # The page in which that ran has gone, perhaps before it could answer.
        await asyncio.gather(reloading, return_exceptions=True)


class PhoneWithoutScripts(PlainPhone):
    SCRIPTS = False


class PhoneLackingAFunction(PlainPhone):
    async def prepare(self):
        await super().prepare()
        await self.page.add_init_script("delete Element.prototype.replaceWith")


class PhoneLackingSyntax(PlainPhone):
    async def prepare(self):
        await super().prepare()
        await self.page.route(
            "**/page.js*", lambda route: route.fulfill(body="async async", content_type="text/javascript")
        )

    def _check_error(self, error):
        if error.name != "SyntaxError":
            super()._check_error(error)
