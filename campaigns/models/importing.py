from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign


class ImportProgress(models.Model):
    """How far an import has got. In the database, since any of several servers may be asked."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    done = models.PositiveIntegerField(default=0)  # entries saved, of the campaign's `seq`
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Import of {self.campaign}"
