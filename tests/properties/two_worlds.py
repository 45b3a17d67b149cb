"""One random game, played in two worlds whose secrets differ.

The worlds always differ in their secret words: names, ids, gear and text. With `deeply`, they also
differ in hidden numbers, in secret dice, and in whether a secret thing happened at all.
A move is left out of both only where docs/secrets.md says that the rules openly show a secret.
"""

import json
from dataclasses import replace
from random import Random

from rules import engine
from rules.campaign import Scene
from rules.dice import Dice
from rules.errors import Problem
from rules.maid.rolls.group_roll import Gathering
from rules.notebook.page import Page
from rules.notebook.seen_page import see_page
from rules.preparing.sheet_approval import under_review
from rules.records import Record
from rules.sheets import Sheet
from rules.store import Picture
from rules.visibility import see_entry
from tests.properties.world import ACTORS, Move, World, random_move, rolling_from
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR

READERS = (PLAYER, SPECTATOR)
NAME, ID, GEAR, TEXT = "Aardwolf", "hida", "Accursed", "Arsenic"
IN_THE_SECOND = {NAME: "Zyx the Unseen", ID: "zzzb", GEAR: "Whispering", TEXT: "Yellow jasmine"}
IN_THE_FIRST = {second: first for first, second in IN_THE_SECOND.items()}
# The GM shows a secret on purpose with these.
TELLING = ("reveal", "open-scene", "show-page", "claim", "d20/open-battle", "d20/decide-find")
# The GM uploaded all of these in both worlds. Each world's secrets show a different one.
OPEN_PICTURE, PICTURE = "openpicture", f"{ID}picture"
PICTURES = (OPEN_PICTURE, PICTURE, f"{IN_THE_SECOND[ID]}picture")


def translated(value, words):
    text = json.dumps(value, default=str)
    for word, other in words.items():
        text = text.replace(word, other)
    return json.loads(text)


def has(value, *words):
    text = json.dumps(value, default=str)
    return any(word in text for word in words)


