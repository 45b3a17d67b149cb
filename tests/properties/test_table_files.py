"""A random table, written in each dress, reads back the same."""

import csv
import json
from html import escape
from io import StringIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.tables.importing import TableSource, read_upload
from rules.tables.rows import TableRow, results_of
from rules.tables.writing import as_csv, as_markdown, write_rows
from tests.workbooks import ods, xlsx

DICE = ["1d4", "1d6", "1d20", "1d100", "2d6", "3d6", "d66", "1d8+1"]
OPENINGS = ["A goose", "Crème", "The vicar's hat", "Кот", "紅茶", "Tea & cake", "Nobody"]
ENDINGS = ["", ", furious", "; twice", " and 3 mice", " [[1d4]]", ' says "no"', ": wet", " (sadly)"]


def random_table(random):
    dice = random.choice(DICE)
    results = results_of(dice)
    count = random.randint(2, min(len(results), 12))
    stops = [*sorted(random.sample(range(1, len(results)), count - 1)), len(results)]
    return dice, [
        TableRow(
            low=results[start],
            high=results[stop - 1],
            text=random.choice(OPENINGS) + random.choice(ENDINGS),
        )
        for start, stop in zip([0, *stops], stops, strict=False)
    ]


def cells(dice, rows):
    return [[dice, "Find"], *([r.low if r.low == r.high else r.span, r.text] for r in rows)]


def delimited(separator):
    def write(dice, rows):
        csv.writer(text := StringIO(), delimiter=separator).writerows(cells(dice, rows))
        return text.getvalue()

    return write


def lines(shape, title="Finds ({})"):
    return lambda dice, rows: "\n".join(
        [title.format(dice), *(shape.format(r.span.replace("–", "-"), r.text) for r in rows)]
    )


def tagged(opening, closing, quote):
    def write(dice, rows):
        def tag(name, inside):
            return f"{opening}{name}{closing}{inside}{opening}/{name}{closing}"

        each = (tag("tr", "".join(tag("td", quote(str(c))) for c in r)) for r in cells(dice, rows))
        return tag("table", "\n".join(each))

    return write


def side_by_side(dice, rows):
    header, *body = cells(dice, rows)
    half = (len(body) + 1) // 2
    pairs = zip([header, *body[:half]], [header, *body[half:], ["", ""]], strict=False)
    return "\n".join("\t".join(map(str, left + right)) for left, right in pairs)


def foundry(dice, rows):
    results = [{"range": [r.low, r.high], "description": escape(r.text)} for r in rows]
    return json.dumps({"name": "Finds", "formula": dice, "results": results})


TEXTS = {
    "commas": delimited(","),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "side by side": side_by_side,
    "spaces": lines("{} {}"),
    "stops": lines("{}. {}"),
    "dashes": lines("- {} – {}"),
    "bold": lines("**{}** {}", "## Finds ({})"),
    "quoted": lines("> {}) {}", "> Finds ({})"),
    "lines of their own": lines("{}\n\n{}\n"),
    "forum": lines("[b]{}[/b] - {}", "[size=4]Finds ({})[/size]"),
    "forum table": tagged("[", "]", str),
    "web page": tagged("<", ">", escape),
    "foundry": foundry,
    "our editor": lambda dice, rows: f"{dice}\n{write_rows(rows)}",
    "our csv": as_csv,
    "our markdown": lambda dice, rows: as_markdown("Finds", dice, rows),
}


def read_back(content):
    """Through the API, and through the editor's box."""
    upload = read_upload(SimpleUploadedFile("finds", content), "UTF-8")
    for found in (TableSource().offers(upload), TableSource(text=upload.for_the_editor()).offers()):
        yield [each.fault or (each.reading.expression, each.reading.rows) for each in found]


@pytest.mark.parametrize("dress", TEXTS)
def test_text_reads_back(dress):
    random = Random(dress)
    for _ in range(40):
        table = random_table(random)
        text = TEXTS[dress](*table)
        assert list(read_back(text.encode())) == [[table]] * 2, text


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_reads_back(write):
    random = Random(write.__name__)
    tables = [random_table(random) for _ in range(40)]
    content = write({f"Finds {n}": cells(*each) for n, each in enumerate(tables)})
    assert list(read_back(content)) == [tables] * 2
