"""Refuses a modifier or an effect that names what the campaign doesn't have, at its place."""

from collections.abc import Iterable, Iterator

from pydantic import BaseModel

from rules.dice.formulas import check_names, parse_formula
from rules.errors import Invalid
from rules.library.mechanics import Effect, Modifier, occasions_of, tables_of
from rules.library.vocabulary import Labels, Vocabulary, key_in, vocabulary_of
from rules.play import Play
from rules.text import _, listed
from rules.validation import faults

MOST_SUGGESTED = 15


def check_mechanics(play: Play, holder: BaseModel, before: BaseModel | None) -> None:
    """Only those that are new. One that was there must not block other edits, whatever it names."""
    if not play.names_unchecked and (found := list(mechanics_in(holder))):
        check_new(vocabulary_of(play), found, before)


def mechanics_in(value: object, path: str = "") -> Iterator[tuple[str, Modifier | Effect]]:
    if type(value) is Modifier or isinstance(value, Effect):
        yield path, value
    elif isinstance(value, BaseModel | list):
        for step, each in enumerate(value) if isinstance(value, list) else vars(value).items():
            if isinstance(each, BaseModel | list):
                yield from mechanics_in(each, f"{path}.{step}" if path else str(step))


def check_new(
    words: Vocabulary, found: Iterable[tuple[str, Modifier | Effect]], before: BaseModel | None
) -> None:
    old = {repr(each) for _path, each in mechanics_in(before)}
    for path, each in found:
        if repr(each) in old:
            continue
        if isinstance(each, Modifier):
            each.to = known(words.modifiable, each.to, f"{path}.to")
            each.when = known(occasions_of(words), each.when, f"{path}.when")
        elif each.field and each.by:
            each.field = known(words.changeable, each.field, f"{path}.field")
            check_formula(words, each.by, f"{path}.by", targeted=True)
        elif each.name:
            known(words.afflictions, each.name, f"{path}.name")
        elif each.table:
            known(tables_of(words), each.table, f"{path}.table")


def check_formula(words: Vocabulary, formula: str, path: str, *, targeted: bool = False) -> None:
    of_target = (f"target.{name}" for name in words.numbers if targeted)
    try:
        check_names(parse_formula(formula), dict.fromkeys([*words.numbers, *of_target]))
    except Invalid as fault:
        raise faults({path: [fault.detail]}) from None


def known(labels: Labels, name: str, path: str) -> str:
    if key := key_in(labels, name):
        return key
    message = _("There is no “{name}” here.", name=name)
    if labels:
        message += " " + _(
            "It could be {names}.", names=listed([*labels.values()][:MOST_SUGGESTED])
        )
    raise faults({path: [message]})
