"""What leaves the campaign is what any member may see, whoever sends it out."""

import secrets
from base64 import b64encode

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.play.access import Seat
from campaigns.transactions import writing
from rules.errors import Unknown
from rules.log import target
from rules.people import ANY_MEMBER
from rules.visibility import Seen

OVERLAY, PARTY = "overlay", "party"


def outside_view(campaign: Campaign) -> Seat:
    return Seat(campaign, ANY_MEMBER)


def switch_links(seat: Seat, *, on: bool) -> None:
    """Turning them off revokes every link for good."""
    seat.play.require_gm(_("Only the GM can turn public links on or off."))
    if on != bool(seat.campaign.public_key):
        seat.campaign.public_key = secrets.token_hex(32) if on else ""
        with writing():
            seat.campaign.save(update_fields=["public_key"])


def public_path(campaign: Campaign, stored_as: str, record_id: str) -> str | None:
    if not campaign.public_key:
        return None
    code = _code(campaign, stored_as, record_id)
    return reverse("public", args=[campaign.id, stored_as, record_id, code])


def overlay_path(campaign: Campaign, who: str = PARTY) -> str | None:
    """`who` is a character's id, or the party."""
    if not campaign.public_key:
        return None
    return reverse("overlay", args=[campaign.id, who, _code(campaign, OVERLAY, who)])


def open_link(campaign_id: str, stored_as: str, record_id: str, code: str) -> Seat:
    campaign = (
        Campaign.objects.filter(id=campaign_id, deleted_at=None).exclude(public_key="").first()
    )
    if not (campaign and constant_time_compare(code, _code(campaign, stored_as, record_id))):
        raise Unknown(_("This link is mistyped, or the GM has revoked it."))
    return outside_view(campaign)


def embedded_portraits(campaign: Campaign, sheets: list[Seen]) -> list[str]:
    """In Base64 for the page itself, since a portrait's own address needs a sign-in."""
    wanted = campaign.characters.filter(portraits__in=[each.portrait for each in sheets])
    images = dict(wanted.values_list("portraits", "portraits__image"))
    return [b64encode(images.get(each.portrait, b"")).decode() for each in sheets]


def _code(campaign: Campaign, stored_as: str, record_id: str) -> str:
    """Each link is signed by itself, so that one can't be edited into another."""
    signed = salted_hmac(
        "public", target(stored_as, record_id), campaign.public_key, algorithm="sha256"
    )
    return signed.hexdigest()[:24]
