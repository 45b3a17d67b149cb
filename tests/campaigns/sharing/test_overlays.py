"""What pages on other sites can use: overlays, and the API with a token."""

import pytest


@pytest.fixture
def links(group, odile):
    assert group.owner.get("copy/").json()["overlay"] is None
    group.gm.api.post(f"{group.api}public-links/", {"on": True})
    return [group.owner.get("copy/", **of).json()["overlay"] for of in ({}, {"character": odile})]


def test_an_overlay_shows_only_what_every_member_may_see(group, odile, links):
    group.gm.character("maid", "Spy", owner=group.other.id, hidden=True)
    group.gm.character("npc", "Cook")
    group.other.character(name="Wren")
    names = ("Odile", "Wren", "Spy", "Cook")
    shown = [[name for name in names if name in group.anonymous.get(each).text] for each in links]
    assert shown == [["Odile", "Wren"], ["Odile"]]
    group.gm.api.patch(f"/api/v1/characters/{odile}/", {"hidden": True})
    assert group.anonymous.get(links[1]).status_code == 404


def test_it_changes_with_the_sheet_and_not_with_a_secret(group, odile, links):
    unchanged = {"If-None-Match": group.anonymous.get(links[0])["ETag"]}
    group.gm.do("post", text="Psst", audience="gm")
    assert group.anonymous.get(links[0], headers=unchanged).status_code == 304
    group.gm.api.patch(f"/api/v1/characters/{odile}/", {"stress": 3})
    assert group.anonymous.get(links[0], headers=unchanged).status_code == 200


def test_its_link_opens_nothing_else_and_goes_with_the_switch(group, odile, links):
    code = links[1].split("/")[-2]
    others = [f"/public/{group.id}/{kind}/{odile}/{code}/" for kind in ("character", "overlay")]
    assert [group.anonymous.get(each).status_code for each in others] == [404, 404]
    group.gm.api.post(f"{group.api}public-links/", {"on": False})
    assert [group.anonymous.get(each).status_code for each in links] == [404, 404]


def test_any_origin_may_use_a_token_but_never_a_cookie(group):
    origin = {"Origin": "https://elsewhere.example.org"}
    asking = origin | {"Access-Control-Request-Method": "PATCH"}
    allowed = group.anonymous.options(group.api, headers=asking)
    assert {"authorization", "if-match"} <= set(allowed["Access-Control-Allow-Headers"].split(", "))
    read = group.owner.api.get(group.api, headers=origin)
    assert (
        read["Access-Control-Allow-Origin"],
        "ETag" in read["Access-Control-Expose-Headers"],
    ) == ("*", True)
    assert "Access-Control-Allow-Credentials" not in read
    assert group.owner.pages.get(group.api, headers=origin).status_code == 401
    assert "Access-Control-Allow-Origin" not in group.owner.pages.get(group.url, headers=origin)


def test_a_sheet_is_found_by_its_name(group, odile):
    group.gm.character("npc", "Cook", hidden=True)
    found = [
        group.owner.get("characters/", name=name).json()["results"] for name in ("ODILE", "Cook")
    ]
    assert [[each["id"] for each in some] for some in found] == [[odile], []]
