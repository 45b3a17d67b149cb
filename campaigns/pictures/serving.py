from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from rules.errors import Unknown
from rules.pictures import visible_picture

WEBP = "image/webp"


def picture_bytes(seat: Seat, picture_id: str, *, small: bool = False) -> bytes | None:
    """None if there is no such picture that this reader may see."""
    if not visible_picture(seat.play, picture_id):
        return None
    found = seat.campaign.pictures.filter(id=picture_id)
    content = found.values_list("small" if small else "image", flat=True).first()
    return None if content is None else bytes(content)


def picture_response(
    request: HttpRequest, seat: Seat, picture_id: str, *, small: bool = False
) -> HttpResponse:
    """A browser keeps it but asks each time, since who may see it can change."""
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{picture_id}"'}
    is_kept = headers["ETag"] in request.headers.get("If-None-Match", "")
    if is_kept and visible_picture(seat.play, picture_id):
        return HttpResponseNotModified(headers=headers)
    content = picture_bytes(seat, picture_id, small=small)
    if content is None:
        raise Unknown(_("There is no such picture in this campaign."))
    return HttpResponse(content, WEBP, headers=headers)
