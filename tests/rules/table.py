"""A campaign in memory, for testing rules through the real engine with scripted dice."""

from datetime import UTC, datetime, timedelta

from rules import engine
from rules.common import cast
from rules.log import target
from rules.people import Actor, Role
from rules.play import Play
from rules.store import Row
from rules.visibility import see_entry

GM = Actor("gm", "gm", Role.GM)
PLAYER = Actor("player", "player", Role.PLAYER)
OTHER = Actor("other", "other", Role.PLAYER)
SPECTATOR = Actor("spectator", "spectator", Role.SPECTATOR)


class MemoryStore:
    campaign_id = "campaign"

    def __init__(self):
        self.rows, self.waiting, self.log = {}, set(), []
        self.ids_made, self.pictures = 0, {}

    def new_id(self):
        self.ids_made += 1
        return f"id{self.ids_made}"

    def load(self, stored_as, record_id):
        return self.rows.get(target(stored_as, record_id))

    def load_all(self, stored_as):
        return [row for row in self.rows.values() if row.stored_as == stored_as and row.exists]

    def load_waiting(self):
        return [row for key, row in self.rows.items() if key in self.waiting]

    def picture(self, picture_id):
        return self.pictures.get(picture_id)

    def load_naming(self, picture_id):
        rows = (row for row in self.rows.values() if row.exists and row.stored_as != "entry")
        return [row for row in rows if picture_id in str(row.data)]

    def entries(self, *, about=(), action="", after=0, before=0, last=0):
        found = [
            entry
            for entry in self.log[after : before - 1 if before else None]
            if (not about or set(about) & set(entry.about)) and action in ("", entry.action)
        ]
        return found[-last:]

    def put(self, record, exists=True, version=1):
        key = target(record.stored_as, record.id)
        row = Row(
            record.stored_as, record.id, record.stored(), record.schema_version, version, exists
        )
        self.rows[key] = row
        (self.waiting.add if exists and record.waiting else self.waiting.discard)(key)
        if record.stored_as == "entry":
            self.log[record.seq - 1 : record.seq] = [record]


class Table:
    """Everyone may type dice here, and an action fails on a wrong, missing or unused die."""

    def __init__(self, game, **settings):
        self.game, self.store = game, MemoryStore()
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        values = {"name": "Test", "settings": {"typed_dice": True, **settings}}
        self.store.put(game.revive(Row("campaign", "campaign", values)))
        for actor in (GM, PLAYER, OTHER, SPECTATOR):
            self.store.put(
                game.revive(Row("member", actor.id, {"username": actor.name, "role": actor.role}))
            )
        self.run(cast.found, {}, GM)

    def play(self, by=GM):
        return Play(self.store, self.game, by, self.now, seq=len(self.store.log) + 1)

    def run(self, action, body, by):
        outcome = engine.run(self.play(by), action, body)
        if outcome is None:
            return None
        for held in outcome.writes:
            self.store.put(held.record, held.exists, held.version + 1)
        self.store.put(outcome.entry)
        return outcome.entry

    def do(self, action, /, *, by=GM, dice=(), **body):
        """Returns the entry. With `dice=None` the dice are really rolled."""
        typed = {} if dice is None else {"dice": list(dice)}
        return self.run(self.game.action(action), body | typed, by)

    def odds(self, action, /, *, by=GM, **body):
        return engine.odds(self.play(by), self.game.action(action), body)

    def create(self, stored_as, /, *, by=GM, **values):
        return self.do("create", by=by, dice=None, kind=stored_as, values=values).result["id"]

    def character(self, kind, name="Odile", /, *, by=GM, **values):
        return self.create("character", by=by, kind=kind, name=name, **values)

    def edit(self, record_id, /, *, by=GM, **values):
        return self.do(
            "edit", by=by, dice=None, kind=self._kind(record_id), id=record_id, values=values
        )

    def delete(self, record_id, /, *, by=GM):
        return self.do("delete", by=by, kind=self._kind(record_id), id=record_id)

    def __getitem__(self, record_id):
        """A record as it stands now, or None if it was deleted."""
        return self.play().find_any(self._kind(record_id), record_id)

    def seen(self, entry, by):
        return see_entry(self.store.log[entry.seq - 1], by)

    def prompts(self, by=GM):
        return self.play(by).prompts()

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def _kind(self, record_id):
        return next(row.stored_as for row in self.store.rows.values() if row.id == record_id)
