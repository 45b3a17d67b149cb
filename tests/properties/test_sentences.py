"""An entry gives back its action's typed result, which holds all that its sentence is made from."""

import re
from random import Random

import pytest

from rules.actions import Said
from rules.games import GAMES
from tests.properties.world import SEEDS, World, random_move

MOVES = 300


@pytest.mark.parametrize("game", GAMES)
def test_no_action_is_handed_its_sentence(game):
    actions = GAMES[game].all_actions
    assert [name for name, action in actions.items() if issubclass(action.result, Said)] == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_sentence_can_be_made_again_from_what_was_stored(game, seed):
    random, world = Random(seed), World(game, romance=True)
    for _move in range(MOVES):
        world.attempt(random_move(world, random))
    results = [(entry, world.game.result_of(entry)) for entry in world.store.log]
    told = [(entry, result.sentence()) for entry, result in results if result]
    # Remarks follow the sentence, and the GM's yes comes before it.
    assert [(e.action, e.text, said) for e, said in told if said not in e.text] == []
    assert [said for _entry, said in told if re.search(r"(?i)\b(entry|post) \d", said)] == []
    assert len(told) > MOVES / 4
