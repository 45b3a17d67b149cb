"""The Scenes page and its forms, and what the routes give away of a private scene."""

import json
import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.log.unread import mark_read
from campaigns.members.joining import join
from campaigns.play.access import Seat
from campaigns.scenes import shelves, threads
from rules.people import Role
from tests.bellpull.archive.files import import_zip, saved


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def scene_of(person, scene):
    return person.get(f"scenes/{scene}/").json()


def test_a_thread_says_how_its_scene_stands(house):
    house.other.do("post", character=house.wren, text="The **kettle** sings.")
    page = house.owner.page("scenes/")
    assert f'href="{house.url}?scene={house.kitchen}"' in page.text
    assert "Kitchen Odile · Wren Wren The kettle sings. Your turn" in words(page)
    assert "2 unread" in words(page)
    assert "Waiting for Odile" in words(house.other.page("scenes/"))
    assert "Manage" not in words(page)


def test_a_private_scene_names_its_audience_and_is_unknown_outside(house, cellar):
    sent = {"text": "Arsenic", "character": house.odile, "scene": cellar}
    assert house.owner.submit("say/", sent).status_code == 204
    assert house.owner.read(house.odile).json()["scene"] == cellar
    rolled = house.owner.do("maid/check", character=house.odile, attribute="skill")
    assert (rolled["scene"], rolled["audience"]) == (cellar, "gm")
    house.owner.do("post", text="Off to the [[Oubliette]]", scene=house.kitchen)
    assert "Private. Only you and the GM." in words(house.owner.page("scenes/"))
    assert "Private. Only owner and the GM." in words(house.gm.page("scenes/"))
    form = house.owner.page("act/maid/check/", character=house.odile)
    assert "Oubliette is private." in words(form)
    house.gm.do("undo", entry=house.campaign.seq)

    for outsider in (house.other, house.spectator):
        answers = [
            *map(outsider.get, ("", "scenes/", "log/", "characters/", "story/", "pending/")),
            *map(outsider.page, ("", "scenes/", "cast/", "story/")),
            outsider.get("log/", character=house.odile),
            outsider.pages.get(f"/characters/{house.odile}/"),
            outsider.pages.get("/"),
        ]
        for answer in answers:
            text = (
                answer.getvalue().decode().replace("[[Oubliette]]", "").replace("the Oubliette", "")
            )
            assert answer.status_code == 200
            assert [word for word in (cellar, "Arsenic") if word in text] == []
        assert "Oubliette" not in outsider.page("scenes/").text
        assert outsider.get(f"scenes/{cellar}/").status_code == 404
        assert outsider.get("log/", scene=cellar).status_code == 404
        assert outsider.get("pending/", optional="true").json()["results"] == []


def test_a_player_starts_a_scene_once_the_gm_allows_it(house):
    form = {"name": "Pantry", "characters": [house.odile], "private": "on"}
    assert "Start a scene" not in words(house.owner.page("scenes/"))
    assert house.owner.submit("scenes/start/", form).status_code == 403
    assert house.owner.act("start-scene", name="Pantry").status_code == 403
    house.set(players_start_scenes=True)
    offered = words(house.owner.page("scenes/start/"))
    assert ("Odile" in offered, "Wren" in offered, "Hidden" in offered) == (True, False, False)
    assert house.owner.submit("scenes/start/", form).status_code == 204
    assert "Pantry" in words(house.owner.page("scenes/"))
    assert "Pantry" not in words(house.other.page("scenes/"))


def test_a_room_started_on_the_page_takes_only_its_own_characters(house):
    house.gm.submit("scenes/start/", {"name": "Pantry", "characters": [house.odile]})
    pantry = house.gm.log()[-1]["scene"]
    rolls = [
        who.do("roll", character=own, expression="1d6")["scene"]
        for who, own in ((house.owner, house.odile), (house.other, house.wren))
    ]
    assert rolls == [pantry, house.kitchen]
    assert pantry != house.kitchen


def test_a_banner_is_served_to_those_who_know_of_its_scene(house, cellar):
    Image.new("RGB", (40, 10), "teal").save(png := BytesIO(), "png")
    file = SimpleUploadedFile("wall.png", png.getvalue())
    picture = house.gm.api.post(f"{house.api}pictures/", {"file": file}, "multipart").json()["id"]
    was = scene_of(house.gm, cellar)
    form = {"name": "Oubliette", "private": "on", "characters": [house.odile], "picture": picture}
    house.gm.submit(f"scenes/{cellar}/edit/", form | {"was": json.dumps(was)})
    address = f"pictures/{picture}/small/"
    assert address in house.owner.page("scenes/").text
    assert (house.owner.page(address).status_code, house.other.page(address).status_code) == (
        200,
        404,
    )


