"""Portraits are decoded and drawn afresh, so nothing of an upload survives but its pixels."""

import logging
import subprocess
import sys
import threading
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.transactions import writing
from characters import redraw
from characters.models import Portrait
from characters.redraw import FORMATS as FORMATS
from characters.redraw import MOST_MEGAPIXELS as MOST_MEGAPIXELS
from characters.redraw import SIDE as SIDE
from rules.common.cast import set_portrait
from rules.errors import Invalid, TooLarge, Unknown
from rules.sheets import Sheet

LARGEST_UPLOAD_MB = 10
LONGEST_REDRAW_SECONDS = 30
REDRAW = [sys.executable, "-P", redraw.__file__]

logger = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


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
    try:
        with _one_at_a_time:
            drawn = subprocess.run(
                REDRAW,
                input=file.read(),
                capture_output=True,
                timeout=LONGEST_REDRAW_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise _over_limit("seconds", LONGEST_REDRAW_SECONDS) from None
    if drawn.returncode == redraw.OVER_A_LIMIT:
        name, limit = drawn.stdout.decode().split()
        raise _over_limit(name, int(limit))
    if drawn.returncode:
        cause = drawn.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        logger.warning("A picture could not be read (status %d): %s", drawn.returncode, cause)
        message = _("That file is not a picture that we can read. Use JPEG, PNG, WebP or GIF.")
        raise Invalid(message, field="file")
    return drawn.stdout


def _over_limit(name: str, limit: int) -> Invalid:
    messages = {
        "megapixels": _("That picture is over %(limit)d megapixels."),
        "side": _("A side of a picture can be %(limit)d pixels at most."),
        "webp": _("A WebP can have %(limit)d megapixels at most. Shrink it, or save it as JPEG."),
        "progressive": _(
            "A progressive JPEG like this one can have %(limit)d megapixels at most. "
            "Shrink it, or save it as a plain JPEG."
        ),
        "seconds": _("That picture takes over %(limit)d seconds to read. Shrink it first."),
    }
    return Invalid(messages[name] % {"limit": limit}, field="file")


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
