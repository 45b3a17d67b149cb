"""A forum's tags for secrets mean nothing here, so the pages refuse them and show nobody."""

import re

from rules.errors import Invalid
from rules.fields import Json
from rules.text import _
from rules.writing.syntax import outside_code

TAGS = ("private", "secret", "hide", "hidden")
ENDING = r"(?:=[^\]\n]{0,100})?\](?!\()| to [^\]\n:]{1,100}:"  # or as in [Private to Ada: words]
# Not a [[link]] or a [link](…) that happens to have such a name.
TAG = re.compile(rf"(?<![\[\\])\[/?({'|'.join(TAGS)})(?:{ENDING})", re.IGNORECASE)
READ_BY_OTHERS = ("text", "description", "note", "notes", "summary")


def refuse_forum_secrets(form: Json) -> None:
    for name in READ_BY_OTHERS:
        text = str(form.get(name, ""))
        if TAG.search(text) and (found := TAG.search(outside_code(text))):
            message = _(
                "[{tag}] hides nothing here. A secret goes in a post or a notebook page, between "
                "a line of :::secret and a line of :::"
            )
            raise Invalid(message.format(tag=found[1]), field=name)
