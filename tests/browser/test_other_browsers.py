"""What Safari and older browsers do differently, acted out in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import dialog, press

NEWER_COLOURS = re.compile(r"(light-dark|color-mix|oklch)\(")
SUBMITS = """(box, keyCode) => {
    let submitted = false;
    box.form.requestSubmit = () => (submitted = true);
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode, bubbles: true }));
    return submitted;
}"""


def test_the_enter_that_confirms_a_japanese_word_sends_nothing(demo):
    page = demo.sign_in("the GM", f"{demo.campaign()}settings/")
    name = page.get_by_label("Name", exact=True)
    assert [name.evaluate(SUBMITS, key_code) for key_code in (229, 13)] == [False, True]


@pytest.mark.parametrize(
    ("scheme", "card", "accent"),
    [
        ("light", "rgb(255, 250, 240)", "rgb(122, 82, 16)"),
        ("dark", "rgb(39, 34, 28)", "rgb(226, 184, 101)"),
    ],
)
def test_a_browser_without_the_newer_colour_functions_has_colours(demo, scheme, card, accent):
    def as_if_unknown(route):
        styles = route.fetch().text()
        route.fulfill(content_type="text/css", body=NEWER_COLOURS.sub("unknown(", styles))

    page = demo.sign_in("the GM")
    page.emulate_media(color_scheme=scheme)
    page.context.route(re.compile(r"\.css"), as_if_unknown)
    page.goto(f"{demo.server.url}{demo.campaign()}dashboard/")
    press(page, "Narrate")
    expect(dialog(page)).to_have_css("background-color", card)
    expect(dialog(page).locator(".primary")).to_have_css("background-color", accent)
