"""A character as the API gives it."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema

from campaigns.play.access import Seat
from campaigns.views.links import link
from campaigns.views.records import RecordView
from rules.fields import Json
from rules.sheets import Sheet
from rules.visibility import Seen

CHARACTER = Sheet.stored_as


@extend_schema(tags=["characters"])
class CharacterView(RecordView):
    moving_fields = ("portrait_url",)

    def added_fields(self, seat: Seat, seen: Seen) -> Json:
        portrait = seen.portrait and link(self.request, reverse("api:portrait", args=[seen.id]))
        return super().added_fields(seat, seen) | {"game": seat.game.key, "portrait_url": portrait}
