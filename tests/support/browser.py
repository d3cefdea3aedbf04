"""Real Chromium, on pages that are loaded from files."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from game.cli import main

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-pings"]

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
DESK = {"viewport": {"width": 1280, "height": 720}}

HOSTILE = "</script></title><img src=x onerror=alert(1)><!-- $script &amp;"


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("pages are tested in chromium, which is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a file. The test fails if a page logs anything, or asks for anything but a page."""
    contexts, complaints = [], []

    def note(request):
        if not (request.is_navigation_request() and request.url.startswith("file://")):
            complaints.append(request.url)

    def open_page(path, device=DESK, **settings):
        settings = {"reduced_motion": "reduce", **device, **settings}
        contexts.append(chromium.new_context(offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", note)
        page.goto(Path(path).resolve().as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints


def written(*arguments, name="page.html"):
    """The page that this command writes."""
    assert main([*map(str, arguments), "-o", name]) == 0
    return Path(name)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


class Finger:
    """Touches that reach the page as a screen's would."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def stroke(self, first, *later):
        self._send("touchStart", [first])
        for point in later:
            self._send("touchMove", [point])
        self._send("touchEnd", [])

    def _send(self, kind, points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def cut_off_or_overlapping(page, selector):
    """The texts of the visible elements that leave the screen or lie on another."""
    return page.eval_on_selector_all(
        selector,
        """elements => {
            const shown = elements.filter(each => each.checkVisibility());
            const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
                && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
            return shown.filter(each => {
                const box = each.getBoundingClientRect();
                const others = shown.filter(other => other !== each);
                return box.left < 0 || box.top < 0 || box.right > innerWidth
                    || box.bottom > innerHeight
                    || others.some(other => meet(box, other.getBoundingClientRect()));
            }).map(each => each.id || each.textContent);
        }""",
    )
