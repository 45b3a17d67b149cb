"""Maid's own forms and pages, and what the API makes of its state."""

import json
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.rules.maid.house import item, roller


@pytest.fixture
def bryony(group):
    return group.other.character(name="Bryony", attributes={"luck": 2, "will": 1})


def test_an_explosion_counts_down_in_the_api_with_nothing_written(group, odile, monkeypatch):
    group.gm.do("maid/stress", character=odile, amount=21)
    first = group.other.read(odile)
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    second = group.other.read(odile)
    assert (first.json()["stress"], second.json()["stress"]) == (21, 16)
    assert first["ETag"] != second["ETag"]
    for same in ("version", "explosion_ends", "status"):
        assert first.json()[same] == second.json()[same]
    assert group.owner.patch(odile, **second.json() | {"weapon": "A mop"}).status_code == 200


def test_a_contest_waits_in_pending(group, odile, bryony):
    begun = group.owner.do("maid/contest", sides=[[roller(odile, "skill")], [roller(bryony)]])
    [prompt] = group.other.pending()
    assert group.owner.pending() == []
    answer = prompt["answers"][0]
    assert answer["params"] == {"contest": begun["result"]["contest"], "character": bryony}
    rolled = group.other.do(answer["action"], attribute="athletics", **answer["params"])
    assert (rolled["result"]["state"], rolled["result"]["winner"]) == ("rolled", 0)


def test_a_players_contest_form_leaves_others_rolls_blank(group, odile, bryony):
    sides = {"sides.rows": 2, "sides.0.rows": 1, "sides.1.rows": 1, "form-preview": 1}
    who = {"sides.0.0.character": odile, "sides.1.0.character": bryony}
    form = group.owner.submit("act/maid/contest/", sides | who).text
    assert 'name="sides.0.0.attribute"' in form
    assert 'name="sides.1.0.attribute"' not in form


def test_items_are_edited_in_a_form_with_or_without_a_bonus(group, odile):
    form = {"path": '["items"]', "was": "[]", "items.rows": 2}
    for row, name in enumerate(("Key", "Mop")):
        form |= {f"items.{row}.name": name, f"items.{row}.bonus.when": "always"}
    form |= {"items.1.bonus.to": "die", "items.1.bonus.amount": 2}
    url = reverse("edit-in-dialog", args=[group.id, "character", odile])
    assert group.owner.submit(url.removeprefix(group.url), form).status_code == 204
    bonuses = [each["bonus"] for each in group.owner.read(odile).json()["items"]]
    assert bonuses == [None, {"to": "die", "amount": 2, "when": "always"}]


def test_an_unrevealed_npcs_items_stay_off_a_players_forms(group, odile):
    cook = group.gm.character("npc", "Cook", items=[item("Secret ladle", to="die")])
    take = {"do": "take", "form-preview": 1}
    assert "ladle" in group.gm.submit("act/maid/item/", take, to=cook).text
    assert "ladle" not in group.owner.submit("act/maid/item/", take, to=cook).text
    check = group.owner.submit("act/maid/check/", {"form-preview": 1}, character=cook)
    assert "ladle" not in check.text


def test_a_seducers_award_goes_through_the_gm(group, odile, bryony):
    group.set(romance=True)
    group.owner.patch(odile, romance=True)
    group.other.patch(bryony, romance=True)
    pair = {"seducer": roller(odile, "affection"), "target": roller(bryony, "luck")}
    group.gm.do("maid/seduce", dice=[6, 1], **pair)
    for who in ("gm", "owner", "other", "spectator"):
        assert "Has won the heart of" in group[who].pages.get(f"/characters/{odile}/").text
    form = {"characters": [bryony], "reason": "service"}
    asked = group.owner.submit("act/maid/favor/", form, by=odile)
    assert "waits for the GM's yes" in asked["HX-Trigger"]
    [prompt] = group.gm.pending()
    group.gm.do("approve", dice=[4], **prompt["answers"][0]["params"])
    assert group.other.read(bryony).json()["favor"] == 4
    assert "From Odile, Service" in group.other.page().text


def test_the_gm_carries_on_from_a_prompt_when_a_roller_is_deleted(group, odile, bryony):
    group.owner.do("maid/check", **roller(odile, "skill", helpers=[roller(bryony)]))
    group.gm.api.delete(f"/api/v1/characters/{bryony}/")
    [prompt] = group.gm.pending()
    assert "Carry on" in group.gm.page().text
    group.gm.submit("act/maid/carry-on/", **prompt["answers"][0]["params"])
    assert group.gm.pending() == []
    assert "Odile, Skill" in group.owner.page().text


def test_the_form_for_a_session_order_offers_its_sources(group):
    master = group.gm.character("master", "Lord Ash", power_sources=["Money", "Fame"])
    assert "Fame" in group.gm.submit("act/maid/session-order/", character=master).text
    group.gm.submit("act/maid/session-order/", {"source": "Fame", "text": "Tea."}, character=master)
    sources = group.gm.read(master).json()["power_sources"]
    assert [source["used"] for source in sources] == [False, True]


def ticked(group, action, characters, **given):
    """The form that a dashboard button opens."""
    query = {"characters": characters, "form-given": json.dumps(given)}
    return group.gm.page(f"act/maid/{action}/", **query)


def test_ticked_cards_fill_a_contests_sides(group, odile, bryony):
    def sides(*characters):
        return ticked(group, "contest", characters).context["form"].value["sides"]

    assert sides(odile, bryony) == [[roller(odile)], [roller(bryony)]]
    assert sides(bryony) == [[roller(bryony)], [{}]]


def test_the_dashboard_makes_a_secret_check_for_the_ticked_card(group, odile):
    assert "Secret check" in group.gm.page("dashboard/").text
    form = ticked(group, "check", [odile], audience="gm").context["form"]
    assert form.value == {"character": odile, "audience": "gm"}


def test_the_form_for_a_dock_is_not_an_awards(group, odile):
    form = ticked(group, "favor", [odile], reason="service", dock=True)
    assert (form.context["title"], form.context["button"]) == ("Dock Favor", "Dock")
    for words in ("Poor service", "Odile goes into debt", 'name="dock" value="on"'):
        assert words in form.text
    assert "A life saved" not in form.text


@pytest.mark.parametrize("action", ["favor", "hold-favor"])
def test_a_ticked_npc_is_said_to_have_no_favor(group, odile, action):
    cook = group.gm.character("npc", "Cook")
    form = ticked(group, action, [odile, cook]).text
    assert "Cook is left out: only maids and butlers have Favor." in form
    assert "Odile is left out" not in form


def test_an_entry_for_several_has_one_row_each_and_keeps_an_npcs_total(group, odile, bryony):
    def drawn(entry, reader):
        return group[reader].pages.get(reverse("entry", args=[group.id, entry["seq"]])).text

    award = group.gm.do("maid/favor", characters=[odile, bryony], reason="service", dice=[1, 5])
    rows = re.findall("<tr>(.*?)</tr>", drawn(award, "other"), re.DOTALL)
    assert len(rows) == 2
    assert all(words in rows[1] for words in ("Bryony", "Favor 0 → 5", "+5", 'class="die'))

    cook = group.gm.character("npc", "Cook", stress=41, spirit=90)
    blow = group.gm.do("maid/stress-several", characters=[cook], amount=2)
    assert ["41 → 43" in drawn(blow, reader) for reader in ("gm", "other")] == [True, False]
