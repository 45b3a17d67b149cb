"""A table with shorthand for Maid's casts and rolls."""

from contextlib import contextmanager

import pytest

from rules.errors import Refusal
from rules.maid import GAME
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.mansion import Mansion
from tests.rules.table import GM, Table


def roller(character, attribute=None, **more):
    return {"character": character, **({"attribute": attribute} if attribute else {}), **more}


def item(name, kind="tool", to=None, amount=1, when="always", **more):
    bonus = {"bonus": {"to": to, "amount": amount, "when": when}} if to else {}
    return {"name": name, "kind": kind, **bonus, **more}


class House(Table):
    def __init__(self, **settings):
        super().__init__(GAME, **settings)

    def hire(self, kind="maid", name="Odile", of=GM, **values):
        """Attributes go among the values. Spirit is ample unless it or Will is given."""
        levels = {each.value: values.pop(each) for each in Attribute if each in values}
        if "will" not in levels:
            values.setdefault("spirit", 100)
        return self.character(kind, name, owner=of.id, attributes=levels, **values)

    def willing(self, kind="maid", name="Odile", of=GM, **values):
        character = self.hire(kind, name, of, **values)
        self.edit(character, by=of, romance=True)
        return character

    def contest(self, *sides, **more):
        """A side is a roller, or a list of them."""
        sides = [side if isinstance(side, list) else [side] for side in sides]
        return self.do("maid/contest", sides=sides, **more)

    def bond(self, seducer, target):
        """By a seduction that can't fail, and whose cost is refunded."""
        before = self[seducer]
        sure = roller(seducer, "affection", modifier=1000)
        self.edit(seducer, attributes={"affection": max(before.attributes.affection, 1)})
        won = self.do("maid/seduce", dice=None, seducer=sure, target=roller(target, "luck"))
        assert won.result["success"]
        if before.kind == "butler":
            self.edit(seducer, favor=before.favor)

    @property
    def mansion(self):
        return self.play().one(Mansion)

    @contextmanager
    def refuses(self, words, kind=Refusal):
        rows = dict(self.store.rows)
        with pytest.raises(kind, match=words):
            yield
        assert self.store.rows == rows
