"""A portrait is a square, cropped from a whole picture that the campaign keeps."""

from contextlib import suppress
from typing import IO, Annotated

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.pictures import keeping, redraw
from campaigns.pictures.serving import WEBP
from campaigns.pictures.uploads import Drawn, draw, draw_upload
from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.transactions import writing
from characters.models import Portrait
from rules.common.cast import set_portrait
from rules.errors import Refusal, Unknown
from rules.fields import Model
from rules.sheets import Sheet

Fraction = Annotated[float, Field(ge=0, le=1)]


class Crop(Model):
    """The square of the whole picture that the round portrait shows."""

    x: Fraction = Field(redraw.FACE_AT[0], description="0 is at the left edge, and 1 at the right.")
    y: Fraction = Field(redraw.FACE_AT[1], description="0 is at the top, and 1 at the bottom.")
    size: float = Field(
        1, ge=0.1, le=1, description="Its side, as a share of the picture's shorter."
    )

    @property
    def cut(self) -> str:
        return f"{redraw.SQUARE} {self.x} {self.y} {self.size}"


def change_portrait(seat: Seat, character_id: str, upload: "UploadedFile[bytes] | None") -> None:
    seat.play.own(Sheet, character_id)  # before any work on the picture
    square, whole, small = draw_upload(upload, Crop().cut, redraw.WHOLE, redraw.SMALL)
    save_portrait(seat, character_id, square.webp, Crop(), (whole, small))


def save_portrait(
    seat: Seat, character_id: str, square: bytes, crop: Crop, sizes: tuple[Drawn, Drawn] | None
) -> None:
    """With no room for the whole picture, the square is still kept."""
    portrait = Portrait(character_id=character_id, image=square, crop=crop.model_dump())
    with writing():
        with suppress(keeping.NoRoom):
            portrait.picture = keeping.keep(seat, *sizes) if sizes else None
        _put_up(seat, portrait)


def crop_portrait(seat: Seat, character_id: str, crop: Crop) -> None:
    seat.play.own(Sheet, character_id)
    before = current_portrait(seat, character_id)
    if before is None or before.picture is None:
        raise Refusal(_("There is no whole picture to crop. Upload the portrait again."))
    if before.crop != crop.model_dump():
        [square] = draw(bytes(before.picture.image), crop.cut)
        values = {"image": square.webp, "crop": crop.model_dump(), "picture": before.picture}
        _put_up(seat, Portrait(character_id=character_id, **values))


def _put_up(seat: Seat, portrait: Portrait) -> None:
    with writing():
        portrait.save(force_insert=True)
        perform(seat, set_portrait, {"character": portrait.character_id, "portrait": portrait.id})


def remove_portrait(seat: Seat, character_id: str) -> None:
    perform(seat, set_portrait, {"character": character_id, "portrait": None})


def reencode(file: IO[bytes]) -> bytes:
    """A square that has no whole picture, as an export may hold."""
    return draw(file.read(), redraw.SQUARE)[0].webp


def current_portrait(seat: Seat, character_id: str) -> Portrait | None:
    sheet = seat.play.get(Sheet, character_id)
    return Portrait.objects.filter(character=sheet.id, id=sheet.portrait).first()


def portrait_response(
    seat: Seat, character_id: str, portrait_id: str | None = None
) -> HttpResponse:
    """A character's portrait, or an earlier one that the log still shows."""
    sheet = seat.play.get(Sheet, character_id)
    portrait = Portrait.objects.filter(character=sheet.id, id=portrait_id or sheet.portrait).first()
    if portrait is None:
        raise Unknown(_("This character has no portrait."))
    return _response(portrait.image, lasting=bool(portrait_id))


def whole_response(seat: Seat, character_id: str, portrait_id: str | None = None) -> HttpResponse:
    """Only the present portrait's, since nothing shows an earlier one whole."""
    portrait = current_portrait(seat, character_id)
    if portrait is None or portrait_id not in (None, portrait.id):
        raise Unknown(_("This character has no portrait."))
    return _response((portrait.picture or portrait).image, lasting=bool(portrait_id))


def _response(image: bytes | memoryview, *, lasting: bool) -> HttpResponse:
    caching = "private, max-age=31536000, immutable" if lasting else "private, no-cache"
    return HttpResponse(bytes(image), WEBP, headers={"Cache-Control": caching})
