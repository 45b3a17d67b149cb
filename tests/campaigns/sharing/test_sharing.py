import re

import pytest
from markdown_it import MarkdownIt

from campaigns.models import Entry
from campaigns.sharing.markup import BBCODE, MARKDOWN, UNSEEN
from rules.games import GAMES
from tests.people import Group

NASTY = "[/b][img]x[/img] *a* _b_ `c` [d](http://e) <f> &amp; @everyone\n# g\n1. h\n- i"


def switch(group, on, who="gm"):
    return group[who].api.post(f"{group.api}public-links/", {"on": on})


def test_escaped_text_is_only_text():
    assert not re.search(r"\[/?[a-z*]", BBCODE.escape(NASTY))
    assert BBCODE.escape(NASTY).replace(UNSEEN, "") == NASTY
    [_open, inline, _close] = MarkdownIt().parse(MARKDOWN.escape(NASTY))
    assert "".join(each.content or "\n" for each in inline.children).replace(UNSEEN, "") == NASTY


def test_a_posts_markdown_becomes_bbcode():
    post = "**Run** to [the gate](http://example.org/a]b) [b]now\n\n> She *ran*\n\n1. One\n2. Two"
    assert BBCODE.post(post).replace(UNSEEN, "|") == (
        "[b]Run[/b] to [url=http://example.org/a%5Db]the gate[/url] [|b]now\n\n"
        "[quote]She [i]ran[/i][/quote]\n\n1. One\n2. Two"
    )


def test_copying_a_roll_a_sheet_and_the_cast(group, odile):
    seq = group.gm.do("maid/check", character=odile, attribute="skill", target=8, dice=[5])["seq"]
    copied = group.other.get("copy/", entry=seq).json()
    assert copied == {
        "text": f"[b]Odile[/b] (#{seq}, typed dice)\nOdile, Skill: 5 × 3 = 15 beats 8",
        "url": None,
        "overlay": None,
    }
    sheet = group.other.get("copy/", character=odile, markup="markdown").json()["text"]
    assert "**Attributes**: Athletics 0; Affection 2; Skill 3" in sheet
    assert re.match(r"• \[b]Odile\[/b]: .*Favor 4", group.other.get("copy/").json()["text"])


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_sheet_can_be_copied_and_shown_in_public(db, client, game):
    group = Group(game)
    switch(group, True)
    for kind in GAMES[game].kinds:
        url = group.gm.get("copy/", character=group.gm.character(kind, "Wren")).json()["url"]
        page = client.get(url).text
        assert ("Wren" in page, "<form" in page.partition("<dialog")[0]) == (True, False)


def test_public_links_are_off_by_default_and_revoked_for_good(group, client):
    group.owner.do("roll", expression="d6")
    seq = group.owner.do("roll", expression="d6")["seq"]
    assert switch(group, True, "owner").status_code == 403
    assert switch(group, True).json() == {"on": True}
    url = group.owner.get("copy/", entry=seq).json()["url"]
    for words in (f"Entry {seq}", "not typed in", "open roll number 2 by owner"):
        assert words in client.get(url).text
    Entry.objects.filter(seq=seq).update(imported=True)
    assert ("vouch" in client.get(url).text, "The server rolled" in client.get(url).text) == (
        True,
        False,
    )
    assert "imported" in group.owner.get("copy/", entry=seq).json()["text"]
    assert client.get(url.replace(f"/{seq}/", f"/{seq - 1}/")).status_code == 404
    switch(group, False)
    switch(group, True)
    assert client.get(url).status_code == 404
