from typing import Literal

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Picture
from campaigns.pictures import keeping
from campaigns.pictures.serving import WEBP, picture_response
from campaigns.play.access import seat_at
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import query
from campaigns.views.links import link
from campaigns.views.openapi import FLAG, TEXT, UPLOAD, WHOLE, holding, page_of
from campaigns.views.paging import Paging, paged
from rules.fields import Json, Model

PICTURE = {"id": TEXT, "url": TEXT, "width": WHOLE, "height": WHOLE}
LISTED = PICTURE | {"bytes": WHOLE, "uploader": {"type": ["string", "null"]}, "in_use": FLAG}
PAGE = holding(page_of(holding(LISTED))["properties"] | {"used": WHOLE, "quota": WHOLE})


class Size(Model):
    size: Literal["whole", "small"] = Field("whole", description="Up to 2,048 pixels, or 640.")


def _represent(request: Request, picture: Picture) -> Json:
    url = link(request, reverse("api:picture", args=[picture.campaign_id, picture.id]))
    return {"id": picture.id, "url": url, "width": picture.width, "height": picture.height}


@extend_schema(tags=["pictures"])
class PictureList(ApiView):
    parser_classes = [MultiPartParser]

    @takes_query(Paging)
    @extend_schema(operation_id="list_pictures", responses={200: PAGE})
    def get(self, request: Request, campaign_id: str) -> Response:
        """Those that you added, or for a GM all of them, with the bytes that they take."""
        seat = seat_at(request, campaign_id)

        def listed(each: Picture) -> Json:
            more = {"bytes": each.size, "uploader": each.uploader_id}
            return _represent(request, each) | more | {"in_use": keeping.in_use(seat, each.id)}

        response = paged(request, keeping.removable(seat), listed)
        response.data |= keeping.room(seat)._asdict()
        return response

    @extend_schema(operation_id="create_picture", request=UPLOAD, responses={201: holding(PICTURE)})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Upload a JPEG, PNG, WebP, GIF, AVIF or HEIC of up to 20 MB."""
        picture = keeping.add_picture(seat_at(request, campaign_id), request.FILES.get("file"))
        return Response(_represent(request, picture), status=201)


@extend_schema(tags=["pictures"])
class PictureDetail(ApiView):
    @takes_query(Size)
    @extend_schema(operation_id="get_picture", responses={(200, WEBP): bytes})
    def get(self, request: Request, campaign_id: str, picture_id: str) -> HttpResponse:
        """The picture, if you added it, are a GM, or may see something that shows it."""
        seat, small = seat_at(request, campaign_id), query(request, Size).size == "small"
        return picture_response(request, seat, picture_id, small=small)

    @extend_schema(operation_id="delete_picture", responses={204: None})
    def delete(self, request: Request, campaign_id: str, picture_id: str) -> Response:
        """Remove it for good, to free its room. Its uploader's, or a GM's."""
        keeping.remove_picture(seat_at(request, campaign_id), picture_id)
        return Response(status=204)
