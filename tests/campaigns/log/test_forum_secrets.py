"""A forum's tags for secrets are converted or refused, and never shown."""

import pytest

from campaigns.text.bbcode import as_markdown

TAGS = ["private", "secret", "HIDE"]


@pytest.mark.parametrize("tag", TAGS)
def test_converting_makes_a_secret_of_each(tag):
    assert as_markdown(f"Tea. [{tag}]Arsenic[/{tag}]") == "Tea. \n:::secret\nArsenic\n:::"


@pytest.mark.parametrize("tag", TAGS)
def test_every_form_refuses_one_that_is_left_as_it_is(group, tag):
    text = f"Tea. [{tag}]Arsenic[/{tag}]"
    post = group.gm.do("post", text="Tea.")["seq"]
    page = group.gm.api.post(f"{group.api}notebook/", {"title": "Tea"}).json()["id"]
    before = group.gm.log()
    for route, more in {
        "say/": {},
        "act/post/": {},
        "act/edit-post/": {"entry": post},
        "notebook/new/": {"title": "Cake"},
        f"notebook/{page}/edit/": {"title": "Tea"},
    }.items():
        answer = group.gm.pages.post(group.url + route, {"text": text, **more})
        assert f"[{tag}] hides nothing here" in answer.text, route
    assert group.gm.log() == before


def test_one_in_backticks_is_only_text(group):
    group.gm.pages.post(f"{group.url}say/", {"text": "Type `[/hide]`."})
    assert group.gm.log()[-1]["text"] == "Type `[/hide]`."
