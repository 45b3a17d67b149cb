from copy import deepcopy
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.d20.skirmish import KIT, Skirmish, fight, having
from tests.rules.table import PLAYER

FACES = range(1, 21)


def protected(toughness=15, **sheets):
    table = fight(Rat={"base_toughness": toughness}, **sheets)
    table.declare("Rat", "protect", target="Ogre")
    return table


def bos_chance(table, **details):
    return table.aim("Bo", "attack", targets=["Ogre"], by=PLAYER, **details).chance


def bo_hits(table, die):
    trial = deepcopy(table.store)
    table.store, kept = trial, table.store
    seq = table.attack("Bo", "Ogre", die).seq
    [line] = [line for line in table.report("preview").outcomes if line.entry == seq]
    table.store = kept
    return line.hit


@pytest.mark.parametrize(
    ("rival", "chance"),
    [(None, Fraction(6, 20)), ("Ann", Fraction(9, 20)), ("Cy", Fraction(8, 20))],
)
def test_the_odds_past_a_protector_are_those_of_the_round(rival, chance):
    table = protected()
    if rival:
        table.attack(rival, "Ogre", 12)
    assert bos_chance(table) == chance == Fraction(sum(bo_hits(table, die) for die in FACES), 20)


def test_the_odds_past_a_protector_count_a_rivals_team_up():
    table = protected()
    table.attack("Ann", "Ogre", 12)
    table.declare("Cy", "team-up", target="Ann")
    hits = sum(
        die >= (15 if die > max(12, extra) else 10) for die, extra in product(FACES, repeat=2)
    )
    assert bos_chance(table) == Fraction(hits, 400)


def test_a_protector_changes_nothing_for_a_sneak_attack():
    table = Skirmish(Rat={"base_toughness": 15}).start()
    table.declare("Bo", "hide", 15)
    table.end()
    unprotected = bos_chance(table, sneak=True)
    table.declare("Rat", "protect", target="Ogre")
    assert bos_chance(table, sneak=True) == unprotected


@pytest.mark.parametrize("toughness", [5, 7357])
def test_an_unrevealed_protector_keeps_the_odds_secret(toughness):
    table = protected(Wolf={"base_toughness": toughness, "revealed": False})
    table.declare("Wolf", "protect", target="Ogre")
    odds = table.aim("Bo", "attack", targets=["Ogre"], by=PLAYER)
    assert odds.chance is None
    assert not any(secret in odds.model_dump_json() for secret in ("7357", "Wolf", "Rat"))


def test_a_secret_protector_is_left_out_of_a_players_odds():
    table = fight(Rat={"base_toughness": 15})
    table.declare("Rat", "protect", target="Ogre", audience="gm")
    assert bos_chance(table) == Fraction(11, 20)


def test_a_dc_to_find_that_the_gm_sets_is_secret():
    table = fight()
    table.act("place", battle=table.battle, character="Rat", area="West", hiding=17)
    assert table.aim("Ann", "find", by=PLAYER).chance is None
    assert table.aim("Ann", "find").chance == Fraction(4, 20)


@pytest.mark.parametrize("bleeding", [True, False])
def test_only_using_up_a_kit_tells_whether_an_unrevealed_npc_bleeds(bleeding):
    wounds = having("bleed") if bleeding else {}
    table = Skirmish(Ann={"items": [KIT]}, Rat={"revealed": False, **wounds})
    body = {"character": "Ann", "target": "Rat", "affliction": "bleed", "by": PLAYER}
    assert table.chance("treat", **body).chance is None
    assert table.act("treat", **body).result["success"] is bleeding
    assert (table["Ann"].items, table.afflictions("Rat")) == ([], [])
