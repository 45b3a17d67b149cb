"""Refuses a definition that can't be played, or that would show a secret, at its place."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from rules.custom.definition.blueprint import Blueprint
from rules.custom.definition.fields import COUNTED, NUMERIC, FieldType, SheetField
from rules.custom.definition.moves import Ask, AskType, Move
from rules.custom.definition.ruleset import Definition
from rules.dice import Expression, parse_formula
from rules.dice.formulas import check_names, parse_condition
from rules.dice.syntax import Reading
from rules.errors import Invalid
from rules.library.checking import known
from rules.library.effects import OF_THE_TARGET
from rules.library.mechanics import Effect
from rules.people import Sight
from rules.text import _

Sights = dict[str, Sight]  # of each name that a formula may use


def check_definition(definition: Definition) -> None:
    _check_unique(definition.fields, "fields")
    _check_unique(definition.moves, "moves")
    blueprint = Blueprint(definition.fields)
    numbers = {f.key: blueprint.sights[f.key] for f in blueprint.seen_with(Sight.GM, *NUMERIC)}
    for place, field in enumerate(definition.fields):
        with within(f"fields.{place}", field.label):
            _check_field(field, numbers)
    for place, move in enumerate(definition.moves):
        with within(f"moves.{place}", move.label):
            _check_move(move, blueprint, numbers)


@contextmanager
def within(place: str, label: str = "") -> Iterator[None]:
    try:
        yield
    except Invalid as fault:
        inner, said = next(iter(fault.fields.items()), ("", [fault.detail]))
        detail = f"{label}: {said[0]}" if label else said[0]
        raise Invalid(detail, fields={f"{place}.{inner}".rstrip("."): said}) from None


def _check_unique(things: Iterable[SheetField | Move | Ask], place: str) -> None:
    seen: set[str] = set()
    for index, each in enumerate(things):
        if each.key in seen:
            raise Invalid(
                _("“{name}” is there twice.", name=each.key), field=f"{place}.{index}.key"
            )
        seen.add(each.key)


def _sight_of(expression: Expression, names: Sights) -> Sight:
    check_names(expression, names)
    return max((names[each] for each in expression.names), default=Sight.OPEN)


def _check_field(field: SheetField, numbers: Sights) -> None:
    if field.formula:
        with within("formula"):
            _sight_of(parse_formula(field.formula), numbers)
    if isinstance(field.max, str):
        with within("max"):
            if _sight_of(parse_formula(field.max), numbers) > numbers[field.key]:
                raise Invalid(_("Its limit would show a number that is more secret than it is."))


def stats_for(ask: Ask, blueprint: Blueprint) -> list[SheetField]:
    if ask.options:
        return [blueprint.fields[key] for key in ask.options if key in blueprint.fields]
    return blueprint.seen_with(Sight.OPEN, FieldType.NUMBER)


def with_targets(numbers: Sights) -> Sights:
    """Whatever is secret of a target's is the GM's, since its player is not the roller."""
    theirs = {
        f"{OF_THE_TARGET}{key}": Sight.OPEN if sight is Sight.OPEN else Sight.GM
        for key, sight in numbers.items()
    }
    return numbers | theirs


def _check_move(move: Move, blueprint: Blueprint, numbers: Sights) -> None:
    _check_unique(move.asks, "asks")
    payable = (each.key for each in blueprint.seen_with(Sight.OWNER, *COUNTED))
    if move.cost and move.cost.field not in payable:
        message = _("A move can only cost a number or a meter that its player can see.")
        raise Invalid(message, field="cost.field")
    names = with_targets(numbers)
    for place, ask in enumerate(move.asks):
        with within(f"asks.{place}"):
            _check_free(ask.key, names, "key")
            names[ask.key] = _check_ask(ask, blueprint, numbers)
    for name, formula in move.rolls.items():
        with within(f"rolls.{name}"):
            _check_free(name, names, "")
            names[name] = _sight_of(parse_formula(formula), names)
    for place, outcome in enumerate(move.outcomes):
        if outcome.when:
            with within(f"outcomes.{place}.when"):
                _check_condition(parse_condition(outcome.when), names, move.rolls)
        for index, effect in enumerate(outcome.effects):
            with within(f"outcomes.{place}.effects.{index}"):
                check_change(effect, blueprint, names)


def _check_free(key: str, names: Sights, field: str) -> None:
    if key in names:
        message = _("Something else on the sheet, or in this move, is called “{name}”.", name=key)
        raise Invalid(message, field=field)


def _check_ask(ask: Ask, blueprint: Blueprint, numbers: Sights) -> Sight:
    if ask.type is AskType.NUMBER:
        return Sight.OPEN
    for key in ask.options:
        if key not in numbers:
            message = _("There is no number named “{name}” that a player could choose.", name=key)
            raise Invalid(message, field="options")
        if numbers[key] is Sight.GM:
            message = _("It lets players choose {name}, so that can't be the GM's secret.")
            raise Invalid(message.format(name=blueprint.fields[key].label), field="options")
    keys = [each.key for each in stats_for(ask, blueprint)]
    if not keys:
        raise Invalid(_("The sheet has no numbers to choose from yet."), field="type")
    if ask.default not in (None, *keys):
        raise Invalid(_("This must name one of the sheet's numbers."), field="default")
    return blueprint.sight_for(keys)


def _check_condition(condition: Expression, names: Sights, rolls: Collection[str]) -> None:
    check_names(condition, names)
    for node in condition.nodes:
        if isinstance(node, Reading) and node.roll.name not in rolls:
            raise Invalid(_("@{name} is not one of this move's rolls.", name=node.roll.name))


def check_change(effect: Effect, blueprint: Blueprint, names: Sights) -> None:
    if not (effect.field and effect.by):
        return
    changeable = {each.key: each.label for each in blueprint.seen_with(Sight.GM, *COUNTED)}
    effect.field = known(changeable, effect.field, "field")
    with within("by"):
        if _sight_of(parse_formula(effect.by), names) > blueprint.sights[effect.field]:
            message = _("The change to {name} would show a number that is more secret than it is.")
            raise Invalid(message.format(name=changeable[effect.field]))
