"""The d20 game through the API and the pages' forms."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.cache import Cache
from rules.d20 import GAME
from rules.d20.battle.state.deeds import Do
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


def offered(html, name):
    """A choice's values, in order, each with whether it is picked."""
    inputs = re.findall(rf'<input [^>]*name="{name}" value="([^"]*)"([^>]*)>', html)
    return [(value, "checked" in rest) for value, rest in inputs]


def words(response):
    return " ".join(strip_tags(response.content.decode()).split())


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
    for action in (each for each in GAME.actions if each.name.startswith("d20/")):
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
    assert "Ann moves to Yard." in response["HX-Trigger"]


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
        Cache.clear_all()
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


def test_a_form_from_an_earlier_round_stops_once_and_keeps_what_was_typed(group, ann, battle):
    given = {"battle": battle, "character": ann}
    assert offered(form(group.owner, "declare", **given), "round") == [("1", False)]
    group.gm.do("d20/end-round", battle=battle)
    typed = {"do": "hide", "note": "Behind the well.", "round": 1}

    redrawn = group.owner.submit("act/d20/declare/", typed | {"form-preview": 1}, **given)
    assert offered(redrawn.content.decode(), "round") == [("1", False)]
    refused = group.owner.submit("act/d20/declare/", typed, **given)
    assert refused.status_code == 422
    assert "the battle is now in round 2" in words(refused)
    assert "Behind the well." in words(refused)
    assert offered(refused.content.decode(), "round") == [("2", False)]
    sent = group.owner.submit("act/d20/declare/", typed | {"round": 2}, **given)
    assert "Declared as a minor action for round 2." in words(sent)


def test_the_form_puts_the_likely_choice_first(group, ann, ogre, battle):
    given = {"battle": battle, "character": ann}
    group.owner.patch(ann, items=[{"name": "Axe", "kind": "weapon"}, {"name": "Potion"}])
    using = form(group.owner, "declare", **given, do="use-item")
    assert offered(using, "item") == [("Potion", False), ("Axe", False)]
    assert offered(using, "target") == [("", True), (ogre, False)]
    group.gm.do("d20/afflict", character=ann, name="bleed")
    saving = form(group.owner, "declare", **given, do="save")
    assert offered(saving, "target") + offered(saving, "afflictions") == [
        ("", True),
        ("bleed", True),
    ]
    assert offered(form(group.owner, "cook"), "diners") == [(ann, True)]
    assert offered(form(group.gm, "rest", characters=[ogre]), "characters")[1] == (ogre, True)


def test_the_attack_form_leaves_out_the_impossible_and_warns_of_reach(group, ann, ogre, battle):
    def attack():
        return form(group.owner, "declare", battle=battle, character=ann, do="attack")

    assert [word in attack() for word in ("Charge", "Sneak", "Out of reach")] == [False] * 3
    group.owner.patch(ann, mounted=True)
    group.gm.do("d20/place", battle=battle, character=ann, area="Gate", hiding=12)
    group.owner.do("d20/declare", battle=battle, character=ann, do="move", area="Yard")
    assert [word in attack() for word in ("Charge", "Sneak", "Out of reach")] == [True] * 3
    assert 'd20-warning">Ogre is out of reach.' in attack()


def test_the_players_card_explains_itself(group, ann, ogre, battle):
    def declare(do, **details):
        group.owner.do("d20/declare", battle=battle, character=ann, do=do, **details)

    group.gm.patch(ann, items=[{"name": "Lid", "kind": "shield", "toughness": 1, "equipped": True}])
    group.gm.do("d20/afflict", character=ann, name="bleed", rounds=2)
    declare("guard")
    page = words(group.owner.page("pages/battle/"))
    assert "Toughness 11 + 1 guard" in page
    assert "Bleed Regains no Hp. DC 14 2 rounds left Save against Bleed" in page

    group.gm.do("d20/end-round", battle=battle)
    declare("move", area="Yard")
    declare("attack", targets=[ogre])
    response = group.owner.page("pages/battle/")
    assert "Ann: Gate → Yard." in words(response)
    assert "How round 1 ended Ann stands on guard." in words(response)
    assert "A later roll counts on this" in words(response)
    assert "Use an ability. No action is left" in words(response)
    assert "d20/withdraw" not in response.content.decode()


