from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.pictures.serving import picture_response
from campaigns.play.access import seat_at


@require_safe
def picture(
    request: HttpRequest, campaign_id: str, picture_id: str, small: bool = False
) -> HttpResponse:
    return picture_response(request, seat_at(request, campaign_id), picture_id, small=small)
