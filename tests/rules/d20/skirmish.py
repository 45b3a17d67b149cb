"""A d20 campaign in memory, in which characters go by their names."""

from rules.d20 import GAME
from rules.d20.battle.view.record import Battle
from tests.rules.table import GM, PLAYER, Table

# West, Mid and East lie in a row.
AREAS = [{"name": "West"}, {"name": "Mid", "adjacent": ["West", "East"]}, {"name": "East"}]
SWORD = {"name": "Sword", "kind": "weapon", "hit": 1, "equipped": True}
BOW = {"name": "Bow", "kind": "weapon", "ranged": True, "equipped": True}
BOMB = {"name": "Bomb", "kind": "weapon", "area": True, "equipped": True}
SHIELD = {"name": "Shield", "kind": "shield", "toughness": 2, "equipped": True}
MAIL = {"name": "Mail", "kind": "armor", "toughness": 3, "equipped": True}
KIT = {"name": "Kit", "kind": "trauma-kit"}
HEROES, FOES = ("Ann", "Bo", "Cy"), ("Ogre", "Rat", "Wolf")
NAME_FIELDS = ("character", "target", "source", "decoy")
NAME_LISTS = ("characters", "targets", "diners")


class Skirmish(Table):
    """Ann, Bo and Cy are the player's. Ogre, Rat and Wolf are revealed NPCs."""

    def __init__(self, **sheets):
        super().__init__(GAME)
        self.ids, self.battle = {}, None
        for name in HEROES:
            self.add("adventurer", name, **{"owner": PLAYER.id, **sheets.get(name, {})})
        for name in FOES:
            self.add("npc", name, **{"revealed": True, **sheets.get(name, {})})

    def add(self, kind, name, **values):
        self.ids[name] = self.character(kind, name, **values)

    def __getitem__(self, name):
        return super().__getitem__(self.ids.get(name, name))

    def by_id(self, body):
        body = {k: self.ids.get(v, v) if k in NAME_FIELDS else v for k, v in body.items()}
        return body | {k: [self.ids.get(n, n) for n in body[k]] for k in NAME_LISTS if k in body}

    def act(self, name, /, **body):
        return self.do(f"d20/{name}", **self.by_id(body))

    def chance(self, name, /, **body):
        return self.odds(f"d20/{name}", **self.by_id(body))

    def change(self, name, /, **values):
        return self.edit(self.ids[name], **values)

    def afflict(self, who, name, **details):
        return self.act("afflict", character=who, name=name, **details)

    def afflictions(self, who):
        return [each.label for each in self[who].afflictions]

    def start(self, areas=AREAS, ambush=None, hidden=False, **positions):
        """Everyone begins in the first area, unless they are placed."""
        sides = [
            {"name": side, "characters": [self.ids[name] for name in names]}
            for side, names in (("Heroes", HEROES), ("Foes", FOES))
        ]
        placed = {self.ids[name]: area for name, area in positions.items()}
        started = self.act(
            "start-battle", sides=sides, areas=areas, positions=placed, ambush=ambush, hidden=hidden
        )
        self.battle = started.result["battle"]
        return self

    def declare(self, who, do, *dice, **details):
        return self.act("declare", battle=self.battle, character=who, do=do, dice=dice, **details)

    def attack(self, who, target, *dice, **details):
        return self.declare(who, "attack", *dice, targets=[target], **details)

    def aim(self, who, do, **details):
        return self.chance("declare", battle=self.battle, character=who, do=do, **details)

    def end(self, *dice, overrides=()):
        overrides = [self.by_id(each) for each in overrides]
        return self.act("end-round", battle=self.battle, dice=dice, overrides=overrides)

    def stance(self, who):
        return self[self.battle].combatants[self.ids[who]]

    def hp(self, *names):
        return [self[name].hp for name in names]

    def report(self, name, by=GM):
        play = self.play(by)
        return getattr(play.get(Battle, self.battle), name)(play)

    def asked(self, kind):
        return [prompt for prompt in self.prompts() if prompt.kind == kind]

    def state(self):
        return {
            k: row.data for k, row in self.store.rows.items() if row.exists and "entry" not in k
        }


def having(*names, **details):
    return {"afflictions": [{"name": name, **details} for name in names]}


def fight(**sheets):
    return Skirmish(**sheets).start()
