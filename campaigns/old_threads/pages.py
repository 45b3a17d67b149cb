from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaigns.old_threads import importing
from campaigns.old_threads.reading import Thread
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.views.pages import cast, page, refused, seated
from campaigns.views.policy import takes_imports
from rules.errors import Problem
from rules.imports import old_threads
from rules.imports.text_files import ENCODINGS
from rules.validation import parse

SHOWN = 3  # posts, in the preview
MOST_LISTED = 50


@takes_imports
@require_http_methods(["GET", "POST"])
@seated
def import_thread(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Choosing files previews them, and the preview's button imports them."""
    importing.require_importer(seat)
    if request.method == "GET":
        standing = seat.campaign.entries.filter(
            action=old_threads.import_thread.name, undone_by=None
        )
        earlier = standing.order_by("-seq").values("seq", "result")[:MOST_LISTED]
        return page(request, seat, "old_threads/import.html", earlier=earlier)
    sent = request.POST
    try:
        thread = importing.read_for(seat, request.FILES.getlist("file"), sent.get("encoding", ""))
        if "confirmed" not in sent:
            return _preview(request, seat, thread)
        chosen = zip(sent.getlist("author"), sent.getlist("character"), strict=False)
        given = {"name": sent.get("name", ""), "hidden": "hidden" in sent}
        authors = {author: character or None for author, character in chosen}
        choices = parse(importing.ThreadChoices, given | {"authors": authors})
        entry = importing.import_posts(seat, thread, choices, key=idempotency_key(request))
    except Problem as problem:
        return refused(request, problem)
    count = len(thread.posts)
    said = ngettext("%(count)d post is imported.", "%(count)d posts are imported.", count)
    hint = _("To take the thread back, open “Bring in an old thread” again.")
    messages.success(request, f"{said % {'count': count}} {hint}")
    return HttpResponseClientRedirect(
        f"{reverse('table', args=[seat.campaign.id])}?scene={entry.scene}"
    )


def _preview(request: HttpRequest, seat: Seat, thread: Thread) -> HttpResponse:
    suggested = importing.suggested(seat, thread)
    return page(
        request,
        seat,
        "old_threads/preview.html",
        thread=thread,
        authors=[(name, count, suggested[name]) for name, count in thread.authors],
        cast=[each for each in cast(seat) if not each.hidden],
        opening=thread.posts[:SHOWN],
        last=thread.posts[-1],
        encodings=ENCODINGS,
        chosen=request.POST.get("encoding", ""),
        read_as=thread.encoding,
    )
