import cProfile
import json
import pstats
import random

import pytest

from rules.d20 import GAME
from rules.d20.battle.state.deeds import Common, Do, Harm
from rules.d20.sheet.afflictions import Ailment
from rules.dice import rolling
from rules.errors import Forbidden, Invalid, Refusal, Unknown
from tests.rules.d20.skirmish import (
    AREAS,
    BOMB,
    BOW,
    FOES,
    HEROES,
    KIT,
    SHIELD,
    SWORD,
    Skirmish,
    fight,
    having,
)
from tests.rules.table import OTHER, PLAYER


@pytest.mark.parametrize(
    ("die", "override", "hp", "afflictions"),
    [
        (15, {"strike": True}, 5, []),
        (15, {"hit": False}, 5, []),
        (2, {"hit": True}, 4, []),
        (15, {"damage": 3}, 2, []),
        (15, {"damage": 0}, 5, []),
        (2, {"damage": 9}, 0, []),
        (15, {"afflict": "bleed"}, 4, ["Bleed"]),
        (15, {"afflict": "stun"}, 4, ["Stun"]),
    ],
)
def test_overrides_are_applied_and_marked(die, override, hp, afflictions):
    table = fight()
    entry = table.attack("Ann", "Ogre", die).seq
    table.declare("Bo", "cover")
    ended = table.end(overrides=[{"entry": entry, **override}])
    assert (table.hp("Ogre"), table.afflictions("Ogre")) == ([hp], afflictions)
    marked = {line["entry"] for line in ended.result["outcomes"] if line["overridden"]}
    assert (marked, "GM's ruling" in ended.text) == ({entry}, True)


def test_overrides_of_other_deeds():
    table = fight(Ann=having("bleed"), Cy={"items": [BOMB]})
    save = table.declare("Ann", "save", 2, afflictions=["bleed"]).seq
    move = table.declare("Bo", "move", area="Mid").seq
    table.declare("Bo", "move", area="East")
    blast = table.declare("Cy", "attack", 15, area="West").seq
    overrides = [
        {"entry": save, "hit": True},
        {"entry": move, "strike": True},
        {"entry": blast, "damage": 2},
        {"entry": blast, "target": "Rat", "hit": False},
    ]
    table.end(overrides=overrides)
    assert (table.afflictions("Ann"), table.stance("Bo").area) == ([], "West")
    assert table.hp(*FOES) == [3, 5, 3]


def test_bad_overrides_end_nothing():
    table = fight()
    entry = table.attack("Ann", "Ogre", 15).seq
    for overrides, problem in [
        ([{"entry": 1, "hit": True}], Refusal),
        ([{"entry": entry, "hit": True}] * 2, Invalid),
        ([{"entry": entry, "afflict": "hiccups"}], Invalid),
        ([{"entry": entry, "target": "Rat", "hit": True}], Invalid),
    ]:
        with pytest.raises(problem):
            table.end(overrides=overrides)
    with pytest.raises(Refusal, match="now in round 1"):
        table.act("end-round", battle=table.battle, round=2)
    with pytest.raises(Forbidden):
        table.act("end-round", battle=table.battle, by=PLAYER)


def test_the_preview_and_the_order_of_the_dice():
    table = Skirmish(Ogre={"items": [SWORD], **having("panicked")}, Wolf=having("stun"))
    table.start(**dict.fromkeys([*HEROES, *FOES], "Mid"))
    table.attack("Ogre", "Bo", 2)
    table.attack("Ann", "Ogre", 15, disarm=True)
    table.declare("Bo", "team-up", target="Ann")
    preview = table.report("preview")
    assert [each.name for each in preview.yet_to_act] == ["Cy", "Rat"]
    assert [each.sides for each in preview.dice] == [20, 2, 6]
    with pytest.raises(Invalid, match="1d20"):
        table.end()
    assert table.end(3, 2, 1, 1).result["summary"].splitlines() == [
        "Round 1",
        "- Bo teams up with Ann.",
        "- Ann hits Ogre (rolled 14 against 10): Sword is knocked away.",
        "- Ogre misses Bo (rolled 3 against 10).",
        "- Ogre's Sword lands in East.",
        "- Friendly fire: Ogre hits Rat: −1 Hp.",
        "- Wolf's Stun wears off.",
    ]


