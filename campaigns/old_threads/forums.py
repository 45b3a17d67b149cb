"""A page of a thread, as a browser saves it from XenForo (1 and 2) or phpBB (3)."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from dateutil import parser as dates
from django.utils.translation import gettext as _

from campaigns.old_threads.formatting import as_markdown
from campaigns.old_threads.posts import OldPost, Page
from rules.errors import Invalid


class Forum(NamedTuple):
    """Where it keeps each thing, as CSS selectors."""

    post: str
    body: str
    byline: str
    title: str


FORUMS = (
    Forum(
        "article.message[data-author]",
        ".message-body .bbWrapper",
        ".message-attribution",
        "h1.p-title-value",
    ),
    Forum("li.message[data-author]", ".messageText", ".messageMeta", ".titleBar h1"),
    Forum("div.post[id^=p]", ".postbody .content", "p.author", "h2.topic-title, #page-body h2"),
)
FOR_A_FEW = re.compile(r"(?i)private|hidebox|--hid(?:e|den)\b")  # the classes that add-ons use


def read_page(html: str) -> Page:
    soup = BeautifulSoup(html, "html.parser")
    try:
        forum = next((each for each in FORUMS if soup.select_one(each.post)), None)
        if forum is None:
            raise Invalid(
                _("There are no posts here, in the shape that XenForo or phpBB gives them.")
            )
        title = soup.select_one(forum.title)
        page = Page(" ".join(title.get_text().split()) if title else "")
        page.posts += (_post(forum, each, page) for each in soup.select(forum.post))
        return page
    finally:
        soup.decompose()  # Its parts refer to each other, so many pages would pile up.


def _post(forum: Forum, post: Tag, page: Page) -> OldPost:
    body, byline = post.select_one(forum.body), post.select_one(forum.byline)
    number = re.search(r"[0-9]{1,18}", str(post.get("id") or post.get("data-content", "")))
    signed = byline.select_one("strong") if byline else None
    author = str(post.get("data-author", "")) or (signed.get_text() if signed else "")
    if not (body and number and author.strip()):
        message = _("Line %(line)d: this post lacks its words, its author or its number.")
        raise Invalid(message % {"line": post.sourceline or 1})
    is_secret = body.find(class_=FOR_A_FEW) is not None
    at = _stamped(byline) if byline else None
    if byline and at is None and (at := _written(byline)):
        page.has_local_times = True
    try:
        return OldPost(int(number[0]), author, at, as_markdown(body), is_secret=is_secret)
    except RecursionError:
        message = _("Line %(line)d: this post's markup is nested too deeply.")
        raise Invalid(message % {"line": post.sourceline or 1}) from None


def _stamped(byline: Tag) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        if exact := byline.select_one("time[datetime]"):
            return dates.isoparse(str(exact["datetime"]))
        if exact := byline.select_one("[data-time]"):
            return datetime.fromtimestamp(int(str(exact["data-time"])), UTC)
    return None


def _written(byline: Tag) -> datetime | None:
    """Older versions give only words, such as "Mon Jan 05, 2015 3:04 pm"."""
    titled = byline.select_one(".DateTime[title]")
    words = str(titled["title"]) if titled else byline.get_text().rpartition("»")[2]
    with suppress(ValueError, OverflowError):
        # "Today" and the like name no year, and would be taken for the day of the import.
        if re.search(r"\d{4}", words):
            return dates.parse(words.strip()[:60], ignoretz=True)
    return None
