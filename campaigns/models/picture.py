from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.ids import OpaqueIdModel
from campaigns.models.campaign import Campaign


class Picture(OpaqueIdModel):
    """A WebP, in two sizes. It is never changed once saved, so browsers can keep it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    uploader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # the bytes of both, which count against the quota
    # Last, since SQLite reads through a row to reach a later column.
    small = models.BinaryField()
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.id])
