"""Someone who was removed can't walk back in by an invite that they have kept."""

import pytest

BARRED = "You were removed from this campaign"


def invite(group):
    return group.gm.api.post(f"{group.api}invites/", {}).json()["code"]


def accept(person, code):
    return person.api.post(f"/api/v1/invites/{code}/accept/")


def remove(group, by, who):
    assert by.api.delete(f"{group.api}members/{who.id}/").status_code == 204


def test_only_an_invite_made_since_lets_a_removed_member_back(group):
    old = invite(group)
    remove(group, group.gm, group.owner)
    new = invite(group)
    refused = accept(group.owner, old)
    assert (refused.status_code, BARRED in refused.json()["detail"]) == (403, True)
    assert BARRED in group.owner.pages.get(f"/join/{old}/").text
    assert group.owner.pages.post(f"/join/{old}/").status_code == 403
    assert group.owner.get().status_code == 404
    assert accept(group.outsider, old).status_code == 200
    assert accept(group.owner, new).status_code == 200
    assert accept(group.owner, old).status_code == 200  # A member has nothing to gain by it.


def test_leaving_bars_nobody(group):
    code = invite(group)
    remove(group, group.owner, group.owner)
    assert accept(group.owner, code).status_code == 200


@pytest.mark.parametrize(("ticked", "still_open"), [({}, 2), ({"revoke-invites": "on"}, 0)])
def test_removing_on_the_page_offers_to_revoke_the_invites(group, ticked, still_open):
    invite(group), invite(group)
    offer = group.gm.page("members/", part="removal", member=group.owner.id)
    assert "Revoke the 2 open invites too" in offer.text
    group.gm.submit(f"records/member/{group.owner.id}/delete/", ticked)
    assert group.owner.get().status_code == 404
    assert len(group.gm.get("invites/").json()["results"]) == still_open


@pytest.mark.parametrize(("who", "status"), [("gm", 409), ("owner", 403)])
def test_a_refused_removal_revokes_nothing(group, who, status):
    invite(group)
    route = f"records/member/{group[who].id}/delete/"
    assert group[who].submit(route, {"revoke-invites": "on"}).status_code == status
    assert len(group.gm.get("invites/").json()["results"]) == 1


def test_a_whisper_to_someone_who_has_left_is_refused_with_the_reason(group):
    remove(group, group.owner, group.owner)
    refused = group.gm.submit("say/", {"text": "Psst", "audience": f"to:{group.owner.id}"})
    assert (refused.status_code, "has left the campaign" in refused.text) == (422, True)
    by_api = group.gm.act("post", text="Psst", to=[group.owner.id])
    assert (by_api.status_code, list(by_api.json()["fields"])) == (404, ["to"])
    assert group.gm.log(q="Psst") == []
