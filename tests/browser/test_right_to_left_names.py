"""A name never moves the dice and numbers after it, as measured on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import live, look

# The left edge of each character after the name, and of the name's own.
EDGES = """(element, name) => {
  const node = [...element.childNodes].find((each) => each.data?.includes(name));
  const start = node.data.indexOf(name), end = start + name.length;
  const edges = (from, to) => [...Array(to - from).keys()].flatMap((n) => {
    const range = new Range();
    range.setStart(node, from + n);
    range.setEnd(node, from + n + 1);
    const box = range.getBoundingClientRect();
    return box.width && node.data[from + n].trim() ? [box.left] : [];
  });
  return [edges(start, end), edges(end, Math.min(end + 30, node.length))];
}"""


def assert_in_order(element, name):
    expect(element).to_contain_text(name)
    own, after = element.evaluate(EDGES, name)
    assert len(after) > 3
    assert [max(own), *after] == sorted([max(own), *after])


@pytest.mark.parametrize("name", ["שרה כהן", "ليلى"])
def test_in_an_entry_a_change_line_and_the_story(demo, name):
    campaign = demo.campaign()
    api = demo.gm_api
    maid = api.post(f"{campaign}characters/", json={"kind": "maid", "name": name}).json()["id"]
    page = live(demo.sign_in("the GM", campaign))
    api.patch(f"characters/{maid}/", json={"weapon": "מטאטא", "stress": 1})
    api.post(f"{campaign}actions/roll/", json={"expression": "2d6-1", "character": maid})
    for _streamed_and_then_loaded in range(2):
        assert_in_order(page.locator("#log .said", has_text="2d6-1"), name)
        assert_in_order(page.locator("#log .changes li").last, name)
        page.reload()
    look(page, "right-to-left-name")
    story = demo.visitor()
    story.set_content(api.get(f"{campaign}story/").text)
    assert_in_order(story.locator(".said", has_text="2d6-1"), name)


def test_a_stored_override_reverses_nothing(demo):
    campaign = demo.campaign()
    # A new name can't hold one, but a roll's comment stands in the same place.
    body = {"expression": "2d6-1 # \u202eOdile"}
    assert "\u202e" in demo.gm_api.post(f"{campaign}actions/roll/", json=body).json()["text"]
    page = demo.sign_in("the GM", campaign)
    assert_in_order(page.locator("#log .said", has_text="2d6-1"), "Odile")


def test_in_a_toast(demo):
    page = demo.sign_in("the GM", demo.campaign())
    toasts = "new URL('page/toast.js', document.querySelector('script[src$=\"/app.js\"]').src)"
    page.evaluate(f"async () => (await import({toasts})).say('שרה, 2d6-1: [3, 4]')")
    assert_in_order(page.locator("#toast"), "שרה")
