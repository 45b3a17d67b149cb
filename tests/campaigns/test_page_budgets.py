"""How many queries each common page makes. Raise a budget only for a reason."""

import pytest

from campaigns.cache import Cache
from tests.campaigns.test_query_budgets import counted

# With nothing kept, and then again. Three are the sign-in, the account and the seat.
PAGES = {
    "the table": (16, 4, lambda g, odile: g.owner.page(at="end")),
    "the dashboard": (16, 5, lambda g, odile: g.gm.page("dashboard/")),
    "a sheet": (17, 4, lambda g, odile: g.owner.pages.get(f"/characters/{odile}/")),
    # Two of these try the buttons that roll a character.
    "the cast": (14, 9, lambda g, odile: g.owner.page("cast/")),
}


def crowd(group, size):
    maids = [group.other.character(name=f"Maid {n}") for n in range(size)]
    group.gm.do("request-roll", characters=maids, action="maid/check", params={"attribute": "luck"})
    for maid in maids:
        group.other.do("post", character=maid, text="Good morning")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_keeps_to_its_budget_however_many_play(group, odile, name):
    *budgets, load = PAGES[name]
    crowd(group, 15)
    load(group, odile)
    Cache.clear_all()
    for budget in budgets:
        with counted() as made:
            assert load(group, odile).status_code == 200
        assert len(made) <= budget, "\n".join(made)


def test_long_lists_are_paged(group, odile):
    crowd(group, 50)
    group.gm.character("npc", "Spy", hidden=True)
    first, second = (group.owner.page("cast/", page=n).text for n in (1, 2))
    assert (first.count('id="card-'), second.count('id="card-')) == (48, 3)
    assert "49 to 51 of 51" in second
    assert "See all 50 things" in group.gm.page("dashboard/").text
    assert group.gm.page("waiting/", page=5).text.count('class="prompt ') == 2
