"""The cast, written as CSV."""

import csv
from io import StringIO

from django.http import FileResponse

from campaigns.access import Seat
from campaigns.downloads import download
from campaigns.pages.base import cast
from characters.transfer.cells import defused, write_cell
from characters.transfer.columns import KIND, NAME, PLAYER
from characters.transfer.portable import portable
from rules.campaign import Member
from rules.paths import leaves
from rules.people import Role


def export_cast(seat: Seat) -> FileResponse:
    players = {m.id: m.username for m in seat.play.all(Member) if m.role is not Role.GM}
    rows = []
    for seen in cast(seat):
        values = {NAME: seen.name, KIND: seen.kind, PLAYER: players.get(seen.owner)}
        values |= portable(seat.game.kinds[seen.kind], seen.json())
        rows.append({".".join(path): value for path, value in leaves(values) if value != {}})
    headings = list(dict.fromkeys([NAME, KIND, PLAYER, *(each for row in rows for each in row)]))
    text = StringIO()
    # All quoted: where a spreadsheet splits at semicolons, none can then begin a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(map(defused, headings))
    writer.writerows([write_cell(row.get(heading)) for heading in headings] for row in rows)
    content = text.getvalue().encode("utf-8-sig")  # Excel needs the mark.
    return download(content, seat.campaign.name, "-cast.csv", "text/csv; charset=utf-8")
