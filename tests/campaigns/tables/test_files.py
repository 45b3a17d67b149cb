"""Workbooks, files with several tables, and exports."""

from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from tests.workbooks import saved, xlsx

CHAPTER = "d2 Hats\n1 Cap\n2 Fez\n\nd4 Boots\n1 Clog\n2 Pump\n\nd2 Capes\n1 Red\n2 Blue"
EDITOR = "tables/new/?part=fields"


def send(group, route, content, **more):
    body = {"file": SimpleUploadedFile("book", content), **more}
    return group.gm.api.post(f"{group.api}tables/{route}/", body, format="multipart")


def own(person):
    return [
        each["name"]
        for each in person.get("tables/?limit=200").json()["results"]
        if not each["starter"]
    ]


def test_a_chapter_goes_in_whole_or_not_at_all_and_one_undo_takes_it_back(group):
    seen = send(group, "preview", CHAPTER.encode()).json()
    assert [(each["name"], bool(each["fault"])) for each in seen["tables"]] == [
        ("Hats", False),
        ("Boots", True),
        ("Capes", False),
    ]
    refused = send(group, "import", CHAPTER.encode()).json()["detail"]
    assert ("Boots: There is a gap after 2 (line 7)" in refused, own(group.gm)) == (True, [])
    made = send(group, "import", CHAPTER.encode(), tables=[0, 2]).json()
    assert [each["name"] for each in made["tables"]] == own(group.owner) == ["Hats", "Capes"]
    group.gm.do("undo", entry=group.gm.log()[-1]["seq"])
    assert own(group.gm) == []


def test_a_hidden_chapter_leaves_players_no_trace(group):
    before = group.owner.log()
    assert send(group, "import", CHAPTER.encode(), tables=[0, 2], hidden=True).status_code == 201
    assert (own(group.gm), own(group.owner), group.owner.log()) == (["Hats", "Capes"], [], before)


def test_the_editor_saves_the_tables_that_are_ticked(group):
    shown = group.gm.submit(f"{EDITOR}&do=preview", {"text": CHAPTER})
    assert "There are 3 tables here" in shown.text
    ticks = {"previewed": shown.context["previewed"], "offered": [0, 2], "tables": [2]}
    group.gm.submit(EDITOR, {"text": CHAPTER, **ticks})
    assert own(group.gm) == ["Capes"]


def test_the_columns_can_be_told_on_the_page_and_in_the_api(group):
    form = {"name": "Kit", "text": "7,Mop,1\n9,Pail,3", "columns": ["skip", "text", "weight"]}
    group.gm.submit(EDITOR, form)
    made = group.gm.api.post(f"{group.api}tables/import/", form).json()
    assert (own(group.gm), made["rows"][1]) == (["Kit"] * 2, {"low": 2, "high": 4, "text": "Pail"})


def test_a_workbook_gives_a_table_for_each_sheet_that_shows(group):
    book = Workbook()
    book.active.append([1, "Cap"])
    for name, state in (("Boots", "visible"), ("Plots", "hidden")):
        book.create_sheet(name).append([1, name])
        book[name].sheet_state = state
    made = send(group, "import", saved(book)).json()
    assert [each["name"] for each in made["tables"]] == ["Book 1", "Boots"]


def test_a_sheet_of_several_lists_keeps_its_header_out_of_the_rows(group):
    seen = send(group, "preview", xlsx({"Names": [["First", "Last"], ["Al", "Pike"]]})).json()
    assert [row["text"] for row in seen["rows"]] == ["Al — Pike"]


def far_corner():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    return saved(book)


def zipped(size):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"A": [[], ["Roll", "Result"], [date(2030, 1, 2), "a"]]}), "Line 3: “2030"),
        (far_corner, "500000 cells at most"),
        (lambda: zipped(51 * 2**20), "50 MB unpacked"),
        (lambda: zipped(10), "not a workbook that we can read"),
    ],
)
def test_a_bad_workbook_is_refused_with_the_cause(group, make, cause):
    assert cause in send(group, "import", make()).json()["detail"]


@pytest.mark.parametrize("form", ["csv", "markdown"])
def test_an_export_comes_in_again_and_is_for_those_who_may_read_it(group, form):
    texts = ["=1+1", 'Two\nlines | "quoted"', "<b>Jam</b>, [b]too[/b]"]
    rows = [{"low": n * 2, "text": text} for n, text in enumerate(texts, -1)]
    values = {"name": "Odd", "expression": "(1d3-2)*2", "rows": rows, "hidden": True}
    made = group.gm.api.post(f"{group.api}tables/", values).json()
    route = f"tables/{made['id']}/export/?format={form}"
    content = group.gm.get(route).getvalue()
    again = send(group, "import", content).json()
    assert (again["expression"], again["rows"]) == (made["expression"], made["rows"])
    assert (b'"=1' in content, group.gm.page(route).getvalue()) == (False, content)
    assert (group.owner.get(route).status_code, group.owner.page(route).status_code) == (404, 404)
