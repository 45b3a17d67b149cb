"""Tags that draw an entry of the log."""

import logging

from django import template
from django.template import Context
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.directory import directory_for
from campaigns.notebook.post_links import PostLinks, links_in_post
from campaigns.templatetags.display import first_of
from campaigns.templatetags.live import apart
from campaigns.text.right_to_left import html_in_order
from rules.campaign import Scene
from rules.changes import lines_by_subject, news_from_the_clock
from rules.log import Audience
from rules.text import listed
from rules.visibility import SeenEntry

logger = logging.getLogger(__name__)
register = template.Library()

PLAIN = "log/entries/plain.html"
MOST_DICE_DRAWN = 100  # in one entry
IN_THE_LOG = "log/entry_in_full.html"
FLAGS = ("bare", "draft", "public")  # all that an entry's template is told of its page


@register.simple_tag(takes_context=True)
def draw_entry(context: Context, in_full: str, as_text: str) -> SafeString:
    """Draws the context's entry with the first template, or if that fails with the second."""
    entry: SeenEntry = context["entry"]
    if in_full != IN_THE_LOG:
        return _draw(context, entry, in_full, as_text)
    values: dict[str, object] = {"entry": entry}
    values |= {name: bool(context.get(name)) for name in FLAGS}
    if entry.action == "post" and not context.get("public"):
        values["post_links"] = _links(context, entry)
    return apart(context, in_full, values, lambda alone: _draw(alone, entry, in_full, as_text))


def _links(context: Context, entry: SeenEntry) -> PostLinks:
    """A stream has no seat, and says who is reading."""
    if seat := context.get("seat"):
        return links_in_post(seat.campaign.id, directory_for(seat), entry, seat.actor)
    if directory := context.get("directory"):
        return links_in_post(context["campaign"].id, directory, entry, context["reader"])
    return PostLinks()


def _draw(context: Context, entry: SeenEntry, in_full: str, as_text: str) -> SafeString:
    dice = sum(len(roll.dice) for roll in entry.rolls)
    try:
        with context.push(dice_as_text=dice > MOST_DICE_DRAWN):
            html = first_of(context, in_full)
    except Exception:
        logger.exception(
            "Entry %s of campaign %s can't be drawn.", entry.seq, context["campaign"].id
        )
        html = first_of(context, as_text)
    return mark_safe(html_in_order(html))


@register.simple_tag(takes_context=True)
def entry_body(context: Context, entry: SeenEntry) -> SafeString:
    """An action may have a template of its own. It gets `result` as stored, and `outcome` typed."""
    if not entry.carried_out:
        return first_of(context, PLAIN)
    game, _slash, name = entry.carried_out.rpartition("/")
    outcome = SimpleLazyObject(lambda: context["campaign"].rules.result_of(entry))
    try:
        with context.push(result=entry.result, outcome=outcome):
            return first_of(context, f"{game or 'log'}/entries/{name}.html", PLAIN)
    except Exception:
        # An imported result came from elsewhere, and may not be what its template expects.
        if not entry.imported:
            raise
        return first_of(context, PLAIN)


@register.filter
def looks(entry: SeenEntry) -> str:
    """Its classes: bookkeeping is set aside, and a character's change of status stands out."""
    applies = {
        "undone": entry.undone,
        "secret": entry.audience is not Audience.EVERYONE,
        "turning": entry.turning,
        "aside": not (entry.turning or entry.rolls or entry.speaker or entry.action == "post"),
    }
    return " ".join(name for name, so in applies.items() if so)


@register.filter
def change_lines(entry: SeenEntry) -> list[str]:
    told = (change for change in entry.changes if not change.by_clock)
    if entry.action == "post":  # That its speaker has come to the scene goes without saying.
        told = (change for change in told if Scene.stored_as not in (change.kind, change.field))
    return lines_by_subject(told)


@register.filter
def clock_lines(entry: SeenEntry) -> list[str]:
    return news_from_the_clock(entry.changes)


@register.filter
def audience_words(entry: SeenEntry) -> str:
    if entry.glimpsed:
        return _("Part of a secret")
    if entry.audience is Audience.BLIND:
        return _("Blind: only the GM")
    # Its maker is named beside this, and may be the GM.
    return _("Only for %(names)s") % {"names": listed([*entry.reader_names, _("the GM")])}
