"""Prints the cells of the workbook on standard input, as JSON.

It runs in a process of its own: one cell in a far corner makes the reader ask for gigabytes.
"""

import json
import sys
from io import BytesIO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_CELLS = 500_000
MOST_MEMORY = 2**30
TOO_MANY_CELLS = 3


def written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            cells += sheet.height * sheet.width
            if cells > MOST_CELLS:
                sys.exit(TOO_MANY_CELLS)
            rows = [list(map(written, row)) for row in sheet.to_python()]
            sheets.append([about.name, (sheet.start or (0, 0))[0] + 1, rows])
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main()
