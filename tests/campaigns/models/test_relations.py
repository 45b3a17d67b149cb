import pytest
from django.db.models import Prefetch

from campaigns.models import Mansion, Party
from characters.models import Character, Maid, Master
from tests.factories import (
    ButlerFactory,
    CampaignFactory,
    CharacterFactory,
    MaidFactory,
    MansionFactory,
    MasterFactory,
    PartyFactory,
)
from tests.people import Group

pytestmark = pytest.mark.django_db


def test_a_mansion_has_its_own_people_and_they_have_it(django_assert_num_queries):
    mansion, _elsewhere = MansionFactory(), MaidFactory()
    campaign = mansion.campaign
    maids = MaidFactory.create_batch(3, campaign=campaign)
    butler, master = ButlerFactory(campaign=campaign), MasterFactory(campaign=campaign)
    assert (list(mansion.maids), list(mansion.butlers), mansion.master) == (maids, [butler], master)
    assert (type(mansion.maids[0]), type(mansion.master)) == (Maid, Master)
    assert mansion.maids.filter(name=maids[1].name).get() == maids[1]
    assert butler.mansion == master.mansion == campaign.mansion == mansion
    with django_assert_num_queries(1):
        assert [maid.mansion for maid in mansion.maids] == [mansion] * 3


def test_the_master_is_the_first_who_is_still_in_play(group):
    mansion = group.campaign.mansion
    assert mansion.master is None
    late, heir = MasterFactory.create_batch(2, campaign=group.campaign)
    assert mansion.master == late
    group.gm.patch(late.id, status="dead")
    assert (mansion.master, list(mansion.masters)) == (heir, [late, heir])


def test_a_deleted_maid_is_left_out_until_she_is_restored(group, odile):
    mansion = group.campaign.mansion
    group.owner.api.delete(f"/api/v1/characters/{odile}/")
    assert not mansion.maids.exists()
    group.owner.api.post(f"/api/v1/characters/{odile}/restore/")
    assert mansion.maids.get().id == odile


@pytest.mark.parametrize("game", ["d20", "neko"])
def test_another_games_campaign_has_no_mansion(game):
    campaign = CampaignFactory(game=game)
    assert not hasattr(campaign, "mansion")
    with pytest.raises(Mansion.DoesNotExist):
        _ = campaign.mansion


def test_another_games_party_is_not_the_d20_games():
    maid = MaidFactory()
    maid.campaign.records.create(kind="party", data={"guests": 12})
    assert (list(maid.campaign.parties), maid.party) == ([], None)


def test_a_party_has_its_hidden_members_but_not_its_deleted_ones():
    group = Group("d20")
    ann, gone, alone = CharacterFactory.create_batch(3, campaign=group.campaign)
    spy = CharacterFactory(campaign=group.campaign, kind="npc", hidden=True)
    party = PartyFactory(campaign=group.campaign, members=[ann, gone, spy])
    group.gm.api.delete(f"/api/v1/characters/{gone.id}/")
    assert list(party.members) == [ann, spy]
    assert list(Party.objects.prefetch_related("members").get().members) == [ann, spy]
    assert (party.members[1].party, alone.party) == (party, None)
    assert list(group.campaign.parties) == [party]
    group.gm.api.delete(f"{group.api}parties/{party.id}/")
    assert not group.campaign.parties.exists()


def test_members_can_be_prefetched(django_assert_num_queries):
    campaign = CampaignFactory(game="d20")
    for names in (["Ann", "Bo"], [], ["Cy"]):
        members = [CharacterFactory(campaign=campaign, name=name) for name in names]
        PartyFactory(campaign=campaign, members=members)

    def names(lookup):
        with django_assert_num_queries(2):
            parties = campaign.parties.prefetch_related(lookup)
            return [[each.name for each in party.members] for party in parties]

    assert names("members") == [["Ann", "Bo"], [], ["Cy"]]
    assert names(Prefetch("members", Character.objects.exclude(name="Bo"))) == [["Ann"], [], ["Cy"]]


def test_a_mansion_and_a_party_know_their_pages(group):
    mansion, party = group.campaign.mansion, PartyFactory(campaign__gm=group.gm.account)
    for row in (mansion, party):
        assert row.state.name in group.gm.pages.get(row.get_absolute_url()).text
