"""Pictures are decoded and drawn afresh, so nothing of an upload survives but its pixels."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaigns.pictures import redraw
from rules.errors import Invalid, Problem, TooLarge

LARGEST_UPLOAD_MB = 20
LONGEST_REDRAW_SECONDS = 30
REDRAW = [sys.executable, "-P", redraw.__file__]

logger = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


class Drawn(NamedTuple):
    width: int
    height: int
    webp: bytes


def draw_upload(upload: "UploadedFile[bytes] | None", *cuts: str) -> list[Drawn]:
    if upload is None:
        raise Invalid(_("Choose a picture first."), field="file")
    with by_its_name(upload):
        if (upload.size or 0) > LARGEST_UPLOAD_MB * 2**20:
            raise TooLarge(
                _("A picture can be %(limit)d MB at most.") % {"limit": LARGEST_UPLOAD_MB}
            )
        return draw(upload.read(), *cuts)


@contextmanager
def by_its_name(upload: "UploadedFile[bytes] | None") -> Iterator[None]:
    """A refusal says which file it was, since several may be dropped at once."""
    try:
        yield
    except Problem as problem:
        names = {"name": upload and upload.name, "cause": problem.detail}
        raise type(problem)(
            _("“%(name)s” was not added. %(cause)s") % names, field="file"
        ) from None


def draw(content: bytes, *cuts: str) -> list[Drawn]:
    """One for each of the cuts that `redraw` names."""
    try:
        with _one_at_a_time:
            done = subprocess.run(
                [*REDRAW, *cuts],
                input=content,
                capture_output=True,
                timeout=LONGEST_REDRAW_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise _over_limit("seconds", LONGEST_REDRAW_SECONDS) from None
    if done.returncode == redraw.OVER_A_LIMIT:
        name, limit = done.stdout.decode().split()
        raise _over_limit(name, int(limit))
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        logger.warning("A picture could not be read (status %d): %s", done.returncode, cause)
        message = _(
            "That file is not a picture that we can read. Use JPEG, PNG, WebP, GIF, AVIF or HEIC."
        )
        raise Invalid(message, field="file")
    output = BytesIO(done.stdout)
    return [_next_cut(output) for _cut in cuts]


def _next_cut(output: BytesIO) -> Drawn:
    width, height, length = redraw.HEADER.unpack(output.read(redraw.HEADER.size))
    return Drawn(width, height, output.read(length))


def _over_limit(name: str, limit: int) -> Invalid:
    messages = {
        "megapixels": _("That picture is over %(limit)d megapixels."),
        "side": _("A side of a picture can be %(limit)d pixels at most."),
        "webp": _("A WebP can have %(limit)d megapixels at most. Shrink it, or save it as JPEG."),
        "avif": _("An AVIF can have %(limit)d megapixels at most. Shrink it, or save it as JPEG."),
        "heif": _("A HEIC can have %(limit)d megapixels at most. Shrink it, or save it as JPEG."),
        "deep-heif": _(
            "A HEIC like this one can have %(limit)d megapixels at most. "
            "Shrink it, or save it as JPEG."
        ),
        "progressive": _(
            "A progressive JPEG like this one can have %(limit)d megapixels at most. "
            "Shrink it, or save it as a plain JPEG."
        ),
        "seconds": _("That picture takes over %(limit)d seconds to read. Shrink it first."),
    }
    return Invalid(messages[name] % {"limit": limit}, field="file")
