"""A game of your own in memory."""

from copy import deepcopy

from rules.custom import GAME
from rules.custom.changing.actions import preview, set_ruleset
from rules.custom.definition.ruleset import definition_of
from tests.rules.library.helpers import change
from tests.rules.table import GM, PLAYER, Table


def field(key, kind="number", **more):
    return {"key": key, "label": key.title(), "type": kind, **more}


def outcome(label, when=None, *effects, success=False):
    return {"label": label, "when": when, "success": success, "effects": list(effects)}


def move(key, rolls, *outcomes, asks=()):
    asked = [{"key": k, "label": k.title()} if isinstance(k, str) else k for k in asks]
    return {
        "key": key,
        "label": key.title(),
        "asks": asked,
        "rolls": rolls,
        "outcomes": [*outcomes],
    }


HAGGLE = move(
    "haggle",
    {"roll": "2d6 + @nerve + @help"},
    outcome("A bargain", "@roll >= 10", success=True),
    outcome("At a price", "@roll >= 7", change("heat", "1"), success=True),
    outcome("Thrown out", None, change("heat", "1d4")),
    asks=["help"],
)
MARKET = {
    "name": "Night Market",
    "fields": [
        field("nerve", default=1, min=-1, max=3),
        field("heat", "meter", max="4 + @nerve"),
        field("poise", "formula", formula="10 + @nerve - @heat"),
        field("look", "text"),
    ],
    "moves": [HAGGLE],
}


class OwnGame(Table):
    """`ann` is the player's character."""

    def __init__(self, definition=MARKET, **values):
        super().__init__(GAME)
        self.define(definition)
        self.ann = self.character("character", "Ann", by=PLAYER)
        if values:
            self.edit(self.ann, values=values)

    def define(self, definition, by=GM):
        return self.run(set_ruleset, {"definition": deepcopy(definition)}, by)

    def preview(self, definition):
        return preview(self.play(), deepcopy(definition))[0]

    @property
    def definition(self):
        return definition_of(self.play()).model_dump(mode="json")

    def values(self, by=GM, of=None):
        return self.play(by).show(self[of or self.ann]).json()["values"]

    def move(self, key, *dice, by=PLAYER, rolled=False, **more):
        dice = None if rolled else dice
        return self.do("custom/move", by=by, character=self.ann, move=key, dice=dice, **more)

    def chances(self, key, by=PLAYER, **more):
        return self.odds("custom/move", by=by, character=self.ann, move=key, **more)

    def state(self):
        rows = self.store.rows.items()
        return {key: row.data for key, row in rows if row.exists and "entry" not in key}
