from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.ids import OpaqueIdModel
from campaigns.models import Campaign, Document
from campaigns.models.record import OfKind
from rules.sheets import Sheet


class Character(Document):
    """A sheet of any game. Its fields are in `data`, as its class in `rules` defines them."""

    columns = {"kind": "kind", "name": "name", "owner": "owner_id"}

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=100)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="characters"
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def stored_as(self) -> str:
        return Sheet.stored_as


class Maid(Character):
    KIND = "maid"
    objects: ClassVar[OfKind] = OfKind()

    class Meta:
        proxy = True


class Butler(Character):
    KIND = "butler"
    objects: ClassVar[OfKind] = OfKind()

    class Meta:
        proxy = True


class Master(Character):
    KIND = "master"
    objects: ClassVar[OfKind] = OfKind()

    class Meta:
        proxy = True


class Portrait(OpaqueIdModel):
    """Never changed once saved: browsers can keep it, and undo can go back to it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"
