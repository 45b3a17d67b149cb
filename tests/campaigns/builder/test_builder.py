import json
import re

import pytest

from tests.bellpull.archive.files import saved
from tests.bellpull.archive.test_round_trip import move as move_campaign
from tests.characters.test_transfer import export, import_csv
from tests.people import Group
from tests.rules.custom.own_game import MARKET, field, move, outcome

EVERY_TYPE = [
    field("mood", "choice", options=["sunny", "Grim"]),
    field("armed", "switch"),
    field("gear", "list"),
    field("curse", seen_by="gm", label="The <b>hex"),
]
VALUES = {
    "nerve": 3,
    "heat": 7,
    "look": "12",
    "mood": "Grim",
    "armed": True,
    "gear": ["a", "b"],
    "curse": 9001,
}


def own_game(suffix=""):
    group = Group("custom", suffix)
    definition = MARKET | {"fields": MARKET["fields"] + EVERY_TYPE}
    assert group.gm.api.put(f"{group.api}ruleset/", definition).status_code == 200
    return group


@pytest.fixture
def group(db):
    return own_game()


@pytest.fixture
def ann(group):
    return group.gm.character("character", "Ann", owner=group.owner.id, values=VALUES)


def definition(group):
    return group.gm.get("ruleset/").json()


def test_a_new_campaign_plays_freeform(db):
    group = Group("custom")
    ann = group.owner.character("character", "Ann")
    assert (definition(group)["fields"], group.owner.read(ann).json()["values"]) == ([], {})
    assert "Roll dice" in group.owner.pages.get(f"/characters/{ann}/").text
    assert group.gm.page("ask/custom/move/")["Location"].startswith(f"{group.url}ask/roll/")


def test_a_definition_is_sent_back_and_a_stale_one_is_refused(group):
    read = definition(group)
    assert group.gm.api.put(f"{group.api}ruleset/", read | {"name": "B"}).json()["name"] == "B"
    assert group.gm.api.put(f"{group.api}ruleset/", read).status_code == 412
    wrong = MARKET | {"fields": [field("a", "meter")]}
    assert "A (fields.0.max)" in group.gm.api.put(f"{group.api}ruleset/", wrong).json()["detail"]


def test_rolls_keep_their_order_in_any_database(group):
    rolls = {"zenith": "1d4", "b": "@zenith + 1", "aa": "@b"}
    group.gm.api.put(f"{group.api}ruleset/", {"moves": [move("it", rolls, outcome("So"))]})
    assert list(definition(group)["moves"][0]["rolls"]) == list(rolls)


def test_a_sheet_comes_back_from_a_file_a_spreadsheet_and_a_zip(group, ann):
    by_json, by_csv, values = own_game("2"), own_game("3"), group.gm.read(ann).json()["values"]
    made = by_json.gm.api.post(f"{by_json.api}characters/", export(group.gm, ann)).json()
    [row] = import_csv(by_csv, saved(group.gm.get("characters/export/"))).json()["characters"]
    assert [(each["values"], each["set_aside"]) for each in (made, row)] == [(values, {})] * 2
    [typed] = import_csv(by_csv, "Name,Nerve,Armed,Mood\nBo,2,yes,grim").json()["characters"]
    assert [typed["values"][key] for key in ("nerve", "armed", "mood")] == [2, True, "Grim"]

    before = definition(group)["moves"]
    move_campaign(group)
    assert group.gm.get("characters/").json()["results"][0]["values"] == values
    assert definition(group)["moves"] == before


def test_the_gms_field_is_on_no_page_of_a_players_and_labels_stay_text(group, ann):
    routes = ["", "cast/", "rules/", "cast/export/", f"copy/?character={ann}", "library/item/new/"]
    for person in (group.gm, group.owner):
        answers = [person.pages.get(group.url + each) for each in routes]
        answers += [
            person.pages.get(f"/characters/{ann}/"),
            person.get("ruleset/"),
            person.read(ann),
        ]
        text = " ".join(each.getvalue().decode() for each in answers)
        assert [word in text for word in ("9001", "&lt;b&gt;hex")] == [person is group.gm] * 2
        assert text.count("<b>hex") == (person is group.gm)  # in the API
    in_place = {"path": '["values", "curse"]', "value": "1"}
    assert group.owner.submit(f"records/character/{ann}/field/", in_place).status_code == 404


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [("nerve", "2", 2), ("mood", "", ""), ("armed", "", False), ("gear", "c\nd", ["c", "d"])],
)
def test_each_type_is_edited_in_place(group, ann, key, typed, value):
    form = {"path": json.dumps(["values", key]), "value": typed, "was": json.dumps(VALUES[key])}
    assert group.owner.submit(f"records/character/{ann}/field/", form).status_code == 200
    assert group.owner.read(ann).json()["values"][key] == value


def test_a_field_that_a_move_needs_cannot_be_removed(group):
    assert "used by Heat, Poise and Haggle" in group.gm.page("builder/fields/nerve/remove/").text
    assert group.gm.submit("builder/fields/nerve/remove/").status_code == 422
    assert group.gm.submit("builder/fields/look/remove/").status_code == 204
    group.gm.submit("builder/fields/mood/up/")
    assert [each["key"] for each in definition(group)["fields"]][2:4] == ["mood", "poise"]


def test_a_fault_in_a_move_is_shown_at_its_control(group):
    form = {"label": "Dash", "rolls.rows": "1", "rolls.0.formula": "1d6 + @legs"}
    form |= {"outcomes.rows": "1", "outcomes.0.label": "Gone", "was": "null"}
    answer = group.gm.submit("builder/moves/", form)
    assert list(answer.context["form"].faults) == ["rolls.0.formula"]
    assert "no number named @legs" in answer.text


def test_a_second_gms_change_is_not_overwritten_unseen(group):
    stale = {"label": "Looks", "type": "text", "was": "{}"}
    assert "Someone else" in group.gm.submit("builder/fields/look/", stale).text
    assert definition(group)["fields"][3]["label"] == "Look"


def test_a_move_with_a_secret_rule_is_on_a_players_rules_page(group):
    hexed = move("hexed", {"r": "1d6 + @curse"}, outcome("Yes", "@r > @curse"), outcome("No"))
    group.gm.api.put(f"{group.api}ruleset/", definition(group) | {"moves": [hexed]})
    shown = group.owner.page("rules/").text
    assert ("Roll in secret." in shown, "By a secret rule" in shown) == (True, True)


def test_a_question_keeps_its_place_in_a_roll_when_its_name_is_mended(group):
    form = {"label": "Dash", "asks.rows": "1", "asks.0.label": "Bonsu", "form-preview": "1"}
    form |= {"rolls.rows": "1", "rolls.0.formula": "1d6 + @bonsu", "was": "null"}
    shown = group.gm.submit("builder/moves/", form).text
    assert re.search(r'name="asks.0.key"[^>]* value="bonsu"', shown)
