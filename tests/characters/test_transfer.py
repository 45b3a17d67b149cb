import csv
import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from bellpull.demo import add_demos
from campaigns.models import Campaign
from characters.models import Character
from characters.transfer.cells import defused, rearmed
from rules.games import GAMES
from tests.bellpull.archive.files import saved, send
from tests.bellpull.archive.test_bad_exports import EXAMPLES, ODD_VALUES
from tests.characters.test_portraits import picture, upload
from tests.people import Group, api_client


def export(person, character):
    return person.api.get(f"/api/v1/characters/{character}/export/").json()


def exports(api, campaign):
    cast = api.get(f"{campaign}characters/").json()["results"]
    found = [api.get(f"/api/v1/characters/{each['id']}/export/").json() for each in cast]
    return sorted(found, key=lambda each: each["name"])


def import_csv(group, text, route="import", **fields):
    content = text if isinstance(text, bytes) else text.encode()
    return send(group.gm, f"{group.api}characters/{route}/", content, **fields)


@pytest.mark.parametrize("game", GAMES)
def test_each_demos_cast_moves_to_another_campaign_as_json_and_as_csv(db, game):
    api = api_client(add_demos()["the GM"])
    demo = f"/api/v1/campaigns/{Campaign.objects.get(game=game).id}/"
    by_json, by_csv = Group.with_rolls(game), Group.with_rolls(game, "2")
    cast = exports(api, demo)
    for sheet in cast:
        response = by_json.gm.api.post(f"{by_json.api}characters/", sheet)
        assert response.status_code == 201, response.json()
    response = import_csv(by_csv, saved(api.get(f"{demo}characters/export/")))
    assert response.status_code == 201, response.json()
    assert exports(by_json.gm.api, by_json.api) == cast == exports(by_csv.gm.api, by_csv.api)


def test_a_portrait_travels_and_a_repeat_makes_one_character(group, odile):
    upload(group.owner, odile, picture())
    for _ in range(2):
        made = group.other.api.post(
            f"{group.api}characters/", export(group.owner, odile), headers={"Idempotency-Key": "k"}
        ).json()
    assert (made["owner"], Character.objects.count()) == (group.other.id, 2)
    assert group.other.api.get(made["portrait_url"]).status_code == 200


def test_a_player_imports_none_of_what_only_a_gm_sets(group, odile):
    group.gm.patch(odile, gm_notes="A spy", hidden=True, favor_held=True, weapon="A mop")
    made = group.other.api.post(f"{group.api}characters/", export(group.gm, odile)).json()
    sheet = group.gm.read(made["id"]).json()
    assert [sheet[f] for f in ("gm_notes", "hidden", "favor_held", "weapon")] == [
        "",
        False,
        False,
        "A mop",
    ]


@pytest.mark.parametrize(
    ("field", "value"),
    [("game", "neko"), ("format", "2"), ("kind", "hero"), ("portrait_image", "AAAA"), ("wings", 2)],
)
def test_a_bad_export_names_its_field(group, odile, field, value):
    sheet = export(group.gm, odile) | {field: value}
    response = group.gm.api.post(f"{group.api}characters/", sheet)
    assert (list(response.json()["fields"]), Character.objects.count()) == ([field], 1)


def test_the_page_takes_a_file_and_names_a_bad_line(group, odile):
    def submit(content):
        file = SimpleUploadedFile("odile.json", content)
        return group.other.submit("cast/import-character/", {"file": file})

    assert "Line 2 is not valid JSON" in submit(b'{\n"name" "Odile"}').text
    exported = saved(group.owner.pages.get(f"/characters/{odile}/export/"))
    plain_read = json.dumps(group.owner.read(odile).json()).encode("utf-16")
    for content in (exported, plain_read):
        assert submit(content)["HX-Redirect"].startswith("/characters/")


def test_no_value_breaks_a_characters_import(group, odile):
    sheet = export(group.gm, odile)

    @settings(max_examples=EXAMPLES * 2)
    @given(
        st.dictionaries(
            st.sampled_from([*sheet, "owner", "portrait_image"]), ODD_VALUES, max_size=2
        )
    )
    def check(changes):
        assert group.gm.api.post(f"{group.api}characters/", sheet | changes).status_code < 500

    check()


