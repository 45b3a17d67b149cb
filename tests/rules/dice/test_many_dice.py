import random
from collections import Counter

from rules.dice import Dice, odds
from rules.games import GAMES
from tests.rules.table import Table


def test_a_large_pool_is_fair_in_every_place(monkeypatch):
    seeded = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: seeded)
    throws = [Dice().roll("30d6").faces for _throw in range(600)]
    for place in zip(*throws, strict=True):
        seen = Counter(place)
        assert sorted(seen) == [1, 2, 3, 4, 5, 6]
        assert all(60 < times < 140 for times in seen.values())


def test_the_odds_of_docking_a_whole_cast_work_the_dice_out_once():
    table = Table(GAMES["maid"])
    maids = [table.character("maid") for _maid in range(5)]
    odds.distribution.cache_clear()
    found = table.odds("maid/favor", characters=maids, amount="40d100", dock=True)
    assert (len(found.others), odds.distribution.cache_info().misses) == (5, 1)
