"""Follows a field's new key into all that names it."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from rules.common.requests import RollRequest
from rules.custom.definition.ruleset import Definition
from rules.dice import parse_formula
from rules.dice.formulas import parse_condition, renamed
from rules.errors import Invalid
from rules.library.checking import mechanics_in
from rules.library.entries import LibraryEntry
from rules.library.mechanics import Effect
from rules.library.npcs import NpcEntry
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _

NewKeys = Mapping[str, str]  # by the old


def new_keys(old: Definition, new: Definition) -> dict[str, str]:
    """Takes each `was` out. One that is sent again, once it has been done, is passed over."""
    had, found = {each.key for each in old.fields}, dict[str, str]()
    for place, field in enumerate(new.fields):
        was, field.was = field.was, None
        if was in (None, field.key) or (was not in had and field.key in had):
            continue
        if was is None or was not in had or was in found:
            message = _("There is no field “{key}” to rename.", key=was)
            raise Invalid(f"{field.label}: {message}", fields={f"fields.{place}.was": [message]})
        found[was] = field.key
    return found


def rename_within(definition: Definition, keys: NewKeys) -> None:
    for field in definition.fields:
        field.formula = field.formula and renamed(field.formula, keys, parse_formula)
        field.max = (
            renamed(field.max, keys, parse_formula) if isinstance(field.max, str) else field.max
        )
    for move in definition.moves:
        own = {*move.rolls, *(each.key for each in move.asks)}
        theirs = {old: key for old, key in keys.items() if old not in own}
        move.rolls = {k: renamed(each, theirs, parse_formula) for k, each in move.rolls.items()}
        if move.cost:
            move.cost.field = keys.get(move.cost.field, move.cost.field)
        for ask in move.asks:
            ask.options = [keys.get(each, each) for each in ask.options]
            ask.default = (
                keys.get(ask.default, ask.default) if isinstance(ask.default, str) else ask.default
            )
        for outcome in move.outcomes:
            outcome.when = outcome.when and renamed(outcome.when, theirs, parse_condition)
        _rename_mechanics([move], theirs)


def rename_elsewhere(play: Play, keys: NewKeys) -> None:
    _rename_mechanics([*play.all(Sheet), *play.all(LibraryEntry)], keys)
    for entry in play.all(NpcEntry):
        values = {keys.get(k, k): each for k, each in entry.sheet.get("values", {}).items()}
        sample = entry.sample(play)
        _rename_mechanics([sample], keys)
        items = {name: sample.stored()[name] for name in ("items", "conditions")}
        entry.sheet |= {k: v for k, v in (items | {"values": values}).items() if k in entry.sheet}
    for request in play.waiting(RollRequest):
        if isinstance(asks := request.params.get("asks"), dict):
            request.params["asks"] = {name: keys.get(each, each) for name, each in asks.items()}


def _rename_mechanics(holders: Iterable[BaseModel], keys: NewKeys) -> None:
    for _path, each in (found for holder in holders for found in mechanics_in(holder)):
        if not isinstance(each, Effect):
            each.to = keys.get(each.to, each.to)
        elif each.field and each.by:
            each.field = keys.get(each.field, each.field)
            each.by = renamed(each.by, keys, parse_formula)
