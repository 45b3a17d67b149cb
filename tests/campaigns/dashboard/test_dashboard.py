"""The GM's dashboard, and the forms that it opens."""

import re

from tests.people import Group


def ticked(response, name):
    return re.findall(rf'name="{name}" value="(\w+)" checked', response.text)


def test_undo_offers_the_gms_own_last_deed_and_then_the_one_before(group, odile):
    first, second = (group.gm.do("maid/stress", character=odile, amount=n) for n in (1, 2))
    group.owner.do("post", text="Ouch")
    assert group.gm.page("dashboard/last/").context["entry"].seq == second["seq"]
    group.gm.do("undo", entry=second["seq"])
    assert group.gm.page("dashboard/last/").context["entry"].seq == first["seq"]


def test_a_roll_is_asked_of_the_players_unless_cards_are_ticked(group, odile):
    cook = group.gm.character("npc", "Cook")
    assert ticked(group.gm.page("ask/maid/check/"), "characters") == [odile]
    assert ticked(group.gm.page("ask/maid/check/", characters=cook), "characters") == [cook]


def test_a_request_says_what_it_is_for(group, odile):
    asked = {"attribute": "skill", "target": "6", "note": "The soufflé", "characters": [odile]}
    assert group.gm.submit("ask/maid/check/", asked).status_code == 204
    assert group.owner.pending()[0]["text"] == "Odile: Roll Skill, to beat 6 “The soufflé”"


def test_a_secret_requests_note_stays_out_of_the_prompt(group, odile):
    asked = {"characters": [odile], "action": "maid/check", "note": "It is poisoned"}
    group.gm.do("request-roll", audience="gm", **asked)
    assert "poisoned" not in group.owner.pending()[0]["text"]


def test_pickers_put_the_players_characters_first(group):
    cook, zoe = group.gm.character("npc", "Cook"), group.owner.character(name="Zoe")
    assert re.findall(rf'value="({cook}|{zoe})"', group.gm.page("act/roll/").text) == [zoe, cook]


def test_a_lone_choice_is_made_already(db):
    group = Group("neko")
    table = group.gm.api.post(f"{group.api}tables/", {"name": "T", "rows": ["a", "b"]}).json()
    assert f'value="{table["id"]}" selected' in group.gm.page("act/roll-table/").text


def test_the_table_picker_can_roll_in_secret(group):
    table = group.gm.get("tables/").json()["results"][0]
    assert table["name"] in group.gm.page("tables/", part="picker").text
    group.gm.submit("act-at-once/roll-table/", {"audience": "gm"}, table=table["id"])
    assert (group.gm.log()[-1]["action"], group.gm.log()[-1]["audience"]) == ("roll-table", "gm")


def test_everyone_sees_a_break_on_every_page(group):
    group.gm.do("start-session")
    assert "On a break." not in group.owner.page("rules/").text
    group.gm.do("break-session")
    assert "On a break." in group.owner.page("rules/").text


def test_a_note_takes_emphasis_but_no_html(group):
    group.owner.do("roll", expression="1d6", note="*gulps* <b>hard</b>")
    assert "<em>gulps</em> &lt;b&gt;hard&lt;/b&gt;" in group.gm.page("dashboard/").text


def test_an_outcomes_prompts_follow_the_answers(group, odile):
    params = {"attribute": "skill"}
    asked = group.gm.do("request-roll", characters=[odile], action="maid/check", params=params)
    assert "Roll Skill" in group.gm.page(f"log/{asked['seq']}/prompts/").text
    assert "1 thing waits on your players." in group.gm.page().text
    assert "Roll Skill" not in group.other.page(f"log/{asked['seq']}/prompts/").text
    group.owner.do("maid/check", character=odile, **params)
    assert "Roll Skill" not in group.gm.page(f"log/{asked['seq']}/prompts/").text
