"""The definition as one reader may have it, and in words."""

from rules.custom.definition.blueprint import Blueprint
from rules.custom.definition.moves import SECRET, Move
from rules.custom.definition.ruleset import Definition, ruleset_of
from rules.dice import Expression, parse_formula
from rules.dice.formulas import parse_condition
from rules.library.effects import OF_THE_TARGET
from rules.people import Sight
from rules.play import Play


def best_sight(play: Play) -> Sight:
    """A player knows of private fields, since her own sheet has them."""
    return Sight.GM if play.actor.is_gm else Sight.OWNER


def as_read_by(play: Play) -> Definition:
    ruleset = ruleset_of(play)
    if play.actor.is_gm:
        return ruleset.definition
    fields = ruleset.blueprint.seen_with(Sight.OWNER)
    moves = [veiled(each, ruleset.blueprint) for each in ruleset.definition.moves]
    return ruleset.definition.model_copy(update={"fields": fields, "moves": moves})


def veiled(move: Move, blueprint: Blueprint) -> Move:
    gms = {key for key, sight in blueprint.sights.items() if sight is Sight.GM}

    def shown(formula: Expression) -> str:
        names = {name.removeprefix(OF_THE_TARGET) for name in formula.names}
        return SECRET if names & gms else formula.text

    veiled = move.model_copy(deep=True)
    veiled.rolls = {name: shown(parse_formula(each)) for name, each in move.rolls.items()}
    for outcome in veiled.outcomes:
        outcome.when = outcome.when and shown(parse_condition(outcome.when))
        outcome.effects = [each for each in outcome.effects if each.field not in gms]
    return veiled
