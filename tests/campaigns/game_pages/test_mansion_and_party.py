import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.visibility import Seen
from tests.factories import (
    ButlerFactory,
    CharacterFactory,
    MaidFactory,
    MansionFactory,
    MasterFactory,
    PartyFactory,
)
from tests.people import Group


@pytest.fixture
def d20(db):
    return Group("d20")


def names(sheets):
    assert all(isinstance(sheet, Seen) for sheet in sheets)
    return [sheet.name for sheet in sheets]


def queries(ask):
    ask()
    with CaptureQueriesContext(connection) as made:
        assert ask().status_code == 200
    return len(made)


@pytest.mark.parametrize(("who", "masters"), [("gm", ["Ash", "Shade"]), ("other", ["Ash"])])
def test_the_mansion_page_shows_who_lives_there(group, who, masters):
    campaign = group.campaign
    MansionFactory(campaign=campaign, name="Rookery")
    MasterFactory(campaign=campaign, name="Ash", gm_notes="A vampire")
    MasterFactory(campaign=campaign, name="Shade", hidden=True)
    ButlerFactory(campaign=campaign, name="Graves")
    for name in ("Zoe", "bryony"):
        MaidFactory(campaign=campaign, name=name)
    for away in ({"hidden": True}, {"resident": False}, {"status": "dismissed"}):
        MaidFactory(campaign=campaign, **away)
    page = group[who].page("pages/mansion/")
    assert (page.context["mansion"].name, names(page.context["masters"])) == ("Rookery", masters)
    assert [(title, names(sheets)) for title, sheets in page.context["groups"]] == [
        ("Maids", ["bryony", "Zoe"]),
        ("Butlers", ["Graves"]),
    ]
    assert hasattr(page.context["masters"][0], "gm_notes") == (who == "gm")


@pytest.mark.parametrize(("who", "hidden"), [("gm", ["Spy"]), ("other", [])])
def test_the_party_page_shows_the_members_that_the_reader_knows_of(d20, who, hidden):
    wolves = [CharacterFactory(campaign=d20.campaign, name=f"Wolf {n}") for n in (10, 2)]
    spy = CharacterFactory(campaign=d20.campaign, name="Spy", hidden=True)
    PartyFactory(campaign=d20.campaign, members=[*wolves, spy])
    [card] = d20[who].page("pages/party/").context["parties"]
    assert names(card["members"]) == [*hidden, "Wolf 2", "Wolf 10"]


def test_each_is_only_its_own_games_page(group):
    assert group.gm.page("pages/party/").status_code == 404
    assert Group("d20", "2").gm.page("pages/mansion/").status_code == 404


def test_the_mansion_takes_no_more_queries_for_more_people(group, odile):
    def counts():
        asks = (lambda: group.gm.page("pages/mansion/"), lambda: group.gm.get("mansion/"))
        return [queries(ask) for ask in asks]

    few = counts()
    for make in (MaidFactory, ButlerFactory, MasterFactory):
        make.create_batch(3, campaign=group.campaign)
    assert counts() == few


def test_parties_take_no_more_queries_for_more_of_them(d20):
    def counts_with_another():
        members = CharacterFactory.create_batch(2, campaign=d20.campaign)
        PartyFactory(campaign=d20.campaign, members=members)
        asks = (lambda: d20.gm.page("pages/party/"), lambda: d20.gm.get("parties/"))
        return [queries(ask) for ask in asks]

    assert counts_with_another() == counts_with_another() == counts_with_another()
