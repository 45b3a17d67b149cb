"""Links survive a copy, and only tags that phpBB has are written."""

import re

import pytest
from markdown_it import MarkdownIt

from campaigns.sharing.markup import BBCODE, MARKDOWN, UNSEEN

both = pytest.mark.parametrize("markup", [BBCODE, MARKDOWN], ids=["bbcode", "markdown"])


@both
@pytest.mark.parametrize(
    "address",
    [
        "https://video.example/watch?v=a_b&t=1",
        "https://social.example/@odile/1",
        "https://example.org/~odile/tea(2)",
        "odile@example.org",
    ],
)
def test_an_address_is_copied_as_it_is(markup, address):
    assert markup.post(f"See {address}, then.") == f"See {address}, then."
    assert markup.post(f"<{address}>") == address


@both
@pytest.mark.parametrize(
    "text", ["@everyone", "hi@everyone.org", "(@odile)", "http://a.b/@here", "<@1>", "a@odile"]
)
def test_a_mention_is_still_defused(markup, text):
    assert not re.search(r"@\w", markup.escape(text))


def test_an_address_carries_no_markup_with_it():
    assert BBCODE.escape("http://a.b/[img]x[/img]").replace(UNSEEN, "") == (
        "http://a.b/%5Bimg%5Dx%5B/img]"
    )
    for address in ("http://a.b/_c_/d", "http://a.b/*c*/d", "http://a.b/[c](http://d.e)"):
        html = MarkdownIt().renderInline(MARKDOWN.escape(address))
        assert ("<em>" in html, 'href="http://d.e' in html) == (False, False)


@both
def test_a_link_to_an_email_address_keeps_it(markup):
    assert markup.post("[Write](mailto:odile@example.org)") == "Write (odile@example.org)"


def test_only_tags_that_phpbb_has_are_written():
    post = "# A\n\n**b** *c* ~~d~~ `e` [f](http://g.h)\n\n> i\n\n- j\n\n---\n\n|k|\n|-|\n|l|"
    copied = BBCODE.post(post)
    assert set(re.findall(r"\[/?(\w+)", copied)) == {"b", "i", "url", "quote"}
    assert "~~d~~" in copied


def test_notes_are_converted_like_posts(group, odile):
    seq = group.owner.do("roll", expression="d6", note="*With* **feeling**")["seq"]
    copied = group.owner.get("copy/", entry=seq).json()["text"]
    assert copied.endswith("[i][i]With[/i] [b]feeling[/b][/i]")
    copied = group.owner.get("copy/", entry=seq, markup="markdown").json()["text"]
    assert "<em><em>With</em> <strong>feeling</strong></em>" in MarkdownIt().render(copied)
    group.owner.patch(odile, notes="Fears **moths**")
    assert "Fears [b]moths[/b]" in group.owner.get("copy/", character=odile).json()["text"]
