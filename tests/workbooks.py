"""Workbooks to upload, from `{sheet's name: rows}`."""

from html import escape
from io import BytesIO
from zipfile import ZipFile

from openpyxl import Workbook

ODS = "application/vnd.oasis.opendocument.spreadsheet"
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def xlsx(sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(sheets):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        lines = "".join(f"<text:p>{escape(each)}</text:p>" for each in str(value).split("\n"))
        return f"<table:table-cell office:value-type={kind}>{lines}</table:table-cell>"

    def table(name, rows):
        cells = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(cells)}</table:table>'

    tables = "".join(table(name, rows) for name, rows in sheets.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with ZipFile(file := BytesIO(), "w") as zipped:
        zipped.writestr("mimetype", ODS)
        zipped.writestr("META-INF/manifest.xml", f"<manifest:manifest {SPACES}/>")
        zipped.writestr(
            "content.xml", f"<office:document-content {SPACES}>{body}</office:document-content>"
        )
    return file.getvalue()