@pytest.mark.parametrize(
    ("change", "problem", "cause"),
    [
        (lambda ids: {"sides": [{"name": "A", "characters": [ids[0]]}]}, Invalid, "at least 2"),
        (
            lambda ids: {"sides": [{"name": n, "characters": ids} for n in "AB"]},
            Invalid,
            "two sides",
        ),
        (lambda ids: {"sides": [{"name": n} for n in "AB"]}, Invalid, "needs someone"),
        (lambda ids: {"sides": [{"name": n} for n in "Aa"]}, Invalid, "same name"),
        (lambda ids: {"areas": [{"name": "X", "adjacent": ["Y"]}]}, Invalid, "no area"),
        (lambda ids: {"areas": [{"name": "X"}] * 2}, Invalid, "same name"),
        (lambda ids: {"positions": {ids[0]: "Moon"}}, Invalid, "no area"),
        (lambda ids: {"positions": {ids[2]: "The field"}}, Invalid, "no side"),
        (lambda ids: {"ambush": "C"}, Invalid, "no side"),
        (lambda ids: {"sides": [{"name": n, "characters": [n]} for n in "AB"]}, Unknown, "no such"),
    ],
)
def test_a_battle_is_set_up_properly(change, problem, cause):
    table = Skirmish()
    ids = list(table.ids.values())
    sides = [{"name": "A", "characters": ids[:1]}, {"name": "B", "characters": ids[1:2]}]
    with pytest.raises(problem, match=cause):
        table.act("start-battle", **{"sides": sides} | change(ids))


def test_joining_placing_and_ending():
    table = fight(Ann={"mp": 1, **having("bleed", "panicked")})
    with pytest.raises(Refusal, match="already in a battle"):
        table.start()
    table.add("npc", "Bear")
    with pytest.raises(Refusal, match="not in this battle"):
        table.attack("Ann", "Bear", 15)
    table.act("add-combatants", battle=table.battle, characters=["Bear"], side="Wild", area="East")
    table.act("place", battle=table.battle, character="Bear", area="West")
    table.attack("Bear", "Ogre", 15)
    table.end()
    table.declare("Ann", "save", 15, afflictions=["bleed", "panicked"])
    table.act("end-battle", battle=table.battle)
    assert (table.hp("Ogre"), table["Ann"].mp, table.prompts()) == ([4], 1, [])
    with pytest.raises(Refusal, match="over"):
        table.declare("Ann", "cover")


@pytest.mark.parametrize("who", ["Ann", "Bo", "Ogre"])
def test_a_round_outlives_a_deleted_combatant(who):
    table = fight(Ogre=having("burn"))
    table.declare("Ann", "protect", target="Bo")
    table.declare("Ann", "team-up", target="Bo")
    table.attack("Bo", "Ogre", 2)
    table.declare("Bo", "douse", target="Ogre")
    table.attack("Ogre", "Bo", 15, grapple=True)
    table.declare("Cy", "guard", target="Bo")
    table.delete(table.ids[who])
    assert len(table.report("board").combatants) == 5
    assert table.act("end-round", battle=table.battle, dice=None).result["round"] == 1


def test_no_secret_gets_out():
    table = fight(
        Ogre={"revealed": False, "base_toughness": 777, "spell_power": 888},
        Rat={"revealed": False, "items": [SHIELD | {"toughness": 555}]},
        Wolf={"hidden": True},
    )
    table.afflict("Bo", "bleed", source="Ogre", magical=True)
    table.add("npc", "Bear", revealed=True)
    table.act("add-combatants", battle=table.battle, characters=["Bear"], side="Foes")
    table.declare("Rat", "guard", target="Bear")
    odds = [
        table.aim("Ann", "attack", targets=["Ogre"], by=PLAYER),
        table.aim("Ann", "attack", targets=["Bear"], by=PLAYER),
        table.aim("Bo", "save", afflictions=["bleed"], by=PLAYER),
    ]
    assert [each.chance for each in odds] == [None] * 3
    table.attack("Ann", "Ogre", 15, by=PLAYER)
    table.attack("Cy", "Bear", 15, by=PLAYER)
    table.declare("Bo", "save", 15, afflictions=["bleed"], by=PLAYER)
    table.declare("Bo", "attack", 15, area="West")
    table.attack("Wolf", "Ann", 15, modifier=333)
    table.attack("Ogre", "Cy", 15, modifier=333, audience="gm")
    board = table.report("board", OTHER)
    ended = table.end()
    assert "Someone unseen hits Ann: −1 Hp." in table.seen(ended, OTHER).text
    entries = filter(None, (table.seen(each, OTHER) for each in table.store.log))
    told = json.dumps(
        [
            [each.model_dump(mode="json") for each in (*entries, *odds, board)],
            table.play(OTHER).show(table[table.battle]).json(),
        ]
    )
    secrets = ("777", "888", "555", "348", "Wolf", f'"{table.ids["Wolf"]}"')
    assert [secret for secret in secrets if secret in told] == []
    with pytest.raises(Forbidden):
        table.report("preview", PLAYER)


