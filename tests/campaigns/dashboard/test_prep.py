"""Things are made ready unseen, and each is run with one action."""

import re

import pytest

from rules.games import GAMES
from tests.bellpull.archive.test_round_trip import move
from tests.people import Group


def ready(group):
    return {each["title"]: each for each in group.gm.get("prep/").json()["results"]}


def run(group, title):
    answer = ready(group)[title]["run"]
    return group.gm.do(answer["action"], **answer["params"])


def known(person):
    routes = ("log/", "characters/", "scenes/", "notebook/", "battles/")
    return "".join(person.get(route).text for route in routes)


@pytest.fixture
def road(db):
    group = Group("d20")
    ann = group.owner.character("adventurer", "Ann")
    group.gm.do("start-scene", name="Crypt", description="Dust sifts down.", hidden=True)
    letter = {"title": "Letter", "text": "Burn this.", "hidden": True}
    assert group.gm.api.post(f"{group.api}notebook/", letter).status_code == 201
    for name, foe in (("Ambuscade", "Wolf"), ("Lair", "Wyrm")):
        foes = [group.gm.character("npc", foe, hidden=True)]
        sides = [{"name": "Us", "characters": [ann]}, {"name": "Them", "characters": foes}]
        areas = [{"name": f"{foe} ford"}]
        group.gm.do("d20/start-battle", name=name, sides=sides, areas=areas, hidden=True)
    return group


@pytest.mark.parametrize(
    ("title", "word"), [("Crypt", "Dust sifts"), ("Letter", "Burn this"), ("Ambuscade", "Wolf")]
)
def test_each_is_unknown_until_it_is_run_and_again_once_that_is_undone(road, title, word):
    assert f'aria-label="Run it: {title}"' in road.gm.page("dashboard/", view="prep").text
    assert not any(each in known(road.owner) for each in (title, word))
    entry = run(road, title)
    assert all(each in known(road.owner) for each in (title, word))
    assert ready(road).keys() == {"Crypt", "Letter", "Ambuscade", "Lair"} - {title}
    road.gm.do("undo", entry=entry["seq"])
    assert not any(each in known(road.owner) for each in (title, word))
    assert title in ready(road)


def test_an_encounter_says_what_it_holds_and_waits_for_another_to_end(road):
    said = ["Us: Ann.", "Them: Wyrm.", "Areas: Wyrm ford.", "Running it reveals Wyrm."]
    assert ready(road)["Lair"]["details"] == said
    battle = run(road, "Ambuscade")["result"]["battle"]
    assert ready(road)["Lair"]["obstacle"] == "Ann is already in a battle."
    assert "Run it: Lair" not in road.gm.page("dashboard/", view="prep").text
    road.gm.do("d20/end-battle", battle=battle)
    assert run(road, "Lair")["text"] == "To battle: Lair. Us: Ann. Them: Wyrm."


def test_a_page_that_a_player_knows_is_no_handout(road):
    road.owner.api.post(f"{road.api}notebook/", {"title": "Diary", "hidden": True})
    road.gm.do("show-page", page=ready(road)["Letter"]["id"], to=[road.owner.id])
    assert [each for each in ready(road).values() if each["kind"] == "page"] == []


def test_prep_is_the_gms(road):
    assert road.owner.get("prep/").status_code == 403
    assert road.owner.page("dashboard/", view="prep").status_code == 403
    road.gm.page("dashboard/", view="prep")
    assert b"Crypt" not in road.owner.page("stream/", region="prep/1 0").getvalue()


def test_prep_is_paged(group):
    for n in range(25):
        group.gm.do("start-scene", name=f"Room {n}", hidden=True)
    first, second = (group.gm.page("dashboard/", view="prep", page=n).text for n in (1, 2))
    assert (first.count("Run it: "), second.count("Run it: ")) == (24, 1)
    assert 'href="?view=prep&page=2"' in first


def test_what_is_ready_or_waits_for_approval_travels_in_an_export(road):
    road.set(approve_characters=True)
    bo = road.other.character("adventurer", "Bo")
    assert road.other.act("post", character=bo, text="Hello").status_code == 409
    assert "New sheets to look over" in road.gm.page("dashboard/", view="prep").text
    before = [(title, each["details"]) for title, each in ready(road).items()]
    cast = move(road)
    assert [(title, each["details"]) for title, each in ready(road).items()] == before
    assert [each["character"] for each in road.gm.pending()] == [cast["Bo"]["id"]]
    assert "Wyrm" in run(road, "Lair")["text"]


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_form_for_a_character_can_hide_it(db, game):
    group = Group(game)
    for kind, sheet in GAMES[game].kinds.items():
        given = {"kind": kind, "hidden": True}
        form = group.gm.submit("records/character/", {"form-preview": "1", "hidden": "on"}, **given)
        assert len(re.findall(r'<input[^>]* name="hidden"[^>]* checked', form.text)) == 1, kind
        if sheet.for_players:
            form = group.owner.submit("records/character/", {"form-preview": "1"}, kind=kind)
            assert 'name="hidden"' not in form.text


def test_a_character_is_hidden_from_its_first_moment(group):
    group.gm.submit("records/character/", {"name": "Lurker", "hidden": "on"}, kind="npc")
    assert ("Lurker" in known(group.gm), "Lurker" in known(group.owner)) == (True, False)
