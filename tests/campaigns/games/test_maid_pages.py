"""The ways on that Maid's pages offer, and what they say of an outcome."""

import html
import json
import re

import pytest
from django.urls import reverse

from tests.rules.maid.house import item, roller


def sheet_page(person, character):
    return person.pages.get(reverse("sheet", args=[character])).text


def press(person, page, label):
    """Open the form of the button with this label."""
    button = re.search(rf"<button([^>]*)>\s*{label}\s*<", page)[1]
    address, values = (re.search(rf'{name}="([^"]*)"', button)[1] for name in ("hx-get", "hx-vals"))
    return person.pages.get(address, json.loads(html.unescape(values))).text


def ticked(form):
    boxes = (box for box in re.findall(r"<input[^>]*>", form) if re.search(r"\schecked", box))
    return {re.search(r'name="([^"]*)"', box)[1]: box for box in boxes}


@pytest.mark.parametrize(
    ("when", "label", "field"),
    [("always", "Use", "items"), ("physical", "Use in a contest", "sides.0.0.items")],
)
def test_using_an_item_with_a_bonus_opens_its_roll(group, odile, when, label, field):
    group.gm.patch(odile, items=[item("Tonic", "consumable", "will", when=when)])
    boxes = ticked(press(group.owner, sheet_page(group.owner, odile), label))
    assert 'value="Tonic"' in boxes[field]
    assert 'value="will"' in boxes[field.replace("items", "attribute")]
    assert ("physical" in boxes) == (when == "physical")


@pytest.fixture
def seduced(group, odile):
    group.set(romance=True)
    bryony = group.other.character(name="Bryony", romance=True)
    group.owner.patch(odile, romance=True)
    pair = {"seducer": roller(odile, "affection"), "target": roller(bryony, "luck")}
    group.gm.do("maid/seduce", **pair)
    return bryony


def test_a_seductions_verdict_takes_nobodys_side(group, seduced):
    table = group.other.page().text
    assert '<span class="verdict">Won over</span>' in table
    assert "verdict yes" not in table


def test_a_seducers_award_is_for_the_one_she_won(group, odile, seduced):
    form = press(group.owner, sheet_page(group.owner, odile), "Award Favor")
    assert f'value="{seduced}"' in ticked(form)["characters"]


def test_an_award_says_that_it_will_be_secret_before_it_has_a_reason(group, odile):
    spy = group.gm.character(name="Spy", hidden=True)
    assert "Spy is hidden." in group.gm.page("act/maid/favor/", characters=[odile, spy]).text


def test_fill_the_mansion_stays_until_it_is_filled(group, odile):
    def offered():
        return "Fill the mansion" in group.gm.page("dashboard/").text

    assert offered()
    group.gm.do("maid/generate", kind="master")
    assert offered()
    group.gm.do("maid/fill-mansion", names="Old Tom")
    assert not offered()


def test_a_pasted_npc_is_made_a_maid(group):
    group.gm.do("start-session")
    [hazel] = group.gm.do("maid/fill-mansion", names="Hazel")["result"]["characters"]
    form = press(group.gm, sheet_page(group.gm, hazel), "Make a maid, butler or Master")
    assert "Becomes" in form
    group.gm.submit("act/maid/recast/", {"kind": "maid"}, character=hazel)
    assert group.owner.read(hazel).json()["kind"] == "maid"
    assert "Uniform" in sheet_page(group.owner, hazel)
    [session] = group.owner.get("sessions/").json()["results"]
    assert group.owner.get(f"sessions/{session['id']}/recap/").status_code == 200