def test_every_action_can_be_undone_a_whole_round_included():
    table = Skirmish(
        Ann={"items": [KIT | {"quantity": 2}], "mp": 3}, Ogre={"hp": 1, "items": [SWORD]}
    )
    party = table.create("party", name="Band", characters=[table.ids[n] for n in HEROES])

    def in_battle(name, **body):
        return table.act(name, battle=table.battle, **body)

    steps = [
        lambda: table.act("check", character="Ann", skill="combat", dice=[1]),
        lambda: table.act("copy-npc", character="Rat"),
        lambda: table.afflict("Ann", "bleed"),
        lambda: table.start(hidden=True),
        lambda: in_battle("open-battle"),
        lambda: in_battle("edit-areas", areas=[*AREAS, {"name": "Island"}]),
        lambda: in_battle("add-combatants", characters=[copy()], side="Foes"),
        lambda: in_battle("place", character="Rat", area="Mid"),
        lambda: table.declare("Ann", "use-item", item="Kit"),
        lambda: table.act("withdraw", entry=len(table.store.log)),
        lambda: table.attack("Ann", "Ogre", 20, lethal=True, disarm=True),
        lambda: table.attack("Ogre", "Bo", 15, afflict="rolls"),
        lambda: table.declare("Bo", "team-up", target="Cy"),
        table.end,
        lambda: table.act("decide-fate", character="Ogre", dead=True),
        lambda: table.declare("Cy", "hide", 3, 18),
        lambda: in_battle("remove-combatant", character="Wolf"),
        lambda: table.change("Rat", hidden=True),
        lambda: in_battle("place", character="Rat", area="Mid", hiding=5),
        lambda: table.declare("Ann", "find", 15),
        table.end,
        lambda: table.act("decide-find", character="Rat", reveal=True),
        lambda: in_battle("end-battle"),
        lambda: table.act("treat", character="Ann", target="Ann", affliction="bleed"),
        lambda: table.act("equip", character="Ann", item="Kit"),
        lambda: table.act("stow", character="Ann", item="Kit"),
        lambda: table.act("take", character="Bo", item="Kit"),
        lambda: table.act("cook", character="Ann", diners=HEROES, dice=[15]),
        lambda: table.act("comfort", characters=HEROES, comfort="feast"),
        lambda: table.act("spend-condition", character="Ann", on="mp"),
        lambda: table.afflict("Cy", "sick", dice=[3]),
        lambda: table.act("rest", party=party, length="long"),
        lambda: table.act("cure", character="Cy", name="sick"),
        lambda: table.do("grant-points", characters=[table.ids["Ann"]]),
        lambda: table.do("spend-points", character=table.ids["Ann"], on="max_mp"),
        lambda: table.act("stock-stash", party=party, source="Redcap Cordial"),
        lambda: table.act("take", character="Bo", item="Redcap Cordial"),
        lambda: table.act("use", character="Bo", item="Redcap Cordial"),
    ]

    def copy():
        return next(e for e in table.store.log if e.action == "d20/copy-npc").result["characters"][
            0
        ]

    history = []
    for step in steps:
        before = table.state()
        step()
        history.append((len(table.store.log), before))
    done = {entry.action for entry in table.store.log}
    assert done >= {action.name for action in table.game.actions}
    for seq, before in reversed(history):
        table.do("undo", entry=seq)
        assert table.state() == before, seq


def test_undo_minds_what_was_built_on_an_entry():
    table = fight()
    first = table.declare("Ann", "move", area="Mid")
    others = table.attack("Bo", "Ogre", 15)
    table.declare("Ann", "guard")
    table.do("undo", entry=others.seq)
    with pytest.raises(Refusal, match="built on"):
        table.do("undo", entry=first.seq)
    ended = table.end()
    table.declare("Cy", "cover")
    with pytest.raises(Refusal, match="built on"):
        table.do("undo", entry=ended.seq)


# Who posts first never matters.

NAMES = (*HEROES, *FOES)
PLACES = [area["name"] for area in AREAS]


SPELLS = [
    each.as_copy()
    for each in GAME.starter_library()
    if each.name in ("Cinder Storm", "Hoarfrost Breath", "Borrowed Breath", "Knit Flesh")
]


def random_sheet(rng):
    spare = {"equipped": rng.random() < 0.7}
    return {
        "hp": rng.randint(1, 3),
        "mounted": True,
        "skills": {"combat": rng.randint(0, 3), "survival": rng.randint(0, 5)},
        "items": [each | spare for each in rng.sample([SWORD, BOW, BOMB, SHIELD, KIT], 3)],
        "abilities": [{"name": "Zap", "slot": "minor", "mp": 1, "roll": "knowledge"}, *SPELLS],
    }


