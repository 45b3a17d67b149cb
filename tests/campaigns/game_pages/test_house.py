"""The Mansion page shows who is in each room, as far as its reader knows."""

from tests.campaigns.pictures.files import added


def rooms(person):
    shown = person.page("pages/mansion/").context
    return {
        room.name: [sheet.name for sheet in room.present] for room in shown["rooms"] + shown["away"]
    }


def send(group, character, **scene):
    made = group.gm.do("start-scene", hidden=True, characters=[character], **scene)
    group.gm.do("open-scene", scene=made["result"]["scene"])


def test_a_rolled_mansion_has_rooms_and_keeps_the_gms_own(group):
    rolled = group.gm.do("maid/generate-mansion")
    assert "The kitchen" in rooms(group.owner)
    group.gm.do("undo", entry=rolled["seq"])
    assert rooms(group.owner) == {}
    group.gm.api.patch(f"{group.api}mansion/", {"rooms": ["Boot room"]})
    group.gm.do("maid/generate-mansion")
    assert rooms(group.owner) == {"Boot room": []}


def test_people_are_where_their_scenes_are(group, odile):
    group.gm.api.patch(f"{group.api}mansion/", {"rooms": ["Cellar", "Kitchen"]})
    hana, cook = group.other.character(name="Hana"), group.gm.character("npc", "Cook")
    group.gm.character("npc", "Spy", hidden=True)
    send(group, cook, name="Market", outside=True)
    send(group, odile, name="kitchen")
    send(group, hana, name="Cellar", private=True)
    assert rooms(group.other) == {"Cellar": ["Hana"], "Kitchen": ["Odile"], "Market": ["Cook"]}
    # To anyone else, she is with the current scene.
    assert rooms(group.owner) == {"Cellar": [], "Kitchen": ["Odile", "Hana"], "Market": ["Cook"]}


def test_it_shows_its_picture_and_the_map_of_its_name(group):
    front, plan = added(group.gm), added(group.gm, "blue")
    group.gm.api.patch(f"{group.api}mansion/", {"picture": front})
    page = {"title": "thistledown", "picture": plan, "hidden": True}
    page = group.gm.api.post(f"{group.api}notebook/", page).json()["id"]
    shown = group.owner.page("pages/mansion/").text
    assert (front in shown, plan in shown) == (True, False)
    assert group.owner.page(f"pictures/{front}/").status_code == 200
    group.gm.do("show-page", page=page)
    assert plan in group.owner.page("pages/mansion/").text
