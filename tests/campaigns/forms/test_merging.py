"""Two people edit one list at once."""

import json
import re

import pytest

from campaigns.forms.merging import Kept, merge
from tests.people import Group

MOP, KEY = {"name": "Mop", "uses": 1, "text": ""}, {"name": "Key", "uses": 1, "text": ""}
WORN, WET = MOP | {"uses": 0}, MOP | {"text": "Wet"}


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "merged", "clashes"),
    [
        ([MOP], [WORN], [MOP, KEY], [WORN, KEY], []),
        ([MOP], [], [MOP, KEY], [KEY], []),
        ([MOP], [MOP, KEY], [], [KEY], []),
        ([MOP], [WORN], [WET], [WORN | {"text": "Wet"}], []),
        ([MOP], [], [MOP, MOP], [MOP], []),
        ([], [KEY], [KEY], [KEY], []),
        ([MOP], [WORN], [MOP | {"uses": 9}], [WORN], [(("Mop", "uses"), Kept.MINE)]),
        ([MOP], [], [WET], [WET], [(("Mop",), Kept.THEIRS)]),
        ([MOP], [WET], [], [WET], [(("Mop",), Kept.MINE)]),
        ([], [WORN], [WET], [WORN, WET], [(("Mop",), Kept.BOTH)]),
        ([MOP], [KEY], [MOP | {"name": "Broom"}], [KEY], [(("Mop", "name"), Kept.MINE)]),
        (["a", "b"], ["b", "c"], ["a", "b", "d"], ["b", "c", "d"], []),
        ({"a": 1, "b": 1}, {"a": 2}, {"a": 1, "b": 1, "c": 3}, {"a": 2, "c": 3}, []),
    ],
)
def test_merge(was, mine, theirs, merged, clashes):
    value, found = merge(was, mine, theirs)
    assert (value, [(each.path, each.kept) for each in found]) == (merged, clashes)


def test_edits_to_different_items_are_both_saved(group, odile):
    was = group.gm.patch(odile, items=[{"name": "Mop"}, {"name": "Bucket"}]).json()["items"]
    group.gm.patch(odile, items=[was[0] | {"uses": 2}, was[1], {"name": "Key"}])
    form = {"path": '["items"]', "was": json.dumps(was), "items.rows": "1"}
    form |= {"items.0.name": "Mop", "items.0.bonus.when": "always"}
    saved = group.owner.submit(f"records/character/{odile}/edit/", form)
    assert "someone else changed" in saved["HX-Trigger"]
    items = group.gm.read(odile).json()["items"]
    assert [(each["name"], each["uses"]) for each in items] == [("Mop", 2), ("Key", None)]


def test_a_skill_that_was_given_meanwhile_stays(db):
    group = Group("neko")
    hero = group.gm.character("hero", skills={"Old": 1})
    group.gm.patch(hero, skills={"Given": 1})
    form = {"path": '["skills"]', "was": '{"Old": 1}', "skills.rows": "1"}
    form |= {"skills.0.key": "New", "skills.0.value": "1"}
    group.gm.submit(f"records/character/{hero}/edit/", form)
    assert group.gm.read(hero).json()["skills"] == {"New": 1, "Given": 1}


def test_keep_mine_overrules_only_the_value_that_was_shown(group, odile):
    group.gm.patch(odile, weapon="A later sword")
    form = {"path": '["weapon"]', "was": '""', "value": "A broom", "overwrite": '"A mop"'}
    clash = group.owner.submit(f"records/character/{odile}/field/", form)
    assert (clash.status_code, "A later sword" in clash.text) == (422, True)


def test_a_named_row_can_be_removed(group, odile):
    group.owner.patch(odile, items=[{"name": "Mop"}, {"name": "Bucket"}])
    form = group.owner.page(f"records/character/{odile}/edit/", path='["items"]').text
    assert re.findall(r'name="form-remove" value="(.*?)"', form) == ["items.0", "items.1"]
