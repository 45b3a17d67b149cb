"""An entry as a roleplay channel would have it, within Discord's limits."""

import re

from django.utils.translation import gettext as _

from campaigns.sharing.markup import MARKDOWN
from rules.visibility import SeenEntry

LONGEST_MESSAGE, LONGEST_NAME = 2000, 80
ROOM_FOR_MARKS = 8
FORBIDDEN_IN_A_NAME = re.compile(r"(?i)(dis(?=cord)|cly(?=de))")
SPOILER = re.compile(r"(?<!\\)(?:\\\\)*\|\|")


def name_of(entry: SeenEntry) -> str:
    name = entry.speaker.name if entry.speaker else entry.by_name
    return fitted(FORBIDDEN_IN_A_NAME.sub(r"\1·", name).strip(), LONGEST_NAME) or "Bellpull"


def messages_of(entry: SeenEntry) -> list[str]:
    """None, for a post that was taken back."""
    is_post = entry.action == "post"
    if is_post and (entry.deleted or entry.undone):
        return []
    lines = [MARKDOWN.post(entry.text) if is_post else MARKDOWN.sentence(entry.text)]
    lines += [MARKDOWN.note(entry.note)] if entry.note else []
    # Whatever the text has been edited to say, these are the dice that fell.
    small = [f"{r.expression}: {r.working} = {r.total}" for r in entry.rolls if is_post]
    flags = {
        _("typed dice"): entry.typed,
        _("out of character"): entry.result.get("ooc"),
        _("undone"): entry.undone,
    }
    small += filter(None, [", ".join(name for name, raised in flags.items() if raised)])
    lines += (f"-# {MARKDOWN.sentence(each)}" for each in small)
    return split("\n".join(filter(None, lines)).strip() or "…")


def fitted(text: str, longest: int) -> str:
    """Counted in UTF-16, where an emoji is two, so that it fits however Discord counts."""
    return text[:longest].encode("utf-16-le")[: 2 * longest].decode("utf-16-le", "ignore")


def split(text: str) -> list[str]:
    """Between paragraphs if it can be, or else lines, or else words."""
    parts = []
    while text != fitted(text, LONGEST_MESSAGE):
        most = fitted(text, LONGEST_MESSAGE - ROOM_FOR_MARKS)
        breaks = (most.rfind(gap, len(most) // 2) for gap in ("\n\n", "\n", " "))
        # Failing those, not inside an escape or a spoiler's mark.
        end = next((at for at in breaks if at > 0), len(most.rstrip("\\|")) or len(most))
        part, text = text[:end], text[end:].lstrip()
        if len(SPOILER.findall(part)) % 2:  # Cut in two, a spoiler would show.
            part, text = f"{part}||", f"||{text}"
        parts.append(part)
    return [each for each in (*parts, text) if each.strip()]