@pytest.mark.parametrize(
    "text",
    [
        "name,attributes.skill,favor,qualities\nOdile,3,-2,Shy; Tall\n",
        "name, skill, favor, qualities\nOdile, 3.00E+00, -2, Shy; Tall\nTotal,3,-2,\n",
        'Our maids\r\n\r\nName;Skill;Favor;Qualities\r\nOdile;3,0;−2;"Shy; Tall"\r\n;;;\r\n',
        'sep=\t\nNAME\tSkill \tFavor\tQualities\t\n Odile \t3.00\t-2\t"Shy\nTall"'.encode("utf-16"),
        "| Name | Skill | Favor | Qualities |\n|---|---|---|---|\n| Odile | 3 | -2 | Shy;Tall |",
    ],
)
def test_a_cast_reads_as_people_save_it(group, text):
    [odile] = import_csv(group, text).json()["characters"]
    read = (odile["name"], odile["attributes"]["skill"], odile["favor"], odile["qualities"])
    assert read == ("Odile", 3, -2, ["Shy", "Tall"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,skill\nA,1\nB,high", "Line 3: skill: “high” must be a whole number"),
        ("name,favor\nA,1.000", "“1.000” must be a whole number"),
        ('name,notes,age\nA,"two\nlines",20\nB,,12', "Line 4: age: This must be 18 or more"),
        ("name,kind\nA,dragon", "“dragon” is no kind"),
        ("name,weapon\nA,a mop, wet", "Line 2: There are more cells"),
        ("name,weapon\n,a mop", "Line 2: name: This is needed"),
        ("name,skill,Skill\nA,1,2", "same field"),
        ("name,hidden\nA,perhaps", "yes or no"),
        ("who\nA", "one must be Name"),
        ("name\n", "nobody"),
        ("name\n" + "A\n" * 201, "200 characters"),
        (b"PK\x03\x04", "workbook"),
    ],
    ids=range(12),
)
def test_a_bad_cast_names_its_line_and_imports_nothing(group, text, cause):
    assert cause in import_csv(group, text).json()["detail"]
    assert not Character.objects.exists()


def test_a_preview_saves_nothing_and_an_import_is_one_entry(group):
    text = "Name,Kind,Player,Shoe size,Romance,Hidden\nOdile,Maid,Owner,38,yes,\nSpy,,Zed,,,x"
    preview = import_csv(group, text, "preview", kind="npc").json()
    assert [each["values"]["kind"] for each in preview["characters"]] == ["maid", "npc"]
    assert ("Shoe size" in preview["notes"][0], "Zed" in preview["notes"][1]) == (True, True)
    assert not Character.objects.exists()

    odile, spy = import_csv(group, text, kind="npc").json()["characters"]
    assert (odile["owner"], odile["romance"], spy["hidden"]) == (group.owner.id, False, True)
    assert "Spy" not in str(group.other.log())
    group.gm.do("undo", entry=group.gm.log()[-1]["seq"])
    assert group.gm.get("characters/").json()["results"] == []


def test_an_export_has_no_live_formulas_and_reads_back_the_same(group):
    texts = {"name": "=1+1", "weapon": "@SUM(A1)", "notes": "\t-2+3", "roots": "'+x"}
    group.gm.character(favor=-3, qualities=["+1", "a;b"], powers=["-x"], **texts)
    content = saved(group.owner.page("cast/export/"))
    _headings, row = csv.reader(StringIO(content.decode()))
    assert [cell for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == ["-3"]
    [again] = import_csv(group, content).json()["characters"]
    assert {name: again[name] for name in texts} == texts
    assert (again["qualities"], again["powers"]) == (["+1", "a;b"], ["-x"])


@given(st.text("'=+-@ \ta1", max_size=5))
def test_defusing_loses_nothing(text):
    assert rearmed(defused(text)) == text


@pytest.mark.parametrize("game", GAMES)
def test_no_spreadsheet_breaks_the_import(db, game):
    group = Group(game)
    group.gm.character(next(iter(GAMES[game].kinds)))
    headings = next(csv.reader(StringIO(saved(group.gm.get("characters/export/")).decode())))
    cells = st.one_of(ODD_VALUES.map(json.dumps), st.text('01-.,;"\n [{é', max_size=4))
    columns = st.lists(
        st.tuples(st.sampled_from([*headings, "skills", "skills.", ""]), cells), max_size=3
    )

    @settings(max_examples=EXAMPLES)
    @given(columns)
    def check(columns):
        text = "\n".join(map(",".join, zip(("name", "A"), *columns, strict=True)))
        assert import_csv(group, text).status_code in (201, 400)

    check()


def test_a_sheet_comes_back_though_what_its_gear_names_has_gone(db):
    group, other = Group("d20"), Group("d20", "2")
    group.gm.character("adventurer", "Sailor", skills={"Sailing": 1})
    sextant = {"name": "Sextant", "modifiers": [{"to": "Sailing", "amount": 1}]}
    exported = export(group.gm, group.gm.character("adventurer", "Ann", items=[sextant]))
    made = other.gm.api.post(f"{other.api}characters/", exported)
    assert made.json()["items"] == exported["items"]
