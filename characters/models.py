from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.ids import OpaqueIdModel
from campaigns.models import Campaign, Document, Mansion, Party, Picture
from campaigns.models.document import DocumentQuerySet
from campaigns.models.record import OfKind
from rules.maid.sheets import kinds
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

    objects: ClassVar[models.Manager[Self]] = DocumentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def stored_as(self) -> str:
        return Sheet.stored_as

    @property
    def sheet(self) -> Sheet:
        """All of it, as its game's own class. A reader gets it only through `play.show`."""
        return self._record(Sheet)

    @property
    def party(self) -> Party | None:
        return self.campaign.parties.filter(id=self.data.get("party")).first()


class Maid(Character):
    KIND = kinds.Maid.kind_key()
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    @property
    def sheet(self) -> kinds.Maid:
        return self._record(kinds.Maid)

    @property
    def mansion(self) -> Mansion:
        return self.campaign.mansion


class Butler(Character):
    KIND = kinds.Butler.kind_key()
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    @property
    def sheet(self) -> kinds.Butler:
        return self._record(kinds.Butler)

    @property
    def mansion(self) -> Mansion:
        return self.campaign.mansion


class Master(Character):
    KIND = kinds.Master.kind_key()
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    @property
    def sheet(self) -> kinds.Master:
        return self._record(kinds.Master)

    @property
    def mansion(self) -> Mansion:
        return self.campaign.mansion


class Portrait(OpaqueIdModel):
    """Never changed once saved: browsers can keep it, and undo can go back to it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits")
    image = models.BinaryField()  # the square
    # The whole picture. The first release kept none, and it may have been removed to free room.
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="portraits")
    crop = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Portrait of {self.character}"