def test_a_secret_move_is_not_drawn(group, ann, ogre, battle):
    group.gm.do("d20/declare", battle=battle, character=ogre, do="move", area="Yard", audience="gm")
    assert "Gate → Yard" in words(group.gm.page("pages/battle/"))
    assert "Gate → Yard" not in words(group.owner.page("pages/battle/"))


def test_the_gm_is_asked_before_passing_a_player_by(group, ann, battle):
    def question():
        page = group.gm.page("pages/battle/").content.decode()
        return re.findall(r'hx-confirm="([^"]*)">End round', page)

    assert question() == ["Yet to act: Ann. End round 1 anyway?"]
    zap = {"battle": battle, "character": ann, "do": "ability", "ability": "Zap"}
    used = group.owner.do("d20/declare", **zap, note="A spark at its boots.")
    assert "Needs your ruling A spark at its boots." in words(group.gm.page("pages/battle/"))
    assert "does nothing: Ann uses Zap." in question()[0]
    group.gm.do("d20/withdraw", entry=used["seq"])
    group.owner.do("d20/declare", battle=battle, character=ann, do="pass")
    assert question() == []


def test_the_party_page_gives_someone_who_is_down_a_next_step(group, ann):
    group.gm.api.post(f"{group.api}parties/", {"name": "Band", "characters": [ann]})
    group.gm.patch(ann, hp=0, condition=2)
    page = words(group.owner.page("pages/party/"))
    assert "Ann is down, and will wake after a long rest" in page
    assert "Cook a mealAnn is down" in page
    assert "Condition (2) +1 Hp" in page
    assert "+1 Hp" not in words(group.other.page("pages/party/"))


def test_the_gear_form_asks_by_kind_and_the_sheet_equips(group, ann):
    def sheet():
        return words(group.owner.pages.get(f"/characters/{ann}/"))

    url = reverse("edit-in-dialog", args=[group.id, "character", ann])
    gear = group.owner.pages.get(url, {"path": '["items"]'}).content.decode()
    assert re.findall(r'name="items\.(\d\.(?:hit|toughness))"', gear) == ["1.hit"]
    odd = group.owner.character("adventurer", "Odd", items=[{"name": "Rock", "hit": 2}])
    gear = group.owner.page(f"records/character/{odd}/edit/", path='["items"]').text
    assert 'name="items.0.hit"' in gear  # or saving the form would erase it
    assert ("Equip Axe" in sheet(), "Equip Kit" in sheet()) == (True, False)
    group.owner.do("d20/equip", character=ann, item="Axe")
    assert "Put away Axe" in sheet()


def test_the_log_shows_an_approved_meals_twist_and_an_afflictions_name(group, ann):
    asked = group.owner.do("d20/cook", character=ann, diners=[ann])
    group.gm.do("approve", entry=asked["seq"], yes=True, dice=[1])
    group.gm.do("d20/afflict", character=ann, name="dont-move")
    log = group.owner.page()
    assert '<b class="total">1</b>' in log.content.decode()
    assert "↯ Twist" in words(log)
    assert "Afflictions + Don&#x27;t Move" in words(log)


def test_a_hidden_battle_is_opened_with_one_tap(group, ann, ogre):
    data = {"name": "Trap", "hidden": "on", "sides.rows": 2, "sides.0.name": "Us"}
    data |= {"sides.0.characters": ann, "sides.1.name": "Them", "sides.1.characters": ogre}
    foreseen = group.gm.submit("act/d20/start-battle/", data | {"form-preview": 1})
    assert "stays hidden until you open it. Who sees it: Only the GM." in words(foreseen)
    assert group.gm.submit("act/d20/start-battle/", data).status_code == 204
    [battle] = group.gm.get("battles/").json()["results"]

    def players_view():
        pages = [group.owner.page(route) for route in ("", "pages/battle/", "pages/party/")]
        answers = [group.owner.get(route) for route in ("battles/", "pending/", "log/")]
        sheet = group.owner.pages.get(f"/characters/{ann}/")
        return "".join(each.content.decode() for each in (*pages, *answers, sheet))

    assert [each in players_view() for each in ("Trap", battle["id"])] == [False, False]
    assert group.owner.get(f"battles/{battle['id']}/board/").status_code == 404
    assert "Open the battle" in words(group.gm.page("pages/battle/"))
    assert "Run it" in words(group.gm.page("dashboard/", view="prep"))
    group.gm.do("d20/open-battle", battle=battle["id"])
    assert "In battle: Trap" in players_view()


