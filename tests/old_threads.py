"""Threads in the shapes that forums and DiscordChatExporter give them."""

# ruff: noqa: E501 - markup

import json
from datetime import UTC, datetime, timedelta

START = datetime(2019, 3, 4, 15, 0, tzinfo=UTC)


def when(number):
    return START + timedelta(minutes=number)


def page(title, posts):
    return f"<!DOCTYPE html>\n<html><head><title>A forum</title></head><body>\n{title}\n{posts}</body></html>"


def xenforo(*posts):
    return page(
        '<h1 class="p-title-value">The Long Weekend</h1>',
        "".join(
            f"""<article class="message message--post js-post" data-author="{author}"
  data-content="post-{n}" id="js-post-{n}">
<h4 class="message-name">{author}</h4><dl><dt>Joined</dt><dd><time datetime="2001-01-01"></time></dd></dl>
<header class="message-attribution"><time class="u-dt" datetime="{when(n):%Y-%m-%dT%H:%M:%S%z}">Once</time></header>
<article class="message-body"><div class="bbWrapper">{words}</div></article>
<aside class="message-signature"><div class="bbWrapper">My signature</div></aside></article>
"""
            for n, author, words in posts
        ),
    )


def old_xenforo(*posts):
    return page(
        '<div class="titleBar"><h1>The Long Weekend</h1></div>',
        "".join(
            f"""<li id="post-{n}" class="message" data-author="{author}">
<blockquote class="messageText">{words}<div class="messageTextEndMarker">&nbsp;</div></blockquote>
<div class="messageMeta"><span class="DateTime" title="{when(n):%b %d, %Y at %I:%M %p}">Once</span></div></li>
"""
            for n, author, words in posts
        ),
    )


def phpbb(*posts, date="{:%a %b %d, %Y %I:%M %p}"):
    return page(
        '<h2 class="topic-title"><a href="#">The Long Weekend</a></h2>',
        "".join(
            f"""<div id="p{n}" class="post has-profile bg2"><div class="inner"><div class="postbody">
<p class="author"><span class="responsive-hide">by <strong><a class="username">{author}</a></strong>
&raquo; </span>{date.format(when(n))}</p>
<div class="content">{words}</div><div class="signature">My signature</div></div></div></div>
"""
            for n, author, words in posts
        ),
    )


def message(n, author, words, **more):
    return {
        "id": str(10**17 + n),
        "type": "Default",
        "timestamp": when(n).isoformat(),
        "timestampEdited": None,
        "isPinned": False,
        "content": words,
        "author": {"id": "1", "name": author.lower(), "nickname": author, "isBot": False},
        **{name: [] for name in ("attachments", "embeds", "stickers", "reactions", "mentions")},
    } | more


def discord(*posts):
    messages = [each if isinstance(each, dict) else message(*each) for each in posts]
    channel = {"guild": {"name": "Ours"}, "channel": {"name": "The Long Weekend"}}
    return json.dumps(channel | {"messages": messages}, indent=2, ensure_ascii=False)
