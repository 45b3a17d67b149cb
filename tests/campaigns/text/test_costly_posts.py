"""What a post makes grows in step with what was typed, and it can always be shown and copied."""

import io
import json
import re
from html import unescape
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.sharing.markup import BBCODE, MARKDOWN
from campaigns.text import markdown
from rules.writing import drafting
from rules.writing.syntax import PAIR, replace_pairs
from tests.posts import COSTLY, LONGEST, PAST_THE_LIMITS, prose, table

WRITTEN_BY_PEOPLE = {
    "a d100 table": (table(6, 100, " a cell "), "<td>", 600),
    "a map": (table(20, 20), "<td>", 400),
    "a long list": ("1. A **fine** mop\n" * 200, "<li>", 200),
    "an outline": ("".join(f"{'  ' * n}- a point\n" for n in range(10)), "<ul>", 10),
    "quotes of quotes": ("> " * 20 + "So she said.", "<blockquote>", 20),
    "a transcript": ("**Odile:** Well, I *did* say so, and twice at that!\n" * 380, "<em>", 380),
    "links": ("[The map](https://example.org/maps/east_wing?floor=2)\n" * 100, "<a ", 100),
    "prose": (prose(LONGEST), "<em>", prose(LONGEST).count("*very*")),
}

counts = st.sampled_from([1, 2, 3, 9, 21, 60, 250, 700])
marks = st.sampled_from(
    [*"*_[]()<>`|\\\n!&@#", "**", "~~", "> ", "- ", "1. ", "](", "http://a.b/", "あ"]
)
pieces = st.one_of(
    st.builds(table, counts, st.integers(0, 4)),
    st.builds(lambda columns, rows: table(columns, 0) + "x\n" * rows, counts, counts),
    st.builds(lambda mark, n: f"{mark * n}HELP{mark * n}", marks, counts),
    st.builds(
        lambda some, n: "".join(some) * n, st.lists(marks | st.just("a"), max_size=4), counts
    ),
    st.builds(
        lambda dice, sides, n: f" [[{dice}d{sides}]] " * n,
        st.sampled_from([1, 20, 200]),
        st.sampled_from([6, 1000]),
        st.sampled_from([1, 8]),
    ),
)
posts = st.builds(
    lambda some, between: f"Well.\n\n{between.join(some)}"[:LONGEST],
    st.lists(pieces, min_size=1, max_size=4),
    st.sampled_from(["", "\n", "\n\n"]),
)


@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_past_the_limits_a_post_stays_as_it_was_typed(name):
    text = PAST_THE_LIMITS[name]
    html = markdown.render(text)
    assert (unescape(html), html.count("<")) == (f"<pre>{text}</pre>", 2)
    assert markdown.render_line(text).count("<") < 2000
    assert BBCODE.post(text) == BBCODE.escape(text.rstrip("\n"))


@pytest.mark.parametrize("name", WRITTEN_BY_PEOPLE)
def test_what_people_write_is_within_the_limits(name):
    text, tag, expected = WRITTEN_BY_PEOPLE[name]
    assert markdown.render(text).count(tag) == expected


@pytest.mark.parametrize("name", ["the largest table", "the longest list", "the most emphasis"])
def test_the_stated_limits_are_reached(name):
    assert "<pre>" not in markdown.render(COSTLY[name])


def test_any_post_is_drawn_and_converted_at_a_bounded_size(caplog):
    @settings(max_examples=80)
    @given(posts)
    def check(text):
        for html in (markdown.render(text), markdown.render_line(text)):
            assert html.count("<") <= min(200 + 3 * len(text), 9000)
            assert len(html) <= 1000 + 30 * len(text)
        for markup in (BBCODE, MARKDOWN):
            assert len(markup.post(text)) <= 1000 + 10 * len(text)

    check()
    assert caplog.text == ""


def test_any_post_is_saved_shown_copied_and_exported(group, caplog):
    def shown(text):
        entry = group.owner.act("post", text=text)
        if entry.status_code == 400:  # Brackets can make a roll that is no roll.
            assert "[[" in text
            return None
        with CaptureQueriesContext(connection) as queries:
            page = group.other.page(f"log/{entry.json()['seq']}/")
        return entry.json(), page.text, len(queries)

    shown("Signs everyone in.")
    _entry, plain_page, plain_queries = shown("Hello.")
    texts = {}

    @settings(max_examples=20)
    @given(posts)
    def check(text):
        if found := shown(text):
            entry, page, queries = found
            texts[entry["seq"]] = entry["text"]
            assert queries == plain_queries
            assert page.count("<") <= plain_page.count("<") + 1200 + min(3 * len(text), 9000)
            assert len(page) <= len(plain_page) + 50_000 + 30 * len(text)
            for markup in ("bbcode", "markdown"):
                copied = group.other.get("copy/", entry=entry["seq"], markup=markup)
                assert "Well." in copied.json()["text"]

    check()
    assert group.gm.get("story/").getvalue().count(b"Well.") == len(texts) > 10
    log = ZipFile(io.BytesIO(group.gm.get("export/").getvalue())).read("log.jsonl")
    assert texts.items() <= {(e["seq"], e["text"]) for e in map(json.loads, log.splitlines())}
    assert caplog.text == ""


def test_too_many_dice_to_draw_are_given_as_numbers(group):
    few = group.owner.do("post", text="[[50d6]] [[50d6]]")
    many = group.owner.do("post", text=COSTLY["the most dice"])
    assert group.gm.page(f"log/{few['seq']}/").text.count('class="die') == 100
    page = group.gm.page(f"log/{many['seq']}/").text
    assert ('class="die' in page, page.count("<") < 1000) == (False, True)
    assert [len(roll["dice"]) for roll in many["rolls"]] == [200] * 2 + [0] * 48
    for roll in many["rolls"]:
        assert roll["working"] in page
        assert sum(map(int, re.findall(r"\d+", roll["working"]))) == roll["total"]


def test_a_page_of_huge_entries_ends_early_and_leads_on(group, monkeypatch):
    monkeypatch.setattr(drafting, "MOST_DICE_LISTED", 10_000)  # as the first release kept them
    posted = [group.owner.do("post", text=COSTLY["the most dice"])["seq"] for _ in range(4)]
    assert [entry.seq for entry in group.gm.page("dashboard/").context["recent"]] == posted[:0:-1]
    body = group.owner.page("stream/", after=posted[0] - 1).text
    assert [f"id: {seq}\n" in body for seq in posted] == [True, True, True, False]


@given(st.lists(st.sampled_from(["[", "[[", "]", "]]", "\n", "a", "b" * 149]), max_size=14))
def test_rolls_are_found_where_their_pattern_finds_them(pieces):
    text = "".join(pieces)
    assert replace_pairs(text, "<{}>".format, 50) == PAIR.sub(r"<\1>", text)
