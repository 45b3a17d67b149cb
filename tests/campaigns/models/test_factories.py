import re

import factory
import pytest

from rules.errors import Forbidden, Invalid
from tests.factories import (
    ButlerFactory,
    CampaignFactory,
    MaidFactory,
    MansionFactory,
    MasterFactory,
    PartyFactory,
)
from tests.server import ROOT

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "make", [MansionFactory, MaidFactory, ButlerFactory, MasterFactory, PartyFactory]
)
def test_what_a_factory_makes_is_in_the_log(make):
    row = make(name="Ash")
    changes = row.campaign.entries.latest("seq").as_record().changes
    assert [change.new for change in changes if change.path == ["name"]] == ["Ash"]
    assert {change.id for change in changes} == {row.id}


def test_a_campaign_is_founded_by_its_gm():
    campaign = CampaignFactory(gm__username="hazel")
    assert campaign.entries.get().by_name == campaign.memberships.get().account.username == "hazel"


def test_the_rules_judge_what_a_factory_asks_for(group):
    campaign, player = group.campaign, group.owner.account
    assert MaidFactory(campaign=campaign, by=player).owner == player
    assert MaidFactory(campaign=campaign, owner=player).owner == player
    with pytest.raises(Forbidden):
        MasterFactory(campaign=campaign, by=player)
    with pytest.raises(Invalid):
        MaidFactory(campaign=campaign, stress=-1)
    with pytest.raises(factory.errors.UnsupportedStrategy):
        MaidFactory.build(campaign=campaign)


def test_the_manuals_examples_run():
    manual = (ROOT / "docs/models.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.S)
    assert examples
    exec("\n".join(examples), {})
