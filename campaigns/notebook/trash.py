"""Pages that were deleted in the last 30 days can be brought back."""

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.trash.restoring import KEPT_FOR, Deleted
from rules.errors import Unknown
from rules.notebook import editing
from rules.notebook.page import Page


def deleted_pages(seat: Seat) -> list[Deleted]:
    """Those that this member may bring back, newest first."""
    lately = timezone.now() - KEPT_FOR
    found = seat.campaign.records.filter(kind=Page.stored_as, deleted_at__gt=lately)
    if not seat.actor.is_gm:
        found = found.filter(data__author=seat.actor.id)
    return [
        Deleted(row.id, str(row), row.deleted_at)
        for row in found.order_by("-deleted_at").iterator()
        if row.deleted_at and (seat.actor.is_gm or editing.may_restore(seat.play, row.id))
    ]


def restore_page(seat: Seat, page_id: str) -> None:
    if all(each.id != page_id for each in deleted_pages(seat)):
        raise Unknown(_("There is no such deleted page."))
    perform(seat, editing.restore_page, {"page": page_id})
