"""What a new definition changes, in words: in itself, and on each sheet."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pydantic import Field

from rules.custom.definition.fields import SheetField
from rules.custom.definition.reading import veiled
from rules.custom.definition.ruleset import Ruleset
from rules.custom.sheets import AnySheet
from rules.fields import Model
from rules.people import Sight
from rules.text import _, listed


class Difference(NamedTuple):
    words: str
    is_open: bool = True


def differences(old: Ruleset, new: Ruleset, keys: Mapping[str, str]) -> list[Difference]:
    """`old` has its formulas in the new keys already."""
    found = [*_of_fields(old, new, keys), *_of_moves(old, new)]
    if (old.definition.name, old.definition.about) != (new.definition.name, new.definition.about):
        found.insert(0, Difference(_("The game's name or its text is new.")))
    if not found and old.definition != new.definition:
        return [Difference(_("The order is new."), is_open=False)]
    return found


def _of_fields(old: Ruleset, new: Ruleset, keys: Mapping[str, str]) -> Iterator[Difference]:
    had = {keys.get(each.key, each.key): each for each in old.definition.fields}
    had |= {keys[each.key]: each for each in old.definition.fields if each.key in keys}
    for field in new.definition.fields:
        was, is_open = had.pop(field.key, None), new.blueprint.sights[field.key] < Sight.GM
        if was is None:
            yield Difference(_("{name} is new on the sheet.", name=field.label), is_open)
            continue
        is_open = is_open and old.blueprint.sights[was.key] < Sight.GM
        if was.label != field.label:
            yield Difference(_("{old} is now {new}.", old=was.label, new=field.label), is_open)
        if was.type is not field.type:
            said = _("{name} changes from “{old}” to “{new}”.")
            said = said.format(name=field.label, old=was.type.label, new=field.type.label)
            yield Difference(said, is_open)
        elif was.model_copy(update={"key": field.key, "label": field.label}) != field:
            yield Difference(_("{name} has changed.", name=field.label), is_open)
        if new.blueprint.sights[field.key] < old.blueprint.sights[was.key]:
            yield Difference(_("More people will see {name}.", name=field.label), is_open=False)
    for was in had.values():
        said = _("{name} leaves the sheet.", name=was.label)
        yield Difference(said, old.blueprint.sights[was.key] < Sight.GM)


def _of_moves(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    had = {each.key: each for each in old.definition.moves}
    for move in new.definition.moves:
        if (was := had.pop(move.key, None)) is None:
            yield Difference(_("{name} is a new move.", name=move.label))
        elif was != move:
            shows = veiled(was, new.blueprint) != veiled(move, new.blueprint)
            yield Difference(_("{name} has changed.", name=move.label), shows)
    yield from (
        Difference(_("{name} is no longer a move.", name=was.label)) for was in had.values()
    )


class SheetEffects(Model):
    character: str
    name: str
    notes: list[str] = Field(description="Values that are set aside, or that return.")
    problems: list[str] = Field(description="What it can't meet. It keeps those values anyway.")


def effects_on(sheet: AnySheet, old: Ruleset, new: Ruleset) -> SheetEffects:
    before, after = sheet.model_copy(), sheet.model_copy()
    before.fit(old)
    after.fit(new)
    gone = _labels(before, old, after.set_aside.keys() - before.set_aside.keys())
    back = _labels(after, new, before.set_aside.keys() - after.set_aside.keys())
    notes = [_("{names}: set aside, and not lost.", names=listed(gone))] if gone else []
    notes += [_("{names}: back as before.", names=listed(back))] if back else []
    problems = set(_problems(before))
    fresh = [each for each in _problems(after) if each not in problems]
    return SheetEffects(character=sheet.id, name=sheet.name, notes=notes, problems=fresh)


def _labels(sheet: AnySheet, ruleset: Ruleset, places: set[str]) -> list[str]:
    fields: list[SheetField] = [ruleset.blueprint.fields[key] for key in sheet.values]
    return [each.label for each in fields if sheet.place_of(each.key) in places]


def _problems(sheet: AnySheet) -> Iterator[str]:
    for cell in sheet.as_shown(Sight.GM).cells:
        label = cell.field.label
        if cell.value is None:
            yield _("{name} can't be worked out.", name=label)
        elif why := cell.misfit or cell.field.misfit(sheet.values.get(cell.field.key, "")):
            yield _(
                "{name} is {value}. {why}", name=label, value=sheet.values[cell.field.key], why=why
            )
