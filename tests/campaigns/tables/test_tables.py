import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

TEXT = "d4;Find\r\n1–3;Crème\r\n4;<b>Jam</b>\r\n"
ROWS = [{"low": 1, "high": 3, "text": "Crème"}, {"low": 4, "high": 4, "text": "<b>Jam</b>"}]


def upload(content=None):
    return SimpleUploadedFile("pantry_finds.csv", content or TEXT.encode())


@pytest.fixture
def finds(group):
    return group.gm.api.post(f"{group.api}tables/", {"name": "Finds", "rows": ROWS}).json()["id"]


def test_a_table_is_made_and_rolled_in_the_api(group, finds):
    result = group.gm.do("roll-table", table=finds, dice=[2])["result"]
    assert (result["total"], result["text"]) == (2, "Crème")
    assert group.spectator.get(f"tables/{finds}/").json()["expression"] == "1d4"


def test_a_preview_saves_nothing_and_an_import_saves_it(group):
    before = len(group.gm.log())
    seen = group.gm.api.post(f"{group.api}tables/preview/", {"text": TEXT}).json()
    assert (seen["expression"], seen["rows"], len(group.gm.log())) == ("d4", ROWS, before)
    made = group.gm.api.post(f"{group.api}tables/import/", {"file": upload()}, format="multipart")
    assert (made.status_code, made.json()["name"], made.json()["rows"]) == (
        201,
        "Pantry finds",
        ROWS,
    )
    assert made.json()["notes"] == ["Line 1 is read as a heading, not a row: “d4 Find”"]


def test_a_preview_names_the_encoding_and_takes_another(group):
    def preview(**more):
        body = {"file": upload(TEXT.encode("cp1252")), **more}
        return group.gm.api.post(f"{group.api}tables/preview/", body, format="multipart").json()

    guessed, told = preview(), preview(encoding="windows-1252")
    assert guessed["rows"][0]["text"] == "Crème".encode("cp1252").decode(guessed["encoding"])
    assert (told["encoding"], told["rows"]) == ("windows-1252", ROWS)
    assert "must be one of UTF-8, Windows-1252" in preview(encoding="punycode")["detail"]


@pytest.mark.parametrize("route", ["preview", "import"])
@pytest.mark.parametrize(
    ("who", "body", "status"),
    [
        ("gm", {"name": "A", "text": "1 a\n3 b"}, 400),
        ("gm", {"name": "A", "text": "a", "expression": "d"}, 400),
        ("gm", {"name": "A", "text": 5}, 400),
        ("gm", {"file": "a"}, 400),
        ("owner", {"name": "A", "text": "a"}, 403),
        ("outsider", {"name": "A", "text": "a"}, 404),
    ],
)
def test_an_import_is_checked(group, route, who, body, status):
    assert group[who].api.post(f"{group.api}tables/{route}/", body).status_code == status


def test_the_pages_show_rows_as_text(group, finds):
    assert "Finds" in group.owner.page("tables/").text
    shown = group.owner.page(f"tables/{finds}/").text
    assert "&lt;b&gt;Jam" in shown
    assert "75%" in shown
    assert group.owner.page(f"tables/{finds}/edit/").status_code == 403


def test_a_hidden_table_is_on_no_page_of_a_players(group, finds):
    group.gm.api.patch(f"{group.api}tables/{finds}/", {"hidden": True})
    assert "Finds" not in group.owner.page("tables/").text
    assert group.owner.page(f"tables/{finds}/").status_code == 404


def test_the_editor_loads_a_file_and_keeps_the_text_if_it_cannot(group):
    route = "tables/new/?part=fields&do=load"
    assert 'value="Pantry finds"' in group.gm.submit(route, {"file": upload()}).text
    refused = group.gm.submit(route, {"file": upload(b"PK\x03\x04"), "text": "My rows"}).text
    assert "Save the workbook again" in refused
    assert "My rows" in refused


def test_the_editor_warns_of_a_name_that_another_table_has(group, finds):
    form, warning = {"name": "finds", "text": "a\nb"}, "There is a table called “finds” already"
    assert warning in group.gm.submit("tables/new/?do=preview", form).text
    assert warning not in group.gm.submit(f"tables/{finds}/edit/?do=preview", form).text


def test_the_editor_asks_before_saving_over_another_edit(group, finds):
    group.gm.api.patch(f"{group.api}tables/{finds}/", {"name": "Theirs"})
    form, route = {"name": "Mine", "text": "a\nb"}, f"tables/{finds}/edit/?part=fields"
    refused = group.gm.submit(route, form | {"was": "1"})
    assert refused.status_code == 422
    assert 'name="was" value="2"' in refused.text
    group.gm.submit(route, form | {"was": "2"})
    saved = group.gm.get(f"tables/{finds}/").json()
    assert (saved["name"], saved["expression"]) == ("Mine", "1d2")


def test_an_open_page_goes_to_the_list_when_its_table_is_deleted(group, finds):
    group.gm.submit(f"tables/{finds}/delete/")
    refreshed = group.owner.page(f"tables/{finds}/", part="everything")
    assert refreshed["HX-Redirect"] == f"{group.url}tables/"