class TwoWorlds:
    def __init__(self, game, seed, *, deeply):
        self.random, self.deeply = Random(seed), deeply
        self.first = World(game, minute_seconds=None, romance=True)
        self.first.store.pictures = {each: Picture(each, 60, 40, GM.id) for each in PICTURES}
        self.second = self.first.branch()
        self.hidden, self.kept, self.secret, self.left_out = [], 0, 0, 0
        self._plant()

    @property
    def both(self):
        return self.first, self.second

    def _plant(self):
        game = self.first.game
        for kind, model in game.kinds.items():
            gear = (
                {"items": [_gear(game, n) for n in "AB"]} if "items" in model.model_fields else {}
            )
            secrets = {"kind": kind, "gm_notes": TEXT, "private_notes": TEXT}
            if not model.companion:
                spy = {"name": f"{NAME} {kind}", "description": TEXT, "hidden": True}
                self.hidden.append(self._create(ID, "character", **secrets, **spy, **gear))
            if model.guarded:
                self._create("open", "character", name="The stranger", **secrets, **gear)
        self._create(ID, "scene", name=NAME, description=TEXT, hidden=True, picture=PICTURE)
        theirs = [each.id for each in self.first.play().all(Sheet) if each.owner == OTHER.id]
        room = {"name": f"{NAME} room", "description": TEXT, "picture": PICTURE}
        self.room = self._create(ID, "scene", **room, private=True, characters=theirs)
        self._create(ID, "table", name=NAME, rows=[TEXT, f"More {TEXT}"], hidden=True)
        self._plant_library()
        self._plant_pages()
        if self.deeply:
            for world, notes in zip(self.both, ("One", "Another"), strict=True):
                own = next(s for s in world.play().all(Sheet) if s.owner == OTHER.id)
                world.edit(own.id, by=OTHER, private_notes=notes)
                if game.definable:
                    world.edit(own.id, values={"left_ashore": notes, "omens": len(notes)})
        self._prepare()
        for move in _entrances(self.first, self.hidden):
            self.play(move)

    def _prepare(self):
        """A session is planned, and the GM has private words for another player's new sheet."""
        for world in self.both:
            world.edit("campaign", settings={"approve_characters": True})
        self.play(Move(GM.id, "plan-session", {"at": "2031-01-01T19:00:00Z"}))
        model = next(each for each in self.first.game.sheets if each.for_players)
        with rolling_from(self.random):
            values = model.at_random(Dice()) | {"kind": model.kind_key(), "name": "Newcomer"}
        self.play(Move(OTHER.id, "create", {"kind": "character", "values": values}))
        new = self.first.store.log[-1].result["id"]
        self.play(Move(GM.id, "send-back-character", {"character": new, "text": TEXT}))
        self.play(Move(OTHER.id, "resubmit-character", {"character": new, "text": TEXT}))

    def _plant_library(self):
        secret = {"name": f"{GEAR} lore", "text": TEXT}
        for kind in self.first.game.library_kinds:
            self._create(ID, "library", kind=kind, hidden=True, **secret)
        self._create("open", "library", kind="npc", name="Tinker", sheet={"description": TEXT})

    def _plant_pages(self):
        def add(prefix, by, **values):
            return self._make(prefix, Move(by.id, "add-pages", {"pages": [values]}))["pages"][0]

        # Open posts say "More tea" and "Cake", so these would link themselves there.
        secret = {"hidden": True, "text": f"{TEXT} in the [[Journal]]", "picture": PICTURE}
        self.plot = add(ID, GM, title=f"{NAME} plot", aliases=["Cake"], pinned=True, **secret)
        add(ID, GM, title=NAME, folder=f"House/{NAME}", shown_to=[OTHER.id], **secret)
        add("open", GM, title="More tea", folder="House", text="See the [[Cake]].", pinned=True)
        self.journal = add("open", OTHER, title="Journal", shared=True, text="We came.")
        ends = [{"page": self.plot}, {"scene": self.room}, {"page": self.journal}]
        values = {"picture": OPEN_PICTURE, "pins": [{"x": 0.5, "y": 0.5, **end} for end in ends]}
        self._make("open", Move(GM.id, "edit-page", {"page": self.journal, "values": values}))

    def _keep_notes(self):
        """Secret and open edits of a shared page, and one by a player who can't see its secrets."""
        by, at = self.random.choice([GM.id, OTHER.id]), {"page": self.journal}
        block = f":::secret\n{TEXT} [[More tea]] [[1d4]] ![](picture:{PICTURE})\n:::"
        line = f"Day {self.kept}."
        self._either(Move(by, "edit-page", at | {"append": f"{block}\n\n{line}"}), append=line)
        secret = Move(by, "edit-page", at | {"append": block})
        nothing = Move(GM.id, "post", {"text": "Nothing happens.", "audience": "gm"})
        self._play_both(secret, nothing if self.deeply else _in_the_second(secret))
        self.play(Move(GM.id, "edit-page", {"page": self.plot, "append": "Tea"}))
        text = f"We came, on day {self.kept}."
        self.play(Move(PLAYER.id, "edit-page", at | {"values": {"text": text}}))

    def _create(self, prefix, kind, /, **values):
        return self._make(prefix, Move(GM.id, "create", {"kind": kind, "values": values}))["id"]

    def _make(self, prefix, move):
        self.first.id_prefix, self.second.id_prefix = prefix, IN_THE_SECOND.get(prefix, prefix)
        self.second.make(_in_the_second(move))
        made = self.first.make(move).result
        self.first.id_prefix = self.second.id_prefix = "open"
        return made

    def play_on(self, moves):
        for _move in range(moves):
            move = random_move(self.first, self.random, self.hidden, without=TELLING)
            if move.by != PLAYER.id and self.random.random() < 0.15:
                move = replace(move, body=move.body | {"scene": self.room})
            self.play(move)
            if self.random.random() < 0.08:
                self._write()
                self._keep_notes()

    def _write(self):
        """A post with secret lines, and what may follow from it and from a whisper."""
        by, said = self.random.choice([GM.id, OTHER.id]), f"Cake {self.kept} [[2d6]]"
        said += f" ![](picture:{OPEN_PICTURE})"

        def with_secret(words):
            return f"{said}\n\n:::secret other\n{words} ![](picture:{PICTURE})\n:::\n\nMore tea"

        plain = f"{said}\n\nMore tea"
        text = with_secret(f"{TEXT} for @player [[1d20]]")
        post = self._either(Move(by, "post", {"text": text}), text=plain)
        text = with_secret(f"More {TEXT} [[1d20]]")
        if post and self.random.random() < 0.5:
            self.play(Move(by, "edit-post", {"entry": post, "text": text}))
        elif post:
            text = text.replace("More tea", "No tea")
            edit = Move(by, "edit-post", {"entry": post, "text": text})
            self._either(edit, text=plain.replace("More tea", "No tea"))
        secrecy = self.random.choice([{"to": [OTHER.id]}, {"scene": self.room}])
        text = f"{TEXT} for @player ![](picture:{PICTURE})"
        whisper = self._either(Move(by, "post", {"text": text, **secrecy}))
        for seq in filter(None, (post, whisper)):
            self.play(Move(OTHER.id, "react", {"entry": seq, "emoji": "wow"}))
            reply = Move(by, "post", {"text": "Indeed.", "reply_to": seq})
            self._either(reply, reply_to=seq if seq == post else None)
        # Naming a picture in a post of her own shows her nothing.
        guess = Move(PLAYER.id, "post", {"text": " ".join(f"![](picture:{p})" for p in PICTURES)})
        self._play_both(guess, guess)

    def _either(self, move, **otherwise):
        """With `deeply`, the second world may do without the secret. Returns the entry's number."""
        other = move
        if self.deeply and self.random.random() < 0.5:
            other = replace(move, body=move.body | otherwise)
        return self._play_both(move, _in_the_second(other))

    def _play_both(self, mine, theirs):
        one, other = self.first.branch(), self.second.branch()
        made = [one.attempt(mine), other.attempt(theirs)]
        if any(made):
            self._settle(mine, one, other, made)
        return made[0].seq if self.first is one else None

    def play(self, move):
        if move.by == PLAYER.id:
            if has(move.body, *IN_THE_SECOND):
                raise AssertionError(f"A form or a prompt offered her a secret: {move}")
            self._check_odds(move)
        first = self.first.branch()
        entry, refusal = _try(first, move)
        if entry is None:
            if move.by == PLAYER.id:
                self._check_refusal(move, refusal)
            return
        if move.body.get("widen") or self._lets_her_in(first) or _brings_out(first, move, entry):
            return
        seen = list(filter(None, (see_entry(entry, reader) for reader in READERS)))
        is_secret = not any(each.whole for each in seen)
        for mine, theirs in self._secret_pairs(move, first, knows=bool(seen)) if is_secret else ():
            one, other = self.first.branch(), self.second.branch()
            made = [one.attempt(mine), other.attempt(theirs)]
            # If it would reach a sheet, which shows its true numbers, it stays the same in both.
            if all(made) and _open_state(one, made) == _open_state(other, made):
                self._settle(mine, one, other, made)
                return
        second = self.second.branch()
        self._settle(move, first, second, [entry, second.attempt(_in_the_second(move))])

    def _lets_her_in(self, world):
        room = world.play().find(Scene, self.room)
        return room is None or any(map(room.sight, READERS))

    def _secret_pairs(self, move, after, *, knows):
        """The move as each world makes it, from the most different to the least."""
        if not knows:
            move = replace(move, body=translated(move.body, {"Tea": TEXT}) | {"note": TEXT})
        second = _in_the_second(move)
        if (
            self.deeply
            and not knows
            and self.random.random() < 0.4
            and self._may_go_unnoticed(after)
        ):
            yield move, Move(GM.id, "post", {"text": "Nothing happens.", "audience": "gm"})
        if self.deeply:
            yield move, replace(second, dice=move.dice + 1)
        yield move, second

    def _may_go_unnoticed(self, after):
        """She is meant to see a prompt, an open contest, and that someone in sight has acted."""
        speaker, play = after.store.log[-1].speaker, after.play(PLAYER)
        if any(
            each.entry == play.seq - 1 and each.is_known(play) for each in play.waiting(Gathering)
        ):
            return False
        if under_review(play).keys() != under_review(self.first.play(PLAYER)).keys():
            return False  # A sheet that is approved goes on to act in the open.
        in_sight = speaker and not speaker.name.startswith(NAME) and play.waiting(Record)
        return self.first.play(PLAYER).prompts() == play.prompts() and not (
            in_sight and list(_reports(play)) != list(_reports(self.first.play(PLAYER)))
        )

    def _settle(self, move, first, second, made):
        views = [_views(world, made) if all(made) else world for world in (first, second)]
        if views[0] == views[1]:
            self.first, self.second = first, second
            self.kept += 1
            self.secret += made[0].is_secret
        elif self._openly_shown(first, made):
            self.left_out += 1
        else:
            assert all(made), f"Only one world allows {move}"
            assert views[0] == views[1], move

    def _openly_shown(self, first, made):
        state = _open_state(first, made)
        if has(state, NAME, ID):
            return False
        # What is put on an open sheet, or taken out into the open, is read there.
        return has(state, GEAR, TEXT) or self._differ(k for e in made if e for k in e.about)

    def _differ(self, keys):
        """Whether more than words differ in these: an open roll shows its numbers."""
        rows = [world.store.rows for world in self.both]
        for key in keys if self.deeply else ():
            key = translated(key, IN_THE_FIRST)
            one, other = rows[0].get(key), rows[1].get(translated(key, IN_THE_SECOND))
            if (one and translated(one[2:], {})) != (other and translated(other[2:], IN_THE_FIRST)):
                return True
        return False

    def _check_odds(self, move):
        action = self.first.game.all_actions.get(move.action)
        if action and action.odds_rule:
            answers = [_odds(world, action, move.body) for world in self.both]
            assert answers[0] == answers[1], (move, answers)

    def _check_refusal(self, move, refusal):
        entry, other = _try(self.second.branch(), move)
        assert (entry and self._differ(entry.about)) or (entry, other) == (None, refusal), move


