"""Tables as text that reads back the same."""

import csv
from collections.abc import Iterable
from io import StringIO

from rules.imports.text_files import defused
from rules.tables.grid import Grid, text_of
from rules.tables.rows import TableRow


def write_rows(rows: list[TableRow]) -> str:
    """As the editor shows them."""
    return "\n".join(f"{row.span}: {row.text}".replace("\n", "\n    ") for row in rows)


def as_markdown(name: str, expression: str, rows: list[TableRow]) -> str:
    return f"# {name}\n\n{_drawn(_cells(expression, rows))}\n"


def as_csv(expression: str, rows: list[TableRow]) -> str:
    text = StringIO()
    # All quoted: where a spreadsheet splits at semicolons, none can then begin a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows(map(defused, cells) for cells in _cells(expression, rows))
    return text.getvalue()


def _cells(expression: str, rows: list[TableRow]) -> list[list[str]]:
    """A range has an en dash, which no spreadsheet takes for a date."""
    return [[f"dice: {expression}", "Result"], *([row.span, row.text] for row in rows)]


def grids_as_markdown(grids: list[Grid]) -> str:
    """For the editor's box, from a file that nobody could edit there."""
    parts = []
    for grid in (each for each in grids if each.rows):
        parts += [f"# {grid.name}"] if grid.name else []
        parts += [text_of(title) for title in grid.titles]
        parts += [f"dice: {grid.dice}"] if grid.dice else []
        cells = [grid.header.cells if grid.header else [], *(row.cells for row in grid.rows)]
        parts += [_drawn(cells), *map(text_of, grid.footer)]
    return "\n\n".join(parts)


def _drawn(rows: list[list[str]]) -> str:
    width = max(map(len, rows))

    def line(cells: Iterable[str]) -> str:
        escaped = (each.strip().replace("|", r"\|").replace("\n", "<br>") for each in cells)
        return f"| {' | '.join(escaped)} |"

    header = [*rows[0], *[""] * (width - len(rows[0]))]
    return "\n".join([line(header), line(["---"] * width), *map(line, rows[1:])])
