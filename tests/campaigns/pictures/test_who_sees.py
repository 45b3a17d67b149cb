from rules.games import GAMES
from rules.pictures import visible_picture
from tests.campaigns.pictures.files import added
from tests.people import Group
from tests.rules.table import Table


def who_sees(group, picture):
    def sees(person):
        route = f"pictures/{picture}/"
        answers = [person.get(route), person.page(route), person.page(f"{route}small/")]
        [status] = {each.status_code for each in answers}
        return status == 200

    return [who for who in ("gm", "owner", "other", "outsider") if sees(group[who])]


def test_until_something_shows_it_only_its_uploader_and_the_gm_do(group):
    assert who_sees(group, added(group.owner)) == ["gm", "owner"]


def test_a_post_shows_it_to_its_readers_while_it_stands(group):
    picture = added(group.gm)
    group.gm.do("post", text=f":::secret owner\n![](picture:{picture})\n:::\nHello")
    assert who_sees(group, picture) == ["gm", "owner"]
    post = group.gm.do("post", text=f"![](picture:{picture})")
    assert who_sees(group, picture) == ["gm", "owner", "other"]
    group.gm.do("delete-post", entry=post["seq"])
    assert who_sees(group, picture) == ["gm", "owner"]


def test_a_face_shows_it_to_those_who_can_read_the_sheet(group):
    picture = added(group.gm)
    npc = group.gm.character("npc", faces=[{"name": "True form", "picture": picture}])
    assert who_sees(group, picture) == ["gm"]
    group.gm.patch(npc, revealed=True)
    assert who_sees(group, picture) == ["gm", "owner", "other"]
    group.gm.api.delete(f"/api/v1/characters/{npc}/")
    assert who_sees(group, picture) == ["gm"]


def test_naming_its_id_shows_nothing(group, odile):
    secret, foreign = added(group.gm), added(Group(suffix="2").gm)
    group.owner.patch(odile, notes=secret, description=f"![](picture:{secret})")
    group.owner.act("post", text=f"![](picture:{secret})")
    refusals = [
        group.owner.patch(odile, faces=[{"name": "Sly", "picture": each}]).json()
        for each in (secret, foreign, "nothing")
    ]
    assert refusals == [refusals[0]] * 3
    assert "faces.0.picture" in refusals[0]["fields"]
    assert (who_sees(group, secret), who_sees(group, foreign)) == (["gm"], [])


def test_a_browsers_copy_is_confirmed_only_while_it_may_be_seen(group):
    url = f"{group.url}pictures/{added(group.owner)}/"
    kept = {"If-None-Match": group.owner.pages.get(url)["ETag"]}
    again = [group[who].pages.get(url, headers=kept).status_code for who in ("owner", "other")]
    assert again == [304, 404]


def test_a_store_that_keeps_no_pictures_has_none():
    assert visible_picture(Table(GAMES["maid"]).play(), "any") is None


def test_a_banner_shows_it_to_those_who_know_of_the_scene(group, odile):
    picture = added(group.gm)
    group.gm.do("start-scene", name="Crypt", hidden=True, picture=picture)
    assert who_sees(group, picture) == ["gm"]
    group.gm.do("start-scene", name="Attic", private=True, characters=[odile], picture=picture)
    assert who_sees(group, picture) == ["gm", "owner"]
