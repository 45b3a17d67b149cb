import json

import pytest

from rules.maid import generators


def test_a_new_campaign_serves_its_tables_and_rolls_on_them(group):
    tables = {each["name"]: each for each in group.owner.get("tables/").json()["results"]}
    assert len(tables["Random events: space"]["rows"]) == 12
    made = group.owner.do("maid/generate", kind="maid")["result"]["character"]
    assert len(group.owner.read(made).json()["types"]) == 2
    drawn = group.owner.act("maid/inhabitant", **{"except": [made]})
    assert (drawn.status_code, drawn.json()["detail"]) == (409, "That leaves nobody to draw.")


def test_the_pages_say_what_is_missing_once_every_table_is_deleted(group, odile):
    for each in group.gm.get("tables/").json()["results"]:
        group.gm.api.delete(f"{group.api}tables/{each['id']}/")
    assert "needs a table named “Weather”" in group.gm.page("dashboard/", part="every-action").text
    assert "needs a table named “Maid names”" in group.owner.page("cast/").text
    assert group.owner.act("maid/generate", kind="maid", name="Bea").status_code == 201
    group.gm.submit("act-at-once/maid/restore-tables/")
    assert "Random events: space" in group.owner.page("tables/").text


def test_every_form_opens_with_or_without_a_character(group, odile):
    for action in generators.ACTIONS:
        for given in ({}, {"character": odile}, {"character": "nobody", "part": ["x"]}):
            shown = group.gm.page(f"act/{action.name}/", **{"form-given": json.dumps(given)})
            assert shown.status_code == 200, action.name


@pytest.mark.parametrize(("who", "offered"), [("owner", True), ("other", False)])
def test_only_its_player_is_offered_a_sheets_parts(group, odile, who, offered):
    given = {"form-given": json.dumps({"character": odile})}
    assert ("First type" in group[who].page("act/maid/reroll/", **given).text) is offered


def test_the_form_leaves_out_whoever_is_ticked(group, odile):
    group.gm.character("npc", "Cook")
    drawn = group.gm.submit("act/maid/inhabitant/", {"except": [odile]})
    assert "Cook comes by: number 1 of 1" in drawn["HX-Trigger"]


def test_an_empty_dashboard_offers_the_paste(group):
    assert "Paste a list of names" in group.gm.page("dashboard/").text


def test_the_mansion_page_groups_the_household(group, odile):
    group.gm.do("maid/fill-mansion", names="Abe (pet), Zoe (maid), Cook, Wren (hidden)")
    groups = group.other.page("pages/mansion/").context["groups"]
    assert [(title, [sheet.name for sheet in members]) for title, members in groups] == [
        ("Maids", ["Odile", "Zoe"]),
        ("Others in the house", ["Cook"]),
        ("Pets", ["Abe"]),
    ]


def test_an_event_is_an_offer_until_it_is_put_off_and_never_nags(group, odile):
    event = group.gm.do("maid/event", kind="random")
    [offer] = group.gm.get("pending/", optional="true").json()["results"]
    assert (offer["entry"], offer["optional"], group.gm.pending()) == (event["seq"], True, [])
    group.gm.do("maid/resolve-event", entry=event["seq"], do="defer")
    assert [each["shelved"] for each in group.gm.pending()] == [True]
    assert group.gm.pages.get("/waiting/").json()["count"] == 0


def test_a_list_from_a_forum_loses_its_styling_and_keeps_its_secrets(group):
    names = ["[b]Lord Ashby[/b] (Master)", "**Nanny Oak**", "Dr Voss (secret): the poisoner"]
    names += ["Pip (pet, GM only)", "Tom: shy, private", "[*]Spy [hide][*]Ann (secret maid)"]
    group.gm.do("maid/fill-mansion", names=names)
    cast = group.gm.get("characters/").json()["results"]
    assert {each["name"]: each["hidden"] for each in cast} == {
        "Lord Ashby": False,
        "Nanny Oak": False,
        "Dr Voss": True,
        "Pip": True,
        "Tom": False,
        "Spy": True,
        "Ann": True,
    }
