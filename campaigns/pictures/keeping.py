"""Adding and removing a campaign's pictures, within its quota. Neither leaves an entry."""

from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count, QuerySet, Sum
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Picture
from campaigns.pictures.redraw import SMALL, WHOLE
from campaigns.pictures.uploads import Drawn, by_its_name, draw_upload
from campaigns.play.access import Seat
from campaigns.play.perform import lock
from campaigns.transactions import writing
from rules.errors import Forbidden, Refusal, Unknown
from rules.pictures import is_shown, visible_picture
from rules.sheets import Sheet

QUOTA = 250 * 2**20  # so that an export of them all can be imported
MOST_PICTURES = 10_000


class NoRoom(Refusal):
    pass


class Room(NamedTuple):
    used: int
    quota: int


def add_picture(seat: Seat, upload: "UploadedFile[bytes] | None") -> Picture:
    if not seat.actor.plays:
        raise Forbidden(_("Spectators can only watch."))
    whole, small = draw_upload(upload, WHOLE, SMALL)
    with by_its_name(upload):
        return keep(seat, whole, small)


def keep(seat: Seat, whole: Drawn, small: Drawn) -> Picture:
    """The same picture from the same person is kept once, so a repeated request does no harm."""
    picture = new_picture(seat.campaign, seat.actor.id, whole, small)
    with writing():
        pictures = lock(seat.campaign.id).pictures
        alike = pictures.filter(uploader=seat.actor.id, size=picture.size, image=whole.webp)
        if kept := alike.defer("image", "small").first():
            return kept
        taken = pictures.aggregate(count=Count("id"), size=Sum("size", default=0))
        if taken["size"] + picture.size > QUOTA or taken["count"] >= MOST_PICTURES:
            message = _(
                "This campaign has no room for it: its pictures can take %(quota)d MB, and number "
                "%(most)d. Remove some on the Pictures page."
            )
            raise NoRoom(message % {"quota": QUOTA >> 20, "most": MOST_PICTURES}, field="file")
        picture.save(force_insert=True)
    return picture


def new_picture(campaign: Campaign, uploader_id: str, whole: Drawn, small: Drawn) -> Picture:
    return Picture(
        campaign=campaign,
        uploader_id=uploader_id,
        width=whole.width,
        height=whole.height,
        size=len(whole.webp) + len(small.webp),
        small=small.webp,
        image=whole.webp,
    )


def removable(seat: Seat) -> QuerySet[Picture]:
    """One's own, or for a GM all of them. Newest first, and without their pixels."""
    pictures = seat.campaign.pictures.defer("image", "small").order_by("-created_at", "id")
    return pictures if seat.actor.is_gm else pictures.filter(uploader=seat.actor.id)


def room(seat: Seat) -> Room:
    """A player learns only what their own take, since the rest would tell of the GM's secrets."""
    return Room(removable(seat).aggregate(used=Sum("size", default=0))["used"], QUOTA)


def in_use(seat: Seat, picture_id: str) -> bool:
    """As far as this reader can see."""
    cropped = seat.campaign.characters.filter(portraits__picture=picture_id)
    for character_id, portrait_id in cropped.values_list("id", "portraits"):
        sheet = seat.play.find(Sheet, character_id)
        if sheet and sheet.sight(seat.actor) and sheet.portrait == portrait_id:
            return True
    return is_shown(seat.play, picture_id)


def remove_picture(seat: Seat, picture_id: str) -> None:
    """For good. Whatever showed it goes without."""
    if not visible_picture(seat.play, picture_id):
        raise Unknown(_("There is no such picture in this campaign."))
    with writing():
        if not removable(seat).filter(id=picture_id).delete()[0]:
            raise Forbidden(_("Only the GM, or whoever added a picture, can remove it."))
