import re
from datetime import UTC, timedelta
from io import BytesIO
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.old_threads import reading
from campaigns.text.markdown import render
from rules.errors import Problem
from tests.old_threads import discord, message, old_xenforo, phpbb, when, xenforo

POSTS = [(1, "Noémie", "Le thé est prêt, déjà."), (2, "Bram", "Cake?"), (3, "Noémie", "Non.")]


def read(*files, zone=UTC):
    uploads = [
        SimpleUploadedFile(f"page{n}", each if isinstance(each, bytes) else each.encode())
        for n, each in enumerate(files, 1)
    ]
    return reading.read_thread(uploads, zone)


def zipped(**files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize("write", [xenforo, old_xenforo, phpbb, discord])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pages_in_any_order_and_saved_twice_are_one_thread(write, encoding):
    thread = read(write(*POSTS[1:]).encode(encoding), write(*POSTS[:2]).encode(encoding))
    assert thread.title == "The Long Weekend"
    assert [(p.at, p.author, p.text) for p in thread.posts] == [(when(n), *r) for n, *r in POSTS]


def test_a_zip_is_read_without_what_a_browser_saves_beside_its_pages():
    files = {"a.html": xenforo(POSTS[0]), "b.htm": xenforo(POSTS[1]), "a_files/advert.html": "Buy"}
    assert read(zipped(**files)).authors == [("Noémie", 1), ("Bram", 1)]


def test_a_time_with_no_zone_is_the_gms_and_an_unreadable_one_is_its_neighbours():
    stamped = '<time datetime="{:%Y-%m-%dT%H:%M:%S+00:00}">Hier</time>'
    pages = phpbb(POSTS[0]), phpbb(POSTS[1], date="Today, 3:04"), phpbb(POSTS[2], date=stamped)
    thread, local = read(*pages, zone=ZoneInfo("Asia/Tokyo")), when(1) - timedelta(hours=9)
    assert [post.at for post in thread.posts] == [local, local, when(3)]
    assert "Asia/Tokyo" in thread.notes[0]
    assert thread.notes[1].startswith("1 post has a date that can't be read")


FORMATTED = {
    "<b>Tea</b>, <i>now</i><br />\nor <s>never</s>": "**Tea**, *now*\nor ~~never~~",
    '<span style="font-weight: bold">One<br>two </span>more': "**One**\n**two** more",
    '<blockquote data-quote="Bram"><div class="bbCodeBlock-title">Bram said:</div><div>Cake?</div>'
    '<div class="bbCodeBlock-expandLink">Go</div></blockquote>No.': "> **Bram:**\n> Cake?\n\nNo.",
    "<blockquote><div><cite>Al wrote:</cite>Cake?</div></blockquote>": "> **Al wrote:**\n> Cake?",
    '<div class="bbCodeSpoiler"><button>Spoiler</button><div>Poison</div></div>': "||Poison||",
    '<img class="smilie" alt=":)" src="a.png"> <img src="https://example.org/a b.png" alt="Map">': (
        ":) [Map](https://example.org/a%20b.png)"
    ),
    '<a href="javascript:x()">a</a> <a href="/members/3">@b</a><script>x()</script>': "a @b",
    "<ul><li>Mop</li><li>Pail</li></ul>": "- Mop\n- Pail",
}


@pytest.mark.parametrize("html", FORMATTED)
def test_formatting_is_kept(html):
    assert read(xenforo((1, "A", html))).posts[0].text == FORMATTED[html]


@pytest.mark.parametrize(
    "words",
    [
        "*sighs* 3*4 ^_^ snake_case",
        "[[1d6]] ![x](picture:a) [a](b)",
        ":::secret",
        "# 1 `a` ||b|| ~~c~~",
    ],
)
def test_what_was_only_text_stays_text(words):
    shown = render(read(xenforo((1, "A", words))).posts[0].text)
    assert re.sub("</?p[^>]*>", "", shown).strip() == words


def test_discord_has_replies_attachments_and_bots_but_no_notices():
    thread = read(
        discord(
            message(1, "A", "**Tea** [[1d6]]"),
            message(2, "A", "Pinned a message.", type="ChannelPinnedMessage"),
            message(
                3,
                "B",
                "",
                type="Reply",
                reference={"messageId": str(10**17 + 1)},
                attachments=[{"url": "https://example.org/m.png", "fileName": "m.png"}],
            ),
            message(4, "Bot", "", embeds=[{"title": "Luck", "description": "17"}]),
            message(5, "B", ""),
        )
    )
    assert [(post.text, post.reply_to) for post in thread.posts] == [
        ("**Tea** \\[[1d6]]", None),
        ("[m.png](https://example.org/m.png)", 10**17 + 1),
        ("**Luck**\n17", None),
    ]
    assert thread.notes == [
        "Discord's own notices are left out: 1.",
        "1 post has no words, and is left out.",
    ]


def test_a_post_that_is_too_long_comes_in_parts_and_loses_nothing():
    lines = [f"Line {n} of the letter." for n in range(2000)]
    parts = [post.text for post in read(xenforo((1, "A", "<br>".join(lines)))).posts]
    assert ("\n".join(parts).split("\n"), len(parts)) == (lines, 3)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("<p>Hello</p>", "page1: There are no posts here"),
        (xenforo(POSTS[0]).replace("bbWrapper", "x"), "page1: Line 4: this post lacks its words"),
        (xenforo((1, "A", "<div>" * 3000)), "Line 4: this post's markup is nested too deeply"),
        (discord(*POSTS)[:300], "page1: Line 1[0-9] is not valid JSON"),
        (discord(message(1, "A", "a", timestamp="Monday")), "Message 1 has no proper “timestamp”"),
        ('{"name": "Puddings"}', "no “messages” here"),
        (zipped(**{"a.html": "<p>"}), "a.html: There are no posts here"),
        (discord(*POSTS, (4, "A", "a")), "3 posts and 30 million characters at most"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_the_file_and_the_cause(file, cause, monkeypatch):
    monkeypatch.setattr(reading, "MOST_POSTS", 3)
    with pytest.raises(Problem, match=cause):
        read(file)
