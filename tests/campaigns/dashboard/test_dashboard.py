"""The GM's dashboard, and the forms that it opens."""

import re
from html import unescape

import pytest

from campaigns.regions.drawing import Drawer
from rules.games import GAMES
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


@pytest.mark.parametrize("game", GAMES)
def test_the_finder_has_every_action_and_each_form_opens(db, game):
    group = Group.with_rolls(game)
    group.gm.character("npc", "Cook")
    listed = group.gm.page("dashboard/", part="every-action").text
    both = unescape(listed + group.gm.page("dashboard/").text)
    titles = {each.title for each in GAMES[game].all_actions.values()}
    assert {title for title in titles if title not in both} == {"Create"}  # "New NPC" is that
    for address in re.findall(r'hx-get="([^"]+)"', listed):
        assert group.gm.pages.get(unescape(address)).status_code == 200, address


def test_the_finder_says_why_something_cannot_be_done(group):
    listed = group.gm.page("dashboard/", part="every-action").text
    assert re.search(r"disabled>Take a break <small>\w", listed)


@pytest.mark.parametrize("asked", [{"part": "every-action"}, {"view": "favor"}])
def test_all_of_the_dashboard_is_the_gms(group, asked):
    assert group.gm.page("dashboard/", **asked).status_code == 200
    assert group.owner.page("dashboard/", **asked).status_code == 403


def test_an_unknown_view_is_not_found(group):
    assert group.gm.page("dashboard/", view="../sheet").status_code == 404


def test_a_d20_cast_is_paged_and_grouped_by_party(db):
    group = Group("d20")
    ann = group.owner.character("adventurer", "Ann")
    group.gm.do("d20/copy-npc", character=group.gm.character("npc", "Rat"), count=50)
    assert "Everyone else" not in group.gm.page("dashboard/").text
    group.gm.api.post(f"{group.api}parties/", {"name": "Carriers", "characters": [ann]})
    first, second = (group.gm.page("dashboard/", page=n).text for n in (1, 2))
    assert (first.count('id="card-'), second.count('id="card-')) == (48, 4)
    assert first.index("<bdi>Carriers") < first.index(f"card-{ann}") < first.index("Everyone else")


def test_an_award_redraws_only_its_card_and_the_feed(group, odile, monkeypatch):
    group.gm.do("request-roll", characters=[odile], action="maid/check")
    group.gm.page("dashboard/")
    group.gm.do("maid/favor", characters=[odile], amount=3)
    drawn, draw = [], Drawer._draw
    monkeypatch.setattr(Drawer, "_draw", lambda *given: drawn.append(given[1].name) or draw(*given))
    group.gm.page("dashboard/")
    assert drawn == ["card", "dashboard-recent"]


def test_what_the_gm_did_is_not_left_to_read(group):
    group.gm.do("post", text="A bell rings.")
    group.gm.submit("read/", {"seq": group.gm.log()[-1]["seq"]})
    own = group.gm.do("post", text="And again.")["seq"]
    assert f'data-read-to="{own}"' in group.gm.page("dashboard/").text
    group.owner.do("post", text="Coming!")
    group.gm.do("post", text="At last.")
    assert f'data-read-to="{own}"' in group.gm.page("dashboard/").text
