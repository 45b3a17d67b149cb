"""Portraits are decoded and drawn afresh, so nothing of an upload survives but its pixels."""

from io import BytesIO
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from campaigns.access import Seat
from campaigns.perform import perform, writing
from characters.models import Portrait
from rules.common.casting import set_portrait
from rules.errors import Invalid, TooLarge, Unknown
from rules.sheets import Sheet

LARGEST_UPLOAD_MB = 10
MOST_MEGAPIXELS = 64
SIDE = 512
FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]


def change_portrait(seat: Seat, character_id: str, upload: "UploadedFile[bytes] | None") -> None:
    seat.play.own(Sheet, character_id)  # before any work on the picture
    if upload is None:
        raise Invalid(_("Choose a picture first."), field="file")
    if (upload.size or 0) > LARGEST_UPLOAD_MB * 2**20:
        message = _("A portrait can be %(limit)d MB at most.") % {"limit": LARGEST_UPLOAD_MB}
        raise TooLarge(message, field="file")
    image = reencode(upload.open())
    with writing():
        portrait = Portrait.objects.create(character_id=character_id, image=image)
        perform(seat, set_portrait, {"character": character_id, "portrait": portrait.id})


def remove_portrait(seat: Seat, character_id: str) -> None:
    perform(seat, set_portrait, {"character": character_id, "portrait": None})


def reencode(file: IO[bytes]) -> bytes:
    too_big = _("That picture is over %(limit)d megapixels.") % {"limit": MOST_MEGAPIXELS}
    try:
        with Image.open(file, formats=FORMATS) as source:
            if source.width * source.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            source.draft("RGB", (2 * SIDE, 2 * SIDE))
            upright = ImageOps.exif_transpose(source).convert("RGBA")
    except Image.DecompressionBombError:
        raise Invalid(too_big, field="file") from None
    except (OSError, ValueError, SyntaxError):
        message = _("That file is not a picture that we can read. Use JPEG, PNG, WebP or GIF.")
        raise Invalid(message, field="file") from None
    side = min(SIDE, *upright.size)
    # Faces are usually above the middle.
    square = ImageOps.fit(upright, (side, side), centering=(0.5, 0.3))
    square.info.clear()
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=82)
    return encoded.getvalue()


def portrait_response(
    seat: Seat, character_id: str, portrait_id: str | None = None
) -> HttpResponse:
    """A character's portrait, or an earlier one that the log still shows."""
    sheet = seat.play.get(Sheet, character_id)
    portrait = Portrait.objects.filter(character=sheet.id, id=portrait_id or sheet.portrait).first()
    if portrait is None:
        raise Unknown(_("This character has no portrait."))
    caching = "private, max-age=31536000, immutable" if portrait_id else "private, no-cache"
    return HttpResponse(bytes(portrait.image), "image/webp", headers={"Cache-Control": caching})
