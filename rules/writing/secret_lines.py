"""Takes a post apart at its :::secret lines. Whatever is in doubt is refused, never shown."""

import re
from typing import NamedTuple

from rules.campaign import Member
from rules.errors import Invalid
from rules.play import Play
from rules.text import _
from rules.writing.syntax import folded, outside_code

MOST_SECRETS = 20
OPENS, SHUTS = ":::secret", ":::"

_MARK = r"[:：]{3}[ \t]*secret"
# Even in a block of code, which may only have been left open by mistake.
_OPENING = re.compile(rf"\s*[:：]*?{_MARK}(?![\w-])[:：]?(.*)", re.IGNORECASE)
CLOSING = re.compile(r"\s*[:：]{3,}\s*")
_ANYWHERE = re.compile(_MARK, re.IGNORECASE)


class Stretch(NamedTuple):
    source: str
    readers: dict[str, str] | None = None  # None unless it is secret


def count_marks(text: str) -> int:
    return len(_ANYWHERE.findall(text))


def stretches(play: Play, text: str) -> list[Stretch]:
    """In order. The open ones join up into the post that the others get, with no gap left."""
    if not _ANYWHERE.search(text):
        return [Stretch(text)]
    found: list[Stretch] = []
    started = spaced = False
    for names, lines in checked_blocks(text, MOST_SECRETS):
        words = _trimmed(lines)
        if names is not None:
            readers = readers_named(play, names)
            found += [Stretch(words, readers)] if words else []
            continue
        spaced |= bool(lines) and not lines[0].strip()
        if words:
            found.append(Stretch(("\n\n" if spaced else "\n") * started + words))
            started, spaced = True, not lines[-1].strip()
    if not found:
        raise Invalid(_("Write something first."), field="text")
    return found


def checked_blocks(text: str, most: int) -> list[tuple[str | None, list[str]]]:
    """Each run of lines, with the names after its :::secret if it has one."""
    blocks: list[tuple[str | None, list[str]]] = [(None, [])]
    for line in re.split(r"\r\n?|\n", text):
        in_secret = blocks[-1][0] is not None
        if opening := _OPENING.match(line):
            if in_secret:
                message = _("One secret can't hold another. End the first with a line of :::")
                raise Invalid(message, field="text")
            if len(blocks) > 2 * most:
                message = _("One text can hold {limit} secrets at most.", limit=most)
                raise Invalid(message, field="text")
            blocks.append((opening[1], []))
        elif in_secret and CLOSING.fullmatch(line):
            blocks.append((None, []))
        else:
            blocks[-1][1].append(line)
    for source in ("\n".join(lines) for _names, lines in blocks):
        if _ANYWHERE.search(source) and _ANYWHERE.search(outside_code(source)):
            raise Invalid(_("Put :::secret at the start of a line of its own."), field="text")
    return blocks


def _trimmed(lines: list[str]) -> str:
    written = [place for place, line in enumerate(lines) if line.strip()]
    return "\n".join(lines[written[0] : written[-1] + 1]) if written else ""


def readers_named(play: Play, names: str) -> dict[str, str]:
    members = {folded(each.username): each for each in play.all(Member)}
    readers = {}
    for name in names.replace(",", " ").split():
        member = members.get(folded(name)) or members.get(folded(name.removeprefix("@")))
        if member is None:
            message = _(
                "No member is named “{name}”. After :::secret, put only the names of those who "
                "may read it, and start the secret on the next line.",
                name=name[:150],
            )
            raise Invalid(message, field="text")
        readers[member.id] = member.username
    return readers
