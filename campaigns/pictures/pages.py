from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.pictures import keeping
from campaigns.pictures.serving import picture_response
from campaigns.play.access import Seat, seat_at
from campaigns.views.pages import page, seated
from rules.errors import Problem

ON_A_PAGE = 24


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    pictures = keeping.removable(seat).select_related("uploader")
    shown = Paginator(pictures, ON_A_PAGE).get_page(request.GET.get("page"))
    return page(
        request,
        seat,
        "pictures/index.html",
        shown=shown,
        pictures=[(each, keeping.in_use(seat, each.id)) for each in shown],
        room=keeping.room(seat),
    )


@require_POST
@seated
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For static/js/pictures/upload.js. A refusal is `{detail}`, as in the API."""
    try:
        added = keeping.add_picture(seat, request.FILES.get("file"))
    except Problem as problem:
        return JsonResponse({"detail": problem.detail}, status=problem.status)
    where = [seat.campaign.id, added.id]
    urls = {"url": reverse("picture", args=where), "small": reverse("small-picture", args=where)}
    size = {"width": added.width, "height": added.height}
    return JsonResponse({"id": added.id} | urls | size, status=201)


@require_POST
@seated
def remove(request: HttpRequest, seat: Seat, picture_id: str) -> HttpResponse:
    keeping.remove_picture(seat, picture_id)
    return HttpResponseClientRefresh()


@require_safe
def picture(
    request: HttpRequest, campaign_id: str, picture_id: str, small: bool = False
) -> HttpResponse:
    return picture_response(request, seat_at(request, campaign_id), picture_id, small=small)