def _brings_out(world, move, entry):
    """The GM puts a hidden NPC of the library on the stage, and doesn't hide it."""
    if move.action != "add-npcs" or entry.is_secret:
        return False
    source = world.play().find_any("library", move.body["source"])
    return bool(source and source.hidden)


def _gear(game, letter):
    if to := {"neko": "dice", "custom": "knack"}.get(game.key):
        return {"name": f"{GEAR} {letter}", "modifiers": [{"to": to, "amount": 1}]}
    kind = {"maid": "equipment", "d20": "weapon"}[game.key]
    numbers = {"maid": {"bonus": {"to": "die", "amount": 1}}, "d20": {"hit": 1}}[game.key]
    return {"name": f"{GEAR} {letter}", "kind": kind, "equipped": letter == "A", **numbers}


def _entrances(world, hidden):
    """Chance would seldom bring the hidden into a battle."""
    for row in world.store.load_all("battle"):
        body = {"battle": row.id, "characters": hidden, "side": "Bandits", "area": "Old bridge"}
        yield Move(GM.id, "d20/add-combatants", body)


def _in_the_second(move):
    return replace(move, body=translated(move.body, IN_THE_SECOND))


def _try(world, move):
    try:
        return world.make(move), None
    except Problem as problem:
        return None, (problem.status, problem.detail, problem.fields)


def _odds(world, action, body):
    try:
        return engine.odds(world.play(ACTORS[PLAYER.id]), action, body)
    except Problem as problem:
        return problem.status, problem.detail


def _open_state(world, made):
    keys = sorted({change.target for entry in made if entry for change in entry.changes})
    return [world.records(reader, keys) for reader in READERS]


def _views(world, made):
    found = {"records": _open_state(world, made)}
    for reader in READERS:
        play = world.play(reader)
        seen = see_entry(world.store.log[-1], reader)
        found[reader.id] = {
            "entry": seen and (seen.model_dump(), [c.line for c in seen.changes], seen.speaker),
            "prompts": [prompt.model_dump() for prompt in play.prompts()],
            "reports": list(_reports(play)),
            "pages": [see_page(play, page) for page in play.visible(Page)],
        }
    return found


def _reports(play):
    """Of what is going on. Recaps, which read the whole log, are compared once, by their route."""
    for record in play.waiting(Record):
        for name in record.reports if record.sight(play.actor) else ():
            try:
                yield getattr(record, name)(play.fork()).model_dump()
            except Problem as problem:
                yield problem.detail