def test_the_form_for_a_battle_is_true_about_a_hidden_foe_and_a_gap(group, ann):
    spy = group.gm.character("npc", "Nightjar", hidden=True)
    sides = [{"name": "Us", "characters": [ann]}, {"name": "Them", "characters": [spy]}]
    html = form(group.gm, "start-battle", sides=sides, areas=[{"name": "Gate"}, {"name": "Yard"}])
    assert "told of Nightjar, so keep that out of names and notes." in html
    assert "No way leads from Gate to Yard." in html
    assert "Who sees it:" not in html
    start(group, [ann], [spy])
    assert "Them: nobody in sight." in words(group.owner.page())


def test_a_save_for_oneself_shows_its_odds(group, ann, battle):
    group.gm.do("d20/afflict", character=ann, name="bleed")
    assert "35%" in form(group.owner, "declare", battle=battle, character=ann, do="save")


def test_an_attack_from_hiding_is_a_sneak_attack_unless_unticked(group, ann, ogre, battle):
    group.gm.do("d20/place", battle=battle, character=ann, area="Gate", hiding=12)
    attack = group.owner.get("pending/").json()["results"][0]["answers"][0]
    assert (attack["label"], attack["params"]["sneak"]) == ("Sneak attack", True)
    assert "Major Sneak attack" in words(group.owner.page("pages/battle/"))
    assert "highest of 2d20" in form(group.owner, "declare", **attack["params"])
    unticked = attack["params"] | {"sneak": False}
    assert "could make a sneak attack" in form(group.owner, "declare", **unticked)


def test_the_map_draws_each_area_with_its_paths_and_tokens(group, battle):
    html = group.owner.page("pages/battle/").content.decode()
    (svg,) = re.findall(r'<div class="card d20-map".*?</svg>', html, re.DOTALL)
    assert re.findall(r'class="place-name"[^>]*>(\w+)<', svg) == ["Gate", "Yard"]
    assert re.findall(r"<title>(\w+)<", svg) == ["Ann", "Ogre"]
    assert svg.count("<line ") == 1


def test_the_gm_is_offered_to_show_a_hidden_foe_and_to_end_a_fight_that_is_won(group, ann, ogre):
    group.gm.api.patch(f"/api/v1/characters/{ogre}/", {"hidden": True})
    start(group, [ann], [ogre])
    page = group.gm.page("pages/battle/").text
    assert ("Show the players" in page, "The fight is over" in page) == (True, False)
    group.gm.api.patch(f"/api/v1/characters/{ogre}/", {"hp": 0})
    assert "Only one side is still standing: Us." in group.gm.page("pages/battle/").text
    assert "still standing" not in group.owner.page("pages/battle/").text


def test_springing_an_ambush_is_part_of_the_story(group, ann, ogre):
    group.gm.api.patch(f"/api/v1/characters/{ogre}/", {"hidden": True})
    sides = [{"name": "Us", "characters": [ann]}, {"name": "Them", "characters": [ogre]}]
    ready = group.gm.do("d20/start-battle", name="The ford", sides=sides, hidden=True)["result"]
    sprung = group.gm.do("d20/open-battle", battle=ready["battle"], reveal=True)
    entry = group.owner.page(f"log/{sprung['seq']}/").text.partition("<article")[2]
    assert '<p class="scene-break">To battle: The ford</p>' in entry
    assert "bookkeeping" not in entry
    assert "now in view" not in entry