def random_deed(rng, who):
    do = rng.choice([*Do, *[Do.ATTACK] * 9, *[Do.ABILITY] * 6, Do.TEAM_UP, Do.PROTECT])
    other, area = rng.choice(NAMES), rng.choice(PLACES)
    ally = rng.choice(HEROES if who in HEROES else FOES)
    flags = ("quick", "quick", "lethal", "disarm", "grapple", "charge", "sneak", "disadvantage")
    attack = {flag: True for flag in flags if rng.random() < 0.2}
    attack |= {"keep": "disarm" in attack and rng.random() < 0.5}
    attack |= {
        "afflict": rng.choice([*Harm, "Venom-Touched", *[None] * 9]),
        "on_critical": rng.choice([*Common, None]),
    }
    spell = rng.choice(["Zap", *(each["name"] for each in SPELLS)])
    aimed = {"area": area} if spell == "Cinder Storm" else {"targets": [other]}
    details = {
        Do.ATTACK: attack | ({"targets": [other]} if rng.random() < 0.85 else {"area": area}),
        Do.SAVE: {"afflictions": [rng.choice(["bleed", "grappled", "frightened"])], "target": ally},
        Do.EQUIP: {"items": [rng.choice(["Sword", "Bow", "Shield"])]},
        Do.USE_ITEM: {"item": "Kit", "target": ally},
        Do.ABILITY: {"ability": spell} | aimed,
        **{each: {"area": area} for each in (Do.MOVE, Do.DRAG)},
        **{each: {"target": ally} for each in (Do.TEAM_UP, Do.PROTECT, Do.GUARD, Do.SOOTHE)},
        **{each: {"target": other} for each in (Do.SHAKE, Do.DOUSE)},
    }
    return {"character": who, "do": do, **details.get(do, {})}


def play_out(seed, shuffle, monkeypatch):
    """Each post has dice of its own, whenever it is made. Returns what three rounds come to."""
    rng, order, dice = random.Random(seed), random.Random(shuffle), random.Random()
    monkeypatch.setattr(rolling.random, "SystemRandom", lambda: dice)
    dice.seed(seed)
    table = Skirmish(**{name: random_sheet(rng) for name in NAMES})
    likely = [*Ailment, *["sleep", "panicked", "allured", "bleed"] * 2]
    for who in NAMES:
        source = rng.choice(FOES if who in HEROES else HEROES)
        table.afflict(who, rng.choice(likely), source=source, dice=None)
    table.start(**{name: rng.choice(["West", "Mid", "Mid", "Mid"]) for name in NAMES})

    story = []
    for _round in range(3):
        posts = {who: [(random_deed(rng, who), rng.random()) for _n in range(5)] for who in NAMES}
        turns = [who for who in NAMES for _post in posts[who]]
        order.shuffle(turns)
        for who in turns:
            deed, luck = posts[who].pop()
            dice.seed(luck)
            try:
                table.act("declare", battle=table.battle, dice=None, **deed)
            except Refusal as refusal:
                story.append((who, len(posts[who]), refusal.detail))
        dice.seed(rng.random())
        story.append(("", 0, table.act("end-round", battle=table.battle, dice=None).text))
    state = {key: data for key, data in table.state().items() if key.startswith(("char", "battle"))}
    return sorted(story), state, sorted(prompt.text for prompt in table.prompts())


@pytest.mark.parametrize("seed", range(25))
def test_shuffling_different_combatants_posts_changes_nothing(seed, monkeypatch):
    first, *others = (play_out(seed, shuffle, monkeypatch) for shuffle in range(3))
    assert others == [first, first]


def calls_to_end_a_round(size):
    table = Skirmish(Rat={"items": [SWORD, SHIELD], **having("burn")})
    for name in NAMES[:-2]:
        table.delete(table.ids[name])
    sides = [table.act("copy-npc", character="Rat", count=size // 2).result for _side in "AB"]
    ours, theirs = (side["characters"] for side in sides)
    both = [{"name": "A", "characters": ours}, {"name": "B", "characters": theirs}]
    table.battle = table.act("start-battle", sides=both, areas=AREAS).result["battle"]
    manners = [{}, {"quick": True}, {"grapple": True}, {"afflict": "rolls"}, {"disarm": True}]
    for index, pair in enumerate(zip(ours, theirs, strict=True)):
        for one, other in (pair, pair[::-1]):
            table.attack(one, other, 15, lethal=True, **manners[index % 5])
    with cProfile.Profile() as profile:
        table.end()
    return pstats.Stats(profile).total_calls


def test_ten_times_the_combatants_cost_ten_times_the_work():
    assert calls_to_end_a_round(100) <= 10.5 * calls_to_end_a_round(10)


def test_burn_still_bites_when_a_ruling_gives_it_again():
    table = fight(Ann={"abilities": [{"name": "Flame"}]})
    for hp in (5, 4, 3):
        flame = table.declare("Ann", "ability", ability="Flame", targets=["Ogre"])
        table.end(overrides=[{"entry": flame.seq, "afflict": "burn"}])
        assert (table.hp("Ogre"), table.afflictions("Ogre")) == ([hp], ["Burn"])
