"""`.sheet` and `.state`."""

import pickle
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import Character, Maid
from rules.d20.characters import Adventurer
from rules.d20.sheet.party import Party
from rules.games import GAMES
from rules.maid.sheets import kinds
from rules.maid.sheets.mansion import Mansion
from tests.factories import (
    ButlerFactory,
    CampaignFactory,
    CharacterFactory,
    MaidFactory,
    MansionFactory,
    MasterFactory,
    PartyFactory,
)

pytestmark = pytest.mark.django_db


def exploding(group):
    maid = MaidFactory(campaign=group.campaign, spirit=5)
    group.gm.patch(maid.id, stress=10)
    return maid.id


def test_each_is_the_games_own_class():
    found = {
        GAMES["maid"].all_records["campaign"]: CampaignFactory(name="Ash").state,
        Mansion: MansionFactory(name="Ash").state,
        Party: PartyFactory(name="Ash").state,
        kinds.Maid: MaidFactory(name="Ash").sheet,
        kinds.Butler: ButlerFactory(name="Ash").sheet,
        kinds.Master: MasterFactory(name="Ash").sheet,
        Adventurer: CharacterFactory(name="Ash", campaign__game="d20").sheet,
    }
    assert [(type(each), each.name) for each in found.values()] == [(c, "Ash") for c in found]


def test_a_sheet_is_caught_up_with_the_clock(group):
    maid = exploding(group)
    with mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(hours=1)):
        row = Maid.objects.get(id=maid)
        assert (row.data["stress"], row.sheet.stress) == (10, 0)


def test_a_new_query_reads_the_clock_again(group):
    exploding(group)
    group.set(minute_seconds=None)
    mansion = group.campaign.mansion
    before = mansion.maids.get().sheet.stress
    group.gm.do("maid/pass-time", minutes=3)
    assert mansion.maids.get().sheet.stress == before - 3


def test_the_sheets_of_one_query_share_one_reading_of_the_clock(group, django_assert_num_queries):
    for _ in range(4):
        exploding(group)
    mansion = group.campaign.mansion
    with django_assert_num_queries(2):
        assert [maid.sheet.status for maid in mansion.maids] == ["exploding"] * 4
    with django_assert_num_queries(3):  # and the campaign
        assert [each.sheet.status for each in Character.objects.all()] == ["exploding"] * 4


def test_one_query_can_span_games():
    CharacterFactory(campaign__game="d20", kind="npc")
    CharacterFactory(kind="npc")
    modules = [type(each.sheet).__module__ for each in Character.objects.existing()]
    assert modules == ["rules.d20.characters", "rules.maid.sheets.kinds"]


def test_refreshing_reads_the_state_again(group, odile):
    maid, campaign = Maid.objects.get(), group.campaign
    assert (maid.sheet.notes, campaign.mansion.state.mood, campaign.state.limits) == (
        "",
        "light",
        "",
    )
    group.owner.patch(odile, notes="Tidy")
    group.gm.api.patch(f"{group.api}mansion/", {"mood": "dark"})
    group.gm.api.patch(group.api, {"limits": "Bats"})
    maid.refresh_from_db()
    campaign.refresh_from_db()
    assert (maid.sheet.notes, campaign.mansion.state.mood) == ("Tidy", "dark")
    assert campaign.state.limits == "Bats"


def test_changing_a_sheet_saves_nothing(group, odile):
    maid, seq = Maid.objects.get(), group.campaign.seq
    favor, maid.sheet.favor = maid.sheet.favor, 99
    maid.save()
    assert Maid.objects.get().sheet.favor == favor
    assert Campaign.objects.get().seq == seq
    with pytest.raises(AttributeError):
        maid.sheet = maid.sheet


def test_a_row_that_has_been_read_can_be_pickled():
    maid = MaidFactory(favor=7)
    assert maid.sheet == pickle.loads(pickle.dumps(maid)).sheet
