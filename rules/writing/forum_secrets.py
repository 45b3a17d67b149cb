"""A forum's tags for secrets mean nothing here, so the pages refuse them and show nobody."""

import re
from collections.abc import Iterator

from rules.errors import Invalid
from rules.fields import Json
from rules.text import _
from rules.writing.syntax import outside_code

TAGS = ("private", "secret", "hide", "hidden")
_READERS = r" to [^\[\]\n:]{1,100}"
# As in [Private: words], [Private to Ada: words] and [Private to Ada] words.
BEFORE_WORDS = rf"(?:(?:{_READERS})? ?:(?![^\[\]\n]{{0,200}}\]\()|(?<=private){_READERS}\](?!\():?)"
ENDING = rf"(?:=[^\]\n]{{0,100}})?\](?!\()|{BEFORE_WORDS}"
# Not a [[link]] or a [link](…) that happens to have such a name.
TAG = re.compile(rf"(?<![\[\\])\[/?({'|'.join(TAGS)})(?:{ENDING})", re.IGNORECASE)
# Secret already, or a name. In a list of names, such a tag hides that line's character.
EXEMPT = ("gm_notes", "private_notes", "name", "title", "names")


def refuse_forum_secrets(form: Json) -> None:
    for name, value in form.items():
        for text in _texts(name, value):
            if TAG.search(text) and (found := TAG.search(outside_code(text))):
                message = _(
                    "[{tag}] hides nothing here. Only posts and notebook pages hold secrets: "
                    "put one between a line of :::secret and a line of :::"
                )
                raise Invalid(message.format(tag=found[1]), field=name)


def _texts(name: str, value: object) -> Iterator[str]:
    if name in EXEMPT:
        return
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _texts(key, each)
    elif isinstance(value, list):
        for each in value:
            yield from _texts(name, each)
