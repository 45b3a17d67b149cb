"""A campaign with two players' characters and three scenes, of which the hall is current."""

import json

from rules.campaign import Scene
from rules.custom.changing.actions import set_ruleset
from rules.games import GAMES
from rules.records import Record
from rules.visibility import see_entry
from tests.rules.custom.own_game import MARKET, move, outcome
from tests.rules.table import GM, OTHER, PLAYER, Table

TRY = move("try", {"roll": "2d6 + @nerve"}, outcome("Done"))
EVERYDAY = {
    "maid": {"attribute": "skill"},
    "d20": {"skill": "larceny"},
    "neko": {"attribute": "hmm"},
    "custom": {"move": "try"},
}


class Rooms(Table):
    def __init__(self, game):
        super().__init__(GAMES[game])
        if game == "custom":
            self.run(set_ruleset, {"definition": MARKET | {"moves": [TRY]}}, GM)
        kind = next(key for key, model in self.game.kinds.items() if model.for_players)
        self.odile = self.character(kind, "Odile", owner=PLAYER.id)
        self.wren = self.character(kind, "Wren", owner=OTHER.id)
        self.own = {PLAYER: self.odile, OTHER: self.wren}
        self.kitchen, self.garden, self.hall = map(self.start, ("Kitchen", "Garden", "Hall"))

    def start(self, name, /, **body):
        return self.do("start-scene", name=name, **body).result["scene"]

    def say(self, text="Hello", /, *, by=PLAYER, **body):
        return self.do("post", by=by, text=text, character=self.own[by], **body)

    def roll(self, *, by=PLAYER, **body):
        body = EVERYDAY[self.game.key] | body
        return self.do(
            self.game.everyday_roll.name, by=by, dice=None, character=self.own[by], **body
        )

    def ask(self, *characters, **body):
        wanted = {"action": self.game.everyday_roll.name, "params": EVERYDAY[self.game.key]}
        return self.do("request-roll", characters=list(characters), **wanted, **body)

    def contest(self, first, second, *, by=GM):
        sides = [[{"character": first, "attribute": "skill"}], [{"character": second}]]
        return self.do("maid/contest", by=by, dice=None, sides=sides)

    def answer(self, begun, by):
        body = {"contest": begun.result["contest"], "character": self.own[by], "attribute": "skill"}
        return self.do("maid/answer", by=by, dice=None, **body)

    def scenes_known_to(self, reader):
        return [scene.id for scene in self.play(reader).visible(Scene)]

    def all_known_to(self, reader):
        """Every record, entry, change line and prompt that this reader gets, as one text."""
        play = self.play(reader)
        kept = [row for row in self.store.rows.values() if row.stored_as not in ("entry", "table")]
        records: list[Record] = [play.find_any(row.stored_as, row.id) for row in kept]
        entries = list(filter(None, (see_entry(each, reader) for each in self.store.log)))
        known = [
            [play.show(each).json() for each in records if each and each.sight(reader)],
            [each.model_dump() for each in (*entries, *play.prompts())],
            [(change.subject, change.line) for each in entries for change in each.changes],
        ]
        return json.dumps(known, default=str)
