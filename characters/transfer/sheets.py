"""One character, as JSON."""

import json

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.transactions import writing
from characters.sheet_pictures import Packed, SheetPictures, packed_pictures
from characters.transfer.cells import plain
from characters.transfer.portable import (
    LARGEST_EXPORT,
    portable,
    portable_fields,
    with_legible_names,
)
from rules import engine
from rules.common import editing
from rules.errors import Invalid, TooLarge
from rules.fields import Json, Mark
from rules.sheets import Sheet
from rules.validation import check_storable

FORMAT = "bellpull-character/1"
MOST_VALUES = 1_500_000  # Once read, each takes far more room than it did as text.
# Beside the sheet's own fields: what an export adds, and what a plain read from the API does.
WRAPPING = {"format", "game", "campaign", "version", "portrait_url", *Packed.model_fields}


def export_sheet(seat: Seat, character_id: str) -> Json:
    seen = seat.see(Sheet.stored_as, character_id)
    exported = {"format": FORMAT, "game": seat.game.key, "kind": seen.kind}
    exported |= portable(seat.game.kinds[seen.kind], seen.json())
    return exported | packed_pictures(seat, seen)


def import_sheet(seat: Seat, exported: Json, *, key: str = "") -> str:
    """It is made as if by hand, so the game's rules for a new sheet hold. Returns its id."""
    values = _values(seat, exported)
    pictures = SheetPictures.read(exported)
    with writing():
        values |= pictures.keep_faces(seat)
        params = {"kind": Sheet.stored_as, "values": values}
        create = editing.create_as_exported if "format" in exported else editing.create
        entry = perform(seat, create, params, key=key)
        assert entry is not None
        made = editing.Written.of(entry).id
        pictures.put_up_portrait(seat, made)
    return made


def preview_sheet(seat: Seat, exported: Json) -> Json:
    """Its values, once they have been tried on a copy of the campaign."""
    values = _values(seat, exported)
    create = editing.create_as_exported if "format" in exported else editing.create
    engine.run(seat.play.fork(), create, {"kind": Sheet.stored_as, "values": values})
    return values


def read_upload(upload: "UploadedFile[bytes] | None") -> Json:
    if upload is None:
        raise Invalid(_("Choose a character's file first."))
    return read_export(upload.read(LARGEST_EXPORT + 1))


def read_export(content: bytes) -> Json:
    if len(content) > LARGEST_EXPORT:
        message = _("A character's file can be %(limit)d MB at most.")
        raise TooLarge(message % {"limit": LARGEST_EXPORT >> 20})
    if sum(map(content.count, b",[{")) > MOST_VALUES:
        raise TooLarge(_("A character's file can hold %(limit)d values.") % {"limit": MOST_VALUES})
    try:
        exported = json.loads(content)
    except json.JSONDecodeError as fault:
        message = _("Line %(line)d is not valid JSON: %(fault)s.")
        raise Invalid(message % {"line": fault.lineno, "fault": fault.msg}) from None
    except (ValueError, RecursionError):
        raise Invalid(_("That is not a character's file, which is JSON in UTF-8.")) from None
    if not isinstance(exported, dict):
        raise Invalid(_("That is not a character's file, which holds one object."))
    check_storable(exported)
    return exported


def _values(seat: Seat, exported: Json) -> Json:
    if exported.get("format", FORMAT) != FORMAT:
        message = _("This server reads characters in the format “%(format)s”.")
        raise Invalid(message % {"format": FORMAT}, field="format")
    game = str(exported.get("game", seat.game.key))
    if plain(game) not in (plain(seat.game.key), plain(seat.game.name)):
        message = _("That character is from another game. This campaign plays %(game)s.")
        raise Invalid(message % {"game": _(seat.game.name)}, field="game")
    seat.game.model(Sheet.stored_as, exported)
    model = seat.game.kinds[exported["kind"]]
    known = {*model.model_fields, *model.model_computed_fields, *WRAPPING}
    # Unknown fields stay in, to be refused by name.
    values = {name: value for name, value in exported.items() if name not in known}
    values |= with_legible_names(model, portable(model, exported)) | {"kind": exported["kind"]}
    if seat.actor.is_gm:
        # A plain read names its old owner, who means nothing here.
        wanted = "owner" in exported and "id" not in exported
        return values | ({"owner": exported["owner"]} if wanted else {})
    for name, shape in portable_fields(model).items():
        if Mark.GM_SETS in shape.traits or Mark.GM_SEES in shape.traits:
            values.pop(name, None)
    return values
