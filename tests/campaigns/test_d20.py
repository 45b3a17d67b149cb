"""The d20 game through the API and the pages' forms."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.d20 import GAME
from rules.d20.battle.deeds import Do
from tests.people import Group

AREAS = [{"name": "Gate", "adjacent": ["Yard"]}, {"name": "Yard"}]


@pytest.fixture
def group(db):
    return Group("d20")


@pytest.fixture
def ann(group):
    items = [{"name": "Kit", "kind": "trauma-kit"}, {"name": "Axe", "kind": "weapon"}]
    return group.owner.character("adventurer", "Ann", items=items, abilities=[{"name": "Zap"}])


@pytest.fixture
def ogre(group):
    return group.gm.character("npc", "Ogre", base_toughness=7357)


def start(group, ours, theirs):
    sides = [{"name": "Us", "characters": ours}, {"name": "Them", "characters": theirs}]
    return group.gm.do("d20/start-battle", sides=sides, areas=AREAS)["result"]["battle"]


@pytest.fixture
def battle(group, ann, ogre):
    return start(group, [ann], [ogre])


def form(person, action, **given):
    response = person.page(f"act/d20/{action}/", **{"form-given": json.dumps(given)})
    assert response.status_code == 200
    return response.content.decode()


def test_parties(group, ann):
    url = f"{group.api}parties/"
    assert group.owner.api.post(url, {"name": "Band"}).status_code == 403
    assert group.gm.api.post(url, {"name": "Band", "characters": ["nobody"]}).status_code == 404
    party = group.gm.api.post(url, {"name": "Band", "characters": [ann]}).json()
    assert (party["characters"], party["day"], party["stash"]) == ([ann], 1, [])
    assert group.other.read(ann).json()["party"] == party["id"]
    group.gm.do("d20/rest", party=party["id"], length="long")
    assert group.spectator.get(f"parties/{party['id']}/").json()["day"] == 2


def test_a_partys_characters_may_be_sent_as_members(group, ann, ogre):
    url = f"{group.api}parties/"
    party = group.gm.api.post(url, {"name": "Band", "members": [ann]}).json()
    assert party["characters"] == [ann]
    changed = group.gm.api.patch(f"{url}{party['id']}/", {"members": [ogre]}).json()
    assert changed["characters"] == [ogre]
    assert group.gm.read(ann).json()["party"] is None


@pytest.mark.parametrize("cost", ["mp", "mp_cost", "cost"])
def test_a_new_sheet_takes_other_ways_to_write_its_lists(group, cost):
    afflictions = ["bleed", {"name": "weakened", "skill": "toughness"}]
    made = group.owner.character(
        "adventurer", abilities=[{"name": "Zap", cost: 2}], afflictions=afflictions
    )
    sheet = group.owner.read(made).json()
    assert (sheet["abilities"][0]["mp"], sheet["toughness"]) == (2, 8)
    assert [each["name"] for each in sheet["afflictions"]] == ["bleed", "weakened"]


def test_a_round_over_the_api(group, ann, ogre, battle):
    attack = {"battle": battle, "character": ogre, "do": "attack", "targets": [ann]}
    odds = group.gm.api.post(f"{group.api}odds/d20/declare/", attack).json()
    assert odds["chance"] == "11/20"
    declared = group.gm.do("d20/declare", **attack, dice=[20])
    assert (declared["result"]["natural"], declared["result"]["total"]) == (20, 20)

    preview = group.gm.get(f"battles/{battle}/preview/").json()
    assert preview["yet_to_act"] == [{"character": ann, "name": "Ann"}]
    assert [line["damage"] for line in preview["outcomes"]] == [2]
    assert group.owner.get(f"battles/{battle}/preview/").status_code == 403
    assert group.owner.read(ann).json()["hp"] == 5
    board = group.spectator.get(f"battles/{battle}/board/").json()
    assert [len(each["declared"]) for each in board["combatants"]] == [0, 1]

    ended = group.gm.do("d20/end-round", battle=battle)
    assert (ended["result"]["round"], ended["result"]["outcomes"]) == (1, preview["outcomes"])
    assert group.owner.read(ann).json()["hp"] == 3
    assert group.owner.get(f"battles/{battle}/").json()["round"] == 2
    group.gm.do("undo", entry=ended["seq"])
    assert group.gm.get(f"battles/{battle}/preview/").json() == preview


@pytest.mark.parametrize("who", ["gm", "owner", "other", "spectator"])
def test_the_pages_show_each_reader_only_their_share(group, ann, ogre, battle, who):
    spy = group.gm.character("npc", "Nightjar", hidden=True)
    group.gm.api.post(f"{group.api}parties/", {"name": "<b>Band</b>", "characters": [ann, spy]})
    group.gm.do("d20/add-combatants", battle=battle, characters=[spy], side="Them")
    group.gm.do("d20/declare", battle=battle, character=spy, do="cover")
    group.gm.do("d20/end-round", battle=battle)
    routes = ("pages/battle/", "pages/party/", "")
    pages = "".join(group[who].page(route).content.decode() for route in routes)
    assert "Round 2" in pages
    assert "<b>Band" not in pages
    for secret in ("Nightjar", spy, "7357", "End round 2"):
        assert (secret in pages) == (who == "gm")
    assert ("Move to Yard" in pages) == (who == "owner")


def test_every_form_opens_whatever_its_button_gave(group, ann, battle):
    odd = {"sides": [1, {"characters": 2}], "areas": "x", "battle": [], "character": {}, "do": []}
    for action in GAME.actions:
        name = action.name.removeprefix("d20/")
        form(group.gm, name)
        form(group.gm, name, **{k: v for k, v in odd.items() if k in action.params.model_fields})
    for do in Do:
        assert "Describe the attempt" in form(
            group.owner, "declare", battle=battle, character=ann, do=do
        )


def test_a_form_offers_nothing_from_anothers_sheet(group, ann, battle):
    given = {"battle": battle, "character": ann, "do": "ability"}
    assert "Zap" in form(group.owner, "declare", **given)
    assert "Zap" not in form(group.other, "declare", **given)


def test_a_form_drops_what_was_filled_in_for_another_deed(group, ann, ogre, battle):
    data = {"do": "move", "area": "Yard", "targets": ogre, "quick": "on"}
    response = group.owner.submit("act/d20/declare/", data, battle=battle, character=ann)
    assert "Ann moves to Yard." in response.content.decode()


def test_the_form_places_those_who_were_given_an_area(group, ann, ogre):
    data = {
        "sides.rows": 2,
        "sides.0.name": "Us",
        "sides.0.characters": ann,
        "sides.1.name": "Them",
        "sides.1.characters": ogre,
        "areas.rows": 2,
        "areas.0.name": "Gate",
        "areas.1.name": "Yard",
        f"positions.{ann}": "",
        f"positions.{ogre}": "Yard",
    }
    assert group.gm.submit("act/d20/start-battle/", data).status_code == 204
    [battle] = group.gm.get("battles/").json()["results"]
    assert [battle["combatants"][each]["area"] for each in (ann, ogre)] == ["Gate", "Yard"]


def test_the_battle_page_makes_no_more_queries_for_more_combatants(group, ann, ogre, battle):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert group.gm.page("pages/battle/").status_code == 200
        return len(made)

    queries()
    few = queries()
    pack = group.gm.do("d20/copy-npc", character=ogre, count=20)["result"]["characters"]
    group.gm.do("d20/add-combatants", battle=battle, characters=pack, side="Them")
    for each in pack:
        group.gm.do("d20/declare", battle=battle, character=each, do="attack", targets=[ann])
    assert queries() == few
