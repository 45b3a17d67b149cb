"""The floor: bare views, with no middleware, on our server and database settings."""

from django.db.models import F
from django.http import JsonResponse
from django.urls import include, path
from django.utils import timezone

from campaigns.models import Campaign, Record
from campaigns.transactions import writing
from characters.models import Character


def read(request, character_id):
    return JsonResponse(Character.objects.get(id=character_id).data)


def write(request, campaign_id):
    with writing():
        Campaign.objects.filter(id=campaign_id).update(version=F("version") + 1)
        Record.objects.create(campaign_id=campaign_id, kind="floor", deleted_at=timezone.now())
    return JsonResponse({})


urlpatterns = [
    path("read/<character_id>/", read),
    path("write/<campaign_id>/", write),
    path("site/", include("bellpull.urls")),  # `serve` prints its addresses
]
