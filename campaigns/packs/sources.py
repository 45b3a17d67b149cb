"""Where a pack comes from, and where it goes: a file, or another campaign."""

import json

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _

from campaigns.play.access import Seat, seat_at
from campaigns.views.downloads import download
from rules.errors import Invalid, TooLarge
from rules.imports.text_files import as_text
from rules.packs.pack import Pack, Selection, make_pack, read_pack
from rules.validation import check_storable

LARGEST_PACK = 2 * 2**20


def pack_file(seat: Seat, selection: Selection) -> FileResponse:
    pack = make_pack(seat.play, selection)
    content = pack.model_dump_json(indent=1).encode()
    if len(content) > LARGEST_PACK:
        message = _("A pack can be %(limit)d MB at most. Choose less, and save it as several.")
        raise TooLarge(message % {"limit": LARGEST_PACK >> 20})
    return download(content, pack.name, ".pack.json", "application/json")


def from_upload(upload: "UploadedFile[bytes]") -> Pack:
    content = upload.read(LARGEST_PACK + 1)
    if len(content) > LARGEST_PACK:
        raise TooLarge(_("A pack can be %(limit)d MB at most.") % {"limit": LARGEST_PACK >> 20})
    try:
        data = json.loads(as_text(content))
    except json.JSONDecodeError as fault:
        message = _("That is not a pack, or it is damaged. Line %(line)d is not JSON: %(fault)s.")
        raise Invalid(message % {"line": fault.lineno, "fault": fault.msg}, field="file") from None
    except (ValueError, RecursionError):
        data = None
    check_storable(data)
    return read_pack(data)


def from_campaign(request: HttpRequest, campaign_id: str, seat: Seat) -> Pack:
    """All that it has, or only its tables if it plays another game."""
    other = seat_at(request, campaign_id)
    other.play.require_gm(_("You can copy only from a campaign that you run."))
    same_game = other.game is seat.game
    return make_pack(
        other.play,
        Selection(library=None if same_game else [], house_rules=same_game, ruleset=same_game),
    )