def test_an_edit_keeps_whoever_walked_in_meanwhile(house):
    hana = house.owner.character(name="Hana")
    was = scene_of(house.gm, house.kitchen)
    house.owner.patch(hana, scene=house.kitchen)
    form = {"was": json.dumps(was), "name": "Scullery", "characters": [house.wren]}
    assert house.gm.submit(f"scenes/{house.kitchen}/edit/", form).status_code == 204
    now = scene_of(house.gm, house.kitchen)
    assert (now["name"], now["characters"]) == ("Scullery", [house.wren, hana])


def test_the_gm_is_offered_only_what_applies(house, cellar):
    house.owner.do("post", text="Arsenic", scene=cellar)
    tools = words(house.gm.page(f"scenes/{cellar}/run/"))
    assert "Bring Odile" in tools
    assert "Make it current" not in tools
    assert "Open the past" not in tools
    house.gm.patch(house.wren, scene=cellar)
    assert "Open the past" in words(house.gm.page(f"scenes/{cellar}/run/"))
    assert house.other.log(scene=cellar) == []
    house.gm.do("open-past", scene=cellar)
    assert house.other.log(scene=cellar)[-2]["text"] == "Arsenic"


def test_the_form_moves_a_post_into_the_open_only_when_told_to(house, cellar):
    seq = house.owner.do("post", text="Arsenic", scene=cellar)["seq"]
    refused = house.owner.submit(f"scenes/move/{seq}/", {"scene": house.kitchen})
    assert "everyone would read this post" in words(refused)
    assert house.other.get(f"log/{seq}/").status_code == 404
    house.owner.submit(f"scenes/move/{seq}/", {"scene": house.kitchen, "widen": "on"})
    assert house.other.get(f"log/{seq}/").json()["scene"] == house.kitchen


def test_an_imported_private_scene_goes_to_whoever_is_given_its_character(house, cellar):
    house.owner.do("post", text="Arsenic", scene=cellar)
    house.gm.patch(house.odile, scene=cellar)
    arrived = import_zip(house.gm, saved(house.gm.get("export/"))).json()["id"]
    house.api = f"/api/v1/campaigns/{arrived}/"
    join(house.owner.account, arrived, Role.PLAYER)
    assert [each["name"] for each in house.owner.get("scenes/").json()["results"]] == ["Kitchen"]

    odile = house.gm.get("characters/").json()["results"][0]
    house.gm.patch(odile["id"], owner=house.owner.id)
    assert house.owner.log(scene=odile["scene"]) == []
    house.gm.do("open-past", scene=odile["scene"])
    assert "Arsenic" in [each["text"] for each in house.owner.log(scene=odile["scene"])]


def names_in(page):
    return re.findall(r"<h3><a [^>]+><bdi>([^<]+)", page.text)


def test_scenes_come_a_page_at_a_time_and_closed_ones_apart(house, monkeypatch):
    monkeypatch.setattr(shelves, "AT_ONCE", 2)
    for name in ("Monday", "Tuesday", "Wednesday"):
        house.gm.do("start-scene", name=name, closed=True)
    for name in ("Attic", "Boot room"):
        house.gm.do("start-scene", name=name)
    house.other.do("post", text="Hello?", scene=house.kitchen)
    first, past = house.owner.page("scenes/"), house.owner.page("scenes/", show="closed")
    assert names_in(first) == ["Kitchen", "Boot room"]
    assert names_in(house.owner.page("scenes/", page=2)) == ["Attic"]
    assert "Read 3 closed scenes" in words(first)
    assert names_in(past) == ["Wednesday", "Tuesday"]
    assert 'href="?show=closed&amp;page=2"' in past.text


def test_an_entry_redraws_only_its_own_thread(house, cellar, monkeypatch):
    drawn, last_posts = [], threads.last_posts
    monkeypatch.setattr(
        threads, "last_posts", lambda seat, ids: drawn.extend(ids) or last_posts(seat, ids)
    )

    def after(action, **body):
        house.gm.do(action, **body)
        drawn.clear()
        return words(house.owner.page("scenes/"))

    def catch_up():
        mark_read(Seat.of(house.campaign.memberships.get(account=house.owner.id)), 10**6)

    catch_up()
    after("post", text="Tea.", scene=cellar)
    catch_up()
    assert "Arsenic" in after("post", text="Arsenic", scene=cellar)
    assert drawn == [cellar]
    moved = after("move-post", entry=house.campaign.seq, scene=house.kitchen, widen=True)
    assert re.search("Kitchen Odile · Wren gm Arsenic.*Oubliette.*gm Tea", moved)


def test_a_kept_thread_follows_what_is_read_and_stops_counting(house, monkeypatch):
    monkeypatch.setattr(threads, "MOST_UNREAD", 2)
    seqs = [house.other.do("post", text=text)["seq"] for text in "abc"]
    assert "2+ unread" in words(house.owner.page("scenes/"))
    mark_read(Seat.of(house.campaign.memberships.get(account=house.owner.id)), seqs[1])
    assert "1 unread" in words(house.owner.page("scenes/"))
