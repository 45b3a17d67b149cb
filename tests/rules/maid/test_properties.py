"""Whatever is done in whatever order, the books balance."""

import random
from collections import Counter

import pytest

from rules import engine
from rules.dice import rolling
from rules.errors import Problem
from rules.maid.rolls.group_roll import Gathering
from rules.maid.romance.moments import Moment
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.kinds import Inhabitant, Servant
from tests.rules.maid.house import House, item, roller
from tests.rules.table import GM, OTHER, PLAYER

STEPS = 400
NEED_ONE = ("maid/answer", "maid/lower")
ENDINGS = ("maid/dismiss", "maid/cancel")
CAST = [("maid", PLAYER), ("maid", OTHER), ("butler", OTHER), ("master", GM), ("npc", GM)]


def moves(house, cast, chance):
    """One move of each kind, with parameters that are often allowed and often not."""
    one, other, third = chance.sample(cast, 3)
    attribute, amount = chance.choice(list(Attribute)), chance.randint(-3, 12)
    open_ones = [each.id for each in house.play().waiting(Gathering)]
    contest = chance.choice(open_ones or ["none"])
    waiting = [(a.action, a.params) for prompt in house.prompts() for a in prompt.answers]
    waiting = [(name, params) for name, params in waiting if name not in ENDINGS]
    answers = [(n, p | ({"attribute": attribute} if n in NEED_ONE else {})) for n, p in waiting]

    def rolls(who):
        more = chance.choice([{}, {}, {"boost_die": 1}, {"boost_attribute": 2}, {"items": ["Tea"]}])
        return chance.choice([roller(who), roller(who, chance.choice(list(Attribute)), **more)])

    edit = chance.choice([{"stress": abs(amount) * 3}, {"favor": amount}, {"status": "active"}])
    do = chance.choice(["use", "give", "take"])
    return [
        *chance.sample(answers, min(len(answers), 8)),
        ("maid/check", rolls(one) | {"target": 6, "helpers": [rolls(other)]}),
        ("maid/contest", {"sides": [[rolls(one)], [rolls(other), rolls(third)]]}),
        ("maid/answer", rolls(one) | {"contest": contest, "give_in": amount < 0}),
        ("maid/settle", {"contest": contest, "taker": one, "give_in": amount < 0}),
        ("maid/stress", {"character": one, "amount": amount}),
        ("maid/pass-time", {"minutes": amount}),
        ("maid/favor", {"characters": [one], "reason": "goal", "dock": amount < 2}),
        ("maid/hold-favor", {"characters": [one], "lift": amount > 0}),
        ("maid/calm", {"character": one, "points": amount}),
        ("maid/raise", {"character": one, "attribute": attribute}),
        ("maid/lower", {"character": one, "attribute": attribute}),
        ("maid/item", {"character": one, "item": "Tea", "do": do, "to": other}),
        ("maid/seduce", {"seducer": roller(one, "cunning"), "target": rolls(other)}),
        (
            "maid/moment",
            {"character": one, "partner": other, "moment": chance.choice(list(Moment))},
        ),
        ("maid/order", {"character": one, "target": other, "text": "Dust."}),
        ("edit", {"kind": "character", "id": one, "values": edit}),
        ("undo", {"entry": len(house.store.log) - chance.randrange(3)}),
    ]


def check_the_books(house):
    play = house.play()
    logged = Counter()
    for entry in house.store.log:
        for change in entry.changes:
            if change.path == ["favor"]:
                assert (change.old or 0) == logged[change.id]
                logged[change.id] = change.new
    debtors = {prompt.character for prompt in play.prompts() if prompt.kind == "debt"}
    for sheet in play.all(Inhabitant):
        assert sheet.stress >= 0
        assert (sheet.status == "exploding") == (getattr(sheet, "calm_tick", None) is not None)
        if isinstance(sheet, Servant):
            assert sheet.favor == logged[sheet.id]
            assert (sheet.in_debt and sheet.in_play) == (sheet.id in debtors)
            assert (
                sheet.stress <= sheet.spirit
                or sheet.status == "exploding"
                or overruled(house, sheet)
            )


def overruled(house, sheet):
    """The GM may end an explosion by hand."""
    by_hand = (entry for entry in house.store.log if entry.action == "edit")
    changes = (change for entry in by_hand for change in entry.changes)
    return any((c.id, c.old, c.new) == (sheet.id, "exploding", "active") for c in changes)


@pytest.mark.parametrize("seed", range(4))
def test_random_play(seed, monkeypatch):
    chance, house = random.Random(seed), House(romance=True)
    monkeypatch.setattr(rolling.random, "SystemRandom", lambda: chance)
    cast = [
        house.willing(kind, kind, of, items=[item("Tea", "consumable", "die", uses=4)], **levels)
        for kind, of in CAST
        for levels in [{each.value: chance.randint(1, 3) for each in Attribute}]
    ]
    house.do("maid/favor", characters=cast[:3], amount=15)
    fixed_history = len(house.store.log)
    done = Counter()
    for _step in range(STEPS):
        name, body = chance.choice(moves(house, cast, chance))
        if body.get("entry", STEPS) <= fixed_history:
            continue
        by, rows = chance.choice([GM, GM, GM, PLAYER, OTHER]), dict(house.store.rows)
        try:
            if house.game.action(name).odds_rule:
                odds = engine.odds(house.play(by), house.game.action(name), body)
                assert odds.chance is None or 0 <= odds.chance <= 1
            house.do(name, by=by, dice=None, **body)
            done[name] += 1
        except Problem as problem:
            assert (house.store.rows, bool(problem.detail)) == (rows, True)  # noqa: PT017
        house.wait(seconds=chance.randrange(45))
        check_the_books(house)
    assert {"maid/answer", "maid/settle", "maid/stress", "undo"} <= done.keys()
