"""Reading what a page has drawn."""

import re
from html import unescape

from django.utils.html import strip_tags


def words(html):
    """The text that a reader sees, on one line."""
    return " ".join(unescape(strip_tags(html)).split())


def headings(response, tag="h1"):
    return [words(each) for each in re.findall(rf"<{tag}\b.*?</{tag}>", response.text, re.S)]
