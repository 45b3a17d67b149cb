"""A forum's tags for secrets mean nothing here, so the pages refuse them and show nobody."""

import re

from rules.errors import Invalid
from rules.text import _
from rules.writing.syntax import outside_code

TAGS = ("private", "secret", "hide")
CLOSING = re.compile(rf"\[/({'|'.join(TAGS)})\]", re.IGNORECASE)


def refuse_forum_secrets(text: str) -> None:
    if CLOSING.search(text) and (found := CLOSING.search(outside_code(text))):
        message = _(
            "[{tag}] hides nothing here. Put those words between a line of :::secret and a line "
            "of ::: instead."
        )
        raise Invalid(message.format(tag=found[1]), field="text")
