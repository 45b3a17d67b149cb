from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign, Entry, Mention, Record
from campaigns.trash.restoring import purge
from characters.models import Character
from tests.people import Group, api_client


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def names(response):
    return [each["name"] for each in response.json()["results"]]


def test_a_gm_brings_a_campaign_back_with_its_members(group, odile):
    group.gm.api.delete(group.api)
    assert names(group.gm.api.get("/api/v1/campaigns/deleted/")) == ["Thistledown"]
    assert "Thistledown" in group.gm.pages.get("/").text
    held_elsewhere = api_client(group.gm.account, campaign_id=Group(suffix="2").id)
    for api in (group.owner.api, group.outsider.api, held_elsewhere):
        assert names(api.get("/api/v1/campaigns/deleted/")) == []
        assert api.post(f"{group.api}restore/").status_code == 404
    assert group.gm.api.post(f"{group.api}restore/").json()["name"] == "Thistledown"
    assert group.owner.read(odile).status_code == 200
    assert group.owner.log()[-1]["text"] == "gm brings Thistledown back."
    assert group.gm.api.post(f"{group.api}restore/").status_code == 404


def test_after_30_days_a_campaign_is_erased(group, odile):
    recent, living = Group(suffix="2"), Group(suffix="3")
    Campaign.objects.filter(id=group.id).update(deleted_at=days_ago(31))
    Campaign.objects.filter(id=recent.id).update(deleted_at=days_ago(29))
    Campaign.objects.create(name="An import cut short", deleted_at=days_ago(2))
    importing = Campaign.objects.create(name="An import under way", deleted_at=days_ago(0))
    assert group.gm.api.post(f"{group.api}restore/").status_code == 404
    purge()
    assert {each.id for each in Campaign.objects.all()} == {recent.id, living.id, importing.id}
    assert not any(m.objects.filter(campaign=group.id) for m in (Entry, Mention, Record, Character))
    assert recent.gm.submit("restore/")["HX-Redirect"] == recent.url


def test_a_player_takes_back_their_own_deletion_but_not_the_gms(group, odile):
    address = f"/api/v1/characters/{odile}/"
    group.owner.api.delete(address)
    listed = [names(group[who].get("characters/deleted/")) for who in ("gm", "owner", "other")]
    assert listed == [["Odile"], ["Odile"], []]
    assert "Bring back" in group.owner.page("cast/").text
    assert group.owner.pages.get(f"/characters/{odile}/").url == f"{group.url}cast/"
    assert group.other.pages.get(f"/characters/{odile}/").status_code == 404
    assert group.other.api.post(f"{address}restore/").status_code == 404
    assert group.owner.api.post(f"{address}restore/").json()["attributes"]["skill"] == 3

    group.gm.api.delete(address)
    assert group.owner.api.post(f"{address}restore/").status_code == 404
    Character.objects.update(deleted_at=days_ago(31))
    assert names(group.gm.get("characters/deleted/")) == []


def test_a_character_comes_back_to_its_party_even_after_the_party_has_changed(db):
    group = Group("d20")
    ash, birch = (group.owner.character("adventurer", name) for name in ("Ash", "Birch"))
    party = group.gm.api.post(f"{group.api}parties/", {"name": "P", "characters": [ash, birch]})
    for each in (ash, birch):
        group.gm.api.delete(f"/api/v1/characters/{each}/")
    group.gm.api.delete(f"{group.api}members/{group.owner.id}/")
    for each in (ash, birch):
        assert group.gm.api.post(f"/api/v1/characters/{each}/restore/").json()["owner"] is None
    assert set(group.gm.get(f"parties/{party.json()['id']}/").json()["characters"]) == {ash, birch}


def test_a_hidden_character_comes_back_in_secret(group):
    spy = group.gm.character(name="Spy", hidden=True)
    group.gm.api.delete(f"/api/v1/characters/{spy}/")
    assert "Spy" not in group.owner.page("cast/").text
    assert (
        group.gm.pages.post(f"/characters/{spy}/restore/")["HX-Redirect"] == f"/characters/{spy}/"
    )
    assert "Spy" not in str(group.owner.log())
