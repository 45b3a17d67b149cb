"""Writes a campaign to a zip, a few rows at a time."""

from collections.abc import Iterable
from itertools import chain
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import FileResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from bellpull import __version__
from bellpull.archive import format
from bellpull.archive.pictures import write_pictures
from campaigns.log.batches import BATCH, in_batches
from campaigns.models import Campaign, Document
from campaigns.play.access import Seat
from campaigns.transactions import snapshot
from campaigns.views.downloads import download


def export_campaign(seat: Seat) -> FileResponse:
    seat.play.require_gm(_("Only the GM can export everything. You can save the story instead."))
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with snapshot():
        write(Campaign.objects.get(id=seat.campaign.id), file)
    return download(file, seat.campaign.name, f"-{timezone.now():%Y-%m-%d}.zip", "application/zip")


def write(campaign: Campaign, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        _write_lines(archive, format.MANIFEST, [_manifest(campaign).model_dump_json(indent=2)])
        for name, table in (
            (format.CHARACTERS, campaign.characters),
            (format.RECORDS, campaign.records),
        ):
            rows: Iterable[Document] = table.order_by("created_at", "id").iterator(BATCH)
            _write_lines(archive, name, (_stored(row).model_dump_json() for row in rows))
        entries = chain.from_iterable(in_batches(campaign.entries.all(), history=True))
        _write_lines(archive, format.LOG, (e.model_dump_json(exclude={"id"}) for e in entries))
        write_pictures(archive, campaign)


def _write_lines(archive: ZipFile, name: str, lines: Iterable[str]) -> None:
    with archive.open(name, "w", force_zip64=name == format.LOG) as member:
        for line in lines:
            member.write(f"{line}\n".encode())


def _manifest(campaign: Campaign) -> format.Manifest:
    members = campaign.memberships.select_related("account").order_by("joined_at")
    return format.Manifest(
        written_by=f"Bellpull {__version__}",
        exported_at=timezone.now(),
        game=campaign.game,
        entries=campaign.seq,
        members=[format.Person(**vars(member.actor)) for member in members],
        campaign=_stored(campaign),
    )


def _stored(document: Document) -> format.Stored:
    return format.Stored(
        id=document.id,
        stored_as=document.stored_as,
        schema_version=document.schema_version,
        version=document.version,
        created_at=document.created_at,
        deleted_at=document.deleted_at,
        data=document.as_row().data,
    )
