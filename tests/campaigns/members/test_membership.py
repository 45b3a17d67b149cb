from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Invite, Mansion, Scene


def invite(group, **body):
    return group.gm.api.post(f"{group.api}invites/", body).json()


def accept(person, code):
    return person.api.post(f"/api/v1/invites/{code}/accept/")


def test_a_campaigns_maker_is_its_gm(group):
    made = group.outsider.api.post("/api/v1/campaigns/", {"name": "Mine", "game": "maid"}).json()
    settings = {"typed_dice": False, "lock_numbers": False, "romance": False, "minute_seconds": 60}
    assert (made["role"], made["seq"]) == ("gm", 1)
    assert made["settings"].items() >= settings.items()
    assert group.outsider.api.get("/api/v1/campaigns/").json() == {"results": [made], "next": None}


@pytest.mark.parametrize(
    ("body", "field"),
    [({"name": "A"}, "game"), ({"name": "A", "game": []}, "game"), ({"game": "maid"}, "name")],
)
def test_a_campaign_needs_a_name_and_a_game(group, body, field):
    assert list(group.gm.api.post("/api/v1/campaigns/", body).json()["fields"]) == [field]


def test_settings_merge_and_are_the_gms(group):
    group.set(minute_seconds=None)
    group.set(romance=True)
    assert group.owner.get().json()["settings"]["minute_seconds"] is None
    assert group.owner.api.patch(group.api, {"name": "Mine"}).status_code == 403
    assert group.gm.api.patch(group.api, {"game": "neko"}).status_code == 400


def test_a_deleted_campaign_is_gone_for_everyone(group, odile):
    code = invite(group)["code"]
    assert group.owner.api.delete(group.api).status_code == 403
    assert group.gm.api.delete(group.api).status_code == 204
    responses = [group.gm.get(), group.owner.read(odile), accept(group.outsider, code)]
    assert [each.status_code for each in responses] == [404] * 3


def test_the_mansion_and_scenes_are_the_gms_to_edit(group):
    assert group.owner.api.patch(f"{group.api}mansion/", {"mood": "dark"}).status_code == 403
    assert group.gm.api.patch(f"{group.api}mansion/", {"mood": "dark"}).status_code == 200
    assert (
        group.spectator.get("mansion/").json()["mood"]
        == Mansion.objects.get().data["mood"]
        == "dark"
    )
    assert group.owner.api.post(f"{group.api}scenes/", {"name": "Tea"}).status_code == 403
    assert not Scene.objects.exists()


def test_an_invite_gives_its_role_but_never_changes_a_members(group):
    made = invite(group, role="gm")
    assert made["url"] == f"http://testserver/join/{made['code']}/"
    assert accept(group.outsider, made["code"]).json()["role"] == "gm"
    assert accept(group.spectator, made["code"]).json()["role"] == "spectator"


def test_invites_are_the_gms_and_can_expire_or_be_revoked(group):
    assert group.owner.api.post(f"{group.api}invites/", {}).status_code == 403
    assert group.owner.get("invites/").status_code == 403
    assert list(invite(group, role="king")["fields"]) == ["role"]
    expired, revoked = invite(group), invite(group)
    Invite.objects.filter(id=expired["id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert group.gm.api.delete(f"{group.api}invites/{revoked['id']}/").status_code == 204
    assert [accept(group.outsider, each["code"]).status_code for each in (expired, revoked)] == [
        404,
        404,
    ]
    assert group.gm.get("invites/").json()["results"] == []


@pytest.mark.parametrize(("who", "status"), [("gm", 204), ("owner", 204), ("other", 403)])
def test_a_member_can_leave_or_be_removed_and_their_characters_stay(group, odile, who, status):
    assert group[who].api.delete(f"{group.api}members/{group.owner.id}/").status_code == status
    gone = status == 204
    assert group.owner.get().status_code == (404 if gone else 200)
    assert group.gm.read(odile).json()["owner"] == (None if gone else group.owner.id)


def test_a_spectator_can_leave(group):
    assert (
        group.spectator.api.delete(f"{group.api}members/{group.spectator.id}/").status_code == 204
    )


def test_the_last_gm_cannot_step_down(group):
    me, api = f"{group.api}members/{group.gm.id}/", group.gm.api
    assert [api.delete(me).status_code, api.patch(me, {"role": "player"}).status_code] == [409, 409]
    promotion = (f"{group.api}members/{group.owner.id}/", {"role": "gm"})
    assert group.owner.api.patch(*promotion).status_code == 403
    assert api.patch(*promotion).status_code == 200
    assert api.patch(me, {"role": "player"}).json()["role"] == "player"


def test_inviting_in_one_tap_twice_makes_one_link(group):
    for _tap in range(2):
        answer = group.gm.pages.post(
            f"{group.url}members/", {"role": "player", "days": 7}, headers={"HX-Request": "true"}
        )
    assert answer["HX-Redirect"] == f"{group.url}members/"
    assert [each["role"] for each in group.gm.get("invites/").json()["results"]] == ["player"]
