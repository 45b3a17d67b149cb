"""What the pages and the API share, to take in a table that is pasted or uploaded."""

from typing import Annotated

from django.core.files.uploadedfile import UploadedFile
from pydantic import Field, StringConstraints

from rules.common.text_files import LARGEST_FILE, text_and_encoding
from rules.errors import Invalid
from rules.fields import Json, Model
from rules.tables.reading import TableReading, read_table
from rules.tables.table import check_dice

Trimmed = Annotated[str, StringConstraints(strip_whitespace=True)]


class TableSource(Model):
    text: str = Field("", description="The table, as it would be pasted.")
    name: Trimmed = Field("", description="By default, its title, or else the file's name.")
    expression: Trimmed = Field("", description="By default, from its header or its numbers.")
    as_list: bool = Field(False, description="Each line is a row, even one that opens with digits.")
    hidden: bool = Field(False, description="Players know nothing of the new table.")

    def read(self) -> TableReading:
        if self.expression:
            check_dice(self.expression)
        try:
            reading = read_table(self.text, self.expression, as_list=self.as_list)
        except Invalid as fault:
            raise Invalid(fault.detail, field="text") from None
        reading.name = self.name or reading.name
        return reading


def read_upload(upload: "UploadedFile[bytes]", chosen: str = "") -> tuple[str, str]:
    """Its text, and the encoding that it is read in."""
    return text_and_encoding(upload.read(LARGEST_FILE + 1), chosen)


def text_of(upload: "UploadedFile[bytes]") -> str:
    return read_upload(upload)[0]


def name_of(upload: "UploadedFile[bytes]") -> str:
    """pantry_finds.csv is "Pantry finds"."""
    name = upload.name or ""
    stem = (name.rpartition(".")[0] or name).replace("_", " ").strip()[:100]
    return stem[:1].upper() + stem[1:]


def as_values(reading: TableReading, *, hidden: bool = False) -> Json:
    values = reading.model_dump(mode="json", exclude={"notes", "encoding"})
    return values | ({"hidden": True} if hidden else {})
