from typing import Literal

from django.http import FileResponse

from campaigns.play.access import Seat
from campaigns.views.downloads import download
from rules.fields import Model
from rules.tables import Table
from rules.tables.writing import as_csv, as_markdown


class TableFormat(Model):
    format: Literal["csv", "markdown"] = "csv"


def export_table(seat: Seat, table_id: str, wanted: TableFormat) -> FileResponse:
    table = seat.play.get(Table, table_id)
    if wanted.format == "csv":
        content = as_csv(table.expression, table.rows).encode("utf-8-sig")  # Excel needs the mark.
        return download(content, table.name, ".csv", "text/csv; charset=utf-8")
    content = as_markdown(table.name, table.expression, table.rows).encode()
    return download(content, table.name, ".md", "text/markdown; charset=utf-8")
