"""Putting a new definition in the place of the old."""

from typing import NamedTuple

from pydantic import Field

from rules.actions import Params, Result, action
from rules.custom.changing.differences import Difference, SheetEffects, differences, effects_on
from rules.custom.changing.renaming import new_keys, rename_elsewhere, rename_within
from rules.custom.definition.checking import check_definition, within
from rules.custom.definition.ruleset import Definition, Ruleset, Slot, ruleset_of
from rules.custom.sheets import AnySheet
from rules.errors import Invalid, Stale
from rules.fields import Json, Model, Seq
from rules.library.checking import check_new, mechanics_in
from rules.library.mechanics import Effect
from rules.library.vocabulary import vocabulary_of
from rules.log import target
from rules.people import Role
from rules.play import Play
from rules.text import _
from rules.validation import parse

MOST_TOLD = 8  # differences, in the log's sentence


class Rewritten(NamedTuple):
    old: Ruleset
    new: Ruleset
    differences: list[Difference]


def read_definition(values: Json) -> Definition:
    """A fault's sentence names its field or move, and not only that one's place."""
    try:
        return parse(Definition, values, typed=values)
    except Invalid as fault:
        place, said = next(iter(fault.fields.items()), ("", [""]))
        what, index, *_rest = [*place.split("."), ""]
        row = values[what][int(index)] if index.isdecimal() else None
        if not (isinstance(row, dict) and isinstance(row.get("label"), str)):
            raise
        raise Invalid(f"{row['label'][:100]} ({place}): {said[0]}", fields=fault.fields) from None


def rewrite(play: Play, values: Json) -> Rewritten:
    old, definition = ruleset_of(play), read_definition(values)
    in_use = {each.key for each in definition.fields}  # A formula that names one of these means it.
    former = {
        each.was: each.key for each in definition.fields if each.was and each.was not in in_use
    }
    keys = new_keys(old.definition, definition)
    rename_within(definition, former)
    check_definition(definition)
    _check_library_names(play, definition, old.definition)
    new = Ruleset(
        id=old.id,
        definition=definition,
        slots=_slots(old, definition, keys, play.seq),
        roll_order={each.key: list(each.rolls) for each in definition.moves if len(each.rolls) > 1},
    )
    _keep_secrets(old, new, keys)
    if keys:
        rename_elsewhere(play, keys)
    play.replace(new)
    comparable = Ruleset(definition=old.definition.model_copy(deep=True))
    comparable.blueprint = old.blueprint
    rename_within(comparable.definition, keys)
    return Rewritten(old, new, differences(comparable, new, keys))


def _check_library_names(play: Play, new: Definition, old: Definition) -> None:
    for place, move in enumerate(new.moves):
        named = [(p, e) for p, e in mechanics_in(move) if isinstance(e, Effect) and not e.field]
        with within(f"moves.{place}", move.label):
            check_new(vocabulary_of(play), named, old)


def _slots(old: Ruleset, new: Definition, keys: dict[str, str], seq: int) -> dict[str, Slot]:
    slots = {key: slot for key, slot in old.slots.items() if key not in keys}
    slots |= {keys[key]: slot for key, slot in old.slots.items() if key in keys}
    taken = {each.id for each in old.slots.values()}
    for field in new.fields:
        slot = slots.get(field.key) or Slot(
            id=f"{field.key}#{seq}" if field.key in taken else field.key
        )
        starts_afresh = not field.formula and type(slot.start) is not type(field.start)
        slots[field.key] = slot.model_copy(update={"start": field.start}) if starts_afresh else slot
    return slots


def _keep_secrets(old: Ruleset, new: Ruleset, keys: dict[str, str]) -> None:
    """A removed field's values come back with its name, which a GM may not expect."""
    kept = {keys.get(each.key, each.key) for each in old.definition.fields if not each.formula}
    for place, field in enumerate(new.definition.fields):
        slot, secrecy = new.slots[field.key], new.blueprint.sights[field.key]
        if field.formula:
            continue
        if field.key not in kept and secrecy < slot.secrecy:
            message = _(
                "Sheets still hold secret values for “{name}”. Add it as secret as it was, "
                "and open it up afterwards if you mean to. Or give it another name."
            )
            raise Invalid(message.format(name=field.label), field=f"fields.{place}.seen_by")
        new.slots[field.key] = slot.model_copy(update={"secrecy": secrecy})


def version_of(play: Play) -> int:
    return play.held[target(Ruleset.stored_as, ruleset_of(play).id)].version


class SetRuleset(Params):
    definition: Json
    version: Seq | None = None


class RulesetChanged(Result):
    changes: list[str] = Field(description="Those that players may know of.")

    def sentence(self) -> str:
        more = [_("And more besides.")] if self.changes[MOST_TOLD:] else []
        said = [_("The game's rules change."), *self.changes[:MOST_TOLD], *more]
        return " ".join(said) if self.changes else ""


# The site performs this itself, for `ruleset/` and the builder.
@action("custom/set-ruleset", _("Change the game's rules"), role=Role.GM)
def set_ruleset(play: Play, params: SetRuleset) -> RulesetChanged:
    if params.version not in (None, version_of(play)):
        raise Stale(_("The game's definition has changed since you read it."))
    found = rewrite(play, params.definition).differences
    return RulesetChanged(changes=[each.words for each in found if each.is_open])


class RulesetPreview(Model):
    changes: list[str]
    sheets: list[SheetEffects] = Field(description="Only those with something to say.")


def preview(play: Play, values: Json) -> tuple[RulesetPreview, Play]:
    """Also gives the copy of the campaign that it was tried on."""
    play.require_gm(_("Only the GM can change the game's rules."))
    trial = play.fork()
    sheets = trial.all(AnySheet)
    old, new, found = rewrite(trial, values)
    effects = (effects_on(each, old, new) for each in sheets)
    told = [each for each in effects if each.notes or each.problems]
    return RulesetPreview(changes=[each.words for each in found], sheets=told), trial


def load_definition(play: Play, values: Json) -> list[str]:
    return [each.words for each in rewrite(play, values).differences]
