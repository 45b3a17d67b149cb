"""A demo campaign in memory, played on at random. The same seed always plays the same game."""

import contextlib
import itertools
import os
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from unittest import mock

from rules import engine
from rules.custom.changing.actions import set_ruleset
from rules.dice import rolling
from rules.errors import Problem
from rules.games import GAMES
from rules.log import LogEntry
from rules.notebook.editing import add_pages, delete_page, edit_page
from rules.sheets import Sheet
from tests.bodies import Bodies
from tests.rules.table import GM, OTHER, PLAYER, Table

SEEDS = range(int(os.environ.get("SEEDS", 1)))
OF_A_ROUND = ("d20/declare", "d20/end-round")
CUTTING_SHORT = ("d20/end-battle", "d20/remove-combatant")
ACTORS = {each.id: each for each in (GM, PLAYER, OTHER)}
UNLISTED = {each.name: each for each in (add_pages, edit_page, delete_page, set_ruleset)}


@dataclass(frozen=True)
class Move:
    by: str
    action: str
    body: dict = field(default_factory=dict)
    dice: int = 0  # seeds them


class World(Table):
    id_prefix = "open"

    def __init__(self, game, **settings):
        super().__init__(GAMES[game], **settings)
        self.game.demo.play_out(Stage(self))

    def make(self, move):
        """Ids follow from the entry's number, so that one world's extra record shifts none."""
        ids = (f"{self.id_prefix}{len(self.store.log):04}{n:04}" for n in range(10_000))
        dice = Random(move.dice)
        action = UNLISTED.get(move.action) or self.game.action(move.action)
        with (
            mock.patch.object(self.store, "new_id", ids.__next__),
            mock.patch.object(rolling.random, "SystemRandom", itertools.repeat(dice).__next__),
        ):
            return self.run(action, move.body, ACTORS[move.by])

    def attempt(self, move):
        """The move's entry, or None if it is refused or does nothing."""
        with contextlib.suppress(Problem):
            return self.make(move)

    def branch(self):
        other, store = copy(self), copy(self.store)
        store.rows, store.waiting, store.log = dict(store.rows), set(store.waiting), list(store.log)
        other.store = store
        return other

    def records(self, reader, keys=None):
        """By target, each record as this reader gets it."""
        play, found = self.play(reader), {}
        for key in self.store.rows if keys is None else keys:
            row = self.store.rows.get(key)
            if row and row.exists and row.stored_as != LogEntry.stored_as:
                record = play.find_any(row.stored_as, row.id)
                if record.sight(reader):
                    found[key] = play.show(record).json()
        return found


class Stage:
    gm, player, guest = GM.id, PLAYER.id, OTHER.id

    def __init__(self, world):
        self.world = world

    def do(self, by, action, /, **body):
        action = getattr(action, "name", action)
        entry = self.world.make(Move(by, action, body, len(self.world.store.log)))
        return {**entry.result, "seq": entry.seq} if entry else {}

    def picture(self, name):
        return None  # A table in memory keeps none.

    def add(self, by, stored_as, /, **values):
        return self.do(by, "create", kind=stored_as, values=values)["id"]

    def edit(self, stored_as, record_id="", /, **values):
        record_id = record_id or self.world.store.load_all(stored_as)[0].id
        self.do(self.gm, "edit", kind=stored_as, id=record_id, values=values)


def rolling_from(random):
    return mock.patch.object(rolling.random, "SystemRandom", partial(Random, random.random()))


def random_move(world, random, favourites=(), without=()):
    """Something that might well be allowed. `favourites` are ids to name more often."""
    by = random.choice([GM, GM, PLAYER, OTHER])
    play, game, given = world.play(by), world.game, {}
    answers = [answer for prompt in play.prompts() for answer in prompt.answers]
    without = (*without, *(CUTTING_SHORT if random.random() < 0.9 else ()))
    answers = [answer for answer in answers if answer.action not in without]
    actions = [*game.all_actions.values(), *game.actions, *game.askable * 3]
    actions += [each for each in game.actions if each.name in OF_A_ROUND] * 8
    action = random.choice([a for a in actions if a.allows(by) and a.name not in without])
    if answers and random.random() < 0.35:
        answer = random.choice(answers)
        action, given = game.action(answer.action), answer.params
    ids = None
    if by.is_gm and favourites and random.random() < 0.5:
        ids = {Sheet.stored_as: [*favourites, *(each.id for each in play.player_characters)]}
    # Most bodies are refused, so it looks for one that isn't. Some refusals are wanted too.
    for _try in range(random.choice([1, 6, 6])):
        body = _body(action, Bodies(play, random, ids, random.choice([0, 0.1, 0.3])), given)
        with rolling_from(random):
            if not engine.obstacle(play, action, body):
                break
    move = Move(by.id, action.name, body, random.getrandbits(32))
    audience = random.choice([None] * 6 + ["gm", "blind"])
    return replace(move, body=body | {"audience": audience}) if audience else move


def _body(action, bodies, given):
    play, random = bodies.play, bodies.random
    body = bodies.of(action, given)
    if action.name == "request-roll":
        wanted = random.choice(play.game.askable)
        secrecy = {"audience": random.choice(["everyone", "gm", "blind"])}
        return body | {"action": wanted.name, "params": bodies.of(wanted) | secrecy}
    if action.name == "edit" and (sheets := play.controlled()):
        return _edit(random.choice(sheets), bodies, random)
    if action.name == "d20/declare":  # Its optional parts are most of what it does.
        do = random.choice([body.get("do"), "attack"])
        bodies.optional = 1
        others = bodies.of(action, body | {"do": do})
        wanted = {"attack": ["targets"], "move": ["area"]}.get(do, ["target"])
        return body | {"do": do} | {name: others[name] for name in wanted if name in others}
    return body


def _edit(sheet, bodies, random):
    fields = bodies.fields_of(type(sheet))
    name = random.choice([each for each in fields if each not in (*sheet.gates, "name")])
    return {"kind": sheet.stored_as, "id": sheet.id, "values": {name: fields[name]}}
