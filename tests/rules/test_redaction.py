"""Marks on fields fail closed, at any depth."""

from dataclasses import replace
from typing import Annotated, Literal

import pytest
from pydantic import computed_field

from rules.errors import Forbidden
from rules.fields import Mark, Model
from rules.games import GAMES
from rules.sheets import Sheet
from tests.rules.table import GM, OTHER, PLAYER, Table


class Ring(Model):
    name: str = "Ring"
    curse: Annotated[str, Mark.GM_SEES] = ""
    password: Annotated[str, Mark.OWNER_SEES] = ""

    @computed_field
    @property
    def cursed(self) -> bool:
        return bool(self.curse)


class Bearer(Sheet):
    for_players = True

    kind: Annotated[Literal["bearer"], Mark.FACE, Mark.BY_PLAY] = "bearer"
    worn: Ring = Ring()
    carried: list[Ring] = []
    stored_away: dict[str, Ring | None] = {}
    doom: Annotated[int, Mark.GM_SEES] | None = None

    @property
    def doomed(self) -> bool:
        return self.doom is not None

    @property
    def first_curse(self) -> str:
        return self.carried[0].curse

    @computed_field
    @property
    def days_left(self) -> int:
        return 100 - (self.doom or 0)

    @computed_field
    @property
    def rings(self) -> int:
        return len(self.carried)


RING = {"name": "Opal", "curse": "Toads", "password": "Swordfish"}


@pytest.fixture
def table():
    return Table(replace(GAMES["neko"], sheets=(Bearer,)))


@pytest.fixture
def bearer(table):
    rings = {"worn": RING, "carried": [RING], "stored_away": {"box": RING}}
    return table.character("bearer", owner=PLAYER.id, doom=7, **rings)


@pytest.mark.parametrize(
    ("reader", "ring"),
    [
        (GM, RING | {"cursed": True}),
        (PLAYER, {"name": "Opal", "password": "Swordfish"}),
        (OTHER, {"name": "Opal"}),
    ],
)
def test_a_nested_mark_holds_in_json(table, bearer, reader, ring):
    seen = table.play(reader).show(table[bearer]).json()
    assert [seen["worn"], *seen["carried"], seen["stored_away"]["box"]] == [ring] * 3
    assert (seen["rings"], "doom" in seen, "days_left" in seen) == (1, *[reader is GM] * 2)


def test_nothing_is_worked_out_from_a_secret(table, bearer):
    hers, his = (table.play(reader).show(table[bearer]) for reader in (PLAYER, GM))
    for name in ("doom", "doomed", "first_curse", "days_left"):
        assert (hasattr(hers, name), hasattr(his, name)) == (False, True), name
    assert (hers.worn.name, hasattr(hers.worn, "curse"), hers.rings) == ("Opal", False, 1)


def test_the_log_keeps_nested_secrets(table, bearer):
    worse = RING | {"name": "Onyx", "curse": "Newts"}
    for entry in (table.store.log[-1], table.edit(bearer, worn=worse, carried=[worse], doom=8)):
        seen = table.seen(entry, OTHER)
        assert "worn.name" in [change.field for change in seen.changes]
        for secret in ("Toads", "Newts", "Swordfish", "doom"):
            assert secret not in seen.model_dump_json()


def test_a_player_can_neither_set_nor_wipe_a_nested_secret(table, bearer):
    table.edit(bearer, by=PLAYER, worn={"name": "Jet"})
    assert (table[bearer].worn.name, table[bearer].worn.curse) == ("Jet", "Toads")
    for values in ({"worn": {"curse": ""}}, {"carried": []}, {"doom": 0}):
        with pytest.raises(Forbidden):
            table.edit(bearer, by=PLAYER, **values)
