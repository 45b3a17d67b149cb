"""The cast, written as CSV."""

import csv
from io import StringIO

from django.http import FileResponse

from campaigns.play.access import Seat
from campaigns.views.downloads import download
from campaigns.views.pages import cast
from characters.transfer.cells import defused, write_cell
from characters.transfer.columns import KIND, MOST_COLUMNS, NAME, PLAYER, Column, columns_in
from characters.transfer.portable import portable
from rules.campaign import Member
from rules.fields import Json
from rules.paths import ABSENT, reach
from rules.people import Role


def export_cast(seat: Seat) -> FileResponse:
    players = {m.id: m.username for m in seat.play.all(Member) if m.role is not Role.GM}
    columns = {kind: columns_in(seat.play, model) for kind, model in seat.game.kinds.items()}
    sheets = []
    for seen in cast(seat):
        values = {NAME: seen.name, KIND: seen.kind, PLAYER: players.get(seen.owner)}
        values |= portable(seat.game.kinds[seen.kind], seen.json())
        sheets.append((columns[seen.kind], values))
    rows = [_cells(own, values, by_key=True) for own, values in sheets]
    if len(_headings(rows)) > MOST_COLUMNS:
        rows = [_cells(own, values, by_key=False) for own, values in sheets]
    headings = _headings(rows)
    text = StringIO()
    # All quoted: where a spreadsheet splits at semicolons, none can then begin a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(map(defused, headings))
    writer.writerows([row.get(heading, "") for heading in headings] for row in rows)
    content = text.getvalue().encode("utf-8-sig")  # Excel needs the mark.
    return download(content, seat.campaign.name, "-cast.csv", "text/csv; charset=utf-8")


def _headings(rows: list[dict[str, str]]) -> list[str]:
    return list(dict.fromkeys([NAME, KIND, PLAYER, *(each for row in rows for each in row)]))


def _cells(columns: list[Column], values: Json, *, by_key: bool) -> dict[str, str]:
    """With `by_key`, each key of a mapping, such as a skill, has a column of its own."""
    cells = {heading: write_cell(values[heading]) for heading in (NAME, KIND, PLAYER)}
    for path, shape in columns:
        heading, value = ".".join(path), reach(values, path)
        if value is ABSENT:
            continue
        if shape.widget == "map" and by_key and value and all(key == key.strip() for key in value):
            cells |= {f"{heading}.{key}": write_cell(each) for key, each in value.items()}
        elif value or shape.default or shape.widget != "map":
            # An empty cell stands for the default.
            cells[heading] = "[]" if value == [] and shape.default else write_cell(value)
    return cells
