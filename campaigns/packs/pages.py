"""The page on which a GM saves a pack, or loads one."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Campaign
from campaigns.packs.sources import from_campaign, from_upload, pack_file
from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import page, refused, seated
from rules.alphabet import alphabetical
from rules.errors import Invalid, Problem
from rules.packs.loading import RULESET, Fate, contents_of, load_pack
from rules.packs.pack import Pack, Packable, Selection, as_packed, heading_of, key_of, packables
from rules.people import Role
from rules.tables import Table
from rules.validation import parse


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.play.require_gm(_("Only the GM can save or load a pack."))
    others = Campaign.objects.filter(
        memberships__account=seat.actor.id, memberships__role=Role.GM, deleted_at=None
    ).exclude(id=seat.campaign.id)
    return page(
        request,
        seat,
        "packs/index.html",
        shelves=_shelves(seat),
        has_house_rules=bool(seat.play.campaign.house_rules),
        others=sorted(others.values("id", "name"), key=lambda each: alphabetical(each["name"])),
    )


def _shelves(seat: Seat) -> list[tuple[str, list[tuple[Packable, bool]], int]]:
    """Each heading, its things, and how many are the GM's own. Those start ticked."""
    starters = {key_of(each): as_packed(each) for each in seat.game.starter_library()}
    shelves = defaultdict(list)
    for each in sorted(packables(seat.play), key=lambda e: (heading_of(e), alphabetical(e.name))):
        unchanged = starters.get(key_of(each)) == as_packed(each)
        starter = each.starter if isinstance(each, Table) else unchanged
        shelves[heading_of(each)].append((each, not starter))
    return [(name, things, sum(own for _each, own in things)) for name, things in shelves.items()]


@require_POST
def save(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    given = {
        "name": request.POST.get("name", ""),
        "library": request.POST.getlist("library"),
        "tables": request.POST.getlist("table"),
        **{flag: flag in request.POST for flag in ("house_rules", "ruleset")},
    }
    return pack_file(seat_at(request, campaign_id), parse(Selection, given))


@require_POST
@seated
def load(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Choosing a file or a campaign previews it, and the preview's button loads what is ticked."""
    seat.play.require_gm(_("Only the GM can load a pack."))
    try:
        pack = _chosen(request, seat)
        contents = contents_of(seat.play, pack)
        if "confirmed" not in request.POST:
            parts = [each for each in contents.parts if each.fate is not Fate.SAME]
            same = len(contents.parts) - len(parts)
            return page(request, seat, "packs/preview.html", name=pack.name, parts=parts, same=same)
        left_out = {each.key for each in contents.parts} - set(request.POST.getlist("take"))
        params = {"pack": pack.model_dump(mode="json"), "leave_out": sorted(left_out)}
        perform(seat, load_pack, params, key=idempotency_key(request))
    except Problem as problem:
        return refused(request, problem)
    messages.success(request, _("The pack is loaded. One undo, at the table, takes it all back."))
    changed = "rules" if RULESET in request.POST.getlist("take") else "library"
    return HttpResponseClientRedirect(reverse(changed, args=[seat.campaign.id]))


def _chosen(request: HttpRequest, seat: Seat) -> Pack:
    if other := request.POST.get("campaign"):
        if "file" in request.FILES:
            raise Invalid(
                _("You have chosen a file and a campaign. Reload, or set the campaign to “—”.")
            )
        return from_campaign(request, other, seat)
    if "file" not in request.FILES:
        raise Invalid(_("Choose a pack's file, or a campaign."))
    return from_upload(request.FILES.getlist("file")[0])
