import pytest

from campaigns.forms.formula_picker import builder_for, pieces_of
from rules.dice.formulas import Picked
from rules.games import GAMES
from tests.people import Group

CHANGE, SUM = Picked(signed=True), Picked(dice=False)
ROLL, CONDITION = Picked(roll=True), Picked(condition=True)


@pytest.mark.parametrize(
    ("picked", "formula"),
    [
        *((CHANGE, each) for each in ["2", "-2", "1d6 - 1", "-(2d6 + @a + 1)", "-@target.luck"]),
        *((SUM, each) for each in ["10 + @a - @b", "-1 + @a + @b", "-@a"]),
        *((ROLL, each) for each in ["2d6 + @a + @b", "(@a + @b)d6kh", "((@a)d6>=5) - 1", "4dF"]),
        *((CONDITION, each) for each in ["@r >= 7", "highest(@r) < 3 + @a", "count(@r,6) = @a"]),
    ],
)
def test_pickers_give_back_the_formula_that_they_show(picked, formula):
    assert builder_for(picked).write(pieces_of(picked, formula)) == formula


@pytest.mark.parametrize(
    ("picked", "formula"),
    [
        *((CHANGE, each) for each in ["-1 + 2", "@a * 2", "-(1) + (2)", "1d6 +", "1d6 + 1d4"]),
        *((ROLL, each) for each in ["2d6 * @a", "4d6kh3", "(2d6 + 1) * 2", "2d6>=5 + 1", "@a"]),
        *((CONDITION, each) for each in ["@r > 1 and @r < 5", "@r >", "not @r = 1", "@r != 2"]),
    ],
)
def test_any_other_is_shown_as_text(picked, formula):
    assert pieces_of(picked, formula) is None


def entry_named(group, name):
    entries = group.gm.get("library/", limit=200).json()["results"]
    return next(each for each in entries if each["name"] == name)


def test_an_effect_is_built_from_pickers_and_forgets_the_parts_of_another_kind(group):
    form = {"name": "Soothe", "effects.rows": "2", "effects.0.do": "change"}
    form |= {"effects.0.field": "stress", "effects.0.by.loses": "-", "effects.0.by.dice": "1d6"}
    form |= {"effects.1.do": "say", "effects.1.text": "Hush.", "effects.1.field": "stress"}
    preview = group.gm.submit("library/power/new/", form | {"form-preview": "1"}).text
    assert "The target loses 1d6 Stress. Hush." in preview
    assert (
        "sample character" in group.gm.submit("library/power/new/", form | {"form-try": "1"}).text
    )

    assert group.gm.submit("library/power/new/", form).status_code == 204
    assert entry_named(group, "Soothe")["effects"] == [
        {"do": "change", "field": "stress", "by": "-1d6"},
        {"do": "say", "text": "Hush."},
    ]


def test_a_bad_formula_is_refused_beside_its_text(group):
    form = {"name": "A", "cost.stress": "@luk", "cost.stress.written": "on"}
    answer = group.gm.submit("library/power/new/", form)
    assert answer.status_code == 422
    assert 'value="@luk"' in answer.text
    assert "no number named @luk" in answer.text


def test_an_edit_clears_what_was_emptied_and_keeps_what_was_not_asked(group):
    bonus = {"to": "die", "amount": 1, "when": "always"}
    made = {"kind": "item", "name": "Mop", "uses": 3, "bonus": bonus}
    mop = group.gm.api.post(f"{group.api}library/", made).json()
    form = {"name": "Mop", "item_kind": "tool", "version": mop["version"]}
    assert group.gm.submit(f"library/item/{mop['id']}/", form).status_code == 204
    assert [entry_named(group, "Mop")[name] for name in ("uses", "bonus")] == [None, bonus]
    assert "Someone else" in group.gm.submit(f"library/item/{mop['id']}/", form).text


@pytest.mark.parametrize("game", GAMES)
def test_each_kind_has_a_page_and_a_form_and_each_starter_opens(db, game):
    group = Group(game)
    for kind in GAMES[game].library_kinds:
        assert "How it reads" in group.gm.page(f"library/{kind}/new/").text
        assert group.spectator.page(f"library/{kind}/").status_code == 200
    for each in group.gm.get("library/", limit=200).json()["results"][::5]:
        form = group.gm.page(f"library/{each['kind']}/{each['id']}/").text
        assert "It will be read back here" not in form, each["name"]


def test_the_form_for_house_rules_leaves_anothers_change_alone(group):
    group.gm.do("change-house-rules", values={"raise_cost": 5, "spirit_per_will": 8})
    form = {"was": '{"spirit_per_will": 8}', "apron_penalty": "3", "note": "Starch"}
    assert group.gm.submit("act/change-house-rules/", form).status_code == 204
    assert group.campaign.data["house_rules"] == {"raise_cost": 5, "apron_penalty": 3}
