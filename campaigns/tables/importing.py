"""What the pages and the API share, to take in tables that are pasted or uploaded."""

import re
from typing import Annotated, NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from pydantic import Field, StringConstraints

from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.workbooks.reading import LARGEST_WORKBOOK, is_workbook, worksheets
from rules.common import editing
from rules.errors import Invalid
from rules.fields import Json, Model
from rules.imports.text_files import LARGEST_FILE, text_and_encoding
from rules.tables.adding import add_tables
from rules.tables.columns import MOST_COLUMNS
from rules.tables.grid import Grid
from rules.tables.headings import Holds, name_in
from rules.tables.markup import is_html
from rules.tables.markup.document import Drawn, drawn_grids
from rules.tables.markup.foundry import JSON
from rules.tables.reading import MOST_TABLES, Offered, TableReading, grids_of, offers
from rules.tables.table import Table, check_dice
from rules.tables.writing import grids_as_markdown

Trimmed = Annotated[str, StringConstraints(strip_whitespace=True)]
UNNAMED_SHEET = re.compile(r"(?i)(sheet|feuil+e?|tabelle|hoja|лист|シート) ?\d*")


class Upload(NamedTuple):
    name: str
    text: str = ""
    encoding: str | None = None
    grids: list[Grid] | None = None  # of a workbook, which has no text

    def for_the_editor(self) -> str:
        """What nobody could edit in a box is written out as Markdown."""
        if self.grids is None and not (is_html(self.text) or JSON.match(self.text)):
            return self.text
        return grids_as_markdown(grids_of(self.text) if self.grids is None else self.grids)


class TableSource(Model):
    text: str = Field("", description="The table, or several, as it would be pasted.")
    name: Trimmed = Field("", description="By default, its title, or else the file's name.")
    expression: Trimmed = Field("", description="By default, from its header or its numbers.")
    as_list: bool = Field(False, description="Each line is a row, even one that opens with digits.")
    hidden: bool = Field(False, description="Players know nothing of the new table.")
    columns: list[Holds] = Field(
        [], max_length=MOST_COLUMNS, description="What each holds. By default it is worked out."
    )
    tables: list[Annotated[int, Field(ge=0)]] | None = Field(
        None,
        max_length=MOST_TABLES,
        description="Of several, the ones to take, by their places from 0. By default, all.",
    )

    def offers(self, upload: Upload | None = None) -> list[Offered]:
        if self.expression:
            check_dice(self.expression)
        try:
            grids = upload.grids if upload else None
            if grids is None:
                grids = grids_of(upload.text if upload else self.text, as_list=self.as_list)
            found = offers(grids, self.expression, self.columns, as_list=self.as_list)
        except Invalid as fault:
            raise Invalid(fault.detail, field=next(iter(fault.fields), "text")) from None
        for number, each in enumerate(found, start=1):
            if found[1:]:
                stem = self.name or (upload and upload.name) or _("Table")
                each.name = each.name or f"{stem[:90]} {number}"
            else:
                each.name = self.name or each.name or (upload.name if upload else "")
            if each.reading:
                each.reading.name, each.reading.encoding = each.name, upload and upload.encoding
        return found

    def chosen(self, found: list[Offered]) -> list[TableReading]:
        """Refused if any of them can't be read."""
        places = range(len(found)) if self.tables is None else sorted(set(self.tables))
        if not places or places[-1] >= len(found):
            message = _("Choose at least one of the %(count)d tables.") % {"count": len(found)}
            raise Invalid(message, field="tables")
        for each in (found[place] for place in places):
            if each.fault:
                raise Invalid(
                    f"{each.name}: {each.fault}" if found[1:] else each.fault, field="text"
                )
        return [reading for place in places if (reading := found[place].reading)]


def read_upload(upload: "UploadedFile[bytes]", chosen: str = "") -> Upload:
    content = upload.read(LARGEST_WORKBOOK + 1)
    if not is_workbook(content):
        return Upload(name_of(upload), *text_and_encoding(content, chosen))
    grids = []
    for name, rows in worksheets(content, LARGEST_FILE):
        found = drawn_grids(Drawn(rows))
        for grid in found[:1]:
            is_titled = name_in([" ".join(each.cells) for each in grid.titles])
            grid.name = "" if is_titled or UNNAMED_SHEET.fullmatch(name) else name
        grids += found
    return Upload(name_of(upload), grids=grids)


def name_of(upload: "UploadedFile[bytes]") -> str:
    """pantry_finds.csv is "Pantry finds"."""
    name = upload.name or ""
    stem = (name.rpartition(".")[0] or name).replace("_", " ").strip()[:100]
    return stem[:1].upper() + stem[1:]


def as_values(reading: TableReading, *, hidden: bool = False) -> Json:
    values = reading.model_dump(mode="json", exclude={"notes", "encoding"})
    return values | ({"hidden": True} if hidden else {})


def save_new(seat: Seat, readings: list[TableReading], *, hidden: bool, key: str) -> list[str]:
    """In one entry, so one undo takes them all back. Gives their ids."""
    tables = [as_values(each, hidden=hidden) for each in readings]
    if tables[1:]:
        entry = perform(seat, add_tables, {"tables": tables}, key=key)
    else:
        entry = perform(
            seat, editing.create, {"kind": Table.stored_as, "values": tables[0]}, key=key
        )
    assert entry is not None
    return entry.made(Table.stored_as)
