"""Words that were selected in a post become a page, or are added to one."""

from dataclasses import replace
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from pydantic import Field

from campaigns.forms.dialog import Dialog
from campaigns.forms.shapes import shape_of
from campaigns.log.reading import read_entry
from campaigns.notebook import reading, writing
from campaigns.notebook.editor import turn_to
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.views.pages import done, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules import text
from rules.errors import Problem
from rules.fields import Id, Json, Line, Model, Option, Options, Prose
from rules.log import Audience
from rules.notebook.editing import add_pages
from rules.validation import parse
from rules.visibility import SeenEntry
from rules.writing.forum_secrets import refuse_forum_secrets
from rules.writing.secret_lines import OPENS, SHUTS

MOST_TITLE_WORDS = 6  # More than that is something said, and not a name.


class Clipping(Model):
    to_page: Annotated[Id, Options(lambda *_: ())] | None = Field(None, title=text._("Add it to"))
    title: Line = Field("", title=text._("Or make a page called"))
    words: Prose = Field("", title=text._("Text"))
    secret: bool = Field(False, title=text._("Only for you and the GM"))


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def clip(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    """The words come by POST, even to open the form: they may be long, or secret."""
    add_pages.check_role(seat.actor)
    entry, shape = read_entry(seat, seq, history=False), shape_of(Clipping)
    offered = Options(lambda *_: _editable(seat))
    shape = shape.joined({"to_page": replace(shape.children["to_page"], traits=(offered,))})
    dialog = Dialog(request, seat, shape, {})
    if "selected" in request.POST:
        dialog.draft = request.POST["selected"][:100]
        dialog.values = _first_values(seat, entry, request.POST["selected"])
    elif dialog.sent:
        try:
            return _save(seat, parse(Clipping, dialog.values), idempotency_key(request))
        except Problem as problem:
            dialog.problem = problem
    return dialog.draw(
        title=_("Into the notebook"), button=_("Save"), fields=["notebook/clip.html"]
    )


def _editable(seat: Seat) -> list[Option]:
    reader = seat.actor
    pages = reading.listings(seat)
    mine = (each for each in pages if reader.is_gm or each.shared or each.author == reader.id)
    return [Option(each.id, each.title) for each in mine]


def _first_values(seat: Seat, entry: SeenEntry, selected: str) -> Json:
    in_secret = entry.audience is not Audience.EVERYONE or bool(entry.secrets)
    values: Json = {"secret": seat.actor.is_gm or in_secret}
    if len(selected.split()) <= MOST_TITLE_WORDS and len(selected) <= 100:
        values["title"] = " ".join(selected.split()).strip('.,;:!?“”"')
        return values | {"words": ""}
    quoted = "\n".join(f"> {line}".rstrip() for line in selected.strip().splitlines())
    return values | {
        "words": f"{quoted}\n> — {entry.speaker.name if entry.speaker else entry.by_name}"
    }


def _save(seat: Seat, clipping: Clipping, key: str) -> HttpResponse:
    refuse_forum_secrets({"text": clipping.words})
    if not clipping.to_page:
        values = {"title": clipping.title, "text": clipping.words, "hidden": clipping.secret}
        return turn_to(seat, writing.add_page(seat, values, key=key))
    words = clipping.words or clipping.title
    words = f"{OPENS}\n{words}\n{SHUTS}" if clipping.secret else words
    writing.edit_page(seat, clipping.to_page, key=key, append=words)
    return done(
        _("Added to “%(title)s”.") % {"title": reading.listing(seat, clipping.to_page).title}
    )
